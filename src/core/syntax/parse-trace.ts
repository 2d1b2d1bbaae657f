// Records the tokens that the parser read, and what it expected at the end of the text. An editor uses the parse trace
// for syntax highlighting and completion.
import type { Span } from '../errors/index.js';

export type TokenKind =
  'delimiter' | 'keyword' | 'function' | 'name' | 'pattern' | 'string' | 'number' | 'unit' | 'zone' | 'operator';

/** A range of a macro's text that an editor highlights. */
export interface Token {
  readonly kind: TokenKind;
  readonly span: Span;
}

/**
 * What the parser expects next. `value` is the body of `$<…>`, and `operand` is an operand in `#{…}`. A keyword
 * includes the space or bracket that follows it. An array lists the units that are allowed.
 */
export type ExpectedToken =
  | 'value'
  | 'operand'
  | 'parameter'
  | 'step'
  | 'pattern'
  | 'zone'
  | 'include'
  | { readonly keyword: string }
  | readonly string[];

export class ParseTrace {
  readonly tokens: Token[] = [];
  readonly wanted: ExpectedToken[] = [];
  /** The variable names of each loop that is still open at the end of the text. */
  readonly names: string[][] = [];

  /** Drops the tokens that end after `offset`. The parser calls this when it backtracks. */
  rewind(offset: number): void {
    while ((this.tokens.at(-1)?.span.end ?? 0) > offset) this.tokens.pop();
  }
}
