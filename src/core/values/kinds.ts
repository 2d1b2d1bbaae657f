// What a value is, and the conversions that keep it exact. No fault here prints a value, which may be a secret.

import { isDate } from 'date-fns/isDate';
import { badValue, type Fault } from '../errors/index.js';
import { QuotedName, Raw } from './trusted.js';

export function isValidDate(value: unknown): value is Date {
  return isDate(value) && !Number.isNaN(value.getTime());
}

/** Under this key, a value of the library's own that only SQL can write says what it is. */
export const KIND: unique symbol = Symbol.for('timemacro.kind');

/** What kind of value it is, for a message. */
export function kindOf(value: unknown): string {
  if (value === null || value === undefined) return 'null';
  if (typeof value === 'string') return 'text';
  if (typeof value === 'number' && !Number.isFinite(value)) return 'NaN or an infinity';
  if (typeof value === 'number' || typeof value === 'bigint') return 'a number';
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

/** A boolean, or text that spells one. */
export function asBoolean(value: unknown): boolean | undefined {
  if (typeof value === 'string' && /^(true|false)$/i.test(value.trim())) return /true/i.test(value);
  return typeof value === 'boolean' ? value : undefined;
}

/** A count or an index: a whole number, or text that holds one. */
export function toWhole(value: unknown): number {
  const isWhole =
    typeof value === 'string' ? /^[+-]?\d+$/.test(value.trim()) : typeof value === 'bigint' || Number.isInteger(value);
  if (!isWhole) throw wrongKind('a whole number', value, 'Give a number such as 3, or text that holds only one.');
  return Number(value);
}
