// Finds faults without a real run.

import { amended, checkLimit, type Failure, type Fault, quote, toFault, Unresolved } from '../core/errors/index.js';
import { Scope } from '../core/evaluate/scope.js';
import { workdaysOf } from '../core/options/calendar.js';
import { checkSource, NO_OPTIONS } from '../core/options/check.js';
import { isFixed, isPlanned, readTime } from '../core/options/clock.js';
import { syntaxOf } from '../core/options/syntax.js';
import type { Options, Params } from '../core/options/types.js';
import { splitFaults } from '../core/split-dates/faults.js';
import { findPrintedTimes } from '../core/split-dates/macro-times.js';
import type { FaultSink } from '../core/syntax/reader.js';
import { type EvaluatedMacro, withSourceLocation } from '../core/template/evaluated-macro.js';
import type { LinkedMacro } from '../core/template/linked.js';
import { isProgramTemplate, type Program } from '../core/template/program.js';
import type { Draft } from '../core/template/target.js';
import { own, PARTIAL_DATE, WINDOW } from '../core/values/index.js';
import { readOptionsFor, textTarget } from '../guards/target.js';
import { compileProgram, definitionsOf, scopeOf } from '../language.js';
import { checkOptions, copyOptions } from '../options.js';
import { timetableOf } from '../schedules/timetable.js';
import { dialectNamed } from '../sql/dialects/names.js';
import { FLAVORS } from '../vendors/flavors.js';
import { type DryRun, DryRunner, ownMacrosOf } from './dry-run.js';
import { usesOf } from './inputs.js';
import { type JobFault, type JobTemplate, splitsAcross } from './job.js';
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
  syntaxOf(FLAVORS, options);
  definitionsOf(options);
  if (options.schedule !== undefined) timetableOf(new Scope(options, NO_OPTIONS, 'anyRun'));
  if (options.job?.startTime !== undefined) readTime(options.job.startTime, "The job's startTime");
  if (options.dialect !== undefined) dialectNamed(options.dialect);
  for (const guard of [options.guard, ...Object.values(options.guards ?? {})]) textTarget({ guard });
  for (const calendar of [options.calendar, ...Object.values(options.calendars ?? {})]) workdaysOf(calendar);
}

/** Reports the faults of trials. A macro has those of the first trial that finds any. */
export class Findings {
  private readonly tried = new Map<LinkedMacro, EvaluatedMacro>();
  private readonly faulty = new Set<LinkedMacro | string>();

  /** @param showsAwaited Whether what was not given is a fault, although a real run may have it. */
  constructor(
    private readonly sink: FaultSink,
    private readonly showsAwaited = false,
  ) {}

  /** The first hole of each macro that has no fault. */
  get soundMacros(): EvaluatedMacro[] {
    return [...this.tried.values()].filter(({ linked }) => !this.faulty.has(linked));
  }

  add(dryRun: DryRun): void {
    const { tried, faulty } = this;
    const isNew = ({ linked }: EvaluatedMacro) => !tried.has(linked);
    const printedTimes = dryRun.draft.macros.some(({ result }) => result.origin & (PARTIAL_DATE | WINDOW))
      ? findPrintedTimes(dryRun.draft)
      : [];
    const together = [...splitFaults(printedTimes, true), ...windowFaults(dryRun.draft, printedTimes)];
    const failures = [
      ...dryRun.failures,
      ...together.map(([{ macro }, fault]) => [macro, withSourceLocation(fault, macro)] as const),
    ].filter(([macro]) => !dryRun.isRuledOut || isNew(macro));
    for (const macro of ownMacrosOf(dryRun).filter(isNew)) {
      const { linked } = macro;
      const names = linked.node.keepIfUnknown || tried.has(linked) ? [] : unknownNames(macro);
      tried.set(linked, macro);
      for (const fault of names) this.report(toFault(withSourceLocation(fault, macro)));
      if (names.length > 0) faulty.add(linked);
    }
    for (const [{ linked }, failure] of failures) {
      const why = failure instanceof Unresolved ? failure.why : undefined;
      if (faulty.has(linked) || why === 'unknown' || (why === 'awaited' && !this.showsAwaited)) continue;
      faulty.add(linked);
      this.report(toFault(failure));
    }
    for (const fault of dryRun.faults) this.report(fault);
  }

  /** Adds what only all the trials together show. */
  finish(program: Program, options: Options): void {
    const hasTemplates = options.define || Object.values(options.params ?? {}).some(isProgramTemplate);
    const inner = hasTemplates
      ? usesOf(program, options).flatMap(({ isInner, linked }) => (isInner ? linked : []))
      : [];
    for (const failure of nearMisses([...this.tried.values()], [...new Set(inner)])) this.report(toFault(failure));
  }

  private report(fault: Fault): void {
    const key = `${fault.way?.[0]?.file} ${fault.span?.start} ${fault.focus?.start} ${fault.reason}`;
    if (!this.faulty.has(key)) this.sink(fault);
    this.faulty.add(key);
  }
}

/** Tries each value of each `oneOf` that the template reads and that is not given. */
function* tryChoices(dryRunner: DryRunner, options: Options): Generator<DryRun> {
  const open = [...(definitionsOf(options) ?? [])].filter(
    ([name, { choices }]) => choices && own(options.params as Params, name) === undefined,
  );
  const read = new Set(open.length > 0 ? usesOf(dryRunner.program, options).map(({ name }) => name) : []);
  for (const [name, { choices }] of open.filter(([each]) => read.has(each))) {
    for (const [index, choice] of [...(choices?.values() ?? [])].entries()) {
      const scope = scopeOf({ ...options, params: { ...options.params, [name]: choice } }, 'anyRun');
      const named = (failure: Failure) =>
        amended(failure, (fault) => fault.within(`value ${index + 1} of ${quote(name)}`));
      for (const dryRun of dryRunner.everyBranch(scope, false))
        yield { ...dryRun, failures: new Map([...dryRun.failures].map(([macro, failure]) => [macro, named(failure)])) };
    }
  }
}

/**
 * Tries the run that the options give, as far as they fix one, and then every branch of any run. It gives the trials,
 * with that run's first.
 */
export function* tryOut(dryRunner: DryRunner, options: Options): Generator<DryRun> {
  const given = copyOptions(options);
  if (isFixed(given.clock) || given.define) yield dryRunner.run(scopeOf(given, 'trial'));
  yield* dryRunner.everyBranch(scopeOf(given, 'anyRun'));
  yield* tryChoices(dryRunner, given);
}

/** Checks one template. It gives the faults, and its program and trials where it could be read. */
function tryTemplate(
  { source, readOptions, isTyped }: JobTemplate,
  options: Options,
  onTrial?: (dryRun: DryRun) => void,
) {
  let program: Program | undefined;
  let draft: Draft | undefined;
  const faults = collectFaults((sink) => {
    program = compileProgram(source, options, readOptions, sink);
    const findings = new Findings(sink);
    // The real time is no run's planned time, and would make the result differ from day to day.
    const planned = isPlanned(options.clock) ? options : { ...copyOptions(options), clock: undefined };
    for (const dryRun of tryOut(new DryRunner(program, isTyped), planned)) {
      findings.add(dryRun);
      onTrial?.(dryRun);
      if (dryRun.draft.macros[0]?.scope.isTimeless) draft ??= dryRun.draft;
    }
    findings.finish(program, options);
  });
  return { faults, program, draft };
}

/** Every fault of a job whose options are sound, with the program of each template that could be read. */
export function checkJob(
  job: readonly JobTemplate[],
  options: Options,
  onTrial?: (dryRun: DryRun, template: number) => void,
) {
  const tried = job.map((template, index) =>
    tryTemplate(template, options, onTrial && ((dryRun) => onTrial(dryRun, index))),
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
  return faulty.length > 0 ? faulty : tryTemplate({ source, readOptions: readOptionsFor(options) }, options).faults;
}
