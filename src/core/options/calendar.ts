// Validates the option `calendar`, and converts it to a set of working days.

import { badOption, quote } from '../errors/index.js';
import { isWallTime } from '../time/time-text.js';
import { dayNumber } from '../time/wall.js';
import { type DaySet, workingDays, type Years, yearOfDay } from '../time/workdays.js';
import { type AnyRecord, checkKeys, parseTime } from '../values/index.js';
import { isWholeIn } from './check.js';
import type { Calendar } from './types.js';

function daysOf(dates: unknown, key: string): number[] {
  const hint = `Give a list of real dates as text, as in ${key}: ['2024-10-01'].`;
  if (!Array.isArray(dates)) throw badOption(`The calendar's ${key} is not a list.`, hint);
  return dates.map((date) => {
    const reading = parseTime(date);
    if (isWallTime(reading) && !reading.hasTime) return dayNumber(reading.wallMs);
    throw badOption(`${quote(String(date))} among the calendar's ${key} is not a date.`, hint);
  });
}

/**
 * Returns the years that a calendar covers: `years` if given, or else the years from its first date to its last.
 * Returns undefined, which means every year, if it has neither.
 */
function yearsOf(years: unknown, listed: readonly number[]): Years | undefined {
  if (years === undefined) {
    const edge = (pick: typeof Math.min) => yearOfDay(listed.reduce((a, b) => pick(a, b)));
    return listed.length > 0 ? [edge(Math.min), edge(Math.max)] : undefined;
  }
  const isYear = (year: unknown) => isWholeIn(year, 1, 9999);
  if (Array.isArray(years) && years.length === 2 && years.every(isYear) && years[0] <= years[1])
    return [years[0], years[1]];
  throw badOption("The calendar's years must be a first and a last year.", 'Give them as in years: [2020, 2030].');
}

function readCalendar({ weekend = [6, 7], holidays = [], workdays = [], years }: AnyRecord): DaySet {
  if (!Array.isArray(weekend) || !weekend.every((day) => isWholeIn(day, 1, 7))) {
    const hint = 'Give ISO day numbers, from 1 for Monday to 7 for Sunday, as in weekend: [6, 7].';
    throw badOption("The calendar's weekend is not a list of weekdays.", hint);
  }
  const [off, on] = [new Set(daysOf(holidays, 'holidays')), daysOf(workdays, 'workdays')];
  const clash = on.findIndex((day) => off.has(day));
  if (clash >= 0) {
    const date = quote(String((workdays as unknown[])[clash]));
    throw badOption(`The calendar has ${date} as both a holiday and a workday.`, 'Remove one of them.');
  }
  if (new Set(weekend).size === 7 && on.length === 0) {
    throw badOption('The calendar has no working day.', 'Shorten its weekend, or list its workdays.');
  }
  return workingDays(weekend, [...off], on, yearsOf(years, [...off, ...on]));
}

const KEYS = ['holidays', 'workdays', 'weekend', 'years'] as const;
const DEFAULT_CALENDAR: Calendar = {};

/**
 * Copies a calendar, and shares its frozen lists. The copied lists are not frozen, as that makes them slower to read.
 */
function copyOfCalendar(calendar: Calendar): Calendar {
  const copy = (list: unknown) => (Array.isArray(list) && !Object.isFrozen(list) ? [...list] : list);
  return Object.fromEntries(Object.entries(calendar).map(([key, list]) => [key, copy(list)]));
}

/** Returns a copy with frozen lists, which later changes to the original do not affect. */
export function copyAndFreezeCalendar(calendar: Calendar): Calendar {
  const copy = copyOfCalendar(calendar);
  for (const list of Object.values(copy)) if (Array.isArray(list)) Object.freeze(list);
  return copy;
}

function isSameList(copy: readonly unknown[] | undefined, list: unknown): boolean {
  if (copy === list) return true;
  if (!Array.isArray(list) || copy?.length !== list.length) return false;
  for (let index = 0; index < list.length; index++) if (!Object.is(copy[index], list[index])) return false;
  return true;
}

/** Parsed calendars. The key is the list of holidays, which callers reuse even when they rebuild their options. */
const lastSeen = new WeakMap<object, { readonly copy: Calendar; readonly days: DaySet }>();

/** Returns a calendar's working days. The cached copy is compared on each call, as the caller may change a calendar. */
export function workdaysOf(calendar = DEFAULT_CALENDAR): DaySet {
  checkKeys(calendar, KEYS, 'A calendar');
  const key = Array.isArray(calendar.holidays) ? calendar.holidays : calendar;
  const seen = lastSeen.get(key);
  if (seen && KEYS.every((name) => isSameList(seen.copy[name], calendar[name]))) return seen.days;
  const days = readCalendar(calendar);
  lastSeen.set(key, { copy: copyOfCalendar(calendar), days });
  return days;
}
