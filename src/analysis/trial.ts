// A trial is a run with a watcher: it calls nothing of the host's, goes on past each fault, and can be steered into
// branches that the parameters do not choose.

import { checkLimit, type Failure, type Fault, toFault, Unresolved } from '../errors/index.js';
import type { Scope } from '../run/scope.js';
import type { Draft } from '../template/draft.js';
import type { Watcher, Way } from '../template/expand.js';
import { type Hole, isOwnHole, placed } from '../template/hole.js';
import type { Block, Linked, LinkedBranch, Macro } from '../template/linked.js';
import type { Program } from '../template/program.js';
import { write } from '../template/write.js';

export interface Trial {
  readonly draft: Draft;
  /** The conditions that were tested, and the other expressions of tags. */
  readonly conditions: readonly Hole[];
  readonly failures: ReadonlyMap<Hole, Failure>;
  /** Those of the text, which no one hole has. */
  readonly faults: readonly Fault[];
  /** Whether the parameters rule out a branch that it took, so that no run has this outline. */
  readonly isRuledOut: boolean;
}

/** Picks one of a block's ways in. One that the parameters rule out has a blind scope. */
type Steer = (ways: readonly Way[]) => Way | undefined;

/** The branch that the conditions choose, or else the first that they may. */
const follow: Steer = (ways) => ways.find(([, scope]) => scope.mode !== 'blind');

/** Each branch, with a scope that knows as much as is known of whether it is taken. */
function waysInto({ branches }: Block, outer: Scope, test: (condition: Macro, scope: Scope) => unknown): Way[] {
  let reached = outer;
  return branches.map((branch) => {
    const [holds, before] = [branch.condition ? test(branch.condition, reached) : true, reached];
    if (holds !== false) reached = before.knowing(holds === true ? 'blind' : 'anyRun');
    return [branch, holds === true ? before : before.knowing(holds === false ? 'blind' : 'anyRun')];
  });
}

export class Trials {
  /** A block's conditions are tested once for each scope. */
  private readonly ways = new Map<Block, { readonly scope: Scope; readonly ways: Way[] }>();

  /** @param isTyped Whether a template that is one macro keeps its value's type, as in a config. */
  constructor(
    readonly program: Program,
    private readonly isTyped = false,
  ) {}

  /** The run that the scope's parameters and clock lead to. */
  run(scope: Scope, steer = follow): Trial {
    const [conditions, faults, failures] = [[] as Hole[], [] as Fault[], new Map<Hole, Failure>()];
    let isRuledOut = false;
    const take = (ways: readonly Way[]) => {
      const way = steer(ways);
      isRuledOut ||= way?.[1].mode === 'blind';
      return way;
    };
    scope.usage.items = 0;
    const watcher: Watcher = {
      choose: (block, outer, test) => {
        const truthOf = (condition: Macro, reached: Scope) => {
          const hole = test(condition, reached);
          conditions.push(hole);
          if (hole.value instanceof Unresolved) failures.set(hole, placed(hole.value, hole));
          hole.text = String(hole.value);
          return hole.value;
        };
        const known = this.ways.get(block);
        const ways = known?.scope === outer ? known.ways : waysInto(block, outer, truthOf);
        this.ways.set(block, { scope: outer, ways });
        return take(ways);
      },
      enter: ({ branches }, outer, count) =>
        take(
          branches.map((branch, index) => {
            if (count === undefined) return [branch, outer.knowing('anyRun')];
            return [branch, (index === 0) === count > 0 ? outer : outer.knowing('blind')];
          }),
        ),
      note: (hole) => conditions.push(hole),
      fail: (failure, hole) => (hole ? failures.set(hole, failure) : faults.push(toFault(failure))),
    };
    const draft = this.isTyped ? this.program.typedDraft(scope, watcher) : this.program.draft(scope, watcher);
    write(draft, watcher);
    return { draft, conditions, failures, faults, isRuledOut };
  }

  /** `run`, and then the fewest runs that between them take every branch, or every one that is not ruled out. */
  *everyBranch(scope: Scope, takesRuledOut = true): Generator<Trial> {
    const { nodes } = this.program;
    const count = nodes.some(({ kind }) => kind !== 'text' && kind !== 'macro') ? runsFor(nodes) : 0;
    checkLimit('alternatives', count);
    yield this.run(scope);
    const left = new Map<LinkedBranch, number>();
    const leftOf = (branch: LinkedBranch) => left.get(branch) ?? runsFor(branch.nodes);
    const steer: Steer = (ways) => {
      const open = takesRuledOut ? ways : ways.filter(([, { mode }]) => mode !== 'blind');
      const way = open.find(([branch]) => leftOf(branch) > 0) ?? follow(open) ?? open[0];
      if (way) left.set(way[0], leftOf(way[0]) - 1);
      return way;
    };
    for (let done = 0; done < count; done++) yield this.run(scope, steer);
  }
}

/** How many runs it takes to visit every branch. */
function runsFor(nodes: readonly Linked[]): number {
  const runsOf = (node: Linked) => {
    if (node.kind === 'include') return runsFor(node.file.nodes);
    return 'branches' in node ? node.branches.reduce((sum, branch) => sum + runsFor(branch.nodes), 0) : 1;
  };
  return nodes.reduce((most, node) => Math.max(most, runsOf(node)), 1);
}

/** The holes of the template's own macros and conditions, without the variables that its text sets itself. */
export function ownHolesOf({ draft: { holes, layout }, conditions }: Trial): Hole[] {
  return [...conditions, ...holes.filter((hole, index) => isOwnHole(hole) && !layout.isForeign(index, holes))];
}
