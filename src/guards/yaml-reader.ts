// Reads YAML, HOCON, TOML or properties far enough to know what each hole stands in.
import type { Span } from '../errors/index.js';
import { endOfMatch, matchesAt } from '../syntax/sticky.js';

export interface Scalar extends Span {
  /** `start` and `end` leave its quotes out. */
  readonly style: 'plain' | 'block' | 'comment' | '"' | "'" | '"""';
  /** The key that it is the value of, or undefined where it is a key itself. */
  readonly key: string | undefined;
  /** What leads to it: `:`, `=`, `-`, or nothing. */
  readonly lead: string;
  readonly isInBrackets: boolean;
}

const QUOTED = /""".*?"""|"[^"\\]*(?:\\.[^"\\]*)*"|'[^']*(?:''[^']*)*'/sy;
const BLOCK = /[|>][-+\d]{0,2}[ \t]*(?:#[^\n\0]*)?\r?\n/y;
const ASSIGNED = /[\w.\0-]+(?=[ \t]*=)/y;
const PLAIN = /(?:[^\r\n:# \t]|:(?![\s]|$)|(?<![ \t])#|[ \t]+(?![\s#]|:\s|$))*/y;
const PLAIN_IN_BRACKETS = /(?:[^\r\n:#,[\]{} \t]|:(?![\s"]|$)|(?<![ \t])#|[ \t]+(?![\s#,[\]{}]|:\s|$))*/y;

export function readYaml(outline: string, isHocon: boolean): Scalar[] {
  const scalars: Scalar[] = [];
  const endOf = (pattern: RegExp, from: number) => endOfMatch(pattern, outline, from);
  let [offset, depth, lineStart, ownerColumn, key, lead] = [0, 0, 0, 0, '', ''];

  /** Where the lines from `from` end that are indented further than the key or the dash that owns them. */
  function endOfIndented(from: number): number {
    let end = from;
    for (let at = from; at < outline.length; ) {
      const text = endOf(/[ \t]*/y, at) as number;
      const next = endOf(/[^\n]*\n?/y, text) as number;
      if (!matchesAt(/\r?\n/y, outline, text)) {
        if (text - at <= ownerColumn) break;
        end = next - Number(outline[next - 1] === '\n');
      }
      at = next;
    }
    return end;
  }

  function add(style: Scalar['style'], start: number, end: number, quote = 0): void {
    const isKey = style !== 'comment' && style !== 'block' && matchesAt(/[ \t]*[:=]/y, outline, end);
    const inside = { start: start + quote, end: end - quote };
    scalars.push({ style, ...inside, key: isKey ? undefined : key, lead, isInBrackets: depth > 0 });
    offset = end;
    if (isKey) [key, ownerColumn] = [outline.slice(start + quote, end - quote), start - lineStart];
    if (style !== 'comment') lead = '';
  }

  function addPlain(): void {
    const isYamlValue = !isHocon && depth === 0 && (lead === ':' || lead === '-');
    let end =
      (isYamlValue || lead === '=' ? undefined : endOf(ASSIGNED, offset)) ??
      (endOf(isHocon || depth > 0 ? PLAIN_IN_BRACKETS : PLAIN, offset) as number);
    const nextLine = isYamlValue ? endOf(/[ \t]*\r?\n/y, end) : undefined;
    if (nextLine !== undefined && endOfIndented(nextLine) > nextLine) end = endOfIndented(nextLine);
    add('plain', offset, Math.max(end, offset + 1));
  }

  while (offset < outline.length) {
    const character = outline.charAt(offset);
    const [quoted, block] = [endOf(QUOTED, offset), isHocon || lead === '=' ? undefined : endOf(BLOCK, offset)];
    if (/[\s,[\]{}:=]/.test(character) || matchesAt(/-\s/y, outline, offset)) {
      if (character === '\n') [lineStart, lead] = [offset + 1, lead === '=' ? '' : lead];
      if (character === '-') ownerColumn = offset - lineStart;
      if (':=-'.includes(character)) lead = character;
      if (',[{'.includes(character)) lead = '';
      depth = Math.max(0, depth + Number('[{'.includes(character)) - Number(']}'.includes(character)));
      offset++;
    } else if (character === '#' || (isHocon && outline.startsWith('//', offset))) {
      add('comment', offset, endOf(/[^\n]*/y, offset) as number);
    } else if (quoted !== undefined) {
      const style = outline.startsWith('"""', offset) && quoted - offset >= 6 ? '"""' : (character as '"' | "'");
      add(style, offset, quoted, style.length);
    } else if (block !== undefined) {
      add('block', block, endOfIndented(block));
      offset -= Number(offset === block);
    } else {
      addPlain();
    }
  }
  return scalars;
}
