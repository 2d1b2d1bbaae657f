// An outline is an expansion as one text, with a `HOLE` for each hole.

import type { Failure, Fault, Span } from '../errors/index.js';
import { firstIndex } from '../lists.js';
import type { Expansion } from './expansion.js';
import { HOLE, outOf, type Region } from './hole.js';
import type { Macro, Text } from './linked.js';

const lengthOf = (node: Text | Macro) => (node.kind === 'text' ? node.text.length : HOLE.length);

/** The texts around the holes, of which there is one more than holes. */
export function textsOf(nodes: Expansion['nodes']): string[] {
  const texts: string[] = [];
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
  // A NUL in plain text must not pass for a hole.
  return texts.map((text) => (text.includes(HOLE) ? text.replaceAll(HOLE, '\x01') : text)).join(HOLE);
}

export function holesIn(outline: string): number[] {
  const offsets: number[] = [];
  for (let at = outline.indexOf(HOLE); at >= 0; at = outline.indexOf(HOLE, at + 1)) offsets.push(at);
  return offsets;
}

/** Where a region lies in the outline. `index` is its place among the regions. */
export interface Extent extends Span, Pick<Region, 'kind'> {
  readonly join: string | undefined;
  readonly index: number;
}

export function extentsOf({ nodes, regions }: Omit<Expansion, 'holes'>): Extent[] {
  const offsets = [0];
  if (regions.length > 0) for (const node of nodes) offsets.push((offsets.at(-1) as number) + lengthOf(node));
  return regions.map(({ kind, join, from, to }, index) => ({
    kind,
    join,
    index,
    start: offsets[from] as number,
    end: offsets[to] as number,
  }));
}

/** The loops and includes that lie in a stretch of an outline, where they are once that stretch has been decoded. */
export function extentsIn(
  outline: string,
  all: readonly Extent[],
  { start, end }: Span,
  decode: (text: string) => string = String,
): Extent[] {
  const after = (offset: number) => firstIndex(all, (each) => each.start >= offset);
  const inside = all
    .slice(after(start), after(end))
    .filter((extent) => extent.kind !== 'fragment' && extent.end <= end);
  if (inside.length === 0) return inside;
  const edges = [...new Set(inside.flatMap((extent) => [extent.start, extent.end]))].sort((a, b) => a - b);
  // Each edge is marked, so that it can be found again.
  const pieces = [start, ...edges].map((edge, index) =>
    outline.slice(edge, edges[index] ?? end).replaceAll('\x02', ' '),
  );
  let offset = 0;
  const moved = new Map(
    decode(pieces.join('\x02'))
      .split('\x02')
      .map(({ length }, index) => {
        offset += length;
        return [edges[index], offset];
      }),
  );
  return inside.map((extent) => ({ ...extent, start: moved.get(extent.start) ?? 0, end: moved.get(extent.end) ?? 0 }));
}

/** The template's text that holds a stretch of the outline, and how to place a fault of that stretch. */
export function textAt(
  { nodes, regions }: Expansion,
  { start, end }: Span,
): [Text, (fault: Fault) => Failure, inSource: Span] {
  let [index, offset] = [0, start];
  while (offset >= lengthOf(nodes[index] as Text)) offset -= lengthOf(nodes[index++] as Text);
  const text = nodes[index] as Text;
  const span = {
    start: text.span.start + offset,
    end: Math.min(text.span.start + offset + end - start, text.span.end),
  };
  const region = regions.findLast(({ kind, from, to }) => kind !== 'loop' && from <= index && index < to);
  return [text, (fault) => outOf(fault.at(span), region), span];
}
