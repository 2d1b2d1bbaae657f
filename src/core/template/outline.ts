// An outline is the expanded text with one `MACRO_MARK` character in place of each macro. Targets scan it to learn the
// context of each macro, such as inside a SQL string, without seeing any value.

import { checkLimit, type Failure, type Fault, type Span, Unresolved } from '../errors/index.js';
import { newList } from '../util/allocation.js';
import { firstIndex } from '../util/lists.js';
import type { Regex } from '../util/regex.js';
import { Raw } from '../values/index.js';
import { type EvaluatedMacro, type Expansion, locateInTemplate, MACRO_MARK, type Region } from './evaluated-macro.js';
import type { LinkedLeaf, LinkedNode, LinkedText } from './linked.js';

const lengthOf = (node: LinkedLeaf) => (node.kind === 'text' ? node.text.length : MACRO_MARK.length);

/** Returns the texts before, between and after the macros. There is always one more text than there are macros. */
export function textsOf(nodes: Expansion['nodes']): string[] {
  const texts = newList<string>();
  let text = '';
  for (const node of nodes) {
    if (node.kind === 'text') text += node.text;
    else {
      texts.push(text);
      text = '';
    }
  }
  texts.push(text);
  return texts;
}

export function outlineOf(texts: readonly string[]): string {
  // A NUL in the template's text must not be mistaken for a macro.
  return texts.map((text) => (text.includes(MACRO_MARK) ? text.replaceAll(MACRO_MARK, '\x01') : text)).join(MACRO_MARK);
}

/** Returns an outline that depends on no option: the first branch of each block, and one item of each loop. */
export function firstOutlineOf(nodes: readonly LinkedNode[]): string {
  let outline = '';
  for (const node of nodes) {
    if (node.kind === 'text') outline += outlineOf([node.text]);
    else if (node.kind === 'macro') outline += MACRO_MARK;
    else if (node.kind === 'include') outline += firstOutlineOf(node.file.nodes) + node.lineBreak;
    else outline += firstOutlineOf(node.branches[0]?.nodes ?? []);
    if (node.kind === 'loop' && node.join) outline += node.join.text + MACRO_MARK;
    checkLimit('source', outline.length);
  }
  return outline;
}

export function macroOffsetsIn(outline: string): number[] {
  const offsets: number[] = [];
  for (let at = outline.indexOf(MACRO_MARK); at >= 0; at = outline.indexOf(MACRO_MARK, at + 1)) offsets.push(at);
  return offsets;
}

/** The character range of a region (a fragment, loop or include) in the outline. `index` is its index in `regions`. */
export interface Extent extends Span, Pick<Region, 'kind'> {
  readonly join: string | undefined;
  readonly index: number;
}

export function extentsOf({ nodes, regions }: Omit<Expansion, 'macros'>): Extent[] {
  const offsets = [0];
  if (regions.length > 0) for (const node of nodes) offsets.push((offsets.at(-1) as number) + lengthOf(node));
  const at = (node: number) => offsets[node] as number;
  return regions.map(({ kind, join, from, to }, index) => ({ kind, join, index, start: at(from), end: at(to) }));
}

/**
 * Returns the loops and includes inside a range of an outline, such as SQL inside a JSON string. Their offsets are
 * relative to the range's text after `decode` has removed its escapes.
 */
export function extentsIn(
  outline: string,
  all: readonly Extent[],
  { start, end }: Span,
  decode: (text: string) => string = String,
): Extent[] {
  const after = (offset: number) => firstIndex(all, (each) => each.start >= offset);
  // A region may have white space that is outside the range, such as the last line break of a here-document.
  let [from, to] = [start, end];
  while (/\s/.test(outline.charAt(from - 1))) from--;
  while (/\s/.test(outline.charAt(to))) to++;
  const inside = all
    .slice(after(from), after(end))
    .filter((extent) => extent.kind !== 'fragment' && extent.end >= start && extent.end <= to)
    .map((extent) => ({ ...extent, start: Math.max(extent.start, start), end: Math.min(extent.end, end) }));
  if (inside.length === 0) return inside;
  const edges = [...new Set(inside.flatMap((extent) => [extent.start, extent.end]))].sort((a, b) => a - b);
  // Put a marker character at each start and end, to find their offsets again after decoding.
  const segments = [start, ...edges].map((edge, index) => outline.slice(edge, edges[index] ?? end));
  const decoded = decode(segments.map((segment) => segment.replaceAll('\x02', ' ')).join('\x02'));
  const moved = new Map<number | undefined, number>();
  let offset = 0;
  for (const [index, { length }] of decoded.split('\x02').entries()) {
    offset += length;
    moved.set(edges[index], offset);
  }
  return inside.map((extent) => ({ ...extent, start: moved.get(extent.start) ?? 0, end: moved.get(extent.end) ?? 0 }));
}

/**
 * Finds the source of a range of the outline. Returns its text node, a function that adds its position to an error, and
 * its span in the source.
 */
export function textAt(
  { nodes, regions }: Expansion,
  { start, end }: Span,
): [LinkedText, (fault: Fault) => Failure, inSource: Span] {
  let [index, offset] = [0, start];
  while (offset >= lengthOf(nodes[index] as LinkedText)) offset -= lengthOf(nodes[index++] as LinkedText);
  const text = nodes[index] as LinkedText;
  const inSource = text.span.start + offset;
  const span = { start: inSource, end: Math.min(inSource + end - start, text.span.end) };
  const region = regions.findLast(({ kind, from, to }) => kind !== 'loop' && from <= index && index < to);
  return [text, (fault) => locateInTemplate(fault.at(span), region), span];
}

/** A pattern that is forbidden at some position in the output, and the error to report for it. */
export interface Ban<Refusal> {
  readonly pattern: Regex;
  readonly refusal: Refusal;
}

/** A range of an outline. It is checked when its last macro is written, since all its macros then have their text. */
export interface MacroGroup {
  readonly outline: string;
  /** The indexes of the first and last macros in the range. */
  readonly first: number;
  readonly last: number;
}

export function groupOf(outline: string, last: number): MacroGroup {
  return { outline, first: last - macroOffsetsIn(outline).length + 1, last };
}

/**
 * Returns the run of adjacent macros that ends at `offset`, with one character on each side. Returns undefined if
 * another macro follows directly.
 */
export function adjacentMacrosAt(outline: string, offset: number, index: number): MacroGroup | undefined {
  if (outline[offset + 1] === MACRO_MARK) return undefined;
  let start = offset;
  while (outline[start] === MACRO_MARK) start--;
  // Some characters are special at the start of a line, even after indentation, so include the line break.
  if (/[ \t]/.test(outline.charAt(start)))
    start = Math.max(start - 80, 0) + outline.slice(Math.max(start - 80, 0), start + 1).search(/\n[ \t]*$|.$/);
  return groupOf(outline.slice(Math.max(start, 0), offset + 2), index);
}

/** Returns true if the template's author vouches for the text: a `raw` value, or a macro that is kept as written. */
export function isTrusted({ value }: EvaluatedMacro): boolean {
  return typeof value === 'object' && (value instanceof Raw || value instanceof Unresolved);
}

/** Replaces trusted text with one letter, and keeps a leading or trailing slash: `/a/../b/` becomes `/x/`. */
const maskTrusted = (text: string) => text.replace(/^(\/?).+?(\/?)$/s, '$1x$2');

/** Returns the group's text with the output of each macro filled in. */
export function textOfGroup({ outline, first }: MacroGroup, macros: readonly EvaluatedMacro[]): string {
  let index = first;
  return outline.replaceAll(MACRO_MARK, () => {
    const macro = macros[index++] as EvaluatedMacro;
    return isTrusted(macro) ? maskTrusted(macro.text) : macro.text;
  });
}
