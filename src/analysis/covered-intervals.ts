// Computes the time intervals that a range covers in one run.

import type { MacroTime } from '../core/split-dates/macro-times.js';
import { instantsBetween, intervalOfChain, type PrintedInterval } from '../core/split-dates/printed-interval.js';
import { endOfGap, toInstant, toWall } from '../core/time/zone.js';
import { SAMPLE, zoneFor } from '../core/values/index.js';
import { applySqlSteps } from './bounds.js';
import type { Interval } from './intervals.js';
import type { RangePlan, TimeOperand } from './ranges.js';

type Side = { period: PrintedInterval; ms: number; epochMs: number };

const FIELDS = ['year', 'month', 'day', 'hour', 'minute', 'second', 'millisecond'];

/** Returns the smallest field of an operand, such as `second` for `'$<yyyy-mm-dd> 23:59:59'`. */
export const finestFieldOf = ({ chain, tail }: TimeOperand, printedTimes: readonly MacroTime[]) =>
  FIELDS[FIELDS.indexOf((printedTimes[chain.at(-1) as number] as MacroTime).shape.finest) + tail.counts.length];

/** Returns the period that an operand stands for, or undefined if the dry run does not know its time. */
function findPeriod(
  operand: TimeOperand,
  printedTimes: readonly MacroTime[],
  isOnItsOwn: boolean,
): PrintedInterval | undefined {
  const chain = operand.chain.map((index) => printedTimes[index] as MacroTime);
  const { macro, time, result } = chain.at(-1) as MacroTime;
  const printed = chain.some(({ origin }) => origin & SAMPLE)
    ? undefined
    : intervalOfChain(chain, operand.tail, isOnItsOwn, macro.scope);
  if (!printed) return undefined;
  const { start, end, zone, isWall } = printed;
  let period = printed;
  if (isWall && operand.offsetMs !== undefined)
    period = { start: start - operand.offsetMs, end: end - operand.offsetMs, zone, isWall: false };
  // The database reads a Date that is written without its UTC offset as local time.
  else if (
    !isWall &&
    time.output.kind === 'date' &&
    /^[^(]*:\d\d(\.\d+)?'?$/.test(macro.text) &&
    !/:\d\d(\.\d+)? ?[+-]/.test(macro.text)
  ) {
    const written = zoneFor(result.value instanceof Date ? result.value : new Date(start), macro.scope);
    period = { start: toWall(written, start), end: toWall(written, start) + end - start, zone: written, isWall: true };
  }
  return operand.steps.length === 0 ? period : applySqlSteps(period, operand.steps, isOnItsOwn, macro.scope);
}

/** Returns the intervals that a range covers: none if the range is empty, and undefined if it is not understood. */
export function computeCoveredIntervals(
  { items, bounds }: RangePlan,
  printedTimes: readonly MacroTime[],
): Interval[] | undefined {
  if (items.length > 0) {
    const periods = items.map((operand) => findPeriod(operand, printedTimes, true));
    if (periods.includes(undefined)) return undefined;
    return (periods as PrintedInterval[]).flatMap((each) =>
      each.start < each.end ? instantsBetween(each, each.start, each, each.end) : [],
    );
  }
  // Keep the tightest lower bound at index 0, and the tightest upper bound at index 1.
  const sides: Side[] = [];
  for (const { operand, isLower, isInclusive } of bounds) {
    const period = findPeriod(operand, printedTimes, false);
    if (!period) return undefined;
    const ms = isLower === isInclusive ? period.start : period.end;
    const epochMs = period.isWall ? toInstant(period.zone, ms, endOfGap) : ms;
    const other = sides[Number(!isLower)];
    if (!other || epochMs > other.epochMs === isLower) sides[Number(!isLower)] = { period, ms, epochMs };
  }
  const [lower, upper] = sides as [Side, Side];
  const isEmpty =
    lower.period.isWall && upper.period.isWall && lower.period.zone === upper.period.zone
      ? lower.ms >= upper.ms
      : lower.epochMs >= upper.epochMs;
  return isEmpty ? [] : instantsBetween(lower.period, lower.ms, upper.period, upper.ms);
}
