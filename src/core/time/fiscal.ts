// A fiscal calendar has twelve months a year. They are either calendar months or groups of whole weeks.

import { badOption } from '../errors/index.js';
import { addWallMonths, type CalendarUnit } from './units.js';
import { DAY_MS, dayNumber, fieldsOf, floorTo, isoWeekday, midnightOf, startOfWeekFrom } from './wall.js';

/**
 * A company's fiscal year. The US retail calendar is `{ startMonth: 2, namedBy: 'start', weeks: { pattern: '4-5-4',
 * endDay: 6, end: 'nearest' } }`.
 */
export interface Fiscal {
  /** The month in which the year starts. January is 1. */
  readonly startMonth: number;
  /** Whether a year has the number of the calendar year that it starts or ends in. Systems disagree, so there is no default. */
  readonly namedBy?: 'start' | 'end';
  /** For years of 52 or 53 weeks. */
  readonly weeks?: {
    readonly pattern: '4-4-5' | '4-5-4' | '5-4-4';
    /** The ISO day that a week ends on. */
    readonly endDay: number;
    /** Whether a year ends on the last such day of the month before `startMonth`, or the one nearest that month's end. */
    readonly end: 'last' | 'nearest';
  };
}

export type FiscalPart = 'year' | 'quarter' | 'month' | 'week';

/**
 * Inside this class, a month is a count of fiscal months since the start of the fiscal year that begins in year 0. A
 * day is a count of days since 1 January 1970.
 */
export class FiscalCalendar {
  constructor(private readonly fiscal: Fiscal) {}

  /**
   * Returns the unit of `size` fiscal months. If months are whole weeks, a shift keeps the day's position in the
   * period, or gives the last day of a period that is too short.
   */
  months(size: number): CalendarUnit {
    const firstMonth = (wallMs: number) => floorTo(this.monthOf(dayNumber(wallMs)), size);
    const start = (wallMs: number) => this.firstDay(firstMonth(wallMs)) * DAY_MS;
    if (!this.fiscal.weeks) return { start, add: (wallMs, count) => addWallMonths(wallMs, count * size) };
    const add = (wallMs: number, count: number) => {
      const [day, month] = [dayNumber(wallMs), firstMonth(wallMs)];
      const target = month + count * size;
      const moved = Math.min(this.firstDay(target) + day - this.firstDay(month), this.firstDay(target + size) - 1);
      return wallMs + (moved - day) * DAY_MS;
    };
    return { start, add };
  }

  /** The ISO weekday on which fiscal weeks start. */
  get firstWeekday(): number {
    const { weeks } = this.fiscal;
    if (weeks) return (weeks.endDay % 7) + 1;
    const hint = "Add them, as in weeks: { pattern: '4-5-4', endDay: 6, end: 'nearest' }, or use WEEK.";
    throw badOption('This fiscal calendar has no weeks.', hint);
  }

  numberOf(part: FiscalPart, wallMs: number): number {
    const month = this.monthOf(dayNumber(wallMs));
    const year = Math.floor(month / 12);
    if (part === 'year') return year + this.yearsToName();
    if (part !== 'week') return Math.floor((month - year * 12) / (part === 'quarter' ? 3 : 1)) + 1;
    return (dayNumber(startOfWeekFrom(this.firstWeekday, wallMs)) - this.firstDay(year * 12)) / 7 + 1;
  }

  private yearsToName(): number {
    const { startMonth, namedBy } = this.fiscal;
    if (startMonth === 1) return 0;
    if (namedBy !== undefined) return Number(namedBy === 'end');
    const hint = "Add namedBy: 'start' or namedBy: 'end' to the fiscal option.";
    throw badOption('Systems disagree on the number of a fiscal year that spans two calendar years.', hint);
  }

  private firstDay(month: number): number {
    const { startMonth, weeks } = this.fiscal;
    const yearStart = weeks ? floorTo(month, 12) : month;
    const nominal = dayNumber(midnightOf(0, yearStart + startMonth));
    if (!weeks) return nominal;
    const back = (isoWeekday(nominal - 1) - weeks.endDay + 7) % 7;
    const lengths = weeks.pattern.split('-').map(Number);
    let day = nominal - back + (weeks.end === 'nearest' && back > 3 ? 7 : 0);
    for (let passed = 0; passed < month - yearStart; passed++) day += 7 * (lengths[passed % 3] as number);
    return day;
  }

  /** Returns the number of the fiscal month that contains a day. Week 53 belongs to month 12. */
  private monthOf(day: number): number {
    const { year, month } = fieldsOf(day * DAY_MS);
    let found = year * 12 + month - this.fiscal.startMonth + 1;
    while (this.firstDay(found) > day) found--;
    return found;
  }
}
