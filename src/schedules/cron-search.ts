// Finds the wall times whose fields are all held, as an odometer turns.

import type { Series } from '../core/time/series.js';
import { dayNumber, fieldsOf, HOUR_MS, isoWeekday, MINUTE_MS, midnightOf, SECOND_MS } from '../core/time/wall.js';
import type { AllowedValues, DaysOfMonth } from './cron-fields.js';

interface HeldFields {
  readonly years: AllowedValues;
  readonly months: AllowedValues;
  readonly days: DaysOfMonth;
  readonly hours: AllowedValues;
  readonly minutes: AllowedValues;
  readonly seconds: AllowedValues;
}

function wallAt([year = 0, month = 1, day = 1, hour = 0, minute = 0, second = 0]: readonly number[]): number {
  return midnightOf(year, month, day) + hour * HOUR_MS + minute * MINUTE_MS + second * SECOND_MS;
}

export function wallTimesOf({ years, months, days, hours, minutes, seconds }: HeldFields): Series {
  /** A month has one of four lengths, and starts on one of seven weekdays. */
  const shapes: AllowedValues[] = [];
  function daysIn([year = 0, month = 0]: readonly number[]): AllowedValues {
    const first = dayNumber(midnightOf(year, month));
    const [length, weekday] = [dayNumber(midnightOf(year, month + 1)) - first, isoWeekday(first) % 7];
    const shape = (length - 28) * 7 + weekday;
    if (!shapes[shape]) {
      shapes[shape] = new Uint8Array(length + 1);
      for (const day of days(length, weekday)) shapes[shape][day] = 1;
    }
    return shapes[shape];
  }
  const wheels = [years, months, daysIn, hours, minutes, seconds];

  /** The nearest time in the direction of `step`, which may be `wallMs` itself. */
  function nearest(wallMs: number, step: 1 | -1): number | undefined {
    const { year, month, day, hour, minute, second } = fieldsOf(wallMs);
    const time = [year, month, day, hour, minute, second];
    /** Sets this field and all the smaller ones. Once a larger one has moved, each starts from its edge. */
    function turn(index: number, hasMoved: boolean): boolean {
      if (index === time.length) return true;
      const wheel = wheels[index] as AllowedValues | typeof daysIn;
      const held = typeof wheel === 'function' ? wheel(time) : wheel;
      const from = hasMoved ? (step > 0 ? 0 : held.length) : (time[index] as number);
      for (let value = from; step > 0 ? value < held.length : value >= 0; value += step) {
        time[index] = value;
        if (held[value] && turn(index + 1, hasMoved || value !== from)) return true;
      }
      return false;
    }
    return turn(0, false) ? wallAt(time) : undefined;
  }
  return { floor: (wallMs) => nearest(wallMs, -1), next: (wallMs) => nearest(wallMs + SECOND_MS, 1) };
}
