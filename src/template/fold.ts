// A long loop is laid out as a short one. Where its items have the same text, and each leaves the reader as it found it,
// one in the middle stands for all the others. So a list of another length needs no new layout.

import { firstIndex } from '../lists.js';
import type { Expansion } from './expansion.js';
import type { Hole } from './hole.js';
import type { Layout } from './target.js';

/** How many items are laid out: the one that is being written, and two on each side of it. */
const KEPT = 5;

/** Items of a loop that all have the same texts and macros. */
export interface Repeat {
  readonly count: number;
  /** Where the first starts, and how long each is, among the nodes and among the holes. */
  readonly from: number;
  readonly nodes: number;
  readonly firstHole: number;
  readonly holes: number;
}

/** The repeat of `count` items that ends the expansion so far, if it is one and is worth folding. */
export function repeatIn(
  { nodes, holes }: Pick<Expansion, 'nodes' | 'holes'>,
  from: number,
  firstHole: number,
  count: number,
): Repeat | undefined {
  const [period, holesEach] = [(nodes.length - from) / count, (holes.length - firstHole) / count];
  if (count < 2 * KEPT || !Number.isInteger(period) || holesEach === 0) return undefined;
  for (let index = from + period; index < nodes.length; index++)
    if (nodes[index] !== nodes[index - period]) return undefined;
  return { count, from, nodes: period, firstHole, holes: holesEach };
}

/** `all`, with only the first few items of each repeat. */
function shortened<Item>(
  all: readonly Item[],
  repeats: readonly Repeat[],
  of: (repeat: Repeat) => [start: number, each: number],
): Item[] {
  let next = 0;
  const pieces = repeats.map((repeat) => {
    const [start, each] = of(repeat);
    const piece = all.slice(next, start + KEPT * each);
    next = start + repeat.count * each;
    return piece;
  });
  return [...pieces, all.slice(next)].flat() as Item[];
}

/** Writes each hole as the short layout writes the one that stands for it. */
class FoldedLayout implements Layout {
  readonly audits = [];
  /** The holes as the short layout sees them. Those of a repeat slide along as it is written. */
  private readonly view: Hole[];
  /** The repeat that is being written, or the next; the holes left out before it; and its items that have slid by. */
  private at = 0;
  private skipped = 0;
  private slid = 0;

  constructor(
    readonly short: Layout,
    private readonly repeats: readonly Repeat[],
    holes: readonly Hole[],
  ) {
    this.view = shortened(holes, repeats, (repeat) => [repeat.firstHole, repeat.holes]);
  }

  write(index: number, holes: readonly Hole[], bound?: string[]): string {
    if (index === 0) [this.at, this.skipped, this.slid] = [0, 0, -1];
    const repeat = this.repeats[this.at];
    if (!repeat || index < repeat.firstHole) return this.short.write(index - this.skipped, this.view, bound);
    const { firstHole, holes: each, count } = repeat;
    const slid = Math.max(0, Math.min(Math.floor((index - firstHole) / each) - 2, count - KEPT));
    if (slid !== this.slid) {
      for (let slot = 0; slot < KEPT * each; slot++)
        this.view[firstHole - this.skipped + slot] = holes[firstHole + slid * each + slot] as Hole;
      this.slid = slid;
    }
    const text = this.short.write(index - this.skipped - slid * each, this.view, bound);
    if (index === firstHole + count * each - 1)
      [this.at, this.skipped, this.slid] = [this.at + 1, this.skipped + slid * each, -1];
    return text;
  }

  isForeign(): boolean {
    return false;
  }
}

/** The layout of an expansion by way of its short form, or undefined where that would not be the same. */
export function foldedLayout(
  { nodes, holes, regions }: Expansion,
  repeats: readonly Repeat[],
  layOut: (expansion: Omit<Expansion, 'holes'>) => Layout,
): Layout | undefined {
  const dropped = [0];
  for (const { count, nodes: each } of repeats) dropped.push((dropped.at(-1) as number) + (count - KEPT) * each);
  const moved = (at: number) => at - (dropped[firstIndex(repeats, (each) => each.from >= at)] as number);
  const short = layOut({
    nodes: shortened(nodes, repeats, (repeat) => [repeat.from, repeat.nodes]),
    regions: regions.map((region) => ({ ...region, from: moved(region.from), to: moved(region.to) })),
  });
  let skipped = 0;
  for (const { firstHole, holes: each, count } of repeats) {
    if (short.audits.length > 0 || !short.isAlikeAt?.(firstHole - skipped + each, firstHole - skipped + 2 * each))
      return undefined;
    skipped += (count - KEPT) * each;
  }
  return new FoldedLayout(short, repeats, holes);
}

/** The layout that read the text. */
export const unfolded = (layout: Layout) => (layout instanceof FoldedLayout ? layout.short : layout);
