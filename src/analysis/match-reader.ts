// Reads stamps back from text. The reading only proposes a time: text matches if printing that time gives it back.

import { Fault } from '../core/errors/index.js';
import type { Output } from '../core/syntax/nodes.js';
import { endOfGap, isRepeated, toInstant } from '../core/time/instant.js';
import { formatterFor } from '../core/time/pattern/format.js';
import { dayName, ISO_WEEKS, monthName, US_WEEKS } from '../core/time/pattern/letters.js';
import { type Field, parsePattern } from '../core/time/pattern/pattern.js';
import { DAY_MS, dayNumber, isInRange, isoWeekday, SECOND_MS, wallOf } from '../core/time/wall.js';
import type { Zone } from '../core/time/zone.js';

/** A stamp that a pattern prints, or that is an epoch time. */
export interface Readable {
  /** A regular expression, with a group for each of `letters`. */
  readonly source: string;
  readonly letters: readonly string[];
  /** Whether a digit beside it could be read as its own. */
  readonly isOpenAt: readonly [start: boolean, end: boolean];
  print(epochMs: number): string;
}

export const escapeRegExp = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** The most digits that each letter prints. Any other prints words or an offset. */
const DIGITS: Readonly<Record<string, number>> = {
  y: 4,
  Y: 4,
  R: 4,
  Q: 1,
  M: 2,
  L: 2,
  w: 2,
  I: 2,
  W: 1,
  D: 3,
  d: 2,
  F: 1,
  u: 1,
  H: 2,
  k: 2,
  K: 2,
  h: 2,
  m: 2,
  s: 2,
  S: 3,
};

/** The fewest and the most digits of a field, or undefined where it prints more than digits. */
function digitsOf({ letter, width, followsSeconds }: Field): readonly [number, number] | undefined {
  const most = DIGITS[letter];
  if (most === undefined || ('QML'.includes(letter) && width > 2)) return undefined;
  if ('yYR'.includes(letter)) return width === 2 ? [2, 2] : [Math.max(4, width), Math.max(4, width)];
  return letter === 'S' && followsSeconds ? [width, width] : [width, Math.max(width, most)];
}

const isOpen = (field: Field | undefined) => field !== undefined && digitsOf(field)?.[0] !== digitsOf(field)?.[1];

export const UNCLEAR = new Fault(
  'pattern',
  'A field of varying width touches other digits, so a text could be read as two dates.',
  'Pad the fields, as in yyyyMMdd.',
);

export function readableOf(output: Output, zone: Zone): Readable {
  if (output.kind === 'milliseconds' || output.kind === 'seconds') {
    const [unitMs, source] = output.kind === 'seconds' ? [SECOND_MS, '(\\d{9,10})'] : [1, '(\\d{12,13})'];
    return {
      source,
      letters: [output.kind],
      isOpenAt: [true, true],
      print: (epochMs) => String(Math.floor(epochMs / unitMs)),
    };
  }
  if (output.kind !== 'format' && output.kind !== 'date')
    throw new Fault(
      'pattern',
      'This time cannot be read back from its text.',
      'Print a date, a week, a quarter or an epoch time.',
    );
  const { prefix, fields, text } = parsePattern(output.kind === 'format' ? output.pattern : 'yyyy-MM-dd HH:mm:ss');
  const touches = (index: number) => fields[index]?.suffix === '' && index < fields.length - 1;
  if (fields.some((field, index) => touches(index) && isOpen(field) && isOpen(fields[index + 1]))) throw UNCLEAR;
  const sources = fields.map((field) => {
    const digits = digitsOf(field);
    const other = 'XZ'.includes(field.letter)
      ? 'Z|[+-][\\d:]{2,5}'
      : field.letter === 'z'
        ? '[^/]{1,60}?'
        : '[A-Za-z\\d ]{2,12}?';
    return `(${digits ? `\\d{${digits}}` : other})${escapeRegExp(field.suffix)}`;
  });
  const print = formatterFor(text);
  return {
    source: escapeRegExp(prefix) + sources.join(''),
    letters: fields.map(({ letter }) => letter),
    isOpenAt: [prefix === '' && isOpen(fields[0]), fields.at(-1)?.suffix === '' && isOpen(fields.at(-1))],
    print: (epochMs) => print(zone, epochMs),
  };
}

function numberOf(letter: string, text: string): number {
  if ('yYR'.includes(letter) && text.length === 2) return 2000 + Number(text);
  if (letter === 'S') return Number(text.padEnd(3, '0').slice(0, 3));
  if (letter === 'a') return Number(text === 'PM');
  if (letter === 'Q') return Number(/\d/.exec(text)?.[0]);
  const nameOf = letter === 'E' ? dayName : /^\d/.test(text) ? undefined : monthName;
  if (!nameOf || !'EML'.includes(letter)) return Number(text);
  return (
    Array.from({ length: letter === 'E' ? 7 : 12 }, (_, index) => nameOf(index + 1, 3)).indexOf(text.slice(0, 3)) + 1
  );
}

/** The instants that fields may mean: none for a date that does not exist, and two in a repeated hour. */
export function instantsOf(letters: readonly string[], texts: readonly string[], zone: Zone): number[] {
  const read: Partial<Record<string, number>> = {};
  for (const [index, letter] of letters.entries()) read[letter] = numberOf(letter, texts[index] as string);
  if (read.seconds !== undefined || read.milliseconds !== undefined)
    return [read.milliseconds ?? (read.seconds as number) * SECOND_MS];
  const {
    Q = 1,
    M = read.L ?? Q * 3 - 2,
    d,
    D,
    I,
    w,
    h = read.K ?? 0,
    H = read.k === undefined ? (h % 12) + 12 * (read.a ?? 0) : read.k % 24,
  } = read;
  const week = d === undefined && D === undefined ? (I ?? w) : undefined;
  const year = (week === undefined ? undefined : (read.R ?? read.Y)) ?? read.y ?? 0;
  const rule = I === undefined ? US_WEEKS : ISO_WEEKS;
  const [month, day] =
    week === undefined ? [d === undefined && D !== undefined ? 1 : M, d ?? 1] : [1, rule.firstWeekContainsDate];
  const baseMs = wallOf({
    year,
    month,
    day,
    hour: H,
    minute: read.m ?? 0,
    second: read.s ?? 0,
    millisecond: read.S ?? 0,
  });
  if (baseMs === undefined) return [];
  const intoWeek = (weekday: number) => (weekday - rule.weekStartsOn + 7) % 7;
  const days =
    week === undefined
      ? d === undefined
        ? (D ?? 1) - 1
        : 0
      : (week - 1) * 7 + intoWeek(read.u ?? read.E ?? rule.weekStartsOn) - intoWeek(isoWeekday(dayNumber(baseMs)));
  const wallMs = baseMs + days * DAY_MS;
  if (!isInRange(wallMs)) return [];
  const epochMs = toInstant(zone, wallMs, endOfGap);
  return isRepeated(zone, epochMs) ? [epochMs, wallMs - zone.offsetMsAt(epochMs + DAY_MS)] : [epochMs];
}
