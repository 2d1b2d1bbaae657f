// Expanding: chooses branches, repeats loops, takes in files and fragments, and works out each macro. Nothing is written
// yet, since what a value may be can depend on the text and the values beside it.

import { checkLimit, type Failure, Fault, LIMITS, UNKNOWN, Unresolved } from '../errors/index.js';
import { LocalScope } from '../run/local-scope.js';
import { Result } from '../run/result.js';
import type { Scope } from '../run/scope.js';
import { CONSTANT, SAMPLE, SECRET } from '../values/index.js';
import { type Expansion, isFragment } from './expansion.js';
import { type Repeat, repeatIn } from './fold.js';
import { atHole, type Hole, holeOf, placed, type Region, typedValue } from './hole.js';
import { itemsOf, refuseNoItem, spacedJoins } from './items.js';
import {
  type Block,
  type Include,
  type IncludedFile,
  type Linked,
  type LinkedBranch,
  type LinkedLoop,
  leavesOf,
  type Macro,
  type Text,
} from './linked.js';
import { outlineOf, textsOf } from './outline.js';
import type { SqlRules } from './target.js';

/** A branch, with the scope to expand it in. */
export type Way = readonly [LinkedBranch, Scope];

/** Follows a run that is no render. */
export interface Watcher {
  /** Picks a block's branch, or none. `test` works out a condition. */
  choose(block: Block, scope: Scope, test: (condition: Macro, scope: Scope) => Hole): Way | undefined;
  /** Picks a loop's body or its `$<else>`, or neither. `count` is undefined where the list is not known. */
  enter(loop: LinkedLoop, scope: Scope, count: number | undefined): Way | undefined;
  /** Is told of each list and each value of a `with`. */
  note(hole: Hole): void;
  /** Takes what a render would throw. The run goes on. */
  fail(failure: Failure, hole?: Hole): void;
}

const UNKNOWN_RESULT = new Result(UNKNOWN, CONSTANT);

export class Expander implements Expansion {
  readonly nodes: (Text | Macro)[] = [];
  readonly holes: Hole[] = [];
  readonly regions: Region[] = [];
  readonly repeats: Repeat[] = [];
  secrecy = CONSTANT;
  /** The include that it is in. */
  private region: Region | undefined = undefined;
  private splicedLength = 0;
  /** The characters, and the macros and tags, that it has been through. */
  private length = 0;
  private size = 0;

  constructor(
    private readonly takesFragments: boolean,
    private readonly watcher?: Watcher,
    private readonly sql?: SqlRules,
  ) {}

  add(nodes: readonly Linked[], scope: Scope): this {
    for (const node of nodes) {
      if (node.kind === 'text') {
        this.nodes.push(node);
        this.length += node.text.length;
        continue;
      }
      this.size++;
      if (node.kind === 'macro') this.addHole(holeOf(node, scope, this.region));
      else if (node.kind === 'block') this.addBlock(node, scope);
      else if (node.kind === 'loop') this.addLoop(node, scope);
      else this.addInclude(node, scope);
    }
    return this;
  }

  addHole(hole: Hole): void {
    if (this.takesFragments && isFragment(hole.value)) this.splice(hole, hole.value.expansion);
    else {
      this.nodes.push(hole.macro);
      this.holes.push(hole);
    }
  }

  /** Works out an expression of a tag. */
  private readonly ofTag = (macro: Macro, scope: Scope): Hole => {
    const hole = holeOf(macro, scope, this.region);
    this.secrecy |= hole.result.origin & SECRET;
    return hole;
  };

  /** What `read` makes of a tag's hole. Undefined where it fails in a trial. */
  private tried<Outcome>(hole: Hole, read: () => Outcome): Outcome | undefined {
    try {
      return read();
    } catch (thrown) {
      if (!this.watcher || (thrown instanceof Fault && thrown.code === 'limit')) throw thrown;
      this.watcher.fail(hole.value instanceof Unresolved ? placed(hole.value, hole) : (thrown as Failure), hole);
      return undefined;
    }
  }

  private addBlock(block: Block, scope: Scope): void {
    const holds = ({ condition }: LinkedBranch) => !condition || typedValue(this.ofTag(condition, scope));
    const [branch, inner = scope] = this.watcher
      ? (this.watcher.choose(block, scope, this.ofTag) ?? [])
      : [block.branches.find(holds)];
    if (branch) this.add(branch.nodes, inner);
  }

  private addLoop(loop: LinkedLoop, scope: Scope): void {
    const { watcher } = this;
    const [body, otherwise] = loop.branches as [LinkedBranch, LinkedBranch?];
    const list = this.ofTag(loop.list, scope);
    watcher?.note(list);
    const items = this.tried(list, () => itemsOf(list, loop.item));
    const count = list.result.origin & SAMPLE ? undefined : items?.length;
    const [branch, inner = scope] = watcher ? (watcher.enter(loop, scope, count) ?? []) : [body];
    const region = loop.join && this.open({ kind: 'loop', hole: list, join: loop.join.text });
    // A trial takes two of a list that it does not know, so that something stands between them.
    const tried = items && (items.length > 0 || inner === scope) ? items : [UNKNOWN_RESULT, UNKNOWN_RESULT];
    if (branch !== body || !this.addItems(loop, tried, inner, list)) {
      if (otherwise) this.add(otherwise.nodes, inner);
      else if (loop.join && count !== undefined && inner === scope) this.tried(list, () => atHole(list, refuseNoItem));
    }
    if (region) region.to = this.nodes.length;
  }

  /** Gives whether any is left, since one that has only white space is left out. */
  private addItems(
    { item, index, join, branches }: LinkedLoop,
    items: readonly Result[],
    scope: Scope,
    list: Hole,
  ): boolean {
    const { nodes } = this;
    const start = nodes.length;
    const body = branches[0]?.nodes ?? [];
    const joins = join && this.sql && spacedJoins(join);
    const inside = this.regions.length + this.repeats.length;
    // Where the items start that have a join before them, and how many they are.
    let [second, secondHole, count] = [start, this.holes.length, -1];
    for (let position = 0; position < items.length; position++) {
      const from = nodes.length;
      const regions = this.regions.length;
      if (join && count >= 0) nodes.push(join);
      const first = nodes.length;
      const own = new LocalScope(scope, item, items[position] as Result);
      this.add(body, index === null ? own : new LocalScope(own, index, new Result(position, CONSTANT)));
      this.size++;
      this.length += join ? join.text.length : 0;
      this.checkSize(list);
      if (this.isBlankFrom(first)) [nodes.length, this.regions.length] = [from, regions];
      else if (++count === 0) [second, secondHole] = [nodes.length, this.holes.length];
      else if (joins) nodes[from] = joins(nodes[from - 1] as Text | Macro, nodes[first] as Text | Macro);
    }
    const repeat = this.regions.length + this.repeats.length === inside && repeatIn(this, second, secondHole, count);
    if (repeat) this.repeats.push(repeat);
    return count >= 0;
  }

  private isBlankFrom(first: number): boolean {
    for (let index = first; index < this.nodes.length; index++) {
      const node = this.nodes[index] as Text | Macro;
      if (node.kind === 'macro' || /\S/.test(node.text)) return false;
    }
    return true;
  }

  private addInclude({ tag, names, file, lineBreak }: Include, scope: Scope): void {
    const { nodes, region: outer } = this;
    const inner = names.reduce((before: Scope, [name, value]) => {
      const hole = this.ofTag(value, scope);
      this.watcher?.note(hole);
      return new LocalScope(before, name, this.tried(hole, () => hole.result.with(typedValue(hole))) ?? UNKNOWN_RESULT);
    }, scope);
    const region = this.open({ kind: 'include', hole: holeOf(tag, scope, outer), file });
    this.region = region;
    this.add(file.nodes, inner);
    const last = nodes.length > region.from ? nodes.at(-1) : undefined;
    const isInLine = last !== undefined && !(last.kind === 'text' && /[\r\n]$/.test(last.text));
    const text = isInLine && (lineBreak || (this.sql && endsInComment(file, this.sql) && '\n'));
    if (text) nodes.push({ kind: 'text', text, span: { start: file.source.length, end: file.source.length }, file });
    region.to = nodes.length;
    this.region = outer;
    this.checkSize(region.hole);
  }

  private open(region: Omit<Region, 'from' | 'to' | 'firstHole'>): Region {
    const opened = { ...region, from: this.nodes.length, to: this.nodes.length, firstHole: this.holes.length };
    this.regions.push(opened);
    return opened;
  }

  private checkSize(tag: Hole): void {
    if (this.size <= LIMITS.expanded.most && this.length <= LIMITS.source.most) return;
    atHole(tag, () => {
      checkLimit('expanded', this.size);
      checkLimit('source', this.length);
    });
  }

  private splice(hole: Hole, { nodes, holes, regions }: Expansion): void {
    for (const node of nodes) this.splicedLength += node.kind === 'text' ? node.text.length : 1;
    atHole(hole, () => checkLimit('fragments', this.splicedLength));
    this.secrecy |= hole.result.origin & SECRET;
    const region = this.open({ kind: 'fragment', hole });
    const { from, firstHole } = region;
    region.to = from + nodes.length;
    for (const inner of regions) {
      const at = { from: from + inner.from, to: from + inner.to, firstHole: firstHole + inner.firstHole };
      this.regions.push({ ...inner, ...at, hole: { ...inner.hole, region } });
    }
    for (const node of nodes) this.nodes.push(node);
    for (const inner of holes) this.holes.push({ ...inner, region });
  }
}

const commented = new WeakMap<IncludedFile, boolean>();

/** A line comment at the end of a file would take the rest of the includer's line with it. */
function endsInComment(file: IncludedFile, sql: SqlRules): boolean {
  const ends = commented.get(file) ?? sql.endsInLineComment(outlineOf(textsOf(leavesOf(file.nodes))));
  commented.set(file, ends);
  return ends;
}
