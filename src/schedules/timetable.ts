// Builds the series of run times from the `schedule` option.

import { badOption, checkLimit } from '../core/errors/index.js';
import { measureOf } from '../core/evaluate/fiscal.js';
import type { Scope } from '../core/evaluate/scope.js';
import { workdaysOf } from '../core/options/calendar.js';
import { readTime } from '../core/options/clock.js';
import type { CronSchedule } from '../core/options/types.js';
import type { Series } from '../core/time/series.js';
import { endOf, startOf } from '../core/time/steps.js';
import { UNITS } from '../core/time/units.js';
import { dayNumber } from '../core/time/wall.js';
import { toWall, type Zone } from '../core/time/zone.js';
import { compileCron } from './cron.js';
import { createStepSeries, parseDuration } from './every.js';
import { firingsOf, unionOf } from './firings.js';
import { isStepSchedule, schedulerNamed } from './options.js';

/** The times at which a job runs. */
interface Timetable extends Series {
  /** With `onWorkdays`, all times at which the scheduler starts the job, including those on days off. */
  readonly started?: Series;
}

/** Returns true if the scheduler's latest start was on a day that `onWorkdays` leaves out. */
export function isDayOff({ started, floor }: Timetable, nowMs: number): boolean {
  return started !== undefined && started.floor(nowMs) !== floor(nowMs);
}

/** After this many rejected days in a row, the schedule is assumed never to fire. */
const MOST_MISSES = 2_000;

/** Returns the times of a series that fall on a day that `isRunDay` accepts. */
function filterByDay(series: Series, zone: Zone, isRunDay: (day: number) => boolean): Series {
  const search = (side: keyof Series) => (fromMs: number, limitMs?: number) => {
    const isBackward = side === 'floor';
    let epochMs = series[side](fromMs);
    for (let misses = 0; misses < MOST_MISSES; misses++) {
      if (epochMs === undefined) return undefined;
      if (limitMs !== undefined && (isBackward ? epochMs < limitMs : epochMs > limitMs)) return undefined;
      if (isRunDay(dayNumber(toWall(zone, epochMs)))) return epochMs;
      epochMs = isBackward
        ? series.floor(startOf(zone, epochMs, UNITS.day) - 1)
        : series.next(Math.max(epochMs, endOf(zone, epochMs, UNITS.day)));
    }
    throw badOption('The schedule never fires on a day that onWorkdays allows.', 'Write * * * for its days.');
  };
  return { floor: search('floor'), next: search('next') };
}

function cronTimetable({ cron, onWorkdays, scheduler }: CronSchedule, scope: Scope): Timetable {
  const countsFromMonday = scope.option('flavor') === 'dataworks';
  const zone = scope.zone();
  const firings = (each: string) =>
    firingsOf(compileCron(each, countsFromMonday, scheduler && schedulerNamed(scheduler)), zone);
  if (typeof cron !== 'string') checkLimit('crons', cron.length);
  const started = typeof cron === 'string' ? firings(cron) : unionOf(cron.map(firings));
  if (!onWorkdays) return started;
  const days = workdaysOf(scope.option('calendar'));
  const isRunDay = (day: number) =>
    onWorkdays === true ? days.has(day) : onWorkdays.some((count) => days.nthOfMonth(day, count) === day);
  return { ...filterByDay(started, zone, isRunDay), started };
}

/** Returns the run times of the scope's schedule. */
export function timetableOf(scope: Scope): Timetable {
  const schedule = scope.option('schedule');
  if (schedule === undefined) {
    const hint = "Add one to the options, as in schedule: '30 2 * * *'.";
    throw badOption('This needs a schedule, and there is none.', hint);
  }
  if (typeof schedule === 'string' || Array.isArray(schedule)) return cronTimetable({ cron: schedule }, scope);
  if (!isStepSchedule(schedule)) return cronTimetable(schedule as CronSchedule, scope);
  const { count, unit } = parseDuration(schedule.every);
  const step = unit === 'workday' ? workdaysOf(scope.option('calendar')) : measureOf(unit, scope);
  return createStepSeries(readTime(schedule.from, 'The start "from"'), count, step, scope.zone());
}
