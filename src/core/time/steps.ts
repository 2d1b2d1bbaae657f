// The moves that take one instant to another in a zone.

import { badValue } from '../errors/index.js';
import { changeBetween, endOfGap, keepDate, toInstant, toInstantNear, toWall } from './instant.js';
import type { Measure } from './units.js';
import { type CalendarUnit, DAY_MS, dayNumber, floorTo, isInRange, outOfRange } from './wall.js';
import type { DaySet } from './workdays.js';
import type { Zone } from './zone.js';

/** Where a move of the calendar to a wall time lands. */
export function moveTo(zone: Zone, wallMs: number): number {
  if (!isInRange(wallMs)) throw outOfRange();
  return toInstant(zone, wallMs, keepDate);
}

/** Moves the calendar from `epochMs`, which shows `wallMs`, to `targetMs`. Staying put keeps a repeated hour's offset. */
function moveCalendar(zone: Zone, epochMs: number, wallMs: number, targetMs: number): number {
  return targetMs === wallMs ? epochMs : moveTo(zone, targetMs);
}

export function shift(zone: Zone, epochMs: number, count: number, unit: Measure): number {
  const wallMs = toWall(zone, epochMs);
  if ('sizeMs' in unit) return epochMs + count * unit.sizeMs;
  return moveCalendar(zone, epochMs, wallMs, unit.add(wallMs, count));
}

/** The same time of day on the `count`th of `days` after this one, or before it for a negative count. */
export function shiftAmong(zone: Zone, epochMs: number, count: number, days: DaySet): number {
  const wallMs = toWall(zone, epochMs);
  const today = dayNumber(wallMs);
  return moveCalendar(zone, epochMs, wallMs, wallMs + (days.step(today, count) - today) * DAY_MS);
}

/** The same time of day on the `count`th of `days` in this month, from its end for a negative count. */
export function nthOfMonth(zone: Zone, epochMs: number, count: number, days: DaySet): number {
  const wallMs = toWall(zone, epochMs);
  const today = dayNumber(wallMs);
  const day = days.nthOfMonth(today, count);
  if (day === undefined)
    throw badValue('The month has no such working day.', 'The first is workday(1), and the last workday(-1).');
  return moveCalendar(zone, epochMs, wallMs, wallMs + (day - today) * DAY_MS);
}

/** The period's first instant. */
export function startOf(zone: Zone, epochMs: number, unit: Measure): number {
  const wallMs = toWall(zone, epochMs);
  if ('sizeMs' in unit) return startOfClockUnit(zone, epochMs, unit.sizeMs);
  return toInstant(zone, unit.start(wallMs), endOfGap);
}

/** The period's last millisecond. */
export function endOf(zone: Zone, epochMs: number, unit: Measure): number {
  const wallMs = toWall(zone, epochMs);
  if ('sizeMs' in unit) return startOfNextClockUnit(zone, epochMs, unit.sizeMs) - 1;
  return toInstant(zone, unit.add(unit.start(wallMs), 1), endOfGap) - 1;
}

function startOfClockUnit(zone: Zone, epochMs: number, sizeMs: number): number {
  return toInstantNear(zone, floorTo(epochMs + zone.offsetMsAt(epochMs), sizeMs), epochMs);
}

/** A clock change can cut an hour short or, where it is half an hour, draw it out. */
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
  readonly unit: CalendarUnit;
  readonly periodsOn: number;
  readonly daysOn: number;
}

/** The same time of day on a period's first or last day. It is one move, so a gap on the way changes nothing. */
export function dayOfPeriod(zone: Zone, epochMs: number, { edge, unit, periodsOn, daysOn }: DayOfPeriod): number {
  const wallMs = toWall(zone, epochMs);
  const startMs = unit.start(wallMs);
  const edgeMs = edge === 'first' ? unit.add(startMs, periodsOn) : unit.add(startMs, periodsOn + 1) - DAY_MS;
  return moveCalendar(zone, epochMs, wallMs, edgeMs + daysOn * DAY_MS + wallMs - floorTo(wallMs, DAY_MS));
}
