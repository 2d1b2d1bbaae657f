// Reads, copies and compares objects from the calling application. Only own properties count.
import { badOption, listOf, nearest, quote } from '../errors/index.js';
import { compareInstants, createTime, nanosOf, ownZoneOf } from '../time/exact-time.js';
import { convertTimeObject } from './dates.js';

export type AnyRecord = Readonly<Record<string, unknown>>;

export function isRecord(value: unknown): value is AnyRecord {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/**
 * Returns true for an object that keeps its data in its properties, such as an object literal or an instance of a
 * class. Returns false for an array, a Map, a Date or a promise.
 */
export function isTable(value: unknown): value is AnyRecord {
  if (!isRecord(value) || Symbol.iterator in value) return false;
  return value.constructor === Object || /^\[object (Object|Module)\]$/.test(Object.prototype.toString.call(value));
}

/** Returns true for an object literal or parsed JSON, from any realm, and false for an instance of a class. */
export function isPlainRecord(value: unknown): value is AnyRecord {
  if (!isRecord(value)) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

export function own<Item>(record: Readonly<Record<string, Item>> | undefined, key: string): Item | undefined {
  return record !== undefined && Object.hasOwn(record, key) ? record[key] : undefined;
}

/** Throws unless `value` is an object with no keys but `keys`. `what` names it in the error, as in "The calendar". */
export function checkKeys(value: unknown, keys: readonly string[], what: string): asserts value is AnyRecord {
  if (!isTable(value)) throw badOption(`${what} must be an object.`, `Give it as { ${keys.join(', ')} }.`);
  const unknown = Object.keys(value).find((key) => !keys.includes(key));
  if (unknown === undefined) return;
  // The nearest key may be the wrong one, as `value` is for `values`, so the hint always lists the keys.
  const meant = nearest(unknown, keys);
  const hint = `${meant ? `Did you mean ${quote(meant)}? ` : ''}Use ${listOf(keys, 'or')}.`;
  throw badOption(`${what} has no ${quote(unknown)}.`, hint);
}

export type Mutable<Type> = { -readonly [Key in keyof Type]: Type[Key] };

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
