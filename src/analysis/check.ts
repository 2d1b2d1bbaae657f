// Finds faults without a real run.

import { amended, checkLimit, type Failure, type Fault, quote, toFault, Unresolved } from '../errors/index.js';
import { ownTreatment, type Treatment, textTarget } from '../guards/target.js';
import { definitionsOf, scopeOf } from '../prepare/definitions.js';
import { compileProgram } from '../prepare/programs.js';
import { workdaysOf } from '../run/calendar.js';
import { isFixed, isPlanned } from '../run/clock.js';
import { checkOptions, checkSource, copyOptions, NO_OPTIONS, syntaxOf } from '../run/options.js';
import { timetableOf } from '../run/schedule.js';
import { Scope } from '../run/scope.js';
import type { Options, Params } from '../run/types.js';
import { dialectNamed } from '../sql/dialects/names.js';
import type { FaultSink } from '../syntax/reader.js';
import { type Hole, placed } from '../template/hole.js';
import type { Macro } from '../template/linked.js';
import { isProgramTemplate, type Program } from '../template/program.js';
import { own } from '../values/index.js';
import { usesOf } from './inputs.js';
import { ownHolesOf, type Trial, Trials } from './trial.js';
import { nearMisses, unknownNames } from './unknown-names.js';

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

  add(trial: Trial): void {
    const { tried, faulty } = this;
    const isNew = ({ macro }: Hole) => !tried.has(macro);
    const failures = [...trial.failures].filter(([hole]) => !trial.isRuledOut || isNew(hole));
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

/** Without `treatment`, the options say how the template is read. */
export function findFaults(source: string, options: Options, treatment?: Treatment, isTyped = false): Fault[] {
  return collectFaults((sink) => {
    checkSource(source);
    checkAllOptions(options);
    const program = compileProgram(source, options, treatment ?? ownTreatment(options), sink);
    const findings = new Findings(sink);
    // The real time is no run's planned time, and would make the result differ from day to day.
    const planned = isPlanned(options.clock) ? options : { ...copyOptions(options), clock: undefined };
    for (const trial of tryOut(new Trials(program, isTyped), planned)) findings.add(trial);
    findings.finish(program, options);
  });
}
