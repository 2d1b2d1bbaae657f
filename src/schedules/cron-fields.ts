// The values that each field of a cron expression holds.
import { type Advice, type Fault, quote, suggestOneOf } from '../core/errors/index.js';

export interface Field {
  readonly what: string;
  readonly min: number;
  readonly max: number;
  /** The first stands for `min`. */
  readonly names?: readonly string[];
}

const WEEKDAY_NAMES = 'SUN MON TUE WED THU FRI SAT'.split(' ');

export const CRON_FIELDS = {
  second: { what: 'second', min: 0, max: 59 },
  minute: { what: 'minute', min: 0, max: 59 },
  hour: { what: 'hour', min: 0, max: 23 },
  day: { what: 'day', min: 1, max: 31 },
  month: { what: 'month', min: 1, max: 12, names: 'JAN FEB MAR APR MAY JUN JUL AUG SEP OCT NOV DEC'.split(' ') },
  unixWeekday: { what: 'weekday', min: 0, max: 7, names: WEEKDAY_NAMES },
  quartzWeekday: { what: 'weekday', min: 1, max: 7, names: WEEKDAY_NAMES },
  year: { what: 'year', min: 1, max: 9999 },
} as const satisfies Record<string, Field>;

/** It has 1 at each value that is held. */
export type AllowedValues = Uint8Array;

/** The days that are held in a month of `length` days, whose first is on `firstWeekday`. Sunday is 0. */
export type DaysOfMonth = (length: number, firstWeekday: number) => readonly number[];

export class CronReader {
  constructor(private readonly refuse: (reason: string, hint: Advice) => Fault) {}

  /** A list of `*`, `5`, `1-5` and `MON`, any of which may have a step. */
  held(list: string, field: Field): AllowedValues {
    const held = new Uint8Array(field.max + 1);
    for (const item of list.split(',')) {
      const [isRead, first, last, step] = /^(?:[*?]|(\w+)(?:-(\w+))?|(?=\/))(?:\/(\d+))?$/.exec(item) ?? [];
      if (!isRead) throw this.stray(item, field);
      const from = first === undefined ? field.min : this.number(first, field);
      const to = last !== undefined ? this.end(last, from, field) : first && !step ? from : field.max;
      if (to < from)
        throw this.refuse(`has ${quote(item)}, which runs backwards`, 'Write two ranges, as in 22-23,0-2.');
      const [size, most] = [Number(step ?? 1), field.max - field.min + 1];
      if (size < 1 || size > most)
        throw this.refuse(`has the step ${quote(item)}`, `Give one from 1 to ${most}, or give { every, from }.`);
      for (let value = from; value <= to; value += size) held[value > field.max ? value - 7 : value] = 1;
    }
    return held;
  }

  /** It also has `L` for the last day, and `15W` or `LW` for the nearest from Monday to Friday within the month. */
  days(list: string): DaysOfMonth {
    return this.union(list, (item) => {
      const [isSpecial, day, nearest] = /^(?:L|(\d+)(?=W))(W?)$/i.exec(item) ?? [];
      if (!isSpecial) {
        const held = this.held(item, CRON_FIELDS.day);
        return (length) => daysTo(length).filter((each) => held[each]);
      }
      const given = day === undefined ? undefined : this.number(day, CRON_FIELDS.day);
      return (length, firstWeekday) => {
        const target = given ?? length;
        const weekday = (firstWeekday + target - 1) % 7;
        if (target > length) return [];
        if (nearest && weekday === 6) return [target === 1 ? 3 : target - 1];
        if (nearest && weekday === 0) return [target === length ? target - 2 : target + 1];
        return [target];
      };
    });
  }

  /** It also has `FRI#2` for the month's second Friday, and `FRIL` or `FRI#L` for its last. */
  weekdays(list: string, field: Field): DaysOfMonth {
    return this.union(list, (item) => {
      const [, weekdays = item, last, nth] = /^(\d+|[a-z]{3}|\w+-\w+?)(?:(#?L)|#([1-5]))$/i.exec(item) ?? [];
      const held = this.held(weekdays, field);
      const isHeld = (weekday: number) => held[field.min + weekday] || held[field.min + weekday + 7];
      return (length, firstWeekday) =>
        daysTo(length)
          .filter((day) => isHeld((firstWeekday + day - 1) % 7))
          .filter((day) => (last ? day + 7 > length : !nth || Math.ceil(day / 7) === Number(nth)));
    });
  }

  private union(list: string, read: (item: string) => DaysOfMonth): DaysOfMonth {
    const items = list.split(',').map(read);
    return (length, firstWeekday) => items.flatMap((days) => days(length, firstWeekday));
  }

  private number(text: string, field: Field): number {
    const index = field.names?.indexOf(text.toUpperCase()) ?? -1;
    const value = /^\d+$/.test(text) ? Number(text) : field.min + index;
    if (value < field.min || value > field.max) throw this.stray(text, field);
    return value;
  }

  /** In Quartz a range of weekdays may run on into the next week. In Unix cron it does so only as far as `SUN`. */
  private end(text: string, from: number, field: Field): number {
    const value = this.number(text, field);
    const mayRunOn = field === CRON_FIELDS.quartzWeekday || text.toUpperCase() === 'SUN';
    return value < from && mayRunOn ? value + 7 : value;
  }

  private stray(text: string, { what, min, max, names }: Field): Fault {
    const hint = names && /^[a-z]+$/i.test(text) ? suggestOneOf(text, names) : `Write a number from ${min} to ${max}.`;
    return this.refuse(`has ${quote(text)}, which is no ${what}`, hint);
  }
}

const daysTo = (length: number) => Array.from({ length }, (_, index) => index + 1);
