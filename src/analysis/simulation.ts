// Tries a job at each of its runs, and follows what its ranges cover between them.
import { badValue, clip, type Failure, Fault, toFault, Unresolved } from '../errors/index.js';
import { definitionsOf } from '../prepare/definitions.js';
import { NO_OPTIONS } from '../run/options.js';
import { type Definitions, Scope } from '../run/scope.js';
import type { Options } from '../run/types.js';
import type { Draft } from '../template/draft.js';
import { type Hole, placed, wayTo } from '../template/hole.js';
import type { Macro } from '../template/linked.js';
import type { HoleStamp } from '../template/stamps.js';
import { TIME } from '../values/index.js';
import { checkAllOptions, checkJob } from './check.js';
import type { Stretch } from './coverage.js';
import { Followed } from './followed.js';
import { type JobFault, type JobTemplate, splitsAcross, stampsOfJob } from './job.js';
import { timeNamedBy } from './named-time.js';
import { Plans } from './plans.js';
import { Trials } from './trial.js';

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

const wrongFolder = ({ macro }: Hole) =>
  new Fault(
    'pattern',
    `In this run, the path's ${clip(macro.written)} does not hold this time.`,
    'Give both the same steps.',
  );

/** A parameter that is missing here may be given to the real run. */
const isRealFailure = (failure: Failure) =>
  !(failure instanceof Unresolved) || (failure.why === 'missing' && failure.fault().code !== 'unknown-name');

/** A period that plain text spells. */
interface Spelling {
  readonly last: HoleStamp;
  readonly period: Stretch;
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
export type RangeWatcher = (range: Followed, atMs: number, named: readonly Stretch[]) => void;

export class Simulator {
  runs = 0;
  firstMs: number | undefined;
  private readonly found = new Map<string, TimedFault>();
  private readonly followed = new Map<string, Followed>();
  /** Each time macro, with its template, until it is found in a range. */
  private readonly times = new Map<Macro, readonly [number, Hole] | undefined>();
  private readonly trials: readonly (Trials | undefined)[];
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
    const { faults, programs } = checkJob(job, { ...options, clock: undefined }, (trial, template) => {
      for (const hole of trial.draft.holes)
        if (hole.result.origin & TIME && !this.times.has(hole.macro)) this.times.set(hole.macro, [template, hole]);
    });
    this.checked = faults;
    this.trials = programs.map((program, index) => program && new Trials(program, job[index]?.isTyped));
    this.definitions = definitionsOf(options);
  }

  get faults(): TimedFault[] {
    return [...this.found.values()];
  }

  /** In the order that they are written. */
  get ranges(): Followed[] {
    const startOf = ({ holes: [first] }: Followed) => wayTo(first as Hole).at(-1)?.macro.node.span.start ?? 0;
    return [...this.followed.values()].sort((a, b) => a.template - b.template || startOf(a) - startOf(b));
  }

  /** The time macros that are in no range. */
  get unread(): (readonly [template: number, Hole])[] {
    return [...this.times.values()].filter((each) => each !== undefined);
  }

  /** Takes the next run. */
  add(run: Options): void {
    const scope = new Scope(run, NO_OPTIONS, 'trial', this.definitions);
    this.atMs = scope.now();
    this.firstMs ??= this.atMs;
    if (this.runs++ === 0) for (const fault of this.checked) this.report(fault);
    const failures: JobFault[] = [];
    const drafts = this.trials.map((trials, template) => {
      try {
        const trial = trials?.run(scope);
        for (const failure of [...(trial?.failures.values() ?? []), ...(trial?.faults ?? [])])
          if (isRealFailure(failure)) failures.push([template, toFault(failure)]);
        return trial?.draft;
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

  private reportAt({ template }: Followed, hole: Hole | undefined, fault: Fault): void {
    this.report([template, toFault(placed(fault, hole as Hole))]);
  }

  private follow(drafts: readonly (Draft | undefined)[]): void {
    const { stamps, sheets, templateAt } = stampsOfJob(this.job, drafts);
    const inRun = new Map<Followed, Stretch[]>();
    let before: Spelling | undefined;
    for (const [key, plan] of this.plans.of(sheets, stamps)) {
      const named = timeNamedBy(plan, stamps);
      if (!named) continue;
      const range = this.followed.get(key) ?? new Followed(templateAt(plan.stamps[0] as number), plan, stamps);
      this.followed.set(key, range);
      for (const index of plan.stamps) this.times.set((stamps[index] as HoleStamp).hole.macro, undefined);
      inRun.set(range, inRun.get(range)?.concat(named) ?? named);
      if (named.length === 0 && !plan.isOptional) this.reportAt(range, range.holes[0], emptyRange(range.subject));
      const [period] = plan.subject === undefined && plan.items.length === 1 ? named : [];
      const spelling = period && { last: stamps[plan.stamps.at(-1) as number] as HoleStamp, period };
      if (before && spelling && leaves(before, spelling))
        this.reportAt(range, range.holes[0], wrongFolder(before.last.hole));
      before = spelling;
    }
    for (const [range, named] of inRun) {
      this.watch?.(range, this.atMs, named);
      if (range.add(named)) this.reportAt(range, range.holes.at(-1), sharedBoundary(range.subject));
    }
  }
}
