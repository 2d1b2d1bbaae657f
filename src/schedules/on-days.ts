// A series on some days only, such as the working ones.

import { badOption } from '../core/errors/index.js';
import { toWall } from '../core/time/instant.js';
import type { Series } from '../core/time/series.js';
import { endOf, startOf } from '../core/time/steps.js';
import { UNITS } from '../core/time/units.js';
import { dayNumber } from '../core/time/wall.js';
import type { Zone } from '../core/time/zone.js';

/** Past this many days in a row that are left out, it is taken never to fire. */
const MOST_MISSES = 2_000;

export function onDays(series: Series, zone: Zone, isRunDay: (day: number) => boolean): Series {
  function search(
    found: number | undefined,
    isWanted: (epochMs: number) => boolean,
    after: (epochMs: number) => number | undefined,
  ) {
    let epochMs = found;
    for (let misses = 0; misses < MOST_MISSES; misses++) {
      if (epochMs === undefined || !isWanted(epochMs)) return undefined;
      if (isRunDay(dayNumber(toWall(zone, epochMs)))) return epochMs;
      epochMs = after(epochMs);
    }
    throw badOption('The schedule never fires on a day that onWorkdays takes.', 'Write * * * for its days.');
  }
  return {
    floor: (ms, limitMs = -Infinity) =>
      search(
        series.floor(ms),
        (found) => found >= limitMs,
        (missed) => series.floor(startOf(zone, missed, UNITS.day) - 1),
      ),
    next: (ms, limitMs = Infinity) =>
      search(
        series.next(ms),
        (found) => found <= limitMs,
        (missed) => series.next(Math.max(missed, endOf(zone, missed, UNITS.day))),
      ),
  };
}
