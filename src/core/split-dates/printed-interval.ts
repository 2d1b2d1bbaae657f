// Computes the time interval that a printed date represents, including literal digits after its macros.

import { measureOf } from '../evaluate/fiscal.js';
import type { TimeOrigin } from '../evaluate/result.js';
import type { Scope } from '../evaluate/scope.js';
import { ISO_WEEKS, startOfWeekYear, US_WEEKS, weekYearOf } from '../time/pattern/letters.js';
import type { Level } from '../time/pattern/period.js';
import { type Period, UNITS } from '../time/units.js';
import { DAY_MS, fieldsOf, floorTo, HOUR_MS, wallOf } from '../time/wall.js';
import { changeBetween, endOfGap, isRepeated, toInstant, toWall, type Zone } from '../time/zone.js';
import type { PrintedTime } from './printed-time.js';

/**
 * An interval that includes its start and excludes its end. If `isWall` is true, both are wall times, and the interval
 * covers both occurrences of a repeated hour. Otherwise both are instants.
 */
export interface PrintedInterval {
  readonly start: number;
  readonly end: number;
  readonly zone: Zone;
  readonly isWall: boolean;
}

type WallSpan = Pick<PrintedInterval, 'start' | 'end'>;

/** Returns the period of unit `level` that contains a wall time. `size` selects a bucket, such as 15 minutes. */
export function periodAround(wallMs: number, level: Level, scope: Scope, size = 1): WallSpan {
  if (level === 'millisecond') return { start: wallMs, end: wallMs + 1 };
  if (level === 'iso_year' || level === 'us_year') {
    const rule = level === 'iso_year' ? ISO_WEEKS : US_WEEKS;
    const year = weekYearOf(wallMs, rule);
    return { start: startOfWeekYear(year, rule), end: startOfWeekYear(year + 1, rule) };
  }
  const unit = measureOf(level, scope);
  const start = 'sizeMs' in unit ? floorTo(wallMs, unit.sizeMs * size) : unit.start(wallMs);
  return { start, end: 'sizeMs' in unit ? start + unit.sizeMs * size : unit.add(start, 1) };
}

export const wallTimeOf = ({ time }: PrintedTime) => toWall(time.zone, time.epochMs);

/** The fields of a wall time, largest first. `digits` matches the field as literal text after the field before. */
const WALL_FIELDS: readonly { readonly level: Level; readonly digits: RegExp; readonly least: number }[] = [
  { level: 'year', digits: /$^/y, least: 1 },
  { level: 'month', digits: /[-/.年]?(\d\d)/y, least: 1 },
  { level: 'day', digits: /[-/.月]?(\d\d)/y, least: 1 },
  { level: 'hour', digits: /日?(?:[ T](?=\d\d(?:[:'"\d]|$)))?(\d\d)/y, least: 0 },
  { level: 'minute', digits: /:?(\d\d)/y, least: 0 },
  { level: 'second', digits: /:?(\d\d)/y, least: 0 },
  { level: 'millisecond', digits: /\.(\d{1,3})\d*|(\d{3})/y, least: 0 },
];

const fieldIndexOf = (level: Level) => WALL_FIELDS.findIndex((field) => field.level === level);

/** The literal digits after a printed time, as in `$<yyyy-mm-dd> 23:59:59`. */
export interface TrailingDigits {
  /**
   * The value of each smaller field that the digits give, largest first, as a zero-based number. For `$<yyyy>-03-01`,
   * this is `[2, 0]`: March is month 2, and the 1st is day 0.
   */
  readonly counts: readonly number[];
  readonly rest: string;
}

export function readTrailingDigits({ shape, after }: PrintedTime): TrailingDigits {
  const text = shape.tail + after;
  const counts: number[] = [];
  let offset = 0;
  const position = fieldIndexOf(shape.finest);
  const smallerFields = position < 0 || shape.isInstant ? [] : WALL_FIELDS.slice(position + 1);
  for (const { level, digits, least } of smallerFields) {
    digits.lastIndex = offset;
    const [, firstGroup, written = firstGroup] = digits.exec(text) ?? [];
    if (written === undefined) break;
    counts.push(Number(written.padEnd(level === 'millisecond' ? 3 : 0, '0')) - least);
    offset = digits.lastIndex;
  }
  // If more digits follow, the text is some other number, such as an ID.
  return /^\d/.test(text.slice(offset)) ? { counts: [], rest: text } : { counts, rest: text.slice(offset) };
}

/**
 * Narrows a period by literal digits: a day and `23` give that day's last hour. Digits that are too large, such as day
 * 31 in April, give an empty interval at the period's end. A day `00` gives one at its start.
 */
function narrowByDigits(period: WallSpan, finest: Level, counts: readonly number[], scope: Scope): WallSpan {
  let { start, end } = period;
  for (const [index, count] of counts.entries()) {
    const { level } = WALL_FIELDS[fieldIndexOf(finest) + 1 + index] as (typeof WALL_FIELDS)[number];
    const sizeMs = periodAround(start, level, scope).end - start;
    const wallMs = level === 'month' ? UNITS.month.add(start, count) : start + count * sizeMs;
    if (count < 0 || wallMs >= end) return count < 0 ? { start, end: start } : { start: end, end };
    ({ start, end } = periodAround(wallMs, level, scope));
  }
  return { start, end };
}

/** Returns true if a partial date's time is outside the period that its parent part prints. */
export function isOutsideParentPeriod(partial: PrintedTime, parentWallMs: number, level: Level, scope: Scope): boolean {
  const wallMs = wallTimeOf(partial);
  const { start, end } = periodAround(parentWallMs, level, scope);
  // An ISO week belongs to the year that has most of its days, and a US week to the year of any 1 January in it.
  const rule = level === 'year' ? { week: ISO_WEEKS, us_week: US_WEEKS }[partial.shape.coarsest as 'week'] : undefined;
  return rule ? weekYearOf(wallMs, rule) !== fieldsOf(start).year : wallMs < start || wallMs >= end;
}

/**
 * Combines the fields that a chain prints into one wall time. Returns NaN if that date does not exist, such as 30
 * February, and undefined if the fields cannot be combined, such as a week outside its year.
 */
export function combineDateParts([first, ...partials]: readonly PrintedTime[], scope: Scope): number | undefined {
  let [parent, wallMs] = [first as PrintedTime, wallTimeOf(first as PrintedTime)];
  for (const partial of partials) {
    const [level, partialWallMs] = [parent.shape.finest, wallTimeOf(partial)];
    const largest = partial.shape.coarsest === 'quarter' ? 'month' : partial.shape.coarsest;
    if (!isOutsideParentPeriod(partial, wallMs, level, scope)) wallMs = partialWallMs;
    else if (fieldIndexOf(level) < 0 || fieldIndexOf(largest) !== fieldIndexOf(level) + 1) return undefined;
    else {
      const above = fieldsOf(wallMs);
      const fields = { ...fieldsOf(periodAround(partialWallMs, partial.shape.finest, scope).start) };
      for (const field of WALL_FIELDS.slice(0, fieldIndexOf(level) + 1))
        fields[field.level as 'year'] = above[field.level as 'year'];
      wallMs = wallOf(fields) ?? Number.NaN;
      if (Number.isNaN(wallMs)) return wallMs;
    }
    parent = partial;
  }
  return wallMs;
}

/**
 * Returns the last step if it moves to the start or the end of a period, as `endOf(MONTH)` does. Zone steps are
 * skipped.
 */
function lastEdgeOf({ steps }: TimeOrigin): { readonly period: Period; readonly size?: number } | undefined {
  const step = steps.findLast(({ kind }) => kind !== 'zone');
  if (step?.kind === 'dayOf') return step.daysOn === 0 ? step : undefined;
  return step?.kind === 'startOf' || step?.kind === 'endOf' ? step : undefined;
}

/**
 * Returns the interval that a chain (the parts of one date) represents. For a bound of a range, as in `dt >= …`, this
 * is the period of the smallest printed field. `isAlone` is true for a single value, as in `dt = …`. Then a date with
 * `startOf(MONTH)` or `endOf(MONTH)` means the whole month, and so does `$<yyyy-mm>-01`. An instant without such a
 * step, such as `$<timestamp()>`, then gives undefined.
 */
export function intervalOfChain(
  chain: readonly PrintedTime[],
  tail: TrailingDigits,
  isAlone: boolean,
  scope: Scope,
): PrintedInterval | undefined {
  const last = chain.at(-1) as PrintedTime;
  const { time, shape } = last;
  const wallMs = chain.length === 1 ? wallTimeOf(last) : combineDateParts(chain, scope);
  if (wallMs === undefined || Number.isNaN(wallMs)) return undefined;
  const counts = isAlone ? tail.counts.slice(0, tail.counts.findLastIndex(Boolean) + 1) : tail.counts;
  const printed = periodAround(wallMs, shape.finest, scope);
  const edge = isAlone ? lastEdgeOf(time) : undefined;
  const unit = edge && periodAround(wallMs, edge.period, scope, edge.size);
  const isUnit = unit !== undefined && unit.end - unit.start > printed.end - printed.start;
  if (isAlone && shape.isInstant && !isUnit) return undefined;
  const { start, end } = isUnit ? unit : narrowByDigits(printed, shape.finest, counts, scope);
  const offsetMs = wallTimeOf(last) - time.epochMs;
  return shape.hasOffset && end - start <= HOUR_MS
    ? { start: start - offsetMs, end: end - offsetMs, zone: time.zone, isWall: false }
    : { start, end, zone: time.zone, isWall: true };
}

/**
 * Converts a range to intervals of instants. `from` says whether `startMs` is a wall time or an instant, and in which
 * zone. `to` says the same for `endMs`. A range of wall times that starts or ends in a repeated hour gives more than
 * one interval.
 */
export function instantsBetween(
  from: PrintedInterval,
  startMs: number,
  to: PrintedInterval,
  endMs: number,
): WallSpan[] {
  const earliest = ({ isWall, zone }: PrintedInterval, ms: number) => (isWall ? toInstant(zone, ms, endOfGap) : ms);
  const [start, end] = [earliest(from, startMs), earliest(to, endMs)];
  const { zone } = from;
  const isInRepeat = (epochMs: number) => from.isWall && to.isWall && zone === to.zone && isRepeated(zone, epochMs);
  const [startsInRepeat, endsInRepeat] = [isInRepeat(start), isInRepeat(end)];
  if (!startsInRepeat && !endsInRepeat) return [{ start, end }];
  const changeAfter = (epochMs: number) => changeBetween(zone, epochMs, epochMs + DAY_MS);
  const latest = (wallMs: number, epochMs: number) => wallMs - zone.offsetMsAt(epochMs + DAY_MS);
  if (startsInRepeat && endsInRepeat && end - start < DAY_MS)
    return [
      { start, end },
      { start: latest(startMs, start), end: latest(endMs, end) },
    ];
  return [
    ...(startsInRepeat ? [{ start, end: changeAfter(start) }] : []),
    { start: startsInRepeat ? latest(startMs, start) : start, end },
    ...(endsInRepeat ? [{ start: changeAfter(end), end: latest(endMs, end) }] : []),
  ];
}
