// Finds split dates. A date is split when several macros print it and only a smaller part is shifted, as in
// `$<yyyy>/$<mm>/$<dd-1>`, which gives 2024/03/29 on 1 March 2024.
import type { ResolvedStep, TimeOrigin } from '../evaluate/result.js';
import type { Scope } from '../evaluate/scope.js';
import type { Level } from '../time/pattern/period.js';
import { UNITS } from '../time/units.js';
import { SECOND_MS } from '../time/wall.js';
import { SAMPLE } from '../values/index.js';
import { combineDateParts, isOutsideParentPeriod, wallTimeOf } from './printed-interval.js';
import { chainTo, findParentParts, type PrintedTime } from './printed-time.js';

export interface Split {
  /** The indexes of the parent parts, largest first, and then of the partial date. */
  readonly chain: readonly number[];
  readonly kind: 'moved' | 'week' | 'impossible';
  /** The steps that the partial date has and its parent part lacks. */
  readonly extra: readonly ResolvedStep[];
}

const keyOf = ({ span: _, days: __, ...step }: ResolvedStep) => JSON.stringify(step);

/** Returns a time's steps in a form for comparison: without shifts by 0, and with hours and minutes as seconds. */
export function movesOf({ steps }: TimeOrigin): ResolvedStep[] {
  return steps.flatMap((step) => {
    if (step.kind !== 'shift') return step;
    if (step.amount === 0) return [];
    const unit = step.unit === 'workday' ? undefined : UNITS[step.unit];
    if (!unit || !('sizeMs' in unit)) return step;
    return { kind: 'shift', amount: (step.amount * unit.sizeMs) / SECOND_MS, unit: 'second' };
  });
}

export const isSameMoves = (a: readonly ResolvedStep[], b: readonly ResolvedStep[]) =>
  String(a.map(keyOf)) === String(b.map(keyOf));

/**
 * Returns the extra steps that a partial date has after the steps of its parent part, or undefined if it does not start
 * with the same steps. The last shift may be longer: if the parent has `-1, DAY` and the partial date has `-3, DAY`,
 * the extra step is `-2, DAY`.
 */
function stepsBeyond(parent: TimeOrigin, partial: TimeOrigin): ResolvedStep[] | undefined {
  const [parentSteps, partialSteps] = [movesOf(parent), movesOf(partial)];
  if (parent.start !== partial.start || parent.startMs !== partial.startMs) return undefined;
  if (isSameMoves(parentSteps, partialSteps.slice(0, parentSteps.length)))
    return partialSteps.slice(parentSteps.length);
  const at = parentSteps.length - 1;
  const [last, further] = [parentSteps[at], partialSteps[at]];
  if (last?.kind !== 'shift' || further?.kind !== 'shift' || last.unit !== further.unit) return undefined;
  if (further.amount / last.amount < 1 || !isSameMoves(parentSteps.slice(0, at), partialSteps.slice(0, at)))
    return undefined;
  return [{ ...further, amount: further.amount - last.amount }, ...partialSteps.slice(at + 1)];
}

/** Lists of units that nest, smallest first. For example, a day lies within one month, and a month within one year. */
const NESTED: readonly (readonly Level[])[] = [
  ['second', 'minute', 'hour', 'day', 'month', 'quarter', 'half_year', 'year'],
  ['second', 'minute', 'hour', 'day', 'week', 'iso_year'],
  ['second', 'minute', 'hour', 'day', 'us_week', 'us_year'],
  ['second', 'minute', 'hour', 'day', 'fiscal_week', 'fiscal_month', 'fiscal_quarter', 'fiscal_year'],
  // These units nest only in a fiscal calendar that has no weeks, but the check assumes it for every calendar.
  ['fiscal_month', 'month', 'fiscal_quarter', 'year'],
];

/** Returns true if a step can move a time out of its period of unit `level`, as `startOf(WEEK)` can for a month. */
function canLeave(step: ResolvedStep, level: Level): boolean {
  if (step.kind === 'shift' || step.kind === 'zone') return true;
  if (step.kind === 'dayOf' && (step.periodsOn !== 0 || step.daysOn !== 0)) return true;
  const period = step.kind === 'workday' ? 'month' : step.period;
  return !NESTED.some((levels) => levels.includes(period) && levels.indexOf(period) <= levels.indexOf(level));
}

/**
 * Returns the split dates. With `inAnyRun`, these are the dates that some run would get wrong. Otherwise they are only
 * the dates that this run gets wrong, so that a job whose schedule avoids the problem keeps running.
 */
export function findSplits(printedTimes: readonly PrintedTime[], scope: Scope, inAnyRun: boolean): Split[] {
  const parents = findParentParts(printedTimes);
  const monthParents = new Set(parents.filter((_, index) => printedTimes[index]?.shape.coarsest === 'month'));
  return parents.flatMap((at, index): Split | [] => {
    const [parent, partial] = [printedTimes[at ?? -1], printedTimes[index] as PrintedTime];
    if (!parent) return [];
    const chain = chainTo(index, parents);
    const level = parent.shape.finest;
    const isReal = !((parent.origin | partial.origin) & SAMPLE);
    const beyond = stepsBeyond(parent.time, partial.time);
    const extra = beyond?.filter((step) => step.kind !== 'zone' || parent.time.zone !== partial.time.zone) ?? [];
    const isWeek = beyond && level === 'year' && /week/.test(partial.shape.coarsest) && !monthParents.has(at);
    const isSplit = isWeek || extra.some((step) => canLeave(step, level));
    if (isSplit && (inAnyRun || (isReal && isOutsideParentPeriod(partial, wallTimeOf(parent), level, scope))))
      return { chain, kind: isWeek ? 'week' : 'moved', extra };
    const parts = chain.map((each) => printedTimes[each] as PrintedTime);
    const isWhole = parts[0]?.shape.parents.length === 0 && !parts.some(({ origin }) => origin & SAMPLE);
    // Only the first part that makes the date impossible is reported.
    const isImpossible = (part: readonly PrintedTime[]) => Number.isNaN(combineDateParts(part, scope));
    if (!isWhole || !isImpossible(parts) || isImpossible(parts.slice(0, -1))) return [];
    return { chain, kind: 'impossible', extra: [] };
  });
}
