// Recognizes the opening quote of a string or a quoted name, with any prefix.

import { matchesAt } from '../../core/util/regex.js';
import type { Dialect } from '../dialects/facts.js';
import { type Quoting, rawString, wordsOnly } from '../dialects/quotings.js';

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
