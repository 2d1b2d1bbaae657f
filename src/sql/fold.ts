// Folds a long loop into a short one, so that a list of another length can reuse the same layout (the record of how
// each macro is written). This is valid if every item has the same text and leaves the SQL scanner in the same state.
// One item in the middle of the short loop then represents all the items that were left out.

import { type EvaluatedMacro, type Expansion, hasPartialDate } from '../core/template/evaluated-macro.js';
import type { LinkedMacro, LinkedText } from '../core/template/linked.js';
import type { Layout } from '../core/template/target.js';
import { firstIndex } from '../core/util/lists.js';
import { SqlLayout } from './layout.js';
import { ClauseReader } from './scan/clauses.js';
import { SqlLexer } from './scan/lexer.js';
import type { Place, Script } from './scan/script.js';

/** How many items the short loop has: the item being written, and two on each side. */
const KEPT = 5;

/** Items of a loop that all have the same texts and macros. */
interface Repeat {
  readonly count: number;
  /**
   * `from` is the index of the first item's first node, and `nodes` is the number of nodes in each item. `firstMacro`
   * and `macros` are the same two numbers for the list of macros.
   */
  readonly from: number;
  readonly nodes: number;
  readonly firstMacro: number;
  readonly macros: number;
}

/** Finds the long runs of identical nodes that loops have left, where no fragment or include starts or ends. */
function findRepeats({ nodes, regions }: Expansion): Repeat[] {
  const edges = regions.flatMap(({ from, to }) => [from, to]).sort((a, b) => a - b);
  const repeats: Repeat[] = [];
  const seen = new Map<LinkedMacro, readonly [nodeIndex: number, macroIndex: number]>();
  for (let index = 0, macroIndex = 0; index < nodes.length; ) {
    const node = nodes[index] as LinkedText | LinkedMacro;
    const earlier = node.kind === 'macro' ? seen.get(node) : undefined;
    if (!earlier) {
      if (node.kind === 'macro') seen.set(node, [index, macroIndex++]);
      index++;
      continue;
    }
    const [from, firstMacro] = earlier;
    const [period, macros] = [index - from, macroIndex - firstMacro];
    const limit = edges[firstIndex(edges, (edge) => edge > from)] ?? nodes.length;
    for (; index < limit && nodes[index] === nodes[index - period]; index++)
      if (nodes[index]?.kind === 'macro') macroIndex++;
    const count = Math.floor((index - from) / period);
    if (count >= 2 * KEPT) repeats.push({ count, from, nodes: period, firstMacro, macros });
    seen.clear();
  }
  return repeats;
}

/** Serializes the scanner's state at a macro. Returns undefined where folding is unsafe, as in a client command. */
function describeStateAt(script: Script, index: number): string | undefined {
  const { offset, bans, isInDoubt } = script.places[index] as Place;
  const [lexer, clauses] = [new SqlLexer(script.outline, script.dialect), new ClauseReader(script.outline)];
  let token = lexer.next();
  for (; token && token.end <= offset; token = lexer.next())
    if (token.kind !== 'comment') clauses.add(token, lexer.command);
  if (!token || token.kind === 'body' || lexer.command || clauses.statement.command || script.ownPlaceholder)
    return undefined;
  const { start, end, ...rest } = token;
  // Compare every field of the clause reader, except the text and the position in it.
  const state = { ...clauses, outline: '', statement: { ...clauses.statement, start: 0 } };
  return JSON.stringify([offset - start, end - offset, rest, bans.length, isInDoubt, state]);
}

/** Caches, for each script, whether the scanner has the same state at a pair of macros. */
const sameStates = new WeakMap<Script, Map<string, boolean>>();

function isSameStateAt(script: Script, index: number, other: number): boolean {
  const known = sameStates.get(script) ?? new Map<string, boolean>();
  const key = `${index} ${other}`;
  const isSame = known.get(key) ?? (describeStateAt(script, index) ?? 0) === describeStateAt(script, other);
  sameStates.set(script, known.set(key, isSame));
  return isSame;
}

type Items = [start: number, each: number];

/** Returns `all` with only the first `KEPT` items of each repeat. */
function shorten<Item>(all: readonly Item[], repeats: readonly Repeat[], of: (repeat: Repeat) => Items): Item[] {
  let next = 0;
  const parts = repeats.map((repeat) => {
    const [start, each] = of(repeat);
    const part = all.slice(next, start + KEPT * each);
    next = start + repeat.count * each;
    return part;
  });
  return [...parts, all.slice(next)].flat() as Item[];
}

/** Writes each macro by the rules of the macro that represents it in the short layout. */
class FoldedLayout implements Layout {
  readonly textChecks = [];
  /** The macros that the short layout sees. For each repeat, this is a sliding window of `KEPT` items. */
  private readonly view: EvaluatedMacro[];
  /**
   * `at` is the index of the current or next repeat. `skipped` is the number of macros that were left out of earlier
   * repeats. `slid` is the number of items by which the current repeat's window has moved.
   */
  private at = 0;
  private skipped = 0;
  private slid = 0;

  constructor(
    readonly base: Layout,
    private readonly repeats: readonly Repeat[],
    macros: readonly EvaluatedMacro[],
  ) {
    this.view = shorten(macros, repeats, (repeat) => [repeat.firstMacro, repeat.macros]);
  }

  write(index: number, macros: readonly EvaluatedMacro[], bound?: string[]): string {
    if (index === 0) [this.at, this.skipped, this.slid] = [0, 0, -1];
    const repeat = this.repeats[this.at];
    if (!repeat || index < repeat.firstMacro) return this.base.write(index - this.skipped, this.view, bound);
    const { firstMacro, macros: each, count } = repeat;
    const slid = Math.max(0, Math.min(Math.floor((index - firstMacro) / each) - 2, count - KEPT));
    if (slid !== this.slid) {
      for (let slot = 0; slot < KEPT * each; slot++)
        this.view[firstMacro - this.skipped + slot] = macros[firstMacro + slid * each + slot] as EvaluatedMacro;
      this.slid = slid;
    }
    const text = this.base.write(index - this.skipped - slid * each, this.view, bound);
    if (index === firstMacro + count * each - 1)
      [this.at, this.skipped, this.slid] = [this.at + 1, this.skipped + slid * each, -1];
    return text;
  }
}

/** Returns a layout built from the expansion with its loops shortened, or undefined if the output could differ. */
export function foldLoops(
  expansion: Expansion,
  layOut: (short: Omit<Expansion, 'macros'>) => Layout,
): Layout | undefined {
  const { nodes, macros, regions } = expansion;
  // The check for split dates needs the place of every macro.
  const repeats = macros.length < 2 * KEPT || hasPartialDate(expansion) ? [] : findRepeats(expansion);
  if (repeats.length === 0) return undefined;
  const dropped = [0];
  for (const { count, nodes: each } of repeats) dropped.push((dropped.at(-1) as number) + (count - KEPT) * each);
  const moved = (at: number) => at - (dropped[firstIndex(repeats, (each) => each.from >= at)] as number);
  const short = layOut({
    nodes: shorten(nodes, repeats, (repeat) => [repeat.from, repeat.nodes]),
    regions: regions.map((region) => ({ ...region, from: moved(region.from), to: moved(region.to) })),
  });
  // Guards, variables and checks of the whole text may look at any macro.
  if (!(short instanceof SqlLayout) || short.variables || short.textChecks.length > 0) return undefined;
  let skipped = 0;
  for (const { firstMacro, macros: each, count } of repeats) {
    if (!isSameStateAt(short.script, firstMacro - skipped + each, firstMacro - skipped + 2 * each)) return undefined;
    skipped += (count - KEPT) * each;
  }
  return new FoldedLayout(short, repeats, macros);
}
