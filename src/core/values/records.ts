// Reading objects that come from outside, where only own keys count.
import { badOption, quote, suggestOneOf } from '../errors/index.js';

export type AnyRecord = Readonly<Record<string, unknown>>;

export function isRecord(value: unknown): value is AnyRecord {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** An object whose own keys are its content. A Map, a promise and their like have none, and would pass for empty. */
export function isTable(value: unknown): value is AnyRecord {
  if (!isRecord(value) || Symbol.iterator in value) return false;
  return value.constructor === Object || /^\[object (Object|Module)\]$/.test(Object.prototype.toString.call(value));
}

/** An object literal or parsed JSON, from any realm, and not an instance of a class. */
export function isPlainRecord(value: unknown): value is AnyRecord {
  if (!isRecord(value)) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

export function own<Item>(record: Readonly<Record<string, Item>> | undefined, key: string): Item | undefined {
  return record !== undefined && Object.hasOwn(record, key) ? record[key] : undefined;
}

/** Refuses anything but an object with some of these keys. `what` names it, as in "The calendar". */
export function checkKeys(value: unknown, keys: readonly string[], what: string): asserts value is AnyRecord {
  if (!isTable(value)) throw badOption(`${what} must be an object.`, `Give it as { ${keys.join(', ')} }.`);
  const stray = Object.keys(value).find((key) => !keys.includes(key));
  if (stray !== undefined) throw badOption(`${what} has no ${quote(stray)}.`, suggestOneOf(stray, keys));
}

/** A copy of the lists, plain objects and Dates in `value`, at any depth. */
export function copyOf<Value>(value: Value, copies = new Map<unknown, unknown>()): Value {
  if (value instanceof Date) return new Date(value) as Value;
  if (!Array.isArray(value) && !isPlainRecord(value)) return value;
  if (copies.has(value)) return copies.get(value) as Value;
  const copy = (Array.isArray(value) ? [...value] : { ...value }) as Record<string, unknown>;
  copies.set(value, copy);
  for (const key of Object.keys(copy)) copy[key] = copyOf(copy[key], copies);
  return copy as Value;
}

/** Whether two values hold the same lists, plain objects, Dates and scalars. */
export function isSameData(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return false;
  if (a instanceof Date) return b instanceof Date && a.getTime() === b.getTime();
  if (Array.isArray(a) ? !Array.isArray(b) : !isPlainRecord(a) || !isPlainRecord(b)) return false;
  const keys = Object.keys(a);
  return (
    keys.length === Object.keys(b).length &&
    keys.every((key) => isSameData((a as AnyRecord)[key], (b as AnyRecord)[key]))
  );
}

export type Mutable<Type> = { -readonly [Key in keyof Type]: Type[Key] };
