// What the SQL lexer gives.
import type { Span } from '../../core/errors/index.js';
import { matchesAt } from '../../core/util/regex.js';
import type { Quoting } from '../dialects/quotings.js';
import type { Meaning } from './keywords.js';

export class SqlToken implements Span {
  /** What a keyword may mean. */
  meanings: readonly Meaning[] | undefined = undefined;
  quoting: Quoting | undefined = undefined;
  /** Whether a string has an escaped quote in it. */
  holdsQuote = false;

  constructor(
    /** A word is a run of word characters, dots and macros. A hint is a comment whose macros count. */
    readonly kind: 'word' | 'symbol' | 'quoted' | 'comment' | 'hint' | 'body',
    readonly start: number,
    readonly end: number,
    /** A symbol's character, a word in lower case, a comment's first two characters, or a body's tag. */
    readonly text: string,
    /** False where the SQL ends inside it. */
    readonly isClosed: boolean,
    /** The comment that is read as SQL, if the token is in one. */
    readonly within: 'hint' | 'runnableComment' | undefined,
  ) {}
}

/** What lies between a body's tags. */
export function insideOf({ start, end, text, isClosed }: SqlToken): Span {
  return { start: start + text.length, end: isClosed ? end - text.length : end };
}

/** Whether the string's own delimiter, as in `q'[…]'`, is one that a value could supply, and so is no protection. */
export function hasLooseDelimiter(quoting: Quoting, source: string, start: number): boolean {
  return quoting.close.length === 2 && matchesAt(/[\w$#\0\x80-\uffff]/y, source, start + 1);
}
