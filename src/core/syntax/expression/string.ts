// The strings of `#{…}`, which have backslash escapes and may have macros inside.

import { Fault } from '../../errors/index.js';
import type { Parser } from '../grammar.js';
import type { Expression } from '../nodes.js';

const PLAIN = /[^'"\\$]+/y;
const ESCAPE = /\\(?:[\\'"nrtbf]|u[\da-fA-F]{4})/y;
const ESCAPED: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t', b: '\b', f: '\f' };

/**
 * DataArts Factory's manual writes a string of one double quote like this, in its example of reading a query's result.
 */
const VENDOR_QUOTE = String.raw`"\\""`;

function decode(escaped: string): string {
  const rest = escaped.slice(1);
  return rest.length > 1 ? String.fromCharCode(Number.parseInt(rest.slice(1), 16)) : (ESCAPED[rest] ?? rest);
}

/** string := quote (text | escape | macro)* quote. A backslash that starts no escape is a literal backslash. */
export function parseExpressionString(parser: Parser): Expression | undefined {
  const { tokens } = parser;
  const start = tokens.start();
  const mark = tokens.source[start];
  if (mark !== "'" && mark !== '"') return undefined;
  if (tokens.eat(VENDOR_QUOTE, 'string')) return { kind: 'literal', value: '"', span: tokens.spanFrom(start) };
  tokens.advance(1, 'string');
  const parts: Expression[] = [];
  let value = '';
  let textStart = tokens.offset;
  for (;;) {
    value += tokens.scan(PLAIN, 'string') ?? '';
    const end = tokens.offset;
    const character = tokens.source[end];
    if (character === undefined) throw new Fault('syntax', 'The string is not closed.', `End it with ${mark}.`);
    const macro = parser.innerMacro();
    if (!macro && character !== mark) {
      const escaped = tokens.scan(ESCAPE, 'string');
      if (escaped === undefined) tokens.advance(1, 'string');
      value += escaped === undefined ? character : decode(escaped);
      continue;
    }
    if (!macro) tokens.advance(1, 'string');
    if (!macro && parts.length === 0) return { kind: 'literal', value, span: tokens.spanFrom(start) };
    if (value !== '') parts.push({ kind: 'literal', value, span: { start: textStart, end } });
    if (!macro) return { kind: 'join', parts, span: tokens.spanFrom(start) };
    parts.push(macro);
    value = '';
    textStart = tokens.offset;
  }
}
