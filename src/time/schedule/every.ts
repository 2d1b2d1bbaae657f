// A schedule of one step from a start, such as every month from 31 January.

import { badOption, suggestOneOf } from '../../errors/index.js';
import { toWall } from '../instant.js';
import { moveTo } from '../steps.js';
import { instantOf, type ParsedTime } from '../time-text.js';
import { type ClockUnit, UNIT_NAMES, type Unit, unitNamed } from '../units.js';
import { type CalendarUnit, DAY_MS, dayNumber, floorTo, isInRange } from '../wall.js';
import { DaySet } from '../workdays.js';
import type { Zone } from '../zone.js';
import type { Series } from './firings.js';

export interface Every {
  readonly count: number;
  readonly unit: Unit;
}

export function parseEvery(every: unknown): Every {
  const [, digits = '1', word = ''] =
    /^(\d{1,9})?\s*([a-z_]+(?:[ -][a-z]+)?)$/i.exec(typeof every === 'string' ? every.trim() : '') ?? [];
  const unit = unitNamed(word.replace(/[ -]/, '_'));
  if (unit && Number(digits) > 0) return { count: Number(digits), unit };
  const hint = word && !unit ? suggestOneOf(word, UNIT_NAMES) : "Write it as in '1 day', '15 minutes' or '1 workday'.";
  throw badOption('The step "every" must be a whole number above zero and a unit.', hint);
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
  return { floor: (epochMs) => finite(at(lastUpTo(epochMs))), next: (epochMs) => finite(at(lastUpTo(epochMs) + 1)) };
}
