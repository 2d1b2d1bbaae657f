import { checkAllOptions, collectFaults, FaultReporter, generateDryRuns } from '../analysis/check.js';
import { type DryRun, DryRunner } from '../analysis/dry-run.js';
import { describeSkippedMacro, explainMacro, writtenMacros } from '../analysis/explain.js';
import { type Input, listInputs } from '../analysis/inputs.js';
import { type Fault, orNothing, UNKNOWN } from '../core/errors/index.js';
import type { Scope } from '../core/evaluate/scope.js';
import { checkSource, NO_OPTIONS } from '../core/options/check.js';
import { pinClock } from '../core/options/clock.js';
import type { Explanation, GuardName, Options } from '../core/options/types.js';
import { ParseTrace, type Token } from '../core/syntax/parse-trace.js';
import type { EvaluatedMacro } from '../core/template/evaluated-macro.js';
import type { Program } from '../core/template/program.js';
import { scalarText, toJson } from '../core/values/index.js';
import { kindOfSource, readOptionsFor } from '../guards/target.js';
import { createCallScope, LANGUAGE } from '../language.js';
import { copyOptions } from '../options.js';
import { type Diagnostic, toDiagnostics } from './diagnostics.js';
import { listTokens, parseIncomplete } from './tokens.js';

/**
 * Returns the kind of text that a template produces, as `check` and the command decide it. The option `guard` comes
 * first, and then the start of the text, such as `https://`. With a dialect, other text is SQL unless it is a name, a
 * URL or a command with a URL. Any other text gives undefined. It never throws.
 *
 * @example textKindOf('https://api.test/u?name=${buyer}', { dialect: 'postgres' }) // 'url'
 */
export function textKindOf(source: string, options: Options = NO_OPTIONS): GuardName | undefined {
  return orNothing(() => kindOfSource(LANGUAGE, source, options, readOptionsFor(options)).kind);
}

export interface Analysis {
  /** The tokens of the macros, in order and never overlapping. Text outside macros has no tokens. */
  readonly tokens: Token[];
  /** The faults that `check` finds, and those of a render at this clock. */
  readonly diagnostics: Diagnostic[];
  /** Each macro, condition and loop that has a value, in the branches that the parameters choose. */
  readonly macros: Explanation[];
  /** Each other macro and condition, such as those in a branch not taken. */
  readonly others: Omit<Explanation, 'value'>[];
  readonly inputs: Input[];
}

/** Gives the list of a loop its items as text, since the list itself prints nothing. */
function withItemsAsText(macro: EvaluatedMacro): EvaluatedMacro {
  if (macro.linked.role !== 'list') return macro;
  return {
    ...macro,
    text: orNothing(() => toJson(macro.value ?? [], (date) => scalarText(date, macro.scope))) ?? 'a list',
  };
}

/** Explains each macro, condition and loop that has a known value in this dry run. */
function explainValues({ draft, conditions, failures }: DryRun, faults: readonly Fault[]): Explanation[] {
  const faulty = new Set(faults.map(({ start }) => start));
  const all = [...conditions.filter(({ linked }) => linked.role !== 'value'), ...writtenMacros(draft)];
  // A macro in a loop shows its value in the first iteration.
  const firsts = new Map(all.toReversed().map((macro) => [macro.linked, macro]));
  return [...firsts.values()]
    .filter(({ region }) => !region)
    .filter((macro) => macro.scope.mode === 'trial' && macro.value !== UNKNOWN && !failures.has(macro))
    .filter(({ linked }) => !faulty.has(linked.node.span.start))
    .map((macro) => explainMacro(withItemsAsText(macro)))
    .sort((a, b) => a.span.start - b.span.start);
}

function explainOthers(all: readonly EvaluatedMacro[], macros: readonly Explanation[], run: Scope): Analysis['others'] {
  const starts = new Set(macros.map(({ span }) => span.start));
  return all
    .filter(({ region, linked }) => !region && !starts.has(linked.node.span.start))
    .map((macro) => ({
      text: macro.linked.written,
      span: { ...macro.linked.node.span },
      meaning: describeSkippedMacro(macro, run),
    }))
    .sort((a, b) => a.span.start - b.span.start);
}

/**
 * Returns everything that an editor shows for a template. It never throws, even if the template is incomplete, and
 * never calls `functions`.
 *
 * @example analyze('dt=$<yyyymmdd-1> ${regoin}', { timeZone: 'UTC', params: { region: 'eu' } }).diagnostics[0].fix
 */
export function analyze(source: string, options: Options = NO_OPTIONS): Analysis {
  const trace = new ParseTrace();
  let program: Program | undefined;
  let macros: Explanation[] | undefined;
  let others: Analysis['others'] = [];
  const syntaxFaults = collectFaults((sink) => {
    checkSource(source);
    program = parseIncomplete(source, options, trace, sink);
  });
  const dryRunFaults = collectFaults((sink) => {
    checkAllOptions(options);
    if (!program) return;
    const found: Fault[] = [];
    const findings = new FaultReporter((fault) => found.push(fault) && sink(fault), true);
    const run = { ...copyOptions(options), clock: pinClock(options.clock) };
    for (const dryRun of generateDryRuns(new DryRunner(program), run)) {
      findings.add(dryRun);
      macros ??= explainValues(dryRun, found);
    }
    others = explainOthers(findings.soundMacros, macros ?? [], createCallScope(run, 'trial'));
    findings.finish(program, options);
  });
  // List the inputs even if the options are invalid.
  const inputsWith = (given: Options) => orNothing(() => program && listInputs(program, copyOptions(given)));
  const inputs = inputsWith(options) ?? inputsWith(NO_OPTIONS) ?? [];
  return {
    tokens: listTokens(source, trace),
    diagnostics: toDiagnostics([...syntaxFaults, ...dryRunFaults], source),
    macros: macros ?? [],
    others,
    inputs,
  };
}
