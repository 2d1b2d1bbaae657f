// Finds the period that a printed time stands for, for `match`. It runs the date steps as a render does.

import { badOption, optionHint } from '../core/errors/index.js';
import { AS_DATE, DatePipeline } from '../core/evaluate/date-pipeline.js';
import { type ResolvedStep, Result, type TimeOrigin } from '../core/evaluate/result.js';
import { Scope, type WindowBounds } from '../core/evaluate/scope.js';
import type { Options } from '../core/options/types.js';
import { instantsBetween, intervalOfChain, periodAround } from '../core/split-dates/printed-interval.js';
import type { PrintedTime } from '../core/split-dates/printed-time.js';
import type { Level } from '../core/time/pattern/period.js';
import { DAY_MS } from '../core/time/wall.js';
import { firstWhere } from '../core/util/lists.js';
import { CONSTANT } from '../core/values/index.js';
import { timetableOf } from '../schedules/timetable.js';
import { WindowCalculator } from '../schedules/window.js';
import type { Interval } from './intervals.js';

/** A period, with the start times of some runs that print it. */
type PrintedPeriod = Interval & { readonly startTimes: readonly number[] };

const MONTH_MS = 30.436875 * DAY_MS;
const MONTHS_IN: Readonly<Record<string, number>> = { month: 1, quarter: 3, half_year: 6, year: 12 };

/** Returns the average length of a unit. */
export function lengthOf(unit: Level | 'workday', scope: Scope): number {
  if (unit === 'workday') return (DAY_MS * 7) / 5;
  const months = MONTHS_IN[unit.replace(/^(fiscal|iso|us)_/, '')];
  if (months) return months * MONTH_MS;
  const { start, end } = periodAround(0, unit, scope);
  return end - start;
}

/** Returns the unit that a step rounds to, such as the month for `endOf(MONTH)` and for `workday(1)`. */
function roundingOf(step: ResolvedStep) {
  if (step.kind === 'shift' || step.kind === 'zone') return undefined;
  if (step.kind === 'workday') return { period: 'month' as const };
  return { period: step.period, ...('size' in step && { size: step.size }) };
}

/** Returns the rounding step with the longest unit, or undefined if no step rounds. */
export function findCoarsestRounding({ steps }: TimeOrigin, scope: Scope) {
  const roundings = steps.flatMap((step, index) => {
    const unit = roundingOf(step);
    return unit ? { unit, index, lengthMs: lengthOf(unit.period, scope) * (unit.size ?? 1) } : [];
  });
  return roundings.sort((a, b) => b.lengthMs - a.lengthMs || b.index - a.index)[0];
}

/** Returns a function that applies the steps to an instant. */
export function linkSteps(steps: readonly ResolvedStep[], scope: Scope): (epochMs: number) => number {
  const pipeline = new DatePipeline(steps, AS_DATE);
  return (epochMs) => Number(pipeline.from(scope, new Result(new Date(epochMs), CONSTANT)).value);
}

/** Returns the clock at which `timeAt` reaches `targetMs`, by binary search. */
function findClock(timeAt: (clockMs: number) => number, targetMs: number): number {
  let [low, high] = [targetMs - 1, targetMs];
  for (let step = DAY_MS; timeAt(high) < targetMs; step *= 2) [low, high] = [high, high + step];
  for (let step = DAY_MS; timeAt(low) >= targetMs; step *= 2) [low, high] = [low - step, low];
  return firstWhere(low + 1, high - 1, (clockMs) => timeAt(clockMs) >= targetMs);
}

/** Returns the period of the smallest printed field around `epochMs`. A repeated hour can give two intervals. */
function fieldAround(printed: PrintedTime, epochMs: number, scope: Scope): Interval[] {
  const chain = [{ ...printed, time: { ...printed.time, epochMs } }];
  const field = intervalOfChain(chain, { counts: [], rest: '' }, false, scope);
  return field ? instantsBetween(field, field.start, field, field.end).filter(({ start, end }) => start < end) : [];
}

/**
 * For a time with a rounding step, returns a function that widens the printed period to the step's unit. For example,
 * `2024-03-31` with `endOf(MONTH)` is widened to all of March. That function returns undefined if no run could print
 * the period, as for `2024-03-30`. `startAt` converts a clock to the time that the steps start from.
 */
function linkRounding({ time, shape }: PrintedTime, startAt: (clockMs: number) => number, scope: Scope) {
  const rounding = findCoarsestRounding(time, scope);
  if (!rounding) return undefined;
  const { unit, index, lengthMs } = rounding;
  const [before, after] = [time.steps.slice(0, index), time.steps.slice(index + 1).filter((step) => !roundingOf(step))];
  const zones = before.filter(({ kind }) => kind === 'zone');
  const link = (...steps: ResolvedStep[]) => linkSteps(steps, scope);
  const [printedAt, roundedAt] = [link(...time.steps), link(...time.steps.slice(0, index + 1))];
  const shiftOn = link(...zones, ...after);
  const [startOf, endOf] = [link(...zones, { kind: 'startOf', ...unit }), link(...zones, { kind: 'endOf', ...unit })];
  const sumShifts = (steps: readonly ResolvedStep[]) =>
    steps.reduce((sum, step) => sum + (step.kind === 'shift' ? step.amount * lengthOf(step.unit, scope) : 0), 0);
  // Shifts around the rounding step can move the period's start and end. For example,
  // `-3, MONTH, startOf(YEAR), 3, MONTH` gives a year that starts in April.
  const movesBounds = sumShifts(before) % lengthMs !== 0 && sumShifts(time.steps) % lengthMs === 0;

  function unitOf(startMs: number): Interval {
    const roundedMs = roundedAt(startMs);
    const times = [printedAt(startMs), shiftOn(roundedMs)];
    const moved = movesBounds && { start: shiftOn(startOf(roundedMs)), end: shiftOn(endOf(roundedMs) + 1) };
    if (moved && moved.start < moved.end) return moved;
    // A later step can leave the unit, as startOf(WEEK) does after startOf(MONTH). The period then has both units.
    return { start: startOf(Math.min(...times)), end: endOf(Math.max(...times)) + 1 };
  }

  const timeAt = (clockMs: number) => printedAt(startAt(clockMs));
  return (field: Interval): PrintedPeriod | undefined => {
    const startTimes = [findClock(timeAt, field.start), findClock(timeAt, field.end) - 1]
      .filter((clockMs) => field.start <= timeAt(clockMs) && timeAt(clockMs) < field.end)
      .map(startAt);
    const period = spanOf(lengthMs < lengthOf(shape.finest, scope) ? [field] : startTimes.map(unitOf));
    return startTimes.length > 0 ? { ...period, startTimes } : undefined;
  };
}

/** Returns the shortest interval that contains all the given intervals. */
export const spanOf = (intervals: readonly Interval[]): Interval => ({
  start: Math.min(...intervals.map(({ start }) => start)),
  end: Math.max(...intervals.map(({ end }) => end)),
});

/**
 * Returns a function that gives the window of the latest run at or before a clock time. The options `since` and `until`
 * are ignored, so the window follows the schedule.
 */
function linkWindows(options: Options, defaults: Options): (clockMs: number) => WindowBounds {
  const scope = new Scope(options, defaults);
  if (scope.option('schedule') === undefined)
    throw badOption(
      "A time from the window's start needs the schedule, to tell when its period ends.",
      `${optionHint('addSchedule')}.`,
    );
  const timetable = timetableOf(scope);
  const { since: _since, until: _until, ...window } = scope.windowOption() ?? {};
  const { window: _window, ...otherDefaults } = defaults;
  return (clockMs) => {
    const clock = new Date(timetable.floor(clockMs) ?? clockMs);
    return new WindowCalculator(new Scope({ ...options, window, clock }, otherDefaults)).find();
  };
}

/**
 * Returns a function that converts a time that was read from the text to the periods that it can mean. A period is kept
 * only if `isPrinted` confirms that a run in that period would print the text. `finest` is the smallest part of the
 * template's main date, such as `$<dd>` in `$<yyyy>/$<mm>/$<dd>`.
 */
export function linkPeriods(finest: PrintedTime, scope: Scope, options: Options, defaults: Options) {
  const { time, shape } = finest;
  // A Date is printed to the second.
  const printed = time.output.kind === 'date' ? { ...finest, shape: { ...shape, finest: 'second' as const } } : finest;
  const windowAt = time.start?.startsWith('window.start') ? linkWindows(options, defaults) : undefined;
  const startAt = (clockMs: number) => windowAt?.(clockMs).start.getTime() ?? clockMs;
  const widen = linkRounding(finest, startAt, scope);
  const applySteps = linkSteps(time.steps, scope);
  const isShifted = time.steps.some(({ kind }) => kind === 'shift');
  const periodOf =
    widen ?? (({ start, end }: Interval): PrintedPeriod => ({ start, end, startTimes: [start, end - 1] }));

  /** Returns the end of the last window that prints a time in `field`, moved by the time's steps. */
  function endOfShiftedWindow(field: Interval): number {
    const last = isShifted && windowAt?.(findClock((clockMs) => applySteps(startAt(clockMs)), field.end) - 1);
    if (!last || applySteps(+last.start) < field.start) return field.start;
    const endMs = applySteps(+last.end);
    // A rounded time stands for a whole period, so the window ends where the next text's period starts.
    return widen ? (widen(spanOf(fieldAround(printed, endMs, scope)))?.start ?? field.start) : endMs;
  }

  return (epochMs: number, isPrinted: (startMs: number) => boolean): Interval[] =>
    fieldAround(printed, epochMs, scope).flatMap((field) => {
      const period = periodOf(field);
      if (!period?.startTimes.some(isPrinted)) return [];
      const { start, end } = period;
      if (!windowAt) return { start, end };
      return { start, end: Math.max(end, +windowAt(findClock(startAt, end) - 1).end, endOfShiftedWindow(field)) };
    });
}
