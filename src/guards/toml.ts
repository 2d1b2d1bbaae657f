// Guards TOML, where an unquoted value must be a number, a boolean or a time.

import { isPlainRecord } from '../core/values/index.js';
import { type AssignmentSyntax, guardAssignments } from './assignments.js';
import { decodeBackslashes, type Guard } from './guard.js';
import { COMMENT, losesSpelling, type ScalarStyle } from './scalars.js';

const BARE_VALUE =
  /^([-+]?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?|true|false|\d{4}-\d\d-\d\d([T ]\d\d:\d\d:\d\d(\.\d+)?(Z|[-+]\d\d:\d\d)?)?|\d\d:\d\d:\d\d(\.\d+)?)$/;

/** Returns true if the JSON text of the value is also valid TOML. */
function isToml(value: unknown): boolean {
  if (Array.isArray(value)) return value.every(isToml);
  return typeof value === 'string'
    ? !/\p{Surrogate}/u.test(value)
    : value !== null && value !== undefined && !isPlainRecord(value);
}

const BASIC: ScalarStyle = { bans: /["\\]|[^\t -~\x80-\uffff]/, decode: decodeBackslashes };
const LITERAL: ScalarStyle = { bans: /'|[^\t -~\x80-\uffff]/ };

const TOML: AssignmentSyntax = {
  token:
    /(#.*)|("""[^"\\]*(?:(?:\\[\s\S]|"(?!""))[^"\\]*)*"{3,5}|'''[\s\S]*?'{3,5}|"[^"\\\n]*(?:\\.[^"\\\n]*)*"|'[^'\n]*')|([^\s"'#=,[\]{}][^\r\n"'#=,[\]{}]*)|[=,[\]{}\n]/g,
  styles: {
    comment: COMMENT,
    key: { bans: /[^\w-]/, breaks: /^$|\.\./, takesJson: (value) => typeof value === 'string' },
    value: {
      bans: /[^\w.:+ -]/,
      misreads: (text, origin) => !BARE_VALUE.test(text) || losesSpelling(text, origin),
      misreadReason: 'The value is text, and TOML needs quotes around text.',
      takesJson: isToml,
    },
    '"': BASIC,
    "'": LITERAL,
    '"""': BASIC,
    "'''": LITERAL,
  },
};

export const guardToml: Guard = (input) => guardAssignments(input, TOML);
