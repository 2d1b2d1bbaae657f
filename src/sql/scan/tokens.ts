// The tokens of the SQL lexer.
import type { Span } from '../../core/errors/index.js';
import { matchesAt } from '../../core/util/regex.js';
import type { Quoting } from '../dialects/quotings.js';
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

/** Returns the span between the tags of a dollar-quoted body. */
export function insideOf({ start, end, text, isClosed }: SqlToken): Span {
  return { start: start + text.length, end: isClosed ? end - text.length : end };
}

/** Returns true if a `q'…'` string has a delimiter that a plain word could contain, as in `q'x…x'` but not `q'[…]'`. */
export function hasWeakDelimiter(quoting: Quoting, source: string, start: number): boolean {
  return quoting.close.length === 2 && matchesAt(/[\w$#\0\x80-\uffff]/y, source, start + 1);
}
