import { DAY_MS, fieldsOf, floorTo, HOUR_MS, MINUTE_MS, midnightOf, SECOND_MS, startOfWeekFrom } from './wall.js';

/** Adds months to a wall time. A day that the new month lacks becomes its last day, so 31 March - 1 is in February. */
export function addWallMonths(wallMs: number, count: number): number {
  const { year, month, day } = fieldsOf(wallMs);
  const lastDayMs = midnightOf(year, month + count + 1, 0);
  return Math.min(midnightOf(year, month + count, day), lastDayMs) + wallMs - floorTo(wallMs, DAY_MS);
}

/** A unit that moves the calendar and keeps the time of day. Both functions work on wall time. */
export interface CalendarUnit {
  add(wallMs: number, count: number): number;
  start(wallMs: number): number;
}

/** A unit of elapsed time. */
export interface ClockUnit {
  readonly sizeMs: number;
  /** How many of this unit make the next larger unit, such as 24 for the hour. */
  readonly inNext: number;
}

/** A unit that a fiscal calendar defines. */
interface FiscalUnit {
  of(calendar: { readonly firstWeekday: number; months(size: number): CalendarUnit }): CalendarUnit;
}

const days = (size: number) => (wallMs: number, count: number) => wallMs + count * size * DAY_MS;
const weeks = (firstDay: number): CalendarUnit => ({
  add: days(7),
  start: (wallMs) => startOfWeekFrom(firstDay, wallMs),
});
const months = (size: number): CalendarUnit => ({
  add: (wallMs, count) => addWallMonths(wallMs, count * size),
  start: (wallMs) => {
    const { year, month } = fieldsOf(wallMs);
    return midnightOf(year, month - ((month - 1) % size));
  },
});

export const UNITS = {
  second: { sizeMs: SECOND_MS, inNext: 60 },
  minute: { sizeMs: MINUTE_MS, inNext: 60 },
  hour: { sizeMs: HOUR_MS, inNext: 24 },
  day: { add: days(1), start: (wallMs) => floorTo(wallMs, DAY_MS) },
  week: weeks(1),
  us_week: weeks(7),
  month: months(1),
  quarter: months(3),
  half_year: months(6),
  year: months(12),
  fiscal_week: { of: (calendar) => weeks(calendar.firstWeekday) },
  fiscal_month: { of: (calendar) => calendar.months(1) },
  fiscal_quarter: { of: (calendar) => calendar.months(3) },
  fiscal_year: { of: (calendar) => calendar.months(12) },
} as const satisfies Record<string, ClockUnit | CalendarUnit | FiscalUnit>;

/** A unit that has a start and an end. */
export type Period = keyof typeof UNITS;
export type Unit = Period | 'workday';
/** A unit that is ready for arithmetic. A fiscal unit becomes one when its fiscal calendar is known. */
export type ResolvedUnit = ClockUnit | CalendarUnit;

export const PERIOD_NAMES = Object.keys(UNITS).map((name) => name.toUpperCase());
export const UNIT_NAMES = [...PERIOD_NAMES, 'WORKDAY'];

/** Returns the unit that `word` names, in any letter case, singular or plural. */
export function unitNamed(word: string): Unit | undefined {
  const lower = word.toLowerCase();
  const name = lower.endsWith('s') ? lower.slice(0, -1) : lower;
  return name === 'workday' || Object.hasOwn(UNITS, name) ? (name as Unit) : undefined;
}

/** Returns the unit's name for `explain`, such as `US week`. */
export function unitLabel(unit: Unit): string {
  return unit === 'workday' ? 'working day' : unit.replace('us_', 'US ').replace('_', ' ');
}
