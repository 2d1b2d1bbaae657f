// Searches for the wall-clock times that a cron expression allows, one field at a time from the year down.

import type { Series } from '../core/time/series.js';
import { dayNumber, fieldsOf, HOUR_MS, isoWeekday, MINUTE_MS, midnightOf, SECOND_MS } from '../core/time/wall.js';
import type { AllowedValues, DayRule } from './cron-fields.js';

type AllowedFields = Record<'years' | 'months' | 'hours' | 'minutes' | 'seconds', AllowedValues> & {
  /** A day is allowed if any of these rules allows it. */
  days: readonly DayRule[];
};

function wallAt([year = 0, month = 1, day = 1, hour = 0, minute = 0, second = 0]: readonly number[]): number {
  return midnightOf(year, month, day) + hour * HOUR_MS + minute * MINUTE_MS + second * SECOND_MS;
}

export function createCronSeries({ years, months, days, hours, minutes, seconds }: AllowedFields): Series {
  /** Caches the allowed days for each combination of month length (4) and first weekday (7). */
  const daysByShape: AllowedValues[] = [];
  function daysIn([year = 0, month = 0]: readonly number[]): AllowedValues {
    const first = dayNumber(midnightOf(year, month));
    const [length, weekday] = [dayNumber(midnightOf(year, month + 1)) - first, isoWeekday(first) % 7];
    const shape = (length - 28) * 7 + weekday;
    if (!daysByShape[shape]) {
      daysByShape[shape] = new Uint8Array(length + 1);
      for (const allows of days)
        for (let day = 1; day <= length; day++) if (allows(day, length, weekday)) daysByShape[shape][day] = 1;
    }
    return daysByShape[shape];
  }
  const fields = [years, months, daysIn, hours, minutes, seconds];

  /** Returns the nearest allowed time in the direction of `step`, which may be `wallMs` itself. */
  function nearest(wallMs: number, step: 1 | -1): number | undefined {
    const { year, month, day, hour, minute, second } = fieldsOf(wallMs);
    const time = [year, month, day, hour, minute, second];
    /**
     * Finds allowed values for this field and all smaller fields, and returns false if there are none. After a larger
     * field has changed, each smaller field restarts at its minimum, or at its maximum in a backward search.
     */
    function searchField(index: number, hasMoved: boolean): boolean {
      if (index === time.length) return true;
      const field = fields[index] as AllowedValues | typeof daysIn;
      const allowed = typeof field === 'function' ? field(time) : field;
      const from = hasMoved ? (step > 0 ? 0 : allowed.length) : (time[index] as number);
      for (let value = from; step > 0 ? value < allowed.length : value >= 0; value += step) {
        time[index] = value;
        if (allowed[value] && searchField(index + 1, hasMoved || value !== from)) return true;
      }
      return false;
    }
    return searchField(0, false) ? wallAt(time) : undefined;
  }
  return { floor: (wallMs) => nearest(wallMs, -1), next: (wallMs) => nearest(wallMs + SECOND_MS, 1) };
}
