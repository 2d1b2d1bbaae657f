// The built-in names that features add to the evaluator. The core itself has only `null`, `true` and `false`.

import { badValue, type OptionPhrase, quote } from '../errors/index.js';
import type { CallNode, DatesNode, Expression, InterpolationNode, PropertyNode } from '../syntax/nodes.js';
import { CONSTANT } from '../values/index.js';
import { type ResolvedStep, Result } from './result.js';
import type { Evaluate, Scope } from './scope.js';

/** Links an expression: turns its AST into a closure that can be evaluated many times. */
export type Link = (node: Expression) => Evaluate;

/** Returns the items of a `dates(…)` list. `steps`, such as a change of zone, are applied first to every item. */
export type DateItems = (scope: Scope, steps: readonly ResolvedStep[]) => Result[];

/** A function or a property of a built-in object, such as `DateUtil.format` or `Job.planTime`. */
export interface BuiltinFunction {
  link(node: CallNode | PropertyNode, link: Link): Evaluate;
  /** True if the function's first argument is the name of a parameter that the function reads. */
  readonly namesParameter?: true;
}

/** A parameter that need not be given, such as `window.start`. A given parameter of the same name wins. */
export interface BuiltinParameter {
  /** Returns the value, or undefined if the option that supplies the value was not given. */
  readonly evaluate: (scope: Scope) => Result | undefined;
  /** The description that `explain` prints. */
  readonly meaning: string;
  /** The key of the hint phrase that asks for the option that supplies the value, such as `needsSchedule`. */
  readonly needs?: OptionPhrase;
  /** Checks a given parameter that has the same name as this built-in, and returns the value to use. */
  readonly readGiven?: (given: Result, scope: Scope) => Result;
}

export interface Builtins {
  readonly functions: ReadonlyMap<string, BuiltinFunction>;
  readonly parameters: ReadonlyMap<string, BuiltinParameter>;
  /** Finds a built-in parameter whose name follows a pattern, such as `extract.opresult`, and so cannot be listed. */
  parameterLike(name: string): BuiltinParameter | undefined;
  linkWindowDates(node: DatesNode, link: Link): DateItems;
  /** Present only for a query of the `sql` tag. */
  linkInterpolation?(node: InterpolationNode): Evaluate;
}

const CONSTANTS = new Map(Object.entries({ null: null, true: true, false: false }));

export function builtinParameter(name: string, builtins: Builtins): BuiltinParameter | undefined {
  const constant = name.length > 5 ? undefined : CONSTANTS.get(name.toLowerCase());
  if (constant !== undefined) return { evaluate: () => new Result(constant, CONSTANT), meaning: 'a constant' };
  return builtins.parameters.get(name) ?? builtins.parameterLike(name);
}

/**
 * Throws if a given parameter has the name of a date format or a built-in, and the job has a `define` that does not
 * list that name. An application may pass a whole URL query as `params`, and `?yyyymmdd=19990101` must not change the
 * job's dates.
 */
export function checkMayReplace(name: string, meaning: string, scope: Scope): void {
  if (!scope.option('define') || scope.isLocal(name)) return;
  if (scope.isDefined(name) || scope.isDefined(name.split('.')[0] as string)) return;
  const hint = 'To use the parameter, list it in define. Otherwise leave it out.';
  throw badValue(`${quote(name)} is ${meaning}, and also a given parameter that is not defined.`, hint);
}

/**
 * Returns the parameter that replaces the date format or built-in `name`, or undefined if there is none. A defined
 * parameter whose value is null, such as an omitted optional parameter, does not count.
 */
export function findReplacement(name: string, scope: Scope): Result | undefined {
  const given = scope.parameter(name);
  return given?.value === null && scope.isDefined(name) ? undefined : given;
}
