// Describes the gaps and overlaps of a simulated range in a sentence.

import { counted } from '../core/errors/index.js';
import { formatterFor } from '../core/time/pattern/format.js';
import { startOf } from '../core/time/steps.js';
import { UNITS } from '../core/time/units.js';
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '../core/time/wall.js';
import { isRepeated, type Zone } from '../core/time/zone.js';
import type { Interval } from './intervals.js';
import type { RangeTracker } from './range-tracker.js';

const SIZES = Object.entries({ day: DAY_MS, hour: HOUR_MS, minute: MINUTE_MS, second: SECOND_MS, millisecond: 1 });

const isMidnight = (zone: Zone, epochMs: number) => startOf(zone, epochMs, UNITS.day) === epochMs;
const isWholeDays = (zone: Zone, { start, end }: Interval) => isMidnight(zone, start) && isMidnight(zone, end);

/** Returns an interval's length. A whole day counts as 24 hours, even if daylight saving time makes it 23 or 25. */
const lengthOf = (zone: Zone, { start, end }: Interval) =>
  isWholeDays(zone, { start, end }) ? Math.round((end - start) / DAY_MS) * DAY_MS : end - start;

function describeDuration(ms: number): string {
  const [noun, sizeMs] = SIZES.find(([, each]) => ms % each === 0 || ms >= each * 10) as (typeof SIZES)[0];
  return `${ms % sizeMs === 0 ? '' : 'about '}${counted(Math.round(ms / sizeMs), noun)}`;
}

const describeSpread = (leastMs: number, mostMs: number) =>
  [...new Set([leastMs, mostMs].map(describeDuration))].join(' to ');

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
  const amount = describeSpread(lengths[0] as number, lengths.at(-1) as number);
  const when = intervals.length === 1 ? ':' : `, ${counted(intervals.length, 'time')}; first`;
  return [`${verb.replace('%', amount)}${when} ${describeInterval(zone, first)}`];
}

/** Returns a sentence to append to the summary, such as ". It covers 8 days in each run". */
export function describeRunLength({ zone, shortest, longest, isSample }: RangeTracker): string {
  const total = (intervals: readonly Interval[]) => intervals.reduce((sum, each) => sum + lengthOf(zone, each), 0);
  if (longest.length === 0) return '';
  return `. It ${isSample ? 'samples' : 'covers'} ${describeSpread(total(shortest), total(longest))} in each run`;
}

/** Returns a summary such as "dt leaves out 2 days, 52 times; first Fri 5 Jan to Sat 6 Jan 2024". */
export function summarizeRange(range: RangeTracker, jobHasFault: boolean): string {
  const { subject, zone, overlaps, assumedUnit } = range;
  const found = [
    ...describeIntervals('leaves out %', range.gaps(), zone),
    ...describeIntervals('takes in % more than once', overlaps.all, zone),
  ].join('. It ');
  if (!found && jobHasFault) return `${subject} may have gaps, because the job has a fault`;
  const caveat = assumedUnit ? ` (assuming that ${subject} holds whole ${assumedUnit}s)` : '';
  return `${subject} ${found || 'has no gap and no overlap'}${caveat}`;
}
