// A value, with where it came from.

import { UNKNOWN } from '../errors/index.js';
import type { Expression, Output, Step } from '../syntax/nodes.js';
import type { Zone } from '../time/zone.js';
import { CONSTANT, type Origin, SAMPLE } from '../values/index.js';

/** A step whose amounts have been worked out. */
export type Move = Step<number>;

/** How a time came about. */
export interface TimeOrigin {
  /** `'clock'`, or the name of the parameter that it started from. */
  readonly start: string | undefined;
  readonly startMs: number;
  readonly steps: readonly Move[];
  /** Where the steps led. */
  readonly epochMs: number;
  readonly zone: Zone;
  readonly output: Output;
}

export class Result {
  /**
   * @param parts The items of a list of dates.
   * @param choice The one that a fallback took, unless that was its first.
   */
  constructor(
    readonly value: unknown,
    readonly origin: Origin,
    readonly time?: TimeOrigin,
    readonly parts?: readonly Result[],
    readonly choice?: Expression,
  ) {}
}

/** The value, for work that depends on more than its shape. */
export function known({ value, origin }: Result): unknown {
  if (origin & SAMPLE) throw UNKNOWN;
  return value;
}

export const originOf = (results: readonly Result[]) => results.reduce((bits, { origin }) => bits | origin, CONSTANT);
