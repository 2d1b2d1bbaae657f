// Series of wall times, placed in a zone whose clocks may skip or repeat some of them.

import { type ErrorCode, Fault } from '../errors/index.js';
import { changeBetween, endOfGap, toInstant } from './instant.js';
import { type Period, UNITS } from './units.js';
import { DAY_MS, floorTo, HOUR_MS } from './wall.js';
import type { Zone } from './zone.js';

/**
 * A series of times. Either gives undefined where the series has none on that side. A caller that has no use for one
 * beyond `limitMs` says so, and may then get undefined in its place.
 */
export interface Series {
  /** The latest at or before `ms`. */
  floor(ms: number, limitMs?: number): number | undefined;
  /** The first after `ms`. */
  next(ms: number, limitMs?: number): number | undefined;
}

/** More than any two offsets of one zone differ by. */
const WIDEST_CHANGE_MS = 2 * DAY_MS;

/** The change of `zone` within a day after `fromMs`, if it has one. */
export function changeWithinDay(zone: Zone, fromMs: number): number | undefined {
  return zone.offsetMsAt(fromMs) === zone.offsetMsAt(fromMs + DAY_MS)
    ? undefined
    : changeBetween(zone, fromMs, fromMs + DAY_MS);
}

/** Each wall time fires once, at the first instant when the clock shows that time or later. */
export function once(walls: Series, zone: Zone): Series {
  const firing = (wallMs: number | undefined) => (wallMs === undefined ? undefined : toInstant(zone, wallMs, endOfGap));
  /** The latest wall time that the clock has shown so far. */
  const reached = (epochMs: number) => {
    const changeMs = changeWithinDay(zone, epochMs - DAY_MS) ?? epochMs + 1;
    return Math.max(epochMs + zone.offsetMsAt(epochMs), changeMs - 1 + zone.offsetMsAt(changeMs - 1));
  };
  return {
    floor: (epochMs) => firing(walls.floor(reached(epochMs))),
    next: (epochMs) => firing(walls.next(reached(epochMs))),
  };
}

/** It fires at each instant whose wall time matches. The search goes from one stretch of a single offset to the next. */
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

/** The starts of the buckets of `size` seconds, minutes or hours. Each of several hours starts once. */
export function bucketsOf(size: number, unitMs: number, zone: Zone): Series {
  const sizeMs = size * unitMs;
  const floor = (wallMs: number) => floorTo(wallMs, sizeMs);
  return (sizeMs <= HOUR_MS ? atEachMatch : once)({ floor, next: (wallMs) => floor(wallMs) + sizeMs }, zone);
}

/** Buckets must fit evenly into the next larger unit. `code` is that of the fault where they do not. */
export function checkBucket(size: number, period: Period, code: ErrorCode): void {
  const unit = UNITS[period];
  if ('sizeMs' in unit ? size > 0 && unit.inNext % size === 0 : size === 1) return;
  const hint = 'Write it as in startOf(15, MINUTE) or endOf(6, HOUR).';
  throw new Fault(code, 'The size of a bucket must divide 60 seconds, 60 minutes or 24 hours.', hint);
}
