// Describes the gaps and overlaps of a simulated range in a sentence.

import { counted } from '../core/errors/index.js';
import { formatterFor } from '../core/time/pattern/format.js';
import { startOf } from '../core/time/steps.js';
import { UNITS } from '../core/time/units.js';
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '../core/time/wall.js';
import { isRepeated, type Zone } from '../core/time/zone.js';
import type { Interval } from './intervals.js';
import type { RangeTracker } from './range-tracker.js';

const SIZES: readonly (readonly [string, number])[] = [
  ['day', DAY_MS],
  ['hour', HOUR_MS],
  ['minute', MINUTE_MS],
  ['second', SECOND_MS],
  ['millisecond', 1],
];

const isMidnight = (zone: Zone, epochMs: number) => startOf(zone, epochMs, UNITS.day) === epochMs;
const isWholeDays = (zone: Zone, { start, end }: Interval) => isMidnight(zone, start) && isMidnight(zone, end);

/**
 * Returns the length of an interval. A whole day counts as 24 hours, even if daylight saving time makes it 23 or 25.
 */
const lengthOf = (zone: Zone, interval: Interval) =>
  isWholeDays(zone, interval)
    ? Math.round((interval.end - interval.start) / DAY_MS) * DAY_MS
    : interval.end - interval.start;

function describeDuration(ms: number): string {
  const [noun, sizeMs] = SIZES.find(([, each]) => ms % each === 0 || ms >= each * 10) as (typeof SIZES)[0];
  return `${ms % sizeMs === 0 ? '' : 'about '}${counted(Math.round(ms / sizeMs), noun)}`;
}

export function formatRunTime(zone: Zone, epochMs: number): string {
  const clock = epochMs % MINUTE_MS === 0 ? 'HH:mm' : epochMs % SECOND_MS === 0 ? 'HH:mm:ss' : 'HH:mm:ss.SSS';
  return formatterFor(`EEE d MMM yyyy ${clock}${isRepeated(zone, epochMs) ? 'XXX' : ''}`)(zone, epochMs);
}

function describeInterval(zone: Zone, interval: Interval): string {
  const day = (epochMs: number) => formatterFor('EEE d MMM yyyy')(zone, epochMs);
  const [first, last] = [day(interval.start), day(interval.end - 1)];
  if (isWholeDays(zone, interval))
    return first === last ? first : `${first.slice(-4) === last.slice(-4) ? first.slice(0, -5) : first} to ${last}`;
  return `${formatRunTime(zone, interval.start)} to ${formatRunTime(zone, interval.end).replace(`${first} `, '')}`;
}

/** Returns a clause about the intervals, or no clause if there are none. Their length replaces the `%` in `verb`. */
function describeIntervals(verb: string, intervals: readonly Interval[], zone: Zone): string[] {
  const [first] = intervals;
  if (!first) return [];
  const lengths = intervals.map((each) => lengthOf(zone, each)).sort((a, b) => a - b);
  const amount = [...new Set([lengths[0], lengths.at(-1)])].map((ms) => describeDuration(ms as number)).join(' to ');
  const when = intervals.length === 1 ? ':' : `, ${counted(intervals.length, 'time')}; first`;
  return [`${verb.replace('%', amount)}${when} ${describeInterval(zone, first)}`];
}

/** Returns a summary such as "dt leaves out 2 days, 52 times; first Fri 5 Jan to Sat 6 Jan 2024". */
export function summarizeRange(range: RangeTracker, gaps = range.gaps()): string {
  const { subject, zone, overlaps, takesWholeDays } = range;
  const found = [
    ...describeIntervals('leaves out %', gaps, zone),
    ...describeIntervals('takes in % more than once', overlaps.all, zone),
  ];
  const caveat = takesWholeDays ? ` (this takes ${subject} to hold whole days, with no time of day)` : '';
  return `${subject} ${found.join('. It ') || 'has no gap and no overlap'}${caveat}`;
}
