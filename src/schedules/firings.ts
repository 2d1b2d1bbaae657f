// When a pattern of wall times fires in a zone, whose clocks may skip or repeat some of them.

import type { Scheduler } from '../core/options/types.js';
import { atEachMatch, changeWithinDay, once, type Series } from '../core/time/series.js';
import { DAY_MS } from '../core/time/wall.js';
import type { Zone } from '../core/time/zone.js';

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

export const SCHEDULER_NAMES = Object.keys(SCHEDULERS) as Scheduler[];

export function firingsOf(walls: WallSeries, zone: Zone, scheduler = walls.scheduler): Series {
  return SCHEDULERS[scheduler](walls)(walls, zone);
}
