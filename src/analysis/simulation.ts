// Implements `simulate`, which dry-runs a job at each scheduled time and tracks the time that its ranges cover.

import {
  badPattern,
  badValue,
  checkLimit,
  clip,
  type Failure,
  Fault,
  LIMITS,
  orNothing,
  toFault,
  Unresolved,
} from '../core/errors/index.js';
import { type Definitions, Scope } from '../core/evaluate/scope.js';
import { NO_OPTIONS } from '../core/options/check.js';
import type { Options } from '../core/options/types.js';
import type { MacroTime } from '../core/split-dates/macro-times.js';
import { type EvaluatedMacro, includeChainOf } from '../core/template/evaluated-macro.js';
import type { LinkedMacro } from '../core/template/linked.js';
import type { Draft } from '../core/template/target.js';
import { TIME } from '../core/values/index.js';
import { definitionsOf, planRuns } from '../language.js';
import { copyOptions } from '../options.js';
import type { Plan } from '../schedules/backfill.js';
import { checkAllOptions, checkJob } from './check.js';
import { DryRunner } from './dry-run.js';
import { findCovered, finestFieldOf, type Interval } from './intervals.js';
import { faultAt, findJobTimes, findSplitDatesAcross, type JobFault, type JobTemplate } from './job.js';
import { RangeTracker } from './range-tracker.js';
import { type RangePlan, RangePlanCache } from './ranges.js';

interface TimedFault {
  readonly at: Date;
  readonly template: number;
  readonly fault: Fault;
}

const HALF_OPEN = 'Compare with >= at the start, and with < at the end.';

function emptyRange(subject: string, plan: RangePlan, printedTimes: readonly MacroTime[]): Fault {
  const bounds = plan.bounds.map((bound) => ({ ...bound, isInclusive: bound.isLower }));
  const hasDates = bounds.every(({ operand }) => finestFieldOf(operand, printedTimes) === 'day');
  const start = `The range of ${clip(subject)} is empty`;
  // In `ts > '2024-03-01' and ts < '2024-03-02'`, the dates are right and the first operator is wrong.
  if (hasDates && findCovered({ ...plan, bounds }, printedTimes)?.length)
    return badValue(`${start} if the column holds dates, and loses the rows at midnight if it holds times.`, HALF_OPEN);
  return badValue(
    `${start} in this run.`,
    "Make the start earlier than the end. Month-to-date starts with -1, DAY, startOf(MONTH), and a month's last day is endOf(MONTH).",
  );
}

function sharedBoundary(subject: string): Fault {
  const reason = `Both bounds of ${clip(subject)} are inclusive, so a row on the boundary is loaded twice.`;
  return new Fault('unsafe-sql', reason, HALF_OPEN);
}

function wrongFolder({ linked }: EvaluatedMacro): Fault {
  const reason = `In this run, the path's ${clip(linked.written)} does not contain the time printed here.`;
  return badPattern(reason, 'Give both macros the same steps.');
}

/** Returns false for a failure that a real run may not have, such as a parameter that was not given. */
const isRealFailure = (failure: Failure) =>
  !(failure instanceof Unresolved) || (failure.why === 'missing' && failure.fault().code !== 'unknown-name');

/** A period that is printed outside SQL, such as the month in `/202403/`. `last` is its last printed time. */
interface PathPeriod {
  readonly last: MacroTime;
  readonly period: Interval;
}

/**
 * Returns true if a path continues from a folder to a much shorter period outside it, as in `/202403/20240229`. Only a
 * period less than half as long as the folder's counts.
 */
function leavesFolder({ last, period: outer }: PathPeriod, { last: { word }, period }: PathPeriod): boolean {
  const isOutside = period.end <= outer.start || period.start >= outer.end;
  const isShort = (period.end - period.start) * 2 < outer.end - outer.start;
  return isOutside && isShort && word === last.word && /[\\/]/.test(last.after);
}

/** A callback that receives the intervals that each run covers, for each range. */
export type RangeWatcher = (range: RangeTracker, atMs: number, intervals: readonly Interval[]) => void;

export class Simulator {
  runs = 0;
  firstMs: number | undefined;
  private readonly found = new Map<string, TimedFault>();
  private readonly trackers = new Map<string, RangeTracker>();
  /** Each time macro with the index of its template. The entry becomes undefined once the macro is found in a range. */
  private readonly unreadMacros = new Map<LinkedMacro, readonly [number, EvaluatedMacro] | undefined>();
  private readonly dryRunners: readonly (DryRunner | undefined)[];
  private readonly checkFaults: readonly JobFault[];
  private readonly definitions: Definitions | undefined;
  private readonly plans = new RangePlanCache();
  private atMs = 0;

  constructor(
    private readonly job: readonly JobTemplate[],
    options: Options,
    private readonly watch?: RangeWatcher,
  ) {
    checkAllOptions(options);
    const { faults, programs } = checkJob(job, { ...options, clock: undefined }, (dryRun, template) => {
      for (const macro of dryRun.draft.macros)
        if (macro.result.origin & TIME && !this.unreadMacros.has(macro.linked))
          this.unreadMacros.set(macro.linked, [template, macro]);
    });
    this.checkFaults = faults;
    this.dryRunners = programs.map((program, index) => program && new DryRunner(program, job[index]?.isTyped));
    this.definitions = definitionsOf(options);
  }

  get faults(): TimedFault[] {
    return [...this.found.values()];
  }

  /** The ranges, in source order. */
  get ranges(): RangeTracker[] {
    const startOf = ({ macros: [first] }: RangeTracker) =>
      includeChainOf(first as EvaluatedMacro).at(-1)?.linked.node.span.start ?? 0;
    return [...this.trackers.values()].sort((a, b) => a.template - b.template || startOf(a) - startOf(b));
  }

  /** The time macros that are in no range. */
  get unread(): (readonly [template: number, EvaluatedMacro])[] {
    return [...this.unreadMacros.values()].filter((each) => each !== undefined);
  }

  /** Simulates the next run, whose clock is in `run`. */
  add(run: Options): void {
    const scope = new Scope(run, NO_OPTIONS, 'trial', this.definitions);
    this.atMs = scope.now();
    this.firstMs ??= this.atMs;
    if (this.runs++ === 0) for (const fault of this.checkFaults) this.report(fault);
    const failures: JobFault[] = [];
    const drafts = this.dryRunners.map((dryRunner, template) => {
      try {
        const dryRun = dryRunner?.run(scope);
        for (const failure of [...(dryRun?.failures.values() ?? []), ...(dryRun?.faults ?? [])])
          if (isRealFailure(failure)) failures.push([template, toFault(failure)]);
        return dryRun?.draft;
      } catch (thrown) {
        failures.push([template, toFault(thrown)]);
        return undefined;
      }
    });
    if (failures.length === 0) failures.push(...findSplitDatesAcross(this.job, drafts, false));
    for (const failure of failures) this.report(failure);
    // A run that fails covers no time.
    if (failures.length === 0) this.trackRanges(drafts);
  }

  /** Records a fault, unless an earlier run had the same kind of fault at the same macro. */
  report([template, fault]: JobFault): void {
    const key = `${template} ${fault.includeChain?.[0]?.file} ${fault.span?.start} ${fault.code} ${fault.code === 'unsafe-sql' ? '' : fault.reason.replace(/\d/g, '')}`;
    if (!this.found.has(key)) this.found.set(key, { at: new Date(this.atMs), template, fault });
  }

  private reportAt({ template, macros }: RangeTracker, fault: Fault, macroIndex = 0): void {
    this.report([template, faultAt(fault, macros.at(macroIndex) as EvaluatedMacro)]);
  }

  private trackRanges(drafts: readonly (Draft | undefined)[]): void {
    const times = findJobTimes(this.job, drafts);
    const { printedTimes, templates } = times;
    const inRun = new Map<RangeTracker, [intervals: Interval[], isSinglePeriod: boolean]>();
    let previous: PathPeriod | undefined;
    for (const [key, plan] of this.plans.get(times)) {
      const intervals = findCovered(plan, printedTimes);
      if (!intervals) continue;
      const template = templates[plan.printedTimes[0] as number] as number;
      const range = this.trackers.get(key) ?? new RangeTracker(template, plan, printedTimes);
      this.trackers.set(key, range);
      for (const index of plan.printedTimes)
        this.unreadMacros.set((printedTimes[index] as MacroTime).macro.linked, undefined);
      const [earlier] = inRun.get(range) ?? [];
      inRun.set(range, [earlier?.concat(intervals) ?? intervals, !earlier && plan.items.length === 1]);
      if (intervals.length === 0 && !plan.isOptional)
        this.reportAt(range, emptyRange(range.subject, plan, printedTimes));
      const [period] = plan.subject === undefined && plan.items.length === 1 ? intervals : [];
      const current = period && { last: printedTimes[plan.printedTimes.at(-1) as number] as MacroTime, period };
      if (previous && current && leavesFolder(previous, current))
        this.reportAt(range, wrongFolder(previous.last.macro));
      previous = current;
    }
    for (const [range, [intervals, isSinglePeriod]] of inRun) {
      this.watch?.(range, this.atMs, intervals);
      if (range.add(intervals, isSinglePeriod)) this.reportAt(range, sharedBoundary(range.subject), -1);
    }
  }
}

interface Observers {
  readonly watch?: RangeWatcher | undefined;
  /** Receives the number of runs tried so far, at the start and after each run. */
  readonly progress?: (runs: number) => void;
}

/** Dry-runs the job at each run of the plan, oldest first, and returns the simulator that holds the findings. */
export function simulateJob(job: readonly JobTemplate[], plan: Plan, { watch, progress }: Observers = {}): Simulator {
  const runsInOrder = () => planRuns({ ...copyOptions(plan), order: 'oldest' });
  const runs = runsInOrder();
  // Check the limit first, because counting the runs takes a tenth of the time of simulating them.
  let count = 0;
  orNothing(() => {
    for (const _ of runsInOrder()) if (++count > LIMITS.runs.most) break;
  });
  checkLimit('runs', count);
  const { from: _from, to: _to, every, ...options } = copyOptions(plan);
  const schedule = every === undefined ? options.schedule : { every, from: 0 };
  const simulator = new Simulator(job, { ...options, schedule }, watch);
  progress?.(0);
  try {
    for (const run of runs) {
      simulator.add(run);
      progress?.(simulator.runs);
    }
  } catch (thrown) {
    const fault = toFault(thrown);
    if (simulator.runs === 0) throw fault;
    // The schedule has reached a year that its calendar does not cover.
    simulator.report([0, fault]);
  }
  return simulator;
}
