// The times of the option `schedule`.

import { badOption, checkLimit } from '../core/errors/index.js';
import { measureOf } from '../core/evaluate/fiscal.js';
import type { Scope } from '../core/evaluate/scope.js';
import { workdaysOf } from '../core/options/calendar.js';
import { readTime } from '../core/options/clock.js';
import type { CronSchedule } from '../core/options/types.js';
import type { Series } from '../core/time/series.js';
import { cronOf } from './cron.js';
import { parseEvery, stepsFrom } from './every.js';
import { firingsOf, unionOf } from './firings.js';
import { onDays } from './on-days.js';
import { isStepSchedule, schedulerNamed } from './options.js';

/** When a job runs. */
interface Timetable extends Series {
  /** When its scheduler starts it, where that is on other days too, since a scheduler knows no holidays. */
  readonly started?: Series;
}

function cronTimetable({ cron, onWorkdays, scheduler }: CronSchedule, scope: Scope): Timetable {
  const countsFromMonday = scope.option('flavor') === 'dataworks';
  const zone = scope.zone();
  const firings = (each: string) =>
    firingsOf(cronOf(each, countsFromMonday), zone, scheduler && schedulerNamed(scheduler));
  if (typeof cron !== 'string') checkLimit('crons', cron.length);
  const started = typeof cron === 'string' ? firings(cron) : unionOf(cron.map(firings));
  if (!onWorkdays) return started;
  const days = workdaysOf(scope.option('calendar'));
  const isRunDay = (day: number) =>
    onWorkdays === true ? days.has(day) : onWorkdays.some((count) => days.nthOfMonth(day, count) === day);
  return { ...onDays(started, zone, isRunDay), started };
}

/** The times of the scope's schedule. */
export function timetableOf(scope: Scope): Timetable {
  const schedule = scope.option('schedule');
  if (schedule === undefined) {
    const hint = "Add one to the options, as in schedule: '30 2 * * *'.";
    throw badOption('This needs a schedule, and there is none.', hint);
  }
  if (typeof schedule === 'string' || Array.isArray(schedule)) return cronTimetable({ cron: schedule }, scope);
  if (!isStepSchedule(schedule)) return cronTimetable(schedule as CronSchedule, scope);
  const { count, unit } = parseEvery(schedule.every);
  const step = unit === 'workday' ? workdaysOf(scope.option('calendar')) : measureOf(unit, scope);
  return stepsFrom(readTime(schedule.from, 'The start "from"'), count, step, scope.zone());
}
