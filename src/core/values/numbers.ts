// Parses and prints numbers without losing a digit.

import { brand, checkLimit } from '../errors/index.js';

/** Matches text that is only a decimal number, such as -12.5. */
export const DECIMAL = /^-?\d+(\.\d+)?$/;

export const checkDigits = (text: string) => checkLimit('digits', text.replace('-', '').length);

/** Converts a bigint to a number if that is exact, and otherwise returns the bigint. */
export function narrow(whole: bigint): number | bigint {
  const number = Number(whole);
  if (Number.isSafeInteger(number)) return number;
  checkDigits(String(whole));
  return whole;
}

export function parseWhole(digits: string): number | bigint {
  checkDigits(digits);
  return narrow(BigInt(digits));
}

/** Prints a number without an exponent: 1e-7 becomes 0.0000001. */
export function numberText(value: number): string {
  const text = String(value);
  if (!text.includes('e')) return text;
  const [mantissa = '', exponent] = String(Math.abs(value)).split('e');
  const digits = mantissa.replace('.', '');
  const point = Number(exponent) + 1;
  return (value < 0 ? '-' : '') + (point > 0 ? digits.padEnd(point, '0') : `0.${'0'.repeat(-point)}${digits}`);
}

const significantDigitsOf = (text: string) => text.replace(/e.*|\D/gi, '').replace(/^0+|(?<!0)0+$/g, '');

/** Parses a number exactly. A whole number beyond 2^53 becomes a bigint, and a decimal that would round stays text. */
export function exactNumber(text: string): number | bigint | string {
  if (/^-?\d+$/.test(text)) return parseWhole(text);
  const number = Number(text);
  return Number.isFinite(number) && significantDigitsOf(text) === significantDigitsOf(String(number)) ? number : text;
}

/** Compares two numbers that are written without an exponent, by every digit. Returns -1, 0 or 1. */
export function compareDecimals(a: string, b: string): number {
  for (const text of [a, b]) checkDigits(text.replace('.', ''));
  const scaled = ([whole, fraction = '']: string[]) => BigInt(whole + fraction.padEnd(a.length + b.length, '0'));
  return Math.sign(Number(scaled(a.split('.')) - scaled(b.split('.'))));
}

/** A number that was given as text, and that a JavaScript number would print in another way, such as 2.0 or 3.10. */
export class Decimal {
  constructor(readonly text: string) {}

  toString(): string {
    return this.text;
  }

  toJSON(): string {
    return this.text;
  }
}

brand(Decimal, 'Decimal');

/** Like `exactNumber`, but keeps every digit after the point: `7/2.0` is 3.5 in SQL, and `7/2` is 3. */
export function numberAsWritten(text: string): number | bigint | string | Decimal {
  const number = exactNumber(text);
  const digits = text.replace(/(?<=^-?)0+(?=\d)/, '');
  const isChanged = /^-?\d+\.\d+$/.test(text) && (typeof number === 'string' || numberText(Number(number)) !== digits);
  return isChanged ? new Decimal(digits) : number;
}
