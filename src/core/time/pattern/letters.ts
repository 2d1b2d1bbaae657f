// The letters of a date pattern: those of Java's SimpleDateFormat in the US locale, with Q, R and I added.

import { formatOffset } from '../offset.js';
import {
  DAY_MS,
  dayNumber,
  dayOfYear,
  fieldsOf,
  isoWeekday,
  midnightOf,
  startOfWeekFrom,
  type WallFields,
} from '../wall.js';
import type { Zone } from '../zone.js';

/** An instant, with its wall time in a zone. */
export interface Moment {
  readonly zone: Zone;
  readonly epochMs: number;
  readonly nanos: number;
  readonly wallMs: number;
  readonly fields: WallFields;
}

/** How one pattern letter is printed and read. A letter has a `value`, or else `text` and `source`. */
interface Letter {
  /** The field's name in `explain` and in editor completions. */
  readonly label: string;
  readonly value?: (moment: Moment) => number;
  /** The most digits that the value has. Absent if the value is always printed as a name. */
  readonly digits?: number;
  /** Returns the names of the values 1, 2 and so on, for a run of `width` letters. */
  readonly names?: (width: number) => readonly string[];
  /** Prints a field that is neither a number nor a name. */
  readonly text?: (moment: Moment, width: number) => string;
  /** A regular expression for what `text` prints, without capturing groups. */
  readonly source?: string;
}

export interface WeekRule {
  /** Monday is 1, and Sunday is 0 or 7. */
  readonly weekStartsOn: number;
  readonly firstWeekContainsDate: 1 | 4;
}

export const US_WEEKS: WeekRule = { weekStartsOn: 0, firstWeekContainsDate: 1 };
export const ISO_WEEKS: WeekRule = { weekStartsOn: 1, firstWeekContainsDate: 4 };

/** Returns the day that decides which year a week belongs to. For an ISO week, that is the Thursday. */
const decidingDay = (wallMs: number, rule: WeekRule) =>
  startOfWeekFrom(rule.weekStartsOn, wallMs) + (7 - rule.firstWeekContainsDate) * DAY_MS;

export const weekOf = (wallMs: number, rule: WeekRule) => Math.ceil(dayOfYear(decidingDay(wallMs, rule)) / 7);
export const weekYearOf = (wallMs: number, rule: WeekRule) => fieldsOf(decidingDay(wallMs, rule)).year;

/** Returns the wall time at which week 1 of `year` starts. */
export const startOfWeekYear = (year: number, rule: WeekRule) =>
  startOfWeekFrom(rule.weekStartsOn, midnightOf(year, 1, rule.firstWeekContainsDate));

/** Up to three letters print `Jan`, and four or more print `January`. */
const shortOrLong = (names: string) => (width: number) =>
  names.split(' ').map((name) => (width > 3 ? name : name.slice(0, 3)));
const monthNames = shortOrLong('January February March April May June July August September October November December');
const dayNames = shortOrLong('Monday Tuesday Wednesday Thursday Friday Saturday Sunday');
const quarterNames = (width: number) =>
  ['1st', '2nd', '3rd', '4th'].map((ordinal) => (width > 3 ? `${ordinal} quarter` : `Q${ordinal[0]}`));

/** Returns the name of a weekday. Monday is 1, and Sunday is 0 or 7. */
export const dayName = (weekday: number, width: number) => dayNames(width)[(weekday + 6) % 7] as string;

const weekday = ({ wallMs }: Moment) => isoWeekday(dayNumber(wallMs));

const usWeekOfMonth = (moment: Moment) => Math.ceil((moment.fields.day + 6 - (weekday(moment) % 7)) / 7);

const OFFSET = String.raw`Z|[+-]\d\d(?::?\d\d(?::\d\d)?)?`;

/** Returns the offset as `+08:00`. Java's patterns cannot print an offset's seconds. */
const offsetOf = ({ zone, epochMs }: Moment) => formatOffset(zone.offsetMsAt(epochMs)).slice(0, 6);

function formatIsoOffset(moment: Moment, width: number): string {
  const text = offsetOf(moment).replace('+00:00', 'Z');
  return width === 3 ? text : text.replace(':', '').slice(0, 1 + 2 * width);
}

const zoneLabel = ({ zone, epochMs }: Moment, width: number) => zone.labelAt(epochMs, width > 3 ? 'zzzz' : 'z');

const ROWS = {
  G: { label: 'era', names: () => ['AD'], value: () => 1 },
  y: { label: 'year', digits: 4, value: ({ fields }) => fields.year },
  Y: { label: 'US week year', digits: 4, value: ({ wallMs }) => weekYearOf(wallMs, US_WEEKS) },
  R: { label: 'ISO week year', digits: 4, value: ({ wallMs }) => weekYearOf(wallMs, ISO_WEEKS) },
  Q: { label: 'quarter', digits: 1, names: quarterNames, value: ({ fields }) => Math.ceil(fields.month / 3) },
  M: { label: 'month', digits: 2, names: monthNames, value: ({ fields }) => fields.month },
  L: { label: 'month', digits: 2, names: monthNames, value: ({ fields }) => fields.month },
  w: { label: 'US week', digits: 2, value: ({ wallMs }) => weekOf(wallMs, US_WEEKS) },
  I: { label: 'ISO week', digits: 2, value: ({ wallMs }) => weekOf(wallMs, ISO_WEEKS) },
  W: { label: 'week of the month', digits: 1, value: usWeekOfMonth },
  D: { label: 'day of the year', digits: 3, value: ({ wallMs }) => dayOfYear(wallMs) },
  d: { label: 'day', digits: 2, value: ({ fields }) => fields.day },
  F: { label: "weekday's turn in the month", digits: 1, value: ({ fields }) => Math.ceil(fields.day / 7) },
  E: { label: 'weekday', names: dayNames, value: weekday },
  u: { label: 'weekday number', digits: 1, value: weekday },
  a: { label: 'AM or PM', names: () => ['AM', 'PM'], value: ({ fields }) => (fields.hour < 12 ? 1 : 2) },
  H: { label: 'hour', digits: 2, value: ({ fields }) => fields.hour },
  k: { label: 'hour from 1 to 24', digits: 2, value: ({ fields }) => fields.hour || 24 },
  K: { label: 'hour from 0 to 11', digits: 2, value: ({ fields }) => fields.hour % 12 },
  h: { label: 'hour from 1 to 12', digits: 2, value: ({ fields }) => fields.hour % 12 || 12 },
  m: { label: 'minute', digits: 2, value: ({ fields }) => fields.minute },
  s: { label: 'second', digits: 2, value: ({ fields }) => fields.second },
  S: { label: 'millisecond', digits: 3, value: ({ fields }) => fields.millisecond },
  z: { label: 'zone', source: '[^/]{1,60}?', text: zoneLabel },
  Z: { label: 'offset', source: OFFSET, text: (moment) => offsetOf(moment).replace(':', '') },
  X: { label: 'offset', source: OFFSET, text: formatIsoOffset },
} satisfies Record<string, Letter>;

export type PatternLetter = keyof typeof ROWS;
export const LETTERS: Readonly<Record<PatternLetter, Letter>> = ROWS;
