// Copies and compares the data that an application passes in, which it may change later.

import { compareInstants, createTime, nanosOf, ownZoneOf } from '../time/exact-time.js';
import { convertTimeObject } from './dates.js';
import { type AnyRecord, isPlainRecord } from './records.js';

/** Returns a deep copy of the lists, plain objects and Dates in `value`. */
export function copyOf<Value>(value: Value, copies = new Map<unknown, unknown>()): Value {
  if (value instanceof Date) return createTime(value.getTime(), nanosOf(value), ownZoneOf(value)) as Value;
  if (!Array.isArray(value) && !isPlainRecord(value)) return convertTimeObject(value) as Value;
  if (copies.has(value)) return copies.get(value) as Value;
  const copy = (Array.isArray(value) ? [...value] : { ...value }) as Record<string, unknown>;
  copies.set(value, copy);
  for (const key of Object.keys(copy)) copy[key] = copyOf(copy[key], copies);
  return copy as Value;
}

/** Returns true if two values are deeply equal lists, plain objects, Dates or scalars. */
export function isSameData(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return false;
  if (a instanceof Date) return b instanceof Date && compareInstants(a, b) === 0;
  if (Array.isArray(a) ? !Array.isArray(b) : !isPlainRecord(a) || !isPlainRecord(b)) return false;
  const keys = Object.keys(a);
  return (
    keys.length === Object.keys(b).length &&
    keys.every((key) => isSameData((a as AnyRecord)[key], (b as AnyRecord)[key]))
  );
}
