// Patterns that Java accepts, and that give a plausible, wrong date.

import { checkLimit, clip, Fault, rewriting } from '../../errors/index.js';
import { remember } from '../../util/cache.js';
import { respell } from './foreign.js';
import { CALENDAR_FIELDS, type Field, has, type Pattern, parsePattern } from './pattern.js';

const YEAR = 'yYR';
const MONTH = 'ML';
const DAY = 'dD';
const HOUR = 'HkKh';

interface FieldInPattern {
  readonly pattern: Pattern;
  readonly field: Field;
  readonly previous: Field | undefined;
  readonly next: Field | undefined;
}

interface Slip {
  readonly letters: string;
  readonly reason: string;
  /** The letter that was meant. */
  readonly meant: string;
  readonly applies: (found: FieldInPattern) => boolean;
  /** A pattern of one field is a way to ask for that field on purpose, except at these widths. */
  readonly evenAlone?: (width: number) => boolean;
}

const is = (field: Field | undefined, letters: string) => field !== undefined && letters.includes(field.letter);

/** Whether a week's year is the only one that the pattern's month or day has. */
const isYearOfDate = (pattern: Pattern) => has(pattern, CALENDAR_FIELDS) && !has(pattern, 'y');

function minuteMeansMonth({ pattern, previous, next }: FieldInPattern): boolean {
  if (is(previous, YEAR)) return true;
  if (is(previous, HOUR) || !has(pattern, YEAR + DAY)) return false;
  if (!has(pattern, MONTH) && is(next, YEAR + DAY)) return true;
  return !has(pattern, HOUR) && !/\d/.test(previous?.suffix ?? pattern.prefix);
}

function monthMeansMinute({ pattern, field, previous, next }: FieldInPattern): boolean {
  if (field.width > 2 || !is(previous, HOUR)) return false;
  const hasOtherMonth = pattern.fields.some((other) => other !== field && is(other, MONTH));
  return !is(next, YEAR + DAY) || (previous?.suffix === ':' && hasOtherMonth);
}

const SLIPS: readonly Slip[] = [
  {
    letters: 'y',
    reason: 'The ISO week I belongs with the ISO week year R; the calendar year y is wrong around New Year.',
    meant: 'R',
    applies: ({ pattern }) => has(pattern, 'I') && !has(pattern, CALENDAR_FIELDS),
  },
  {
    letters: 'Y',
    reason: 'Y is the year of the week w, which differs from the calendar year in the last days of December.',
    meant: 'y',
    applies: ({ pattern }) => !has(pattern, 'w') || isYearOfDate(pattern),
    evenAlone: (width) => width > 1,
  },
  {
    letters: 'w',
    reason: 'The ISO week year R belongs with the ISO week I; w counts US weeks.',
    meant: 'I',
    applies: ({ pattern }) => has(pattern, 'R') && !has(pattern, 'IYy'),
  },
  {
    letters: 'R',
    reason: 'R is the year of the ISO week I, which differs from the calendar year around New Year.',
    meant: 'y',
    applies: ({ pattern }) => isYearOfDate(pattern) || !has(pattern, has(pattern, 'Yy') ? 'I' : 'Iw'),
  },
  {
    letters: 'u',
    reason: 'u is the number of the weekday, not the year.',
    meant: 'y',
    applies: ({ field }) => field.width > 2,
    evenAlone: () => true,
  },
  {
    letters: 'D',
    reason: 'D is the day of the year, not of the month.',
    meant: 'd',
    applies: ({ pattern }) => has(pattern, MONTH) || pattern.fields.length === 1,
    evenAlone: (width) => width === 2,
  },
  {
    letters: 'd',
    reason: 'd is the day of the month at any width, not the name of the weekday.',
    meant: 'E',
    applies: ({ field }) => field.width > 2,
    evenAlone: () => true,
  },
  { letters: 'm', reason: 'm is the minute, not the month.', meant: 'M', applies: minuteMeansMonth },
  { letters: 'M', reason: 'M is the month, not the minute.', meant: 'm', applies: monthMeansMinute },
  {
    letters: 'h',
    reason: 'h is the hour on a 12-hour clock, and the pattern has no "a" for AM or PM.',
    meant: 'H',
    applies: ({ pattern }) => !has(pattern, 'a'),
    evenAlone: (width) => width === 2,
  },
  {
    letters: 'K',
    reason: 'K is the hour on a 12-hour clock, and the pattern has no "a" for AM or PM.',
    meant: 'H',
    applies: ({ pattern }) => !has(pattern, 'a'),
  },
  {
    letters: 'S',
    reason: 'S is the millisecond, not the second.',
    meant: 's',
    applies: ({ pattern }) => !has(pattern, 's'),
  },
];

/** The first slip in `text`, and the text with that field put right. */
function findSlip(text: string): { reason: string; mended: string } | undefined {
  const pattern = parsePattern(text);
  const { fields } = pattern;
  for (const [position, field] of fields.entries()) {
    const found = { pattern, field, previous: fields[position - 1], next: fields[position + 1] };
    const slip = SLIPS.find(
      ({ letters, applies, evenAlone }) =>
        is(field, letters) && (fields.length > 1 || evenAlone?.(field.width)) && applies(found),
    );
    if (slip) {
      const mended =
        text.slice(0, field.index) + slip.meant.repeat(field.width) + text.slice(field.index + field.width);
      return { reason: slip.reason, mended };
    }
  }
  return undefined;
}

/** More than any real pattern needs; it bounds the work on a contrived one. */
const MENDING_ROUNDS = 8;

/** The text with all its slips put right, where that can be done. */
function mend(text: string): string | undefined {
  try {
    for (let round = 0, mended = text; round <= MENDING_ROUNDS; round++) {
      const slip = respell(mended) ?? findSlip(mended);
      if (!slip) return mended;
      mended = slip.mended;
    }
  } catch {
    // What is left is no pattern at all.
  }
  return undefined;
}

/** Reads a pattern that a person wrote, and refuses a slip with the spelling that mends all of them. */
export const checkPattern = remember(20_000, (text): Pattern => {
  checkLimit('pattern', text.length);
  const slip = respell(text) ?? findSlip(text);
  if (!slip) return parsePattern(text);
  const mended = mend(slip.mended);
  const isShown = mended !== undefined && clip(mended) === mended;
  const otherwise = "Use Java's letters, as in yyyy-MM-dd HH:mm:ss.";
  throw new Fault('pattern', slip.reason, isShown ? rewriting(`Write ${mended}.`, text, mended) : otherwise);
});
