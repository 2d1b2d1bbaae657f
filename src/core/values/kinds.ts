// Tests and describes the type of a value. No error here prints a value, since it may be a secret.

import { badValue, type Fault } from '../errors/index.js';
import { Decimal } from './numbers.js';
import { QuotedName, Raw } from './trusted.js';

/** Returns true for a Date of any realm, such as a test runner's sandbox. */
export function isDate(value: unknown): value is Date {
  return (
    value instanceof Date || (typeof value === 'object' && Object.prototype.toString.call(value) === '[object Date]')
  );
}

export function isValidDate(value: unknown): value is Date {
  return isDate(value) && !Number.isNaN(value.getTime());
}

/** The key under which a SQL-only value, such as a fragment, stores its description for error messages. */
export const KIND: unique symbol = Symbol.for('timemacro.kind');

/** Returns the type of a value in words, such as "a list", for an error message. */
export function kindOf(value: unknown): string {
  if (value === null || value === undefined) return 'null';
  if (typeof value === 'string') return 'text';
  if (typeof value === 'number' && !Number.isFinite(value)) return 'NaN or an infinity';
  if (typeof value === 'number' || typeof value === 'bigint' || value instanceof Decimal) return 'a number';
  if (Array.isArray(value)) return 'a list';
  if (isDate(value)) return isValidDate(value) ? 'a Date' : 'an invalid Date';
  if (value instanceof QuotedName) return 'an identifier';
  if (value instanceof Raw) return 'raw SQL';
  if (Object.hasOwn(value, KIND)) return (value as { [KIND]: string })[KIND];
  if (value instanceof Promise) return 'a promise';
  return typeof value === 'object' ? 'an object' : `a ${typeof value}`;
}

export function wrongKind(expected: string, value: unknown, hint: string): Fault {
  return badValue(`Expected ${expected}, but got ${kindOf(value)}.`, hint);
}

/** Converts a boolean, or the text "true" or "false" in any case, to a boolean. Otherwise returns undefined. */
export function asBoolean(value: unknown): boolean | undefined {
  if (typeof value === 'string' && /^(true|false)$/i.test(value.trim())) return /true/i.test(value);
  return typeof value === 'boolean' ? value : undefined;
}

/** Converts a count or an index, such as 3 or "3", to a number. Throws unless it is a whole number. */
export function toWhole(value: unknown): number {
  if (value instanceof Decimal && /\.0+$/.test(value.text)) return Number(value.text);
  const isWhole =
    typeof value === 'string' ? /^[+-]?\d+$/.test(value.trim()) : typeof value === 'bigint' || Number.isInteger(value);
  if (!isWhole) throw wrongKind('a whole number', value, 'Give a number such as 3, or text that holds only one.');
  return Number(value);
}
