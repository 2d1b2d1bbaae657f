// What the parser took, and what it looked for where the text ran out. An editor colours and completes from this.
import type { Span } from '../errors/index.js';

export type TokenKind =
  'delimiter' | 'keyword' | 'function' | 'name' | 'pattern' | 'string' | 'number' | 'unit' | 'zone' | 'operator';

/** A stretch of a macro, to colour. */
export interface Token {
  readonly kind: TokenKind;
  readonly span: Span;
}

/**
 * `value` is the body of `$<…>`, and `operand` a part of `#{…}`. A keyword comes with the space or bracket that follows it.
 * A list is the units that the place takes.
 */
export type Wanted =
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
  readonly wanted: Wanted[] = [];
  /** The names of each loop that is open where the text ends. */
  readonly names: string[][] = [];

  /** Forgets the tokens that reach past `offset`, where the parser has gone back to. */
  rewind(offset: number): void {
    while ((this.tokens.at(-1)?.span.end ?? 0) > offset) this.tokens.pop();
  }
}
