// A schedule of one step from a start, such as every month from 31 January.

import { badOption, suggestOneOf } from '../core/errors/index.js';
import { toWall } from '../core/time/instant.js';
import type { Series } from '../core/time/series.js';
import { moveTo } from '../core/time/steps.js';
import { instantOf, type ParsedTime } from '../core/time/time-text.js';
import { type ClockUnit, UNIT_NAMES, type Unit, unitNamed } from '../core/time/units.js';
import { type CalendarUnit, DAY_MS, dayNumber, floorTo, isInRange } from '../core/time/wall.js';
import { DaySet } from '../core/time/workdays.js';
import type { Zone } from '../core/time/zone.js';

export interface Every {
  readonly count: number;
  readonly unit: Unit;
}

/** Reads an amount and a unit. `what` names it in a fault. */
export function parseEvery(every: unknown, what = 'The step "every"', least = 1): Every {
  const [, digits = '1', word = ''] =
    /^(\d{1,9})?\s*([a-z_]+(?:[ -][a-z]+)?)$/i.exec(typeof every === 'string' ? every.trim() : '') ?? [];
  const unit = unitNamed(word.replace(/[ -]/, '_'));
  if (unit && Number(digits) >= least) return { count: Number(digits), unit };
  const hint = word && !unit ? suggestOneOf(word, UNIT_NAMES) : "Write it as in '1 day', '15 minutes' or '1 workday'.";
  throw badOption(`${what} must be a whole number${least > 0 ? ' above zero' : ''} and a unit.`, hint);
}

/** The wall time of run n, and a run near a wall time, so that a search costs the same at any distance. */
interface Numbering {
  wallAt(n: number): number;
  near(wallMs: number): number;
}

/** Enough of any unit for the calendar to come round, so that its average length is exact. */
const CYCLE = 4_800;

function byUnit(unit: CalendarUnit, count: number, startMs: number): Numbering {
  const averageMs = (unit.add(0, CYCLE) / CYCLE) * count;
  // One step from the start, so that a monthly run from 31 January returns to 31 March.
  return { wallAt: (n) => unit.add(startMs, n * count), near: (wallMs) => Math.floor((wallMs - startMs) / averageMs) };
}

function byDays(days: DaySet, count: number, startMs: number): Numbering {
  const start = dayNumber(startMs);
  const firstRank = days.countThrough(start - 1) + 1;
  return {
    wallAt: (n) => startMs + (days.withRank(firstRank + n * count) - start) * DAY_MS,
    near: (wallMs) => Math.floor((days.countThrough(dayNumber(wallMs)) - firstRank) / count),
  };
}

/** It goes on before `start` too. */
export function stepsFrom(
  start: ParsedTime,
  count: number,
  step: ClockUnit | CalendarUnit | DaySet,
  zone: Zone,
): Series {
  const startMs = instantOf(start, zone);
  if ('sizeMs' in step) {
    const sizeMs = step.sizeMs * count;
    const floor = (epochMs: number) => startMs + floorTo(epochMs - startMs, sizeMs);
    return { floor, next: (epochMs) => floor(epochMs) + sizeMs };
  }
  // A start that the clocks skipped keeps its own time of day for the other runs.
  const startWallMs = typeof start === 'number' ? toWall(zone, start) : start.wallMs;
  const { wallAt, near } = step instanceof DaySet ? byDays(step, count, startWallMs) : byUnit(step, count, startWallMs);
  const at = (n: number) => {
    const wallMs = wallAt(n);
    if (!isInRange(wallMs)) return n < 0 ? -Infinity : Infinity;
    return wallMs === startWallMs ? startMs : moveTo(zone, wallMs);
  };
  const lastUpTo = (epochMs: number) => {
    let n = near(epochMs + zone.offsetMsAt(epochMs));
    while (at(n) > epochMs) n--;
    while (at(n + 1) <= epochMs) n++;
    return n;
  };
  const finite = (epochMs: number) => (Number.isFinite(epochMs) ? epochMs : undefined);
  const series: Series = {
    floor: (epochMs) => finite(at(lastUpTo(epochMs))),
    next: (epochMs) => finite(at(lastUpTo(epochMs) + 1)),
  };
  return step instanceof DaySet ? withinYears(series, step, zone, startWallMs, count) : series;
}

/** Refuses an answer that rests on a day that the calendar does not know. A step of several counts from its start. */
function withinYears(series: Series, days: DaySet, zone: Zone, startWallMs: number, count: number): Series {
  const timeOfDayMs = startWallMs - floorTo(startWallMs, DAY_MS);
  /** The last day whose time has come. */
  const dayAt = (epochMs: number) => dayNumber(toWall(zone, epochMs) - timeOfDayMs);
  const checked = (found: number | undefined, first: number, last: number) => {
    if (found === undefined) return undefined;
    if (count > 1) days.checkKnown(dayNumber(startWallMs));
    if (first <= last) for (const day of [first, last]) days.checkKnown(day);
    return found;
  };
  return {
    floor(ms, limitMs = -Infinity) {
      const found = series.floor(ms);
      return checked(
        found,
        (found ?? ms) < limitMs ? dayAt(limitMs - 1) + 1 : dayNumber(toWall(zone, found ?? ms)),
        dayAt(ms),
      );
    },
    next(ms, limitMs = Infinity) {
      const found = series.next(ms);
      return checked(
        found,
        dayAt(ms) + 1,
        (found ?? ms) > limitMs ? dayAt(limitMs) : dayNumber(toWall(zone, found ?? ms)),
      );
    },
  };
}
