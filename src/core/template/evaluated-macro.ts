// A hole is what one macro comes to in one render.

import { amended, clip, type Failure, type Fault, pointed, Unresolved } from '../errors/index.js';
import { Result } from '../evaluate/result.js';
import type { Scope } from '../evaluate/scope.js';
import { CONSTANT, checkValue, nullFault } from '../values/index.js';
import type { IncludedFile, LinkedMacro } from './linked.js';

/** Stands for a hole in an outline. */
export const MACRO_MARK = '\0';

/** A class, since V8 allocates literals in its old space once a large template has made them seem long-lived. */
export class EvaluatedMacro {
  /** That of its result, or `Unresolved` where it has none. */
  value: unknown;
  /** What takes its place, once that is written. Until then it counts as a digit, for those beside it. */
  text = '1';
  /** Whether its text also takes the place of the quotes around it. */
  takesQuotes = false;

  constructor(
    readonly linked: LinkedMacro,
    readonly scope: Scope,
    readonly result: Result,
    /** The innermost fragment or include that it is in. */
    readonly region: Region | undefined,
  ) {
    this.value = result.value;
  }
}

/** A stretch of the outline that one macro or tag brought in. `from` and `to` count texts and holes together. */
export interface Region {
  readonly kind: 'fragment' | 'loop' | 'include';
  readonly macro: EvaluatedMacro;
  /** What stands between a loop's items. */
  readonly join?: string;
  readonly file?: IncludedFile;
  readonly from: number;
  to: number;
  readonly firstMacro: number;
}

function unresolved(thrown: unknown, linked: LinkedMacro, scope: Scope, region: Region | undefined): Unresolved {
  const failure = pointed(thrown, linked.node.body.span);
  if (failure instanceof Unresolved) return failure;
  // A trial goes on past a fault, to find the next, and a name may yet prove to be one of the text's own variables.
  if (scope.mode === 'real' && (failure.code === 'limit' || linked.node.variable === undefined))
    throw withSourceLocation(failure, { linked, region });
  return new Unresolved('missing', () => failure);
}

export function evaluateMacro(linked: LinkedMacro, scope: Scope, region?: Region): EvaluatedMacro {
  let result: Result;
  try {
    result = linked.evaluate(scope);
  } catch (thrown) {
    result = new Result(unresolved(thrown, linked, scope, region), CONSTANT);
  }
  return new EvaluatedMacro(linked, scope, result, region);
}

/** Whether its macro is written in the template or in a file that it includes, and not in a fragment. */
export const isOutsideFragment = ({ region }: EvaluatedMacro) => region?.kind !== 'fragment';

/** The hole itself or, for one in a fragment, the macro that brought that in. */
export const macroOutsideFragments = (macro: EvaluatedMacro): EvaluatedMacro =>
  isOutsideFragment(macro) ? macro : macroOutsideFragments((macro.region as Region).macro);

/** The hole, and then the tag of each include on the way to it. */
export const includeChainOf = (macro: EvaluatedMacro): EvaluatedMacro[] =>
  macro.region ? [macro, ...includeChainOf(macro.region.macro)] : [macro];

/** From a fault that has its place in the text of `region` to one that has it in the template. */
export function outOf(fault: Fault, region: Region | undefined): Fault {
  if (!region) return fault;
  const { file, macro } = region;
  const tag = macro.linked.node.span;
  return outOf(
    file ? fault.through({ file: file.path, source: file.source, tag }) : fault.unplaced().at(tag),
    macro.region,
  );
}

/** Places what was thrown for a hole. One of a fragment is placed at the macro that brought it in. */
export function withSourceLocation(
  thrown: unknown,
  { linked, region }: Pick<EvaluatedMacro, 'linked' | 'region'>,
): Failure {
  return amended(thrown, (fault) =>
    outOf(
      region?.kind === 'fragment' ? fault.within(`the fragment's ${clip(linked.written)}`) : fault.at(linked.node.span),
      region,
    ),
  );
}

export function atMacro<Outcome>(macro: EvaluatedMacro, body: () => Outcome): Outcome {
  try {
    return body();
  } catch (thrown) {
    throw withSourceLocation(thrown, macro);
  }
}

/** The text of a macro that has no value, which is kept as written if it may be another tool's. */
export function keptText({ linked }: EvaluatedMacro, value: Unresolved): string {
  if (value.why === 'foreign') return linked.written;
  throw value.why === 'missing' ? value.fault() : value;
}

/** The hole's value where that keeps its type: for a condition, or a template that is one macro. */
export function typedValue(macro: EvaluatedMacro): unknown {
  const { value } = macro;
  return atMacro(macro, () => (value instanceof Unresolved ? keptText(macro, value) : checkValue(value)));
}

/** Null is most often the maximum of an empty table, so the hint shows this macro with a date to fall back on. */
export function refuseNull({ linked: { node, written } }: EvaluatedMacro): never {
  const { body } = node;
  throw nullFault(
    body.kind === 'parameter' ? `\${${clip(body.name)} ?? '1970-01-01'}` : `${written[0]}{… ?? '1970-01-01'}`,
  );
}
