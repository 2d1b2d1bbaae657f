// Clocks, which supply the planned time of a run.

import { badOption, hostFault, rethrowAsMacroError } from '../errors/index.js';
import { createTime, nanosOf } from '../time/exact-time.js';
import { isEpochMs, isWallTime, type ParsedTime } from '../time/time-text.js';
import { convertTimeObject, notEpochMsFault, parseTime } from '../values/index.js';
import type { Clock, Options, Time } from './types.js';

/** Marks a clock that gives the system time, or a reading of it. */
const REAL = Symbol.for('timemacro.real');

/** The default clock, which returns the current system time. */
export const systemClock: Clock = Object.assign(() => timeAt(Date.now()), { [REAL]: true });

/**
 * Returns a clock that always gives `time`: a Date, epoch milliseconds, or ISO 8601 text. Text without an offset is
 * local time in the `timeZone` of each render. `JSON.stringify` writes the clock as that time.
 *
 * @example render('$<yyyymmdd-1>', { clock: fixedClock('2017-10-16 09:00'), timeZone: 'Asia/Shanghai' }) // 20171015
 */
export function fixedClock(time: Time): Clock {
  const parsed = rethrowAsMacroError('', () => readTime(time, "The clock's time"));
  if (isWallTime(parsed)) return clockOf(convertTimeObject(time) as string);
  return clockOf(nanosOf(parsed) === 0 ? timeAt(parsed.getTime()) : createTime(parsed.getTime(), nanosOf(parsed)));
}

/** Returns a fixed clock without validating `time`. */
export function clockOf(time: ReturnType<Clock>): Clock {
  const clock = () => time;
  clock.toJSON = () => (typeof time === 'object' ? time.toISOString() : time);
  return clock;
}

/** Marks a fixed clock that holds a reading of the system time, and not a planned time that the caller gave. */
const UNPLANNED = Symbol.for('timemacro.unplanned');

/** Reads the clock once and returns a fixed clock, so that several renders use the same time. */
export function pinClock(clock: Options['clock']): Clock {
  const marks = { ...(isSystemClock(clock) && { [REAL]: true }), ...(!isPlanned(clock) && { [UNPLANNED]: true }) };
  return Object.assign(fixedClock(readClock(clock)), marks);
}

/**
 * Returns true if the clock's time comes from the system. A timer can fire slightly early, so such a time may be just
 * before the scheduled time.
 */
export function isSystemClock(clock: Options['clock'] = systemClock): boolean {
  return typeof clock === 'function' && REAL in clock;
}

/** Returns true if the clock is a time or a fixed clock, so that reading it runs none of the caller's code. */
export function isFixed(clock: Options['clock']): boolean {
  return typeof clock === 'function' ? 'toJSON' in clock : clock !== undefined;
}

/** Returns true if the caller gave the clock, and false if the library fell back on the system time. */
export function isPlanned(clock: Options['clock']): boolean {
  return typeof clock === 'function' ? !(UNPLANNED in clock) : clock !== undefined;
}

/** Returns an instant as epoch milliseconds, or as a Date if the number could be mistaken for epoch seconds. */
export function timeAt(epochMs: number): Date | number {
  return isEpochMs(epochMs) ? epochMs : new Date(epochMs);
}

/** Parses a time that is given in an option. `what` names the option in the error. */
export function readTime(time: unknown, what: string): ParsedTime {
  const parsed = parseTime(time);
  if (parsed) return parsed;
  const hint =
    'Give a real date as ISO 8601 text, such as 2017-10-16T09:00:00+08:00, or a Date, or epoch milliseconds.';
  throw notEpochMsFault(time, 'options') ?? badOption(`${what} is not a valid time.`, hint);
}

/** Calls the clock and returns its time. If the option is already a time, returns that time. */
export function readClock(clock: Options['clock'] = systemClock): Time {
  try {
    return typeof clock === 'function' ? clock() : clock;
  } catch (cause) {
    throw hostFault('options', 'The clock', cause);
  }
}

/**
 * Converts a valid time to a form that JSON can hold. A bigint becomes a number or a Date, and an object from a library
 * such as Luxon becomes a Date or text. Any other time, including a Date, is returned unchanged.
 */
export const storableTime = (time: Time) =>
  typeof time === 'bigint' ? timeAt(Number(time)) : (convertTimeObject(time) as Time);
