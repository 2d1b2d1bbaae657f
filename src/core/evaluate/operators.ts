// The operators of `#{…}`, with Java's arithmetic.

import { badValue, clip, type Fault, isUnknown } from '../errors/index.js';
import type { Expression, OperationNode, Operator } from '../syntax/nodes.js';
import { compareInstants } from '../time/exact-time.js';
import { isWallTime, type ParsedTime, parseMonthText, parseTimeText, placeInZone } from '../time/time-text.js';
import {
  asBoolean,
  CONSTANT,
  checkDigits,
  compareDecimals,
  concat,
  DECIMAL,
  DEFINED_DATE,
  Decimal,
  isPlainRecord,
  isValidDate,
  kindOf,
  narrow,
  numberText,
  parseWhole,
  TIME,
  toText,
  wrongKind,
  type ZoneSource,
} from '../values/index.js';
import type { Link } from './builtins.js';
import { dottedNames } from './names.js';
import { checkNotRepeated, knownValue, Result } from './result.js';
import type { Evaluate, Scope } from './scope.js';

/** Digits alone are an id, and not a date, unless they start with a year from 1900 to 2199, or with 9999. */
const ID = /^\s*(?!19|2[01]|9999)\d+\s*$/;

/** A month such as 2024-03 is compared as its first day. */
function parseAsTime(value: unknown): ParsedTime | undefined {
  if (isValidDate(value)) return value;
  const text = Number.isInteger(value) ? String(value) : value;
  if (typeof text !== 'string' || ID.test(text)) return undefined;
  return parseTimeText(text) ?? (/^\s*(19|2[01])/.test(text) ? parseMonthText(text) : undefined);
}

/** Compares as `compareInstants` does. Returns undefined if either value is not a time, or if both are numbers. */
function compareTimes(left: unknown, right: unknown, zones: ZoneSource): number | undefined {
  const a = typeof left === 'number' && typeof right === 'number' ? undefined : parseAsTime(left);
  const b = a && parseAsTime(right);
  if (!a || !b) return undefined;
  if (isWallTime(a) && isWallTime(b)) return a.wallMs - b.wallMs || a.nanos - b.nanos;
  const [x, y] = [a, b].map((time) => (isWallTime(time) ? placeInZone(time, zones.zone()) : time));
  return compareInstants(x as Date, y as Date);
}

/** A number with details that a JavaScript number loses: 7.0 divides differently from 7, and 09 has a leading zero. */
class Numeral {
  /** @param text The original text, if the number was given as text. */
  constructor(
    readonly value: number | bigint,
    readonly isWhole: boolean,
    readonly text?: string,
  ) {}
}

type Numeric = number | bigint | Numeral | Decimal;

const numberOf = (numeric: Numeric) =>
  numeric instanceof Numeral ? numeric.value : numeric instanceof Decimal ? Number(numeric.text) : numeric;

function digitsOf(numeric: Numeric): string {
  if (numeric instanceof Numeral) return numeric.text ?? digitsOf(numeric.value);
  return typeof numeric === 'number' ? numberText(numeric) : String(numeric);
}

/** Converts a `Numeral` to a number, or to its original text if the number would print differently, as 09 would. */
export function unwrapNumeral(value: unknown): unknown {
  if (!(value instanceof Numeral)) return value;
  return value.text === undefined || value.text === digitsOf(value.value) ? value.value : value.text;
}

function decimal(value: number, text?: string): Numeral {
  if (!Number.isFinite(value)) throw badValue('The number is too large.', 'Use whole numbers, which stay exact.');
  return new Numeral(value, false, text);
}

export function parseNumber(text: string): Numeric {
  checkDigits(text);
  return /^-?\d+$/.test(text) ? parseWhole(text) : decimal(Number(text));
}

/** Converts numeric text to a `Numeral`. Returns any other value unchanged. */
export function asOperand(value: unknown): unknown {
  if (typeof value !== 'string' || !DECIMAL.test(value)) return value;
  return new Numeral(numberOf(parseNumber(value)), !value.includes('.'), value);
}

export function isNumeric(value: unknown): value is Numeric {
  return Number.isFinite(value) || typeof value === 'bigint' || value instanceof Numeral || value instanceof Decimal;
}

function asNumeric(value: unknown): Numeric | undefined {
  const operand = typeof value === 'string' ? asOperand(value.trim()) : value;
  return isNumeric(operand) ? operand : undefined;
}

function toNumeric(value: unknown): Numeric {
  const numeric = asNumeric(value);
  if (numeric === undefined) throw wrongKind('a number', value, 'Arithmetic takes numbers, or text that holds one.');
  return numeric;
}

const isWhole = (value: Numeric) =>
  value instanceof Numeral ? value.isWhole : typeof value === 'bigint' || Number.isInteger(value);

/** Builds an arithmetic operator. `operate` gets two bigints if both operands are whole, and otherwise two numbers. */
function arithmetic(operate: (a: number, b: number) => number) {
  const onWholes = operate as unknown as (a: bigint, b: bigint) => bigint;
  return (left: unknown, right: unknown): Numeric => {
    const [a, b] = [toNumeric(left), toNumeric(right)];
    if (isWhole(a) && isWhole(b)) return narrow(onWholes(BigInt(digitsOf(a)), BigInt(digitsOf(b))));
    return decimal(operate(Number(numberOf(a)), Number(numberOf(b))));
  };
}

function divisor(size: number): number {
  if (Number(size) === 0) throw badValue('Division by zero.', 'Test the divisor first, as in n == 0 ? 0 : a / n.');
  return size;
}

export function toBoolean(value: unknown): boolean {
  const truth = asBoolean(value);
  if (truth === undefined)
    throw wrongKind('true or false', unwrapNumeral(value), 'Compare it, as in n > 0 or not empty name.');
  return truth;
}

/** Returns whether a value is true in `$<if>`. Throws for a value such as 0 or "no", which could mean either. */
export function isPresent(value: unknown): boolean {
  const text = isNumeric(value) ? digitsOf(value) : value;
  if (typeof text === 'string' && /^\s*(-?0+(\.0+)?|no|off|n|none|null|undefined|nan)\s*$/i.test(text)) {
    const hint = "For a switch, define it with type: 'boolean'. For a filter, write not empty before it.";
    throw badValue('The value could mean false, or could be ordinary data.', hint);
  }
  return asBoolean(value) ?? !(value === null || value === '' || (Array.isArray(value) && value.length === 0));
}

/** Turns `9:30` into `09:30`, so that times of day compare as text in their real order. */
const withPaddedHour = (value: unknown) =>
  typeof value === 'string' ? value.replace(/^\d(:\d\d){1,2}$/, '0$&') : value;

const originalOf = (value: unknown) => (value instanceof Numeral ? (value.text ?? value.value) : value);

/**
 * Compares two values as times, as exact numbers or as text. Returns a negative number if `left` comes first, zero if
 * they are equal, and undefined if they cannot be compared.
 */
function compareValues(left: unknown, right: unknown, scope: Scope): number | undefined {
  const asTimes = compareTimes(originalOf(left), originalOf(right), scope);
  if (asTimes !== undefined) return asTimes;
  const [a, b] = [asNumeric(left), asNumeric(right)];
  if (a !== undefined && b !== undefined) return compareDecimals(digitsOf(a), digitsOf(b));
  const [x, y] = [left, right].map((value) => withPaddedHour(unwrapNumeral(value)));
  return typeof x === 'string' && typeof y === 'string' ? Number(x > y) - Number(x < y) : undefined;
}

const isDigits = (value: unknown): value is number | string =>
  typeof value === 'number' || (typeof value === 'string' && /^\s*\d+\s*$/.test(value));

/**
 * Throws if two strings of digits, neither known to be a date, give different results when compared as dates and as
 * numbers. For example, 20000101 is earlier than 200012 as a date, but larger as a number. `outcome` is the result that
 * the comparison `apply` gave.
 */
function checkDigitsAgree(left: Result, right: Result, apply: Apply, outcome: boolean, scope: Scope): void {
  const [a, b] = [originalOf(left.value), originalOf(right.value)];
  if ((left.origin | right.origin) & (TIME | DEFINED_DATE) || !isDigits(a) || !isDigits(b)) return;
  if (compareTimes(a, b, scope) === undefined || apply(BigInt(a), BigInt(b), scope) === outcome) return;
  const hint = "Define the parameter with type: 'number' or type: 'date'.";
  throw badValue('These digits compare one way as dates, and another way as numbers.', hint);
}

function incomparable(left: unknown, right: unknown): Fault {
  const hint = 'Compare numbers with numbers, text with text, and dates with dates.';
  return badValue(`Cannot compare ${kindOf(unwrapNumeral(left))} with ${kindOf(unwrapNumeral(right))}.`, hint);
}

const WHOLE_DATE = /^\s*(\d\d?([-/.])\d\d?\2\d{4}|\d{4}([-/.])\d\d?\3\d\d?)\b/;

function comparison(test: (sign: number) => boolean) {
  return (left: unknown, right: unknown, scope: Scope): boolean => {
    const sign = compareValues(left, right, scope);
    if (sign === undefined) throw incomparable(left, right);
    const texts = [String(originalOf(left)), String(originalOf(right))];
    const isDateAndOther = texts.some((text) => WHOLE_DATE.test(text)) && texts.every((text) => /\d/.test(text));
    if (isDateAndOther && compareTimes(originalOf(left), originalOf(right), scope) === undefined) {
      const hint = 'Write both as real dates that start with the year, as in 2017-10-16.';
      throw badValue('A date here is not real or does not start with its year, so it has no order.', hint);
    }
    return test(sign);
  };
}

function equals(left: unknown, right: unknown, scope: Scope): boolean {
  if (left === null || right === null) return left === right;
  if (typeof left === 'string' && typeof right === 'string')
    return left === right || compareTimes(left, right, scope) === 0;
  // A Date would equal a day such as 2024-03-01 only at midnight, which is rarely what the author means.
  const isDay = (value: unknown) => isNumeric(value) || (typeof value === 'string' && !value.includes(':'));
  if ((isValidDate(left) && isDay(right)) || (isValidDate(right) && isDay(left))) throw incomparable(left, right);
  const sign = compareValues(left, right, scope);
  if (sign !== undefined) return sign === 0;
  const isSimple = (value: unknown) => typeof value === 'string' || typeof value === 'boolean' || isNumeric(value);
  if (!isSimple(left) || !isSimple(right)) throw incomparable(left, right);
  return asBoolean(left) !== undefined && asBoolean(left) === asBoolean(right);
}

const add = arithmetic((a, b) => a + b);
const subtract = arithmetic((a, b) => a - b);

export const negate = (value: unknown) => subtract(0, value);

export function isEmpty(value: unknown): boolean {
  if (Array.isArray(value)) return value.length === 0;
  return value === null || value === '' || (isPlainRecord(value) && Object.keys(value).length === 0);
}

type Apply = (left: unknown, right: unknown, scope: Scope) => unknown;

/** The operators that always evaluate both sides. */
const EAGER_OPERATORS: Record<Exclude<Operator, '&&' | '||'>, Apply> = {
  '*': arithmetic((a, b) => a * b),
  '/': arithmetic((a, b) => a / divisor(b)),
  '%': arithmetic((a, b) => a % divisor(b)),
  '+': (left, right, scope) =>
    typeof left === 'string' || typeof right === 'string'
      ? concat(toText(unwrapNumeral(left), scope), toText(unwrapNumeral(right), scope))
      : add(left, right),
  '-': subtract,
  '<': comparison((sign) => sign < 0),
  '>': comparison((sign) => sign > 0),
  '<=': comparison((sign) => sign <= 0),
  '>=': comparison((sign) => sign >= 0),
  '==': equals,
  '!=': (left, right, scope) => !equals(left, right, scope),
};

export const unwrapResult = (result: Result) => result.with(unwrapNumeral(result.value));

/**
 * Links `and` or `or`. `decisive` is the operand value that decides the result: false for `and`, and true for `or`. In
 * a dry run, `unknown and false` is still false.
 */
export function linkLogic(tests: readonly Evaluate[], decisive: boolean): Evaluate {
  return (scope) => {
    let origin = CONSTANT;
    let unknown: unknown;
    for (const test of tests) {
      try {
        const result = test(scope);
        origin |= result.origin;
        if (result.value === decisive) return new Result(decisive, origin);
      } catch (thrown) {
        if (!unknown && !isUnknown(thrown)) throw thrown;
        unknown ??= thrown;
      }
    }
    if (unknown) throw unknown;
    return new Result(!decisive, origin);
  };
}

function isBareName(node: Expression): boolean {
  if (node.kind === 'fallback') return node.choices.some(isBareName);
  if (node.kind === 'access') return dottedNames(node).length === node.keys.length;
  return node.kind === 'parameter' || (node.kind === 'time' && node.name !== undefined);
}

/**
 * Throws for `page + 1` if `page` is the text "5", as it would be from a command line. The result could be either "51"
 * (concatenation) or 6 (addition).
 */
function checkAddend(node: Expression, side: Result, other: Result): void {
  const text = knownValue(side);
  if (typeof text !== 'string' || !isNumeric(other.value) || !DECIMAL.test(text.trim()) || !isBareName(node)) return;
  const name = node.kind === 'parameter' ? clip(node.name) : 'name';
  const hint = `To add, write \${${name}} in its place, or define it with type: 'number'. To join, write "\${${name}}".`;
  throw badValue('This is text that holds a number, so + could mean to add or to join.', hint).near(node.span);
}

export function linkEagerOperation(node: OperationNode, link: Link): Evaluate {
  const first = link(node.first);
  const rest = node.rest.map(({ operator, operand }) => ({
    apply: EAGER_OPERATORS[operator as keyof typeof EAGER_OPERATORS],
    evaluate: link(operand),
    operand: operator === '+' ? operand : undefined,
  }));
  return (scope) => {
    let left = first(scope);
    let parts: Result[] | undefined;
    for (const [index, { apply, evaluate, operand }] of rest.entries()) {
      const right = evaluate(scope);
      if (operand && index === 0) checkAddend(node.first, left, right);
      if (operand) checkAddend(operand, right, left);
      const value = apply(knownValue(left), knownValue(right), scope);
      if (typeof value === 'boolean') checkDigitsAgree(left, right, apply, value, scope);
      if (typeof value === 'string') {
        for (const side of [left, right]) checkNotRepeated(side, scope);
        parts ??= [unwrapResult(left)];
        parts.push(unwrapResult(right));
      } else parts = undefined;
      left = new Result(value, left.origin | right.origin, undefined, parts);
    }
    return left;
  };
}
