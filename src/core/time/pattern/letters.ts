// What each letter of a pattern prints: Java's SimpleDateFormat in the US locale, with Q, R and I added.

import type { Day } from 'date-fns';
import { getWeekOfMonth } from 'date-fns/getWeekOfMonth';
import { formatOffset } from '../offset.js';
import { DAY_MS, dayNumber, dayOfYear, fieldsOf, isoWeekday, startOfWeekFrom, type WallFields } from '../wall.js';
import { wallDate } from '../wall-date.js';
import type { Zone } from '../zone.js';

/** An instant as a zone shows it. */
export interface Moment {
  readonly zone: Zone;
  readonly epochMs: number;
  readonly wallMs: number;
  readonly fields: WallFields;
}

type FieldWriter = (moment: Moment) => string;

interface Letter {
  /** What `explain` calls it. */
  readonly label: string;
  /** Prepares the field for a run of `width` letters. */
  readonly writer: (width: number, followsSeconds: boolean) => FieldWriter;
}

export interface WeekRule {
  readonly weekStartsOn: Day;
  readonly firstWeekContainsDate: 1 | 4;
}

export const US_WEEKS: WeekRule = { weekStartsOn: 0, firstWeekContainsDate: 1 };
export const ISO_WEEKS: WeekRule = { weekStartsOn: 1, firstWeekContainsDate: 4 };

type Writer = (width: number) => FieldWriter;
type Read = (moment: Moment) => number;

/** A week belongs to the year of this one of its days: its Thursday, by ISO's rule. */
const decidingDay = (wallMs: number, rule: WeekRule) =>
  startOfWeekFrom(rule.weekStartsOn, wallMs) + (7 - rule.firstWeekContainsDate) * DAY_MS;

export const weekOf = (wallMs: number, rule: WeekRule) => Math.ceil(dayOfYear(decidingDay(wallMs, rule)) / 7);
export const weekYearOf = (wallMs: number, rule: WeekRule) => fieldsOf(decidingDay(wallMs, rule)).year;
const quarterOf = ({ month }: WallFields) => Math.ceil(month / 3);
const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const DAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');
const QUARTERS = ['1st', '2nd', '3rd', '4th'];

const shortened = (name: string | undefined, width: number) => (name as string).slice(0, width > 3 ? undefined : 3);
export const monthName = (month: number, width: number) => shortened(MONTHS[month - 1], width);
export const dayName = (weekday: number, width: number) => shortened(DAYS[weekday % 7], width);
const quarterName = (quarter: number, width: number) =>
  width > 3 ? `${QUARTERS[quarter - 1]} quarter` : `Q${quarter}`;

function digits(read: Read): Writer {
  return (width) => (moment) => String(read(moment)).padStart(width, '0');
}

function year(read: Read): Writer {
  return (width) => digits(width === 2 ? (moment) => read(moment) % 100 : read)(width);
}

function digitsOrName(read: Read, name: (moment: Moment, width: number) => string): Writer {
  return (width) => (width < 3 ? digits(read)(width) : (moment) => name(moment, width));
}

const weekday: Read = ({ wallMs }) => isoWeekday(dayNumber(wallMs));

/** Java's patterns have no place for an offset's seconds. */
const offsetOf = ({ zone, epochMs }: Moment) => formatOffset(zone.offsetMsAt(epochMs)).slice(0, 6);

function isoOffset(width: number): FieldWriter {
  return (moment) => {
    const text = offsetOf(moment).replace('+00:00', 'Z');
    return width === 3 ? text : text.replace(':', '').slice(0, 1 + 2 * width);
  };
}

const millisecond = digits(({ fields }) => fields.millisecond);

/** After seconds, `S` is their fraction, as in `java.time`. Elsewhere it counts milliseconds. */
function fraction(width: number, followsSeconds: boolean): FieldWriter {
  if (!followsSeconds) return millisecond(width);
  const write = millisecond(3);
  return (moment) => write(moment).padEnd(width, '0').slice(0, width);
}

const month = digitsOrName(
  ({ fields }) => fields.month,
  ({ fields }, width) => monthName(fields.month, width),
);
const quarter = digitsOrName(
  ({ fields }) => quarterOf(fields),
  ({ fields }, width) => quarterName(quarterOf(fields), width),
);

export const LETTERS = {
  G: { label: 'era', writer: () => () => 'AD' },
  y: { label: 'year', writer: year(({ fields }) => fields.year) },
  Y: { label: 'US week year', writer: year(({ wallMs }) => weekYearOf(wallMs, US_WEEKS)) },
  R: { label: 'ISO week year', writer: year(({ wallMs }) => weekYearOf(wallMs, ISO_WEEKS)) },
  Q: { label: 'quarter', writer: quarter },
  M: { label: 'month', writer: month },
  L: { label: 'month', writer: month },
  w: { label: 'US week', writer: digits(({ wallMs }) => weekOf(wallMs, US_WEEKS)) },
  I: { label: 'ISO week', writer: digits(({ wallMs }) => weekOf(wallMs, ISO_WEEKS)) },
  W: { label: 'week of the month', writer: digits(({ wallMs }) => getWeekOfMonth(wallDate(wallMs), US_WEEKS)) },
  D: { label: 'day of the year', writer: digits(({ wallMs }) => dayOfYear(wallMs)) },
  d: { label: 'day', writer: digits(({ fields }) => fields.day) },
  F: { label: "weekday's turn in the month", writer: digits(({ fields }) => Math.ceil(fields.day / 7)) },
  E: { label: 'weekday', writer: (width) => (moment) => dayName(weekday(moment), width) },
  u: { label: 'weekday number', writer: digits(weekday) },
  a: { label: 'AM or PM', writer: () => (moment) => (moment.fields.hour < 12 ? 'AM' : 'PM') },
  H: { label: 'hour', writer: digits(({ fields }) => fields.hour) },
  k: { label: 'hour from 1 to 24', writer: digits(({ fields }) => fields.hour || 24) },
  K: { label: 'hour from 0 to 11', writer: digits(({ fields }) => fields.hour % 12) },
  h: { label: 'hour from 1 to 12', writer: digits(({ fields }) => fields.hour % 12 || 12) },
  m: { label: 'minute', writer: digits(({ fields }) => fields.minute) },
  s: { label: 'second', writer: digits(({ fields }) => fields.second) },
  S: { label: 'millisecond', writer: fraction },
  z: { label: 'zone', writer: (width) => (moment) => moment.zone.labelAt(moment.epochMs, width > 3 ? 'zzzz' : 'z') },
  Z: { label: 'offset', writer: () => (moment) => offsetOf(moment).replace(':', '') },
  X: { label: 'offset', writer: isoOffset },
} as const satisfies Record<string, Letter>;

export type PatternLetter = keyof typeof LETTERS;
