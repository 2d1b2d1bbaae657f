// Reads text by a Java pattern, for `parseDate` and `match`. date-fns cannot do this job: its letters differ, and it
// refuses text after the pattern.

import { badPattern, badValue } from '../../errors/index.js';
import { escapeRegExp } from '../../util/regex.js';
import { createTime, millisecondsIn, nanosIn } from '../exact-time.js';
import { parseOffset } from '../offset.js';
import type { ParsedTime } from '../time-text.js';
import { DAY_MS, dayNumber, fieldsOf, isoWeekday, midnightOf, wallOf } from '../wall.js';
import { ISO_WEEKS, LETTERS, type PatternLetter, startOfWeekYear, US_WEEKS } from './letters.js';
import { type Field, hasLetter, isTwoDigitYear, namesOf, type Pattern } from './pattern.js';

/**
 * The number that was read for each pattern letter. A name is stored as its position from 1, so `Feb` is 2. A UTC
 * offset is stored in milliseconds.
 */
export type FieldValues = Partial<Record<PatternLetter, number>>;

/** Returns the fewest and the most digits that a field prints, or undefined if the field is not a number. */
export function digitRangeOf(field: Field): readonly [least: number, most: number] | undefined {
  const { letter, width, isFraction } = field;
  const { digits } = LETTERS[letter];
  if (digits === undefined || namesOf(field)) return undefined;
  if (isFraction || isTwoDigitYear(field)) return [width, width];
  const most = Math.max(width, digits);
  return ['yYR'.includes(letter) ? most : width, most];
}

/** Returns a regular expression, without capturing groups, for the texts that a field prints. */
function printedSourceOf(field: Field): string {
  return LETTERS[field.letter].source ?? namesOf(field)?.join('|') ?? `\\d{${digitRangeOf(field)}}`;
}

/** Returns the value in a field's text. `thisYear` decides the century of a two-digit year. */
function readField(field: Field, text: string, thisYear: () => number): number | undefined {
  if (LETTERS[field.letter].source) return parseOffset(text);
  if (isTwoDigitYear(field)) return fullYear(Number(text), thisYear());
  if (field.isFraction) return millisecondsIn(text);
  const names = namesOf(field);
  const start = text.slice(0, 3).toLowerCase();
  return names ? names.findIndex((name) => name.toLowerCase().startsWith(start)) + 1 : Number(text);
}

/** Returns the year with these last two digits, by Java's rule: from 80 years before this year to 19 after. */
function fullYear(twoDigitYear: number, thisYear: number): number {
  const earliest = thisYear - 80;
  return earliest + ((((twoDigitYear - earliest) % 100) + 100) % 100);
}

/** Returns the hour of the day. An hour that is out of range gives 24, which `wallOf` refuses. */
function hourOf({ H, k, K, h, a }: FieldValues): number {
  if (H !== undefined) return H;
  if (k !== undefined) return k < 1 || k > 24 ? 24 : k % 24;
  if (h === 0 || (h ?? 0) > 12 || (K ?? 0) > 11) return 24;
  return ((h ?? K ?? 0) % 12) + (a === 2 ? 12 : 0);
}

/**
 * Returns the wall time with these values, or undefined if they lack a year or name a time such as 30 February. The
 * date comes from the day of the month, or else from the day of the year, or else from the week.
 */
export function buildWallTime(values: FieldValues): number | undefined {
  const { y = 0, Q = 1, L = Q * 3 - 2, M = L, d, D, I, w, m: minute = 0, s: second = 0, S: millisecond = 0 } = values;
  const week = d === undefined && D === undefined ? (I ?? w) : undefined;
  const year = week === undefined ? y : (values.R ?? values.Y ?? y);
  const wallMs = wallOf({ year, month: M, day: d ?? 1, hour: hourOf(values), minute, second, millisecond });
  if (wallMs === undefined || d !== undefined) return wallMs;
  if (week === undefined) return wallMs + ((D ?? 1) - 1) * DAY_MS;
  const rule = I === undefined ? US_WEEKS : ISO_WEEKS;
  const daysIntoWeek = ((values.u ?? values.E ?? rule.weekStartsOn) - rule.weekStartsOn + 7) % 7;
  return startOfWeekYear(year, rule) + ((week - 1) * 7 + daysIntoWeek) * DAY_MS + wallMs - midnightOf(year, M);
}

/** Returns a regular expression for the texts that a pattern prints, with a capturing group for each field. */
export const patternSourceOf = ({ prefix, fields }: Pattern) =>
  escapeRegExp(prefix) + fields.map((field) => `(${printedSourceOf(field)})${escapeRegExp(field.suffix)}`).join('');

/** Returns the values in the groups of `patternSourceOf`. Two-digit years are read as 2000 to 2099. */
export function readGroups({ fields }: Pattern, groups: readonly string[]): FieldValues {
  const values: FieldValues = {};
  fields.forEach((field, index) => {
    values[field.letter] = readField(field, groups[index] as string, () => 2080) as number;
  });
  return values;
}

/** The letters that `readByPattern` accepts. `match` reads the others too, since it checks the result by printing it. */
const READABLE_LETTERS = 'y M L D d E u a H k K h m s S Z X';

/** Accepts more than the field prints: no padding, a fraction of any length, and long or short names in any case. */
function lenientRegexOf(field: Field): RegExp {
  const { names } = LETTERS[field.letter];
  if (names && namesOf(field)) return new RegExp(`^(?:${[...names(4), ...names(3)].join('|')})`, 'i');
  const most = field.isFraction ? 9 : digitRangeOf(field)?.[1];
  return new RegExp(most && field.letter !== 'y' ? `^\\d{1,${most}}` : `^(?:${printedSourceOf(field)})`);
}

const lenientRegexes = new WeakMap<readonly Field[], RegExp[]>();

/** Matches the rest of a time of day and then an offset, such as `:00+08:00` after a pattern that ends in `HH:mm`. */
const UNREAD_OFFSET = /^[\d:.,]{0,20} ?(?:Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)(?![A-Za-z\d])/;

/** Returns the values at the start of `text` and the text after them, or undefined if the text does not fit. */
function readValues({ prefix, fields }: Pattern, text: string, thisYear: () => number) {
  if (!text.startsWith(prefix)) return undefined;
  const regexes = lenientRegexes.get(fields) ?? fields.map(lenientRegexOf);
  lenientRegexes.set(fields, regexes);
  let rest = text.slice(prefix.length);
  const values: FieldValues = { y: 1970 };
  let nanos = 0;
  for (const [position, field] of fields.entries()) {
    // A field without a separator must have its full width: by `yyyyMMdd`, 2024111 could be two dates.
    const isPacked = fields[position - 1]?.suffix === '' || (field.suffix === '' && position < fields.length - 1);
    const [written = ''] = regexes[position]?.exec(rest) ?? [];
    const value = written === '' ? undefined : readField(field, written, thisYear);
    if (value === undefined || !rest.startsWith(field.suffix, written.length)) return undefined;
    if (isPacked && /^\d/.test(rest) && written.length < field.width) return undefined;
    values[field.letter] = value;
    if (field.isFraction) nanos = nanosIn(written);
    rest = rest.slice(written.length + field.suffix.length);
  }
  return { values, nanos, rest };
}

/**
 * Returns the time at the start of `text`, or undefined if the text does not fit the pattern or the time does not
 * exist. As in Java, fields that the pattern lacks come from 1970-01-01 00:00.
 */
export function readByPattern(pattern: Pattern, text: string, thisYear: () => number): ParsedTime | undefined {
  const unreadable = pattern.fields.find(({ letter }) => !READABLE_LETTERS.includes(letter));
  if (unreadable) {
    const hint = `A date can be read with the letters ${READABLE_LETTERS}.`;
    throw badPattern(`The letter ${unreadable.letter} can be printed, but not read.`, hint);
  }
  const { values = {}, nanos = 0, rest = '' } = readValues(pattern, text.trimStart(), thisYear) ?? {};
  const wallMs = buildWallTime(values);
  if (wallMs === undefined || fieldsOf(wallMs).year !== values.y) return undefined;
  const weekday = values.E ?? values.u;
  if (weekday !== undefined && weekday !== isoWeekday(dayNumber(wallMs))) return undefined;
  const offsetMs = values.X ?? values.Z ?? pattern.literalOffsetMs;
  if (offsetMs !== undefined) return createTime(wallMs - offsetMs, nanos);
  if (hasLetter(pattern, 'HkKh') && UNREAD_OFFSET.test(rest)) {
    const hint = 'Read it too, as in "yyyy-MM-dd HH:mm:ssX", or pass the text as a date without parseDate.';
    throw badValue('The text has an offset from UTC, which the pattern would drop.', hint);
  }
  return { wallMs, nanos, hasTime: true };
}
