// The operators of `#{…}`, with Java's arithmetic.

import { compareNumber } from 'lossless-json';
import { badValue, type Fault } from '../errors/index.js';
import type { Operator } from '../syntax/nodes.js';
import {
  asBoolean,
  checkDigits,
  concat,
  DECIMAL,
  isPlainRecord,
  isValidDate,
  kindOf,
  narrow,
  numberText,
  parseWhole,
  toText,
  wrongKind,
} from '../values/index.js';
import { orderInTime } from './compare-times.js';
import type { Scope } from './scope.js';

/** A number that JavaScript alone would lose something of: 7.0, which divides unlike 7, or the spelling of 09 or 3.10. */
class Numeral {
  /** @param text How it was spelt, where it came as text. */
  constructor(
    readonly value: number | bigint,
    readonly isWhole: boolean,
    readonly text?: string,
  ) {}
}

type Numeric = number | bigint | Numeral;

const sizeOf = (numeric: Numeric) => (numeric instanceof Numeral ? numeric.value : numeric);

function digitsOf(numeric: Numeric): string {
  if (numeric instanceof Numeral) return numeric.text ?? digitsOf(numeric.value);
  return typeof numeric === 'number' ? numberText(numeric) : String(numeric);
}

/** The value as the rest of the library knows it. A number that would not print as it was spelt is that text again. */
export function plain(value: unknown): unknown {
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

/** Numeric text as a number that keeps its spelling. Any other value stays as it is. */
export function asOperand(value: unknown): unknown {
  if (typeof value !== 'string' || !DECIMAL.test(value)) return value;
  return new Numeral(sizeOf(parseNumber(value)), !value.includes('.'), value);
}

export function isNumeric(value: unknown): value is Numeric {
  return Number.isFinite(value) || typeof value === 'bigint' || value instanceof Numeral;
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

/** `operate` is given two bigints or two numbers, on which JavaScript's operators work alike. */
function arithmetic(operate: (a: number, b: number) => number) {
  const onWholes = operate as unknown as (a: bigint, b: bigint) => bigint;
  return (left: unknown, right: unknown): Numeric => {
    const [a, b] = [toNumeric(left), toNumeric(right)];
    if (isWhole(a) && isWhole(b)) return narrow(onWholes(BigInt(digitsOf(a)), BigInt(digitsOf(b))));
    return decimal(operate(Number(sizeOf(a)), Number(sizeOf(b))));
  };
}

function divisor(size: number): number {
  if (Number(size) === 0) throw badValue('Division by zero.', 'Test the divisor first, as in n == 0 ? 0 : a / n.');
  return size;
}

export function toBoolean(value: unknown): boolean {
  const truth = asBoolean(value);
  if (truth === undefined) throw wrongKind('true or false', plain(value), 'Compare it, as in n > 0 or not empty name.');
  return truth;
}

/** The truth of a block's condition. */
export function isPresent(value: unknown): boolean {
  const text = isNumeric(value) ? digitsOf(value) : value;
  if (typeof text === 'string' && /^\s*(-?0+(\.0+)?|no|off|n)\s*$/i.test(text)) {
    const hint = "For a switch, define it with type: 'boolean'. For a filter, write not empty before it.";
    throw badValue('The value could mean false, or could be a value like any other.', hint);
  }
  return asBoolean(value) ?? !(value === null || value === '' || (Array.isArray(value) && value.length === 0));
}

const spellingOf = (value: unknown) => (value instanceof Numeral ? (value.text ?? value.value) : value);

/** Below zero where `left` comes first and zero where they are level, if the two can be ordered. Every digit counts. */
function order(left: unknown, right: unknown, scope: Scope): number | undefined {
  const asTimes = orderInTime(spellingOf(left), spellingOf(right), scope);
  if (asTimes !== undefined) return asTimes;
  const [a, b] = [asNumeric(left), asNumeric(right)];
  if (a !== undefined && b !== undefined) return compareNumber(digitsOf(a), digitsOf(b));
  const [x, y] = [plain(left), plain(right)];
  return typeof x === 'string' && typeof y === 'string' ? Number(x > y) - Number(x < y) : undefined;
}

function incomparable(left: unknown, right: unknown): Fault {
  const hint = 'Compare numbers with numbers, text with text, and dates with dates.';
  return badValue(`Cannot compare ${kindOf(plain(left))} with ${kindOf(plain(right))}.`, hint);
}

function comparison(test: (sign: number) => boolean) {
  return (left: unknown, right: unknown, scope: Scope): boolean => {
    const sign = order(left, right, scope);
    if (sign === undefined) throw incomparable(left, right);
    return test(sign);
  };
}

function equals(left: unknown, right: unknown, scope: Scope): boolean {
  if (left === null || right === null) return left === right;
  if (typeof left === 'string' && typeof right === 'string')
    return left === right || orderInTime(left, right, scope) === 0;
  // A Date that is meant to be on a day would equal it only at midnight.
  const isDay = (value: unknown) => isNumeric(value) || (typeof value === 'string' && !value.includes(':'));
  if ((isValidDate(left) && isDay(right)) || (isValidDate(right) && isDay(left))) throw incomparable(left, right);
  const sign = order(left, right, scope);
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

/** The operators that always evaluate both sides. */
export const EAGER: Record<Exclude<Operator, '&&' | '||'>, (left: unknown, right: unknown, scope: Scope) => unknown> = {
  '*': arithmetic((a, b) => a * b),
  '/': arithmetic((a, b) => a / divisor(b)),
  '%': arithmetic((a, b) => a % divisor(b)),
  '+': (left, right, scope) =>
    typeof left === 'string' || typeof right === 'string'
      ? concat(toText(plain(left), scope), toText(plain(right), scope))
      : add(left, right),
  '-': subtract,
  '<': comparison((sign) => sign < 0),
  '>': comparison((sign) => sign > 0),
  '<=': comparison((sign) => sign <= 0),
  '>=': comparison((sign) => sign >= 0),
  '==': equals,
  '!=': (left, right, scope) => !equals(left, right, scope),
};
