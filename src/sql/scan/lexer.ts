// Splits SQL into tokens, in enough detail to tell what surrounds each macro. The input is an outline (the expanded
// text with one `MACRO_MARK` in place of each macro) or a template's source. In a source, a macro opener has priority
// over SQL's `#` and `$$`, and quotes inside a macro are ignored.

import { checkLimit, type Span } from '../../core/errors/index.js';
import type { MacroOrTag, MacroReader } from '../../core/syntax/reader.js';
import { MACRO_MARK } from '../../core/template/evaluated-macro.js';
import { copyForCache } from '../../core/util/cache.js';
import { endOfMatch, matchesAt } from '../../core/util/regex.js';
import type { Dialect } from '../dialects/facts.js';
import type { Quoting } from '../dialects/quotings.js';
import { type Refusal, refuse } from '../refusals.js';
import { KEYWORDS, type Meaning } from './keywords.js';
import { COPY_ROWS, hasWeakDelimiter, insideOf, quotingAt, SqlToken } from './tokens.js';

// The classes of ASCII characters. `OPENER` may open a macro. A character in no class may open a string or a comment.
const [SPACE, LOWER, IN_WORD, PLAIN_SYMBOL, OPENER] = [1, 2, 3, 4, 5];
const MEMBERS = [/\s/, /[a-z\d_]/, /[A-Z.\0]/, /[(),;=<>+%|&:\]]/, /[$#{!]/];
const CLASSES = new Uint8Array(128).map(
  (_, code) => MEMBERS.findIndex((set) => set.test(String.fromCharCode(code))) + 1,
);
const classOf = (code: number) => (code < 128 ? CLASSES[code] : /\s/.test(String.fromCharCode(code)) ? SPACE : IN_WORD);
const isInWord = (kind: number | undefined) => kind === LOWER || kind === IN_WORD;

/** Matches text that cannot open a macro, a string or a comment in any dialect. */
const INERT_CODE = /[^\0!"#$'\-/`[{*;\\]*/y;
/** A dollar quote never opens in the middle of a name, but does after a number or a dot. */
const NAME_SO_FAR = /(?<=[a-z_\x80-\uffff][\w$\0\x80-\uffff]*)/iy;
const REST_OF_LINE = /[^\n]*/y;
/** Matches the rows of `copy`, with their end marker. In a template's source, a tag may touch the marker. */
const ROWS = /.*?\n[ \t]*\\\.(?=\r?\n|$)/sy;
const ROWS_IN_SOURCE = /.*?[\n>][ \t]*\\\./sy;
const BACKSLASH = '\\'.charCodeAt(0);
const QUOTE = "'".charCodeAt(0);

/**
 * Keywords are looked up by hash, to avoid copying their text. Tokens share the table's string, which is quick to
 * compare.
 */
const addToHash = (hash: number, code: number) => (hash * 31 + (code | 32)) & 1023;
const KEYWORDS_BY_HASH = new Array<readonly { word: string; meanings: Meaning[] }[]>(1024).fill([]);
for (const [word, meanings] of KEYWORDS) {
  const hash = [...word].reduce((sum, letter) => addToHash(sum, letter.charCodeAt(0)), 0);
  KEYWORDS_BY_HASH[hash] = [...(KEYWORDS_BY_HASH[hash] ?? []), { word: copyForCache(word), meanings }];
}

function isWordAt(word: string, source: string, start: number): boolean {
  for (let at = 0; at < word.length; at++)
    if ((source.charCodeAt(start + at) | 32) !== word.charCodeAt(at)) return false;
  return true;
}

export interface ClientCommand {
  readonly start: number;
  readonly lineEnd: number;
  /** True if the command ends with its line. Other commands end at a semicolon. */
  readonly isLine: boolean;
  /** The start of the text that is not parsed as SQL, if any. `key` is the key of a `set` command. */
  readonly rawStart: number | undefined;
  readonly key: string | undefined;
}

export class SqlLexer {
  /** True once the lexer has passed text after which engines disagree on how to read the rest. */
  isInDoubt = false;
  /** The offsets of the macros that follow an unfinished backslash escape. */
  escapedMacros: Set<number> | undefined = undefined;
  /** The current client command, such as `\copy`. A string or a comment that opens on its line ends with that line. */
  command: ClientCommand | undefined = undefined;
  /** True after a `copy … from stdin` whose rows have no sure end. What follows may be either rows or SQL. */
  mayBeInRows = false;
  /** The current `copy` command. `rowsAt` is set when the command has ended, if it reads from stdin. */
  private copy: { readonly start: number; previous: string; readsStdin: boolean; rowsAt?: number } | undefined =
    undefined;
  private isAtStart = true;
  private within: SqlToken['within'] = undefined;
  private readonly source: string;
  /** The dialect's `doubtful` pattern, or undefined if it cannot match in this text. */
  private readonly doubtful: RegExp | undefined;
  private offset: number;
  /** The offset up to which `skipInert` has already searched. */
  private inertTo = 0;
  private lineEnd = 0;
  /** The offset after which `readRows` has found no end marker. */
  private noMarkerFrom = Infinity;
  /** Where the last string continues after a line break, and its quoting rules. */
  private continued: { readonly at: number; readonly quoting: Quoting } | undefined = undefined;

  /** @param reader Given for a template's source. The macros that must be evaluated are then added to `found`. */
  constructor(
    source: string,
    private readonly dialect: Dialect,
    range: Span = { start: 0, end: source.length },
    private readonly reader?: MacroReader,
    private readonly found?: MacroOrTag[],
  ) {
    // Cut off at the range's end, so that nothing can read past a dollar-quoted body.
    this.source = source.slice(0, range.end);
    this.offset = range.start;
    this.doubtful = reader || dialect.doubtfulMark?.test(this.source) === false ? undefined : dialect.doubtful;
  }

  /** Skips the words and symbols that cannot affect which macros are evaluated. */
  skipInert(): void {
    if (this.offset < this.inertTo || this.isAtStart || this.command || this.copy) return;
    let end = this.endOf(INERT_CODE) ?? this.offset;
    this.inertTo = end;
    while (end > this.offset && isInWord(classOf(this.source.charCodeAt(end - 1)))) end--;
    this.offset = end;
  }

  next(): SqlToken | undefined {
    const token = this.read();
    if (token?.kind === 'comment') return token;
    this.isAtStart = token?.text === ';';
    if (token && this.copy) this.followCopy(token, this.copy);
    const { command } = this;
    if (!this.isAtStart || !command) return token;
    if (!command.isLine || (this.source[command.start] === '!' && !this.dialect.shellTakesLine))
      this.command = undefined;
    return token;
  }

  /** Notes whether a `copy` command reads from stdin. If it does, its rows start after the line on which it ends. */
  private followCopy({ text, end }: SqlToken, copy: NonNullable<SqlLexer['copy']>): void {
    copy.readsStdin ||= copy.previous === 'from' && text === 'stdin';
    copy.previous = text;
    if (text !== ';') return;
    if (copy.readsStdin) copy.rowsAt ??= endOfMatch(REST_OF_LINE, this.source, end) as number;
    else this.copy = undefined;
  }

  /** Reads the rows of a `copy` command, up to the line `\.`. Returns undefined if there is no such line. */
  private readRows(commandStart: number, start: number): SqlToken | undefined {
    const { source } = this;
    this.copy = undefined;
    // psql reads the rows before it finishes a string or a comment that opens on the command's line.
    this.isInDoubt ||= this.offset > start;
    const end = start < this.noMarkerFrom ? endOfMatch(this.reader ? ROWS_IN_SOURCE : ROWS, source, start) : undefined;
    // An indented `\.` ends the rows only if something removes the indent first, as a YAML parser does. So the text
    // after it may be either rows or SQL.
    this.mayBeInRows = end === undefined || source[end - 3] !== '\n';
    if (end === undefined) {
      this.noMarkerFrom = start;
      return undefined;
    }
    for (let at = this.offset; this.reader && at < end; ) at = this.takeMacro(at) ?? at + 1;
    const token = this.token('comment', start, end, COPY_ROWS);
    token.copyCommand = source.slice(commandStart, start);
    return token;
  }

  /** Sets `command` if a client command starts at `start`. */
  private startCommand(start: number): void {
    const { source, dialect } = this;
    const { rawCommand, lineCommand, plainLineCommand, copyCommand } = dialect;
    if (copyCommand && matchesAt(copyCommand, source, start)) this.copy ??= { start, previous: '', readsStdin: false };
    const plainEnd = plainLineCommand && endOfMatch(plainLineCommand, source, start);
    const isLine = plainEnd !== undefined || (lineCommand !== undefined && matchesAt(lineCommand, source, start));
    if (rawCommand) rawCommand.lastIndex = start;
    const raw = rawCommand?.exec(source) ?? undefined;
    if (!isLine && !raw) return;
    if (start >= this.lineEnd) this.lineEnd = endOfMatch(REST_OF_LINE, source, plainEnd ?? start) as number;
    this.command = { start, lineEnd: this.lineEnd, isLine, rawStart: raw && start + raw[0].length, key: raw?.[1] };
  }

  private read(): SqlToken | undefined {
    const { source, doubtful } = this;
    for (let start = this.offset; start < source.length; start = this.offset) {
      let kind = classOf(source.charCodeAt(start));
      while (kind === SPACE && ++start < source.length) kind = classOf(source.charCodeAt(start));
      const { command } = this;
      if (command && start > command.lineEnd) {
        this.command = undefined;
        // A client command such as `\copy` ends with its line, so return a `;` token there.
        if (command.isLine) return this.token('symbol', command.lineEnd, command.lineEnd, ';');
      }
      const { copy } = this;
      const rows = copy?.rowsAt !== undefined && start > copy.rowsAt && this.readRows(copy.start, copy.rowsAt);
      if (rows) return rows;
      this.offset = start;
      if (kind === SPACE) break;
      if (this.isAtStart && kind === OPENER && (this.reader?.macroAt(start)?.kind ?? 'macro') !== 'macro') {
        this.offset = this.takeMacro(start) as number;
        continue;
      }
      if ((this.isAtStart || source.charCodeAt(start) === BACKSLASH) && !this.command) this.startCommand(start);
      if (kind === PLAIN_SYMBOL) return this.token('symbol', start, start + 1, source.charAt(start));
      if (doubtful) this.isInDoubt ||= matchesAt(doubtful, source, start);
      const isWord = isInWord(kind) || (kind === OPENER && this.reader?.macroAt(start));
      const token = isWord ? this.readWord() : this.readOther();
      if (token) return token;
      if (this.offset === start) return this.token('symbol', start, start + 1, source.charAt(start));
    }
    return undefined;
  }

  private readOther(): SqlToken | undefined {
    const { dialect, offset } = this;
    const quoting = this.continued?.at === offset ? this.continued.quoting : quotingAt(this.source, offset, dialect);
    if (quoting) return this.readQuoted(quoting);
    if (!this.command || this.opensCommentIn(this.command)) {
      if (this.skip(dialect.lineComment)) return this.endComment('comment', offset, this.offset < this.source.length);
      if (this.sees('/*')) return this.readComment();
    }
    if (this.within && this.sees('*/')) return this.enter(undefined, 2);
    if (!this.sees('$')) return undefined;
    const tag = this.dollarTagAt(offset);
    return tag === undefined ? this.readWord() : this.readBody(tag);
  }

  /** Returns true if a comment opens here. In a client command, `/*` is usually a wildcard and `--` an option. */
  private opensCommentIn({ lineEnd, key }: ClientCommand): boolean {
    const end = this.endOf(/(?<=\s)\/\*.*?\*\//y);
    return end === undefined ? this.endOf(key === undefined ? /(?:--|\/\/)\s/y : /--/y) !== undefined : end <= lineEnd;
  }

  private token(kind: SqlToken['kind'], start: number, end: number, text: string, isClosed = true): SqlToken {
    this.offset = Math.min(end, this.source.length);
    return new SqlToken(kind, start, this.offset, text, isClosed, this.within);
  }

  /** The latest offset at which a string that opens here can end. Only a `set` command may span several lines. */
  private get limit(): number {
    return this.command && this.command.key === undefined ? this.command.lineEnd : this.source.length;
  }

  private sees(text: string): boolean {
    return this.source.startsWith(text, this.offset);
  }

  /** Returns the end of a match of the sticky `pattern` at the current offset. */
  private endOf(pattern: RegExp | undefined): number | undefined {
    return pattern && endOfMatch(pattern, this.source, this.offset);
  }

  private skip(pattern: RegExp | undefined): boolean {
    const end = this.endOf(pattern);
    if (end !== undefined) this.offset = end;
    return end !== undefined;
  }

  /** Records the macro that opens at `offset` and returns its end, or returns undefined if there is no macro. */
  private takeMacro(offset: number, isInQuotes = false): number | undefined {
    const { reader, source } = this;
    const macro = offset < source.length ? reader?.macroAt(offset) : undefined;
    if (!macro) return undefined;
    if (macro.span.end > source.length) this.report('besideDollar', macro.span);
    else {
      if (macro.kind !== 'macro' && isInQuotes) this.report('tagInQuotes', macro.span);
      this.found?.push(macro);
    }
    return macro.span.end;
  }

  private report(refusal: Refusal, span: Span | undefined): void {
    if (span) this.reader?.report(refuse(refusal).at(span));
  }

  private readWord(): SqlToken {
    const { source, offset: start } = this;
    let end = start;
    let isLower = true;
    let isInName = false;
    let hash = 0;
    while (end < source.length) {
      const code = source.charCodeAt(end);
      const kind = classOf(code);
      if (kind === LOWER || kind === IN_WORD) hash = addToHash(hash, code);
      if (kind === LOWER) end++;
      else if (kind === IN_WORD) {
        isLower = false;
        isInName &&= source[end] !== '.';
        end++;
      } else if (kind !== OPENER) break;
      else {
        const macroEnd = this.takeMacro(end);
        isInName ||= macroEnd === undefined && end > start && matchesAt(NAME_SO_FAR, source, end);
        if (macroEnd === undefined && (source[end] !== '$' || (!isInName && this.dollarTagAt(end)))) break;
        end = macroEnd ?? end + 1;
      }
    }
    for (const { word, meanings } of KEYWORDS_BY_HASH[hash] ?? []) {
      if (word.length !== end - start || !isWordAt(word, source, start)) continue;
      const token = this.token('word', start, end, word);
      token.meanings = meanings;
      return token;
    }
    const text = source.slice(start, end);
    return this.token('word', start, end, isLower ? text : text.toLowerCase());
  }

  private enter(within: SqlToken['within'], openerLength: number): undefined {
    this.within = within;
    this.offset += openerLength;
    return undefined;
  }

  /** Reads a block comment, whose macros are left as written, or an optimizer hint, whose macros are evaluated. */
  private readComment(): SqlToken | undefined {
    const { dialect, source, offset: start } = this;
    if (this.skip(dialect.runnableComment)) return this.enter('runnableComment', 0);
    const isHint = this.sees('/*+');
    if (isHint && dialect.hintsAreSql) return this.enter('hint', 3);
    let depth = 1;
    for (this.offset += 2; depth > 0 && this.offset < source.length; ) {
      if (this.sees('*/')) [depth, this.offset] = [depth - 1, this.offset + 2];
      else if (this.sees('/*') && this.skip(dialect.nestedComment)) depth++;
      else if (!this.skip(/[^*/$#{!]+/y)) this.offset = (isHint && this.takeMacro(this.offset)) || this.offset + 1;
    }
    // An unclosed `/*` is probably a path, and would leave every later macro as text.
    if (depth > 0 && !isHint) this.report('unclosedComment', this.firstMacroFrom(start));
    const hasMacros = isHint && source.slice(start, this.offset).includes(MACRO_MARK);
    return this.endComment(hasMacros ? 'hint' : 'comment', start, depth === 0);
  }

  private firstMacroFrom(start: number): Span | undefined {
    let span: Span | undefined;
    for (let at = start; this.reader && !span && at < this.source.length; at++) span = this.reader.macroAt(at)?.span;
    return span;
  }

  private endComment(kind: 'comment' | 'hint', start: number, isClosed: boolean): SqlToken {
    const { source, offset: end } = this;
    if (this.dialect.disputedComment?.test(source.slice(start, end))) {
      this.isInDoubt = true;
      this.report('disputedComment', { start, end });
    }
    return this.token(kind, start, end, source.slice(start, start + 2), isClosed);
  }

  private readQuoted(quoting: Quoting): SqlToken {
    const { source, offset: start } = this;
    const { close, doubles, unfinishedEscape } = quoting;
    const closing = close.charCodeAt(0);
    let end = start + (hasWeakDelimiter(quoting, source, start) ? 1 : close.length);
    let isClosed = false;
    let holdsQuote = false;
    const { limit } = this;
    while (!isClosed && end < limit) {
      const code = source.charCodeAt(end);
      holdsQuote ||= (code === BACKSLASH || code === QUOTE) && source.charCodeAt(end + 1) === QUOTE;
      const macroEnd = this.reader && CLASSES[code] === OPENER ? this.takeMacro(end, true) : undefined;
      if (macroEnd !== undefined) end = macroEnd;
      else if (code === BACKSLASH && unfinishedEscape) end = this.endOfEscape(end, unfinishedEscape);
      else if (code === closing && source.startsWith(close, end)) {
        isClosed = !(doubles && source[end + 1] === close);
        end += isClosed ? close.length : 2;
      } else end++;
    }
    const { continuation } = this.dialect;
    // The next segment of a continued string inherits its rules. That matters only after a prefix, as in `E'…'`.
    const isSpecial = continuation && close === "'" && quoting !== this.dialect.quotings["'"];
    const at = isSpecial ? endOfMatch(continuation, source, end) : undefined;
    this.continued = at === undefined ? undefined : { at, quoting };
    const token = this.token('quoted', start, isClosed ? end : Math.min(end, limit), '', isClosed);
    token.quoting = quoting;
    token.holdsQuote = holdsQuote;
    return token;
  }

  private endOfEscape(backslash: number, unfinishedEscape: RegExp): number {
    const end = endOfMatch(unfinishedEscape, this.source, backslash) as number;
    if (this.source[end] !== MACRO_MARK) return this.takeMacro(end, true) ?? backslash + 2;
    this.escapedMacros = (this.escapedMacros ?? new Set()).add(end);
    return end + 1;
  }

  private dollarTagAt(offset: number): string | undefined {
    const { dollarTag } = this.dialect;
    const end = dollarTag && endOfMatch(dollarTag, this.source, offset);
    return end === undefined || this.reader?.macroAt(end - 1) ? undefined : this.source.slice(offset, end);
  }

  /** Reads a dollar-quoted body, which ends at its closing tag even if a string is open inside. */
  private readBody(tag: string): SqlToken {
    const { source, offset: start } = this;
    const closing = source.slice(0, this.limit).indexOf(tag, start + tag.length);
    if (closing >= 0) this.report('besideDollar', this.reader?.macroAt(closing + tag.length - 1)?.span);
    return this.token('body', start, closing < 0 ? this.limit : closing + tag.length, tag, closing >= 0);
  }
}

/**
 * Returns every token, including comments. If `opens` returns true for a dollar-quoted body, the body is replaced by
 * the tokens inside it, with brackets in place of its tags.
 */
export function tokenizeSql(outline: string, dialect: Dialect, opens?: (inside: Span) => boolean): SqlToken[] {
  const tokens: SqlToken[] = [];
  function read(range: Span | undefined, depth: number): void {
    checkLimit('nesting', depth);
    const lexer = new SqlLexer(outline, dialect, range);
    for (let token = lexer.next(); token; token = lexer.next()) {
      const inside = token.kind === 'body' && token.isClosed && insideOf(token);
      if (inside && opens?.(inside)) {
        tokens.push({ ...token, end: inside.start, text: '(' });
        read(inside, depth + 1);
        tokens.push({ ...token, start: inside.end, text: ')' });
      } else tokens.push(token);
    }
  }
  read(undefined, 0);
  return tokens;
}
