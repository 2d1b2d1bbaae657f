// The types of a defined parameter. Each type also accepts text, since flags and environment variables are always text.

import type { ParamType } from '../core/options/types.js';
import { DECIMAL, Decimal, numberAsWritten, parseWhole, QuotedName } from '../core/values/index.js';
import type { Convert } from './given-dates.js';

interface Type {
  /** For an error: what a value must be, and how to write one. */
  readonly what: string;
  readonly hint: string;
  /** Undefined for a date, whose converter depends on the parameter's default. */
  readonly convert?: Convert;
  /** The value that `check` tries. It is undefined if a value can be anything. */
  readonly sample?: unknown;
}

const TRUE = /^(true|yes|on|y|1)$/i;
const FALSE = /^(false|no|off|n|0)$/i;

function toNumber(value: unknown): unknown {
  if (typeof value !== 'string')
    return typeof value === 'bigint' || Number.isFinite(value) || value instanceof Decimal ? value : undefined;
  if (/^\d{1,15}$/.test(value)) return Number(value);
  const text = value
    .trim()
    .replace(/^\+(?=[\d.])/, '')
    .replace(/(?<=^-?)\./, '0.');
  return DECIMAL.test(text) ? numberAsWritten(text) : undefined;
}

function toInteger(value: unknown): unknown {
  const number = toNumber(value);
  if (number instanceof Decimal)
    return /\.0+$/.test(number.text) ? parseWhole(number.text.replace(/\..*/, '')) : undefined;
  return typeof number === 'bigint' || Number.isInteger(number) ? number : undefined;
}

function toSwitch(value: unknown): unknown {
  if (typeof value === 'boolean') return value;
  const text = typeof value === 'string' || typeof value === 'number' ? String(value).trim() : '';
  return TRUE.test(text) || (FALSE.test(text) ? false : undefined);
}

function toIdentifier(value: unknown): unknown {
  if (typeof value !== 'string') return value instanceof QuotedName ? value : undefined;
  const parts = value.trim().split('.');
  return parts.includes('') ? undefined : new QuotedName(parts);
}

const ANYTHING: Type = { what: 'anything', hint: '', convert: (value) => value };

export const TYPES: Readonly<Record<ParamType, Type>> = {
  date: {
    what: 'a date',
    hint: 'Write a real date that starts with its year, as in 2017-10-16. A time of day needs separators, as in 2017-10-16 09:00, unless the default has the same format.',
    sample: '2024-08-09',
  },
  text: {
    what: 'text',
    hint: 'Give one string, or define another type or a list.',
    convert: (value) => (typeof value === 'string' ? value : undefined),
    sample: 'text',
  },
  number: { what: 'a number', hint: 'Write plain digits, as in 500 or -1.5.', convert: toNumber, sample: 1 },
  integer: { what: 'a whole number', hint: 'Write plain digits, as in 500.', convert: toInteger, sample: 1 },
  boolean: {
    what: 'a boolean',
    hint: 'Write true, yes, on, y or 1, or their opposites.',
    convert: toSwitch,
    sample: true,
  },
  expression: ANYTHING,
  sql: ANYTHING,
  identifier: {
    what: 'a name',
    hint: 'Write it with no empty part, as in ods.orders.',
    convert: toIdentifier,
    sample: new QuotedName(['name']),
  },
};
