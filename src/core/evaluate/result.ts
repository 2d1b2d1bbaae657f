// The result of evaluating an expression: a value, and a record of where the value came from.

import { Fault, UNKNOWN } from '../errors/index.js';
import type { Expression, Output, Step } from '../syntax/nodes.js';
import type { DaySet } from '../time/workdays.js';
import { isRepeated, type Zone } from '../time/zone.js';
import {
  CONSTANT,
  copyOf,
  Decimal,
  Encoded,
  exactNumber,
  isPlainRecord,
  isValidDate,
  type Origin,
  REUSED,
  SAMPLE,
  WINDOW,
  type ZoneSource,
  zoneFor,
} from '../values/index.js';

/** A date step whose amounts are now numbers. `days`, if given, replaces the working days of the calendar. */
export type ResolvedStep = Step<number> & { readonly days?: DaySet };

/** How a time was calculated. `explain` and the check for split dates read this. */
export interface TimeOrigin {
  /** `'clock'`, or the name of the parameter that supplied the start time. */
  readonly start: string | undefined;
  readonly startMs: number;
  readonly steps: readonly ResolvedStep[];
  /** The time after the last step. */
  readonly epochMs: number;
  readonly zone: Zone;
  readonly output: Output;
}

export class Result {
  /**
   * @param parts The items of a list of dates, or the parts that a text was joined from.
   * @param choice The operand of `??` that supplied the value, unless it was the first operand.
   */
  constructor(
    readonly value: unknown,
    readonly origin: Origin,
    readonly time?: TimeOrigin,
    readonly parts?: readonly Result[],
    readonly choice?: Expression,
  ) {}

  /** Returns a copy that has `value`, with the bits of `origin` added to its origin. */
  with(value: unknown, origin = CONSTANT): Result {
    return new Result(value, this.origin | origin, this.time, this.parts, this.choice);
  }
}

/** Returns the value, or throws `UNKNOWN` if it is only a dry run's sample, on which no decision may depend. */
export function knownValue({ value, origin }: Result): unknown {
  if (origin & SAMPLE) throw UNKNOWN;
  return value;
}

/**
 * Returns the parts that a text was concatenated from, even if an encoder such as `url(…)` wraps the text. For any
 * other result, returns `[result]`.
 */
export function textPartsOf(result: Result): readonly Result[] {
  const { value, parts } = result;
  const isText = typeof (value instanceof Encoded ? value.value : value) === 'string';
  if (!parts || !isText) return [result];
  return parts.flatMap((part) => (typeof part.value === 'string' ? textPartsOf(part) : part));
}

/**
 * Throws if a window's start or end would print, with no offset, in an hour that daylight saving repeats. Two windows
 * would then both select that hour's rows, or both miss them.
 */
export function checkNotRepeated({ value, origin }: Result, zones: ZoneSource): void {
  if (!(origin & WINDOW) || !isValidDate(value) || !isRepeated(zoneFor(value, zones), value.getTime())) return;
  const reason =
    "The window's start or end is in an hour that daylight saving repeats, and this text has no UTC offset.";
  const hint = "Print its offset, as in $<dateformat(yyyy-MM-dd'T'HH:mm:ssXXX, from(window.start))>, or add zone(UTC).";
  throw new Fault('unsafe-text', reason, hint);
}

export const originOf = (results: readonly Result[]) => results.reduce((bits, { origin }) => bits | origin, CONSTANT);

/** Returns the value for the calling application, which may change it. A value that the library reuses is copied. */
export function valueForCaller({ value, origin }: Result): unknown {
  const hasDecimal = Array.isArray(value) ? value.some((item) => item instanceof Decimal) : value instanceof Decimal;
  return origin & REUSED || hasDecimal ? toPlain(value) : value;
}

/** Returns a copy in which each `Decimal` is a number. */
function toPlain(value: unknown): unknown {
  if (value instanceof Decimal) return exactNumber(value.text);
  if (Array.isArray(value)) return value.map(toPlain);
  if (!isPlainRecord(value)) return copyOf(value);
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, toPlain(member)]));
}
