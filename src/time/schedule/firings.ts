// When a pattern of wall times fires in a zone, whose clocks may skip or repeat some of them.

import { type ErrorCode, Fault } from '../../errors/index.js';
import { changeBetween, endOfGap, toInstant } from '../instant.js';
import { type Period, UNITS } from '../units.js';
import { DAY_MS, floorTo, HOUR_MS } from '../wall.js';
import type { Zone } from '../zone.js';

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

/** A series of wall times, such as a cron expression matches. */
export interface WallSeries extends Series {
  /** Whether its hour field holds all 24. */
  readonly hasEveryHour: boolean;
  /** Whether its minute or its hour starts with `*`. */
  readonly hasWildcard: boolean;
  /** Whose it is by its form. */
  readonly scheduler: Scheduler;
}

/** Each time that any of them has, once. */
export function unionOf(all: readonly Series[]): Series {
  const pick = (choose: typeof Math.min, times: (number | undefined)[]) => {
    const found = times.filter((time) => time !== undefined);
    return found.length > 0 ? choose(...found) : undefined;
  };
  return all.length === 1
    ? (all[0] as Series)
    : {
        floor: (ms) =>
          pick(
            Math.max,
            all.map((each) => each.floor(ms)),
          ),
        next: (ms) =>
          pick(
            Math.min,
            all.map((each) => each.next(ms)),
          ),
      };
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

/** The change within a day after `fromMs`, with how far it moves the clocks forward. */
function shiftWithinDay(zone: Zone, fromMs: number): { changeMs: number; forwardMs: number } | undefined {
  const changeMs = changeWithinDay(zone, fromMs);
  return changeMs === undefined
    ? undefined
    : { changeMs, forwardMs: zone.offsetMsAt(changeMs) - zone.offsetMsAt(fromMs) };
}

/** A skipped time does not fire, and a repeated one fires the second time. */
function atLastMatch(walls: Series, zone: Zone): Series {
  const each = atEachMatch(walls, zone);
  /** The stretch that the clocks are about to repeat, if this instant is in it. */
  const firstPass = (epochMs: number | undefined) => {
    const change = epochMs === undefined ? undefined : shiftWithinDay(zone, epochMs);
    return change && (epochMs as number) >= change.changeMs + change.forwardMs ? change : undefined;
  };
  return {
    floor(epochMs) {
      const found = each.floor(epochMs);
      const pass = firstPass(found);
      return pass ? each.floor(pass.changeMs + pass.forwardMs - 1) : found;
    },
    next(epochMs) {
      const found = each.next(epochMs);
      const pass = firstPass(found);
      return pass ? each.next(pass.changeMs - 1) : found;
    },
  };
}

/** Like `atLastMatch`, but a skipped time moves forward by the gap. */
function movedForward(walls: Series, zone: Zone): Series {
  const unskipped = atLastMatch(walls, zone);
  /** The skipped times of a gap that starts within a day of `nearMs`, as they fire. */
  const skippedNear = (nearMs: number | undefined): Series[] =>
    (nearMs === undefined ? [] : [nearMs - DAY_MS, nearMs]).flatMap((fromMs) => {
      const { changeMs = 0, forwardMs = 0 } = shiftWithinDay(zone, fromMs) ?? {};
      if (forwardMs <= 0) return [];
      const [offsetMs, endMs] = [zone.offsetMsAt(fromMs), changeMs + forwardMs];
      const inGap = (wallMs = Number.NaN) =>
        wallMs - offsetMs >= changeMs && wallMs - offsetMs < endMs ? wallMs - offsetMs : undefined;
      return {
        floor: (ms) => inGap(walls.floor(Math.min(ms, endMs - 1) + offsetMs)),
        next: (ms) => inGap(walls.next(Math.max(ms, changeMs - 1) + offsetMs)),
      };
    });
  const search = (side: keyof Series) => (epochMs: number) => {
    const offsetMs = zone.offsetMsAt(epochMs);
    const wallMs = walls[side](epochMs + offsetMs);
    // A gap that counts is near here, or near the next wall time.
    const gaps = [epochMs, wallMs === undefined ? wallMs : wallMs - offsetMs].flatMap(skippedNear);
    return unionOf([unskipped, ...gaps])[side](epochMs);
  };
  return { floor: search('floor'), next: search('next') };
}

/** Each scheduler's rule at a clock change. */
const SCHEDULERS = {
  unix: ({ hasWildcard }) => (hasWildcard ? atEachMatch : once),
  kubernetes: () => atEachMatch,
  quartz: () => atLastMatch,
  airflow: ({ hasEveryHour }) => (hasEveryHour ? atEachMatch : movedForward),
} satisfies Record<Scheduler, (walls: WallSeries) => typeof once>;

export type Scheduler = 'unix' | 'kubernetes' | 'quartz' | 'airflow';
export const SCHEDULER_NAMES = Object.keys(SCHEDULERS) as Scheduler[];

export function firingsOf(walls: WallSeries, zone: Zone, scheduler = walls.scheduler): Series {
  return SCHEDULERS[scheduler](walls)(walls, zone);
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
