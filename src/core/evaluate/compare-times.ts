// Compares two dates as times, whatever their formats. As text, 20240315 would come after 2024-06-01.
import { instantOf, type ParsedTime, parseTimeText } from '../time/time-text.js';
import { isValidDate, type ZoneSource } from '../values/index.js';

/** A month such as 2024-03, which is compared as its first day. */
const MONTH = /^\s*((?:19|2[01])\d\d)(?:[-/](\d\d?)|(\d\d))\s*$/;
/** Digits alone are an id, and not a date, unless they start with a year from 1900 to 2199, or with 9999. */
const ID = /^\s*(?!19|2[01]|9999)\d+\s*$/;

function parseAsTime(value: unknown): ParsedTime | undefined {
  if (isValidDate(value)) return value.getTime();
  const text = Number.isInteger(value) ? String(value) : value;
  return typeof text === 'string' && !ID.test(text) ? parseTimeText(text.replace(MONTH, '$1-$2$3-01')) : undefined;
}

/** Returns the part of a time that is finer than a millisecond: 0.456 for `09:00:00.123456`. */
const finerPart = (value: unknown) =>
  Number(`0.${typeof value === 'string' ? (/:\d\d[.,]\d{3}(\d+)/.exec(value)?.[1] ?? 0) : 0}`);

/**
 * Returns a negative number if `left` is earlier, zero if the times are equal, and a positive number if it is later.
 * Returns undefined if either value is not a time, or if both are numbers.
 */
export function compareTimes(left: unknown, right: unknown, zones: ZoneSource): number | undefined {
  const a = typeof left === 'number' && typeof right === 'number' ? undefined : parseAsTime(left);
  const b = a === undefined ? undefined : parseAsTime(right);
  if (a === undefined || b === undefined) return undefined;
  const instant = (time: ParsedTime) => (typeof time === 'number' ? time : instantOf(time, zones.zone()));
  const gapMs = typeof a === 'object' && typeof b === 'object' ? a.wallMs - b.wallMs : instant(a) - instant(b);
  return gapMs || finerPart(left) - finerPart(right);
}
