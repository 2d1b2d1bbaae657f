import { checkLimit, Fault } from '../../errors/index.js';
import { remember } from '../../util/cache.js';
import { parseOffset } from '../offset.js';
import { LETTERS, type PatternLetter } from './letters.js';

/** A run of one letter, with the literal text that follows it. */
export interface Field {
  readonly letter: PatternLetter;
  readonly width: number;
  /** Where the run starts in the pattern's text. */
  readonly index: number;
  readonly suffix: string;
  readonly followsSeconds: boolean;
}

export interface Pattern {
  readonly text: string;
  /** The literal text before the first field. */
  readonly prefix: string;
  readonly fields: readonly Field[];
  /** The offset that its literal text gives the time of day, as the `Z` of `HH:mm:ss'Z'` does. */
  readonly literalOffsetMs: number | undefined;
}

/** The fields that belong to a calendar year, and not to the year of a week. */
export const CALENDAR_FIELDS = 'QMLdD';
const LITERAL_OFFSET = /^[\d:.]* ?(?:(?:Z|UTC|GMT)(?![A-Za-z\d+-])|(?:UTC|GMT)?(\+\d\d:?\d\d)(?!\d))/;

/** A bare T between a day and an hour, which may be literal digits, is the T of ISO 8601. */
const PIECE = /(?<=d)T(?=[HhKk\d])|(?<letter>[A-Za-z])\k<letter>*|''|'(?<quoted>(?:[^']|'')+)'(?!')|[^A-Za-z']+|'/g;

function unknownLetter(letter: string, before: string): Fault {
  const hint =
    /m$/i.test(before) && letter === 'i'
      ? 'Write mm for the minute.'
      : `Put literal text in single quotes, as in 'dt='yyyyMMdd.`;
  return new Fault('pattern', `"${letter}" is not a pattern letter.`, hint);
}

/** Splits a Java date pattern into fields and literal text. */
export const parsePattern = remember(20_000, (text): Pattern => {
  checkLimit('pattern', text.length);
  const runs: Omit<Field, 'suffix'>[] = [];
  const literals = [''];
  let followsSeconds = false;
  for (const { 0: piece, index, groups } of text.matchAll(PIECE)) {
    const letter = groups?.letter;
    if (piece === "'") throw new Fault('pattern', 'A quote in the pattern is not closed.', "Write '' for a quote.");
    if (letter === undefined) {
      literals[runs.length] += (groups?.quoted ?? piece).replaceAll("''", "'");
      continue;
    }
    if (!Object.hasOwn(LETTERS, letter)) throw unknownLetter(letter, text.slice(0, index));
    if (letter === 'X' && piece.length > 3) throw new Fault('pattern', 'X goes up to three letters.', 'Write XXX.');
    runs.push({ letter: letter as PatternLetter, width: piece.length, index, followsSeconds });
    followsSeconds ||= letter === 's';
    literals.push('');
  }
  if (runs.length === 0) throw new Fault('pattern', 'The pattern has no date field.', 'Write one such as yyyy-MM-dd.');
  const [prefix = '', ...suffixes] = literals;
  const fields = withWeekYear(runs.map((run, index) => ({ ...run, suffix: suffixes[index] ?? '' })));
  return { text, prefix, fields, literalOffsetMs: literalOffsetOf(fields) };
});

/** In `yyyyww` the calendar year would give 30 December the partition of 2 January. */
function withWeekYear(fields: Field[]): Field[] {
  if (!has({ fields }, 'w') || has({ fields }, `${CALENDAR_FIELDS}Y`)) return fields;
  return fields.map((field) => (field.letter === 'y' ? { ...field, letter: 'Y' } : field));
}

function literalOffsetOf(fields: readonly Field[]): number | undefined {
  if (!has({ fields }, 'HkKh') || has({ fields }, 'XZz')) return undefined;
  const found = LITERAL_OFFSET.exec(fields.findLast(({ letter }) => 'HkKhmsSa'.includes(letter))?.suffix ?? '');
  return found ? parseOffset(found[1] ?? 'Z') : undefined;
}

/** Whether the pattern has a field of any of `letters`. */
export function has({ fields }: Pick<Pattern, 'fields'>, letters: string): boolean {
  return fields.some(({ letter }) => letters.includes(letter));
}

/** All the pattern's literal text. */
export function literalsOf({ prefix, fields }: Pattern): string {
  return prefix + fields.map(({ suffix }) => suffix).join('');
}
