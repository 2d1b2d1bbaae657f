import { badPattern, checkLimit, type Fault } from '../../errors/index.js';
import { memoize } from '../../util/cache.js';
import { parseOffset } from '../offset.js';
import { LETTERS, type PatternLetter } from './letters.js';

/** A run of one letter, with the literal text that follows it. */
export interface Field {
  readonly letter: PatternLetter;
  readonly width: number;
  /** Where the run starts in the pattern's text. */
  readonly index: number;
  readonly suffix: string;
  /** True for an `S` after seconds. It is then their fraction, as in `java.time`, and not a count of milliseconds. */
  readonly isFraction: boolean;
}

export interface Pattern {
  readonly text: string;
  /** The literal text before the first field. */
  readonly prefix: string;
  readonly fields: readonly Field[];
  /** The offset from UTC that the literal text states, such as 0 for the `Z` in `HH:mm:ss'Z'`. */
  readonly literalOffsetMs: number | undefined;
}

/** The fields that belong to a calendar year, and not to the year of a week. */
export const CALENDAR_FIELDS = 'QMLdD';
const LITERAL_OFFSET = /^[\d:.]* ?(?:(?:Z|UTC|GMT)(?![A-Za-z\d+-])|(?:UTC|GMT)?(\+\d\d:?\d\d)(?!\d))/;

/**
 * Matches a run of one letter, or literal text. An unquoted `T` between a day and an hour is literal, as in ISO 8601.
 */
const TOKEN = /(?<=d)T(?=[HhKk\d])|(?<letter>[A-Za-z])\k<letter>*|''|'(?<quoted>(?:[^']|'')+)'(?!')|[^A-Za-z']+|'/g;

function unknownLetter(letter: string, before: string): Fault {
  const isMinute = /m$/i.test(before) && letter === 'i';
  const hint = isMinute ? 'Write mm for the minute.' : "Put literal text in single quotes, as in 'dt='yyyyMMdd.";
  return badPattern(`"${letter}" is not a pattern letter.`, hint);
}

/** Splits a Java date pattern into fields and literal text. */
export const parsePattern = memoize(20_000, (text): Pattern => {
  checkLimit('pattern', text.length);
  const runs: Omit<Field, 'suffix'>[] = [];
  const literals = [''];
  for (const { 0: token, index, groups } of text.matchAll(TOKEN)) {
    const letter = groups?.letter;
    if (token === "'") throw badPattern('A quote in the pattern is not closed.', "Write '' for a quote.");
    if (letter === undefined) {
      literals[runs.length] += (groups?.quoted ?? token).replaceAll("''", "'");
      continue;
    }
    if (!Object.hasOwn(LETTERS, letter)) throw unknownLetter(letter, text.slice(0, index));
    if (letter === 'X' && token.length > 3) throw badPattern('X goes up to three letters.', 'Write XXX.');
    const isFraction = letter === 'S' && runs.some((run) => run.letter === 's');
    runs.push({ letter: letter as PatternLetter, width: token.length, index, isFraction });
    literals.push('');
  }
  if (runs.length === 0) throw badPattern('The pattern has no date field.', 'Write one such as yyyy-MM-dd.');
  const [prefix = '', ...suffixes] = literals;
  const fields = withWeekYear(runs.map((run, index) => ({ ...run, suffix: suffixes[index] ?? '' })));
  return { text, prefix, fields, literalOffsetMs: literalOffsetOf(fields) };
});

/** Reads the year in `yyyyww` as the week year. Otherwise 30 December 2024 would print `202401`, like 2 January. */
function withWeekYear(fields: Field[]): Field[] {
  if (!hasLetter({ fields }, 'w') || hasLetter({ fields }, `${CALENDAR_FIELDS}Y`)) return fields;
  return fields.map((field) => (field.letter === 'y' ? { ...field, letter: 'Y' } : field));
}

function literalOffsetOf(fields: readonly Field[]): number | undefined {
  if (!hasLetter({ fields }, 'HkKh') || hasLetter({ fields }, 'XZz')) return undefined;
  const found = LITERAL_OFFSET.exec(fields.findLast(({ letter }) => 'HkKhmsSa'.includes(letter))?.suffix ?? '');
  return found ? parseOffset(found[1] ?? 'Z') : undefined;
}

/** Returns true if the pattern has a field with any of `letters`. */
export function hasLetter({ fields }: Pick<Pattern, 'fields'>, letters: string): boolean {
  return fields.some(({ letter }) => letters.includes(letter));
}

export const isTwoDigitYear = ({ letter, width }: Field) => width === 2 && 'yYR'.includes(letter);

/** Returns the names that a field prints, as for `MMM`, or undefined if it prints none, as for `MM`. */
export function namesOf({ letter, width }: Field): readonly string[] | undefined {
  const { digits, names } = LETTERS[letter];
  return digits === undefined || width > 2 ? names?.(width) : undefined;
}

/** Returns true if the pattern prints the offset or the zone, as a field or as literal text. */
export const showsOffset = (pattern: Pattern) => hasLetter(pattern, 'zZX') || pattern.literalOffsetMs !== undefined;
