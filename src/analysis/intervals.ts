// Time intervals, sets of them, and the intervals that a range covers in one run.

import { orNothing } from '../core/errors/index.js';
import type { MacroTime } from '../core/split-dates/macro-times.js';
import { instantsBetween, intervalOfChain, type PrintedInterval } from '../core/split-dates/printed-interval.js';
import { endOf } from '../core/time/steps.js';
import { UNITS } from '../core/time/units.js';
import { dayNumber } from '../core/time/wall.js';
import type { DaySet } from '../core/time/workdays.js';
import { endOfGap, toInstant, toWall, type Zone } from '../core/time/zone.js';
import { firstIndex } from '../core/util/lists.js';
import { SAMPLE, zoneFor } from '../core/values/index.js';
import { applyStep } from './bounds.js';
import type { RangePlan, TimeOperand } from './ranges.js';

/** A time interval in epoch milliseconds, which includes its start and excludes its end. */
export interface Interval {
  readonly start: number;
  readonly end: number;
}

/** Keeps intervals sorted, and merges those that touch or overlap. */
export class IntervalSet {
  readonly all: Interval[] = [];

  /** Adds an interval, and returns the parts of it that the set already contained. */
  add({ start, end }: Interval): Interval[] {
    const { all } = this;
    if (end <= start) return [];
    const from = firstIndex(all, (each) => each.end >= start);
    const to = firstIndex(all, (each) => each.start > end, from);
    const merged = { start: Math.min(start, all[from]?.start ?? start), end: Math.max(end, all[to - 1]?.end ?? end) };
    return all
      .splice(from, to - from, merged)
      .map((each) => ({ start: Math.max(start, each.start), end: Math.min(end, each.end) }))
      .filter((each) => each.start < each.end);
  }

  /** Returns the gaps between the intervals of the set. */
  gaps(): Interval[] {
    return this.all.slice(1).map(({ start }, index) => ({ start: (this.all[index] as Interval).end, end: start }));
  }
}

/** Returns the parts of `intervals` that fall on `days`. A day that the calendar does not cover is kept. */
export function restrictToDays(intervals: readonly Interval[], zone: Zone, days: DaySet): Interval[] {
  const kept = new IntervalSet();
  for (const { start, end } of intervals) {
    for (let from = start; from < end; ) {
      const to = Math.min(end, Math.max(from, endOf(zone, from, UNITS.day)) + 1);
      if (orNothing(() => days.has(dayNumber(toWall(zone, from)))) ?? true) kept.add({ start: from, end: to });
      from = to;
    }
  }
  return kept.all;
}

type Side = { period: PrintedInterval; ms: number; epochMs: number };

const FIELDS = ['year', 'month', 'day', 'hour', 'minute', 'second', 'millisecond'];

/** Returns the smallest field of an operand, such as `second` for `'$<yyyy-mm-dd> 23:59:59'`. */
export const finestFieldOf = ({ chain, tail }: TimeOperand, printedTimes: readonly MacroTime[]) =>
  FIELDS[FIELDS.indexOf((printedTimes[chain.at(-1) as number] as MacroTime).shape.finest) + tail.counts.length];

/** Returns the period that an operand stands for, or undefined if the dry run does not know its time. */
function findPeriod(operand: TimeOperand, printedTimes: readonly MacroTime[], isOnItsOwn: boolean) {
  const chain = operand.chain.map((index) => printedTimes[index] as MacroTime);
  const { macro, time, result } = chain.at(-1) as MacroTime;
  if (chain.some(({ origin }) => origin & SAMPLE)) return undefined;
  const printed = intervalOfChain(chain, operand.tail, isOnItsOwn, macro.scope);
  if (!printed) return undefined;
  const { start, end, zone, isWall } = printed;
  const lacksOffset = () => /^[^(]*:\d\d(\.\d+)?'?$/.test(macro.text) && !/:\d\d(\.\d+)? ?[+-]/.test(macro.text);
  let period = printed;
  if (isWall && operand.offsetMs !== undefined)
    period = { start: start - operand.offsetMs, end: end - operand.offsetMs, zone, isWall: false };
  // The database reads a Date that is written without its UTC offset as local time.
  else if (!isWall && time.output.kind === 'date' && lacksOffset()) {
    const written = zoneFor(result.value instanceof Date ? result.value : new Date(start), macro.scope);
    period = { start: toWall(written, start), end: toWall(written, start) + end - start, zone: written, isWall: true };
  }
  return operand.steps.reduce((before, step) => applyStep(before, step, isOnItsOwn, macro.scope), period);
}

/** Returns the intervals that a range covers: none if the range is empty, and undefined if it is not understood. */
export function findCovered({ items, bounds }: RangePlan, printedTimes: readonly MacroTime[]): Interval[] | undefined {
  if (items.length > 0) {
    const covered: Interval[] = [];
    for (const operand of items) {
      const period = findPeriod(operand, printedTimes, true);
      if (!period) return undefined;
      if (period.start < period.end) covered.push(...instantsBetween(period, period.start, period, period.end));
    }
    return covered;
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
  const sharesWallClock = lower.period.isWall && upper.period.isWall && lower.period.zone === upper.period.zone;
  const isEmpty = sharesWallClock ? lower.ms >= upper.ms : lower.epochMs >= upper.epochMs;
  return isEmpty ? [] : instantsBetween(lower.period, lower.ms, upper.period, upper.ms);
}
