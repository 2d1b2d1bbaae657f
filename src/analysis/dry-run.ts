// A dry run is a render that collects faults and does not throw them. It never calls the application's functions, and
// it can be steered into branches that the parameters do not choose.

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
import { typedDraft } from '../core/template/typed.js';
import { write } from '../core/template/write.js';
import { CONSTANT, SAMPLE } from '../core/values/index.js';

export interface DryRun {
  readonly draft: Draft;
  /** The conditions that were tested, and the other expressions of tags. */
  readonly conditions: readonly EvaluatedMacro[];
  readonly failures: ReadonlyMap<EvaluatedMacro, Failure>;
  /** The faults of the text as a whole, which belong to no single macro. */
  readonly faults: readonly Fault[];
  /** True if the dry run took a branch that the parameters rule out, so that no real render gives this text. */
  readonly isRuledOut: boolean;
}

/** A branch, with the scope to expand it in. */
type BranchChoice = readonly [LinkedBranch, Scope];

/** Picks the branch of a block to expand. A branch that the parameters rule out has a scope in `'blind'` mode. */
type Steer = (choices: readonly BranchChoice[]) => BranchChoice | undefined;

/** Picks the branch that the conditions choose or, if a condition is unknown, the first branch that is possible. */
const followConditions: Steer = (choices) => choices.find(([, scope]) => scope.mode !== 'blind');

type ConditionTest = (condition: LinkedMacro, scope: Scope) => unknown;

/**
 * Returns each branch of a block with its scope. If the branch is ruled out, the scope's mode is `'blind'`. If that
 * depends on an unknown condition, the mode is `'anyRun'`, unless it was already `'blind'`. If the branch is certainly
 * taken, the scope is unchanged.
 */
function listBranches({ branches }: LinkedBlock, outer: Scope, test: ConditionTest): BranchChoice[] {
  let reached = outer;
  return branches.map((branch) => {
    const [holds, before] = [branch.condition ? test(branch.condition, reached) : true, reached];
    if (holds !== false) reached = before.restrictTo(holds === true ? 'blind' : 'anyRun');
    return [branch, holds === true ? before : before.restrictTo(holds === false ? 'blind' : 'anyRun')];
  });
}

const UNKNOWN_RESULT = new Result(UNKNOWN, CONSTANT);

type TestedBlocks = Map<LinkedBlock, { readonly scope: Scope; readonly choices: BranchChoice[] }>;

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
    const testCondition = (condition: LinkedMacro, reached: Scope) => {
      const macro = this.evaluateInTag(condition, reached);
      if (macro.value instanceof Unresolved) this.failures.set(macro, withSourceLocation(macro.value, macro));
      macro.text = String(macro.value);
      return macro.value;
    };
    const known = this.tested.get(block);
    const choices = known?.scope === scope ? known.choices : listBranches(block, scope, testCondition);
    this.tested.set(block, { scope, choices });
    const [branch, inner = scope] = this.choose(choices) ?? [];
    if (branch) this.add(branch.nodes, inner);
  }

  protected override addLoop(loop: LinkedLoop, scope: Scope): void {
    const list = this.evaluateInTag(loop.list, scope);
    const items = this.attempt(list, () => itemsOf(list, loop.item));
    const count = list.result.origin & SAMPLE ? undefined : items?.length;
    const choices = loop.branches.map((branch, index): BranchChoice => {
      if (count === undefined) return [branch, scope.restrictTo('anyRun')];
      return [branch, (index === 0) === count > 0 ? scope : scope.restrictTo('blind')];
    });
    const [branch, inner = scope] = this.choose(choices) ?? [];
    // An unknown list gets two items, so that the text between items is checked too.
    const tried = items && (items.length > 0 || inner === scope) ? items : [UNKNOWN_RESULT, UNKNOWN_RESULT];
    const isEmpty = !this.addItemsOrElse(loop, branch === loop.branches[0] ? tried : [], inner, list);
    if (isEmpty && loop.join && count !== undefined && inner === scope)
      this.attempt(list, () => atMacro(list, refuseNoItem));
  }

  protected override valueForInclude(macro: EvaluatedMacro): Result {
    return this.attempt(macro, () => super.valueForInclude(macro)) ?? UNKNOWN_RESULT;
  }

  private choose(choices: readonly BranchChoice[]): BranchChoice | undefined {
    const choice = this.steer(choices);
    this.isRuledOut ||= choice?.[1].mode === 'blind';
    return choice;
  }

  /** Returns the result of `read`. If `read` throws, records the failure for `macro` and returns undefined. */
  private attempt<Outcome>(macro: EvaluatedMacro, read: () => Outcome): Outcome | undefined {
    try {
      return read();
    } catch (thrown) {
      if (thrown instanceof Fault && thrown.code === 'limit') throw thrown;
      const { value } = macro;
      this.failures.set(macro, value instanceof Unresolved ? withSourceLocation(value, macro) : (thrown as Failure));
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

  /** Performs one dry run. By default it takes the branches that the scope's parameters and clock choose. */
  run(scope: Scope, steer = followConditions): DryRun {
    const { program } = this;
    const expander = new DryRunExpander(program.expandRules, steer, this.tested);
    const { conditions, failures } = expander;
    const faults: Fault[] = [];
    scope.usage.items = 0;
    const draft = this.isTyped ? typedDraft(program, scope, expander) : program.draft(scope, expander);
    write(draft, (failure, macro) => {
      if (!macro) faults.push(toFault(failure));
      else failures.set(Object.assign(macro, { value: UNKNOWN, text: '1' }), failure);
    });
    return { draft, conditions, failures, faults, isRuledOut: expander.isRuledOut };
  }

  /**
   * Yields the default dry run, and then the fewest dry runs that together take every branch. If `takesRuledOut` is
   * false, they skip the branches that the parameters rule out.
   */
  *everyBranch(scope: Scope, takesRuledOut = true): Generator<DryRun> {
    const { nodes } = this.program;
    const count = nodes.some(({ kind }) => kind !== 'text' && kind !== 'macro') ? countRuns(nodes) : 0;
    checkLimit('alternatives', count);
    yield this.run(scope);
    const runsLeft = new Map<LinkedBranch, number>();
    const runsLeftFor = (branch: LinkedBranch) => runsLeft.get(branch) ?? countRuns(branch.nodes);
    const steer: Steer = (choices) => {
      const open = takesRuledOut ? choices : choices.filter(([, { mode }]) => mode !== 'blind');
      const choice = open.find(([branch]) => runsLeftFor(branch) > 0) ?? followConditions(open) ?? open[0];
      if (choice) runsLeft.set(choice[0], runsLeftFor(choice[0]) - 1);
      return choice;
    };
    for (let done = 0; done < count; done++) yield this.run(scope, steer);
  }
}

/** Returns the number of dry runs that are needed to visit every branch. */
function countRuns(nodes: readonly LinkedNode[]): number {
  const countNodeRuns = (node: LinkedNode) => {
    if (node.kind === 'include') return countRuns(node.file.nodes);
    return 'branches' in node ? node.branches.reduce((sum, branch) => sum + countRuns(branch.nodes), 0) : 1;
  };
  return nodes.reduce((most, node) => Math.max(most, countNodeRuns(node)), 1);
}

/**
 * Returns the template's macros and tag expressions. It omits the macros inside SQL fragments, and variables that the
 * text defines for itself, as with Hive's `set`.
 */
export function listTemplateMacros({ draft: { macros, layout }, conditions }: DryRun): EvaluatedMacro[] {
  const own = macros.filter((macro, index) => isOutsideFragment(macro) && !layout.isForeign?.(index, macros));
  return [...conditions, ...own];
}
