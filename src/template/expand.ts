// Expanding: chooses branches, works out each macro and splices fragments. Nothing is written yet, since what a value
// may be can depend on the text and the values beside it.

import { brand, checkLimit, type Failure } from '../errors/index.js';
import type { Scope } from '../run/scope.js';
import { CONSTANT, KIND, type Origin, SECRET } from '../values/index.js';
import { atHole, type Hole, holeOf, type Region, typedValue } from './hole.js';
import type { Block, Linked, LinkedBranch, Macro, Text } from './link.js';

/** The text that a render comes to, with a hole for each macro. */
export interface Expansion {
  readonly nodes: readonly (Text | Macro)[];
  readonly holes: readonly Hole[];
  /** In the order of their starts. */
  readonly regions: readonly Region[];
  /** `SECRET`, where a secret chose a branch or is a fragment. */
  readonly secrecy?: Origin;
}

/** A template that is spliced in where it is a parameter, so that its values are judged where they end up. */
export class Fragment {
  readonly [KIND] = 'a SQL fragment';

  constructor(readonly expansion: Expansion) {}
}

brand(Fragment, 'Fragment');

export const isFragment = (value: unknown): value is Fragment => typeof value === 'object' && value instanceof Fragment;

/** A branch, with the scope to expand it in. */
export type Way = readonly [LinkedBranch, Scope];

/** Follows a run that is no render. */
export interface Watcher {
  /** Picks a block's branch, or none. `test` works out a condition. */
  choose(block: Block, scope: Scope, test: (condition: Macro, scope: Scope) => Hole): Way | undefined;
  /** Takes what a render would throw. The run goes on. */
  fail(failure: Failure, hole?: Hole): void;
}

export class Expander implements Expansion {
  readonly nodes: (Text | Macro)[] = [];
  readonly holes: Hole[] = [];
  readonly regions: Region[] = [];
  secrecy = CONSTANT;
  private splicedLength = 0;

  constructor(
    private readonly takesFragments: boolean,
    private readonly watcher?: Watcher,
  ) {}

  add(nodes: readonly Linked[], scope: Scope): this {
    for (const node of nodes) {
      if (node.kind === 'text') this.nodes.push(node);
      else if (node.kind === 'macro') this.addHole(holeOf(node, scope));
      else this.addBlock(node, scope);
    }
    return this;
  }

  addHole(hole: Hole): void {
    if (this.takesFragments && isFragment(hole.value)) this.splice(this.noted(hole), hole.value.expansion);
    else {
      this.nodes.push(hole.macro);
      this.holes.push(hole);
    }
  }

  private addBlock(block: Block, scope: Scope): void {
    if (this.watcher) {
      const way = this.watcher.choose(block, scope, holeOf);
      if (way) this.add(way[0].nodes, way[1]);
      return;
    }
    const branch = block.branches.find(
      ({ condition }) => !condition || typedValue(this.noted(holeOf(condition, scope))),
    );
    if (branch) this.add(branch.nodes, scope);
  }

  private noted(hole: Hole): Hole {
    this.secrecy |= hole.result.origin & SECRET;
    return hole;
  }

  private splice(hole: Hole, { nodes, holes, regions }: Expansion): void {
    for (const node of nodes) this.splicedLength += node.kind === 'text' ? node.text.length : 1;
    atHole(hole, () => checkLimit('fragments', this.splicedLength));
    const [from, firstHole] = [this.nodes.length, this.holes.length];
    const region: Region = { kind: 'fragment', hole, from, to: from + nodes.length, firstHole };
    this.regions.push(region);
    for (const inner of regions) {
      const at = { from: from + inner.from, to: from + inner.to, firstHole: firstHole + inner.firstHole };
      this.regions.push({ ...inner, ...at, hole: { ...inner.hole, region } });
    }
    for (const node of nodes) this.nodes.push(node);
    for (const inner of holes) this.holes.push({ ...inner, region });
  }
}
