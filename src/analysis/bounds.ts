// Reads a bound (a start or an end) of a range in SQL: a literal that may be cast, converted or shifted by a constant,
// such as `date_sub('$<yyyy-mm-dd>', 1)`.

import { LIMITS, Unresolved } from '../core/errors/index.js';
import { measureOf } from '../core/evaluate/fiscal.js';
import type { Scope } from '../core/evaluate/scope.js';
import { type PrintedInterval, periodAround } from '../core/split-dates/printed-interval.js';
import { type EvaluatedMacro, MACRO_MARK } from '../core/template/evaluated-macro.js';
import { shift } from '../core/time/steps.js';
import { type Period, unitNamed } from '../core/time/units.js';
import { DAY_MS, SECOND_MS } from '../core/time/wall.js';
import { toWall } from '../core/time/zone.js';
import { own, TIME } from '../core/values/index.js';
import { macrosAmong, type Phrase, splitAt, textOfPhrases } from '../sql/comparisons.js';
import type { Script } from '../sql/scan/script.js';

interface Shift {
  readonly count: number;
  readonly unit: Period;
}

/**
 * An operation that the database applies to a literal. `'day'` converts to a date and drops the time of day. `'time'`
 * converts to a timestamp, so that a month means its first day.
 */
export type SqlStep = Shift | 'day' | 'time';

interface SqlBound {
  /** The SQL string or word that contains the time macros. */
  readonly literal: Phrase;
  readonly steps: readonly SqlStep[];
}

interface SqlFunction {
  readonly names: RegExp;
  /** True if the function drops the time of day when it is called without a format or an interval. */
  readonly toDay?: true;
  /** The direction and the default unit of the shift: `date_sub(x, 1)` has the sign -1 and the unit `day`. */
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

function parseUnit(word: string): Period | undefined {
  const unit = own(SHORT_UNITS, word) ?? unitNamed(word);
  return unit === 'workday' ? undefined : unit;
}

/** Parses an interval such as `interval '1' day`, `interval -2 hour`, or SQLite's `'-1 day'`. */
function parseInterval(text: string): Shift | undefined {
  const [, count, word = ''] = /^(?:interval)? ?([-+]? ?\d+) ?([a-z]+)(?: ?:: ?interval)?$/.exec(text) ?? [];
  const unit = parseUnit(word);
  return unit && { count: Number(count?.replace(' ', '')), unit };
}

export const splitSqlList = (phrases: readonly Phrase[]) => splitAt(phrases, ({ text }) => text === ',');

export class BoundReader {
  constructor(
    private readonly script: Script,
    private readonly macros: readonly EvaluatedMacro[],
  ) {}

  /** Returns the bound that `phrases` express, or undefined if the expression is not understood. */
  read(phrases: readonly Phrase[], depth = 0): SqlBound | undefined {
    if (depth > LIMITS.nesting.most) return undefined;
    const isSign = ({ text, level }: Phrase, index: number) =>
      /^[-+]$/.test(text) && level !== undefined && index > 0 && phrases[index - 1]?.text !== 'interval';
    const sign = phrases.findLastIndex(isSign);
    const at = sign > 0 ? sign : phrases.findLastIndex(({ text }) => text === '::');
    if (at < 0) return this.readPrimary(phrases, depth);
    const [bound, after] = [this.read(phrases.slice(0, at), depth + 1), this.readConstant(phrases.slice(at + 1))];
    if (!bound || after === undefined) return undefined;
    if (sign < 0) return applyCast(bound, after);
    // A number without a unit counts days only if the other operand is a date. `20240301 - 1` is plain arithmetic.
    const countsDays = /^\d+$/.test(after) && bound.steps.length > 0;
    const shift = parseInterval(countsDays ? `${after} day` : after);
    return shift && withSteps(bound, signed(shift, phrases[at]?.text === '-' ? -1 : 1));
  }

  private macrosIn(phrases: readonly Phrase[]): EvaluatedMacro[] {
    return macrosAmong(this.script, phrases).map((index) => this.macros[index] as EvaluatedMacro);
  }

  /** Returns true if a macro in `phrases` prints a time, or has no value yet and so might print a time. */
  private hasTime(phrases: readonly Phrase[]): boolean {
    return this.macrosIn(phrases).some(({ result, value }) => result.origin & TIME || value instanceof Unresolved);
  }

  /**
   * Returns the SQL text of `phrases` in lower case, without quotes or the parentheses around a negative number.
   * Returns undefined if the text contains a time.
   */
  private readConstant(phrases: readonly Phrase[]): string | undefined {
    if (this.hasTime(phrases)) return undefined;
    const macros = this.macrosIn(phrases);
    return textOfPhrases(phrases, this.script.outline)
      .replaceAll(MACRO_MARK, () => macros.shift()?.text ?? '')
      .toLowerCase()
      .replace(/['"]/g, '')
      .replace(/\s+/g, ' ')
      .replace(/\((-[^()]*)\)/, '$1')
      .trim();
  }

  private readPrimary(phrases: readonly Phrase[], depth: number): SqlBound | undefined {
    const [first, last] = [phrases[0], phrases.at(-1)];
    if (!first || !last) return undefined;
    if (!last.inside) {
      const bound = this.hasTime([last]) ? { literal: last, steps: [] } : undefined;
      return first === last ? bound : bound && applyCast(bound, this.readConstant(phrases.slice(0, -1)));
    }
    if (last.text !== '(' || phrases.length > 2) return undefined;
    if (first === last) return this.read(last.inside, depth + 1);
    if (!/^(try_|safe_)?cast$/.test(first.text)) return this.readCall(first.text, splitSqlList(last.inside), depth);
    const [value = [], type = []] = splitAt(last.inside, ({ text }) => text === 'as');
    const bound = this.read(value, depth + 1);
    return bound && applyCast(bound, this.readConstant(type));
  }

  /** Reads a call of a date function. Databases order the arguments differently, so each is recognised by its form. */
  private readCall(name: string, args: readonly Phrase[][], depth: number): SqlBound | undefined {
    const row = FUNCTIONS.find(({ names }) => names.test(name));
    const [time, other] = args.filter((arg) => this.hasTime(arg));
    const bound = row && time && !other ? this.read(time, depth + 1) : undefined;
    if (!row || !bound) return undefined;
    const constants = args.filter((arg) => arg !== time).map((arg) => this.readConstant(arg) ?? '');
    const intervals = constants.map(parseInterval).filter((shift) => shift !== undefined);
    const amount = constants.find((each) => /^[-+]? ?\d+$/.test(each))?.replace(' ', '');
    const unit = constants.map(parseUnit).find(Boolean);
    const isFormat = constants.length === 1 && /yy|%y/.test(constants[0] ?? '');
    const shifts = amount && row.unit ? [{ count: Number(amount), unit: unit ?? row.unit }] : intervals;
    if (row.sign ? shifts.length !== 1 : !isFormat && intervals.length < constants.length) return undefined;
    const dropsTime = row.toDay && !isFormat && !(row.sign && (unit || intervals.length > 0));
    const converted = withSteps(bound, 'time', ...shifts.map((shift) => signed(shift, row.sign ?? 1)));
    return dropsTime ? withSteps(converted, 'day') : converted;
  }
}

const signed = ({ count, unit }: Shift, sign: number): Shift => ({ count: count * sign, unit });

const withSteps = (bound: SqlBound, ...steps: SqlStep[]): SqlBound => ({ ...bound, steps: [...bound.steps, ...steps] });

/** Returns the bound after a cast to `type`, or undefined if the type is not known. */
function applyCast(bound: SqlBound, type: string | undefined): SqlBound | undefined {
  if (type === undefined || !TYPES.test(type)) return undefined;
  return /^(date|time)/.test(type) ? withSteps(bound, type === 'date' ? 'day' : 'time') : bound;
}

/**
 * Returns the interval that results when the database applies a step to a printed interval. `isOnItsOwn` is
 * true for an operand of `=` or `in`, and false for the start or the end of a range.
 */
export function applyStep(period: PrintedInterval, step: SqlStep, isOnItsOwn: boolean, scope: Scope): PrintedInterval {
  const { start, end, zone, isWall } = period;
  if (typeof step === 'string') {
    // An operand of `=` or `in` that stands for a whole month still does so after a cast.
    const keepsLength = end - start > DAY_MS ? isOnItsOwn : step === 'time' || end === start;
    if (keepsLength) return period;
    return { ...periodAround(isWall ? start : toWall(zone, start), 'day', scope), zone, isWall: true };
  }
  const unit = measureOf(step.unit, scope);
  const move = (ms: number) => {
    if ('sizeMs' in unit) return ms + step.count * unit.sizeMs;
    return isWall ? unit.add(ms, step.count) : shift(zone, ms, step.count, unit);
  };
  // A date that is shifted by part of a day, such as 2 hours, is an instant and no longer a whole day.
  const length =
    'sizeMs' in unit && end - start >= DAY_MS && (step.count * unit.sizeMs) % DAY_MS !== 0 ? SECOND_MS : end - start;
  return { start: move(start), end: length > DAY_MS ? move(end) : move(start) + length, zone, isWall };
}
