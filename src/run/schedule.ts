// The option `schedule`, and the window that it gives a run.

import { badOption } from '../errors/index.js';
import { flavorNamed } from '../syntax/flavors/index.js';
import { toWall } from '../time/instant.js';
import { cronOf } from '../time/schedule/cron.js';
import { parseEvery, stepsFrom } from '../time/schedule/every.js';
import { firingsOf, type Series } from '../time/schedule/firings.js';
import { isInRange } from '../time/wall.js';
import { workdaysOf } from './calendar.js';
import { readTime } from './clock.js';
import { measureOf } from './fiscal.js';
import type { Scope } from './scope.js';

/** The times of the scope's schedule. */
export function seriesOf(scope: Scope, schedule = scope.option('schedule')): Series {
  if (schedule === undefined) {
    const hint = "Add one to the options, as in schedule: '30 2 * * *'.";
    throw badOption('This needs a schedule, and there is none.', hint);
  }
  if (typeof schedule === 'string')
    return firingsOf(
      cronOf(schedule, flavorNamed(scope.option('flavor') ?? null).countsFromMonday === true),
      scope.zone(),
    );
  const { count, unit } = parseEvery(schedule.every);
  const step = unit === 'workday' ? workdaysOf(scope.option('calendar')) : measureOf(unit, scope);
  return stepsFrom(readTime(schedule.from, 'The start "from"'), count, step, scope.zone());
}

/** In epoch milliseconds. */
export interface Bounds {
  readonly start: number;
  readonly end: number;
}

function findBounds(scope: Scope): Bounds {
  const series = seriesOf(scope);
  if (!scope.hasOwnClock()) {
    const reason =
      "A window needs the run's planned time, since an early start or a late retry would load another run's rows.";
    const hint =
      'Pass the planned time as clock or --at. To use the real time on purpose, pass systemClock or --at now.';
    throw scope.lacking(badOption(reason, hint));
  }
  toWall(scope.zone(), scope.now());
  const end = series.floor(scope.now());
  const start = end === undefined ? undefined : series.floor(end - 1);
  if (end !== undefined && start !== undefined && isInRange(start)) return { start, end };
  const hint = 'Check the clock, and the years of the schedule.';
  throw badOption('The schedule does not have two times up to the clock, so there is no window.', hint);
}

/** The schedule's latest time at or before the clock, and the one before that. */
export function boundsOf({ base: scope }: Scope): Bounds {
  scope.window ??= findBounds(scope);
  return scope.window;
}
