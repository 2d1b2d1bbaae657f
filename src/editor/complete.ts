import { orNothing } from '../core/errors/index.js';
import { NO_OPTIONS } from '../core/options/check.js';
import { syntaxOf } from '../core/options/syntax.js';
import type { Options } from '../core/options/types.js';
import { type Flavor, flavorNamed } from '../core/syntax/grammar.js';
import { ParseTrace, type Token, type TokenKind } from '../core/syntax/parse-trace.js';
import { copyOptions } from '../options.js';
import { FLAVORS } from '../vendors/flavors.js';
import { listTokens, parseIncomplete } from './tokens.js';
import { type Completion, type CompletionKind, TAGS, type Word, wordsFor, wordsInBrackets } from './vocabulary.js';

const WORDS: readonly TokenKind[] = ['name', 'pattern', 'unit', 'zone', 'keyword'];

/** Returns the start of the word at the end of `before`. `Job.pl` is one word, and so is `yyyy-mm-`. */
function findWordStart(before: string, tokens: readonly Token[]): number {
  let start = before.length;
  for (const { kind, span } of tokens.toReversed()) {
    const isJoint = /^[.-]$/.test(before.slice(span.start, span.end)) && /\w/.test(before.charAt(span.start - 1));
    if (span.end !== start || !(WORDS.includes(kind) || isJoint)) break;
    start = span.start;
  }
  return start;
}

/** For each kind of completion, matches the rest of the word after the cursor. */
const REST_OF_WORD: Partial<Record<CompletionKind, RegExp>> = {
  pattern: /^(?:[\w:+-]|'[TW]'|[./](?=[a-z])| (?=HH))*/i,
  zone: /^[\w/:+-]*/,
  file: /^[^'"]*['"]/,
};
const REST_OF_NAME = /^(?:\.?[\p{L}\p{M}\p{N}_])*/u;

/** Returns how many characters after the cursor belong to the word. */
function measureRest({ kind, text }: Word, after: string): number {
  const length = (REST_OF_WORD[kind] ?? REST_OF_NAME).exec(after)?.[0].length ?? 0;
  return /[ (]$/.test(text) && after[length] === text.at(-1) ? length + 1 : length;
}

function traceParse(source: string, options: Options): ParseTrace {
  const trace = new ParseTrace();
  parseIncomplete(source, options, trace);
  return trace;
}

/** Returns true if the macro at `offset` parses up to its end. The `>` of `id > 5` or `id>=5` is a comparison. */
function isClosed(source: string, offset: number, options: Options): boolean {
  const { tokens } = traceParse(source, options);
  const next = tokens.find(({ kind, span }) => kind === 'delimiter' && span.start >= offset)?.span.start;
  return next !== undefined && /^(.[}\]]|\S>(?![=\d]))/s.test(source.slice(next - 1, next + 2));
}

/** Returns the words that may follow `before`. */
function wordsAfter(before: string, options: Options, flavor: Flavor): Word[] {
  const { wanted, names } = traceParse(before, options);
  const takesName = wanted.some((each) => each === 'value' || each === 'operand' || each === 'parameter');
  const locals = takesName
    ? names.flat().map((name): Word => ({ label: name, text: name, kind: 'parameter', help: "A loop's name." }))
    : [];
  const tags = wanted.includes('value') && /\$<\s*$/.test(before.slice(-20)) ? TAGS : [];
  return [...locals, ...wanted.flatMap((each) => wordsFor(each, options, flavor)), ...tags];
}

/** Matches a partly typed keyword, such as `jo` for `join`. The parser records no token for such a word. */
const BEFORE_KEYWORD = [
  /\$<\s*for\s+[^\s>]+(?:\s*,\s*\w+)?(?:\s+in\s[^<>]*[^\s<>?,(])?\s+(?<typed>[a-z]+)$/i,
  /\$<\s*include\s*(['"]).*\1\s+(?<typed>[a-z]+)$/i,
  /\bdates\s*\([^()]*,\s*(?<typed>zo?n?e?)$/i,
];

function findCandidates(before: string, options: Options): { start: number; words: Word[] } {
  const syntax = syntaxOf(FLAVORS, options);
  const flavor = flavorNamed(FLAVORS, syntax.flavor);
  // `$[` starts a macro only when a date follows, so the parser cannot yet say what it expects.
  const typed = syntax.delimiters.includes('$[') ? /\$\[\s*([\w-]*)$/.exec(before.slice(-40))?.[1] : undefined;
  if (typed !== undefined) return { start: before.length - typed.length, words: wordsInBrackets(flavor) };
  const file = /\$<\s*include\s*(['"][^'"\n]*)$/i.exec(before.slice(-300))?.[1];
  const unparsed =
    file ?? BEFORE_KEYWORD.map((pattern) => pattern.exec(before.slice(-300))?.groups?.typed).find(Boolean);
  const start = unparsed
    ? before.length - unparsed.length
    : findWordStart(before, listTokens(before, traceParse(before, options)));
  return { start, words: wordsAfter(before.slice(0, start), options, flavor) };
}

/**
 * Returns the completions at `offset` that contain the partly typed word before it. It never throws.
 *
 * @example complete('$<dateformat(yyyy, -1, QU', 25).map(({ label }) => label) // ['QUARTER', 'FISCAL_QUARTER']
 */
export function complete(source: string, offset: number, options: Options = NO_OPTIONS): Completion[] {
  return orNothing(() => findCompletions(source, offset, options)) ?? [];
}

/** Returns the same as `complete`, but throws if the options are invalid. */
export function findCompletions(source: string, offset: number, options: Options = NO_OPTIONS): Completion[] {
  const before = source.slice(0, Math.max(0, offset));
  // With `onUnknown: 'keep'`, a macro that is not closed yet would be read as plain text.
  const strict = { ...copyOptions(options), onUnknown: 'error' } as const;
  const { start, words } = findCandidates(before, strict);
  const typed = before
    .slice(start)
    .toLowerCase()
    .replace(/^['"]\/?/, '');
  const after = start < before.length ? source.slice(before.length, before.length + 300) : '';
  const rankOf = ({ label }: Word) => Math.sign(label.toLowerCase().indexOf(typed));
  const found = [...new Map(words.map((word) => [word.text, word])).values()]
    .filter((word) => rankOf(word) >= 0)
    .sort((a, b) => rankOf(a) - rankOf(b));
  const [first] = found;
  if (!first) return [];
  // The text after the cursor is part of the word only if the macro is closed. A half-typed word may not parse, so test
  // that with the first completion inserted too.
  const completed = before.slice(0, start) + first.text + after.slice(measureRest(first, after));
  const rest = after && [before + after, completed].some((text) => isClosed(text, start, strict)) ? after : '';
  return found.map((word) => ({ ...word, span: { start, end: before.length + measureRest(word, rest) } }));
}
