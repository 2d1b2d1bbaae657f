// Reads a shell script far enough to know what each hole stands in.
import { checkLimit, type Span } from '../errors/index.js';
import { endOfMatch } from '../syntax/sticky.js';
import { HOLE } from '../template/hole.js';

export interface ShellHole {
  readonly offset: number;
  readonly place:
    | 'word' // gzip ▮
    | "'" // '▮'
    | '"' // "▮"
    | 'expansion' // `▮`, $((▮)), ${a:-▮}: here quotes are read again, or not at all
    | 'document' // a line after <<EOF
    | 'literalDocument' // a line after <<'EOF'
    | 'comment'; // # ▮
}

/** The inside of quotes, or of a here-document. */
interface ShellString extends Span {
  readonly hasEscapes: boolean;
  /** The variable or the option that it is the value of. */
  readonly key: string;
  /** The line that ends it, where it is a here-document. */
  readonly endLine?: string;
}

const HERE_DOCUMENT = /<<-?[ \t]*(['"\\]?)([^\s'"\0;&|<>()]+)['"]?/y;
/** What opens something that has its own end, and that end. */
const OPENERS: readonly (readonly [string, string])[] = [
  ['$((', '))'],
  ['((', '))'],
  ['$(', ')'],
  ['${', '}'],
  ['`', '`'],
];

class ShellReader {
  readonly holes: ShellHole[] = [];
  readonly words: Span[] = [];
  readonly strings: ShellString[] = [];
  private offset = 0;
  private documents: { readonly endLine: string; readonly isLiteral: boolean }[] = [];

  constructor(private readonly outline: string) {}

  /** Reads commands up to `close`. Inside an `expansion`, no word is one that `shell(…)` can write. */
  commands(close: string | undefined, place: 'word' | 'expansion', depth: number): void {
    checkLimit('nesting', depth);
    const { outline } = this;
    let [start, position, brackets] = [this.offset, this.holes.length, 0];
    const endWord = () => {
      if (this.holes.length > position && place === 'word') this.words.push({ start, end: this.offset });
    };
    while (
      this.offset < outline.length &&
      !(close !== undefined && brackets === 0 && outline.startsWith(close, this.offset))
    ) {
      const character = outline.charAt(this.offset);
      if (character === '#' && this.offset === start && close !== '}' && close !== '))') {
        this.take(endOfMatch(close === '`' ? /[^\n`]*/y : /[^\n]*/y, outline, this.offset) as number, 'comment');
        position = this.holes.length;
      } else if (character === "'" || character === '"') {
        this.quoted(character, place, depth);
      } else if (this.expansion(place, depth) || (close !== '))' && this.hereDocument())) {
        // It has been read to its end.
      } else if (/[\s;&|<>()]/.test(character)) {
        endWord();
        brackets = Math.max(0, brackets + Number(character === '(') - Number(character === ')'));
        this.offset++;
        if (character === '\n') this.readDocuments();
        [start, position] = [this.offset, this.holes.length];
      } else {
        this.take(this.offset + (character === '\\' ? 2 : 1), place);
      }
    }
    endWord();
    this.offset += close?.length ?? 0;
  }

  private take(end: number, place: ShellHole['place']): void {
    for (; this.offset < end; this.offset++)
      if (this.outline[this.offset] === HOLE) this.holes.push({ offset: this.offset, place });
  }

  private expansion(place: 'word' | 'expansion', depth: number): boolean {
    const [open, close] = OPENERS.find(([opener]) => this.outline.startsWith(opener, this.offset)) ?? [];
    if (open === undefined) return false;
    this.offset += open.length;
    this.commands(close, open === '$(' ? place : 'expansion', depth + 1);
    return true;
  }

  private quoted(quote: '"' | "'", place: 'word' | 'expansion', depth: number): void {
    const { outline } = this;
    const [start, position] = [this.offset++, this.holes.length];
    const hasEscapes = quote === '"' || outline[start - 1] === '$';
    while (this.offset < outline.length && outline[this.offset] !== quote) {
      const expands = quote === '"' && /[$`]/.test(outline.charAt(this.offset));
      if (!(expands && this.expansion(place, depth)))
        this.take(this.offset + (hasEscapes && outline[this.offset] === '\\' ? 2 : 1), quote);
    }
    const end = this.offset++;
    if (this.holes.length === position) return;
    const key = /(?:([\w.-]+)=|--([\w-]+)\s+)$/.exec(outline.slice(Math.max(0, start - 60), start));
    this.strings.push({ start: start + 1, end, hasEscapes: quote === '"', key: key?.[1] ?? key?.[2] ?? '' });
  }

  private hereDocument(): boolean {
    HERE_DOCUMENT.lastIndex = this.offset;
    const [written, quote, endLine = ''] =
      (this.outline[this.offset - 1] !== '<' && HERE_DOCUMENT.exec(this.outline)) || [];
    if (written === undefined) return false;
    this.documents.push({ endLine, isLiteral: quote !== '' });
    this.offset += written.length;
    return true;
  }

  /** The here-documents that the last line announced. */
  private readDocuments(): void {
    const { outline } = this;
    for (const { endLine, isLiteral } of this.documents.splice(0)) {
      const [start, position] = [this.offset, this.holes.length];
      for (let line = ''; this.offset < outline.length && line.replace(/^\t+|\r?\n$/g, '') !== endLine; ) {
        line = outline.slice(this.offset, endOfMatch(/[^\n]*\n?/y, outline, this.offset));
        this.take(this.offset + line.length, isLiteral ? 'literalDocument' : 'document');
      }
      if (this.holes.length > position)
        this.strings.push({ start, end: this.offset, hasEscapes: false, key: '', endLine });
    }
  }
}

export function readShell(outline: string): Pick<ShellReader, 'holes' | 'words' | 'strings'> {
  const reader = new ShellReader(outline);
  reader.commands(undefined, 'word', 0);
  return reader;
}
