// A trial is a run with a watcher: it calls nothing of the host's, goes on past each fault, and can be steered into
// branches that the parameters do not choose.

import { checkLimit, type Failure, Fault, toFault, UNKNOWN, Unresolved } from '../core/errors/index.js';
import { Result } from '../core/evaluate/result.js';
import type { Scope } from '../core/evaluate/scope.js';
import {
  atMacro,
  type EvaluatedMacro,
  isOutsideFragment,
  withSourceLocation,
} from '../core/template/evaluated-macro.js';
import { Expander, type ExpandRules } from '../core/template/expand.js';
import type { LinkedBlock, LinkedBranch, LinkedLoop, LinkedMacro, LinkedNode } from '../core/template/linked.js';
import { itemsOf, refuseNoItem } from '../core/template/loop-items.js';
import type { Program } from '../core/template/program.js';
import type { Draft } from '../core/template/target.js';
import { write } from '../core/template/write.js';
import { CONSTANT, SAMPLE } from '../core/values/index.js';

export interface DryRun {
  readonly draft: Draft;
  /** The conditions that were tested, and the other expressions of tags. */
  readonly conditions: readonly EvaluatedMacro[];
  readonly failures: ReadonlyMap<EvaluatedMacro, Failure>;
  /** Those of the text, which no one hole has. */
  readonly faults: readonly Fault[];
  /** Whether the parameters rule out a branch that it took, so that no run has this outline. */
  readonly isRuledOut: boolean;
}

/** A branch, with the scope to expand it in. */
type BranchChoice = readonly [LinkedBranch, Scope];

/** Picks one of a block's ways in. One that the parameters rule out has a blind scope. */
type Steer = (ways: readonly BranchChoice[]) => BranchChoice | undefined;

/** The branch that the conditions choose, or else the first that they may. */
const follow: Steer = (ways) => ways.find(([, scope]) => scope.mode !== 'blind');

/** Each branch, with a scope that knows as much as is known of whether it is taken. */
function waysInto(
  { branches }: LinkedBlock,
  outer: Scope,
  test: (condition: LinkedMacro, scope: Scope) => unknown,
): BranchChoice[] {
  let reached = outer;
  return branches.map((branch) => {
    const [holds, before] = [branch.condition ? test(branch.condition, reached) : true, reached];
    if (holds !== false) reached = before.knowing(holds === true ? 'blind' : 'anyRun');
    return [branch, holds === true ? before : before.knowing(holds === false ? 'blind' : 'anyRun')];
  });
}

const UNKNOWN_RESULT = new Result(UNKNOWN, CONSTANT);

type TestedBlocks = Map<LinkedBlock, { readonly scope: Scope; readonly ways: BranchChoice[] }>;

/** Expands a template as a render does, but collects the faults, and lets `steer` choose the branches. */
class DryRunExpander extends Expander {
  readonly conditions: EvaluatedMacro[] = [];
  readonly failures = new Map<EvaluatedMacro, Failure>();
  isRuledOut = false;

  constructor(
    rules: ExpandRules,
    private readonly steer: Steer,
    private readonly tested: TestedBlocks,
  ) {
    super(rules);
  }

  protected override evaluateInTag(linked: LinkedMacro, scope: Scope): EvaluatedMacro {
    const macro = super.evaluateInTag(linked, scope);
    this.conditions.push(macro);
    return macro;
  }

  protected override addBlock(block: LinkedBlock, scope: Scope): void {
    const truthOf = (condition: LinkedMacro, reached: Scope) => {
      const macro = this.evaluateInTag(condition, reached);
      if (macro.value instanceof Unresolved) this.failures.set(macro, withSourceLocation(macro.value, macro));
      macro.text = String(macro.value);
      return macro.value;
    };
    const known = this.tested.get(block);
    const ways = known?.scope === scope ? known.ways : waysInto(block, scope, truthOf);
    this.tested.set(block, { scope, ways });
    const [branch, inner = scope] = this.choose(ways) ?? [];
    if (branch) this.add(branch.nodes, inner);
  }

  protected override addLoop(loop: LinkedLoop, scope: Scope): void {
    const list = this.evaluateInTag(loop.list, scope);
    const items = this.attempt(list, () => itemsOf(list, loop.item));
    const count = list.result.origin & SAMPLE ? undefined : items?.length;
    const ways = loop.branches.map((branch, index): BranchChoice => {
      if (count === undefined) return [branch, scope.knowing('anyRun')];
      return [branch, (index === 0) === count > 0 ? scope : scope.knowing('blind')];
    });
    const [branch, inner = scope] = this.choose(ways) ?? [];
    // An unknown list gets two items, so that the text between items is checked too.
    const tried = items && (items.length > 0 || inner === scope) ? items : [UNKNOWN_RESULT, UNKNOWN_RESULT];
    const isEmpty = !this.addItemsOrElse(loop, branch === loop.branches[0] ? tried : [], inner, list);
    if (isEmpty && loop.join && count !== undefined && inner === scope)
      this.attempt(list, () => atMacro(list, refuseNoItem));
  }

  protected override valueForInclude(macro: EvaluatedMacro): Result {
    return this.attempt(macro, () => super.valueForInclude(macro)) ?? UNKNOWN_RESULT;
  }

  private choose(ways: readonly BranchChoice[]): BranchChoice | undefined {
    const way = this.steer(ways);
    this.isRuledOut ||= way?.[1].mode === 'blind';
    return way;
  }

  /** Returns what `read` makes of a tag's value. If that fails, it records the fault and returns undefined. */
  private attempt<Outcome>(macro: EvaluatedMacro, read: () => Outcome): Outcome | undefined {
    try {
      return read();
    } catch (thrown) {
      if (thrown instanceof Fault && thrown.code === 'limit') throw thrown;
      this.failures.set(
        macro,
        macro.value instanceof Unresolved ? withSourceLocation(macro.value, macro) : (thrown as Failure),
      );
      return undefined;
    }
  }
}

export class DryRunner {
  /** A block's conditions are tested once for each scope. */
  private readonly tested: TestedBlocks = new Map();

  /** @param isTyped Whether a template that is one macro keeps its value's type, as in a config. */
  constructor(
    readonly program: Program,
    private readonly isTyped = false,
  ) {}

  /** The run that the scope's parameters and clock lead to. */
  run(scope: Scope, steer = follow): DryRun {
    const { program } = this;
    const expander = new DryRunExpander(program.expandRules, steer, this.tested);
    const { conditions, failures } = expander;
    const faults: Fault[] = [];
    scope.usage.items = 0;
    const draft = this.isTyped ? program.typedDraft(scope, expander) : program.draft(scope, expander);
    write(draft, (failure, macro) => {
      if (!macro) faults.push(toFault(failure));
      else failures.set(Object.assign(macro, { value: UNKNOWN, text: '1' }), failure);
    });
    return { draft, conditions, failures, faults, isRuledOut: expander.isRuledOut };
  }

  /** `run`, and then the fewest runs that between them take every branch, or every one that is not ruled out. */
  *everyBranch(scope: Scope, takesRuledOut = true): Generator<DryRun> {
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
function runsFor(nodes: readonly LinkedNode[]): number {
  const runsOf = (node: LinkedNode) => {
    if (node.kind === 'include') return runsFor(node.file.nodes);
    return 'branches' in node ? node.branches.reduce((sum, branch) => sum + runsFor(branch.nodes), 0) : 1;
  };
  return nodes.reduce((most, node) => Math.max(most, runsOf(node)), 1);
}

/** The holes of the template's own macros and conditions, without the variables that its text sets itself. */
export function ownMacrosOf({ draft: { macros, layout }, conditions }: DryRun): EvaluatedMacro[] {
  return [
    ...conditions,
    ...macros.filter((macro, index) => isOutsideFragment(macro) && !layout.isForeign(index, macros)),
  ];
}
