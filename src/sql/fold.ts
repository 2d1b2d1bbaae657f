// A long loop is laid out as a short one. Where its items have the same text, and each leaves the reader as it found it,
// one in the middle stands for all the others. So a list of another length needs no new layout.

import type { EvaluatedMacro } from '../core/template/evaluated-macro.js';
import { type Expansion, hasPartialDate } from '../core/template/expansion.js';
import type { LinkedMacro, LinkedText } from '../core/template/linked.js';
import type { Layout } from '../core/template/target.js';
import { firstIndex } from '../core/util/lists.js';
import { SqlLayout } from './layout.js';
import { ClauseReader } from './scan/clauses.js';
import { SqlLexer } from './scan/lexer.js';
import type { Place, Script } from './scan/script.js';

/** How many items are laid out: the one that is being written, and two on each side of it. */
const KEPT = 5;

/** Items of a loop that all have the same texts and macros. */
interface Repeat {
  readonly count: number;
  /** Where the first starts, and how long each is, among the nodes and among the holes. */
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

/** Describes all that the SQL reader remembers at a macro. Returns undefined in a client's command or a body. */
function readerStateAt(script: Script, index: number): string | undefined {
  const { offset, bans, isInDoubt } = script.places[index] as Place;
  const [lexer, clauses] = [new SqlLexer(script.outline, script.dialect), new ClauseReader(script.outline)];
  let token = lexer.next();
  for (; token && token.end <= offset; token = lexer.next())
    if (token.kind !== 'comment' && token.kind !== 'hint' && token.within !== 'hint') clauses.add(token, lexer.command);
  if (!token || token.kind === 'body' || lexer.command || clauses.statement.command || script.ownPlaceholder)
    return undefined;
  const { start, end, ...rest } = token;
  return JSON.stringify([offset - start, end - offset, rest, bans.length, isInDoubt, clauses.state()]);
}

/** For each script, whether the reader is in the same state at a pair of macros. */
const sameStates = new WeakMap<Script, Map<string, boolean>>();

function isSameStateAt(script: Script, index: number, other: number): boolean {
  const known = sameStates.get(script) ?? new Map<string, boolean>();
  const key = `${index} ${other}`;
  const isSame = known.get(key) ?? (readerStateAt(script, index) ?? 0) === readerStateAt(script, other);
  sameStates.set(script, known.set(key, isSame));
  return isSame;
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
  readonly textChecks = [];
  /** The holes as the short layout sees them. Those of a repeat slide along as it is written. */
  private readonly view: EvaluatedMacro[];
  /** The repeat that is being written, or the next; the holes left out before it; and its items that have slid by. */
  private at = 0;
  private skipped = 0;
  private slid = 0;

  constructor(
    readonly base: Layout,
    private readonly repeats: readonly Repeat[],
    macros: readonly EvaluatedMacro[],
  ) {
    this.view = shortened(macros, repeats, (repeat) => [repeat.firstMacro, repeat.macros]);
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

  isForeign(): boolean {
    return false;
  }
}

/** The layout of an expansion by way of its short form, or undefined where that would not be the same. */
export function foldedLayout(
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
    nodes: shortened(nodes, repeats, (repeat) => [repeat.from, repeat.nodes]),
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
