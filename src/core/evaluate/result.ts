// A value, with where it came from.

import { Fault, UNKNOWN } from '../errors/index.js';
import type { Expression, Output, Step } from '../syntax/nodes.js';
import { isRepeated } from '../time/instant.js';
import type { DaySet } from '../time/workdays.js';
import type { Zone } from '../time/zone.js';
import {
  CONSTANT,
  copyOf,
  Encoded,
  isValidDate,
  type Origin,
  REUSED,
  SAMPLE,
  toEpochMs,
  WINDOW,
  type Zoned,
  zoneFor,
} from '../values/index.js';

/** A step whose amounts have been worked out. `days` are those that it counts, in place of the calendar's. */
export type Move = Step<number> & { readonly days?: DaySet };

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
   * @param parts The items of a list of dates, or the pieces that a text was joined from.
   * @param choice The one that a fallback took, unless that was its first.
   */
  constructor(
    readonly value: unknown,
    readonly origin: Origin,
    readonly time?: TimeOrigin,
    readonly parts?: readonly Result[],
    readonly choice?: Expression,
  ) {}

  /** The same value in another form, or with more to its origin. */
  with(value: unknown, origin = CONSTANT): Result {
    return new Result(value, this.origin | origin, this.time, this.parts, this.choice);
  }
}

/** The value, for work that depends on more than its shape. */
export function known({ value, origin }: Result): unknown {
  if (origin & SAMPLE) throw UNKNOWN;
  return value;
}

/** What a text was joined from, which may be only itself. An encoder keeps the pieces of its argument. */
export function piecesOf(result: Result): readonly Result[] {
  const { value, parts } = result;
  const isText = typeof (value instanceof Encoded ? value.value : value) === 'string';
  return parts && isText ? parts.flatMap((part) => (typeof part.value === 'string' ? piecesOf(part) : part)) : [result];
}

/** A window's bound as wall time. In a repeated hour, two windows would share that hour's rows, or neither have them. */
export function checkNotRepeated({ value, origin }: Result, render: Zoned): void {
  if (!(origin & WINDOW) || !isValidDate(value) || !isRepeated(zoneFor(value, render), value.getTime())) return;
  const reason = "The window's bound is in an hour that the clocks repeat, and this text has no offset to tell which.";
  const hint = "Print its offset, as in $<dateformat(yyyy-MM-dd'T'HH:mm:ssXXX, from(window.start))>, or add zone(UTC).";
  throw new Fault('unsafe-text', reason, hint);
}

export const originOf = (results: readonly Result[]) => results.reduce((bits, { origin }) => bits | origin, CONSTANT);

/** The value as the host gets it, who is free to change it. */
export function released({ value, origin }: Result): unknown {
  return origin & REUSED ? copyOf(value) : value;
}

/** Refuses a start that is no time. */
export function checkTime(from: Result, scope: Zoned): Result {
  if (!(from.origin & SAMPLE)) toEpochMs(from.value, scope.zone());
  return from;
}
