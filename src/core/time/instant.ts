// Between instants and wall time, where clock changes make gaps and repeats.

import { DAY_MS, dayNumber, isInRange, outOfRange } from './wall.js';
import { findChange, type Zone } from './zone.js';

/** Refuses an instant whose date in `zone` is outside the years 1 to 9999. */
export function toWall(zone: Zone, epochMs: number): number {
  const wallMs = isInRange(epochMs, DAY_MS) ? epochMs + zone.offsetMsAt(epochMs) : Number.NaN;
  if (!isInRange(wallMs)) throw outOfRange();
  return wallMs;
}

/** Picks the instant for a wall time in a gap, from the instants that lie the gap's length before and after it. */
type GapRule = (backMs: number, forwardMs: number, zone: Zone, wallMs: number) => number;

const moveForward: GapRule = (_, forwardMs) => forwardMs;

/** Moves back instead where that alone keeps the date, so that yesterday is never today. */
export const keepDate: GapRule = (backMs, forwardMs, zone, wallMs) => {
  const isOnDate = (epochMs: number) => dayNumber(epochMs + zone.offsetMsAt(epochMs)) === dayNumber(wallMs);
  return !isOnDate(forwardMs) && isOnDate(backMs) ? backMs : forwardMs;
};

export const endOfGap: GapRule = (backMs, forwardMs, zone) => changeBetween(zone, backMs, forwardMs);

export function changeBetween(zone: Zone, fromMs: number, toMs: number): number {
  return findChange((epochMs) => zone.offsetMsAt(epochMs), fromMs, toMs);
}

/** The instant when `zone` shows `wallMs`; the earlier one where it shows it twice. */
export function toInstant(zone: Zone, wallMs: number, inGap: GapRule = moveForward): number {
  const before = zone.offsetMsAt(wallMs - DAY_MS);
  if (zone.offsetMsAt(wallMs - before) === before) return wallMs - before;
  const after = zone.offsetMsAt(wallMs + DAY_MS);
  if (zone.offsetMsAt(wallMs - after) === after) return wallMs - after;
  return inGap(wallMs - after, wallMs - before, zone, wallMs);
}

/** Like `toInstant`, but with the offset of `nearMs` where it can, so that each of two 01:30s has its own hour. */
export function toInstantNear(zone: Zone, wallMs: number, nearMs: number): number {
  const offsetMs = zone.offsetMsAt(nearMs);
  return zone.offsetMsAt(wallMs - offsetMs) === offsetMs ? wallMs - offsetMs : toInstant(zone, wallMs, endOfGap);
}

/** Whether `zone` shows this instant's wall time at another instant too. */
export function isRepeated(zone: Zone, epochMs: number): boolean {
  const offsetMs = zone.offsetMsAt(epochMs);
  const others = [zone.offsetMsAt(epochMs - DAY_MS), zone.offsetMsAt(epochMs + DAY_MS)];
  return others.some((other) => other !== offsetMs && zone.offsetMsAt(epochMs + offsetMs - other) === other);
}
