// A hole is what one macro comes to in one render.

import { amended, clip, type Failure, type Fault, pointed, Unresolved } from '../errors/index.js';
import { Result } from '../run/result.js';
import type { Scope } from '../run/scope.js';
import { CONSTANT, checkValue, nullFault } from '../values/index.js';
import type { IncludedFile, Macro } from './linked.js';

/** Stands for a hole in an outline. */
export const HOLE = '\0';

/** A class, since V8 allocates literals in its old space once a large template has made them seem long-lived. */
export class Hole {
  /** That of its result, or `Unresolved` where it has none. */
  value: unknown;
  /** What takes its place, once that is written. Until then it counts as a digit, for those beside it. */
  text = '1';
  /** Whether its text also takes the place of the quotes around it. */
  takesQuotes = false;

  constructor(
    readonly macro: Macro,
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
  readonly hole: Hole;
  /** What stands between a loop's items. */
  readonly join?: string;
  readonly file?: IncludedFile;
  readonly from: number;
  to: number;
  readonly firstHole: number;
}

/** The name in `${name}` or `$name`, which is how shells and engines spell their own variables. */
export function variableName({ node: { body }, written }: Macro): string | undefined {
  const name = body.kind === 'parameter' || body.kind === 'time' ? body.name : undefined;
  return written === `\${${name}}` || written === `$${name}` ? name : undefined;
}

function unresolved(thrown: unknown, macro: Macro, scope: Scope, region: Region | undefined): Unresolved {
  const failure = pointed(thrown, macro.node.body.span);
  if (failure instanceof Unresolved) return failure;
  // A trial goes on past a fault, to find the next, and a name may yet prove to be one of the text's own variables.
  if (scope.mode === 'real' && (failure.code === 'limit' || variableName(macro) === undefined))
    throw placed(failure, { macro, region });
  return new Unresolved('missing', () => failure);
}

export function holeOf(macro: Macro, scope: Scope, region?: Region): Hole {
  let result: Result;
  try {
    result = macro.evaluate(scope);
  } catch (thrown) {
    result = new Result(unresolved(thrown, macro, scope, region), CONSTANT);
  }
  return new Hole(macro, scope, result, region);
}

/** Whether its macro is written in the template or in a file that it includes, and not in a fragment. */
export const isOwnHole = ({ region }: Hole) => region?.kind !== 'fragment';

/** The hole itself or, for one in a fragment, the macro that brought that in. */
export const ownHoleOf = (hole: Hole): Hole => (isOwnHole(hole) ? hole : ownHoleOf((hole.region as Region).hole));

/** The hole, and then the tag of each include on the way to it. */
export const wayTo = (hole: Hole): Hole[] => (hole.region ? [hole, ...wayTo(hole.region.hole)] : [hole]);

/** From a fault that has its place in the text of `region` to one that has it in the template. */
export function outOf(fault: Fault, region: Region | undefined): Fault {
  if (!region) return fault;
  const { file, hole } = region;
  const tag = hole.macro.node.span;
  return outOf(
    file ? fault.through({ file: file.path, source: file.source, tag }) : fault.unplaced().at(tag),
    hole.region,
  );
}

/** Places what was thrown for a hole. One of a fragment is placed at the macro that brought it in. */
export function placed(thrown: unknown, { macro, region }: Pick<Hole, 'macro' | 'region'>): Failure {
  return amended(thrown, (fault) =>
    outOf(
      region?.kind === 'fragment' ? fault.within(`the fragment's ${clip(macro.written)}`) : fault.at(macro.node.span),
      region,
    ),
  );
}

export function atHole<Outcome>(hole: Hole, body: () => Outcome): Outcome {
  try {
    return body();
  } catch (thrown) {
    throw placed(thrown, hole);
  }
}

/** The text of a macro that has no value, which is kept as written if it may be another tool's. */
export function keptText({ macro }: Hole, value: Unresolved): string {
  if (value.why === 'foreign') return macro.written;
  throw value.why === 'missing' ? value.fault() : value;
}

/** The hole's value where that keeps its type: for a condition, or a template that is one macro. */
export function typedValue(hole: Hole): unknown {
  const { value } = hole;
  return atHole(hole, () => (value instanceof Unresolved ? keptText(hole, value) : checkValue(value)));
}

/** Null is most often the maximum of an empty table, so the hint shows this macro with a date to fall back on. */
export function refuseNull({ macro: { node, written } }: Hole): never {
  const { body } = node;
  throw nullFault(
    body.kind === 'parameter' ? `\${${clip(body.name)} ?? '1970-01-01'}` : `${written[0]}{… ?? '1970-01-01'}`,
  );
}
