// Time intervals, and sets of them, which record the time that a job's runs cover.

import { orNothing } from '../core/errors/index.js';
import { endOf } from '../core/time/steps.js';
import { UNITS } from '../core/time/units.js';
import { dayNumber } from '../core/time/wall.js';
import type { DaySet } from '../core/time/workdays.js';
import { toWall, type Zone } from '../core/time/zone.js';
import { firstIndex } from '../core/util/lists.js';

/** A time interval in epoch milliseconds, which includes its start and excludes its end. */
export interface Interval {
  readonly start: number;
  readonly end: number;
}

/** Keeps intervals sorted, and merges those that touch or overlap. */
export class IntervalSet {
  readonly all: Interval[] = [];

  /** Adds an interval, and returns the parts of it that the set already contained. */
  add({ start, end }: Interval): Interval[] {
    const { all } = this;
    if (end <= start) return [];
    const from = firstIndex(all, (each) => each.end >= start);
    const to = firstIndex(all, (each) => each.start > end, from);
    const merged = { start: Math.min(start, all[from]?.start ?? start), end: Math.max(end, all[to - 1]?.end ?? end) };
    return all
      .splice(from, to - from, merged)
      .map((each) => ({ start: Math.max(start, each.start), end: Math.min(end, each.end) }))
      .filter((each) => each.start < each.end);
  }

  /** Returns the gaps between the intervals of the set. */
  gaps(): Interval[] {
    return this.all.slice(1).map(({ start }, index) => ({ start: (this.all[index] as Interval).end, end: start }));
  }
}

/** Returns the parts of `intervals` that fall on `days`. A day that the calendar does not cover is kept. */
export function restrictToDays(intervals: readonly Interval[], zone: Zone, days: DaySet): Interval[] {
  const kept = new IntervalSet();
  for (const { start, end } of intervals) {
    for (let from = start; from < end; ) {
      const to = Math.min(end, Math.max(from, endOf(zone, from, UNITS.day)) + 1);
      if (orNothing(() => days.has(dayNumber(toWall(zone, from)))) ?? true) kept.add({ start: from, end: to });
      from = to;
    }
  }
  return kept.all;
}
