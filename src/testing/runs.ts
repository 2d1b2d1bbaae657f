// Lists the times at which the scheduler starts a job during a test.

import { badOption, checkLimit } from '../core/errors/index.js';
import { Scope, type WindowBounds } from '../core/evaluate/scope.js';
import { clockOf, timeAt } from '../core/options/clock.js';
import type { Options } from '../core/options/types.js';
import { SECOND_MS } from '../core/time/wall.js';
import { planRuns } from '../language.js';
import type { Plan } from '../schedules/backfill.js';
import type { Duration } from '../schedules/every.js';
import { timetableOf } from '../schedules/timetable.js';
import { shiftInScope, WindowCalculator } from '../schedules/window.js';

/** One start of the job. On a day off, or where `align` leaves nothing to load, its window is empty. */
export interface Start {
  readonly timeMs: number;
  readonly options: Options;
  /** Undefined for the first run, whose window may lie outside the calendar's years. */
  readonly window: WindowBounds | undefined;
}

/** Returns the runs of the range, and every start from the first of them until the last test row must have arrived. */
export function listStarts({ from, to, ...job }: Plan, within: Duration | undefined) {
  const scope = new Scope(job);
  const times: number[] = [];
  for (const run of planRuns({ ...job, from, to })) checkLimit('runs', times.push(new Scope(run).now()));
  const [firstMs, lastMs = 0] = [times[0], times.at(-1)];
  if (firstMs === undefined) throw badOption('The range has no run.', 'Widen it, or check the schedule.');
  const timetable = timetableOf(scope);
  const dueMs = within ? shiftInScope(scope, lastMs, within.count, within.unit) : lastMs;
  const optionsAt = (timeMs: number) => ({ ...job, clock: clockOf(timeAt(timeMs)) });
  const starts: Start[] = [{ timeMs: firstMs, options: optionsAt(firstMs), window: undefined }];
  for (let timeMs: number | undefined = firstMs, isDone = false; !isDone; ) {
    timeMs = (timetable.started ?? timetable).next(timeMs);
    if (timeMs === undefined)
      throw badOption('The schedule ends before the last rows are loaded.', 'Give an earlier "to".');
    const options = optionsAt(timeMs);
    const window = new WindowCalculator(new Scope(options)).find();
    checkLimit('runs', starts.push({ timeMs, options, window }));
    isDone = !window.isEmpty && window.end.getTime() > lastMs + SECOND_MS && timeMs >= dueMs;
  }
  return { starts, runs: starts.filter(({ timeMs, window }) => timeMs <= lastMs && !window?.isEmpty) };
}
