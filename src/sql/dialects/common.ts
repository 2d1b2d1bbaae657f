// The facts that several dialects share.
import type { Dialect, Timestamp } from './facts.js';
import { asName, doubled, type Quoting, rawString, wordsOnly } from './quotings.js';

export const STRING = doubled("'");
export const QUOTED_NAME = asName(doubled('"'));
export const BACKTICK_NAME = asName(doubled('`'));
/** Standard SQL's `array[…]` is no quoted name. */
export const BRACKETS: Quoting = { ...asName(rawString(']')), opensAt: /(?<!\barray\s{0,20})/iy };
export const RAW_STRINGS = { "r'": rawString("'"), 'r"': rawString('"') };

const unicode = (close: string): Quoting => ({
  ...wordsOnly(doubled(close)),
  isName: close === '"',
  unfinishedEscape: /\\(\+[\da-f]{0,5}|[\da-f]{1,3})?/iy,
});
export const UNICODE_ESCAPES = { "u&'": unicode("'"), 'u&"': unicode('"') };

export const TO_LF = /--[^\n]*/y;
export const NESTS = /\/\*/y;
export const LONE_CR = /^(--|\/\/)[^\r]*\r(?!$)/;
export const INNER_COMMENT = /^\/\*.*?\/\*/s;
export const EITHER_DISPUTE = new RegExp(`${LONE_CR.source}|${INNER_COMMENT.source}`, 's');

export const WITH_OFFSET = { dateText: ({ wall, offset }: Timestamp) => wall + offset, datesHaveOffset: true } as const;
export const WITH_SPACED_OFFSET = { ...WITH_OFFSET, dateText: ({ wall, offset }: Timestamp) => `${wall} ${offset}` };
export const typed = (keyword: string) => (_: Timestamp, text: string) => `${keyword} '${text}'`;

export const LIKE_BACKSLASH = { wildcards: '%_', escape: '\\' };

/** `most` is SQLite's limit, which is the lowest of the engines that were tried. */
export const QUESTION_MARKS = {
  write: () => '?',
  most: 32_766,
  own: /\?/y,
  statements: /^(select|insert|update|delete|with)$/,
};
export const NUMBERED = { ...QUESTION_MARKS, write: (position: number) => `$${position}`, own: /\$\d/y };
export const OWN_MARK_OR_NAME = /\?|(?<![\w:`")\]]):\w/y;
/** How many values are bound for an engine whose makers state no limit. */
export const FEW = 1_000;

/** Standard SQL, which each row departs from. */
export const STANDARD_SQL = {
  quotings: { "'": STRING, '"': QUOTED_NAME },
  prefixed: {},
  lineComment: /--[^\r\n]*/y,
  name: QUOTED_NAME,
  booleans: ['FALSE', 'TRUE'],
  dateText: ({ wall }) => wall,
  like: { wildcards: '%_' },
} satisfies Dialect;
