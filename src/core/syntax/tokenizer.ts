import { type Advice, badSyntax, checkLimit, type Fault, LIMITS, quote, type Span } from '../errors/index.js';
import { newSpan } from '../util/allocation.js';
import { endOfMatch, type Regex, stickyUnicode } from '../util/regex.js';
import type { ExpectedToken, ParseTrace, TokenKind } from './parse-trace.js';

/**
 * The token patterns. The parser asks for the shape that it expects, because the same characters split differently in
 * different places: `yyyy-mm-1` can be a format with an offset, a name, or two subtractions.
 */
const TOKENS = {
  /** A parameter in `$<…>`, which may have a namespace, as in `hiveconf:day`. */
  name: stickyUnicode`[\p{L}\p{M}\p{N}_.-]+(?::[\p{L}\p{M}\p{N}_.-]+)?`,
  /** A unit, or a parameter, member or keyword in `#{…}`. */
  word: stickyUnicode`[\p{L}_][\p{L}\p{M}\p{N}_]*`,
  operator: stickyUnicode`\|\||&&|[=!<>]=|[-+*/%<>!]|[a-z]{2,5}(?![\p{L}\p{M}\p{N}_])`,
  /** A name after a bare `$`, which ends where a shell variable would end. */
  asciiWord: /\w+/y,
  whole: /\d+/y,
  number: /\d+(?:\.\d+)?(?:[eE][+-]?\d+)?/y,
  sign: /[+-]/y,
} as const;

type TokenShape = keyof typeof TOKENS;

export interface Lexeme {
  readonly text: string;
  readonly span: Span;
}

const SPACE = /\s*/y;
const NEXT_WORD_OR_CHARACTER = stickyUnicode`[\p{L}\p{N}_]{1,40}|[^]`;

/** Reads the tokens of one macro as the parser asks for them. Whitespace between tokens is skipped. */
export class Tokenizer {
  private depth = 0;

  /** @param tokenCount The number of tokens read from the template so far. */
  constructor(
    readonly source: string,
    public offset: number,
    public tokenCount = 0,
    private readonly trace?: ParseTrace,
  ) {}

  /** Skips whitespace, and returns the offset of the next token. */
  start(): number {
    const code = this.source.charCodeAt(this.offset);
    if (code <= 32 || code > 127) this.offset += this.lookAt(SPACE)?.length ?? 0;
    return this.offset;
  }

  /** Returns the text that the sticky `pattern` matches at `offset`, without consuming it or skipping whitespace. */
  lookAt(pattern: Regex, offset = this.offset): string | undefined {
    const end = endOfMatch(pattern, this.source, offset);
    return end === undefined ? undefined : this.source.slice(offset, end);
  }

  /** Consumes the next `length` characters as one token. */
  advance(length: number, kind: TokenKind): void {
    if (++this.tokenCount > LIMITS.tokens.most) checkLimit('tokens', this.tokenCount);
    this.trace?.tokens.push({ kind, span: { start: this.offset, end: this.offset + length } });
    this.offset += length;
  }

  /** Records what the grammar accepts next if the text ends here, so that an editor can offer completions. */
  want(wanted: ExpectedToken): void {
    if (this.trace && this.start() === this.source.length) this.trace.wanted.push(wanted);
  }

  /** Consumes and returns the text that the sticky `pattern` matches at the current offset. */
  scan(pattern: Regex, kind: TokenKind): string | undefined {
    const text = this.lookAt(pattern);
    if (text !== undefined) this.advance(text.length, kind);
    return text;
  }

  /** Consumes a function's name and opening bracket, which the sticky `pattern` matches, and returns the name. */
  takeCall(pattern: Regex): string | undefined {
    this.start();
    return this.scan(pattern, 'function')?.slice(0, -1).trim();
  }

  peek(shape: TokenShape): string | undefined {
    return this.lookAt(TOKENS[shape], this.start());
  }

  /** Consumes the next token if it has this shape. `kind` says how an editor colours the token. */
  take(shape: TokenShape, kind: TokenKind = 'name'): Lexeme | undefined {
    const start = this.start();
    const text = this.scan(TOKENS[shape], kind);
    return text === undefined ? undefined : { text, span: this.spanFrom(start) };
  }

  sees(symbol: string): boolean {
    return this.source.startsWith(symbol, this.start());
  }

  /** Consumes `symbol` if it comes next, and returns true if it did. */
  eat(symbol: string, kind: TokenKind = 'operator'): boolean {
    const isNext = this.sees(symbol);
    if (isNext) this.advance(symbol.length, kind);
    return isNext;
  }

  expect(symbol: string, hint: string, kind?: TokenKind): void {
    if (!this.eat(symbol, kind)) throw this.unexpected(`"${symbol}"`, hint);
  }

  unexpected(expected: string, hint: Advice): Fault {
    const found = this.lookAt(NEXT_WORD_OR_CHARACTER, this.start());
    const what = found === undefined ? 'the template ends' : `found ${quote(found)}`;
    const span = found?.trim() ? newSpan(this.offset, this.offset + found.length) : undefined;
    return badSyntax(`Expected ${expected}, but ${what}.`, hint).near(span);
  }

  /** Returns the span from `start` to the end of the last token consumed. */
  spanFrom(start: number): Span {
    let end = this.offset;
    while (end > start && this.source.charAt(end - 1).trim() === '') end--;
    return newSpan(start, end);
  }

  /** Runs a grammar rule one nesting level deeper, and checks the nesting limit. */
  nested<Result>(rule: () => Result): Result {
    checkLimit('nesting', ++this.depth);
    const result = rule();
    this.depth--;
    return result;
  }
}
