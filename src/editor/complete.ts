import { orNothing } from '../core/errors/index.js';
import { NO_OPTIONS } from '../core/options/check.js';
import { syntaxOf } from '../core/options/syntax.js';
import type { Options } from '../core/options/types.js';
import { flavorNamed } from '../core/syntax/grammar.js';
import { ParseTrace, type Token, type TokenKind } from '../core/syntax/parse-trace.js';
import { copyOptions } from '../options.js';
import { FLAVORS } from '../vendors/flavors.js';
import { readHalfTyped, tokensIn } from './tokens.js';
import { type Completion, type CompletionKind, TAGS, type Word, wordsFor, wordsInBrackets } from './vocabulary.js';

const WORDS: readonly TokenKind[] = ['name', 'pattern', 'unit', 'zone', 'keyword'];

/** Where the word that `before` ends in starts. `Job.pl` is one word, and so is `yyyy-mm-`. */
function wordStart(before: string, tokens: readonly Token[]): number {
  let start = before.length;
  for (const { kind, span } of tokens.toReversed()) {
    const isJoint = /^[.-]$/.test(before.slice(span.start, span.end)) && /\w/.test(before.charAt(span.start - 1));
    if (span.end !== start || !(WORDS.includes(kind) || isJoint)) break;
    start = span.start;
  }
  return start;
}

/** What a word of each kind may go on with. */
const RESTS: Partial<Record<CompletionKind, RegExp>> = {
  pattern: /^(?:[\w:+-]|'[TW]'|[./](?=[a-z])| (?=HH))*/i,
  zone: /^[\w/:+-]*/,
  file: /^[^'"]*['"]/,
};
const REST_OF_NAME = /^(?:\.?[\p{L}\p{M}\p{N}_])*/u;

/** How much of the text after the offset belongs to the word. In a macro that is not closed yet, it is the template's own text. */
function restOf({ kind, text }: Word, after: string): number {
  if (!/^[^\n$#<{]*[>}\]]/.test(after)) return 0;
  const length = (RESTS[kind] ?? REST_OF_NAME).exec(after)?.[0].length ?? 0;
  return /[ (]$/.test(text) && after[length] === text.at(-1) ? length + 1 : length;
}

function trailOf(source: string, options: Options): ParseTrace {
  const trace = new ParseTrace();
  readHalfTyped(source, options, trace);
  return trace;
}

/** What may start where `before` ends. */
function wordsAfter(before: string, options: Options): Word[] {
  const flavor = flavorNamed(FLAVORS, syntaxOf(FLAVORS, options).flavor);
  const { wanted, names } = trailOf(before, options);
  const takesName = wanted.some((each) => each === 'value' || each === 'operand' || each === 'parameter');
  const locals = takesName
    ? names.flat().map((name): Word => ({ label: name, text: name, kind: 'parameter', help: "A loop's name." }))
    : [];
  const tags = wanted.includes('value') && /\$<\s*$/.test(before.slice(-20)) ? TAGS : [];
  return [...locals, ...wanted.flatMap((each) => wordsFor(each, options, flavor)), ...tags];
}

/** The parser takes no word where it wants only a keyword. */
const BEFORE_KEYWORD = [
  /\$<\s*for\s+[^\s>]+(?:\s*,\s*\w+)?(?:\s+in\s[^<>]*[^\s<>?,(])?\s+(?<typed>[a-z]+)$/i,
  /\$<\s*include\s*(['"]).*\1\s+(?<typed>[a-z]+)$/i,
  /\bdates\s*\([^()]*,\s*(?<typed>zo?n?e?)$/i,
];

function candidates(before: string, options: Options): { start: number; words: Word[] } {
  const { flavor, delimiters } = syntaxOf(FLAVORS, options);
  // `$[` is a macro only once a date follows it, so the parser has nothing to say yet.
  const typed = delimiters.includes('$[') ? /\$\[\s*([\w-]*)$/.exec(before.slice(-40))?.[1] : undefined;
  if (typed !== undefined)
    return { start: before.length - typed.length, words: wordsInBrackets(flavorNamed(FLAVORS, flavor)) };
  const file = /\$<\s*include\s*(['"][^'"\n]*)$/i.exec(before.slice(-300))?.[1];
  const untaken =
    file ?? BEFORE_KEYWORD.map((pattern) => pattern.exec(before.slice(-300))?.groups?.typed).find(Boolean);
  const start = untaken
    ? before.length - untaken.length
    : wordStart(before, tokensIn(before, trailOf(before, options)));
  return { start, words: wordsAfter(before.slice(0, start), options) };
}

/**
 * What may come next at `offset`, of which the text just before it is a part. It never throws.
 *
 * @example complete('$<dateformat(yyyy, -1, QU', 25).map(({ label }) => label) // ['QUARTER', 'FISCAL_QUARTER']
 */
export function complete(source: string, offset: number, options: Options = NO_OPTIONS): Completion[] {
  return orNothing(() => findCompletions(source, offset, options)) ?? [];
}

/** Like `complete`, but throws if the options are faulty. */
export function findCompletions(source: string, offset: number, options: Options = NO_OPTIONS): Completion[] {
  const before = source.slice(0, Math.max(0, offset));
  // Under 'keep', a macro that is not closed yet would be text.
  const { start, words } = candidates(before, { ...copyOptions(options), onUnknown: 'error' });
  const typed = before
    .slice(start)
    .toLowerCase()
    .replace(/^['"]\/?/, '');
  const after = start < before.length ? source.slice(before.length, before.length + 300) : '';
  const rankOf = ({ label }: Word) => Math.sign(label.toLowerCase().indexOf(typed));
  return [...new Map(words.map((word) => [word.text, word])).values()]
    .filter((word) => rankOf(word) >= 0)
    .sort((a, b) => rankOf(a) - rankOf(b))
    .map((word) => ({ ...word, span: { start, end: before.length + restOf(word, after) } }));
}
