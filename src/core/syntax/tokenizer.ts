import { type Advice, checkLimit, Fault, LIMITS, quote, type Span } from '../errors/index.js';
import { endOfMatch, type Regex, stickyUnicode } from '../util/regex.js';
import type { ParseTrace, TokenKind, Wanted } from './parse-trace.js';

/**
 * The shapes of token. The parser asks for the one that it can use, because the same characters split differently by
 * place: `yyyy-mm-1` is a format and an offset in one, a name in another, and two subtractions in a third.
 */
const TOKENS = {
  /** A parameter in `$<…>`, which may have a namespace, as in `hiveconf:day`. */
  name: stickyUnicode`[\p{L}\p{M}\p{N}_.-]+(?::[\p{L}\p{M}\p{N}_.-]+)?`,
  /** A parameter, member or keyword in `#{…}`; a unit. */
  word: stickyUnicode`[\p{L}_][\p{L}\p{M}\p{N}_]*`,
  /** A function in `#{…}`, with its opening bracket. */
  callee: stickyUnicode`[\p{L}_][\p{L}\p{M}\p{N}_]*(?:\s*\.\s*[\p{L}_][\p{L}\p{M}\p{N}_]*)?\s*\(`,
  operator: stickyUnicode`\|\||&&|[=!<>]=|[-+*/%<>!]|[a-z]{2,5}(?![\p{L}\p{M}\p{N}_])`,
  /** A name after a bare `$`, which ends where a shell variable would. */
  asciiWord: /\w+/y,
  whole: /\d+/y,
  number: /\d+(?:\.\d+)?(?:[eE][+-]?\d+)?/y,
  sign: /[+-]/y,
  zone: /[\w/:+-]+(?: ?[+-][\d:]+)?/y,
} as const;

type Shape = keyof typeof TOKENS;

const KINDS: Readonly<Record<Shape, TokenKind>> = {
  ...{ name: 'name', word: 'name', asciiWord: 'name', callee: 'function', zone: 'zone' },
  ...{ whole: 'number', number: 'number', operator: 'operator', sign: 'operator' },
};

export interface Lexeme {
  readonly text: string;
  readonly span: Span;
}

const SPACE = /\s*/y;
const NEXT_THING = stickyUnicode`[\p{L}\p{N}_]{1,40}|[^]`;

/** Hands out the tokens of one macro, on demand. Space between tokens is skipped. */
export class Tokenizer {
  private depth = 0;

  /** @param taken How many tokens the template has had so far. */
  constructor(
    readonly source: string,
    public offset: number,
    public taken = 0,
    private readonly trace?: ParseTrace,
  ) {}

  /** Skips space, and returns where the next token starts. */
  start(): number {
    const code = this.source.charCodeAt(this.offset);
    if (code <= 32 || code > 127) this.offset += this.lookAt(SPACE)?.length ?? 0;
    return this.offset;
  }

  /** What the sticky `pattern` matches right here, without taking it or skipping space. */
  lookAt(pattern: Regex, offset = this.offset): string | undefined {
    const end = endOfMatch(pattern, this.source, offset);
    return end === undefined ? undefined : this.source.slice(offset, end);
  }

  /** Takes the next `length` characters as one token. */
  advance(length: number, kind: TokenKind): void {
    if (++this.taken > LIMITS.tokens.most) checkLimit('tokens', this.taken);
    this.trace?.tokens.push({ kind, span: { start: this.offset, end: this.offset + length } });
    this.offset += length;
  }

  /** Says what the grammar takes next, for an editor that completes at the end of the text. */
  want(wanted: Wanted): void {
    if (this.trace && this.start() === this.source.length) this.trace.wanted.push(wanted);
  }

  /** Takes what the sticky `pattern` matches right here. */
  scan(pattern: Regex, kind: TokenKind): string | undefined {
    const text = this.lookAt(pattern);
    if (text !== undefined) this.advance(text.length, kind);
    return text;
  }

  /** Takes a name and its opening bracket, which the sticky `pattern` matches together, and gives the name. */
  takeCall(pattern: Regex): string | undefined {
    this.start();
    return this.scan(pattern, 'function')?.slice(0, -1).trim();
  }

  peek(shape: Shape): string | undefined {
    return this.lookAt(TOKENS[shape], this.start());
  }

  take(shape: Shape, kind = KINDS[shape]): Lexeme | undefined {
    const start = this.start();
    const text = this.scan(TOKENS[shape], kind);
    return text === undefined ? undefined : { text, span: this.spanFrom(start) };
  }

  sees(symbol: string): boolean {
    return this.source.startsWith(symbol, this.start());
  }

  /** Takes `symbol` if it comes next. */
  eat(symbol: string, kind: TokenKind = 'operator'): boolean {
    const isNext = this.sees(symbol);
    if (isNext) this.advance(symbol.length, kind);
    return isNext;
  }

  expect(symbol: string, hint: string, kind?: TokenKind): void {
    if (!this.eat(symbol, kind)) throw this.unexpected(`"${symbol}"`, hint);
  }

  unexpected(expected: string, hint: Advice): Fault {
    const found = this.lookAt(NEXT_THING, this.start());
    const what = found === undefined ? 'the template ends' : `found ${quote(found)}`;
    return new Fault('syntax', `Expected ${expected}, but ${what}.`, hint).near(
      found?.trim() ? { start: this.offset, end: this.offset + found.length } : undefined,
    );
  }

  /** From `start` to the end of the last token taken. */
  spanFrom(start: number): Span {
    let end = this.offset;
    while (end > start && /\s/.test(this.source[end - 1] as string)) end--;
    return { start, end };
  }

  /** Parses something one level further in. */
  nested<Result>(rule: () => Result): Result {
    checkLimit('nesting', ++this.depth);
    const result = rule();
    this.depth--;
    return result;
  }
}
