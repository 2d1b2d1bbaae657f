// Describes which fields of a date a time macro prints.

import type { Output } from '../syntax/nodes.js';
import type { FiscalPart } from '../time/fiscal.js';
import { hasLetter, parsePattern } from '../time/pattern/pattern.js';
import { datePartsOf, type Level, lacksAmPm } from '../time/pattern/period.js';
import { memoize } from '../util/cache.js';

export interface Shape {
  /** The units that can contain the largest field: `['month']` for `dd`. Empty if the output includes the year. */
  readonly parents: readonly Level[];
  readonly coarsest: Level;
  readonly finest: Level;
  /** True if the output has an offset or a zone, and so tells apart the two occurrences of a repeated hour. */
  readonly hasOffset: boolean;
  /** True if the output means an instant rather than a period, as a Date or an epoch time does. */
  readonly isInstant: boolean;
  /** The pattern's literal text after the last field, such as `-01` in `yyyy-MM-01`. */
  readonly tail: string;
}

function shapeWithYear(finest: Level, isInstant: boolean): Shape {
  return { parents: [], coarsest: 'year', finest, hasOffset: isInstant, isInstant, tail: '' };
}

function fiscalShape(level: Level, ...parents: Level[]): Shape {
  return { ...shapeWithYear(level, false), coarsest: level, parents };
}

const FISCAL: Readonly<Record<FiscalPart, Shape>> = {
  year: fiscalShape('fiscal_year'),
  quarter: fiscalShape('fiscal_quarter', 'fiscal_year'),
  month: fiscalShape('fiscal_month', 'fiscal_year', 'fiscal_quarter'),
  week: fiscalShape('fiscal_week', 'fiscal_year'),
};
const MILLISECONDS = shapeWithYear('millisecond', true);
const INSTANTS = { date: MILLISECONDS, milliseconds: MILLISECONDS, seconds: shapeWithYear('second', true) };
const ISO_WEEK = shapeWithYear('week', false);

const shapeOfPattern = memoize(20_000, (text): Shape | undefined => {
  const pattern = parsePattern(text);
  const present = datePartsOf(pattern);
  const [first] = present;
  const hasInnerDigits = pattern.fields.slice(0, -1).some(({ suffix }) => /\d/.test(suffix));
  if (!first || hasInnerDigits || lacksAmPm(pattern)) return undefined;
  // Each field must subdivide the one before. A field that does not, such as `EEE` after `yyyy-MM-dd`, is skipped.
  const finest = present.reduce((level, [, next, parents]) => (parents.includes(level) ? next : level), first[1]);
  if (finest !== present.at(-1)?.[1]) return undefined;
  const tail = pattern.literalOffsetMs === undefined ? (pattern.fields.at(-1)?.suffix ?? '') : '';
  const [, coarsest, parents] = first;
  return { parents, coarsest, finest, hasOffset: hasLetter(pattern, 'zZX'), isInstant: false, tail };
});

/** Returns the shape of an output, or undefined if its fields leave a gap, as in `yyyy-dd`. */
export function shapeOf(output: Output): Shape | undefined {
  if (output.kind === 'format') return shapeOfPattern(output.pattern);
  if (output.kind === 'fiscal') return FISCAL[output.part];
  if (output.kind === 'yearAndWeek') return output.firstDay === 1 ? ISO_WEEK : undefined;
  return output.kind === 'printedSeconds' ? undefined : INSTANTS[output.kind];
}
