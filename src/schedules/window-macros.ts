// The macros that read the window: `$<window.start>`, `$<window.end>` and `$<dates(…, window, …)>`.

import { badValue, checkLimit, optionHint, orNothing } from '../core/errors/index.js';
import type { BuiltinParameter, DateItems, Link } from '../core/evaluate/builtins.js';
import { asFormat, DatePipeline, dateFrom, SAMPLE_TIME, shiftBy } from '../core/evaluate/date-pipeline.js';
import { measureOf } from '../core/evaluate/fiscal.js';
import { originOf, Result } from '../core/evaluate/result.js';
import type { Scope } from '../core/evaluate/scope.js';
import { workdaysOf } from '../core/options/calendar.js';
import type { DatesNode } from '../core/syntax/nodes.js';
import { compareInstants, nanosOf } from '../core/time/exact-time.js';
import { endOf, startOf } from '../core/time/steps.js';
import { parseMonthText } from '../core/time/time-text.js';
import { UNITS } from '../core/time/units.js';
import { dayNumber } from '../core/time/wall.js';
import { toWall, zoneNamed } from '../core/time/zone.js';
import { isWordForDate, parseTime, placeInDataZone, SAMPLE, toTime, WINDOW } from '../core/values/index.js';
import { BOUND_NAMES, boundsOf, EMPTY_WINDOW, hasWindow, nonEmptyBoundsOf } from './window.js';

/** Reads a parameter that replaces the window's start or end, as `since` is read, and refuses an empty window. */
function readGivenBound(given: Result, scope: Scope): Result {
  if (scope.hasNoClock) return given;
  // Ignore an error in calculating the window, because a template may use only the bound that was given.
  if (hasWindow(scope) && orNothing(() => boundsOf(scope))?.isEmpty) throw EMPTY_WINDOW;
  const { value, origin } = given;
  const isRead = hasWindow(scope) || scope.option('dataZone');
  if (!isRead || typeof value !== 'string' || isWordForDate(value) || parseMonthText(value)) return given;
  return new Result(placeInDataZone(parseTime(value) ?? toTime(value, scope.zone()), scope), origin | WINDOW);
}

/** Returns a built-in parameter that has a value only if the run has a window. */
function windowParameter(read: (scope: Scope) => Result, meaning: string, readGiven?: typeof readGivenBound) {
  const evaluate = (scope: Scope) => (hasWindow(scope) ? read(scope) : undefined);
  return { evaluate, meaning, needs: 'needsSchedule', ...(readGiven && { readGiven }) } satisfies BuiltinParameter;
}

const boundAt = (side: 'start' | 'end') => (scope: Scope) =>
  scope.hasNoClock
    ? dateFrom(new Date(0), scope, `window.${side}`, WINDOW | SAMPLE)
    : dateFrom(nonEmptyBoundsOf(scope)[side], scope, `window.${side}`, WINDOW);

/** Reads `window.startDate` or `window.endDate`, for a column that holds dates. */
function dateAt(side: 'start' | 'end') {
  const [name, pipeline] = [`window.${side}Date`, new DatePipeline([], asFormat('yyyy-MM-dd'))];
  return (scope: Scope) => {
    if (scope.hasNoClock) return pipeline.from(scope, SAMPLE_TIME, name, WINDOW);
    const bound = nonEmptyBoundsOf(scope)[side];
    if (compareInstants(bound, new Date(startOf(scope.zone(), bound.getTime(), UNITS.day))) === 0)
      return pipeline.from(scope, new Result(bound, WINDOW), name);
    const hint = `To load whole days, ${optionHint('alignToDay')}. Give any since or until as a date.`;
    throw badValue(`The window's ${side} is not the start of a day, so its date would lose or double rows.`, hint);
  };
}

export const WINDOW_PARAMETERS = {
  'window.start': windowParameter(boundAt('start'), "the start of the run's window", readGivenBound),
  'window.end': windowParameter(boundAt('end'), "the end of the run's window", readGivenBound),
  'window.startDate': windowParameter(dateAt('start'), "the first day of the run's window"),
  'window.endDate': windowParameter(dateAt('end'), "the day after the run's window"),
};

/** Links `$<dates(…, window, …)>`, which lists the start of each period that overlaps the window. */
export function linkWindowDates({ pattern, unit, span }: DatesNode, link: Link): DateItems {
  const bounds = BOUND_NAMES.map((name) => link({ kind: 'parameter', name, span }));
  const period = unit === 'workday' ? 'day' : unit;
  return (scope, steps) => {
    // A shift of zero working days records that the list has only working days.
    const pipeline = new DatePipeline(
      [...steps, ...(unit === 'workday' ? [shiftBy(0, unit)] : []), { kind: 'startOf', period }],
      asFormat(pattern),
    );
    if (scope.hasNoClock) return [SAMPLE_TIME, SAMPLE_TIME].map((from) => pipeline.from(scope, from));
    if (!BOUND_NAMES.some((name) => scope.isLocal(name))) nonEmptyBoundsOf(scope);
    const ends = bounds.map((bound) => bound(scope));
    const [start, end] = ends.map(({ value }) => toTime(value, scope.zone())) as [Date, Date];
    const [startMs, endMs] = [start.getTime(), end.getTime() + Math.sign(nanosOf(end))];
    const zone = steps[0]?.kind === 'zone' ? zoneNamed(steps[0].name) : scope.zone();
    const measure = measureOf(period, scope);
    const workdays = unit === 'workday' ? workdaysOf(scope.option('calendar')) : undefined;
    const instants: number[] = [];
    for (let atMs = startMs; atMs < endMs; atMs = Math.max(endOf(zone, atMs, measure), atMs) + 1) {
      checkLimit('dates', instants.push(atMs));
    }
    return instants
      .filter((atMs) => workdays?.has(dayNumber(toWall(zone, atMs))) ?? true)
      .map((atMs) => pipeline.from(scope, new Result(new Date(atMs), originOf(ends) & ~WINDOW)));
  };
}
