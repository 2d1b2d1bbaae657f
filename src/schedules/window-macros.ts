// The macros that read the window: `$<window.start>`, `$<window.end>` and `$<dates(…, window, …)>`.

import { checkLimit, orNothing } from '../core/errors/index.js';
import type { BuiltinParameter, DateItems, Link } from '../core/evaluate/builtins.js';
import { asFormat, DatePipeline, dateFrom, SAMPLE_TIME, shiftBy } from '../core/evaluate/date-pipeline.js';
import { measureOf } from '../core/evaluate/fiscal.js';
import { originOf, Result } from '../core/evaluate/result.js';
import type { Scope } from '../core/evaluate/scope.js';
import { workdaysOf } from '../core/options/calendar.js';
import type { DatesNode } from '../core/syntax/nodes.js';
import { endOf } from '../core/time/steps.js';
import { dayNumber } from '../core/time/wall.js';
import { toWall, zoneNamed } from '../core/time/zone.js';
import { SAMPLE, toEpochMs, WINDOW } from '../core/values/index.js';
import { BOUND_NAMES, boundsOf, EMPTY_WINDOW, hasWindow, nonEmptyBoundsOf } from './window.js';

/**
 * Refuses an empty window when a parameter replaces its start or end. Other errors are ignored, since the parameter
 * need not be a time, and the other end need not be known.
 */
function checkGiven(scope: Scope): void {
  if (!scope.isTimeless && hasWindow(scope) && orNothing(() => boundsOf(scope))?.isEmpty) throw EMPTY_WINDOW;
}

function windowParameter(side: 'start' | 'end', meaning: string): BuiltinParameter {
  const evaluate = (scope: Scope) => {
    if (!hasWindow(scope)) return undefined;
    const name = `window.${side}`;
    return scope.isTimeless
      ? dateFrom(0, scope, name, WINDOW | SAMPLE)
      : dateFrom(nonEmptyBoundsOf(scope)[side], scope, name, WINDOW);
  };
  return { evaluate, meaning, needs: 'needsSchedule', checkGiven };
}

export const WINDOW_PARAMETERS = {
  'window.start': windowParameter('start', "the start of the run's window"),
  'window.end': windowParameter('end', "the end of the run's window"),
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
    if (scope.isTimeless) return [SAMPLE_TIME, SAMPLE_TIME].map((from) => pipeline.from(scope, from));
    if (!BOUND_NAMES.some((name) => scope.isLocal(name))) nonEmptyBoundsOf(scope);
    const ends = bounds.map((bound) => bound(scope));
    const [startMs = 0, endMs = 0] = ends.map(({ value }) => toEpochMs(value, scope.zone()));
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
