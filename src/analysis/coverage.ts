// The time that the runs of a range name between them.

import { orNothing } from '../errors/index.js';
import { firstIndex } from '../lists.js';
import { toWall } from '../time/instant.js';
import { endOf } from '../time/steps.js';
import { UNITS } from '../time/units.js';
import { dayNumber } from '../time/wall.js';
import type { DaySet } from '../time/workdays.js';
import type { Zone } from '../time/zone.js';

/** Half-open, in epoch milliseconds. */
export interface Stretch {
  readonly start: number;
  readonly end: number;
}

/** Stretches in order, with neighbours merged. */
export class Stretches {
  readonly all: Stretch[] = [];

  /** Adds one, and gives the parts of it that were there already. */
  add({ start, end }: Stretch): Stretch[] {
    const { all } = this;
    if (end <= start) return [];
    const from = firstIndex(all, (each) => each.end >= start);
    const to = firstIndex(all, (each) => each.start > end, from);
    const merged = {
      start: Math.min(start, from < to ? (all[from] as Stretch).start : start),
      end: Math.max(end, from < to ? (all[to - 1] as Stretch).end : end),
    };
    return all
      .splice(from, to - from, merged)
      .map((each) => ({ start: Math.max(start, each.start), end: Math.min(end, each.end) }))
      .filter((each) => each.start < each.end);
  }

  /** What lies between them. */
  gaps(): Stretch[] {
    return this.all.slice(1).map(({ start }, index) => ({ start: (this.all[index] as Stretch).end, end: start }));
  }
}

/** The parts of the stretches that lie on some days. */
export function onlyOn(stretches: readonly Stretch[], zone: Zone, days: DaySet): Stretch[] {
  const kept = new Stretches();
  for (const { start, end } of stretches) {
    for (let from = start; from < end; ) {
      const to = Math.min(end, Math.max(from, endOf(zone, from, UNITS.day)) + 1);
      if (orNothing(() => days.has(dayNumber(toWall(zone, from)))) ?? true) kept.add({ start: from, end: to });
      from = to;
    }
  }
  return kept.all;
}
