// Several time macros can print one date, as in `$<yyyy>/$<mm>/$<dd>`. A partial date is a printed time without the
// year, such as `$<dd>`. Its parent part is the nearby time with the next larger field, here `$<mm>`. A chain lists the
// parts of one date, largest first.
import type { TimeOrigin } from '../evaluate/result.js';
import type { Origin } from '../values/index.js';
import type { Shape } from './shape.js';

/** Says which printed times are close enough to be parts of one date. */
export interface TimeGrouping {
  /** Identical for times in the same word, or in the same SQL string. */
  readonly word: unknown;
  /** Identical for times on one line, in one config object, or in comparisons that are joined by `and`. */
  readonly group: unknown;
  /** The table of the column that the time is compared with, such as `a` in `a.dt`. */
  readonly owner?: string;
  /** True if the time is compared by another operator than `=`. */
  readonly isInRange?: boolean | undefined;
}

/** One date or time in the output. */
export interface PrintedTime extends TimeGrouping {
  readonly time: TimeOrigin;
  readonly shape: Shape;
  readonly origin: Origin;
  /** The start of the text after the time. It ends with `MACRO_MARK` where another macro's value follows. */
  readonly after: string;
}

/** How many printed times are searched for a parent part, in each direction. */
const SEARCH_DISTANCE = 24;

/**
 * Returns the index of each partial date's parent part: the nearest time with the next larger field. A time in the same
 * word is preferred to a time in the same group.
 */
export function findParentParts(printedTimes: readonly PrintedTime[]): (number | undefined)[] {
  const parents: (number | undefined)[] = printedTimes.map(() => undefined);
  /**
   * The parent parts that already have a partial date in their word. In `$<yyyymmdd>/$<hh>-$<hh>`, only the first hour
   * counts.
   */
  const taken = new Set<number>();
  function search(index: number, steps: number[], accepts: (partial: PrintedTime, parent: PrintedTime) => boolean) {
    const partial = printedTimes[index] as PrintedTime;
    const fits = (parent?: PrintedTime) =>
      parent && partial.shape.parents.includes(parent.shape.finest) && accepts(partial, parent);
    for (let distance = 1; distance <= SEARCH_DISTANCE && parents[index] === undefined; distance++)
      parents[index] = steps.map((step) => index + step * distance).find((at) => fits(printedTimes[at]));
  }
  const partials = [...printedTimes.keys()].filter((index) => printedTimes[index]?.shape.parents.length);
  const hasParentInWord = new Set<number>();
  for (const step of [-1, 1]) {
    for (const index of step < 0 ? partials : partials.toReversed()) {
      if (parents[index] !== undefined) continue;
      search(index, [step], (partial, parent) => partial.word === parent.word);
      const parent = parents[index];
      if (parent === undefined) continue;
      hasParentInWord.add(index);
      if (taken.has(parent)) parents[index] = undefined;
      taken.add(parent);
    }
  }
  const together = (partial: PrintedTime, parent: PrintedTime) =>
    partial.group !== undefined && partial.group === parent.group;
  for (const index of partials.filter((each) => !hasParentInWord.has(each))) {
    search(index, [-1, 1], (partial, parent) => together(partial, parent) && partial.owner === parent.owner);
    search(index, [-1, 1], (partial, parent) => together(partial, parent) && !(partial.owner && parent.owner));
  }
  return parents;
}

/** Returns the chain that ends at `index`: the indexes of its parent parts, largest first, and then `index`. */
export function chainTo(index: number, parents: readonly (number | undefined)[]): number[] {
  const parent = parents[index];
  return parent === undefined ? [index] : [...chainTo(parent, parents), index];
}

/** Returns the chain of each whole date. Such a chain starts with the year, and no partial date continues it. */
export function findWholeDates(
  printedTimes: readonly PrintedTime[],
  parents: readonly (number | undefined)[] = findParentParts(printedTimes),
): number[][] {
  const allParents = new Set(parents);
  return [...printedTimes.keys()]
    .filter((index) => !allParents.has(index))
    .map((index) => chainTo(index, parents))
    .filter(([first]) => printedTimes[first as number]?.shape.parents.length === 0);
}
