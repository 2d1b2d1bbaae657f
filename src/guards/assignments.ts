// Reads HOCON or TOML far enough to know what each hole stands in.

import type { GuardInput } from './guard.js';
import { guardScalar, type Style } from './scalars.js';

export interface AssignmentSyntax {
  /** Global. Its groups are a comment, a string with its quotes, and text outside quotes. Any other match is a mark. */
  readonly token: RegExp;
  /** By quote, and for `comment`, `key` and `value`. */
  readonly styles: Readonly<Record<string, Style>>;
}

export function guardAssignments(input: GuardInput, { token, styles }: AssignmentSyntax): void {
  const brackets: string[] = [];
  let [key, isValue] = ['', false];
  for (const { 0: text, 1: comment, 2: string, 3: bare, index } of input.outline.matchAll(token)) {
    const isInList = brackets.at(-1) === '[';
    if (comment ?? string ?? bare) {
      const quote = string?.match(/^(?:"""|''')(?=.{3})|^./s)?.[0] ?? '';
      const span = { start: index + quote.length, end: index + text.trimEnd().length - quote.length };
      const style = styles[comment ? 'comment' : quote || (isValue ? 'value' : 'key')] as Style;
      guardScalar(input, { ...span, quote, key: isValue && !comment ? key : undefined, isInList }, style);
      if (!isValue && !comment) key = text;
    } else if (text === '=' || text === ':') isValue = true;
    else {
      // A bracket before any value is a table's heading.
      if (text === '{' || (text === '[' && isValue)) brackets.push(text);
      else if (text === '}' || (text === ']' && isInList)) brackets.pop();
      isValue = brackets.at(-1) === '[';
    }
  }
}
