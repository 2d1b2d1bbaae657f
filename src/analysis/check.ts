// Finds faults without a real run.

import { amended, checkLimit, type Failure, type Fault, quote, toFault, Unresolved } from '../errors/index.js';
import { ownTreatment, textTarget } from '../guards/target.js';
import { definitionsOf, scopeOf } from '../prepare/definitions.js';
import { compileProgram } from '../prepare/programs.js';
import { workdaysOf } from '../run/calendar.js';
import { isFixed, isPlanned, readTime } from '../run/clock.js';
import { checkOptions, checkSource, copyOptions, NO_OPTIONS, syntaxOf } from '../run/options.js';
import { timetableOf } from '../run/schedule.js';
import { Scope } from '../run/scope.js';
import type { Options, Params } from '../run/types.js';
import { dialectNamed } from '../sql/dialects/names.js';
import type { FaultSink } from '../syntax/reader.js';
import type { Draft } from '../template/draft.js';
import { type Hole, placed } from '../template/hole.js';
import type { Macro } from '../template/linked.js';
import { isProgramTemplate, type Program } from '../template/program.js';
import { splitFaults } from '../template/splits.js';
import { stampsOf } from '../template/stamps.js';
import { own, PIECE, WINDOW } from '../values/index.js';
import { usesOf } from './inputs.js';
import { type JobFault, type JobTemplate, splitsAcross } from './job.js';
import { ownHolesOf, type Trial, Trials } from './trial.js';
import { nearMisses, unknownNames } from './unknown-names.js';
import { windowFaults } from './window-bounds.js';

/** Runs `search`, and gives the faults that it reports in the order of the source, and then any that stopped it. */
export function collectFaults(search: (sink: FaultSink) => void): Fault[] {
  const faults: Fault[] = [];
  const last: Fault[] = [];
  try {
    search((fault) => {
      checkLimit('faults', faults.length + 1);
      faults.push(fault);
    });
  } catch (thrown) {
    last.push(toFault(thrown));
  }
  return [
    ...faults.sort((a, b) => (a.start ?? 0) - (b.start ?? 0) || (a.span?.start ?? 0) - (b.span?.start ?? 0)),
    ...last,
  ];
}

/** Also reads the options that a render reads only when it needs them. */
export function checkAllOptions(options: unknown): asserts options is Options {
  checkOptions(options);
  syntaxOf(options);
  definitionsOf(options);
  if (options.schedule !== undefined) timetableOf(new Scope(options, NO_OPTIONS, 'anyRun'));
  if (options.job?.startTime !== undefined) readTime(options.job.startTime, "The job's startTime");
  if (options.dialect !== undefined) dialectNamed(options.dialect);
  for (const guard of [options.guard, ...Object.values(options.guards ?? {})]) textTarget({ guard });
  for (const calendar of [options.calendar, ...Object.values(options.calendars ?? {})]) workdaysOf(calendar);
}

/** Reports the faults of trials. A macro has those of the first trial that finds any. */
export class Findings {
  private readonly tried = new Map<Macro, Hole>();
  private readonly faulty = new Set<Macro | string>();

  /** @param showsAwaited Whether what was not given is a fault, although a real run may have it. */
  constructor(
    private readonly sink: FaultSink,
    private readonly showsAwaited = false,
  ) {}

  /** The first hole of each macro that has no fault. */
  get soundHoles(): Hole[] {
    return [...this.tried.values()].filter(({ macro }) => !this.faulty.has(macro));
  }

  add(trial: Trial): void {
    const { tried, faulty } = this;
    const isNew = ({ macro }: Hole) => !tried.has(macro);
    const stamps = trial.draft.holes.some(({ result }) => result.origin & (PIECE | WINDOW))
      ? stampsOf(trial.draft)
      : [];
    const together = [...splitFaults(stamps, true), ...windowFaults(trial.draft, stamps)];
    const failures = [
      ...trial.failures,
      ...together.map(([{ hole }, fault]) => [hole, placed(fault, hole)] as const),
    ].filter(([hole]) => !trial.isRuledOut || isNew(hole));
    for (const hole of ownHolesOf(trial).filter(isNew)) {
      const { macro } = hole;
      const names = macro.node.keepIfUnknown || tried.has(macro) ? [] : unknownNames(hole);
      tried.set(macro, hole);
      for (const fault of names) this.report(toFault(placed(fault, hole)));
      if (names.length > 0) faulty.add(macro);
    }
    for (const [{ macro }, failure] of failures) {
      const why = failure instanceof Unresolved ? failure.why : undefined;
      if (faulty.has(macro) || why === 'unknown' || (why === 'awaited' && !this.showsAwaited)) continue;
      faulty.add(macro);
      this.report(toFault(failure));
    }
    for (const fault of trial.faults) this.report(fault);
  }

  /** Adds what only all the trials together show. */
  finish(program: Program, options: Options): void {
    const hasTemplates = options.define || Object.values(options.params ?? {}).some(isProgramTemplate);
    const inner = hasTemplates ? usesOf(program, options).flatMap(({ isInner, macro }) => (isInner ? macro : [])) : [];
    for (const failure of nearMisses([...this.tried.values()], [...new Set(inner)])) this.report(toFault(failure));
  }

  private report(fault: Fault): void {
    const key = `${fault.way?.[0]?.file} ${fault.span?.start} ${fault.focus?.start} ${fault.reason}`;
    if (!this.faulty.has(key)) this.sink(fault);
    this.faulty.add(key);
  }
}

/** Tries each value of each `oneOf` that the template reads and that is not given. */
function* tryChoices(trials: Trials, options: Options): Generator<Trial> {
  const open = [...(definitionsOf(options) ?? [])].filter(
    ([name, { choices }]) => choices && own(options.params as Params, name) === undefined,
  );
  const read = new Set(open.length > 0 ? usesOf(trials.program, options).map(({ name }) => name) : []);
  for (const [name, { choices }] of open.filter(([each]) => read.has(each))) {
    for (const [index, choice] of [...(choices?.values() ?? [])].entries()) {
      const scope = scopeOf({ ...options, params: { ...options.params, [name]: choice } }, 'anyRun');
      const named = (failure: Failure) =>
        amended(failure, (fault) => fault.within(`value ${index + 1} of ${quote(name)}`));
      for (const trial of trials.everyBranch(scope, false))
        yield { ...trial, failures: new Map([...trial.failures].map(([hole, failure]) => [hole, named(failure)])) };
    }
  }
}

/**
 * Tries the run that the options give, as far as they fix one, and then every branch of any run. It gives the trials,
 * with that run's first.
 */
export function* tryOut(trials: Trials, options: Options): Generator<Trial> {
  const given = copyOptions(options);
  if (isFixed(given.clock) || given.define) yield trials.run(scopeOf(given, 'trial'));
  yield* trials.everyBranch(scopeOf(given, 'anyRun'));
  yield* tryChoices(trials, given);
}

/** Checks one template. It gives the faults, and its program and trials where it could be read. */
function tryTemplate({ source, treatment, isTyped }: JobTemplate, options: Options, onTrial?: (trial: Trial) => void) {
  let program: Program | undefined;
  let draft: Draft | undefined;
  const faults = collectFaults((sink) => {
    program = compileProgram(source, options, treatment, sink);
    const findings = new Findings(sink);
    // The real time is no run's planned time, and would make the result differ from day to day.
    const planned = isPlanned(options.clock) ? options : { ...copyOptions(options), clock: undefined };
    for (const trial of tryOut(new Trials(program, isTyped), planned)) {
      findings.add(trial);
      onTrial?.(trial);
      if (trial.draft.holes[0]?.scope.isTimeless) draft ??= trial.draft;
    }
    findings.finish(program, options);
  });
  return { faults, program, draft };
}

/** Every fault of a job whose options are sound, with the program of each template that could be read. */
export function checkJob(
  job: readonly JobTemplate[],
  options: Options,
  onTrial?: (trial: Trial, template: number) => void,
) {
  const tried = job.map((template, index) =>
    tryTemplate(template, options, onTrial && ((trial) => onTrial(trial, index))),
  );
  const own = tried.flatMap(({ faults }, index) => faults.map((fault): JobFault => [index, fault]));
  const isNew = ([index, { start }]: JobFault) => !tried[index]?.faults.some((fault) => fault.start === start);
  const across = splitsAcross(
    job,
    tried.map(({ draft }) => draft),
    true,
  ).filter(isNew);
  return { faults: [...own, ...across].sort(([a], [b]) => a - b), programs: tried.map(({ program }) => program) };
}

/** For a template on its own, which the options say how to read. */
export function findFaults(source: string, options: Options): Fault[] {
  const faulty = collectFaults(() => {
    checkSource(source);
    checkAllOptions(options);
  });
  return faulty.length > 0 ? faulty : tryTemplate({ source, treatment: ownTreatment(options) }, options).faults;
}
