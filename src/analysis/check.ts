// Implements `check`, which finds the faults of a template through dry runs, without a real render.

import { amended, checkLimit, type Fault, quote, toFault, Unresolved } from '../core/errors/index.js';
import { Scope } from '../core/evaluate/scope.js';
import { workdaysOf } from '../core/options/calendar.js';
import { checkSource, NO_OPTIONS } from '../core/options/check.js';
import { isFixed, isPlanned, readTime } from '../core/options/clock.js';
import { syntaxOf } from '../core/options/syntax.js';
import type { Options, Params } from '../core/options/types.js';
import type { FaultSink } from '../core/syntax/reader.js';
import type { EvaluatedMacro } from '../core/template/evaluated-macro.js';
import type { LinkedMacro } from '../core/template/linked.js';
import { isProgramTemplate, type Program } from '../core/template/program.js';
import type { TemplateReadOptions } from '../core/template/program-cache.js';
import type { Draft } from '../core/template/target.js';
import { own } from '../core/values/index.js';
import { readOptionsFor, textTarget } from '../guards/target.js';
import { compileProgram, createCallScope, definitionsOf } from '../language.js';
import { checkOptions, copyOptions } from '../options.js';
import { timetableOf } from '../schedules/timetable.js';
import { resolveDialectName } from '../sql/dialects/index.js';
import { FLAVORS } from '../vendors/flavors.js';
import { type DryRun, DryRunner, listTemplateMacros } from './dry-run.js';
import { findParameterUses } from './inputs.js';
import { faultAt, findSplitDatesAcross, type JobFault, type JobTemplate } from './job.js';
import { findAmbiguousWeekdays, findTimeFaults } from './time-faults.js';
import { findMisspeltNames, findMisspeltParams, findUnknownNames } from './unknown-names.js';

/** Runs `search` and returns the faults that it reports, in source order. A fault that it throws comes last. */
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
  faults.sort((a, b) => (a.start ?? 0) - (b.start ?? 0) || (a.span?.start ?? 0) - (b.span?.start ?? 0));
  return [...faults, ...last];
}

/** Validates every option, including those that a render reads only when a macro needs them. */
export function checkAllOptions(options: unknown): asserts options is Options {
  checkOptions(options);
  syntaxOf(FLAVORS, options);
  definitionsOf(options);
  if (options.schedule !== undefined) timetableOf(new Scope(options, NO_OPTIONS, 'anyRun'));
  if (options.job?.startTime !== undefined) readTime(options.job.startTime, "The job's startTime");
  if (options.dialect !== undefined) resolveDialectName(options.dialect);
  for (const guard of [options.guard, ...Object.values(options.guards ?? {})]) textTarget({ guard });
  for (const calendar of [options.calendar, ...Object.values(options.calendars ?? {})]) workdaysOf(calendar);
}

/** Reports the faults of a template's dry runs. For each macro, only the first dry run that finds a fault counts. */
export class FaultReporter {
  private readonly tried = new Map<LinkedMacro, EvaluatedMacro>();
  /** The macros that have a reported fault, and the key of each reported fault. */
  private readonly faulty = new Set<LinkedMacro | string>();

  /** @param reportsMissingInputs Whether to report a value that was not given, although a real render may be given it. */
  constructor(
    private readonly sink: FaultSink,
    private readonly reportsMissingInputs = false,
  ) {}

  /** The first evaluation of each macro that has no fault. */
  get soundMacros(): EvaluatedMacro[] {
    return [...this.tried.values()].filter(({ linked }) => !this.faulty.has(linked));
  }

  add(dryRun: DryRun): void {
    const { tried, faulty } = this;
    const isNew = ({ linked }: EvaluatedMacro) => !tried.has(linked);
    const timeFaults = findTimeFaults(dryRun.draft).map(([macro, fault]) => [macro, faultAt(fault, macro)] as const);
    const failures = [...dryRun.failures, ...timeFaults].filter(([macro]) => !dryRun.isRuledOut || isNew(macro));
    for (const macro of listTemplateMacros(dryRun).filter(isNew)) {
      const { linked } = macro;
      const names = linked.node.keepIfUnknown || tried.has(linked) ? [] : findUnknownNames(macro);
      tried.set(linked, macro);
      for (const fault of names) this.report(faultAt(fault, macro));
      if (names.length > 0) faulty.add(linked);
    }
    for (const [{ linked }, failure] of failures) {
      const why = failure instanceof Unresolved ? failure.why : undefined;
      if (faulty.has(linked) || why === 'unknown' || (why === 'notGivenYet' && !this.reportsMissingInputs)) continue;
      faulty.add(linked);
      this.report(toFault(failure));
    }
    for (const fault of dryRun.faults) this.report(fault);
  }

  /**
   * Reports the faults that do not come from any one dry run: ambiguous weekdays in the schedule, and names that look
   * misspelt.
   */
  finish(program: Program, options: Options): void {
    for (const fault of findAmbiguousWeekdays(options)) this.report(fault);
    const hasTemplates = options.define || Object.values(options.params ?? {}).some(isProgramTemplate);
    const uses = hasTemplates ? findParameterUses(program, options) : [];
    const inner = new Set(uses.flatMap(({ isInner, linked }) => (isInner ? linked : [])));
    for (const fault of findMisspeltNames([...this.tried.values()], inner)) this.report(fault);
  }

  private report(fault: Fault): void {
    const key = `${fault.includeChain?.[0]?.file} ${fault.span?.start} ${fault.focus?.start} ${fault.reason}`;
    if (!this.faulty.has(key)) this.sink(fault);
    this.faulty.add(key);
  }
}

/** Yields dry runs for each allowed value of each `oneOf` parameter that the template reads and that has no value. */
function* dryRunChoices(dryRunner: DryRunner, options: Options): Generator<DryRun> {
  const unset = [...(definitionsOf(options) ?? [])].filter(
    ([name, { choices }]) => choices && own(options.params as Params, name) === undefined,
  );
  const read = new Set(unset.length > 0 ? findParameterUses(dryRunner.program, options).map(({ name }) => name) : []);
  for (const [name, { choices }] of unset.filter(([each]) => read.has(each))) {
    for (const [index, choice] of [...(choices?.values() ?? [])].entries()) {
      const scope = createCallScope({ ...options, params: { ...options.params, [name]: choice } }, 'anyRun');
      const label = (fault: Fault) => fault.within(`value ${index + 1} of ${quote(name)}`);
      for (const { failures, ...dryRun } of dryRunner.everyBranch(scope, false))
        yield { ...dryRun, failures: new Map([...failures].map(([macro, each]) => [macro, amended(each, label)])) };
    }
  }
}

/**
 * Yields all the dry runs that a check needs. If the options have a fixed clock or `define`, the first dry run uses
 * exactly those options. The others take every branch, and then every value of each `oneOf` parameter.
 */
export function* generateDryRuns(dryRunner: DryRunner, options: Options): Generator<DryRun> {
  const given = copyOptions(options);
  if (isFixed(given.clock) || given.define) yield dryRunner.run(createCallScope(given, 'trial'));
  yield* dryRunner.everyBranch(createCallScope(given, 'anyRun'));
  yield* dryRunChoices(dryRunner, given);
}

type Observer = (dryRun: DryRun, template: number) => void;

/** Checks one template. Returns its faults and, if it could be parsed, its program and a draft made without a clock. */
function checkTemplate({ source, readOptions, isTyped }: JobTemplate, options: Options, observe?: Observer, index = 0) {
  let program: Program | undefined;
  let draft: Draft | undefined;
  const faults = collectFaults((sink) => {
    program = compileProgram(source, options, readOptions, sink);
    const findings = new FaultReporter(sink);
    // Ignore a clock that reads the current time, because the result would differ from day to day.
    const planned = isPlanned(options.clock) ? options : { ...copyOptions(options), clock: undefined };
    for (const dryRun of generateDryRuns(new DryRunner(program, isTyped), planned)) {
      findings.add(dryRun);
      observe?.(dryRun, index);
      if (dryRun.draft.macros[0]?.scope.hasNoClock) draft ??= dryRun.draft;
    }
    findings.finish(program, options);
  });
  return { faults, program, draft };
}

/** Returns every fault of a job, and the program of each template that could be parsed. The options must be valid. */
export function checkJob(job: readonly JobTemplate[], options: Options, observe?: Observer) {
  const tried = job.map((template, index) => checkTemplate(template, options, observe, index));
  const templateFaults = tried.flatMap(({ faults }, index) => faults.map((fault): JobFault => [index, fault]));
  const isNew = ([index, { start }]: JobFault) => !tried[index]?.faults.some((fault) => fault.start === start);
  const drafts = tried.map(({ draft }) => draft);
  const across = findSplitDatesAcross(job, drafts, true).filter(isNew);
  const faults = [...templateFaults, ...across].sort(([a], [b]) => a - b);
  return { faults, programs: tried.map(({ program }) => program) };
}

/** Returns the faults of the options if there are any, and otherwise the faults of a single template. */
export function findFaults(source: string, options: Options, readOptions?: TemplateReadOptions): Fault[] {
  const faulty = collectFaults(() => {
    checkSource(source);
    checkAllOptions(options);
  });
  if (faulty.length > 0) return faulty;
  const { faults, program } = checkTemplate({ source, readOptions: readOptions ?? readOptionsFor(options) }, options);
  if (!program) return faults;
  const listNamesRead = () => findParameterUses(program, options).map(({ name }) => name);
  return [...faults, ...collectFaults((sink) => findMisspeltParams(options, listNamesRead, faults).forEach(sink))];
}
