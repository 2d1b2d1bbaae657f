// Parses times as people and databases write them. The year must come first, because 01/02/2015 is ambiguous.

import { Fault } from '../errors/index.js';
import { parseOffset } from './offset.js';
import { wallOf } from './wall.js';
import { toInstant, type Zone } from './zone.js';

/** Epoch milliseconds or, for text without an offset, a wall time that needs a zone to become an instant. */
export type ParsedTime = number | { readonly wallMs: number; readonly hasTime: boolean };

const FRACTION_AND_OFFSET = String.raw`(?:[.,](\d{1,9}))?)?)? ?(Z|UTC|[+-][\d:]{2,8})?)?$`;
const SPELLINGS = [
  String.raw`^(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:(?:T| +)(\d\d?)(?::(\d\d)(?::(\d\d)`,
  String.raw`^(\d{4})(\d\d)(\d\d)(?:[T ]?(\d\d)(?::?(\d\d)(?::?(\d\d)`,
].map((spelling) => new RegExp(spelling + FRACTION_AND_OFFSET, 'i'));

/** Epoch seconds such as 1701011200 can pass for yyyyMMddHH in a distant year. */
const EPOCH_SECONDS = /^1[0-8]\d{8}$/;

/** Reads ISO 8601, PostgreSQL's `2017-10-16 01:00:00.123456+00`, or `yyyyMMdd[HH[mm[ss]]]`. */
export function parseTimeText(written: string): ParsedTime | undefined {
  const text = written.trim();
  const match = SPELLINGS.map((spelling) => spelling.exec(text)).find(Boolean);
  if (!match || EPOCH_SECONDS.test(text)) return undefined;
  const [, year, month, day, hour, minute = 0, second = 0, fraction = '', offset] = match;
  const wallMs = wallOf({
    year: Number(year),
    month: Number(month),
    day: Number(day),
    hour: Number(hour ?? 0),
    minute: Number(minute),
    second: Number(second),
    millisecond: Number(fraction.padEnd(3, '0').slice(0, 3)),
  });
  if (wallMs === undefined) return undefined;
  if (offset === undefined) return { wallMs, hasTime: hour !== undefined };
  const offsetMs = parseOffset(offset.replace(/UTC/i, 'Z'));
  return offsetMs === undefined ? undefined : wallMs - offsetMs;
}

export function instantOf(reading: ParsedTime, zone: Zone): number {
  return typeof reading === 'number' ? reading : toInstant(zone, reading.wallMs);
}

/** Nearer to 1970 than this, a number is more likely seconds, or a date such as 20171016, than milliseconds. */
const SMALLEST_EPOCH_MS = 1e11;
const DATE_AS_NUMBER = /^(19[7-9]|20\d)\d(\d{8}|\d{10})$/;

/** Returns true if a number is clearly epoch milliseconds, and not epoch seconds or a date such as 201710160100. */
export function isEpochMs(number: number): boolean {
  // No epoch time from 1976 to 2594 has the digits of a date.
  if (number >= 2.1e11 && number < 1.97e13) return true;
  const digits = String(number);
  return (
    number === 0 || (Math.abs(number) >= SMALLEST_EPOCH_MS && !(DATE_AS_NUMBER.test(digits) && parseTimeText(digits)))
  );
}

/** Returns a finite number as whole epoch milliseconds. Throws if the number may be seconds or a date. */
export function readEpochMs(number: number, code: 'value' | 'options'): number {
  if (isEpochMs(number)) return Math.floor(number);
  const hint = "Multiply seconds by 1000, and give a date as text, such as '20171016'.";
  throw new Fault(code, 'The number looks like seconds or a date, not epoch milliseconds.', hint);
}
