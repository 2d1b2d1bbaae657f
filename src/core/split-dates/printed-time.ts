// The one idea of this folder: time macros that stand together, and whose fields fit, spell one period.
import type { TimeOrigin } from '../evaluate/result.js';
import type { Origin } from '../values/index.js';
import type { Shape } from './shape.js';

/** Where a time stands among the others. */
export interface TimeGrouping {
  /** The same for those in one word, or in one string of SQL. */
  readonly word: unknown;
  /** The same for those on one line, in one object, or held by `=` in one chain of `and`. */
  readonly group: unknown;
  /** The table that its column is of, as the `a` of `a.dt`. */
  readonly owner?: string;
}

/** One printed time. */
export interface PrintedTime extends TimeGrouping {
  readonly time: TimeOrigin;
  readonly shape: Shape;
  readonly origin: Origin;
  /** The start of the text that follows it, up to any other value, for which it has a NUL. */
  readonly after: string;
}

/** How many stamps away a head is looked for. */
const REACH = 24;

/** A piece is a stamp that lacks the year. This gives the head of each, by index: the nearest that has the field above. */
export function findParentParts(printedTimes: readonly PrintedTime[]): (number | undefined)[] {
  const heads: (number | undefined)[] = printedTimes.map(() => undefined);
  /** The heads that have a piece in their own word, where only one counts. */
  const taken = new Set<number>();
  function search(
    index: number,
    steps: readonly number[],
    accepts: (piece: PrintedTime, head: PrintedTime, at: number) => boolean,
  ): void {
    const piece = printedTimes[index] as PrintedTime;
    for (let distance = 1; distance <= REACH && heads[index] === undefined; distance++) {
      heads[index] = steps
        .map((step) => index + step * distance)
        .find(
          (at) =>
            printedTimes[at] &&
            piece.shape.parents.includes(printedTimes[at].shape.finest) &&
            accepts(piece, printedTimes[at], at),
        );
    }
  }
  const pieces = [...printedTimes.keys()].filter((index) => printedTimes[index]?.shape.parents.length);
  const isPassed = new Set<number>();
  for (const step of [-1, 1]) {
    for (const index of step < 0 ? pieces : pieces.toReversed()) {
      if (heads[index] !== undefined) continue;
      search(index, [step], (piece, head) => piece.word === head.word);
      const head = heads[index];
      if (head === undefined) continue;
      isPassed.add(index);
      if (taken.has(head)) heads[index] = undefined;
      taken.add(head);
    }
  }
  const together = (piece: PrintedTime, head: PrintedTime) => piece.group !== undefined && piece.group === head.group;
  for (const index of pieces.filter((each) => !isPassed.has(each))) {
    search(index, [-1, 1], (piece, head) => together(piece, head) && piece.owner === head.owner);
    search(index, [-1, 1], (piece, head) => together(piece, head) && !(piece.owner && head.owner));
  }
  return heads;
}

/** The indexes of a stamp's heads and then its own, coarsest first. */
export function chainTo(index: number, heads: readonly (number | undefined)[]): number[] {
  const head = heads[index];
  return head === undefined ? [index] : [...chainTo(head, heads), index];
}

/** Each chain that has the year, and that no piece goes on from. */
export function spellingsOf(
  printedTimes: readonly PrintedTime[],
  heads: readonly (number | undefined)[] = findParentParts(printedTimes),
): number[][] {
  const areHeads = new Set(heads);
  return [...printedTimes.keys()]
    .filter((index) => !areHeads.has(index))
    .map((index) => chainTo(index, heads))
    .filter(([first]) => printedTimes[first as number]?.shape.parents.length === 0);
}
