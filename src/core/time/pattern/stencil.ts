// The quick way to print the usual patterns. Where every field is a number of fixed width, the text always has the same
// shape, so the digits are stamped into one array and it becomes a string in one step, with no pieces to join.

import { dayNumber, FIRST_DAY, fieldsOf } from '../wall.js';
import type { Pattern } from './pattern.js';

const FIXED_FIELDS = ['yyyy', 'MM', 'dd', 'HH', 'mm', 'ss'];
const ABSENT = -1;
const ZERO = '0'.charCodeAt(0);

function printed(codes: number[], at: number, twoDigits: number): void {
  const tens = (twoDigits / 10) | 0;
  codes[at] = ZERO + tens;
  codes[at + 1] = ZERO + twoDigits - tens * 10;
}

/** Undefined for a pattern with any other field, or with one field twice. */
export function stencilFor({ prefix, fields }: Pattern): ((wallMs: number) => string) | undefined {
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
  // A date with no time of day is mostly the one that was printed last.
  const isDate = hour === ABSENT && minute === ABSENT && second === ABSENT;
  let [lastDay, lastText] = [FIRST_DAY - 1, ''];
  return (wallMs) => {
    if (isDate && dayNumber(wallMs) === lastDay) return lastText;
    const wall = fieldsOf(wallMs);
    if (year !== ABSENT) {
      printed(codes, year, (wall.year / 100) | 0);
      printed(codes, year + 2, wall.year % 100);
    }
    if (month !== ABSENT) printed(codes, month, wall.month);
    if (day !== ABSENT) printed(codes, day, wall.day);
    if (hour !== ABSENT) printed(codes, hour, wall.hour);
    if (minute !== ABSENT) printed(codes, minute, wall.minute);
    if (second !== ABSENT) printed(codes, second, wall.second);
    lastDay = dayNumber(wallMs) | 0;
    lastText = String.fromCharCode.apply(null, codes);
    return lastText;
  };
}
