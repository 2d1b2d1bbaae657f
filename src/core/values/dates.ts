// Reads values as times, and chooses the zone in which a Date is written.

import { badValue, Fault } from '../errors/index.js';
import { ownZoneOf } from '../time/exact-time.js';
import {
  isEpochMs,
  isWallTime,
  type ParsedTime,
  parseMonthText,
  parseTimeText,
  placeInZone,
} from '../time/time-text.js';
import type { Zone } from '../time/zone.js';
import { isDate, isValidDate, wrongKind } from './kinds.js';

/**
 * Converts a value of Temporal, Luxon, Day.js or Moment. An object is a time if its `toJSON()` starts with yyyy-MM-dd.
 * With an offset it becomes a Date, and otherwise that text. Any other value is returned as it is.
 */
export function convertTimeObject(value: unknown): unknown {
  if (typeof value !== 'object' || value === null || !('toJSON' in value) || isDate(value)) return value;
  const text: unknown = typeof value.toJSON === 'function' && value.toJSON();
  if (typeof text !== 'string' || !/^\d{4}-\d\d-\d\d/.test(text)) return value;
  const time = parseTimeText(text);
  return time && !isWallTime(time) ? time : text;
}

/** Reads a value in a place that requires a time. Returns undefined if it is none, or is a number that may be seconds. */
export function parseTime(given: unknown): ParsedTime | undefined {
  const value = convertTimeObject(given);
  if (isValidDate(value)) return value;
  if (typeof value === 'string' && !/^\s*\d{13}\s*$/.test(value)) return parseTimeText(value);
  const epochMs = /^(number|bigint|string)$/.test(typeof value) ? Number(value) : Number.NaN;
  // Clamp the number to a range that a Date can hold. A time after the year 9999 is rejected later, where it is used.
  return isEpochMs(epochMs) ? new Date(Math.max(-8e15, Math.min(Math.floor(epochMs), 8e15))) : undefined;
}

/** Like `parseTime`, but also reads a month, such as `2024-03`, as its first day. */
export function parseTimeOrMonth(value: unknown): ParsedTime | undefined {
  return parseTime(value) ?? (typeof value === 'string' ? parseMonthText(value) : undefined);
}

/** Returns the fault for a number that `parseTime` refused, or undefined if the value is no number. */
export function notEpochMsFault(value: unknown, code: 'value' | 'options'): Fault | undefined {
  if (typeof value !== 'bigint' && !Number.isFinite(value)) return undefined;
  const hint =
    "Multiply seconds by 1000, and give a date as text, such as '20171016'. A watermark that is an id belongs in params.";
  return new Fault(code, 'The number looks like seconds or a date, not epoch milliseconds.', hint);
}

/** Converts a parameter's value to a time, or throws. Text without an offset is wall time in `zone`. */
export function toTime(value: unknown, zone: Zone, takesMonth = false): Date {
  const time = takesMonth ? parseTimeOrMonth(value) : parseTime(value);
  if (time) return placeInZone(time, zone);
  const hint =
    'Give a Date, epoch milliseconds as a number, or a real date that starts with its year, such as 2017-10-16.';
  throw (
    notEpochMsFault(value, 'value') ??
    (typeof value === 'string' ? badValue('The text is not a time.', hint) : wrongKind('a time', value, hint))
  );
}

/** Matches the words that Python, JavaScript and SQL print for a missing value. */
export const MISSING_VALUE = /^\s*(none|null|undefined|nan)\s*$/i;

/** Returns true for a word such as `latest`, which may stand for a date. A macro, or a word such as `None`, may not. */
export const isWordForDate = (text: string) => !/[\d０-９]|[$#][<{[]|^\s*$/.test(text) && !MISSING_VALUE.test(text);

/** Supplies the time zones of a render. It is called only for dates, so other values need no zone. */
export interface ZoneSource {
  zone(): Zone;
  dataZone(): Zone;
}

/** Returns the zone in which a Date is written. */
export const zoneFor = (date: Date, zones: ZoneSource) => ownZoneOf(date) ?? zones.dataZone();

/**
 * Converts a parsed time to an instant, by the rules for stored data such as a watermark. Without an offset,
 * `2024-03-01 09:00` is read in `dataZone`, and a date alone, such as `2024-03-01`, is read in `timeZone`.
 */
export function placeInDataZone(time: ParsedTime, zones: ZoneSource): Date {
  return isWallTime(time) ? placeInZone(time, time.hasTime ? zones.dataZone() : zones.zone()) : time;
}
