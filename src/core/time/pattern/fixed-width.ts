// The fast path for common patterns such as `yyyy-MM-dd`. If every field is a number of fixed width, the digits are
// written into one array of character codes, which becomes a string without any concatenation.

import { DAY_MS, dayNumber, FIRST_DAY, fieldsOf } from '../wall.js';
import type { Pattern } from './pattern.js';

const FIXED_FIELDS = ['yyyy', 'MM', 'dd', 'HH', 'mm', 'ss'];
const ABSENT = -1;
const ZERO = '0'.charCodeAt(0);

function writeTwoDigits(codes: number[], at: number, twoDigits: number): void {
  const tens = (twoDigits / 10) | 0;
  codes[at] = ZERO + tens;
  codes[at + 1] = ZERO + twoDigits - tens * 10;
}

/** Returns a formatter of wall times, or undefined if the pattern repeats a field or has one outside `FIXED_FIELDS`. */
export function fixedWidthFormatter({ prefix, fields }: Pattern): ((wallMs: number) => string) | undefined {
  const places = new Map<string, number>();
  let shape = prefix;
  for (const { letter, width, suffix } of fields) {
    const run = letter.repeat(width);
    if (!FIXED_FIELDS.includes(run) || places.has(run)) return undefined;
    places.set(run, shape.length);
    shape += run + suffix;
  }
  const [year = ABSENT, month = ABSENT, day = ABSENT, hour = ABSENT, minute = ABSENT, second = ABSENT] =
    FIXED_FIELDS.map((run) => places.get(run));
  const codes = shape.split('').map((character) => character.charCodeAt(0));
  const isDate = hour === ABSENT && minute === ABSENT && second === ABSENT;
  let [lastDay, lastText] = [FIRST_DAY - 1, ''];
  return (wallMs) => {
    // Consecutive calls usually print the same day, whose digits are then already in place.
    const days = dayNumber(wallMs) | 0;
    if (days !== lastDay) {
      const date = fieldsOf(wallMs);
      if (year !== ABSENT) {
        writeTwoDigits(codes, year, (date.year / 100) | 0);
        writeTwoDigits(codes, year + 2, date.year % 100);
      }
      if (month !== ABSENT) writeTwoDigits(codes, month, date.month);
      if (day !== ABSENT) writeTwoDigits(codes, day, date.day);
      lastDay = days;
    } else if (isDate) return lastText;
    const seconds = (((wallMs - days * DAY_MS) | 0) / 1_000) | 0;
    if (hour !== ABSENT) writeTwoDigits(codes, hour, (seconds / 3_600) | 0);
    if (minute !== ABSENT) writeTwoDigits(codes, minute, ((seconds / 60) | 0) % 60);
    if (second !== ABSENT) writeTwoDigits(codes, second, seconds % 60);
    lastText = String.fromCharCode.apply(null, codes);
    return lastText;
  };
}
