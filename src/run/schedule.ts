// The times of the option `schedule`.

import { badOption, checkLimit } from '../errors/index.js';
import { flavorNamed } from '../syntax/flavors/index.js';
import { cronOf } from '../time/schedule/cron.js';
import { parseEvery, stepsFrom } from '../time/schedule/every.js';
import { firingsOf, type Series, unionOf } from '../time/schedule/firings.js';
import { onDays } from '../time/schedule/on-days.js';
import { workdaysOf } from './calendar.js';
import { readTime } from './clock.js';
import { measureOf } from './fiscal.js';
import { isStepSchedule, schedulerNamed } from './schedule-forms.js';
import type { Scope } from './scope.js';
import type { CronSchedule } from './types.js';

/** When a job runs. */
interface Timetable extends Series {
  /** When its scheduler starts it, where that is on other days too, since a scheduler knows no holidays. */
  readonly started?: Series;
}

function cronTimetable({ cron, onWorkdays, scheduler }: CronSchedule, scope: Scope): Timetable {
  const countsFromMonday = flavorNamed(scope.option('flavor') ?? null).countsFromMonday === true;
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
