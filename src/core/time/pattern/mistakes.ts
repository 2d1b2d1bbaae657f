// Refuses patterns that Java accepts but that give a plausible, wrong date, such as `yyyy-mm-dd`.

import { badPattern, checkLimit, clip, orNothing, rewriting } from '../../errors/index.js';
import { memoize } from '../../util/cache.js';
import { translateToJava } from './foreign.js';
import { CALENDAR_FIELDS, type Field, hasLetter, type Pattern, parsePattern } from './pattern.js';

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

interface Mistake {
  readonly reason: string;
  /** The letter that was meant. */
  readonly meant: string;
  readonly applies: (found: FieldInPattern) => boolean;
  /**
   * A pattern with only one field, such as `mm`, is normally not checked. If this function returns true for the field's
   * width, the pattern is checked anyway, as `DD` is.
   */
  readonly evenAlone?: (width: number) => boolean;
}

const hasLetterOf = (field: Field | undefined, letters: string) =>
  field !== undefined && letters.includes(field.letter);

/** Returns true if the pattern has a quarter, a month or a day, but no calendar year. */
const isYearOfDate = (pattern: Pattern) => hasLetter(pattern, CALENDAR_FIELDS) && !hasLetter(pattern, 'y');

function minuteMeansMonth({ pattern, previous, next }: FieldInPattern): boolean {
  if (hasLetterOf(previous, YEAR)) return true;
  if (hasLetterOf(previous, HOUR) || !hasLetter(pattern, YEAR + DAY)) return false;
  if (!hasLetter(pattern, MONTH) && hasLetterOf(next, YEAR + DAY)) return true;
  return !hasLetter(pattern, HOUR) && !/\d/.test(previous?.suffix ?? pattern.prefix);
}

function monthMeansMinute({ pattern, field, previous, next }: FieldInPattern): boolean {
  if (field.width > 2 || !hasLetterOf(previous, HOUR)) return false;
  const hasOtherMonth = pattern.fields.some((other) => other !== field && hasLetterOf(other, MONTH));
  return !hasLetterOf(next, YEAR + DAY) || (previous?.suffix === ':' && hasOtherMonth);
}

/** Returns true if the pattern has a week but no year, so that G or k must be the week year of Moment or Luxon. */
const lacksWeekYear = (pattern: Pattern) => hasLetter(pattern, 'WwI') && !hasLetter(pattern, YEAR + MONTH);

const twelveHourClock = (letter: string): Mistake => ({
  reason: `${letter} is the hour on a 12-hour clock, and the pattern has no "a" for AM or PM.`,
  meant: 'H',
  applies: ({ pattern }) => !hasLetter(pattern, 'a'),
});

/** For each pattern letter, the mistake in which it is typed in place of another letter, such as `m` for `M`. */
const MISTAKES: Readonly<Record<string, Mistake>> = {
  G: {
    reason: 'G is the era, not the ISO week year of RRRR-II.',
    meant: 'R',
    applies: ({ pattern, field }) => field.width > 1 && lacksWeekYear(pattern),
  },
  k: {
    reason: 'k is the hour, not the ISO week year of RRRR-II.',
    meant: 'R',
    applies: ({ pattern, field, next }) => (field.width > 2 || hasLetterOf(next, 'W')) && lacksWeekYear(pattern),
  },
  W: {
    reason: 'W is the week of the month, not the ISO week of RRRR-II.',
    meant: 'I',
    applies: ({ pattern, field }) =>
      !hasLetter(pattern, MONTH) && (field.width > 1 || (hasLetter(pattern, YEAR) && !hasLetter(pattern, 'wIdD'))),
    evenAlone: () => true,
  },
  y: {
    reason: 'The ISO week I belongs with the ISO week year R; the calendar year y is wrong around New Year.',
    meant: 'R',
    applies: ({ pattern }) => hasLetter(pattern, 'I') && !hasLetter(pattern, CALENDAR_FIELDS),
  },
  Y: {
    reason: 'Y is the year of the week w, which differs from the calendar year in the last days of December.',
    meant: 'y',
    applies: ({ pattern }) => !hasLetter(pattern, 'wW') || isYearOfDate(pattern),
    evenAlone: (width) => width > 1,
  },
  w: {
    reason: 'The ISO week year R belongs with the ISO week I; w counts US weeks.',
    meant: 'I',
    applies: ({ pattern }) => hasLetter(pattern, 'R') && !hasLetter(pattern, 'IYy'),
  },
  R: {
    reason: 'R is the year of the ISO week I, which differs from the calendar year around New Year.',
    meant: 'y',
    applies: ({ pattern }) => isYearOfDate(pattern) || !hasLetter(pattern, hasLetter(pattern, 'Yy') ? 'I' : 'IwW'),
  },
  u: {
    reason: 'u is the number of the weekday, not the year.',
    meant: 'y',
    applies: ({ field }) => field.width > 2,
    evenAlone: () => true,
  },
  D: {
    reason: 'D is the day of the year, not of the month.',
    meant: 'd',
    applies: ({ pattern }) => hasLetter(pattern, MONTH) || pattern.fields.length === 1,
    evenAlone: (width) => width === 2,
  },
  d: {
    reason: 'd is the day of the month at any width, not the name of the weekday.',
    meant: 'E',
    applies: ({ field }) => field.width > 2,
    evenAlone: () => true,
  },
  m: { reason: 'm is the minute, not the month.', meant: 'M', applies: minuteMeansMonth },
  M: { reason: 'M is the month, not the minute.', meant: 'm', applies: monthMeansMinute },
  h: { ...twelveHourClock('h'), evenAlone: (width) => width === 2 },
  K: twelveHourClock('K'),
  S: {
    reason: 'S is the millisecond, not the second.',
    meant: 's',
    applies: ({ pattern }) => !hasLetter(pattern, 's'),
  },
};

/** Returns the reason for the first mistake in `text`, and the text with that field corrected. */
function findMistake(text: string): { reason: string; corrected: string } | undefined {
  const pattern = parsePattern(text);
  const { fields } = pattern;
  for (const [position, field] of fields.entries()) {
    const { letter, index, width } = field;
    const mistake = MISTAKES[letter];
    if (!mistake || (fields.length === 1 && !mistake.evenAlone?.(width))) continue;
    const corrected = text.slice(0, index) + mistake.meant.repeat(width) + text.slice(index + width);
    if (mistake.applies({ pattern, field, previous: fields[position - 1], next: fields[position + 1] }))
      return { reason: mistake.reason, corrected };
  }
  return undefined;
}

/** More corrections than any real pattern needs. This limits the work on a contrived pattern. */
const MOST_CORRECTIONS = 8;

/** Returns the text with all its mistakes corrected. It throws if a correction gives an invalid pattern. */
function correctAll(text: string, rounds = MOST_CORRECTIONS): string | undefined {
  const mistake = translateToJava(text) ?? findMistake(text);
  if (!mistake) return text;
  return rounds > 0 ? correctAll(mistake.corrected, rounds - 1) : undefined;
}

/** Parses a pattern that a person wrote. Throws on a likely mistake, with the corrected pattern as the hint. */
export const checkPattern = memoize(20_000, (text): Pattern => {
  checkLimit('pattern', text.length);
  const mistake = translateToJava(text) ?? findMistake(text);
  if (!mistake) return parsePattern(text);
  const corrected = orNothing(() => correctAll(mistake.corrected));
  const isShown = corrected !== undefined && clip(corrected) === corrected;
  const otherwise = "Use Java's letters, as in yyyy-MM-dd HH:mm:ss.";
  throw badPattern(mistake.reason, isShown ? rewriting(`Write ${corrected}.`, text, corrected) : otherwise);
});
