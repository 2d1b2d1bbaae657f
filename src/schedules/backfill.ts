// The runs of a backfill, chosen by their times or by the data that they load.

import { badOption, orNothing } from '../core/errors/index.js';
import { measureOf } from '../core/evaluate/fiscal.js';
import { Scope } from '../core/evaluate/scope.js';
import { clockOf, readClock, readTime, storableTime, timeAt } from '../core/options/clock.js';
import type { Clock, Options, Time, WindowOptions } from '../core/options/types.js';
import { compareInstants, nanosOf } from '../core/time/exact-time.js';
import type { Series } from '../core/time/series.js';
import { endOf } from '../core/time/steps.js';
import { isWallTime, placeInZone } from '../core/time/time-text.js';
import { UNITS } from '../core/time/units.js';
import { toWall, type Zone } from '../core/time/zone.js';
import { placeInDataZone } from '../core/values/index.js';
import { isStepSchedule, readWindow } from './options.js';
import { timetableOf } from './timetable.js';
import { WindowCalculator } from './window.js';

/** The options of a backfill together with its range, before they are checked. */
export interface Plan extends Options {
  readonly from?: Time | Clock<Time> | undefined;
  readonly to?: Time | Clock<Time> | undefined;
  readonly every?: string | undefined;
}

const SWAP_HINT = "Swap them. To go backwards, add order: 'newest'.";

type CreateScope = (options: Options) => Scope;

/** Returns the last instant of the range. A date without a time, such as `2024-03-31`, covers its whole day. */
function lastInstant(to: Plan['to'], zone: Zone): number {
  const reading = readTime(readClock(to ?? ''), 'The end "to"');
  const epochMs = placeInZone(reading, zone).getTime();
  const isBareDate = typeof to !== 'function' && isWallTime(reading) && !reading.hasTime;
  return isBareDate ? endOf(zone, epochMs, UNITS.day) : epochMs;
}

function* runsBetween(series: Series, fromMs: number, toMs: number, options: Options): Generator<Options> {
  const step = (ms: number) => (options.order === 'newest' ? series.floor(ms - 1, fromMs) : series.next(ms, toMs));
  let epochMs = step(options.order === 'newest' ? toMs + 1 : fromMs - 1);
  for (; epochMs !== undefined && epochMs >= fromMs && epochMs <= toMs; epochMs = step(epochMs)) {
    // A spread would give each run a different hidden class in V8, which makes every render slower.
    const run = Object.assign({}, options, { clock: clockOf(timeAt(epochMs)) });
    // Skip a run whose window `align` makes empty. If the window cannot be found, the run's render reports that.
    if (!options.window?.align || !orNothing(() => new WindowCalculator(new Scope(run)).find().isEmpty)) yield run;
  }
}

/** Returns the runs whose times are from `plan.from` to `plan.to`, both included. */
function byRuns(given: Options, plan: Plan, createScope: CreateScope): Iterable<Options> {
  const from = readClock(plan.from ?? '');
  const start = readTime(from, 'The start "from"');
  const schedule = plan.every === undefined ? given.schedule : { every: plan.every, from: storableTime(from) };
  const options = { ...given, schedule };
  const scope = createScope(options);
  const zone = scope.zone();
  const [fromMs, toMs] = [placeInZone(start, zone).getTime(), lastInstant(plan.to, zone)];
  for (const epochMs of [fromMs, toMs]) toWall(zone, epochMs);
  if (toMs < fromMs) throw badOption('The end "to" is before the start "from".', SWAP_HINT);
  return runsBetween(timetableOf(scope), fromMs, toMs, options);
}

/** Returns the options of each run. `given` holds the plan's checked options, without `from`, `to` and `every`. */
export function listBackfillRuns(given: Options, plan: Plan, createScope: CreateScope): Iterable<Options> {
  const { since, until } = readWindow(given.window ?? {});
  if (given.schedule === undefined && plan.every === undefined)
    throw badOption('A backfill needs a schedule or a step.', "Add schedule: '30 2 * * *' or every: '1 day'.");
  if (since === undefined && until === undefined) return byRuns(given, plan, createScope);
  if (plan.from === undefined && plan.to === undefined) return byData(given, plan.every);
  const hint = 'Give from and to for the times of the runs, or since and until for the data that they load.';
  throw badOption("A backfill cannot have from or to beside the window's since or until.", hint);
}

// A backfill by data cuts the range from `since` to `until` into consecutive windows that cover it exactly.

/** The `window` option of one backfill run. */
export interface RunWindow extends WindowOptions {
  readonly since: Date;
  readonly until: Date;
  readonly lookback: null;
}

function rangeOf(scope: Scope): [since: Date, until: Date] {
  const { since, until } = new WindowCalculator(scope).rules;
  if (since === undefined || until === undefined || until === 'clock')
    throw badOption(
      'A backfill of a data range needs both since and until, as times.',
      "Give them as in window: { since: '2024-01-01', until: '2025-01-01' }.",
    );
  const [start, end] = [placeInDataZone(since, scope), placeInDataZone(until, scope)];
  if (compareInstants(start, end) <= 0) return [start, end];
  throw badOption('The end "until" is before the start "since".', SWAP_HINT);
}

/** Returns the options with a step schedule built from `every`. A resumed backfill keeps its original start. */
function withStepSchedule(given: Options, every: string, sinceMs: number): Options {
  const { schedule, window: { lag, align, since } = {} } = given;
  const isResumed =
    isStepSchedule(schedule) && schedule.every === every && timetableOf(new Scope(given)).floor(sinceMs) === sinceMs;
  // Steps use the job's time zone, even if `since` was read in `dataZone`.
  const from = given.dataZone === undefined ? storableTime(since as Time) : timeAt(sinceMs);
  const window = { ...given.window, ...(lag && { lag: null }), ...(align && { align: null }) };
  return { ...given, schedule: isResumed ? schedule : { every, from }, window };
}

/** Returns the options of each run. The range is cut at each step of `every`, or else where a scheduled window ends. */
function byData(given: Options, every: string | undefined): Iterable<Options> {
  const [since, until] = rangeOf(new Scope(given));
  const [sinceMs, untilMs] = [since.getTime(), until.getTime() + Math.sign(nanosOf(until))];
  const options = every === undefined ? given : withStepSchedule(given, every, sinceMs);
  const scope = new Scope(options);
  for (const epochMs of [sinceMs, untilMs]) toWall(scope.zone(), epochMs);
  const [timetable, windows] = [timetableOf(scope), new WindowCalculator(scope)];
  // The runs between these two times have windows that end inside the range.
  const [firstMs, lastMs] = [firstRunEndingAfter(sinceMs), firstRunEndingAfter(untilMs - 1) - 1];
  const isInside = (ms: number | undefined): ms is number => ms !== undefined && ms >= firstMs && ms <= lastMs;
  const cutAt = (ms: number | undefined) => (isInside(ms) ? Math.max(sinceMs, windows.endAt(ms)) : undefined);
  const cutAfter = (edgeMs: number) => cutAt(findRunEndingAfter(edgeMs, lastMs)) ?? untilMs;
  const cutBefore = (edgeMs: number) => cutAt(timetable.floor(firstRunEndingAfter(edgeMs - 1) - 1, firstMs)) ?? sinceMs;

  function findRunEndingAfter(edgeMs: number, limitMs?: number): number | undefined {
    let timeMs = timetable.next(firstRunEndingAfter(edgeMs) - 1, limitMs);
    // Skip runs whose window still ends at or before `edgeMs`. This happens where the clocks go back from 03:45 to
    // 02:45, because `align` then rounds a later run down to an hour that had already ended.
    while (timeMs !== undefined && windows.endAt(timeMs) <= edgeMs) timeMs = timetable.next(timeMs, limitMs);
    return timeMs;
  }

  function runOf(startMs: number, endMs: number): Options {
    const timeMs = orNothing(() => findRunEndingAfter(endMs - 1)) ?? endMs;
    const start = startMs === sinceMs ? since : new Date(startMs);
    const end = endMs === untilMs ? until : new Date(endMs);
    const runWindow: RunWindow = { ...options.window, since: start, until: end, lookback: null };
    return Object.assign({}, options, { clock: clockOf(timeAt(timeMs)), window: runWindow });
  }

  /** Returns the earliest run time whose window would end after `boundMs`. */
  function firstRunEndingAfter(boundMs: number): number {
    const { align, lagMs } = windows.rules;
    return Math.max(boundMs, align ? endOf(scope.zone(), boundMs, measureOf(align, scope)) : boundMs) + 1 + lagMs;
  }

  return (function* () {
    if (compareInstants(since, until) === 0) return;
    const isNewest = options.order === 'newest';
    for (let edgeMs = isNewest ? untilMs : sinceMs; edgeMs !== (isNewest ? sinceMs : untilMs); ) {
      const cutMs = isNewest ? cutBefore(edgeMs) : cutAfter(edgeMs);
      yield runOf(Math.min(edgeMs, cutMs), Math.max(edgeMs, cutMs));
      edgeMs = cutMs;
    }
  })();
}
