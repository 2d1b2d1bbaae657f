// Parses a cron expression into a series of wall-clock times. `firings.ts` places those times in a time zone.

import { type Advice, badOption, checkLimit, optionHint, quote } from '../core/errors/index.js';
import { DAY_MS, FIRST_DAY } from '../core/time/wall.js';
import { Cache, copyForCache } from '../core/util/cache.js';
import { CRON_FIELDS, CronReader, type DaysOfMonth } from './cron-fields.js';
import { createCronSeries } from './cron-search.js';
import { type WallSeries, withLastInterval } from './firings.js';

/** The fields of an expression. Five fields are Unix cron, and six or seven are Quartz. */
interface Fields {
  readonly isQuartz: boolean;
  readonly all: readonly string[];
  readonly second: string;
  readonly minute: string;
  readonly hour: string;
  readonly day: string;
  readonly month: string;
  readonly weekday: string;
  readonly year: string;
  /** Whether weekday 1 is known to be Monday, as in DataWorks. In Quartz it is Sunday. */
  readonly countsFromMonday: boolean;
}

const isRestricted = (field: string) => field !== '*' && field !== '?';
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
    'is no name of a schedule',
    `Write one of ${[...NICKNAMES.keys()].join(', ')} alone. For a step of time, ${optionHint('stepSchedule')}.`,
  ],
  [
    ({ all }) => all.length < 5 || all.length > 7,
    'does not have five, six or seven fields',
    `${FORMS} For a step of time, ${optionHint('stepSchedule')}.`,
  ],
  [
    ({ all }) => all.some((field) => /[:+]/.test(field)),
    'has : or +, which is no part of cron',
    "Write a time as in '30 2 * * *'.",
  ],
  [
    ({ all, day, weekday }) => countQuestionMarks(all.join('')) > Number(day === '?') + Number(weekday === '?'),
    'has ? where it is not the whole of a day field',
    "Six fields start with the seconds, as in '0 30 2 * * ?'.",
  ],
  [
    ({ isQuartz, day, weekday }) =>
      isRestricted(day) && isRestricted(weekday) && (isQuartz || /^[*/]/.test(day) || /^[*/]/.test(weekday)),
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
    ({ isQuartz, weekday }) => !isQuartz && weekday.split(',').some(stepsToSunday),
    'has a step from a weekday, and systems differ on whether that reaches Sunday',
    'List the days, as in MON,WED,FRI.',
  ],
  [
    ({ year }) => /(^|,)\*?\//.test(year),
    'has a step on all years, and systems differ on where that starts',
    'Give the first year, as in 2024/2.',
  ],
  [
    ({ isQuartz, all, weekday, countsFromMonday }) =>
      isQuartz && /(?<!#)\d/.test(weekday) && (countsFromMonday || !all.includes('?')),
    'has the number of a weekday, and 1 is Sunday in Quartz but Monday in DataWorks and Spring',
    'Write its name, as in MON-FRI.',
  ],
];

function splitFields(expression: string, countsFromMonday: boolean): Fields {
  const all = (NICKNAMES.get(expression.toLowerCase()) ?? expression).split(/\s+/);
  const isQuartz = all.length > 5;
  const seven = isQuartz ? all : ['0', ...all];
  const [second = '', minute = '', hour = '', day = '*', month = '*', weekday = '*', year = '*'] = seven;
  return { isQuartz, all, second, minute, hour, day, month, weekday, year, countsFromMonday };
}

/** Returns the allowed days. If both the day and the weekday are restricted, Unix cron fires when either matches. */
function daysOfCron({ isQuartz, day, weekday }: Fields, reader: CronReader): DaysOfMonth {
  const days = reader.parseDays(day);
  const weekdays = reader.parseWeekdays(weekday, isQuartz ? CRON_FIELDS.quartzWeekday : CRON_FIELDS.unixWeekday);
  if (!isRestricted(weekday)) return days;
  return isRestricted(day) ? (...month) => [...days(...month), ...weekdays(...month)] : weekdays;
}

function readCron(expression: string, countsFromMonday: boolean): WallSeries {
  const refuse = (reason: string, hint: Advice) => badOption(`The schedule ${quote(expression)} ${reason}.`, hint);
  const fields = splitFields(expression, countsFromMonday);
  const [, reason, hint = ''] = REFUSED_FORMS.find(([applies]) => applies(fields)) ?? [];
  if (reason !== undefined) throw refuse(reason, hint);
  const reader = new CronReader(refuse);
  const allowed = {
    seconds: reader.parseValues(fields.second, CRON_FIELDS.second),
    minutes: reader.parseValues(fields.minute, CRON_FIELDS.minute),
    hours: reader.parseValues(fields.hour, CRON_FIELDS.hour),
    days: daysOfCron(fields, reader),
    months: reader.parseValues(fields.month, CRON_FIELDS.month),
    years: reader.parseValues(fields.year, CRON_FIELDS.year),
  };
  const times = createCronSeries(allowed);
  if (times.next(FIRST_DAY * DAY_MS) === undefined) throw refuse('never fires', 'Check that its months have that day.');
  return {
    hasEveryHour: allowed.hours.every(Boolean),
    hasWildcard: fields.minute.startsWith('*') || fields.hour.startsWith('*'),
    scheduler: fields.isQuartz && expression.includes('?') ? 'quartz' : 'unix',
    ...withLastInterval(times),
  };
}

/** A compiled expression takes about 12 kB, whatever its length. */
const matchers = new Cache<string, WallSeries>(100);

export function compileCron(expression: string, countsFromMonday: boolean): WallSeries {
  const key = countsFromMonday ? `${expression}\0` : expression;
  const known = matchers.get(key);
  if (known) return known;
  checkLimit('cron', expression.length);
  return matchers.set(copyForCache(key), readCron(copyForCache(expression.trim()), countsFromMonday));
}
