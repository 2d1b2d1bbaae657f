// Reads the members of a value. Only own properties are read, so a template cannot reach a prototype or a global.

import { Decimal } from './numbers.js';
import { type AnyRecord, isTable, own } from './records.js';
import { isForSql } from './text.js';
import { Encoded, Raw } from './trusted.js';

/** The key of the method that evaluates a `Template` as a parameter. The ESM and CommonJS builds share this symbol. */
export const AS_PARAMETER = Symbol.for('timemacro.Template');

/** Returns true if a template may read the value's members. Class instances qualify, except the library's own. */
export function hasMembers(value: unknown): value is AnyRecord {
  return (
    isTable(value) &&
    !(AS_PARAMETER in value) &&
    !isForSql(value) &&
    !(value instanceof Raw || value instanceof Encoded || value instanceof Decimal)
  );
}

/** Returns the member or list item at `key`, or undefined if there is none. */
export function memberAt(data: unknown, key: string): unknown {
  if (Array.isArray(data)) return /^\d+$/.test(key) ? data[Number(key)] : undefined;
  return hasMembers(data) ? own(data, key) : undefined;
}
