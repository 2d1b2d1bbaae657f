// Converts a series of wall times to instants, in a zone whose clocks may skip or repeat some of those times.

import { type ErrorCode, Fault } from '../errors/index.js';
import { type Period, UNITS } from './units.js';
import { DAY_MS, floorTo, HOUR_MS } from './wall.js';
import { changeBetween, endOfGap, toInstant, type Zone } from './zone.js';

/**
 * An ordered series of times. Each method returns undefined if there is no such time. A method may also return
 * undefined in place of a time beyond `limitMs`, which lets a search stop early.
 */
export interface Series {
  /** Returns the latest time at or before `ms`. */
  floor(ms: number, limitMs?: number): number | undefined;
  /** Returns the first time after `ms`. */
  next(ms: number, limitMs?: number): number | undefined;
}

/** An upper bound on the difference between any two UTC offsets of one zone. */
const WIDEST_CHANGE_MS = 2 * DAY_MS;

/** Returns the instant of the zone's clock change within a day after `fromMs`, if there is one. */
export function changeWithinDay(zone: Zone, fromMs: number): number | undefined {
  const toMs = fromMs + DAY_MS;
  return zone.offsetMsAt(fromMs) === zone.offsetMsAt(toMs) ? undefined : changeBetween(zone, fromMs, toMs);
}

/**
 * Returns a series in which each wall time fires once, at the first instant when the clock shows that time or later.
 */
export function onceAtEachWallTime(walls: Series, zone: Zone): Series {
  const firing = (wallMs: number | undefined) => (wallMs === undefined ? undefined : toInstant(zone, wallMs, endOfGap));
  /** Returns the latest wall time that the clock has shown up to `epochMs`, even if it was then set back. */
  const reached = (epochMs: number) => {
    const changeMs = changeWithinDay(zone, epochMs - DAY_MS) ?? epochMs + 1;
    return Math.max(epochMs + zone.offsetMsAt(epochMs), changeMs - 1 + zone.offsetMsAt(changeMs - 1));
  };
  return {
    floor: (epochMs) => firing(walls.floor(reached(epochMs))),
    next: (epochMs) => firing(walls.next(reached(epochMs))),
  };
}

/**
 * Returns a series that fires at every instant whose wall time is in `walls`: twice in a repeated hour, and never in a
 * gap. The search goes from one interval with a constant offset to the next.
 */
export function atEachMatch(walls: Series, zone: Zone): Series {
  function floor(toMs: number): number | undefined {
    const offsetMs = zone.offsetMsAt(toMs);
    const foundMs = (walls.floor(toMs + offsetMs) ?? -Infinity) - offsetMs;
    const changeMs = changeWithinDay(zone, toMs - DAY_MS);
    if (foundMs >= (changeMs ?? toMs - DAY_MS)) return foundMs;
    if (changeMs !== undefined) return floor(changeMs - 1);
    return foundMs === -Infinity ? undefined : floor(Math.min(toMs - DAY_MS, foundMs + WIDEST_CHANGE_MS));
  }
  function ceiling(fromMs: number): number | undefined {
    const offsetMs = zone.offsetMsAt(fromMs);
    const foundMs = (walls.next(fromMs + offsetMs - 1) ?? Infinity) - offsetMs;
    const changeMs = changeWithinDay(zone, fromMs);
    if (foundMs < (changeMs ?? fromMs + DAY_MS)) return foundMs;
    if (changeMs !== undefined) return ceiling(changeMs);
    return foundMs === Infinity ? undefined : ceiling(Math.max(fromMs + DAY_MS, foundMs - WIDEST_CHANGE_MS));
  }
  return { floor, next: (epochMs) => ceiling(epochMs + 1) };
}

/** Returns the starts of buckets such as 15 minutes. A bucket longer than an hour starts once in a repeated hour. */
export function bucketsOf(size: number, unitMs: number, zone: Zone): Series {
  const sizeMs = size * unitMs;
  const walls: Series = { floor: (ms) => floorTo(ms, sizeMs), next: (ms) => floorTo(ms, sizeMs) + sizeMs };
  return sizeMs <= HOUR_MS ? atEachMatch(walls, zone) : onceAtEachWallTime(walls, zone);
}

/** Throws a fault with `code` unless the bucket divides the next larger unit: 15 minutes do, and 7 minutes do not. */
export function checkBucket(size: number, period: Period, code: ErrorCode): void {
  const unit = UNITS[period];
  if ('sizeMs' in unit ? size > 0 && unit.inNext % size === 0 : size === 1) return;
  const hint = 'Write it as in startOf(15, MINUTE) or endOf(6, HOUR). For months, use QUARTER or HALF_YEAR.';
  throw new Fault(code, 'The size of a bucket must divide 60 seconds, 60 minutes or 24 hours.', hint);
}
