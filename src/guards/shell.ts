// A value must stay one word of a shell script, and run nothing.

import { clip, type Fault } from '../errors/index.js';
import { matchesAt } from '../syntax/sticky.js';
import { encodedMacro, withMacroAs } from '../template/advice.js';
import { HOLE, type Hole, variableName } from '../template/hole.js';
import type { Layout } from '../template/target.js';
import { unicode } from '../unicode.js';
import { toText } from '../values/index.js';
import { kindOfKey } from './detect.js';
import {
  type Check,
  followsEscape,
  type Guard,
  isEncodedBy,
  needsEncoder,
  type Passage,
  unsafeText,
  without,
} from './guard.js';
import { type HereDocument, type ShellPlace, ShellReader, type ShellWord } from './shell-reader.js';

/**
 * Sticky: a `${…}` that is the shell's, since it is escaped or has syntax that only a shell has. `${yyyy/mm}`,
 * `${dd+1}` and `${hh:mi:ss}` are dates.
 */
export const SHELLS_OWN =
  /(?<=(?<!\\)\\(?:\\\\){0,100})\$\{|\$\{(?!(?:yy|mm|dd|hh)\w*(?:[/+]|:[a-z]))(?:[\d@*#?$!]|-\}|[a-z_]\w*(?:[[%#/^,@=+]|\?(?!\?)|:[-=?+\d ($]|:\w+:))/iy;

const NOT_IN_WORD = unicode`[^\p{L}\p{M}\p{Nd}_./:,+=@%-]`;
const NOT_IN_QUOTES = unicode`[^\p{L}\p{M}\p{Nd}_./:,+=@% -]`;
const REASON = 'The value has a character that the shell would act on.';

function checkArithmetic(outline: string, offset: number, isWord: boolean): Check {
  // After `10#` or another digit, a zero does not lead.
  const pattern = /[\d#]/.test(outline.charAt(offset - 1)) ? /^\d+$/ : /^[-+]?(0?[0-7]|[1-9]\d*)$/;
  return (hole) => {
    if (pattern.test(isWord ? toText(without('shell')(hole), hole.scope) : hole.text)) return;
    const hint =
      'Give a whole number, without shell(…). For one with a leading zero, such as a month, write 10# before the macro.';
    throw unsafeText('The shell works this out as arithmetic, where it runs other text and reads 08 as octal.', hint);
  };
}

function refusal(hole: Hole, place: ShellPlace, isWhole: boolean): Fault {
  const { written } = hole.macro;
  const mended = encodedMacro(written, 'shell');
  // Options, a pattern or a variable may be meant for the shell to read.
  const mayBeCode = /^-|[*?]|^~|\$[\w{]/.test(hole.text);
  if (place === 'word') {
    const asCode = `If the value is meant to be code, write ${clip(encodedMacro(written, 'raw'))}.`;
    return needsEncoder(REASON, hole, 'shell', mayBeCode ? asCode : undefined);
  }
  if (place !== '"' && place !== "'")
    return unsafeText(REASON, `Assign it first, as in name=${clip(mended)}, and use $name here.`);
  const [from, to] = isWhole ? [place + written + place, mended] : [written, place + mended + place];
  return unsafeText(REASON, withMacroAs(from, to, 'Write %.'));
}

function checkAt(place: ShellPlace, outline: string, offset: number): Check {
  if (place === 'arithmetic' || place === 'numberWord') return checkArithmetic(outline, offset, place === 'numberWord');
  const isLiteral = place === "'" || place === 'comment' || place === 'literalDocument';
  const followsName = !isLiteral && matchesAt(/(?<=\$[A-Za-z_]\w{0,200})/y, outline, offset);
  const followsMark = !isLiteral && (outline[offset - 1] === '$' || followsEscape(outline, offset));
  const bans = place === 'word' || place === 'unsure' ? NOT_IN_WORD : NOT_IN_QUOTES;
  const isWhole = outline[offset - 1] === place && outline[offset + 1] === place;
  return (hole) => {
    if (followsMark || (followsName && /^\w/.test(hole.text)))
      throw unsafeText('The value would become part of the variable or the escape before it.', 'Put "" between them.');
    if (!isEncodedBy(hole, 'shell')) {
      if (bans.test(hole.text)) throw refusal(hole, place, isWhole);
    } else if (place !== 'word') {
      const hint = 'Assign it to a variable first, outside any quotes.';
      throw unsafeText('shell(…) writes its own quotes, which may mean nothing here.', hint);
    }
  };
}

const inDoubleQuotes = (text: string) => text.replace(/\\([$`"\\])|\\\n/g, '$1');

/** A word as the program gets it. */
function unquoted(word: string): string {
  return word.replace(
    /'([^']*)'|"([^"\\]*(?:\\.[^"\\]*)*)"|\\(.)/gs,
    (_, single?: string, double?: string, escaped?: string) => single ?? escaped ?? inDoubleQuotes(double ?? ''),
  );
}

function guardWord(passage: Passage, word: ShellWord): void {
  const text = passage.outline.slice(word.start, word.end);
  const [assignment = '', name] = /^([\w.-]+)=/.exec(text) ?? [];
  const value = unquoted(text.slice(assignment.length));
  // An unquoted word is too short to be what a key such as `sql_mode` suggests.
  const key = /["']/.test(text) || value === HOLE ? (name ?? word.previous.match(/^--.*/)?.[0]) : undefined;
  const byKey = kindOfKey(key ?? '');
  const fallback = byKey ?? (value.includes('/') && !/\s/.test(value) ? 'path' : undefined);
  const span = { start: word.start + assignment.length, end: word.end };
  passage.nest(span, { decode: unquoted, received: without('shell'), fallback });
  if (!/^\0+$/.test(text)) return;
  passage.watchText(word, (written, hole) => {
    const reason = 'The value is empty, so the shell would drop the argument.';
    if (written === '') throw needsEncoder(reason, hole, 'shell', 'To leave the argument out, put it in $<if …>.');
  });
}

function guardDocument(passage: Passage, document: HereDocument): void {
  const { start, end, endLine, isLiteral } = document;
  const text = passage.outline.slice(start, end);
  const decode = isLiteral ? undefined : (inside: string) => inside.replace(/\\([$`\\])|\\\n/g, '$1');
  passage.nest({ start, end: start + text.trimEnd().length }, { decode });
  for (const { 0: line, index } of text.matchAll(/.+/g)) {
    passage.watchText({ start: start + index, end: start + index + line.length }, (written) => {
      if (written.trim() === endLine)
        throw unsafeText('The value would end the here-document.', 'Choose another word to end it.');
    });
  }
}

/** A variable is the script's own if it sets it without reading it, and no parameter has its name. */
function ownVariables(passage: Passage, { variables }: ShellReader): Layout['isForeign'] {
  const setters = (name: string) =>
    (variables.get(name) ?? [])
      .filter(({ start, end }) => !new RegExp(`\\$\\{?${name}\\b`).test(passage.outline.slice(start, end)))
      .map((span) => passage.holesIn(span));
  const known = new Map([...variables.keys()].map((name) => [name, setters(name)]));
  return (index, holes) => {
    const { macro, scope } = holes[index] as Hole;
    const name = variableName(macro);
    const reads = (at: number) => (holes[at] as Hole).macro.written.match(/\w+/g)?.includes(name as string);
    return name !== undefined && !scope.has(name) && (known.get(name)?.some((inside) => !inside.some(reads)) ?? false);
  };
}

export const guardShell: Guard = (passage) => {
  const { outline, offsets } = passage;
  const reader = new ShellReader(outline);
  if (reader.variables.size > 0) passage.hasVariables(ownVariables(passage, reader));
  for (const word of reader.words) guardWord(passage, word);
  for (const document of reader.documents) guardDocument(passage, document);
  for (const [index, offset] of offsets.entries()) {
    passage.watch(index, checkAt(reader.places.get(offset) ?? 'unsure', outline, offset));
  }
};
