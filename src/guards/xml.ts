// Guards XML: a value must stay inside the text of its element or the value of its attribute.

import type { Span } from '../core/errors/index.js';
import type { EvaluatedMacro } from '../core/template/evaluated-macro.js';
import { matchesAt, unicode } from '../core/util/regex.js';
import { NOT_IN_XML } from '../core/values/index.js';
import { kindOfKey } from './detect.js';
import { type Guard, type GuardInput, needsEncoder, unsafeText, unwrapEncoder } from './guard.js';

/** Matches a comment, CDATA, a tag or the end. A pattern for the text between them could overflow on a long text. */
const MARKUP = /<!--[\s\S]*?(?:-->|$)|<!\[CDATA\[[\s\S]*?(?:\]\]>|$)|<[^>"']*(?:(?:"[^"]*"|'[^']*')[^>"']*)*>?|$/g;
const ATTRIBUTE = /([^\s=]{0,100})\s*=\s*(?:"([^"]*)"|'([^']*)')|"[^"]*"|'[^']*'/g;
const ENTITIES: Readonly<Record<string, string>> = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" };
const ENTITY = /&(?:(lt|gt|amp|quot|apos)|#(\d{1,7}|x[\da-fA-F]{1,6}));/g;
const NAME = unicode`^[\p{L}\p{Nd}_.:-]+$`;
const REASON = 'The value has a character that XML would act on.';

function decodeEntities(text: string): string {
  const characterOf = (code: number) => String.fromCodePoint((code <= 0x10ffff && code) || 1);
  return text.replace(ENTITY, (_, name = '', code = '') => ENTITIES[name] ?? characterOf(Number(`0${code}`)));
}

/** Returns a value as an embedded text receives it: with entities decoded, whether or not `xml(…)` wrote them. */
const received = (macro: EvaluatedMacro) =>
  typeof macro.value === 'string' ? decodeEntities(macro.value) : unwrapEncoder('xml')(macro);

/** Guards the text between two tags, or between the quotes of an attribute. */
function guardCharacters(input: GuardInput, span: Span, name: string, bans: RegExp): void {
  input.guardEmbedded(span, { decode: decodeEntities, received, fallback: kindOfKey(name) });
  for (const index of input.macrosIn(span)) {
    const isInEntity = matchesAt(/(?<=&#?\w{0,20})/y, input.outline, input.offsets[index] as number);
    input.checkValue(index, (macro) => {
      if (isInEntity) throw unsafeText('The macro follows an unfinished entity.', 'Write &amp; for the ampersand.');
      const text = macro.text.replace(ENTITY, (entity) => (NOT_IN_XML.test(decodeEntities(entity)) ? entity : ''));
      if (bans.test(text)) throw needsEncoder(REASON, macro, 'xml');
    });
  }
}

/** Refuses values that contain `terminator`, or that form it together with the text beside them. */
function forbidTerminator(input: GuardInput, span: Span, terminator: RegExp, what: string): void {
  input.banText(span, terminator, `The value holds or forms the end of ${what}.`, 'Write it as text, with xml(…).');
}

function guardTag(input: GuardInput, tag: string, start: number): void {
  const quoted = new Set<number>();
  for (const { 0: text, 1: name = '', 2: double, 3: single, index } of tag.matchAll(ATTRIBUTE)) {
    const end = start + index + text.length - 1;
    const span = { start: end - (double ?? single ?? text.slice(1, -1)).length, end };
    for (const macro of input.macrosIn(span)) quoted.add(macro);
    guardCharacters(input, span, name, text.endsWith('"') ? /[<&"\t\r\n]/ : /[<&'\t\r\n]/);
  }
  for (const index of input.macrosIn({ start, end: start + tag.length }).filter((macro) => !quoted.has(macro))) {
    input.checkValue(index, ({ text }) => {
      if (!NAME.test(text))
        throw unsafeText('Inside a tag, a value can only be part of a name.', 'Put it in quotes, as an attribute.');
    });
  }
}

function guardText(input: GuardInput, { start, end }: Span, element: string): void {
  const text = input.outline.slice(start, end);
  const [first, last] = [text.search(/\S/), text.trimEnd().length];
  if (first < 0) return;
  guardCharacters(input, { start: start + first, end: start + last }, element, /[<&\r]|\]\]>/);
  forbidTerminator(input, { start, end }, /\]\]>/, 'CDATA');
}

export const guardXml: Guard = (input) => {
  for (const index of input.offsets.keys()) {
    input.checkValue(index, ({ text }) => {
      if (NOT_IN_XML.test(text))
        throw unsafeText('The value has a character that XML cannot hold.', 'Clean the value.');
    });
  }
  let [element, textStart] = ['', 0];
  for (const { 0: token, index: start } of input.outline.matchAll(MARKUP)) {
    const end = start + token.length;
    guardText(input, { start: textStart, end: start }, element);
    textStart = end;
    if (token.startsWith('<!--')) forbidTerminator(input, { start: start + 4, end: end - 3 }, /--|-$/, 'a comment');
    else if (token.startsWith('<![CDATA[')) {
      const inside = { start: start + 9, end: end - 3 };
      input.guardEmbedded(inside, { fallback: kindOfKey(element) });
      forbidTerminator(input, inside, /\]\]>/, 'CDATA');
    } else if (token.startsWith('<')) {
      element = /^<([\w.:-]+)/.exec(token)?.[1] ?? '';
      guardTag(input, token, start);
    }
  }
};
