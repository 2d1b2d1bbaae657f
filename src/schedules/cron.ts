// Parses a cron expression into a series of wall-clock times. `firings.ts` places those times in a time zone.

import { type Advice, badOption, checkLimit, optionHint, quote } from '../core/errors/index.js';
import type { Scheduler } from '../core/options/types.js';
import { DAY_MS, FIRST_DAY } from '../core/time/wall.js';
import { Cache, copyForCache } from '../core/util/cache.js';
import { CRON_FIELDS, CronReader, type DayRule } from './cron-fields.js';
import { createCronSeries } from './cron-search.js';
import { type WallSeries, withLastInterval } from './firings.js';

/** The fields of an expression. Five fields are Unix cron, and six or seven are Quartz or Spring. */
type Fields = ReturnType<typeof splitFields>;

const isRestricted = (field: string) => field !== '*' && field !== '?';
const hasStar = (field: string) => /^[*/]|,\*(\/1)?(,|$)/.test(field);
const countQuestionMarks = (text: string) => text.split('?').length - 1;

/** Returns true for a weekday step that lands on 7, such as `1/2`. Some systems stop at 6, and so skip Sunday. */
function stepsToSunday(item: string): boolean {
  const [, first = 0, step] = /^(\d+)\/(\d+)$/.exec(item) ?? [];
  return Number(first) > 0 && (7 - Number(first)) % Number(step) === 0;
}

const FORMS = "Write five fields, as in '30 2 * * MON-FRI', or six with the seconds first.";
const NICKNAMES = new Map([
  ['@yearly', '0 0 1 1 *'],
  ['@annually', '0 0 1 1 *'],
  ['@monthly', '0 0 1 * *'],
  ['@weekly', '0 0 * * 0'],
  ['@daily', '0 0 * * *'],
  ['@midnight', '0 0 * * *'],
  ['@hourly', '0 * * * *'],
]);

/** The expressions to refuse, in order: typing mistakes first, and then forms that schedulers read differently. */
const REFUSED_FORMS: readonly (readonly [applies: (fields: Fields) => boolean, reason: string, hint: string])[] = [
  [
    ({ all }) => /^(CRON_)?TZ\b/i.test(all.join()),
    'starts with a time zone',
    "Give the zone as timeZone. For cronie's CRON_TZ, also give the scheduler kubernetes, whose rule it follows.",
  ],
  [
    ({ all }) => /^cron,?\(/i.test(all.join()),
    "is in AWS's form, which has no seconds",
    "Write 0 and then its fields, as in '0 30 2 * * ? *' for cron(30 2 * * ? *).",
  ],
  [
    ({ all }) => /(^|,)H\b/i.test(all.join()),
    "has Jenkins's H, a hash of the job's name",
    'Write the number that Jenkins chose.',
  ],
  [
    ({ day }) => /L-\d/i.test(day),
    "counts back from the month's last day, which is not supported",
    'For L-1, write * and give onWorkdays: [-2] with calendar: { weekend: [] }.',
  ],
  [
    ({ all }) =>
      all.slice(5).some((field) => /^[~./$]+[a-z]|^(?!mon|tue|wed|thu|fri|sat|sun)[a-z][a-z_]+[\w./]*$/i.test(field)),
    'has a command after its fields',
    'Give only the times.',
  ],
  [
    ({ all }) => all.length > 4 && all.some((field) => /^[,-]|[,-]$/.test(field)),
    'has a space in a list or a range',
    'Write it as in 1,5 or 1-5.',
  ],
  [
    ({ all }) => all[0]?.startsWith('@') === true,
    'is not a known schedule name',
    `Write one of ${[...NICKNAMES.keys()].join(', ')} alone. For a step of time, ${optionHint('stepSchedule')}.`,
  ],
  [
    ({ all }) => all.length < 5 || all.length > 7,
    'does not have five, six or seven fields',
    `${FORMS} For a step of time, ${optionHint('stepSchedule')}.`,
  ],
  [
    ({ hasSeconds, scheduler }) => hasSeconds && scheduler === 'airflow',
    'has seconds, which Airflow puts last',
    'Write five fields.',
  ],
  [
    ({ all }) => all.some((field) => /[:+]/.test(field)),
    'has : or +, which is not cron syntax',
    "Write a time as in '30 2 * * *'.",
  ],
  [
    ({ all, day, weekday }) => countQuestionMarks(all.join('')) > Number(day === '?') + Number(weekday === '?'),
    'has ? where it is not the whole of a day field',
    "Six fields start with the seconds, as in '0 30 2 * * ?'.",
  ],
  [
    ({ hasSeconds, day, weekday }) =>
      [day, weekday].every(isRestricted) && (hasSeconds || [day, weekday].some(hasStar)),
    'restricts both the day and the weekday, which systems combine differently',
    'Write * or ? for one of them. For the first Monday, write MON#1.',
  ],
  [
    ({ weekday }) => /[a-z][^,]*\//i.test(weekday),
    'has a step on the names of weekdays, which Quartz ignores',
    'List the days, as in MON,WED,FRI.',
  ],
  [
    ({ month }) => /[a-z][^,]*\//i.test(month),
    'has a step on the names of months, which Quartz ignores',
    'List the months, as in FEB,MAY,AUG,NOV.',
  ],
  [
    // Spring's week starts on Monday, so its `*/2` does too, and its `SUN-SUN` is the whole week.
    ({ hasSeconds, scheduler, weekday }) =>
      scheduler === 'spring'
        ? /(^|,)\*?\/|(7|sun)-(7|sun)/i.test(weekday)
        : !hasSeconds && weekday.split(',').some(stepsToSunday),
    'has a step or range of weekdays, and systems differ on where it meets Sunday',
    'List the days, as in MON,WED,FRI.',
  ],
  [
    ({ hasSeconds, weekday }) => hasSeconds && /-\w+[#L]/i.test(weekday),
    'has # or L after a range, which Quartz ignores',
    'Give one expression for each weekday, as in MON#1. For the first working day, give onWorkdays: [1].',
  ],
  [
    ({ year }) => /(^|,)\*?\//.test(year),
    'has a step on all years, and systems differ on where that starts',
    'Give the first year, as in 2024/2.',
  ],
  [
    ({ hasSeconds, scheduler, all, weekday, countsFromMonday }) =>
      hasSeconds &&
      scheduler !== 'spring' &&
      /(?<!#)\d/.test(weekday) &&
      (countsFromMonday || !all.includes('?') || /(^|[,-])0(?!\d)/.test(weekday)),
    'has the number of a weekday, and 1 is Sunday in Quartz but Monday in DataWorks and Spring',
    'Write its name, as in MON-FRI. For Spring, give the scheduler spring.',
  ],
];

/** `countsFromMonday` says that weekday 1 is known to be Monday, as in DataWorks. In Quartz it is Sunday. */
export function splitFields(expression: string, countsFromMonday = false, scheduler?: Scheduler) {
  const all = (NICKNAMES.get(expression.toLowerCase()) ?? expression).split(/\s+/);
  const hasSeconds = all.length > 5;
  const seven = hasSeconds ? all : ['0', ...all];
  const [second = '', minute = '', hour = '', day = '*', month = '*', weekday = '*', year = '*'] = seven;
  return { hasSeconds, scheduler, all, second, minute, hour, day, month, weekday, year, countsFromMonday };
}

/** Returns the rules for days. If both the day and the weekday are restricted, Unix cron fires when either matches. */
function daysOfCron({ hasSeconds, scheduler, day, weekday }: Fields, reader: CronReader): DayRule[] {
  const isQuartz = hasSeconds && scheduler !== 'spring';
  const field = isQuartz ? CRON_FIELDS.quartzWeekday : CRON_FIELDS.unixWeekday;
  const weekdayItems = isQuartz && /^L$/i.test(weekday) ? ['SAT'] : weekday.split(',');
  const days = day.split(',').map((item) => reader.parseDay(item));
  const weekdays = weekdayItems.map((item) => reader.parseWeekday(item, field));
  if (!isRestricted(weekday)) return days;
  return isRestricted(day) ? [...days, ...weekdays] : weekdays;
}

function readCron(expression: string, countsFromMonday: boolean, scheduler?: Scheduler): WallSeries {
  const refuse = (reason: string, hint: Advice) => badOption(`The schedule ${quote(expression)} ${reason}.`, hint);
  const fields = splitFields(expression, countsFromMonday, scheduler);
  const [, reason, hint = ''] = REFUSED_FORMS.find(([applies]) => applies(fields)) ?? [];
  if (reason !== undefined) throw refuse(reason, hint);
  const reader = new CronReader(refuse, scheduler === 'airflow');
  const valuesOf = (name: keyof Fields & keyof typeof CRON_FIELDS) =>
    reader.parseValues(fields[name], CRON_FIELDS[name]);
  const [seconds, minutes, hours] = [valuesOf('second'), valuesOf('minute'), valuesOf('hour')];
  const days = daysOfCron(fields, reader);
  const times = createCronSeries({ seconds, minutes, hours, days, months: valuesOf('month'), years: valuesOf('year') });
  if (times.next(FIRST_DAY * DAY_MS) === undefined) throw refuse('never fires', 'Check that its months have that day.');
  return {
    hasEveryHour: hours.every(Boolean),
    hasWildcard: fields.minute.startsWith('*') || fields.hour.startsWith('*'),
    scheduler: scheduler ?? (fields.hasSeconds && expression.includes('?') ? 'quartz' : 'unix'),
    ...withLastInterval(times),
  };
}

/** A compiled expression takes about 12 kB, whatever its length. */
const matchers = new Cache<string, WallSeries>(100);

export function compileCron(expression: string, countsFromMonday: boolean, scheduler?: Scheduler): WallSeries {
  const key = countsFromMonday || scheduler ? `${expression}\0${countsFromMonday}${scheduler}` : expression;
  const known = matchers.get(key);
  if (known) return known;
  checkLimit('cron', expression.length);
  return matchers.set(copyForCache(key), readCron(copyForCache(expression.trim()), countsFromMonday, scheduler));
}
