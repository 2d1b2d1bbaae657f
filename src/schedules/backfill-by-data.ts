// Backfills a range of data: cuts the range from `since` to `until` into consecutive windows that cover it exactly.

import { badOption, orNothing } from '../core/errors/index.js';
import { Scope } from '../core/evaluate/scope.js';
import { clockOf, storableTime, timeAt } from '../core/options/clock.js';
import type { Options, Time, WindowOptions } from '../core/options/types.js';
import { compareInstants, nanosOf } from '../core/time/exact-time.js';
import { toWall } from '../core/time/zone.js';
import { placeAsData } from '../core/values/index.js';
import { isStepSchedule } from './options.js';
import { timetableOf } from './timetable.js';
import { WindowCalculator } from './window.js';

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
      'A backfill by its data needs both since and until, as times.',
      "Give them as in window: { since: '2024-01-01', until: '2025-01-01' }.",
    );
  const [start, end] = [placeAsData(since, scope), placeAsData(until, scope)];
  if (compareInstants(start, end) <= 0) return [start, end];
  throw badOption('The end "until" is before the start "since".', "Swap them. To go backwards, add order: 'newest'.");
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
export function planDataBackfill(given: Options, every: string | undefined): Iterable<Options> {
  const [since, until] = rangeOf(new Scope(given));
  const [sinceMs, untilMs] = [since.getTime(), until.getTime() + Math.sign(nanosOf(until))];
  const options = every === undefined ? given : withStepSchedule(given, every, sinceMs);
  const scope = new Scope(options);
  for (const epochMs of [sinceMs, untilMs]) toWall(scope.zone(), epochMs);
  const [timetable, windows] = [timetableOf(scope), new WindowCalculator(scope)];
  // The runs between these two times have windows that end inside the range.
  const [firstMs, lastMs] = [windows.firstRunEndingAfter(sinceMs), windows.firstRunEndingAfter(untilMs - 1) - 1];
  const cutAt = (timeMs: number | undefined) =>
    timeMs !== undefined && timeMs >= firstMs && timeMs <= lastMs
      ? Math.max(sinceMs, windows.endAt(timeMs))
      : undefined;
  const cutAfter = (edgeMs: number) => cutAt(findRunEndingAfter(edgeMs, lastMs)) ?? untilMs;
  const cutBefore = (edgeMs: number) =>
    cutAt(timetable.floor(windows.firstRunEndingAfter(edgeMs - 1) - 1, firstMs)) ?? sinceMs;

  function findRunEndingAfter(edgeMs: number, limitMs?: number): number | undefined {
    let timeMs = timetable.next(windows.firstRunEndingAfter(edgeMs) - 1, limitMs);
    // Where the clocks go back from 03:45 to 02:45, a later run is aligned to an hour that had already ended.
    while (timeMs !== undefined && windows.endAt(timeMs) <= edgeMs) timeMs = timetable.next(timeMs, limitMs);
    return timeMs;
  }

  function runOf(startMs: number, endMs: number): Options {
    const timeMs = orNothing(() => findRunEndingAfter(endMs - 1)) ?? endMs;
    const bounds = {
      since: startMs === sinceMs ? since : new Date(startMs),
      until: endMs === untilMs ? until : new Date(endMs),
    };
    const runWindow: RunWindow = { ...options.window, ...bounds, lookback: null };
    return Object.assign({}, options, { clock: clockOf(timeAt(timeMs)), window: runWindow });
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
