// Scans HOCON or TOML far enough to know whether each macro is in a key, a value or a comment.

import type { GuardInput } from './guard.js';
import { guardScalar, type ScalarStyle } from './scalars.js';

export interface AssignmentSyntax {
  /** A global pattern. Its groups are a comment, a quoted string and unquoted text. Any other match is punctuation. */
  readonly token: RegExp;
  /** The style for each kind of quote, and for `comment`, an unquoted `key` and an unquoted `value`. */
  readonly styles: Readonly<Record<string, ScalarStyle>>;
}

export function guardAssignments(input: GuardInput, { token, styles }: AssignmentSyntax): void {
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
