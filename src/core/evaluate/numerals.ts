// The numbers of `#{…}`. As in Java, a number is whole or decimal, and numeric text counts as a number.

import { badValue } from '../errors/index.js';
import { checkDigits, DECIMAL, Decimal, exactNumber, numberText, parseWhole } from '../values/index.js';

/** A number with details that a JavaScript number loses: 7.0 divides differently from 7, and 09 has a leading zero. */
export class Numeral {
  /** @param text The original text, if the number was given as text. */
  constructor(
    readonly value: number | bigint,
    readonly isWhole: boolean,
    readonly text?: string,
  ) {}
}

export type Numeric = number | bigint | Numeral | Decimal;

export const numberOf = (numeric: Numeric) =>
  numeric instanceof Numeral ? numeric.value : numeric instanceof Decimal ? Number(numeric.text) : numeric;

export function digitsOf(numeric: Numeric): string {
  if (numeric instanceof Numeral) return numeric.text ?? digitsOf(numeric.value);
  return typeof numeric === 'number' ? numberText(numeric) : String(numeric);
}

/** Converts a `Numeral` to a number, or to its original text if the number would print differently, as 09 would. */
export function unwrapNumeral(value: unknown): unknown {
  if (!(value instanceof Numeral)) return value;
  return value.text === undefined || value.text === digitsOf(value.value) ? value.value : value.text;
}

export function decimal(value: number): Numeral {
  if (!Number.isFinite(value)) throw badValue('The number is too large.', 'Use whole numbers, which stay exact.');
  return new Numeral(value, false);
}

export function parseNumber(text: string): Numeric {
  checkDigits(text);
  if (/^-?\d+$/.test(text)) return parseWhole(text);
  return DECIMAL.test(text) && exactNumber(text) === text ? new Decimal(text) : decimal(Number(text));
}

/** Converts numeric text to a `Numeral`. Returns any other value unchanged. */
export function asOperand(value: unknown): unknown {
  if (typeof value !== 'string' || !DECIMAL.test(value)) return value;
  return new Numeral(numberOf(parseNumber(value)), !value.includes('.'), value);
}

export function isNumeric(value: unknown): value is Numeric {
  return Number.isFinite(value) || typeof value === 'bigint' || value instanceof Numeral || value instanceof Decimal;
}

export function asNumeric(value: unknown): Numeric | undefined {
  const operand = typeof value === 'string' ? asOperand(value.trim()) : value;
  return isNumeric(operand) ? operand : undefined;
}
