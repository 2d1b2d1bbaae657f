// What a template can read inside a value: only the own keys of data, so that none reaches a prototype or a global.
import { type AnyRecord, isTable, own } from './records.js';
import { isForSql } from './text.js';
import { Encoded, Raw } from './trusted.js';

/** The brand of a `Template`: the method that gives its value as a parameter. It is the same in both builds. */
export const AS_PARAMETER = Symbol.for('timemacro.Template');

/** An instance of a class is data too, but the library's own objects are not. */
export function hasMembers(value: unknown): value is AnyRecord {
  return (
    isTable(value) &&
    !(AS_PARAMETER in value) &&
    !isForSql(value) &&
    !(value instanceof Raw || value instanceof Encoded)
  );
}

/** One step of a path, which may lead nowhere. */
export function memberAt(data: unknown, key: string): unknown {
  if (Array.isArray(data)) return /^\d+$/.test(key) ? data[Number(key)] : undefined;
  return hasMembers(data) ? own(data, key) : undefined;
}
