import type { Interval } from '../analysis/intervals.js';
import type { JobTemplate } from '../analysis/job.js';
import { type RangeWatcher, Simulator } from '../analysis/simulation.js';
import {
  badOption,
  checkLimit,
  type Fault,
  LIMITS,
  MacroError,
  orNothing,
  rethrowAsMacroError,
  type Span,
  toFault,
} from '../core/errors/index.js';
import { checkSource } from '../core/options/check.js';
import type { Options } from '../core/options/types.js';
import { type EvaluatedMacro, macroOutsideFragments } from '../core/template/evaluated-macro.js';
import { isTable } from '../core/values/index.js';
import { readOptionsFor } from '../guards/target.js';
import { copyOptions } from '../options.js';
import { type BackfillRange, type Plan, runsOf } from './backfill.js';

/** A stretch of a template, or of a file that it includes. */
export interface SourceSpan extends Span {
  readonly file?: string;
}

/** From `start`, up to but not including `end`. */
export interface TimeSpan {
  readonly start: Date;
  readonly end: Date;
}

export interface SimulatedRange {
  /** The columns, or the macros as written. */
  readonly subject: string;
  /** From its first macro to its last. */
  readonly span: SourceSpan;
  /** The time, between its first start and its last end, that no run names. */
  readonly gaps: TimeSpan[];
  /** The time that several runs name. */
  readonly overlaps: TimeSpan[];
}

export interface Simulation {
  /** How many were tried. */
  readonly runs: number;
  /** The first run of each distinct fault. */
  readonly faults: { readonly at: Date; readonly error: MacroError }[];
  readonly ranges: SimulatedRange[];
  /** The time macros that are in no range, of which nothing has been shown. */
  readonly unread: SourceSpan[];
}

interface Observers {
  readonly watch?: RangeWatcher | undefined;
  /** Is told how many runs have been tried, at the start and after each. */
  readonly progress?: (runs: number) => void;
}

/** Takes each run of a plan in turn. */
export function simulateJob(job: readonly JobTemplate[], plan: Plan, { watch, progress }: Observers = {}): Simulator {
  const runsInOrder = () => runsOf({ ...copyOptions(plan), order: 'oldest' });
  const runs = runsInOrder();
  // Counting them takes a tenth of the time of trying them.
  let count = 0;
  orNothing(() => {
    for (const _ of runsInOrder()) if (++count > LIMITS.runs.most) break;
  });
  checkLimit('runs', count);
  const { from: _from, to: _to, every, ...options } = copyOptions(plan);
  const simulator = new Simulator(
    job,
    every === undefined ? options : { ...options, schedule: { every, from: 0 } },
    watch,
  );
  progress?.(0);
  try {
    for (const run of runs) {
      simulator.add(run);
      progress?.(simulator.runs);
    }
  } catch (thrown) {
    const fault = toFault(thrown);
    if (simulator.runs === 0) throw fault;
    // The schedule itself has run out of its calendar.
    simulator.report([0, fault]);
  }
  return simulator;
}

/** One in a fragment stands at the macro that brought that in. */
function spanOf(macros: readonly EvaluatedMacro[]): SourceSpan {
  const own = macros.map(macroOutsideFragments);
  const { linked, region } = own[0] as EvaluatedMacro;
  const spans = own.filter((macro) => macro.linked.file === linked.file).map((macro) => macro.linked.node.span);
  const span = { start: linked.node.span.start, end: Math.max(...spans.map(({ end }) => end)) };
  return region?.file ? { ...span, file: region.file.path } : span;
}

export const asDates = (intervals: readonly Interval[]) =>
  intervals.map(({ start, end }) => ({ start: new Date(start), end: new Date(end) }));

/** How a job's templates lie in the text that it was read from. */
export interface Placing {
  errorOf(template: number, fault: Fault): MacroError;
  spanIn(template: number, span: Span): Span;
}

export function simulationOf(simulator: Simulator, { errorOf, spanIn }: Placing): Simulation {
  const placedSpan = (template: number, macros: readonly EvaluatedMacro[]) => {
    const span = spanOf(macros);
    return span.file === undefined ? spanIn(template, span) : span;
  };
  const unread = simulator.unread.map(([template, macro]) => placedSpan(template, [macro]));
  return {
    runs: simulator.runs,
    faults: simulator.faults.map(({ atMs, template, fault }) => ({
      at: new Date(atMs),
      error: errorOf(template, fault),
    })),
    ranges: simulator.ranges.map((range) => ({
      subject: range.subject,
      span: placedSpan(range.template, range.macros),
      gaps: asDates(range.gaps()),
      overlaps: asDates(range.overlaps.all),
    })),
    unread: [...new Map(unread.map((span) => [JSON.stringify(span), span])).values()].sort((a, b) => a.start - b.start),
  };
}

export const placingIn = (source: string): Placing => ({
  errorOf: (_, fault) => new MacroError(fault, source),
  spanIn: (_, span) => span,
});

/** For a template on its own, which the plan says how to read. */
export function simulateAlone(source: string, plan: Options & BackfillRange, watch?: RangeWatcher): Simulator {
  checkSource(source);
  if (!isTable(plan))
    throw badOption('simulate takes the options of a backfill.', 'Give them as { from, to, schedule, timeZone }.');
  return simulateJob([{ source, readOptions: readOptionsFor(plan) }], plan, { watch });
}

/**
 * Tries a template at each run of a range, as `check` would if it knew the clock, and finds the time that no run loads
 * and the time that several do. It takes a backfill's options, and calls none of the host's functions.
 *
 * @example
 * simulate("select * from t where dt = '$<yyyy-mm-dd-1>'", {
 *   dialect: 'hive', schedule: '0 2 * * MON-FRI', timeZone: 'UTC', from: '2024-01-01', to: '2024-12-31',
 * }).ranges[0].gaps.length // 52
 */
export function simulate(source: string, plan: Options & BackfillRange): Simulation {
  return rethrowAsMacroError(source, () => simulationOf(simulateAlone(source, plan), placingIn(source)));
}
