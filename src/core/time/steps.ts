// The date steps, such as a shift or `startOf`. Each takes an instant to another instant in a zone.

import { badValue } from '../errors/index.js';
import { type ResolvedUnit, UNITS } from './units.js';
import { DAY_MS, dayNumber, floorTo, isInRange, outOfRange } from './wall.js';
import type { DaySet } from './workdays.js';
import { changeBetween, endOfGap, keepDate, toInstant, toInstantNear, toWall, type Zone } from './zone.js';

/** Returns the instant for a wall time that a calendar shift reached. In a clock gap, the result keeps the date. */
export function moveTo(zone: Zone, wallMs: number): number {
  if (!isInRange(wallMs)) throw outOfRange();
  return toInstant(zone, wallMs, keepDate);
}

/**
 * Moves from `epochMs`, whose wall time is `wallMs`, to the wall time `targetMs`. If the two are equal, the instant is
 * kept, so that the second 01:30 of a repeated hour does not become the first.
 */
function moveCalendar(zone: Zone, epochMs: number, wallMs: number, targetMs: number): number {
  return targetMs === wallMs ? epochMs : moveTo(zone, targetMs);
}

export function shift(zone: Zone, epochMs: number, count: number, unit: ResolvedUnit): number {
  const wallMs = toWall(zone, epochMs);
  if ('sizeMs' in unit) return epochMs + count * unit.sizeMs;
  return moveCalendar(zone, epochMs, wallMs, unit.add(wallMs, count));
}

/** Shifts by `count` of the days in `days`, such as working days, and keeps the time of day. */
export function shiftAmong(zone: Zone, epochMs: number, count: number, days: DaySet): number {
  const wallMs = toWall(zone, epochMs);
  const today = dayNumber(wallMs);
  return moveCalendar(zone, epochMs, wallMs, wallMs + (days.step(today, count) - today) * DAY_MS);
}

/** Moves to the `count`th of `days` in the same month, and keeps the time of day. A count of -1 is the last. */
export function nthOfMonth(zone: Zone, epochMs: number, count: number, days: DaySet): number {
  const wallMs = toWall(zone, epochMs);
  const today = dayNumber(wallMs);
  const day = days.nthOfMonth(today, count);
  if (day === undefined)
    throw badValue('The month has no such working day.', 'The first is workday(1), and the last workday(-1).');
  return moveCalendar(zone, epochMs, wallMs, wallMs + (day - today) * DAY_MS);
}

/** Returns the first instant of the period that contains `epochMs`. */
export function startOf(zone: Zone, epochMs: number, unit: ResolvedUnit): number {
  const wallMs = toWall(zone, epochMs);
  if ('sizeMs' in unit) return startOfClockUnit(zone, epochMs, unit.sizeMs);
  return toInstant(zone, unit.start(wallMs), endOfGap);
}

/** Returns the last millisecond of the period that contains `epochMs`. */
export function endOf(zone: Zone, epochMs: number, unit: ResolvedUnit): number {
  const wallMs = toWall(zone, epochMs);
  if ('sizeMs' in unit) return startOfNextClockUnit(zone, epochMs, unit.sizeMs) - 1;
  return toInstant(zone, unit.add(unit.start(wallMs), 1), endOfGap) - 1;
}

function startOfClockUnit(zone: Zone, epochMs: number, sizeMs: number): number {
  return toInstantNear(zone, floorTo(epochMs + zone.offsetMsAt(epochMs), sizeMs), epochMs);
}

/** Returns the start of the next second, minute or hour. A 30-minute clock change can shorten or lengthen an hour. */
function startOfNextClockUnit(zone: Zone, epochMs: number, sizeMs: number): number {
  const startMs = startOfClockUnit(zone, epochMs, sizeMs);
  let nextMs = epochMs;
  do {
    const offsetMs = zone.offsetMsAt(nextMs);
    const tickMs = floorTo(nextMs + offsetMs, sizeMs) + sizeMs - offsetMs;
    nextMs = zone.offsetMsAt(tickMs) === offsetMs ? tickMs : changeBetween(zone, nextMs, tickMs);
  } while (startOfClockUnit(zone, nextMs, sizeMs) === startMs);
  return nextMs;
}

interface DayOfPeriod {
  readonly edge: 'first' | 'last';
  readonly period: 'week' | 'month';
  readonly periodsOn: number;
  readonly daysOn: number;
}

/**
 * Moves to a period's first or last day, `periodsOn` periods and `daysOn` days later, and keeps the time of day. This
 * is a single move, so a clock gap on an intermediate day has no effect.
 */
export function dayOfPeriod(zone: Zone, epochMs: number, { edge, period, periodsOn, daysOn }: DayOfPeriod): number {
  const unit = UNITS[period];
  const wallMs = toWall(zone, epochMs);
  const startMs = unit.start(wallMs);
  const edgeMs = edge === 'first' ? unit.add(startMs, periodsOn) : unit.add(startMs, periodsOn + 1) - DAY_MS;
  return moveCalendar(zone, epochMs, wallMs, edgeMs + daysOn * DAY_MS + wallMs - floorTo(wallMs, DAY_MS));
}
