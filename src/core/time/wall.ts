// Wall time is a local date and time without a zone. It is stored as the epoch milliseconds of the same date and time
// in UTC, so calendar arithmetic is not affected by clock changes or by the system's zone.
import { badValue, type Fault } from '../errors/index.js';

export const SECOND_MS = 1_000;
export const MINUTE_MS = 60_000;
export const HOUR_MS = 3_600_000;
export const DAY_MS = 86_400_000;

/** 0001-01-01 and 9999-12-31, in days since 1970. */
export const FIRST_DAY = -719_162;
export const LAST_DAY = 2_932_896;
const FIRST_MS = FIRST_DAY * DAY_MS;
const END_MS = (LAST_DAY + 1) * DAY_MS;

export interface WallFields {
  readonly year: number;
  /** January is 1. */
  readonly month: number;
  readonly day: number;
  readonly hour: number;
  readonly minute: number;
  readonly second: number;
  readonly millisecond: number;
}

export function dayNumber(wallMs: number): number {
  return Math.floor(wallMs / DAY_MS);
}

/** Monday is 1 and Sunday is 7. */
export function isoWeekday(day: number): number {
  return ((((day + 3) % 7) + 7) % 7) + 1;
}

export function floorTo(ms: number, sizeMs: number): number {
  return Math.floor(ms / sizeMs) * sizeMs;
}

export function outOfRange(): Fault {
  return badValue('The date falls outside the years 1 to 9999.', 'Check the time and the size of each shift.');
}

export function isInRange(wallMs: number, marginMs = 0): boolean {
  return wallMs >= FIRST_MS - marginMs && wallMs < END_MS + marginMs;
}

/**
 * Splits a wall time into fields, by integer arithmetic on 400-year eras that start on 1 March. Using a `Date` here
 * would take most of a render's time.
 */
export function fieldsOf(wallMs: number): WallFields {
  const days = dayNumber(wallMs);
  const msOfDay = (wallMs - days * DAY_MS) | 0;
  const secondOfDay = (msOfDay / 1_000) | 0;
  const daysSinceYear0 = (days + 719_468) | 0;
  const centuries = ((4 * daysSinceYear0 + 3) / 146_097) | 0;
  const dayOfCentury = daysSinceYear0 - ((146_097 * centuries) >> 2);
  const yearOfCentury = ((4 * dayOfCentury + 3) / 1_461) | 0;
  const dayOfYear = dayOfCentury - ((1_461 * yearOfCentury) >> 2);
  const monthsSinceMarch = ((5 * dayOfYear + 2) / 153) | 0;
  const isNextYear = monthsSinceMarch >= 10;
  return {
    year: 100 * centuries + yearOfCentury + (isNextYear ? 1 : 0),
    month: monthsSinceMarch + (isNextYear ? -9 : 3),
    day: dayOfYear - (((153 * monthsSinceMarch + 2) / 5) | 0) + 1,
    hour: (secondOfDay / 3_600) | 0,
    minute: ((secondOfDay / 60) | 0) % 60,
    second: secondOfDay % 60,
    millisecond: msOfDay % 1_000,
  };
}

/**
 * Returns the day of the year. 1 January is 1. It uses arithmetic, because calling `midnightOf` here makes a macro that
 * prints a week about 12% slower.
 */
export function dayOfYear(wallMs: number): number {
  const years = fieldsOf(wallMs).year - 1;
  const leapDays = Math.floor(years / 4) - Math.floor(years / 100) + Math.floor(years / 400);
  return dayNumber(wallMs) - (FIRST_DAY + 365 * years + leapDays) + 1;
}

/**
 * Returns the wall time at the start of a day. Unlike `Date.UTC`, it does not add 1900 to years below 100. A month or a
 * day may overflow: month 13 is January of the next year.
 */
export function midnightOf(year: number, month = 1, day = 1): number {
  return new Date(0).setUTCFullYear(year, month - 1, day);
}

/** Returns the wall time with these fields, or undefined if there is none, as for 30 February. */
export function wallOf({ year, month, day, hour, minute, second, millisecond }: WallFields): number | undefined {
  const midnight = midnightOf(year, month, day);
  const exists = isInRange(midnight) && fieldsOf(midnight).month === month && day <= 31;
  if (!exists || hour > 23 || minute > 59 || second > 59 || millisecond > 999) return undefined;
  return midnight + hour * HOUR_MS + minute * MINUTE_MS + second * SECOND_MS + millisecond;
}

/** Returns the start of the week that contains a wall time, for weeks that start on the ISO weekday `firstDay`. */
export function startOfWeekFrom(firstDay: number, wallMs: number): number {
  const day = dayNumber(wallMs);
  return (day - ((isoWeekday(day) - firstDay + 7) % 7)) * DAY_MS;
}
