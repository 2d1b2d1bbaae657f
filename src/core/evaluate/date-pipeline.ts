// The one evaluator of time, for every spelling, flavor and built-in: a start, steps and an output.

import { badValue, pointed, type Span } from '../errors/index.js';
import { workdaysOf } from '../options/calendar.js';
import { shapeOf } from '../split-dates/shape.js';
import type { EdgeStep, Output } from '../syntax/nodes.js';
import { endOfGap, toInstant, toInstantNear, toWall } from '../time/instant.js';
import { formatterFor, yearAndWeekFormatter } from '../time/pattern/format.js';
import { parsePattern } from '../time/pattern/pattern.js';
import { readByPattern } from '../time/pattern/read.js';
import { bucketsOf, checkBucket } from '../time/series.js';
import { dayOfPeriod, endOf, nthOfMonth, shift, shiftAmong, startOf } from '../time/steps.js';
import { UNITS, type Unit } from '../time/units.js';
import { SECOND_MS } from '../time/wall.js';
import { UNKNOWN_ZONE, type Zone, zoneNamed } from '../time/zone.js';
import { asTime, CONSTANT, dateIn, type Origin, PARTIAL_DATE, SAMPLE, TIME, toEpochMs } from '../values/index.js';
import { fiscalCalendarOf, measureOf } from './fiscal.js';
import { type Move, Result } from './result.js';
import type { Scope } from './scope.js';

export type Print = (zone: Zone, epochMs: number, scope: Scope) => unknown;

/** What a trial prints for a time that it does not know. Each field has the leading zero that trips a reader. */
const SAMPLE_WALL_MS = Date.UTC(2024, 7, 9, 8, 9, 8);

/** Stands for a start that a trial does not know. */
export const SAMPLE_TIME = new Result(new Date(SAMPLE_WALL_MS), TIME | SAMPLE);

function edgeOf({ kind, period, size }: EdgeStep<number>, zone: Zone, epochMs: number, scope: Scope): number {
  const unit = measureOf(period, scope);
  if (size !== undefined) checkBucket(size, period, 'value');
  if (size === undefined || !('sizeMs' in unit)) return (kind === 'startOf' ? startOf : endOf)(zone, epochMs, unit);
  toWall(zone, epochMs);
  const buckets = bucketsOf(size, unit.sizeMs, zone);
  return kind === 'startOf' ? (buckets.floor(epochMs) as number) : (buckets.next(epochMs) as number) - 1;
}

function printedSeconds(pattern: string): Print {
  const print = formatterFor(pattern);
  const fourteenDigits = parsePattern('yyyyMMddHHmmss');
  return (zone, epochMs) => {
    const reading = readByPattern(fourteenDigits, print(zone, epochMs), () => 0);
    if (typeof reading !== 'object') {
      const hint = "Check the pattern's literal digits. For a month's last day, use month_end(…).";
      throw badValue('The pattern prints a time that does not exist.', hint);
    }
    const { wallMs } = reading;
    // An hour that the clock itself supplies stays on the clock's side of a repeated hour.
    return (
      (pattern.includes('H') ? toInstantNear(zone, wallMs, epochMs) : toInstant(zone, wallMs, endOfGap)) / SECOND_MS
    );
  };
}

const inRange =
  (print: Print): Print =>
  (zone, epochMs, scope) => {
    toWall(zone, epochMs);
    return print(zone, epochMs, scope);
  };

function printerOf(output: Output, hasOwnZone: boolean): Print {
  switch (output.kind) {
    case 'format':
      return formatterFor(output.pattern);
    case 'milliseconds':
      return inRange((_, epochMs) => epochMs);
    case 'seconds':
      return inRange((_, epochMs) => Math.floor(epochMs / SECOND_MS));
    case 'date':
      return inRange(hasOwnZone ? dateIn : (_, epochMs) => new Date(epochMs));
    case 'fiscal':
      return (zone, epochMs, scope) => fiscalCalendarOf(scope).numberOf(output.part, toWall(zone, epochMs));
    case 'yearAndWeek':
      return yearAndWeekFormatter(output.firstDay, output.separator);
    case 'printedSeconds':
      return printedSeconds(output.pattern);
  }
}

type Mover = (zone: Zone, epochMs: number, scope: Scope, isSample: boolean) => number;

/** A step that moves the time, in the zone of the last `zone(…)` before it. */
interface Leg {
  readonly move: Mover;
  readonly zone: Zone | undefined;
  readonly span: Span | undefined;
}

function moverOf(step: Exclude<Move, { kind: 'zone' }>): Mover {
  if (step.kind === 'dayOf')
    return (zone, epochMs) => dayOfPeriod(zone, epochMs, { ...step, unit: UNITS[step.period] });
  if (step.kind === 'workday') {
    return (zone, epochMs, scope, isSample) => {
      const workdays = workdaysOf(scope.option('calendar'));
      return isSample ? epochMs : nthOfMonth(zone, epochMs, step.amount, workdays);
    };
  }
  if (step.kind !== 'shift') return (zone, epochMs, scope) => edgeOf(step, zone, epochMs, scope);
  const { amount, unit } = step;
  if (unit === 'workday') {
    return (zone, epochMs, scope, isSample) => {
      const counted = step.days ?? workdaysOf(scope.option('calendar'));
      return isSample ? epochMs : shiftAmong(zone, epochMs, amount, counted);
    };
  }
  const measure = UNITS[unit];
  if ('of' in measure) return (zone, epochMs, scope) => shift(zone, epochMs, amount, measureOf(unit, scope));
  return (zone, epochMs) => shift(zone, epochMs, amount, measure);
}

/** Takes steps from a start, and prints where they lead. */
export class DatePipeline {
  private readonly legs: Leg[] = [];
  private readonly lastZone: Zone | undefined;
  private readonly print: Print;
  private readonly origin: Origin;

  constructor(
    private readonly steps: readonly Move[],
    private readonly output: Output,
    print?: Print,
  ) {
    let zone: Zone | undefined;
    for (const step of steps) {
      if (step.kind === 'zone') zone = step.name === UNKNOWN_ZONE.name ? UNKNOWN_ZONE : zoneNamed(step.name);
      else this.legs.push({ move: moverOf(step), zone, span: step.span });
    }
    this.lastZone = zone;
    this.origin = shapeOf(output)?.parents.length ? PARTIAL_DATE : CONSTANT;
    this.print = print ?? printerOf(output, zone !== undefined);
  }

  /** @param inputs The origin of the steps' amounts. */
  fromClock(scope: Scope, inputs = CONSTANT): Result {
    if (scope.isTimeless || inputs & SAMPLE) return this.sample(scope, 'clock', inputs);
    const zone = scope.zone();
    const startMs = scope.now(zone);
    return this.arrive(scope, 'clock', startMs, this.steps, this.walk(zone, startMs, scope, false), inputs);
  }

  /** @param name What the start is called. */
  from(scope: Scope, { value, origin, time }: Result, name?: string, inputs = CONSTANT): Result {
    const zone = scope.zone();
    // A Date holds the whole of the time that it came from, so these steps go on from that one's.
    const before = time?.output.kind === 'date' && time.zone === zone ? time : undefined;
    const [start, steps] = before ? [before.start, [...before.steps, ...this.steps]] : [name, this.steps];
    if ((origin | inputs) & SAMPLE || zone === UNKNOWN_ZONE) return this.sample(scope, start, origin | inputs, steps);
    const fromMs = toEpochMs(value, zone);
    const epochMs = this.walk(zone, fromMs, scope, false);
    return this.arrive(scope, start, before?.startMs ?? fromMs, steps, epochMs, origin | inputs);
  }

  /** The steps are taken only to find their faults. */
  private sample(scope: Scope, start: string | undefined, inputs: Origin, steps = this.steps): Result {
    const zone = this.lastZone ?? scope.zone();
    toWall(zone, this.walk(scope.zone(), SAMPLE_WALL_MS, scope, true));
    return this.arrive(scope, start, SAMPLE_WALL_MS, steps, toInstant(zone, SAMPLE_WALL_MS), inputs | SAMPLE);
  }

  private walk(zone: Zone, startMs: number, scope: Scope, isSample: boolean): number {
    let epochMs = startMs;
    for (let index = 0; index < this.legs.length; index++) {
      const leg = this.legs[index] as Leg;
      try {
        epochMs = leg.move(leg.zone ?? zone, epochMs, scope, isSample);
      } catch (thrown) {
        throw pointed(thrown, leg.span);
      }
    }
    return epochMs;
  }

  private arrive(
    scope: Scope,
    start: string | undefined,
    startMs: number,
    steps: readonly Move[],
    epochMs: number,
    inputs: Origin,
  ): Result {
    const zone = this.lastZone ?? scope.zone();
    const time = { start, startMs, steps, epochMs, zone, output: this.output };
    return new Result(this.print(zone, epochMs, scope), asTime(inputs) | this.origin, time);
  }
}

export const AS_DATE = { kind: 'date' } as const;
export const asFormat = (pattern: string) => ({ kind: 'format', pattern }) as const;
export const shiftBy = (amount: number, unit: Unit): Move => ({ kind: 'shift', amount, unit });

const STAY = new DatePipeline([], AS_DATE);

/** An instant as a Date that steps can go on from. Without one, it is the clock's. */
export function dateFrom(epochMs: number | undefined, scope: Scope, name?: string, origin = CONSTANT): Result {
  if (epochMs === undefined) return STAY.fromClock(scope);
  return STAY.from(scope, new Result(new Date(epochMs), origin), name);
}
