// The time that one run names by a range.

import type { MacroTime } from '../core/split-dates/macro-times.js';
import { instantsBetween, type PrintedInterval, periodOf } from '../core/split-dates/printed-interval.js';
import { endOfGap, toInstant, toWall } from '../core/time/instant.js';
import { SAMPLE, zoneFor } from '../core/values/index.js';
import { afterSteps } from './bounds.js';
import type { Interval } from './intervals.js';
import type { Edge, RangePlan } from './ranges.js';

function periodAt(edge: Edge, printedTimes: readonly MacroTime[], isOnItsOwn: boolean): PrintedInterval | undefined {
  const chain = edge.chain.map((index) => printedTimes[index] as MacroTime);
  const { macro, time, result } = chain.at(-1) as MacroTime;
  const spelt = chain.some(({ origin }) => origin & SAMPLE)
    ? undefined
    : periodOf(chain, edge.tail, isOnItsOwn, macro.scope);
  if (!spelt) return undefined;
  const { start, end, zone, isWall } = spelt;
  let period = spelt;
  if (isWall && edge.offsetMs !== undefined)
    period = { start: start - edge.offsetMs, end: end - edge.offsetMs, zone, isWall: false };
  // A Date that is written without its offset is wall time to whoever reads it.
  else if (
    !isWall &&
    time.output.kind === 'date' &&
    /^[^(]*:\d\d(\.\d+)?'?$/.test(macro.text) &&
    !/:\d\d(\.\d+)? ?[+-]/.test(macro.text)
  ) {
    const written = zoneFor(result.value instanceof Date ? result.value : new Date(start), macro.scope);
    period = { start: toWall(written, start), end: toWall(written, start) + end - start, zone: written, isWall: true };
  }
  return edge.steps.length === 0 ? period : afterSteps(period, edge.steps, isOnItsOwn, macro.scope);
}

/** Undefined where it is not understood, and no stretch where the range is empty. */
export function timeNamedBy({ items, limits }: RangePlan, printedTimes: readonly MacroTime[]): Interval[] | undefined {
  if (items.length > 0) {
    const periods = items.map((edge) => periodAt(edge, printedTimes, true));
    if (periods.includes(undefined)) return undefined;
    return (periods as PrintedInterval[]).flatMap((each) =>
      each.start < each.end ? instantsBetween(each, each.start, each, each.end) : [],
    );
  }
  const sides: { period: PrintedInterval; ms: number; epochMs: number }[] = [];
  for (const { edge, isLower, isInclusive } of limits) {
    const period = periodAt(edge, printedTimes, false);
    if (!period) return undefined;
    const ms = isLower === isInclusive ? period.start : period.end;
    const epochMs = period.isWall ? toInstant(period.zone, ms, endOfGap) : ms;
    const other = sides[Number(!isLower)];
    if (!other || epochMs > other.epochMs === isLower) sides[Number(!isLower)] = { period, ms, epochMs };
  }
  const [lower, upper] = sides as [(typeof sides)[0], (typeof sides)[0]];
  const isEmpty =
    lower.period.isWall && upper.period.isWall && lower.period.zone === upper.period.zone
      ? lower.ms >= upper.ms
      : lower.epochMs >= upper.epochMs;
  return isEmpty ? [] : instantsBetween(lower.period, lower.ms, upper.period, upper.ms);
}
