// A bound of a range in SQL: a literal that may be typed, cast, converted, or shifted by a constant.

import { LIMITS } from '../core/errors/index.js';
import { measureOf } from '../core/evaluate/fiscal.js';
import type { Scope } from '../core/evaluate/scope.js';
import { type PrintedInterval, periodAround } from '../core/split-dates/printed-interval.js';
import { toWall } from '../core/time/instant.js';
import { shift } from '../core/time/steps.js';
import { type Period, unitNamed } from '../core/time/units.js';
import { DAY_MS, SECOND_MS } from '../core/time/wall.js';
import { own } from '../core/values/index.js';
import { type Phrase, splitAt } from '../sql/comparisons.js';

interface Shift {
  readonly count: number;
  readonly unit: Period;
}

export interface Bound {
  /** The string or the word that has the times. */
  readonly literal: Phrase;
  /** What the database then does, in turn. `'day'` drops the time of day, and `'time'` reads a month as its first day. */
  readonly steps: readonly (Shift | 'day' | 'time')[];
}

interface SqlFunction {
  readonly names: RegExp;
  /** Whether it drops the time of day, unless it has a format or an interval. */
  readonly toDay?: true;
  /** How a bare amount shifts. */
  readonly sign?: 1 | -1;
  readonly unit?: Period;
}

const FUNCTIONS: readonly SqlFunction[] = [
  { names: /^(date|to_?date)$/, toDay: true },
  { names: /^((to_|unix_|parse_)?timestamp|(to|parse_)?datetime|str_to_date|date_parse|(parse|from_iso8601)_date)$/ },
  { names: /^(date_add|adddate)$/, toDay: true, sign: 1, unit: 'day' },
  { names: /^(date_sub|subdate)$/, toDay: true, sign: -1, unit: 'day' },
  { names: /^(dateadd|timestamp_?add|datetime_add|adddays|days_add)$/, sign: 1, unit: 'day' },
  { names: /^(timestamp_sub|datetime_sub|subtractdays|days_sub)$/, sign: -1, unit: 'day' },
  { names: /^add_?months$/, sign: 1, unit: 'month' },
];

const TYPES =
  /^(date|datetime2?|timestamp(tz|_ntz)?(\(\d\))?( with(out)? time zone)?|(big)?int(eger)?|string|text|varchar(\(\d+\))?)$/;
const SHORT_UNITS: Readonly<Record<string, Period>> = {
  yyyy: 'year',
  mm: 'month',
  mon: 'month',
  dd: 'day',
  d: 'day',
  hh: 'hour',
  mi: 'minute',
  ss: 'second',
};

function unitOf(word: string): Period | undefined {
  const unit = own(SHORT_UNITS, word) ?? unitNamed(word);
  return unit === 'workday' ? undefined : unit;
}

/** `interval '1' day`, `interval -2 hour`, or SQLite's `'-1 day'`. */
function shiftIn(text: string): Shift | undefined {
  const [, count, word = ''] = /^(?:interval)? ?([-+]? ?\d+) ?([a-z]+)(?: ?:: ?interval)?$/.exec(text) ?? [];
  const unit = unitOf(word);
  return unit && { count: Number(count?.replace(' ', '')), unit };
}

export class BoundReader {
  /**
   * @param hasTime Whether any hole among some phrases prints a time.
   * @param written Their text, with the values of their holes.
   */
  constructor(
    private readonly hasTime: (phrases: readonly Phrase[]) => boolean,
    private readonly written: (phrases: readonly Phrase[]) => string,
  ) {}

  /** Undefined for a shape that is not understood. */
  read(phrases: readonly Phrase[], depth = 0): Bound | undefined {
    if (depth > LIMITS.nesting.most) return undefined;
    const isSign = ({ text, level }: Phrase, index: number) =>
      /^[-+]$/.test(text) && level !== undefined && index > 0 && phrases[index - 1]?.text !== 'interval';
    const sign = phrases.findLastIndex(isSign);
    const at = sign > 0 ? sign : phrases.findLastIndex(({ text }) => text === '::');
    if (at < 0) return this.readPrimary(phrases, depth);
    const [bound, after] = [this.read(phrases.slice(0, at), depth + 1), this.constant(phrases.slice(at + 1))];
    if (!bound || after === undefined) return undefined;
    if (sign < 0) return typed(bound, after);
    // A bare number is days only beside a date. Beside 20240301 it is arithmetic.
    const shift =
      /^\d+$/.test(after) && bound.steps.length > 0 ? { count: Number(after), unit: 'day' as const } : shiftIn(after);
    return shift && then(bound, { ...shift, count: phrases[at]?.text === '-' ? -shift.count : shift.count });
  }

  /** In lower case, without quotes or brackets around it. Undefined where it has a time. */
  private constant(phrases: readonly Phrase[]): string | undefined {
    return this.hasTime(phrases)
      ? undefined
      : this.written(phrases)
          .toLowerCase()
          .replace(/['"]/g, '')
          .replace(/\s+/g, ' ')
          .replace(/\((-[^()]*)\)/, '$1')
          .trim();
  }

  private readPrimary(phrases: readonly Phrase[], depth: number): Bound | undefined {
    const [first, last] = [phrases[0], phrases.at(-1)];
    if (!first || !last) return undefined;
    if (!last.inside) {
      const bound = this.hasTime([last]) ? { literal: last, steps: [] } : undefined;
      return first === last ? bound : bound && typed(bound, this.constant(phrases.slice(0, -1)));
    }
    if (last.text !== '(' || phrases.length > 2) return undefined;
    if (first === last) return this.read(last.inside, depth + 1);
    if (!/^(try_|safe_)?cast$/.test(first.text))
      return this.readCall(
        first.text,
        splitAt(last.inside, ({ text }) => text === ','),
        depth,
      );
    const [value = [], type = []] = splitAt(last.inside, ({ text }) => text === 'as');
    const bound = this.read(value, depth + 1);
    return bound && typed(bound, this.constant(type));
  }

  /** Engines order the arguments differently, so each is known by its form. */
  private readCall(name: string, args: readonly Phrase[][], depth: number): Bound | undefined {
    const row = FUNCTIONS.find(({ names }) => names.test(name));
    const [time, other] = args.filter(this.hasTime);
    const bound = row && time && !other ? this.read(time, depth + 1) : undefined;
    if (!row || !bound) return undefined;
    const constants = args.filter((arg) => arg !== time).map((arg) => this.constant(arg) ?? '');
    const intervals = constants.map(shiftIn).filter((shift) => shift !== undefined);
    const [amount, unit] = [constants.find((each) => /^[-+]? ?\d+$/.test(each)), constants.map(unitOf).find(Boolean)];
    const isFormat = constants.length === 1 && /yy|%y/.test(constants[0] ?? '');
    const shifts =
      amount !== undefined && row.unit
        ? [{ count: Number(amount.replace(' ', '')), unit: unit ?? row.unit }]
        : intervals;
    if (row.sign ? shifts.length !== 1 : !isFormat && intervals.length < constants.length) return undefined;
    const dropsTime = row.toDay && !isFormat && !(row.sign && (unit || intervals.length > 0));
    return then(
      bound,
      'time',
      ...shifts.map((shift) => ({ ...shift, count: shift.count * (row.sign ?? 1) })),
      ...(dropsTime ? ['day' as const] : []),
    );
  }
}

const then = (bound: Bound, ...steps: Bound['steps']): Bound => ({ ...bound, steps: [...bound.steps, ...steps] });

function typed(bound: Bound, type: string | undefined): Bound | undefined {
  if (type === undefined || !TYPES.test(type)) return undefined;
  return /^(date|time)/.test(type) ? then(bound, type === 'date' ? 'day' : 'time') : bound;
}

/** What a period comes to, after a bound's steps. */
export function afterSteps(
  spelt: PrintedInterval,
  steps: Bound['steps'],
  isOnItsOwn: boolean,
  scope: Scope,
): PrintedInterval {
  return steps.reduce((period: PrintedInterval, step): PrintedInterval => {
    const { start, end, zone, isWall } = period;
    if (typeof step === 'string') {
      // A date that names its whole month on its own still does so once it is typed.
      const keepsLength = end - start > DAY_MS ? isOnItsOwn : step === 'time' || end === start;
      return keepsLength
        ? period
        : { ...periodAround(isWall ? start : toWall(zone, start), 'day', scope), zone, isWall: true };
    }
    const unit = measureOf(step.unit, scope);
    const moved = (ms: number) =>
      'sizeMs' in unit
        ? ms + step.count * unit.sizeMs
        : isWall
          ? unit.add(ms, step.count)
          : shift(zone, ms, step.count, unit);
    // A date less some hours is an instant.
    const length =
      'sizeMs' in unit && end - start >= DAY_MS && (step.count * unit.sizeMs) % DAY_MS !== 0 ? SECOND_MS : end - start;
    return { start: moved(start), end: length > DAY_MS ? moved(end) : moved(start) + length, zone, isWall };
  }, spelt);
}
