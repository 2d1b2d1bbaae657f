// Reads text by a Java pattern. date-fns cannot do this job: its letters differ, and it refuses text after the pattern.

import { badValue, Fault } from '../../errors/index.js';
import { parseOffset } from '../offset.js';
import type { ParsedTime } from '../time-text.js';
import { DAY_MS, dayNumber, fieldsOf, isoWeekday, wallOf } from '../wall.js';
import { dayName, monthName, type PatternLetter } from './letters.js';
import { type Field, has, type Pattern } from './pattern.js';

/** Takes one field from the start of `text`. */
type FieldReader = (text: string, field: Field) => { length: number; value: number } | undefined;

function digits(most: (width: number) => number, least: (width: number) => number = () => 1): FieldReader {
  return (text, { width }) => {
    const [run = ''] = /^\d*/.exec(text.slice(0, most(width))) ?? [];
    return run.length < least(width) ? undefined : { length: run.length, value: Number(run) };
  };
}

/** Names are numbered from 1, and tried long before short. */
function names(count: number, nameOf: (value: number, width: number) => string): FieldReader {
  const table = [4, 3].flatMap((width) =>
    Array.from({ length: count }, (_, index) => ({ name: nameOf(index + 1, width).toLowerCase(), value: index + 1 })),
  );
  return (text) => {
    const found = table.find(({ name }) => text.slice(0, name.length).toLowerCase() === name);
    return found && { length: found.name.length, value: found.value };
  };
}

const upTo = (most: number) => digits((width) => Math.max(most, width));
const twoDigits = upTo(2);
const yearWidth = (width: number) => (width === 2 ? 2 : Math.max(4, width));
const monthByName = names(12, monthName);
const month: FieldReader = (text, field) => (field.width > 2 ? monthByName : twoDigits)(text, field);

const offset: FieldReader = (text) => {
  const [written = ''] = /^(Z|[+-]\d\d(:?\d\d(:\d\d)?)?)/.exec(text) ?? [];
  const value = parseOffset(written);
  return value === undefined ? undefined : { length: written.length, value };
};

/** It takes all its digits, so that .5 is 500 ms and .987654 is 987. */
const fraction: FieldReader = (text) => {
  const [run] = /^\d{1,9}/.exec(text) ?? [];
  return run === undefined ? undefined : { length: run.length, value: Number(run.padEnd(3, '0').slice(0, 3)) };
};

const READERS: Partial<Record<PatternLetter, FieldReader>> = {
  y: digits(yearWidth, yearWidth),
  M: month,
  L: month,
  D: upTo(3),
  d: twoDigits,
  E: names(7, dayName),
  u: upTo(1),
  a: names(2, (value) => (value === 1 ? 'AM' : 'PM')),
  H: twoDigits,
  k: twoDigits,
  K: twoDigits,
  h: twoDigits,
  m: twoDigits,
  s: twoDigits,
  S: (text, field) => (field.followsSeconds ? fraction : upTo(3))(text, field),
  Z: offset,
  X: offset,
};

export const isReadable = ({ fields }: Pattern) => fields.every(({ letter }) => READERS[letter]);

type Values = Partial<Record<PatternLetter, number>>;

/** What is left of a time of day, and then an offset. */
const UNREAD_OFFSET = /^[\d:.,]{0,20} ?(?:Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)(?![A-Za-z\d])/;

function readValues(
  { prefix, fields }: Pattern,
  text: string,
  thisYear: () => number,
): [Values, rest: string] | undefined {
  if (!text.startsWith(prefix)) return undefined;
  let rest = text.slice(prefix.length);
  const values: Values = {};
  for (const [position, field] of fields.entries()) {
    // Without separators, a short field could be read in two ways.
    const isPacked = fields[position - 1]?.suffix === '' || (field.suffix === '' && position < fields.length - 1);
    const found = READERS[field.letter]?.(rest, field);
    if (!found || !rest.startsWith(field.suffix, found.length)) return undefined;
    if (isPacked && /^\d/.test(rest) && found.length < field.width) return undefined;
    values[field.letter] = field.letter === 'y' && field.width === 2 ? fullYear(found.value, thisYear()) : found.value;
    rest = rest.slice(found.length + field.suffix.length);
  }
  return [values, rest];
}

/** Java's rule: within 80 years before this year and 20 after. */
function fullYear(twoDigitYear: number, thisYear: number): number {
  const earliest = thisYear - 80;
  return earliest + ((((twoDigitYear - earliest) % 100) + 100) % 100);
}

/** An hour out of range comes back as 24, which no wall time has. */
function hourOf({ H, k, K, h, a }: Values): number {
  if (H !== undefined) return H;
  if (k !== undefined) return k < 1 || k > 24 ? 24 : k % 24;
  if (h === 0 || (h ?? 0) > 12 || (K ?? 0) > 11) return 24;
  return ((h ?? K ?? 0) % 12) + (a === 2 ? 12 : 0);
}

function wallFrom(values: Values): number | undefined {
  const { y: year = 1970, M, L, d: day = 1, D = 1, m: minute = 0, s: second = 0, S: millisecond = 0 } = values;
  const base = wallOf({ year, month: M ?? L ?? 1, day, hour: hourOf(values), minute, second, millisecond });
  if (base === undefined) return undefined;
  const wallMs = values.d === undefined ? base + (D - 1) * DAY_MS : base;
  const weekday = isoWeekday(dayNumber(wallMs));
  return fieldsOf(wallMs).year === year && (values.E ?? values.u ?? weekday) === weekday ? wallMs : undefined;
}

/**
 * The time at the start of `text`, or undefined where it does not fit or cannot exist. As in Java, fields that the
 * pattern lacks come from 1970-01-01 00:00.
 */
export function readByPattern(pattern: Pattern, text: string, thisYear: () => number): ParsedTime | undefined {
  const unreadable = pattern.fields.find(({ letter }) => !READERS[letter]);
  if (unreadable) {
    const hint = `A date can be read with the letters ${Object.keys(READERS).join(' ')}.`;
    throw new Fault('pattern', `The letter ${unreadable.letter} can be printed, but not read.`, hint);
  }
  const [values, rest = ''] = readValues(pattern, text.trimStart(), thisYear) ?? [];
  const wallMs = values && wallFrom(values);
  if (wallMs === undefined) return undefined;
  const offsetMs = values?.X ?? values?.Z ?? pattern.literalOffsetMs;
  if (offsetMs !== undefined) return wallMs - offsetMs;
  if (has(pattern, 'HkKh') && UNREAD_OFFSET.test(rest)) {
    const hint = 'Read it too, as in "yyyy-MM-dd HH:mm:ssX", or pass the text as a date without parseDate.';
    throw badValue('The text has an offset from UTC, which the pattern would drop.', hint);
  }
  return { wallMs, hasTime: true };
}
