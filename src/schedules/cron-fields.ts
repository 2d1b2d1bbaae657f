// Parses each field of a cron expression into the values that the field allows.

import { type Advice, type Fault, optionHint, quote, suggestOneOf } from '../core/errors/index.js';

export interface Field {
  readonly what: string;
  readonly min: number;
  readonly max: number;
  /** The names of the values, starting at `min`. */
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

/** Has 1 at the index of each value that a field allows. */
export type AllowedValues = Uint8Array;

/** Returns true if it allows `day`, in a month that has `length` days and starts on `firstWeekday`. Sunday is 0. */
export type DayRule = (day: number, length: number, firstWeekday: number) => boolean;

export class CronReader {
  constructor(
    private readonly refuse: (reason: string, hint: Advice) => Fault,
    private readonly isAirflow: boolean,
  ) {}

  /** Parses a list of items such as `*`, `5`, `1-5` and `MON`. Each item may have a step, as in `1-5/2`. */
  parseValues(list: string, field: Field): AllowedValues {
    const allowed = new Uint8Array(field.max + 1);
    for (const item of list.split(',')) {
      const [isRead, first, last, step] = /^(?:[*?]|(\w+)(?:-(\w+))?|(?=\/))(?:\/(\d+))?$/.exec(item) ?? [];
      if (!isRead) throw this.badValueFault(item, field);
      const from = first === undefined ? field.min : this.parseNumber(first, field);
      const to = last !== undefined ? this.parseRangeEnd(last, from, field) : first && !step ? from : field.max;
      if (to < from)
        throw this.refuse(`has ${quote(item)}, which runs backwards`, 'Write two ranges, as in 22-23,0-2.');
      if (last && to === from && this.isAirflow)
        throw this.refuse(`has ${quote(item)}, which Airflow reads as *`, 'Write one value, or *.');
      const [size, most] = [Number(step ?? 1), field.max - field.min + 1];
      if (size < 1 || size > most) {
        const hint = `Give one from 1 to ${most}, or ${optionHint('stepSchedule')}.`;
        throw this.refuse(`has the step ${quote(item)}`, hint);
      }
      for (let value = from; value <= to; value += size) allowed[value > field.max ? value - 7 : value] = 1;
    }
    return allowed;
  }

  /**
   * Parses an item of the day field, which also allows `L` for the last day, and `15W` or `LW` for the nearest weekday
   * (Monday to Friday) in the same month.
   */
  parseDay(item: string): DayRule {
    const [isSpecial, digits, nearest] = /^(?:L|(\d+)(?=W))(W?)$/i.exec(item) ?? [];
    if (!isSpecial) {
      const allowed = this.parseValues(item, CRON_FIELDS.day);
      return (day) => allowed[day] === 1;
    }
    const given = digits === undefined ? undefined : this.parseNumber(digits, CRON_FIELDS.day);
    return (day, length, firstWeekday) => {
      const target = given ?? length;
      const weekday = (firstWeekday + target - 1) % 7;
      if (target > length) return false;
      if (nearest && weekday === 6) return day === (target === 1 ? 3 : target - 1);
      if (nearest && weekday === 0) return day === (target === length ? target - 2 : target + 1);
      return day === target;
    };
  }

  /**
   * Parses an item of the weekday field, which also allows `FRI#2` for the second Friday, and `FRIL` or `FRI#L` for the
   * last.
   */
  parseWeekday(item: string, field: Field): DayRule {
    const [, weekdays = item, last, nth] = /^(\d+|[a-z]{3}|\w+-\w+?)(?:(#?L)|#([1-5]))$/i.exec(item) ?? [];
    const allowed = this.parseValues(weekdays, field);
    return (day, length, firstWeekday) => {
      const value = field.min + ((firstWeekday + day - 1) % 7);
      if (!allowed[value] && !allowed[value + 7]) return false;
      return last ? day + 7 > length : !nth || Math.ceil(day / 7) === Number(nth);
    };
  }

  private parseNumber(text: string, field: Field): number {
    const index = field.names?.indexOf(text.toUpperCase()) ?? -1;
    const value = /^\d+$/.test(text) ? Number(text) : field.min + index;
    if (value < field.min || value > field.max) throw this.badValueFault(text, field);
    return value;
  }

  /** Parses the end of a range. In Quartz, weekdays may wrap, as in `FRI-MON`. In Unix cron they wrap only to Sunday. */
  private parseRangeEnd(text: string, from: number, field: Field): number {
    const value = this.parseNumber(text, field);
    const mayWrap = field === CRON_FIELDS.quartzWeekday || (field === CRON_FIELDS.unixWeekday && value === 0);
    return value < from && mayWrap ? value + 7 : value;
  }

  private badValueFault(text: string, { what, min, max, names }: Field): Fault {
    const hint = names && /^[a-z]+$/i.test(text) ? suggestOneOf(text, names) : `Write a number from ${min} to ${max}.`;
    return this.refuse(`has ${quote(text)}, which is not a valid ${what}`, hint);
  }
}
