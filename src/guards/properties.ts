// Guards Java properties files. They have no quotes: a value is the rest of its line.

import { decodeBackslashes, type Guard } from './guard.js';
import { COMMENT, guardScalar, type ScalarStyle } from './scalars.js';

/** Matches one line. The groups are a comment, or a key, a separator and a value. A backslash joins two lines. */
const LINE =
  /(?:^\s*)?(?:([#!].*)|([^\s=:\\]*(?:\\(?:\r\n|[\s\S])[^\s=:\\]*)*)[ \t\f]*([=:]?)[ \t\f]*([^\r\n\\]*(?:\\(?:\r\n|[\s\S])[^\r\n\\]*)*))[\r\n \t\f]*/dg;
const hint =
  'A properties file has no quotes. Leave the character out of the value; in a path, write / for a backslash.';

const KEY: ScalarStyle = { bans: /[\s=:\\]/, breaks: /^([#!]|$)/, decode: decodeBackslashes, hint };
const VALUE: ScalarStyle = { bans: /[\r\n\\]/, breaks: /^[ \t\f]/, decode: decodeBackslashes, hint };
/** A value that only a space separates from its key, as in `key value`. */
const SPACED_VALUE: ScalarStyle = { ...VALUE, breaks: /^[ \t\f=:]/ };

export const guardProperties: Guard = (input) => {
  for (const { 1: comment, 2: key, 3: separator, indices = [] } of input.outline.matchAll(LINE)) {
    const guard = (group: number, style: ScalarStyle, owner?: string) => {
      const [start = 0, end = 0] = indices[group] ?? [];
      guardScalar(input, { start, end, quote: '', key: owner, isInList: false }, style);
    };
    if (comment) guard(1, COMMENT);
    guard(2, KEY);
    guard(4, separator ? VALUE : SPACED_VALUE, key);
  }
};
