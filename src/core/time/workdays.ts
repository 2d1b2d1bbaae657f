import { badOption, badValue } from '../errors/index.js';
import { firstIndex, firstWhere } from '../util/lists.js';
import { UNITS } from './units.js';
import { DAY_MS, dayNumber, FIRST_DAY, fieldsOf, isoWeekday, LAST_DAY, midnightOf } from './wall.js';

/** A shift checks up to this many days one by one, which is quicker than a binary search. */
const LONGEST_WALK = 14;

export type Years = readonly [first: number, last: number];

export const yearOfDay = (day: number) => fieldsOf(day * DAY_MS).year;
const firstDayOf = (year: number) => dayNumber(midnightOf(year));

/**
 * A set of days, such as the working days. A day is a number of days since 1970. A long shift uses a binary search over
 * `countThrough`, so its cost does not depend on its length.
 */
export class DaySet {
  private readonly firstKnown: number;
  private readonly lastKnown: number;

  /**
   * @param countThrough Returns how many days of the set are on or before a day.
   * @param years The years whose holidays are known. Outside them, `countThrough` uses only the weekly rule.
   */
  constructor(
    private readonly contains: (day: number) => boolean,
    readonly countThrough: (day: number) => number,
    readonly years?: Years,
  ) {
    this.firstKnown = years ? firstDayOf(years[0]) : -Infinity;
    this.lastKnown = years ? firstDayOf(years[1] + 1) - 1 : Infinity;
  }

  checkKnown(day: number): void {
    if (day >= this.firstKnown && day <= this.lastKnown) return;
    const [[first, last], year] = [this.years as Years, yearOfDay(day)];
    const known = first === last ? first : `${first} to ${last}`;
    const hint = `Add that year's holidays. If it has none, say so with years: [${Math.min(first, year)}, ${Math.max(last, year)}].`;
    throw badOption(`This depends on a day in ${year}, and the calendar knows only ${known}.`, hint);
  }

  has(day: number): boolean {
    this.checkKnown(day);
    return this.contains(day);
  }

  /** Returns the set's `count`th day in the month of `day`, if there is one. A count of -1 is the last. */
  nthOfMonth(day: number, count: number): number | undefined {
    this.checkKnown(day);
    const firstMs = UNITS.month.start(day * DAY_MS);
    const [first, end] = [dayNumber(firstMs), dayNumber(UNITS.month.add(firstMs, 1))];
    let remaining = Math.abs(count);
    for (let each = count > 0 ? first : end - 1; each >= first && each < end; each += count > 0 ? 1 : -1)
      if (this.contains(each) && --remaining === 0) return each;
    return undefined;
  }

  /** Returns the set's `rank`th day, counted from year 1, or NaN if that is outside the years 1 to 9999. */
  withRank(rank: number): number {
    const found = firstWhere(FIRST_DAY, LAST_DAY, (candidate) => this.countThrough(candidate) >= rank);
    return rank < 1 || found > LAST_DAY ? Number.NaN : found;
  }

  /** Returns the set's `count`th day after `day`, or before `day` for a negative count. */
  step(day: number, count: number): number {
    let [reached, remaining] = [day, Math.abs(count)];
    for (let walked = 0; remaining > 0 && walked < LONGEST_WALK; walked++) {
      reached += Math.sign(count);
      if (this.has(reached)) remaining--;
    }
    const rank = () => (count > 0 ? this.countThrough(day) + count : this.countThrough(day - 1) + count + 1);
    const found = remaining === 0 ? reached : this.withRank(rank());
    if (found >= FIRST_DAY && found <= LAST_DAY) {
      // The day is clamped so that the error names the first unknown year that the shift reaches.
      if (remaining > 0) this.checkKnown(Math.max(this.firstKnown - 1, Math.min(found, this.lastKnown + 1)));
      return found;
    }
    const hint = 'Check the size of the shift, and the calendar.';
    throw badValue('The calendar has no such day in the years 1 to 9999.', hint);
  }

  /** Returns the set of all the other days. */
  complement(): DaySet {
    const countThrough = (day: number) => day - FIRST_DAY + 1 - this.countThrough(day);
    return new DaySet((day) => !this.contains(day), countThrough, this.years);
  }
}

/** Returns the working days. `weekend` has ISO weekdays, and `makeUp` has the weekend dates that are worked. */
export function workingDays(weekend: number[], holidays: number[], makeUp: number[], years?: Years): DaySet {
  const workingWeekdays = [1, 2, 3, 4, 5, 6, 7].filter((weekday) => !weekend.includes(weekday));
  const isUsuallyWorked = (day: number) => workingWeekdays.includes(isoWeekday(day));
  const [lostDays, gainedDays] = [holidays.filter(isUsuallyWorked), makeUp.filter((day) => !isUsuallyWorked(day))];
  const [lost, gained] = [counterOf(lostDays), counterOf(gainedDays)];
  const exceptions = new Set([...lostDays, ...gainedDays]);
  function countThrough(day: number): number {
    // The first day of year 1 is a Monday.
    const days = day - FIRST_DAY + 1;
    const inLastWeek = workingWeekdays.filter((weekday) => weekday <= days % 7).length;
    return Math.floor(days / 7) * workingWeekdays.length + inLastWeek - lost(day) + gained(day);
  }
  return new DaySet((day) => isUsuallyWorked(day) !== exceptions.has(day), countThrough, years);
}

function counterOf(days: readonly number[]): (day: number) => number {
  const sorted = Int32Array.from(new Set(days)).sort();
  return (day) => firstIndex(sorted, (each) => each > day);
}
