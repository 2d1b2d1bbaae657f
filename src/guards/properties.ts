// Java's properties have no quotes: a value is the rest of its line.

import { endOfMatch } from '../core/util/regex.js';
import { type Guard, unescaped } from './guard.js';
import { COMMENT, guardScalar, type Style } from './scalars.js';

/** Its groups are a comment, or a key and a value. A backslash joins two lines. */
const LINE =
  /(?:([#!].*)|([^\s=:\\]*(?:\\(?:\r\n|[\s\S])[^\s=:\\]*)*)[ \t\f]*([=:]?)[ \t\f]*([^\r\n\\]*(?:\\(?:\r\n|[\s\S])[^\r\n\\]*)*))[\r\n \t\f]*/dg;
const hint =
  'A properties file has no quotes. Leave the character out of the value; in a path, write / for a backslash.';

const KEY: Style = { bans: /[\s=:\\]/, breaks: /^([#!]|$)/, decode: unescaped, hint };
const VALUE: Style = { bans: /[\r\n\\]/, breaks: /^[ \t\f]/, decode: unescaped, hint };
/** Where only a space parts it from its key. */
const SPACED_VALUE: Style = { ...VALUE, breaks: /^[ \t\f=:]/ };

export const guardProperties: Guard = (input) => {
  const line = new RegExp(LINE);
  line.lastIndex = endOfMatch(/\s*/y, input.outline, 0) as number;
  for (const { 1: comment, 2: key, 3: separator, indices = [] } of input.outline.matchAll(line)) {
    const guard = (group: number, style: Style, owner?: string) => {
      const [start = 0, end = 0] = indices[group] ?? [];
      guardScalar(input, { start, end, quote: '', key: owner, isInList: false }, style);
    };
    if (comment) guard(1, COMMENT);
    guard(2, KEY);
    guard(4, separator ? VALUE : SPACED_VALUE, key);
  }
};
