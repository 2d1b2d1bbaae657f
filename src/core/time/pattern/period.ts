// The units of time that a pattern's fields stand for.

import { badPattern } from '../../errors/index.js';
import type { Period } from '../units.js';
import { hasLetter, type Pattern } from './pattern.js';

/** The unit of time that one field counts. */
export type Level = Period | 'iso_year' | 'us_year' | 'millisecond';

/** Largest first: the letters of a field, its unit, and the units that the field can subdivide. */
const DATE_PARTS: readonly (readonly [letters: string, level: Level, parents: readonly Level[]])[] = [
  ['y', 'year', []],
  ['R', 'iso_year', []],
  ['Y', 'us_year', []],
  ['Q', 'quarter', ['year']],
  ['ML', 'month', ['year', 'quarter']],
  ['I', 'week', ['iso_year', 'year']],
  ['w', 'us_week', ['us_year', 'year']],
  ['d', 'day', ['month']],
  ['D', 'day', ['year']],
  ['Eu', 'day', ['week', 'us_week']],
  ['HkhK', 'hour', ['day']],
  ['m', 'minute', ['hour']],
  ['s', 'second', ['minute']],
  ['S', 'millisecond', ['second']],
];

export const datePartsOf = (pattern: Pattern) => DATE_PARTS.filter(([letters]) => hasLetter(pattern, letters));

/** Returns true if the pattern's only hour is on a 12-hour clock, without AM or PM. */
export const lacksAmPm = (pattern: Pattern) => hasLetter(pattern, 'hK') && !hasLetter(pattern, 'aHk');

/** Returns true if `a`, `F` or `W` narrows a time down without identifying an hour or a day, as in `yyyy-MM-W`. */
export const isVague = (pattern: Pattern) =>
  (hasLetter(pattern, 'a') && !hasLetter(pattern, 'HkKh')) || (hasLetter(pattern, 'FW') && !hasLetter(pattern, 'dD'));

/** Returns the pattern's smallest unit, or undefined unless the pattern has every field from the year down to it. */
function smallestUnitOf(pattern: Pattern): Period | 'millisecond' | undefined {
  const known = new Set<Level>();
  let smallest: Period | 'millisecond' | undefined;
  for (const [, level, parents] of datePartsOf(pattern)) {
    // A calendar year and a week number do not identify a week around New Year.
    const isKnownParent = (parent: Level) => known.has(parent) && !(parent === 'year' && level.endsWith('week'));
    if (parents.length === 0 || parents.some(isKnownParent)) known.add(level);
    const isSecondWeek = level === 'us_week' && smallest === 'week';
    if (level !== 'iso_year' && level !== 'us_year' && !isSecondWeek) smallest = level;
  }
  return smallest && known.has(smallest) && !isVague(pattern) && !lacksAmPm(pattern) ? smallest : undefined;
}

/** The literal digits that a pattern may have: those of the period's start, such as `01` in `yyyyMM01`. */
const START_DIGITS: Partial<Record<Level, RegExp>> = { year: /^(01){0,2}0*$/, month: /^(01)?0*$/ };

/**
 * Returns the period whose start `timestamp(dateformat(pattern))` gives: the day for `yyyyMMdd`, and the hour for
 * `yyyyMMddHH`. Returns undefined for a pattern with milliseconds, which needs no rounding.
 */
export function periodNamedBy(pattern: Pattern): Period | undefined {
  const unit = smallestUnitOf(pattern);
  if (!unit) {
    const hint = 'Give it the year and every field down to the smallest, as in yyyyMMdd, yyyyMMddHH or RRRR-II.';
    throw badPattern('The pattern does not name one period, so it has no timestamp.', hint);
  }
  const literals = pattern.prefix + pattern.fields.map(({ suffix }) => suffix).join('');
  if (!(START_DIGITS[unit] ?? /^0*$/).test(literals.replace(/\D/g, ''))) {
    const hint = 'Use steps, as in timestamp(endOf(DAY)) or timestamp(startOf(DAY), 1, HOUR).';
    throw badPattern("The pattern's literal digits name a time other than the start of its period.", hint);
  }
  return unit === 'millisecond' ? undefined : unit;
}
