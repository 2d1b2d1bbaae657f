// Step schedules, which repeat a fixed step from a start time, such as every month from 31 January.

import { badOption, suggestOneOf } from '../core/errors/index.js';
import type { Series } from '../core/time/series.js';
import { moveTo } from '../core/time/steps.js';
import { isWallTime, type ParsedTime, placeInZone } from '../core/time/time-text.js';
import { type CalendarUnit, type ClockUnit, UNIT_NAMES, type Unit, unitNamed } from '../core/time/units.js';
import { DAY_MS, dayNumber, floorTo, isInRange } from '../core/time/wall.js';
import { DaySet } from '../core/time/workdays.js';
import { toWall, type Zone } from '../core/time/zone.js';

export interface Duration {
  readonly count: number;
  readonly unit: Unit;
}

/** Parses a duration such as `15 minutes`. `what` names the option in an error, and `least` is the smallest count. */
export function parseDuration(every: unknown, what = 'The step "every"', least = 1): Duration {
  const [, digits = '1', word = ''] =
    /^(\d{1,9})?\s*([a-z_]+(?:[ -][a-z]+)?)$/i.exec(typeof every === 'string' ? every.trim() : '') ?? [];
  const unit = unitNamed(word.replace(/[ -]/, '_'));
  if (unit && Number(digits) >= least) return { count: Number(digits), unit };
  const hint = word && !unit ? suggestOneOf(word, UNIT_NAMES) : "Write it as in '1 day', '15 minutes' or '1 workday'.";
  throw badOption(`${what} must be a whole number${least > 0 ? ' above zero' : ''} and a unit.`, hint);
}

/**
 * Maps a run number to its wall-clock time, and a time to a nearby run number, so that a search takes constant time.
 */
interface Numbering {
  wallAt(n: number): number;
  near(wallMs: number): number;
}

/** The number of units over which the average length of a unit is measured. 4,800 months is one Gregorian cycle. */
const CYCLE = 4_800;

function numberByUnit(unit: CalendarUnit, count: number, startMs: number): Numbering {
  const averageMs = (unit.add(0, CYCLE) / CYCLE) * count;
  // Each run is calculated from the start, so that a monthly run from 31 January returns to 31 March.
  return { wallAt: (n) => unit.add(startMs, n * count), near: (wallMs) => Math.floor((wallMs - startMs) / averageMs) };
}

function numberByDays(days: DaySet, count: number, startMs: number): Numbering {
  const start = dayNumber(startMs);
  const firstRank = days.countThrough(start - 1) + 1;
  return {
    wallAt: (n) => startMs + (days.withRank(firstRank + n * count) - start) * DAY_MS,
    near: (wallMs) => Math.floor((days.countThrough(dayNumber(wallMs)) - firstRank) / count),
  };
}

/** Returns the times that are whole steps away from `start`, both after it and before it. */
export function createStepSeries(
  start: ParsedTime,
  count: number,
  step: ClockUnit | CalendarUnit | DaySet,
  zone: Zone,
): Series {
  const startMs = placeInZone(start, zone).getTime();
  if ('sizeMs' in step) {
    const sizeMs = step.sizeMs * count;
    const floor = (epochMs: number) => startMs + floorTo(epochMs - startMs, sizeMs);
    return { floor, next: (epochMs) => floor(epochMs) + sizeMs };
  }
  // If a clock change skipped the start time, the other runs still use the time of day that was written.
  const startWallMs = isWallTime(start) ? start.wallMs : toWall(zone, startMs);
  const { wallAt, near } =
    step instanceof DaySet ? numberByDays(step, count, startWallMs) : numberByUnit(step, count, startWallMs);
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
  return step instanceof DaySet ? withCalendarCheck(series, step, zone, startWallMs, count) : series;
}

/**
 * Wraps a series to throw if a result depends on a day that the working-day calendar does not cover. If `count` is
 * above 1, every result also depends on the start day.
 */
function withCalendarCheck(series: Series, days: DaySet, zone: Zone, startWallMs: number, count: number): Series {
  const timeOfDayMs = startWallMs - floorTo(startWallMs, DAY_MS);
  /** Returns the last day on which the time of the run has been reached at `epochMs`. */
  const dayAt = (epochMs: number) => dayNumber(toWall(zone, epochMs) - timeOfDayMs);
  const checkDays = (found: number | undefined, first: number, last: number) => {
    if (found === undefined) return undefined;
    if (count > 1) days.checkKnown(dayNumber(startWallMs));
    if (first <= last) for (const day of [first, last]) days.checkKnown(day);
    return found;
  };
  return {
    floor(ms, limitMs = -Infinity) {
      const found = series.floor(ms);
      const first = (found ?? ms) < limitMs ? dayAt(limitMs - 1) + 1 : dayNumber(toWall(zone, found ?? ms));
      return checkDays(found, first, dayAt(ms));
    },
    next(ms, limitMs = Infinity) {
      const found = series.next(ms);
      const last = (found ?? ms) > limitMs ? dayAt(limitMs) : dayNumber(toWall(zone, found ?? ms));
      return checkDays(found, dayAt(ms) + 1, last);
    },
  };
}
