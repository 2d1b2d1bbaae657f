// A value must stay text of XML, or part of its attribute's value.

import type { Span } from '../errors/index.js';
import { matchesAt } from '../syntax/sticky.js';
import { HOLE, type Hole } from '../template/hole.js';
import { unicode } from '../unicode.js';
import { NOT_IN_XML } from '../values/index.js';
import { kindOfKey } from './detect.js';
import { type Guard, needsEncoder, type Passage, unsafeText, without } from './guard.js';

const TOKEN = /<!--[\s\S]*?(?:-->|$)|<!\[CDATA\[[\s\S]*?(?:\]\]>|$)|<[^>"']*(?:(?:"[^"]*"|'[^']*')[^>"']*)*>?|[^<]+/g;
const ATTRIBUTE = /([^\s=]{0,100})\s*=\s*(?:"([^"]*)"|'([^']*)')|"[^"]*"|'[^']*'/g;
const ENTITIES: Readonly<Record<string, string>> = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" };
const ENTITY = /&(?:(lt|gt|amp|quot|apos)|#(\d{1,7}|x[\da-fA-F]{1,6}));/g;
const NAME = unicode`^[\p{L}\p{Nd}_.:-]+$`;
const REASON = 'The value has a character that XML would act on.';

function decoded(text: string): string {
  return text.replace(ENTITY, (_, name?: string, code = '') =>
    name ? (ENTITIES[name] as string) : String.fromCodePoint(Math.min(Number(`0${code}`), 0x10ffff) || 1),
  );
}

/** An inner text gets a value with its entities undone, whoever wrote them. */
const received = (hole: Hole) => (typeof hole.value === 'string' ? decoded(hole.value) : without('xml')(hole));

/** Text between tags, or between an attribute's quotes. */
function guardCharacters(passage: Passage, span: Span, name: string, bans: RegExp): void {
  passage.nest(span, { decode: decoded, received, fallback: kindOfKey(name) });
  for (const index of passage.holesIn(span)) {
    const isInEntity = matchesAt(/(?<=&#?\w{0,20})/y, passage.outline, passage.offsets[index] as number);
    passage.watch(index, (hole) => {
      if (isInEntity) throw unsafeText('The macro follows an unfinished entity.', 'Write &amp; for the ampersand.');
      const text = hole.text.replace(ENTITY, '');
      if (bans.test(text) || NOT_IN_XML.test(text)) throw needsEncoder(REASON, hole, 'xml');
    });
  }
}

/** Refuses values that hold or form `mark`. */
function watchMark(passage: Passage, span: Span, mark: RegExp, what: string): void {
  passage.watchText(span, (text) => {
    if (mark.test(text))
      throw unsafeText(`The value holds or forms the end of ${what}.`, 'Write it as text, with xml(…).');
  });
}

function guardTag(passage: Passage, tag: string, start: number): void {
  const quoted = new Set<number>();
  for (const { 0: text, 1: name = '', 2: double, 3: single, index } of tag.matchAll(ATTRIBUTE)) {
    const end = start + index + text.length - 1;
    const span = { start: end - (double ?? single ?? text.slice(1, -1)).length, end };
    for (const hole of passage.holesIn(span)) quoted.add(hole);
    guardCharacters(passage, span, name, text.endsWith('"') ? /[<&"\t\r\n]/ : /[<&'\t\r\n]/);
  }
  for (const index of passage.holesIn({ start, end: start + tag.length }).filter((hole) => !quoted.has(hole))) {
    passage.watch(index, ({ text }) => {
      if (!NAME.test(text))
        throw unsafeText('Inside a tag, a value can only be part of a name.', 'Put it in quotes, as an attribute.');
    });
  }
}

export const guardXml: Guard = (passage) => {
  let element = '';
  for (const { 0: token, index: start } of passage.outline.matchAll(TOKEN)) {
    const end = start + token.length;
    if (token.startsWith('<!--')) watchMark(passage, { start: start + 4, end: end - 3 }, /--|-$/, 'a comment');
    else if (token.startsWith('<![CDATA[')) {
      const inside = { start: start + 9, end: end - 3 };
      passage.nest(inside, { fallback: kindOfKey(element) });
      watchMark(passage, inside, /\]\]>/, 'CDATA');
    } else if (token.startsWith('<')) {
      element = /^<([\w.:-]+)/.exec(token)?.[1] ?? '';
      if (token.includes(HOLE)) guardTag(passage, token, start);
    } else if (token.includes(HOLE)) {
      const [first, last] = [token.search(/\S/), token.trimEnd().length];
      guardCharacters(passage, { start: start + first, end: start + last }, element, /[<&\r]|\]\]>/);
      watchMark(passage, { start, end }, /\]\]>/, 'CDATA');
    }
  }
};
