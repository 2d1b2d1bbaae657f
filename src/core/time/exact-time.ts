// The library's time value. It is a Date, so applications can use it as one.

import type { Zone } from './zone.js';

// The ESM and CommonJS builds share these keys, so each can read the other's times.
const NANOS = Symbol.for('timemacro.nanos');
const ZONE = Symbol.for('timemacro.zone');

/** A Date that also has digits below the millisecond, or the zone in which it is to be written. */
class ExactTime extends Date {
  declare readonly [NANOS]?: number;
  declare readonly [ZONE]?: Zone;

  /** Returns ISO 8601 text with the digits below the millisecond, so that JSON keeps them. */
  override toISOString(): string {
    return super.toISOString().replace('Z', `${digitsBelowMs(nanosOf(this))}Z`);
  }
}

/** Returns a time value. `nanos` counts the nanoseconds after `epochMs`, from 0 to 999,999. */
export function createTime(epochMs: number, nanos = 0, zone?: Zone): Date {
  if (nanos === 0 && zone === undefined) return new Date(epochMs);
  return Object.defineProperties(new ExactTime(epochMs), { [NANOS]: { value: nanos }, [ZONE]: { value: zone } });
}

export const nanosOf = (time: Date) => (time as ExactTime)[NANOS] ?? 0;

/** Returns the zone that a step `zone(…)` gave to the time, if any. */
export const ownZoneOf = (time: Date) => (time as ExactTime)[ZONE];

/** Returns a negative number if `a` is earlier than `b`, zero if they are the same instant, and otherwise a positive one. */
export const compareInstants = (a: Date, b: Date) => a.getTime() - b.getTime() || nanosOf(a) - nanosOf(b);

/** Returns the 0, 3 or 6 digits that follow the milliseconds, whichever is the fewest that lose nothing. */
export const digitsBelowMs = (nanos: number) => (nanos === 0 ? '' : String(nanos).padStart(6, '0').replace(/000$/, ''));

/** Returns the milliseconds in the digits of a fraction of a second: 500 for `5`, and 987 for `987654`. */
export const millisecondsIn = (fraction: string) => Number(fraction.padEnd(3, '0').slice(0, 3));

/** Returns the nanoseconds after the millisecond in the digits of a fraction of a second: 456,000 for `123456`. */
export const nanosIn = (fraction: string) => Number(fraction.padEnd(9, '0').slice(3, 9));
