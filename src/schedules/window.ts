// Calculates a run's window, which is the time interval of the data that the run loads. Its bounds are its start and
// its end. A watermark is the end of the last loaded window, which the calling application passes as `since`.

import { badOption, Fault, optionHint } from '../core/errors/index.js';
import { checkMayReplace } from '../core/evaluate/builtins.js';
import { measureOf } from '../core/evaluate/fiscal.js';
import { knownValue } from '../core/evaluate/result.js';
import type { Scope, WindowBounds } from '../core/evaluate/scope.js';
import { workdaysOf } from '../core/options/calendar.js';
import { compareInstants, createTime, nanosOf } from '../core/time/exact-time.js';
import { shift, shiftAmong, startOf } from '../core/time/steps.js';
import type { Unit } from '../core/time/units.js';
import { isInRange } from '../core/time/wall.js';
import { toWall } from '../core/time/zone.js';
import { parseTime, placeInDataZone } from '../core/values/index.js';
import { readWindow } from './options.js';
import { isDayOff, timetableOf } from './timetable.js';

const NO_RULES = readWindow({});

/** Calculates windows from run times, by the `window` and `schedule` options of a scope. */
export class WindowCalculator {
  readonly rules: typeof NO_RULES;

  constructor(private readonly scope: Scope) {
    this.rules = scope.option('window') ? readWindow(scope.windowOption()) : NO_RULES;
  }

  /** Returns the end of the window of a run at `timeMs`. */
  endAt(timeMs: number): number {
    return this.align(timeMs - this.rules.lagMs);
  }

  /** Returns the window of this run. The arguments are the values of parameters that replace its start or end. */
  find(givenStart?: Date, givenEnd?: Date): WindowBounds {
    const { scope } = this;
    const { since, lagMs, lookback } = this.rules;
    const until = this.rules.until ?? (scope.option('schedule') === undefined ? 'clock' : undefined);
    const watermark = givenStart ?? (since && placeInDataZone(since, scope));
    if (until === 'clock' && !watermark) throw scope.missingInputFailure(missingSinceFault(scope));
    const fixedEnd = givenEnd ?? (until === 'clock' ? undefined : until && placeInDataZone(until, scope));
    const run = until === 'clock' || (watermark && fixedEnd) ? undefined : this.scheduledRun(!watermark);
    const end = fixedEnd ?? (run ? new Date(this.endAt(run.timeMs)) : this.endAtClock());
    // On a day off the window ends at the mark. Storing a later end would skip data that has not been loaded.
    if (run?.isDayOff && !fixedEnd) return { start: watermark ?? end, end: watermark ?? end, isEmpty: true };
    const previousMs = run?.previousMs ?? 0;
    const start = watermark ?? new Date(this.endAt(previousMs));
    if (compareInstants(start, end) >= 0) return { start, end: start, isEmpty: true };
    if (!lookback?.count || givenStart) return { start, end, isEmpty: false };
    const lookbackMs = shiftInScope(scope, watermark?.getTime() ?? previousMs - lagMs, -lookback.count, lookback.unit);
    return { start: createTime(this.align(lookbackMs), this.rules.align ? 0 : nanosOf(start)), end, isEmpty: false };
  }

  private endAtClock(): Date {
    return createTime(this.endAt(this.plannedTime()), this.rules.align ? 0 : this.scope.nowNanos());
  }

  private align(epochMs: number): number {
    const { scope, rules } = this;
    return rules.align ? startOf(scope.zone(), epochMs, measureOf(rules.align, scope)) : epochMs;
  }

  private plannedTime(): number {
    const { scope } = this;
    if (!scope.hasPlannedTime()) {
      const reason =
        "A window needs the run's planned time, since an early start or a late retry would load another run's rows.";
      throw scope.missingInputFailure(badOption(reason, optionHint('addClock')));
    }
    toWall(scope.zone(), scope.now());
    return scope.now();
  }

  /** Returns the latest scheduled time at or before the clock and, if `needsPrevious` is set, the time before that. */
  private scheduledRun(needsPrevious: boolean) {
    const timetable = timetableOf(this.scope);
    const nowMs = this.plannedTime();
    const timeMs = timetable.floor(nowMs);
    const previousMs = timeMs !== undefined && needsPrevious ? timetable.floor(timeMs - 1) : timeMs;
    if (timeMs !== undefined && previousMs !== undefined && isInRange(previousMs))
      return { timeMs, previousMs, isDayOff: isDayOff(timetable, nowMs) };
    const hint = 'Check the clock, and the years of the schedule.';
    throw badOption('The schedule has fewer than two runs at or before the clock, so there is no window.', hint);
  }
}

function missingSinceFault(scope: Scope): Fault {
  if (scope.option('schedule') !== undefined)
    return badOption('A window that ends at the clock needs since.', optionHint('addSince'));
  const hint = `${optionHint('addSchedule')}, ${optionHint('orAddSince')}.`;
  return badOption('A window needs a schedule or since, and there is neither.', hint);
}

/** Moves an instant by any unit, in the scope's zone. */
export function shiftInScope(scope: Scope, epochMs: number, count: number, unit: Unit): number {
  return unit === 'workday'
    ? shiftAmong(scope.zone(), epochMs, count, workdaysOf(scope.option('calendar')))
    : shift(scope.zone(), epochMs, count, measureOf(unit, scope));
}

export const BOUND_NAMES = ['window.start', 'window.end'] as const;

/** Returns the window of a render, and caches it so that macros, date lists and `windowOf` agree. */
export function boundsOf({ base: scope }: Scope): WindowBounds {
  // A parameter that replaces the start may be calculated from the end, or the reverse, so do not read it here.
  if (BOUND_NAMES.some((name) => scope.usage.isEvaluating(name))) return new WindowCalculator(scope).find();
  if (scope.window) return scope.window;
  const [start, end] = BOUND_NAMES.map((name) => {
    const given = scope.parameter(name);
    if (given) checkMayReplace(name, "a bound of the run's window", scope);
    const time = given && parseTime(knownValue(given));
    // The parameter may not be a time (a month, say). The template can still print it and read the other bound.
    return time && placeInDataZone(time, scope);
  });
  scope.window = new WindowCalculator(scope).find(start, end);
  return scope.window;
}

export const hasWindow = (scope: Scope) =>
  scope.option('schedule') !== undefined || scope.option('window') !== undefined;

export const EMPTY_WINDOW = new Fault(
  'empty-window',
  "The run's window is empty, so there is nothing to load.",
  optionHint('skipRun'),
);

/** Returns the window, or throws if it is empty, since `insert overwrite` would then wipe a good partition. */
export function nonEmptyBoundsOf(scope: Scope): WindowBounds {
  const bounds = boundsOf(scope);
  if (bounds.isEmpty) throw EMPTY_WINDOW;
  return bounds;
}
