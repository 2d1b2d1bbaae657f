// Tries a job at each of its runs, and follows what its ranges cover between them.
import { badValue, clip, type Failure, Fault, toFault, Unresolved } from '../core/errors/index.js';
import { type Definitions, Scope } from '../core/evaluate/scope.js';
import { NO_OPTIONS } from '../core/options/check.js';
import type { Options } from '../core/options/types.js';
import type { MacroTime } from '../core/split-dates/macro-times.js';
import { type EvaluatedMacro, includeChainOf, withSourceLocation } from '../core/template/evaluated-macro.js';
import type { LinkedMacro } from '../core/template/linked.js';
import type { Draft } from '../core/template/target.js';
import { TIME } from '../core/values/index.js';
import { definitionsOf } from '../language.js';
import { checkAllOptions, checkJob } from './check.js';
import { DryRunner } from './dry-run.js';
import type { Interval } from './intervals.js';
import { type JobFault, type JobTemplate, printedTimesOfJob, splitsAcross } from './job.js';
import { timeNamedBy } from './named-time.js';
import { Plans } from './plans.js';
import { RangeTracker } from './range-tracker.js';

interface TimedFault {
  readonly atMs: number;
  readonly template: number;
  readonly fault: Fault;
}

const emptyRange = (subject: string) =>
  badValue(
    `The range of ${clip(subject)} is empty in this run.`,
    "Take both bounds from one day. Month-to-date starts with -1, DAY, startOf(MONTH), and a month's last day is endOf(MONTH).",
  );

const sharedBoundary = (subject: string) =>
  new Fault(
    'unsafe-sql',
    `Both bounds of ${clip(subject)} count, so a row on the boundary is loaded twice.`,
    'Compare with >= at the start, and with < at the end.',
  );

const wrongFolder = ({ linked }: EvaluatedMacro) =>
  new Fault(
    'pattern',
    `In this run, the path's ${clip(linked.written)} does not hold this time.`,
    'Give both the same steps.',
  );

/** A parameter that is missing here may be given to the real run. */
const isRealFailure = (failure: Failure) =>
  !(failure instanceof Unresolved) || (failure.why === 'missing' && failure.fault().code !== 'unknown-name');

/** A period that plain text spells. */
interface Spelling {
  readonly last: MacroTime;
  readonly period: Interval;
}

/** Whether a path goes on from a folder to a shorter period that is outside it. A week may well reach into the next month. */
function leaves({ last, period: outer }: Spelling, { last: { word }, period }: Spelling): boolean {
  const isOutside = period.end <= outer.start || period.start >= outer.end;
  return (
    isOutside &&
    word === last.word &&
    /[\\/]/.test(last.after) &&
    (period.end - period.start) * 2 < outer.end - outer.start
  );
}

/** Is told what each run names of each range. */
export type RangeWatcher = (range: RangeTracker, atMs: number, named: readonly Interval[]) => void;

export class Simulator {
  runs = 0;
  firstMs: number | undefined;
  private readonly found = new Map<string, TimedFault>();
  private readonly followed = new Map<string, RangeTracker>();
  /** Each time macro, with its template, until it is found in a range. */
  private readonly times = new Map<LinkedMacro, readonly [number, EvaluatedMacro] | undefined>();
  private readonly dryRunner: readonly (DryRunner | undefined)[];
  private readonly checked: readonly JobFault[];
  private readonly definitions: Definitions | undefined;
  private readonly plans = new Plans();
  private atMs = 0;

  constructor(
    private readonly job: readonly JobTemplate[],
    options: Options,
    private readonly watch?: RangeWatcher,
  ) {
    checkAllOptions(options);
    const { faults, programs } = checkJob(job, { ...options, clock: undefined }, (dryRun, template) => {
      for (const macro of dryRun.draft.macros)
        if (macro.result.origin & TIME && !this.times.has(macro.linked))
          this.times.set(macro.linked, [template, macro]);
    });
    this.checked = faults;
    this.dryRunner = programs.map((program, index) => program && new DryRunner(program, job[index]?.isTyped));
    this.definitions = definitionsOf(options);
  }

  get faults(): TimedFault[] {
    return [...this.found.values()];
  }

  /** In the order that they are written. */
  get ranges(): RangeTracker[] {
    const startOf = ({ macros: [first] }: RangeTracker) =>
      includeChainOf(first as EvaluatedMacro).at(-1)?.linked.node.span.start ?? 0;
    return [...this.followed.values()].sort((a, b) => a.template - b.template || startOf(a) - startOf(b));
  }

  /** The time macros that are in no range. */
  get unread(): (readonly [template: number, EvaluatedMacro])[] {
    return [...this.times.values()].filter((each) => each !== undefined);
  }

  /** Takes the next run. */
  add(run: Options): void {
    const scope = new Scope(run, NO_OPTIONS, 'trial', this.definitions);
    this.atMs = scope.now();
    this.firstMs ??= this.atMs;
    if (this.runs++ === 0) for (const fault of this.checked) this.report(fault);
    const failures: JobFault[] = [];
    const drafts = this.dryRunner.map((dryRunner, template) => {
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
    if (failures.length === 0) failures.push(...splitsAcross(this.job, drafts, false));
    for (const failure of failures) this.report(failure);
    // A run that fails names nothing.
    if (failures.length === 0) this.follow(drafts);
  }

  /** Notes the first run that has a fault of this kind at this macro. */
  report([template, fault]: JobFault): void {
    const key = `${template} ${fault.way?.[0]?.file} ${fault.span?.start} ${fault.code} ${fault.code === 'unsafe-sql' ? '' : fault.reason.replace(/\d/g, '')}`;
    if (!this.found.has(key)) this.found.set(key, { atMs: this.atMs, template, fault });
  }

  private reportAt({ template }: RangeTracker, macro: EvaluatedMacro | undefined, fault: Fault): void {
    this.report([template, toFault(withSourceLocation(fault, macro as EvaluatedMacro))]);
  }

  private follow(drafts: readonly (Draft | undefined)[]): void {
    const { printedTimes, indexedDrafts, templateAt } = printedTimesOfJob(this.job, drafts);
    const inRun = new Map<RangeTracker, Interval[]>();
    let before: Spelling | undefined;
    for (const [key, plan] of this.plans.of(indexedDrafts, printedTimes)) {
      const named = timeNamedBy(plan, printedTimes);
      if (!named) continue;
      const range =
        this.followed.get(key) ?? new RangeTracker(templateAt(plan.printedTimes[0] as number), plan, printedTimes);
      this.followed.set(key, range);
      for (const index of plan.printedTimes) this.times.set((printedTimes[index] as MacroTime).macro.linked, undefined);
      inRun.set(range, inRun.get(range)?.concat(named) ?? named);
      if (named.length === 0 && !plan.isOptional) this.reportAt(range, range.macros[0], emptyRange(range.subject));
      const [period] = plan.subject === undefined && plan.items.length === 1 ? named : [];
      const spelling = period && { last: printedTimes[plan.printedTimes.at(-1) as number] as MacroTime, period };
      if (before && spelling && leaves(before, spelling))
        this.reportAt(range, range.macros[0], wrongFolder(before.last.macro));
      before = spelling;
    }
    for (const [range, named] of inRun) {
      this.watch?.(range, this.atMs, named);
      if (range.add(named)) this.reportAt(range, range.macros.at(-1), sharedBoundary(range.subject));
    }
  }
}
