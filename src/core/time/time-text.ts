// Parses times as people and databases write them. The year must come first, because 01/02/2015 is ambiguous.

import { createTime, millisecondsIn, nanosIn } from './exact-time.js';
import { parseOffset } from './offset.js';
import { wallOf } from './wall.js';
import { toInstant, type Zone } from './zone.js';

/** A time without an offset, which needs a zone to become an instant. */
export interface WallTime {
  readonly wallMs: number;
  readonly nanos: number;
  /** False for a date alone. */
  readonly hasTime: boolean;
}

export type ParsedTime = Date | WallTime;

export const isWallTime = (time: ParsedTime | undefined): time is WallTime => time !== undefined && 'wallMs' in time;

const FRACTION_AND_OFFSET = String.raw`(?:[.,](\d{1,9}))?)?)? ?(Z|UTC|[+-][\d:]{2,8})?)?$`;
const SPELLINGS = [
  String.raw`^(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:(?:T| +)(\d\d?)(?::(\d\d)(?::(\d\d)`,
  String.raw`^(\d{4})(\d\d)(\d\d)(?:[T ]?(\d\d)(?::?(\d\d)(?::?(\d\d)`,
].map((spelling) => new RegExp(spelling + FRACTION_AND_OFFSET, 'i'));

/** Matches epoch seconds such as 1701011200, which would otherwise be read as `yyyyMMddHH` in the year 1701. */
const EPOCH_SECONDS = /^1[0-8]\d{8}$/;

/** Reads ISO 8601, PostgreSQL's `2017-10-16 01:00:00.123456+00`, or `yyyyMMdd[HH[mm[ss]]]`. */
export function parseTimeText(written: string): ParsedTime | undefined {
  // Temporal adds the zone's name after the offset, and perhaps a calendar.
  const text = written.trim().replace(/(?<=Z|[+-]\d\d:\d\d)\[[\w/:+-]+\]|\[u-ca=[\w-]+\]$/g, '');
  const match = SPELLINGS.map((spelling) => spelling.exec(text)).find(Boolean);
  if (!match || EPOCH_SECONDS.test(text)) return undefined;
  const numbers = match.slice(1, 7).map((digits) => Number(digits ?? 0));
  const [year = 0, month = 0, day = 0, hour = 0, minute = 0, second = 0] = numbers;
  const [fraction = '', offset] = match.slice(7);
  const wallMs = wallOf({ year, month, day, hour, minute, second, millisecond: millisecondsIn(fraction) });
  if (wallMs === undefined) return undefined;
  const nanos = nanosIn(fraction);
  if (offset === undefined) return { wallMs, nanos, hasTime: match[4] !== undefined };
  const offsetMs = parseOffset(offset.replace(/UTC/i, 'Z'));
  return offsetMs === undefined ? undefined : createTime(wallMs - offsetMs, nanos);
}

/** Reads a month, such as `2024-03` or `202403`, as its first day. Six digits count only from 1900 to 2199. */
export function parseMonthText(text: string): ParsedTime | undefined {
  const [, year, month] =
    /^(\d{4})[-/](\d\d?)$/.exec(text.trim()) ?? /^(19\d\d|2[01]\d\d)(\d\d)$/.exec(text.trim()) ?? [];
  return year === undefined ? undefined : parseTimeText(`${year}-${month}-01`);
}

/** Returns the instant of a time. A wall time is taken to be in `zone`. */
export function placeInZone(time: ParsedTime, zone: Zone): Date {
  return isWallTime(time) ? createTime(toInstant(zone, time.wallMs), time.nanos) : time;
}

/**
 * A number with a smaller absolute value is probably epoch seconds, or a date such as 20171016, and is not read as
 * epoch milliseconds.
 */
const SMALLEST_EPOCH_MS = 1e11;
const DATE_AS_NUMBER = /^(19[7-9]|20\d)\d(\d{8}|\d{10})$/;

/** Returns true if a number is clearly epoch milliseconds, and not epoch seconds or a date such as 201710160100. */
export function isEpochMs(number: number): boolean {
  // A fast path for the years 1976 to 2594. No number in this range matches `DATE_AS_NUMBER`.
  if (number >= 2.1e11 && number < 1.97e13) return true;
  if (!Number.isFinite(number)) return false;
  const digits = String(number);
  return (
    number === 0 || (Math.abs(number) >= SMALLEST_EPOCH_MS && !(DATE_AS_NUMBER.test(digits) && parseTimeText(digits)))
  );
}
