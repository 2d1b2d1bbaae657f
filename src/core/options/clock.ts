import { badOption, hostFault, rethrowAsMacroError } from '../errors/index.js';
import { isEpochMs, type ParsedTime, parseTimeText, readEpochMs } from '../time/time-text.js';
import { isValidDate } from '../values/index.js';
import type { Clock, Options, Time } from './types.js';

/** The host's real time. It is the default clock. */
export const systemClock: Clock = () => timeAt(Date.now());

/**
 * A clock that always gives `time`: a Date, epoch milliseconds, or ISO 8601 text. Text without an offset is wall time
 * in the `timeZone` of each render. In JSON it is that time.
 *
 * @example render('$<yyyymmdd-1>', { clock: fixedClock('2017-10-16 09:00'), timeZone: 'Asia/Shanghai' }) // 20171015
 */
export function fixedClock(time: Time): Clock {
  const reading = rethrowAsMacroError('', () => readTime(time, "The clock's time"));
  return clockOf(typeof reading === 'number' ? timeAt(reading) : time);
}

/** For a time that is known to be valid. */
export function clockOf(time: Time): Clock {
  const clock = () => time;
  clock.toJSON = () => (typeof time === 'object' ? time.toISOString() : time);
  return clock;
}

/** Marks a clock that stands for no planned time, but for when the library happened to look. */
const UNPLANNED = Symbol.for('timemacro.unplanned');

/** One reading of the clock, for several renders. */
export function pinned(clock: Options['clock']): Clock {
  const fixed = fixedClock(timeOf(clock));
  return clock === undefined || !isPlanned(clock) ? Object.assign(fixed, { [UNPLANNED]: true }) : fixed;
}

/** Whether reading the clock runs none of the host's code. */
export function isFixed(clock: Options['clock']): boolean {
  return typeof clock === 'function' ? 'toJSON' in clock : clock !== undefined;
}

export function isPlanned(clock: Options['clock']): boolean {
  return typeof clock === 'function' ? !(UNPLANNED in clock) : clock !== undefined;
}

/** An instant in a form that no reader mistakes for seconds. */
export function timeAt(epochMs: number): Time {
  return isEpochMs(epochMs) ? epochMs : new Date(epochMs);
}

/** Reads a time among the options. `what` names it in a fault. */
export function readTime(time: unknown, what: string): ParsedTime {
  if (typeof time === 'number' && Number.isFinite(time)) return readEpochMs(time, 'options');
  if (isValidDate(time)) return time.getTime();
  const reading = typeof time === 'string' ? parseTimeText(time) : undefined;
  if (reading !== undefined) return reading;
  const hint = 'Give a Date, epoch milliseconds, or a real date in ISO 8601, such as 2017-10-16T09:00:00+08:00.';
  throw badOption(`${what} is not a valid time.`, hint);
}

/** What a clock gives. A time is its own. */
export function timeOf(clock: Options['clock'] = systemClock): Time {
  try {
    return typeof clock === 'function' ? clock() : clock;
  } catch (cause) {
    throw hostFault('options', 'The clock', cause);
  }
}
