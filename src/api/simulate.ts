import type { Interval } from '../analysis/intervals.js';
import type { RangeTracker } from '../analysis/range-tracker.js';
import { simulateJob } from '../analysis/simulate-job.js';
import type { RangeWatcher, Simulator } from '../analysis/simulation.js';
import { badOption, type Fault, MacroError, rethrowAsMacroError, type Span } from '../core/errors/index.js';
import { checkSource } from '../core/options/check.js';
import type { Options } from '../core/options/types.js';
import { type EvaluatedMacro, macroOutsideFragments } from '../core/template/evaluated-macro.js';
import { isTable } from '../core/values/index.js';
import { readOptionsFor } from '../guards/target.js';
import type { BackfillRange } from './backfill.js';
import { readSource, type SqlQuery } from './tag.js';

/** A range of text in a template, or in a file that the template includes. */
export interface SourceSpan extends Span {
  readonly file?: string;
}

/** From `start`, up to but not including `end`. */
export interface TimeSpan {
  readonly start: Date;
  readonly end: Date;
}

export interface SimulatedRange {
  /** The columns that the range limits, or else its macros as written. */
  readonly subject: string;
  /** The source text from the range's first macro to its last. */
  readonly span: SourceSpan;
  /** The intervals that no run covers, between the earliest start and the latest end. */
  readonly gaps: TimeSpan[];
  /** The intervals that more than one run covers. */
  readonly overlaps: TimeSpan[];
  /** True if each run reads a single period that touches no other run's. The command does not fail on its gaps. */
  readonly isSample: boolean;
}

export interface Simulation {
  /** The number of runs that were simulated. */
  readonly runs: number;
  /** Each distinct error, with the first run that had it. */
  readonly faults: { readonly at: Date; readonly error: MacroError }[];
  readonly ranges: SimulatedRange[];
  /** The positions of the date macros that could not be analysed. If there are any, gaps may have gone unreported. */
  readonly unread: SourceSpan[];
}

/** Returns the span that covers the macros. A macro in a SQL fragment counts as the macro that inserted it. */
function spanOf(macros: readonly EvaluatedMacro[]): SourceSpan {
  const own = macros.map(macroOutsideFragments);
  const { linked, region } = own[0] as EvaluatedMacro;
  const spans = own.filter((macro) => macro.linked.file === linked.file).map((macro) => macro.linked.node.span);
  const span = { start: linked.node.span.start, end: Math.max(...spans.map(({ end }) => end)) };
  return region?.file ? { ...span, file: region.file.path } : span;
}

export const toTimeSpans = (intervals: readonly Interval[]) =>
  intervals.map(({ start, end }) => ({ start: new Date(start), end: new Date(end) }));

/** Returns the findings for a range, which the library and the command both report. */
export const findingsOf = (range: RangeTracker): Omit<SimulatedRange, 'span'> => ({
  subject: range.subject,
  gaps: toTimeSpans(range.gaps()),
  overlaps: toTimeSpans(range.overlaps.all),
  isSample: range.isSample,
});

/** Maps faults and spans in a job's templates, given by index, to the text that the job was read from. */
export interface JobLocator {
  errorOf(template: number, fault: Fault): MacroError;
  spanIn(template: number, span: Span): Span;
}

export function toSimulation(simulator: Simulator, { errorOf, spanIn }: JobLocator): Simulation {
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
    ranges: simulator.ranges.map((range) => ({ ...findingsOf(range), span: placedSpan(range.template, range.macros) })),
    unread: [...new Map(unread.map((span) => [JSON.stringify(span), span])).values()].sort((a, b) => a.start - b.start),
  };
}

export const singleTemplateLocator = (source: string): JobLocator => ({
  errorOf: (_, fault) => new MacroError(fault, source),
  spanIn: (_, span) => span,
});

/** Simulates a job that has one template. The plan's `dialect` and `guard` say how to read the template. */
export function simulateTemplate(
  template: string | SqlQuery,
  plan: Options & BackfillRange,
  watch?: RangeWatcher,
): Simulator {
  const { source, readOptions } = readSource(template);
  checkSource(source);
  if (!isTable(plan))
    throw badOption('simulate takes the options of a backfill.', 'Give them as { from, to, schedule, timeZone }.');
  return simulateJob([{ source, readOptions: readOptions ?? readOptionsFor(plan) }], plan, { watch });
}

/**
 * Tries a template at each run of a range, as `check` would if it knew the clock, and finds the time that no run loads
 * and the time that several runs load. It takes a backfill's options, and calls no function from `functions`.
 *
 * @example
 * simulate("select * from t where dt = '$<yyyy-mm-dd-1>'", {
 *   dialect: 'hive', schedule: '0 2 * * MON-FRI', timeZone: 'UTC', from: '2024-01-01', to: '2024-12-31',
 * }).ranges[0].gaps.length // 52
 */
export function simulate(template: string | SqlQuery, plan: Options & BackfillRange): Simulation {
  const { source } = readSource(template);
  return rethrowAsMacroError(source, () =>
    toSimulation(simulateTemplate(template, plan), singleTemplateLocator(source)),
  );
}
