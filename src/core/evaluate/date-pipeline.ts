// Evaluates every date macro, in any syntax: takes a start time, applies steps in order, and formats the result.
// `$<yyyymmdd-1>` starts from the clock, has one step (shift by -1 day), and has the format `yyyyMMdd`.

import { addFocus, badValue, orNothing, type Span } from '../errors/index.js';
import { workdaysOf } from '../options/calendar.js';
import { shapeOf } from '../split-dates/shape.js';
import type { EdgeStep, Output } from '../syntax/nodes.js';
import { createTime, nanosOf } from '../time/exact-time.js';
import { formatterFor, yearAndWeekFormatter } from '../time/pattern/format.js';
import { parsePattern, showsOffset } from '../time/pattern/pattern.js';
import { isVague, periodNamedBy } from '../time/pattern/period.js';
import { readByPattern } from '../time/pattern/read.js';
import { bucketsOf, checkBucket } from '../time/series.js';
import { dayOfPeriod, endOf, nthOfMonth, shift, shiftAmong, startOf } from '../time/steps.js';
import { isWallTime } from '../time/time-text.js';
import { UNITS, type Unit } from '../time/units.js';
import { SECOND_MS } from '../time/wall.js';
import { endOfGap, toInstant, toInstantNear, toWall, UNKNOWN_ZONE, type Zone, zoneNamed } from '../time/zone.js';
import { newList } from '../util/allocation.js';
import { asTime, CONSTANT, type Origin, PARTIAL_DATE, SAMPLE, TIME, toTime } from '../values/index.js';
import { fiscalCalendarOf, measureOf } from './fiscal.js';
import { type ResolvedStep, Result, type TimeOrigin } from './result.js';
import type { Scope } from './scope.js';

type Print = (zone: Zone, epochMs: number, nanos: number, scope: Scope) => unknown;

/**
 * A dry run uses this date when it has no clock. Every field after the year is 08 or 09, which exposes places where
 * YAML or a shell would misread a leading zero.
 */
const SAMPLE_WALL_MS = Date.UTC(2024, 7, 9, 8, 9, 8);

/** Replaces a start time that a dry run does not know. */
export const SAMPLE_TIME = new Result(new Date(SAMPLE_WALL_MS), TIME | SAMPLE);

/** Returns the first or last millisecond of the period that contains `epochMs`, such as its month or its 15 minutes. */
function findPeriodEdge({ kind, period, size }: EdgeStep<number>, zone: Zone, epochMs: number, scope: Scope): number {
  const unit = measureOf(period, scope);
  if (size !== undefined) checkBucket(size, period, 'value');
  if (size === undefined || !('sizeMs' in unit)) return (kind === 'startOf' ? startOf : endOf)(zone, epochMs, unit);
  toWall(zone, epochMs);
  const buckets = bucketsOf(size, unit.sizeMs, zone);
  return kind === 'startOf' ? (buckets.floor(epochMs) as number) : (buckets.next(epochMs) as number) - 1;
}

/** Returns a printer that formats a time by `pattern`, such as `yyyyMMdd000000`, and converts that to epoch seconds. */
function epochSecondsPrinter(pattern: string): Print {
  const print = formatterFor(pattern);
  const fourteenDigits = parsePattern('yyyyMMddHHmmss');
  return (zone, epochMs) => {
    const parsed = readByPattern(fourteenDigits, print(zone, epochMs), () => 0);
    if (!isWallTime(parsed)) {
      const hint = "Check the pattern's literal digits. For a month's last day, use month_end(…).";
      throw badValue('The pattern prints a time that does not exist.', hint);
    }
    // If the pattern keeps the hour and daylight saving repeats that hour, use the same occurrence as the input.
    if (pattern.includes('H')) return toInstantNear(zone, parsed.wallMs, epochMs) / SECOND_MS;
    return toInstant(zone, parsed.wallMs, endOfGap) / SECOND_MS;
  };
}

/** Returns `epochMs`, or throws if it is outside the supported years, which `toWall` checks. */
function checkRange(zone: Zone, epochMs: number): number {
  toWall(zone, epochMs);
  return epochMs;
}

function printerOf(output: Output, hasOwnZone: boolean): Print {
  switch (output.kind) {
    case 'format':
      return formatterFor(output.pattern);
    case 'milliseconds':
      return checkRange;
    case 'seconds':
      return (zone, epochMs) => Math.floor(checkRange(zone, epochMs) / SECOND_MS);
    case 'date':
      return (zone, epochMs, nanos) => createTime(checkRange(zone, epochMs), nanos, hasOwnZone ? zone : undefined);
    case 'fiscal':
      return (zone, epochMs, _, scope) => fiscalCalendarOf(scope).numberOf(output.part, toWall(zone, epochMs));
    case 'yearAndWeek':
      return yearAndWeekFormatter(output.firstDay, output.separator);
    case 'printedSeconds':
      return epochSecondsPrinter(output.pattern);
  }
}

/** Returns the time after one step. A sample time skips workday steps, as the calendar may not cover its year. */
type ApplyStep = (zone: Zone, epochMs: number, scope: Scope, isSample: boolean) => number;

/** A step that changes the time. `zone` comes from the last `zone(…)` step before it, if there is one. */
class LinkedStep {
  constructor(
    readonly apply: ApplyStep,
    readonly zone: Zone | undefined,
    readonly span: Span | undefined,
  ) {}
}

function linkWorkdayStep(move: typeof shiftAmong, amount: number, days?: ResolvedStep['days']): ApplyStep {
  return (zone, epochMs, scope, isSample) => {
    const counted = days ?? workdaysOf(scope.option('calendar'));
    return isSample ? epochMs : move(zone, epochMs, amount, counted);
  };
}

function linkStep(step: Exclude<ResolvedStep, { kind: 'zone' }>): ApplyStep {
  if (step.kind === 'dayOf') return (zone, epochMs) => dayOfPeriod(zone, epochMs, step);
  if (step.kind === 'workday') return linkWorkdayStep(nthOfMonth, step.amount);
  if (step.kind !== 'shift') return (zone, epochMs, scope) => findPeriodEdge(step, zone, epochMs, scope);
  const { amount, unit } = step;
  if (unit === 'workday') return linkWorkdayStep(shiftAmong, amount, step.days);
  const measure = UNITS[unit];
  if ('of' in measure) return (zone, epochMs, scope) => shift(zone, epochMs, amount, measureOf(unit, scope));
  return (zone, epochMs) => shift(zone, epochMs, amount, measure);
}

/** Applies date steps in order, and formats the result. */
export class DatePipeline {
  private readonly linkedSteps = newList<LinkedStep>();
  /** The zone of the last `zone(…)` step, in which the result is printed. */
  private readonly lastZone: Zone | undefined;
  private readonly print: Print;
  private readonly origin: Origin;
  /** True if the result keeps the start time's digits below the millisecond. A `startOf` or `endOf` step drops them. */
  private readonly keepsNanos: boolean;

  constructor(
    private readonly steps: readonly ResolvedStep[],
    private readonly output: Output,
    private readonly customPrint?: Print,
  ) {
    let zone: Zone | undefined;
    for (const step of steps) {
      if (step.kind === 'zone') zone = step.name === UNKNOWN_ZONE.name ? UNKNOWN_ZONE : zoneNamed(step.name);
      else this.linkedSteps.push(new LinkedStep(linkStep(step), zone, step.span));
    }
    this.lastZone = zone;
    this.origin = shapeOf(output)?.parents.length ? PARTIAL_DATE : CONSTANT;
    this.keepsNanos = !steps.some(({ kind }) => kind === 'startOf' || kind === 'endOf');
    this.print = customPrint ?? printerOf(output, zone !== undefined);
  }

  /** Starts from the run's planned time. `inputs` is the origin of the steps' amounts, such as `n` in `-$<n>`. */
  fromClock(scope: Scope, inputs = CONSTANT): Result {
    if (scope.hasNoClock || inputs & SAMPLE) return this.fromSample(scope, 'clock', inputs);
    const zone = scope.zone();
    const startMs = scope.now(zone);
    const epochMs = this.applySteps(zone, startMs, scope, false);
    return this.toResult(scope, 'clock', startMs, this.steps, epochMs, inputs, scope.nowNanos());
  }

  /** Starts from a Date, or from what `readStart` returns. `name` is the parameter that supplied the time, if any. */
  from(scope: Scope, { value, origin, time }: Result, name?: string, inputs = CONSTANT): Result {
    // Text that was printed in another zone, such as an item of dates(…, zone(UTC)), stays in that zone.
    const zoneStep = time && zoneStepOf(time);
    if (zoneStep) {
      const pipeline = new DatePipeline([zoneStep, ...this.steps], this.output, this.customPrint);
      return pipeline.from(scope, new Result(value, origin), name, inputs);
    }
    const zone = scope.zone();
    // If the start is a Date that another pipeline returned, it has not been rounded by a format. So the steps of both
    // pipelines are recorded as one sequence.
    const before = time?.output.kind === 'date' && time.zone === zone ? time : undefined;
    const [start, steps] = before ? [before.start, [...before.steps, ...this.steps]] : [name, this.steps];
    const origins = origin | inputs;
    if (origins & SAMPLE || zone === UNKNOWN_ZONE) return this.fromSample(scope, start, origins, steps);
    const date = value as Date;
    const epochMs = this.applySteps(zone, date.getTime(), scope, false);
    return this.toResult(scope, start, before?.startMs ?? date.getTime(), steps, epochMs, origins, nanosOf(date));
  }

  /** Returns the sample date for a dry run. The steps are applied only to find errors, and their result is dropped. */
  private fromSample(scope: Scope, start: string | undefined, inputs: Origin, steps = this.steps): Result {
    const zone = this.lastZone ?? scope.zone();
    toWall(zone, this.applySteps(scope.zone(), SAMPLE_WALL_MS, scope, true));
    return this.toResult(scope, start, SAMPLE_WALL_MS, steps, toInstant(zone, SAMPLE_WALL_MS), inputs | SAMPLE);
  }

  private applySteps(zone: Zone, startMs: number, scope: Scope, isSample: boolean): number {
    let epochMs = startMs;
    for (let index = 0; index < this.linkedSteps.length; index++) {
      const step = this.linkedSteps[index] as LinkedStep;
      try {
        epochMs = step.apply(step.zone ?? zone, epochMs, scope, isSample);
      } catch (thrown) {
        throw addFocus(thrown, step.span);
      }
    }
    return epochMs;
  }

  private toResult(
    scope: Scope,
    start: string | undefined,
    startMs: number,
    steps: readonly ResolvedStep[],
    epochMs: number,
    inputs: Origin,
    nanos = 0,
  ): Result {
    const zone = this.lastZone ?? scope.zone();
    const time = { start, startMs, steps, epochMs, zone, output: this.output };
    const value = this.print(zone, epochMs, this.keepsNanos ? nanos : 0, scope);
    return new Result(value, asTime(inputs) | this.origin, time);
  }
}

export const AS_DATE = { kind: 'date' } as const;
export const asFormat = (pattern: string) => ({ kind: 'format', pattern }) as const;
export const shiftBy = (amount: number, unit: Unit): ResolvedStep => ({ kind: 'shift', amount, unit });

const NO_STEPS = new DatePipeline([], AS_DATE);

/** Returns a time as a result to which more steps can be applied. The default is the run's planned time. */
export function dateFrom(time: Date | undefined, scope: Scope, name?: string, origin = CONSTANT): Result {
  return time ? NO_STEPS.from(scope, new Result(time, origin), name) : NO_STEPS.fromClock(scope);
}

/** Returns the last `zone(…)` step of a time that was printed as text without its offset. */
function zoneStepOf({ steps, output }: TimeOrigin): ResolvedStep | undefined {
  const step = output.kind === 'format' ? steps.findLast(({ kind }) => kind === 'zone') : undefined;
  return step && output.kind === 'format' && !showsOffset(parsePattern(output.pattern)) ? step : undefined;
}

/**
 * Converts the value of a result to a Date, or throws. If the library printed the text, the Date is the start of the
 * printed period, in the zone that it was printed in. For example, `202403` from `$<yyyymm>` gives midnight on 1 March
 * 2024.
 */
export function readStart(start: Result, scope: Scope, takesMonth = false): Result {
  const { value, origin, time } = start;
  if (origin & SAMPLE) return start;
  // In `#{…}`, a macro that prints 20240301 gives a number.
  if (typeof value === 'object' || time?.output.kind !== 'format')
    return start.with(toTime(value, scope.zone(), takesMonth));
  const pattern = parsePattern(time.output.pattern);
  // The text of a vague pattern such as `yyyy-MM-W` looks like a date, so the error for that pattern must stand.
  const period = isVague(pattern) ? periodNamedBy(pattern) : orNothing(() => periodNamedBy(pattern));
  if (!period) return start.with(toTime(value, time.zone, takesMonth));
  return start.with(new Date(startOf(time.zone, time.epochMs, measureOf(period, scope))));
}
