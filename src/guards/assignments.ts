// Guards HOCON and TOML. Both are scanned far enough to know whether each macro is in a key, a value or a comment.

import { isPlainRecord } from '../core/values/index.js';
import { decodeBackslashes, type Guard, type GuardInput } from './guard.js';
import { COMMENT, guardScalar, JSON_STRING, losesSpelling, orControl, type ScalarStyle } from './scalars.js';

/**
 * @param token A global pattern. Its groups are a comment, a quoted string and unquoted text. Any other match is
 * punctuation.
 * @param styles The style for each kind of quote, and for `comment`, an unquoted `key` and an unquoted `value`.
 */
function guardAssignments(input: GuardInput, token: RegExp, styles: Readonly<Record<string, ScalarStyle>>): void {
  const brackets: string[] = [];
  let [key, isValue] = ['', false];
  for (const { 0: text, 1: comment, 2: string, 3: bare, index } of input.outline.matchAll(token)) {
    const isInList = brackets.at(-1) === '[';
    if (comment ?? string ?? bare) {
      const quote = string?.match(/^(?:"""|''')(?=.{3})|^./s)?.[0] ?? '';
      const span = { start: index + quote.length, end: index + text.trimEnd().length - quote.length };
      const style = styles[comment ? 'comment' : quote || (isValue ? 'value' : 'key')] as ScalarStyle;
      guardScalar(input, { ...span, quote, key: isValue && !comment ? key : undefined, isInList }, style);
      if (!isValue && !comment) key = text;
    } else if (text === '=' || text === ':') isValue = true;
    else {
      // A `[` where no value is expected starts a table header, and not a list.
      if (text === '{' || (text === '[' && isValue)) brackets.push(text);
      else if (text === '}' || (text === ']' && isInList)) brackets.pop();
      isValue = brackets.at(-1) === '[';
    }
  }
}

/** Matches the text that HOCON allows only inside double quotes. HOCON has no single quotes. */
const FORBIDDEN = orControl(String.raw`[$"{}[\]:=,+#\x60^?!@*&\\]|\/\/`);
const isNull = (text: string) => text === '' || text === 'null';
const isString = (value: unknown) => typeof value === 'string';

const HOCON_TOKEN =
  /((?:#|\/\/).*)|("""[\s\S]*?"{3,}|"[^"\\\n]*(?:\\.[^"\\\n]*)*")|([^\s"#:=,[\]{}][^\r\n"#:=,[\]{}]*?(?=\/\/|[\r\n"#:=,[\]{}]|$))|[:=,[\]{}\n]/g;
const HOCON_STYLES: Record<string, ScalarStyle> = {
  comment: COMMENT,
  key: { bans: FORBIDDEN, breaks: /^\s*$|\/\/|^\.|\.\.|\.$|^include\b/, takesJson: isString },
  value: { bans: FORBIDDEN, breaks: /^\s|\s$|\/\//, misreads: isNull, takesJson: () => true },
  '"': JSON_STRING,
  '"""': { bans: /"/ },
};

export const guardHocon: Guard = (input) => guardAssignments(input, HOCON_TOKEN, HOCON_STYLES);

/** In TOML, an unquoted value must be a number, a boolean or a time. */
const BARE_VALUE =
  /^([-+]?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?|true|false|\d{4}-\d\d-\d\d([T ]\d\d:\d\d:\d\d(\.\d+)?(Z|[-+]\d\d:\d\d)?)?|\d\d:\d\d:\d\d(\.\d+)?)$/;

/** Returns true if the JSON text of the value is also valid TOML. */
function isToml(value: unknown): boolean {
  if (Array.isArray(value)) return value.every(isToml);
  if (typeof value === 'string') return !/\p{Surrogate}/u.test(value);
  return value !== null && value !== undefined && !isPlainRecord(value);
}

const BASIC: ScalarStyle = { bans: /["\\]|[^\t -~\x80-\uffff]/, decode: decodeBackslashes };
const LITERAL: ScalarStyle = { bans: /'|[^\t -~\x80-\uffff]/ };

const TOML_TOKEN =
  /(#.*)|("""[^"\\]*(?:(?:\\[\s\S]|"(?!""))[^"\\]*)*"{3,5}|'''[\s\S]*?'{3,5}|"[^"\\\n]*(?:\\.[^"\\\n]*)*"|'[^'\n]*')|([^\s"'#=,[\]{}][^\r\n"'#=,[\]{}]*)|[=,[\]{}\n]/g;
const TOML_STYLES: Record<string, ScalarStyle> = {
  comment: COMMENT,
  key: { bans: /[^\w-]/, breaks: /^$|\.\./, takesJson: isString },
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
};

export const guardToml: Guard = (input) => guardAssignments(input, TOML_TOKEN, TOML_STYLES);
