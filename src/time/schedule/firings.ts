// When a pattern of wall times fires in a zone, whose clocks may skip or repeat some of them.

import { type ErrorCode, Fault } from '../../errors/index.js';
import { changeBetween, endOfGap, toInstant } from '../instant.js';
import { type Period, UNITS } from '../units.js';
import { DAY_MS, floorTo, HOUR_MS } from '../wall.js';
import type { Zone } from '../zone.js';

/** A series of times. Either gives undefined where the series has none on that side. */
export interface Series {
  /** The latest at or before `ms`. */
  floor(ms: number): number | undefined;
  /** The first after `ms`. */
  next(ms: number): number | undefined;
}

/** A series of wall times, such as a cron expression matches. */
export interface WallSeries extends Series {
  /** Whether it runs through every hour of a day, and so follows elapsed time across a clock change. */
  readonly hasEveryHour: boolean;
}

/** It keeps the last two times in a row that it found, since a step to a run has just crossed that run's window. */
export function withLastInterval(series: Series): Series {
  let start: number | undefined;
  let end: number | undefined;
  const isBetween = (ms: number) => ms >= (start ?? Infinity) && ms < (end ?? -Infinity);
  return {
    floor(ms) {
      if (ms === end) return end;
      if (isBetween(ms)) return start;
      const found = series.floor(ms);
      [start, end] = [found, ms + 1 === start ? start : found];
      return found;
    },
    next(ms) {
      if (isBetween(ms)) return end;
      const found = series.next(ms);
      [start, end] = [ms === end ? end : found, found];
      return found;
    },
  };
}

/** More than any two offsets of one zone differ by. */
const WIDEST_CHANGE_MS = 2 * DAY_MS;

/** The change of `zone` within a day after `fromMs`, if it has one. */
function changeWithinDay(zone: Zone, fromMs: number): number | undefined {
  return zone.offsetMsAt(fromMs) === zone.offsetMsAt(fromMs + DAY_MS)
    ? undefined
    : changeBetween(zone, fromMs, fromMs + DAY_MS);
}

/** Each wall time fires once, at the first instant when the clock shows that time or later. */
function once(walls: Series, zone: Zone): Series {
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
function atEachMatch(walls: Series, zone: Zone): Series {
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

export function firingsOf(walls: WallSeries, zone: Zone): Series {
  return (walls.hasEveryHour ? atEachMatch : once)(walls, zone);
}

/** The starts of the buckets of `size` seconds, minutes or hours, as cron's step of that size has them. */
export function bucketsOf(size: number, unitMs: number, zone: Zone): Series {
  const sizeMs = size * unitMs;
  const floor = (wallMs: number) => floorTo(wallMs, sizeMs);
  return firingsOf({ floor, next: (wallMs) => floor(wallMs) + sizeMs, hasEveryHour: sizeMs <= HOUR_MS }, zone);
}

/** Buckets must fit evenly into the next larger unit. `code` is that of the fault where they do not. */
export function checkBucket(size: number, period: Period, code: ErrorCode): void {
  const unit = UNITS[period];
  if ('sizeMs' in unit ? size > 0 && unit.inNext % size === 0 : size === 1) return;
  const hint = 'Write it as in startOf(15, MINUTE) or endOf(6, HOUR).';
  throw new Fault(code, 'The size of a bucket must divide 60 seconds, 60 minutes or 24 hours.', hint);
}
