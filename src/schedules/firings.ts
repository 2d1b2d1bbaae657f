// Turns the wall-clock times of a schedule into instants, in a zone where clock changes skip or repeat some times.

import type { Scheduler } from '../core/options/types.js';
import { atEachMatch, changeWithinDay, onceAtEachWallTime, type Series } from '../core/time/series.js';
import { DAY_MS } from '../core/time/wall.js';
import type { Zone } from '../core/time/zone.js';

/** A series of wall times, such as a cron expression matches. */
export interface WallSeries extends Series {
  /** Whether the hour field allows all 24 hours. */
  readonly hasEveryHour: boolean;
  /** Whether the minute field or the hour field starts with `*`. */
  readonly hasWildcard: boolean;
  /** The scheduler that was given, or else the one that the form of the expression suggests. */
  readonly scheduler: Scheduler;
}

/** Merges several series into one, without duplicates. */
export function unionOf(all: readonly Series[]): Series {
  if (all.length === 1) return all[0] as Series;
  const search = (side: keyof Series, choose: typeof Math.min) => (ms: number) => {
    const found = all.map((each) => each[side](ms)).filter((time) => time !== undefined);
    return found.length > 0 ? choose(...found) : undefined;
  };
  return { floor: search('floor', Math.max), next: search('next', Math.min) };
}

/** Caches the last two consecutive times found, since finding a run and then its window repeats the same search. */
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

/** Returns the clock change in the day after `fromMs`, if any, and how far it moves the clocks forward. */
export function shiftWithinDay(zone: Zone, fromMs: number): { changeMs: number; forwardMs: number } | undefined {
  const changeMs = changeWithinDay(zone, fromMs);
  if (changeMs === undefined) return undefined;
  return { changeMs, forwardMs: zone.offsetMsAt(changeMs) - zone.offsetMsAt(fromMs) };
}

/** Returns a series in which a skipped time does not fire, and a repeated time fires at its second occurrence. */
function atLastMatch(walls: Series, zone: Zone): Series {
  const each = atEachMatch(walls, zone);
  const search = (side: keyof Series) => (epochMs: number) => {
    const found = each[side](epochMs);
    if (found === undefined) return undefined;
    const change = shiftWithinDay(zone, found);
    if (!change || found < change.changeMs + change.forwardMs) return found;
    // The coming clock change will repeat this wall-clock time, so search again from outside its first occurrence.
    return each[side](change.changeMs + (side === 'floor' ? change.forwardMs : 0) - 1);
  };
  return { floor: search('floor'), next: search('next') };
}

/** Works like `atLastMatch`, but a skipped time fires later by the length of the gap: 02:30 becomes 03:30. */
function movedForward(walls: Series, zone: Zone): Series {
  const unskipped = atLastMatch(walls, zone);
  /** Returns the moved firings for each gap that starts within a day of `nearMs`. */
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
    // Only a gap near this instant or near the next matching wall-clock time can affect the result.
    const gaps = [epochMs, wallMs === undefined ? wallMs : wallMs - offsetMs].flatMap(skippedNear);
    return unionOf([unskipped, ...gaps])[side](epochMs);
  };
  return { floor: search('floor'), next: search('next') };
}

/** Each scheduler's rule at a clock change. */
const SCHEDULERS = {
  unix: ({ hasWildcard }) => (hasWildcard ? atEachMatch : onceAtEachWallTime),
  kubernetes: () => atEachMatch,
  spring: () => atEachMatch,
  quartz: () => atLastMatch,
  airflow: ({ hasEveryHour }) => (hasEveryHour ? atEachMatch : movedForward),
} satisfies Record<Scheduler, (walls: WallSeries) => typeof onceAtEachWallTime>;

export const SCHEDULER_NAMES = Object.keys(SCHEDULERS) as Scheduler[];

export function firingsOf(walls: WallSeries, zone: Zone): Series {
  return SCHEDULERS[walls.scheduler](walls)(walls, zone);
}
