// Scans a shell script far enough to know the quoting context of each macro, and which variables the script sets.

import { checkLimit, type Span } from '../core/errors/index.js';
import { MACRO_MARK } from '../core/template/evaluated-macro.js';
import { endOfMatch, matchesAt, unicode } from '../core/util/regex.js';

/** The context of a macro, which is shown as ▮ in the examples. */
export type ShellPlace =
  | 'word' // gzip ▮
  | "'" // '▮'
  | '"' // "▮"
  | 'unsure' // `▮`, ${a:-▮}, or after a case inside $(…): quotes are parsed twice, or shells differ
  | 'arithmetic' // $((▮)), a[▮]=1
  | 'numberWord' // [[ ▮ -gt 0 ]], let n=▮
  | 'document' // a line after <<EOF
  | 'literalDocument' // a line after <<'EOF'
  | 'comment'; // # ▮

/** The characters that a shell may act on, outside quotes and inside them. */
export const NOT_IN_WORD = unicode`[^\p{L}\p{M}\p{Nd}_./:,+=@%-]`;
export const NOT_IN_QUOTES = unicode`[^\p{L}\p{M}\p{Nd}_./:,+=@% -]`;

export interface ShellWord extends Span {
  /** At most the first 200 characters of the word. */
  readonly text: string;
  /** The number of macros before the word. */
  readonly firstMacro: number;
  /** The previous word of the same command. Empty for the first word. */
  readonly previous: string;
}

export interface HereDocument extends Span {
  readonly endLine: string;
  readonly isLiteral: boolean;
}

const HERE_DOCUMENT = /<<-?[ \t]*(['"\\]?)([^\s'"\0;&|<>()]+)['"]?/y;
/** For each kind of expansion: its opening pattern, its closing text, and the place of the macros inside it. */
const OPENERS: readonly (readonly [RegExp, string, ShellPlace | undefined])[] = [
  [/\$?\(\(/y, '))', 'arithmetic'],
  [/\$\[/y, ']', 'arithmetic'],
  [/\$\(/y, ')', undefined],
  [/\$\{(?=[#!]?\w+(\[[^@*]|:[^-=?+]))/y, '}', 'arithmetic'],
  [/\$\{/y, '}', 'unsure'],
  [/`/y, '`', 'unsure'],
];
/** Matches the start of an array assignment such as `a[i]=1`. The group is the name of the array. */
const SUBSCRIPT = /(\w*)\[(?=[^[\]\n]*(?:\[[^[\]\n]*\][^[\]\n]*)*\]\+?=)/y;
const COMPARES_NUMBERS = /^-(eq|ne|lt|le|gt|ge)$/;
const DECLARES = /^(declare|typeset|local|readonly|export)$/;
/** Words after which a command can still start. */
const LEADS_IN = /^(if|then|elif|else|while|until|do|time|[!{]|\w+=.*)$/s;

/** The command that is being read. */
class Command {
  verb = '';
  flags = '';
  last: ShellWord | undefined = undefined;
  /** Whether the reader is between `[[` and `]]`. */
  isInTest = false;
}

export class ShellReader {
  /** The macros in order. `depth` is the number of expansions around a macro. */
  readonly macros: { readonly offset: number; readonly depth: number; place: ShellPlace }[] = [];
  readonly words: ShellWord[] = [];
  readonly documents: HereDocument[] = [];
  /** The words that set a variable, each with the variable's name. */
  readonly setters: (Span & { readonly name: string })[] = [];
  /** The declared variables, each stored as `flag:name`. For example, `declare -i count` adds `i:count`. */
  private readonly declared = new Set<string>();
  private offset = 0;
  private end: number;
  private pending: Pick<HereDocument, 'endLine' | 'isLiteral'>[] = [];

  constructor(private readonly outline: string) {
    this.end = outline.length;
    this.readCommands(undefined, undefined, 0);
  }

  /** Reads commands up to `close`. If `outer` is given, it is the place of every unquoted macro in those commands. */
  private readCommands(close: string | undefined, outer: ShellPlace | undefined, depth: number): void {
    checkLimit('nesting', depth);
    const { outline } = this;
    let command = new Command();
    let [start, firstMacro, brackets, openCases, around] = [this.offset, this.macros.length, 0, 0, outer];
    const endWord = () => {
      if (this.offset === start || outer === 'arithmetic' || close === '}') return;
      const text = outline.slice(start, Math.min(this.offset, start + 200));
      if (close === ')' && command.verb === '') openCases += Number(text === 'case') - Number(text === 'esac');
      if (openCases > 0) around = 'unsure';
      const previous = command.verb === '' ? '' : (command.last?.text ?? '');
      this.addWord({ start, end: this.offset, firstMacro, text, previous }, command, depth);
    };
    const isClosed = () => close !== undefined && brackets === 0 && outline.startsWith(close, this.offset);
    while (this.offset < this.end) {
      const character = outline.charAt(this.offset);
      if (isClosed() && (openCases === 0 || outline.slice(start, this.offset) === 'esac')) break;
      if (character === '#' && this.offset === start && close !== '}' && outer !== 'arithmetic') {
        const comment = close === '`' ? /[^\n`]*/y : /[^\n]*/y;
        this.advanceTo(endOfMatch(comment, outline, this.offset) as number, 'comment', depth);
        [start, firstMacro] = [this.offset, this.macros.length];
      } else if (character === "'" || character === '"') this.readQuoted(character, around, depth);
      else if (this.offset === start && !around && this.readSubscript(depth)) continue;
      else if (this.readExpansion(around, depth) || (outer !== 'arithmetic' && this.readDocumentOperator())) continue;
      else if (/[\s;&|<>()]/.test(character) || (close === ']' && /[[\]]/.test(character))) {
        endWord();
        brackets = Math.max(0, brackets + Number('(['.includes(character)) - Number(')]'.includes(character)));
        this.offset++;
        if (!/[ \t<>]/.test(character) && !command.isInTest) command = new Command();
        if (character === '\n') this.readDocuments(depth);
        [start, firstMacro] = [this.offset, this.macros.length];
      } else this.advanceTo(this.offset + (character === '\\' ? 2 : 1), around ?? 'word', depth);
    }
    endWord();
    this.offset += close?.length ?? 0;
  }

  private addWord(word: ShellWord, command: Command, depth: number): void {
    const { text, start, end } = word;
    const { verb, last } = command;
    // A word with spaces may be SQL, whose loops and includes are checked even if it has no macro.
    if (this.macros.length > word.firstMacro || /\s/.test(this.outline.slice(start, end))) this.words.push(word);
    const name = /^([A-Za-z_]\w*)(\+?=|$)/.exec(text)?.[1];
    const isAssignment = name !== undefined && name !== text && (verb === '' || DECLARES.test(verb));
    const isSet = name === text && (verb === 'read' || /^(for|select)$/.test(last?.text ?? ''));
    if (name && (isAssignment || isSet)) this.setters.push({ name, start, end });
    if (DECLARES.test(verb) && text.startsWith('-')) command.flags += text;
    else for (const flag of name ? command.flags : '') this.declared.add(`${flag}:${name}`);
    if (command.isInTest && last && COMPARES_NUMBERS.test(text)) this.markArithmetic(last, depth);
    const isCompared = command.isInTest && (last?.text === '-v' || COMPARES_NUMBERS.test(last?.text ?? ''));
    if (isCompared || verb === 'let' || (isAssignment && this.declared.has(`i:${name}`)))
      this.markArithmetic(word, depth);
    if (text === '[[' || text === ']]') command.isInTest = text === '[[';
    if (verb === '' && !LEADS_IN.test(text)) command.verb = text;
    command.last = word;
  }

  /** Marks the macros of a word as arithmetic, except those in a nested command such as `$(…)`. */
  private markArithmetic({ firstMacro, end }: ShellWord, depth: number): void {
    for (const macro of this.macros.slice(firstMacro)) {
      const place = macro.place === 'word' ? 'numberWord' : 'arithmetic';
      if (macro.offset < end && macro.depth === depth) macro.place = place;
    }
  }

  private advanceTo(end: number, place: ShellPlace, depth: number): void {
    for (; this.offset < Math.min(end, this.end); this.offset++) {
      if (this.outline[this.offset] === MACRO_MARK) this.macros.push({ offset: this.offset, depth, place });
    }
  }

  private readSubscript(depth: number): boolean {
    SUBSCRIPT.lastIndex = this.offset;
    const found = SUBSCRIPT.exec(this.outline);
    if (!found || this.declared.has(`A:${found[1]}`)) return false;
    this.offset = SUBSCRIPT.lastIndex;
    this.readCommands(']', 'arithmetic', depth + 1);
    return true;
  }

  private readExpansion(around: ShellPlace | undefined, depth: number, isInQuotes = false): boolean {
    if (!(isInQuotes ? '$`' : '$`(').includes(this.outline.charAt(this.offset))) return false;
    const [open, close, place] = OPENERS.find(([opener]) => matchesAt(opener, this.outline, this.offset)) ?? [];
    if (!open) return false;
    this.offset = open.lastIndex;
    this.readCommands(close, place ?? (around && 'unsure'), depth + 1);
    return true;
  }

  private readQuoted(quote: '"' | "'", around: ShellPlace | undefined, depth: number): void {
    const { outline } = this;
    const hasEscapes = quote === '"' || outline[this.offset - 1] === '$';
    for (this.offset++; this.offset < this.end && outline[this.offset] !== quote; ) {
      if (quote === '"' && this.readExpansion(around, depth, true)) continue;
      // Inside backticks or `${…}`, quotes still keep a value with spaces in one word, so the place is the quote.
      const place = around === 'arithmetic' ? around : quote;
      this.advanceTo(this.offset + (hasEscapes && outline[this.offset] === '\\' ? 2 : 1), place, depth);
    }
    this.offset++;
  }

  private readDocumentOperator(): boolean {
    HERE_DOCUMENT.lastIndex = this.offset;
    const [written, quote, endLine = ''] =
      (this.outline[this.offset - 1] !== '<' && HERE_DOCUMENT.exec(this.outline)) || [];
    if (written === undefined) return false;
    this.pending.push({ endLine, isLiteral: quote !== '' });
    this.offset += written.length;
    return true;
  }

  /** Reads the bodies of the here-documents that the previous line opened. */
  private readDocuments(depth: number): void {
    const { outline, end: outerEnd } = this;
    for (const { endLine, isLiteral } of this.pending.splice(0)) {
      const start = this.offset;
      let [end, next] = [start, start];
      while (end < outerEnd) {
        next = endOfMatch(/[^\n]*\n?/y, outline, end) as number;
        if (outline.slice(end, next).replace(/^\t+|\r?\n$/g, '') === endLine) break;
        end = next;
      }
      for (this.end = end; this.offset < end; ) {
        if (!isLiteral && this.readExpansion('unsure', depth, true)) continue;
        const length = !isLiteral && outline[this.offset] === '\\' ? 2 : 1;
        this.advanceTo(this.offset + length, isLiteral ? 'literalDocument' : 'document', depth);
      }
      this.documents.push({ start, end, endLine, isLiteral });
      [this.offset, this.end] = [next, outerEnd];
    }
  }
}
