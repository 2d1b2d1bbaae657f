// What part of a date a time's output prints.

import type { Output } from '../syntax/nodes.js';
import type { FiscalPart } from '../time/fiscal.js';
import { has, parsePattern } from '../time/pattern/pattern.js';
import type { Period } from '../time/units.js';
import { remember } from '../util/cache.js';

export type Level = Period | 'iso_year' | 'us_year' | 'millisecond';

export interface Shape {
  /** The levels that its coarsest field can stand under. One that has the year has none. */
  readonly parents: readonly Level[];
  readonly coarsest: Level;
  readonly finest: Level;
  /** Whether it tells which of two turns of a repeated hour it is. */
  readonly hasOffset: boolean;
  /** Whether it is one instant to whoever reads it, as a Date or an epoch time is. */
  readonly isInstant: boolean;
  /** The literal text after its last field. */
  readonly tail: string;
}

/** Coarsest first: the letters of a field, its level, and the levels that it can stand under. */
const FIELDS: readonly (readonly [letters: string, level: Level, parents: readonly Level[]])[] = [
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

const whole = (finest: Level, isInstant: boolean): Shape => ({
  parents: [],
  coarsest: 'year',
  finest,
  hasOffset: isInstant,
  isInstant,
  tail: '',
});
const fiscal = (level: Level, ...parents: Level[]): Shape => ({ ...whole(level, false), coarsest: level, parents });

const FISCAL: Readonly<Record<FiscalPart, Shape>> = {
  year: fiscal('fiscal_year'),
  quarter: fiscal('fiscal_quarter', 'fiscal_year'),
  month: fiscal('fiscal_month', 'fiscal_year', 'fiscal_quarter'),
  week: fiscal('fiscal_week', 'fiscal_year'),
};
const [MILLISECONDS, SECONDS, ISO_WEEK] = [whole('millisecond', true), whole('second', true), whole('week', false)];

const shapeOfPattern = remember(20_000, (text): Shape | undefined => {
  const pattern = parsePattern(text);
  const present = FIELDS.filter(([letters]) => has(pattern, letters));
  const [first] = present;
  const hasInnerDigits = pattern.fields.slice(0, -1).some(({ suffix }) => /\d/.test(suffix));
  if (!first || hasInnerDigits || (has(pattern, 'hK') && !has(pattern, 'aHk'))) return undefined;
  // Each field goes on from the one before. One that does not, such as a weekday's name, adds nothing.
  const finest = present.reduce((level, [, next, parents]) => (parents.includes(level) ? next : level), first[1]);
  if (finest !== present.at(-1)?.[1]) return undefined;
  const tail = pattern.literalOffsetMs === undefined ? (pattern.fields.at(-1)?.suffix ?? '') : '';
  return { parents: first[2], coarsest: first[1], finest, hasOffset: has(pattern, 'zZX'), isInstant: false, tail };
});

/** Undefined where its fields do not fit together, as a year and a day do not. */
export function shapeOf(output: Output): Shape | undefined {
  switch (output.kind) {
    case 'format':
      return shapeOfPattern(output.pattern);
    case 'fiscal':
      return FISCAL[output.part];
    case 'date':
    case 'milliseconds':
      return MILLISECONDS;
    case 'seconds':
      return SECONDS;
    case 'yearAndWeek':
      return output.firstDay === 1 ? ISO_WEEK : undefined;
    case 'printedSeconds':
      return undefined;
  }
}
