// Converts between instants and wall time. A clock change skips some wall times (a gap) or repeats them.

import { DAY_MS, dayNumber, isInRange, outOfRange } from './wall.js';
import { findChange, type Zone } from './zone.js';

/** Returns the wall time of an instant. Throws if its date in `zone` is outside the years 1 to 9999. */
export function toWall(zone: Zone, epochMs: number): number {
  const wallMs = isInRange(epochMs, DAY_MS) ? epochMs + zone.offsetMsAt(epochMs) : Number.NaN;
  if (!isInRange(wallMs)) throw outOfRange();
  return wallMs;
}

/**
 * Picks the instant for a wall time in a gap. If clocks skip from 02:00 to 03:00, then for 02:30 `backMs` is the
 * instant of 01:30, and `forwardMs` is the instant of 03:30.
 */
type GapRule = (backMs: number, forwardMs: number, zone: Zone, wallMs: number) => number;

const moveForward: GapRule = (_, forwardMs) => forwardMs;

/** Moves forward, unless only moving back keeps the date. A shift to yesterday therefore never gives today. */
export const keepDate: GapRule = (backMs, forwardMs, zone, wallMs) => {
  const isOnDate = (epochMs: number) => dayNumber(epochMs + zone.offsetMsAt(epochMs)) === dayNumber(wallMs);
  return !isOnDate(forwardMs) && isOnDate(backMs) ? backMs : forwardMs;
};

export const endOfGap: GapRule = (backMs, forwardMs, zone) => changeBetween(zone, backMs, forwardMs);

export function changeBetween(zone: Zone, fromMs: number, toMs: number): number {
  return findChange((epochMs) => zone.offsetMsAt(epochMs), fromMs, toMs);
}

/** Returns the instant at which `zone` shows `wallMs`. In a repeated hour, this is the earlier instant. */
export function toInstant(zone: Zone, wallMs: number, inGap: GapRule = moveForward): number {
  const before = zone.offsetMsAt(wallMs - DAY_MS);
  if (zone.offsetMsAt(wallMs - before) === before) return wallMs - before;
  const after = zone.offsetMsAt(wallMs + DAY_MS);
  if (zone.offsetMsAt(wallMs - after) === after) return wallMs - after;
  return inGap(wallMs - after, wallMs - before, zone, wallMs);
}

/**
 * Returns the instant for `wallMs` with the offset of `nearMs` if possible, so the second 01:30 rounds to the second
 * 01:00.
 */
export function toInstantNear(zone: Zone, wallMs: number, nearMs: number): number {
  const offsetMs = zone.offsetMsAt(nearMs);
  return zone.offsetMsAt(wallMs - offsetMs) === offsetMs ? wallMs - offsetMs : toInstant(zone, wallMs, endOfGap);
}

/** Returns true if `zone` shows this instant's wall time twice, because its clocks are set back. */
export function isRepeated(zone: Zone, epochMs: number): boolean {
  const offsetMs = zone.offsetMsAt(epochMs);
  const others = [zone.offsetMsAt(epochMs - DAY_MS), zone.offsetMsAt(epochMs + DAY_MS)];
  return others.some((other) => other !== offsetMs && zone.offsetMsAt(epochMs + offsetMs - other) === other);
}
