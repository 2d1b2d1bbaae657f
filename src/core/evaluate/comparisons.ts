// Compares the operands of `==`, `<` and the like: as times, as exact numbers, or as text.

import { badValue, type Fault } from '../errors/index.js';
import { compareInstants } from '../time/exact-time.js';
import { parsePattern } from '../time/pattern/pattern.js';
import { isWallTime, type ParsedTime, parseMonthText, parseTimeText, placeInZone } from '../time/time-text.js';
import {
  asBoolean,
  compareDecimals,
  DEFINED_DATE,
  isValidDate,
  kindOf,
  MISSING_VALUE,
  TIME,
  type ZoneSource,
} from '../values/index.js';
import { asNumeric, digitsOf, isNumeric, Numeral, unwrapNumeral } from './numerals.js';
import type { Result } from './result.js';
import type { Scope } from './scope.js';

/** Digits alone are an id, and not a date, unless they start with a year from 1900 to 2199, or with 9999. */
const ID = /^\s*(?!19|2[01]|9999)\d+\s*$/;

/** A month such as 2024-03 is compared as its first day. */
function parseAsTime(value: unknown): ParsedTime | undefined {
  if (isValidDate(value)) return value;
  const text = Number.isInteger(value) ? String(value) : value;
  if (typeof text !== 'string' || ID.test(text)) return undefined;
  return parseTimeText(text) ?? (/^\s*(19|2[01])/.test(text) ? parseMonthText(text) : undefined);
}

const TIME_OF_DAY = /^\s*(\d\d?)(?=:| ?[ap]m)(?::(\d\d)(?::(\d\d(?:\.\d+)?))?)? ?([ap]m)?\s*$/i;

/** Returns the seconds after midnight for text such as `9:30`, `09:30:00.5` or `9:30 PM`, and NaN for other values. */
function secondsOfDay(value: unknown): number {
  const [, hour, minute = 0, second = 0, half] = (typeof value === 'string' && TIME_OF_DAY.exec(value)) || [];
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
  return hours * 3_600 + Number(minute) * 60 + Number(second);
}

/** Compares as `compareInstants` does. Returns undefined if either value is not a time, or if both are numbers. */
function compareTimes(left: unknown, right: unknown, zones: ZoneSource): number | undefined {
  const seconds = secondsOfDay(left) - secondsOfDay(right);
  if (!Number.isNaN(seconds)) return seconds;
  const a = typeof left === 'number' && typeof right === 'number' ? undefined : parseAsTime(left);
  const b = a && parseAsTime(right);
  if (!a || !b) return undefined;
  if (isWallTime(a) && isWallTime(b)) return a.wallMs - b.wallMs || a.nanos - b.nanos;
  const [x, y] = [a, b].map((time) => (isWallTime(time) ? placeInZone(time, zones.zone()) : time));
  return compareInstants(x as Date, y as Date);
}

/** Returns true for text such as `1e-05`, which is how Python prints a small number. */
const hasExponent = (value: unknown) => typeof value === 'string' && /^\s*-?\d+(\.\d+)?e[-+]?\d+\s*$/i.test(value);

const originalOf = (value: unknown) => (value instanceof Numeral ? (value.text ?? value.value) : value);

/**
 * Compares two values as exact numbers, or else as text. Returns a negative number if `left` comes first, zero if they
 * are equal, and undefined if they cannot be compared.
 */
function compareNumbersOrText(left: unknown, right: unknown): number | undefined {
  const [a, b] = [left, right].map((value) => asNumeric(hasExponent(value) ? Number(value) : value));
  if (a !== undefined && b !== undefined) return compareDecimals(digitsOf(a), digitsOf(b));
  const [x, y] = [unwrapNumeral(left), unwrapNumeral(right)];
  return typeof x === 'string' && typeof y === 'string' ? Number(x > y) - Number(x < y) : undefined;
}

const isDateAndYear = ({ value, origin }: Result, other: unknown) =>
  origin & DEFINED_DATE && typeof value === 'string' && value.length >= 6 && /^(19|20)\d\d$/.test(String(other));

const isDigits = (value: unknown): value is number | string =>
  typeof value === 'number' || (typeof value === 'string' && /^\s*\d+\s*$/.test(value));

/**
 * Throws if two strings of digits, neither known to be a date, give different results when compared as dates and as
 * numbers. For example, 20000101 is earlier than 200012 as a date, but larger as a number. `outcome` is the result that
 * the comparison `apply` gave.
 */
export function checkDigitsAgree(left: Result, right: Result, apply: Apply, outcome: boolean, scope: Scope): void {
  const [a, b] = [originalOf(left.value), originalOf(right.value)];
  if (!isDigits(a) || !isDigits(b)) return;
  // As numbers, the date 20240229 is after the year 2025.
  if (isDateAndYear(left, b) || isDateAndYear(right, a)) throw NO_ORDER;
  if ((left.origin | right.origin) & (TIME | DEFINED_DATE)) return;
  if (compareTimes(a, b, scope) === undefined || apply(BigInt(a), BigInt(b), scope) === outcome) return;
  const hint = "Define the parameter with type: 'number' or type: 'date'.";
  throw badValue('These digits compare one way as dates, and another way as numbers.', hint);
}

function incomparable(left: unknown, right: unknown): Fault {
  const hint =
    'Compare numbers with numbers, and text with text. Print a Date first, as in dateformat(yyyy-MM-dd, from(t)).';
  return badValue(`Cannot compare ${kindOf(unwrapNumeral(left))} with ${kindOf(unwrapNumeral(right))}.`, hint);
}

const DATE_OR_TIME = /^\s*(\d\d?([-/.])\d\d?\2\d{4}|\d{4}([-/.])\d\d?\3\d\d?|\d\d?:\d\d)\b/;

const NO_ORDER = badValue(
  'These are not two dates that start with the year, nor two times of day, so they have no order.',
  'Write both as real dates, as in 2017-10-16, or both as times, as in 09:30.',
);

/** Returns true for texts such as `2024/03/01/09`, which are in order as text. */
const areHourFolders = (texts: readonly string[]) => texts.every((text) => /^\d{4}([-/]\d\d){3,4}$/.test(text));

/** Throws for a time that the library printed with its year later in the text, as in `ddMMyyyy`. */
export function checkYearIsFirst({ time }: Result): void {
  if (time?.output.kind !== 'format') return;
  if (parsePattern(time.output.pattern).fields.findIndex(({ letter }) => 'yYR'.includes(letter)) > 0) throw NO_ORDER;
}

export function comparison(test: (sign: number) => boolean) {
  return (left: unknown, right: unknown, scope: Scope): boolean => {
    const asTimes = compareTimes(originalOf(left), originalOf(right), scope);
    if (asTimes !== undefined) return test(asTimes);
    const sign = compareNumbersOrText(left, right);
    if (sign === undefined) throw incomparable(left, right);
    const texts = [String(originalOf(left)), String(originalOf(right))];
    const isUnordered =
      texts.some((text) => DATE_OR_TIME.test(text)) &&
      texts.every((text) => /\d/.test(text) || MISSING_VALUE.test(text)) &&
      !areHourFolders(texts);
    if (isUnordered) throw NO_ORDER;
    return test(sign);
  };
}

export function equals(left: unknown, right: unknown, scope: Scope): boolean {
  if (left === null || right === null) return left === right;
  if (typeof left === 'string' && typeof right === 'string')
    return left === right || compareTimes(left, right, scope) === 0;
  // A Date would equal a day such as 2024-03-01 only at midnight, which is rarely what the author means.
  const isDay = (value: unknown) => isNumeric(value) || (typeof value === 'string' && !value.includes(':'));
  if ((isValidDate(left) && isDay(right)) || (isValidDate(right) && isDay(left))) throw incomparable(left, right);
  const sign = compareTimes(originalOf(left), originalOf(right), scope) ?? compareNumbersOrText(left, right);
  if (sign !== undefined) return sign === 0;
  const isSimple = (value: unknown) => typeof value === 'string' || typeof value === 'boolean' || isNumeric(value);
  if (!isSimple(left) || !isSimple(right)) throw incomparable(left, right);
  return asBoolean(left) !== undefined && asBoolean(left) === asBoolean(right);
}

export type Apply = (left: unknown, right: unknown, scope: Scope) => unknown;
