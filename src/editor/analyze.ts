import { checkAllOptions, collectFaults, Findings, tryOut } from '../analysis/check.js';
import { explanationOf, meaningOf, writtenHoles } from '../analysis/explain.js';
import { type Input, inputsOf } from '../analysis/inputs.js';
import { type Trial, Trials } from '../analysis/trial.js';
import { type Fault, orNothing, UNKNOWN } from '../errors/index.js';
import { scopeOf } from '../prepare/definitions.js';
import { pinned } from '../run/clock.js';
import { checkSource, copyOptions, NO_OPTIONS } from '../run/options.js';
import type { Scope } from '../run/scope.js';
import type { Explanation, Options } from '../run/types.js';
import { type Token, Trail } from '../syntax/trail.js';
import type { Hole } from '../template/hole.js';
import type { Program } from '../template/program.js';
import { type Diagnostic, diagnosticsOf } from './diagnostics.js';
import { readHalfTyped, tokensIn } from './tokens.js';

export interface Analysis {
  /** In order, and never overlapping. Text outside macros has none. */
  readonly tokens: Token[];
  /** The faults that `check` finds, and those of a render at this clock. */
  readonly diagnostics: Diagnostic[];
  /** Each macro and condition that has a value, in the branches that the parameters choose. */
  readonly macros: Explanation[];
  /** Each other macro and condition, such as those in a branch not taken. */
  readonly others: Omit<Explanation, 'value'>[];
  readonly inputs: Input[];
}

/** The macros and conditions that have this run's own value. */
function valuesOf({ draft, conditions, failures }: Trial, faults: readonly Fault[]): Explanation[] {
  const faulty = new Set(faults.map(({ start }) => start));
  const all = [...conditions.filter(({ macro }) => macro.role === 'condition'), ...writtenHoles(draft)];
  // A macro in a loop has the value of its first turn.
  const firsts = new Map(all.toReversed().map((hole) => [hole.macro, hole]));
  return [...firsts.values()]
    .filter(({ region }) => !region)
    .filter((hole) => hole.scope.mode === 'trial' && hole.value !== UNKNOWN && !failures.has(hole))
    .filter(({ macro }) => !faulty.has(macro.node.span.start))
    .map(explanationOf)
    .sort((a, b) => a.span.start - b.span.start);
}

function othersOf(holes: readonly Hole[], macros: readonly Explanation[], run: Scope): Analysis['others'] {
  const starts = new Set(macros.map(({ span }) => span.start));
  return holes
    .filter(({ region, macro }) => !region && !starts.has(macro.node.span.start))
    .map((hole) => ({ text: hole.macro.written, span: { ...hole.macro.node.span }, meaning: meaningOf(hole, run) }))
    .sort((a, b) => a.span.start - b.span.start);
}

/**
 * All that an editor shows of a template. It never throws, whatever is half typed, and never calls `functions`.
 *
 * @example analyze('dt=$<yyyymmdd-1> ${regoin}', { timeZone: 'UTC', params: { region: 'eu' } }).diagnostics[0].fix
 */
export function analyze(source: string, options: Options = NO_OPTIONS): Analysis {
  const trail = new Trail();
  let program: Program | undefined;
  let macros: Explanation[] = [];
  let others: Analysis['others'] = [];
  const ofText = collectFaults((sink) => {
    checkSource(source);
    program = readHalfTyped(source, options, trail, sink);
  });
  const ofRuns = collectFaults((sink) => {
    checkAllOptions(options);
    if (!program) return;
    const found: Fault[] = [];
    const findings = new Findings((fault) => found.push(fault) && sink(fault), true);
    const run = { ...copyOptions(options), clock: pinned(options.clock) };
    let isFirst = true;
    for (const trial of tryOut(new Trials(program), run)) {
      findings.add(trial);
      if (isFirst) macros = valuesOf(trial, found);
      isFirst = false;
    }
    others = othersOf(findings.soundHoles, macros, scopeOf(run, 'trial'));
    findings.finish(program, options);
  });
  // The template has its inputs although the options be faulty.
  const inputsWith = (given: Options) => orNothing(() => program && inputsOf(program, copyOptions(given)));
  const inputs = inputsWith(options) ?? inputsWith(NO_OPTIONS) ?? [];
  return {
    tokens: tokensIn(source, trail),
    diagnostics: diagnosticsOf([...ofText, ...ofRuns], source),
    macros,
    others,
    inputs,
  };
}
