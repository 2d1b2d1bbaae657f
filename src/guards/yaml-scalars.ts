// Scans YAML far enough to find each scalar and comment, with its style and its key.

import { endOfMatch, matchesAt } from '../core/util/regex.js';
import type { Scalar } from './scalars.js';

export interface YamlScalar extends Scalar {
  readonly style: 'plain' | 'flow' | 'block' | 'comment' | 'quoted';
}

const QUOTED = /"[^"\\]*(?:\\.[^"\\]*)*"|'[^']*(?:''[^']*)*'/sy;
const BLOCK_HEADER = /[|>][-+\d]{0,2}(?=[ \t]*(?:#|\r?\n))/y;
/** Matches an anchor, a tag, or a document marker such as `---`. */
const PROPERTY = /[&!][^\s,[\]{}\0]*(?=\s)|(?<=^|\n)(?:---|\.\.\.)(?=\s|$)/y;
const ENDS_PLAIN = /[\r\n]|[ \t]#|:(?=\s|$)/g;
const ENDS_FLOW = /[\r\n,[\]{}]|[ \t]#|:(?=[\s,[\]{}]|$)/g;

export function readYaml(outline: string): YamlScalar[] {
  const scalars: YamlScalar[] = [];
  const endOf = (pattern: RegExp, from: number) => endOfMatch(pattern, outline, from);
  const brackets: string[] = [];
  /** `ownerColumn` is the column of the key or dash that the next value belongs to. `lead` is the last `-` or `:`. */
  let [offset, lineStart, ownerColumn, key, lead] = [0, 0, -1, '', ''];

  /** Returns the offset of the text on the next non-blank line, if that line continues the current value. */
  function nextIndented(from: number): number | undefined {
    const text = endOf(/[ \t]*\r?\n\s*/y, from);
    if (text === undefined || text === outline.length) return undefined;
    return text - outline.lastIndexOf('\n', text) - 1 > ownerColumn || brackets.length > 0 ? text : undefined;
  }

  function endOfPlain(from: number): number {
    const ends = brackets.length > 0 ? ENDS_FLOW : ENDS_PLAIN;
    ends.lastIndex = from;
    let end = ends.exec(outline)?.index ?? outline.length;
    while (end > from && /[ \t]/.test(outline.charAt(end - 1))) end--;
    return end;
  }

  function add(style: YamlScalar['style'], start: number, end: number, quote = '', foldsLines = true): void {
    const isKey = style !== 'comment' && style !== 'block' && matchesAt(/[ \t]*:/y, outline, end);
    const inside = { start: start + quote.length, end: end - quote.length };
    const isInList = brackets.length > 0 ? brackets.at(-1) === '[' : lead === '-';
    scalars.push({
      style,
      quote,
      ...inside,
      key: isKey || style === 'comment' ? undefined : key,
      isInList,
      foldsLines,
    });
    offset = end;
    if (isKey) [key, ownerColumn] = [outline.slice(inside.start, inside.end), start - lineStart];
  }

  function addPlain(): void {
    let end = endOfPlain(offset);
    for (let next = nextIndented(end); next !== undefined && outline[next] !== '#'; next = nextIndented(end)) {
      if (endOfPlain(next) === next) break;
      end = endOfPlain(next);
    }
    add(brackets.length > 0 ? 'flow' : 'plain', offset, Math.max(end, offset + 1));
  }

  function addBlock(headerEnd: number): void {
    const foldsLines = outline[offset] === '>';
    let end = endOf(/[^\r\n]*/y, headerEnd) as number;
    add('comment', headerEnd, end);
    const start = nextIndented(end);
    for (let next = start; next !== undefined; next = nextIndented(end)) end = endOf(/[^\r\n]*/y, next) as number;
    if (start !== undefined) add('block', start, end, '', foldsLines);
  }

  while (offset < outline.length) {
    const character = outline.charAt(offset);
    if (/[\s,[\]{}\ufeff]/.test(character) || matchesAt(/[-?:](\s|$)|(?<=["'])\s*:/y, outline, offset)) {
      if (character === '\n') lineStart = offset + 1;
      if (character === '-') ownerColumn = offset - lineStart;
      if (character === '-' || character === ':') lead = character;
      if ('[{'.includes(character)) brackets.push(character);
      if (']}'.includes(character)) brackets.pop();
      offset++;
      continue;
    }
    const [property, quoted, header] = [PROPERTY, QUOTED, BLOCK_HEADER].map((pattern) => endOf(pattern, offset));
    if (character === '#') add('comment', offset, endOf(/[^\r\n]*/y, offset) as number);
    else if (property !== undefined) offset = property;
    else if (quoted !== undefined) add('quoted', offset, quoted, character);
    else if (header !== undefined) addBlock(header);
    else addPlain();
  }
  return scalars;
}
