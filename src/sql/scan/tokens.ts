// The tokens of the SQL lexer, and the quotes that open a string or a quoted name.

import type { Span } from '../../core/errors/index.js';
import { matchesAt } from '../../core/util/regex.js';
import type { Dialect } from '../dialects/facts.js';
import { type Quoting, rawString, wordsOnly } from '../dialects/quotings.js';
import type { Meaning } from './keywords.js';

/** The text of the token for the rows after `copy … from stdin`. Its kind is `comment`, since the rows are not SQL. */
export const COPY_ROWS = 'rows';

export class SqlToken implements Span {
  /** The possible meanings of the token, if it is a keyword. */
  meanings: readonly Meaning[] | undefined = undefined;
  quoting: Quoting | undefined = undefined;
  /** Whether a string has an escaped quote in it. */
  holdsQuote = false;
  /** For `COPY_ROWS`, the command that the rows follow. */
  copyCommand: string | undefined = undefined;

  constructor(
    /** A word is a run of word characters, dots and macros. A hint is a `/*+` comment that has a macro. */
    readonly kind: 'word' | 'symbol' | 'quoted' | 'comment' | 'hint' | 'body',
    readonly start: number,
    readonly end: number,
    /** A symbol's character, a word in lower case, a comment's first two characters, or a body's tag. */
    readonly text: string,
    /** False if the SQL ends before the closing quote, tag or comment mark. */
    readonly isClosed: boolean,
    /** The kind of comment that the token is in, if that comment is read as SQL. */
    readonly within: 'hint' | 'runnableComment' | undefined,
  ) {}
}

export const isLineComment = ({ kind, text }: SqlToken) => kind === 'comment' && text !== '/*';

/** Returns the span between the tags of a dollar-quoted body. */
export function insideOf({ start, end, text, isClosed }: SqlToken): Span {
  return { start: start + text.length, end: isClosed ? end - text.length : end };
}

/** Returns true if a `q'…'` string has a delimiter that a plain word could contain, as in `q'x…x'` but not `q'[…]'`. */
export function hasWeakDelimiter(quoting: Quoting, source: string, start: number): boolean {
  return quoting.close.length === 2 && matchesAt(/[\w$#\0\x80-\uffff]/y, source, start + 1);
}

/** Matches at a quote, and captures a prefix such as the `e` of `e'…'`. */
const PREFIX = /(?<=(?<![\w$]|[^\s\0-\x7f])(u&|[a-z]{1,2}))/iy;
/** Engines disagree on strings with these prefixes, so a value in one may have only letters, digits and `_`. */
const SPECIAL_PREFIX = /^(r|rb|br|n?q|u&|x|b)$/;
const CLOSING_BRACKETS: Readonly<Record<string, string>> = { '[': ']', '(': ')', '{': '}', '<': '>' };

/** Returns the quoting rules of the string or quoted name that opens at `offset`, or undefined if none opens there. */
export function quotingAt(source: string, offset: number, dialect: Dialect): Quoting | undefined {
  const opener = source.charAt(offset);
  const single = dialect.quotings[opener];
  if (!single || (single.opensAt && !matchesAt(single.opensAt, source, offset))) return undefined;
  const plain =
    (source[offset + 1] === opener &&
      offset + 2 < source.length &&
      dialect.quotings[source.slice(offset, offset + 3)]) ||
    single;
  PREFIX.lastIndex = offset;
  const prefix = PREFIX.exec(source)?.[1]?.toLowerCase();
  if (prefix === undefined) return plain;
  const prefixed = dialect.prefixed[prefix + opener];
  if (prefixed) return prefixed;
  if (plain.isName || !SPECIAL_PREFIX.test(prefix)) return plain;
  if (!dialect.hasAlternativeQuotes || !prefix.endsWith('q')) return wordsOnly(plain);
  const delimiter = source.charAt(offset + 1);
  return rawString(`${CLOSING_BRACKETS[delimiter] ?? delimiter}'`);
}
