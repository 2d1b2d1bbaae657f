// Runs `check` on a project's files.

import { checkJob } from '../analysis/check.js';
import { listTemplateMacros } from '../analysis/dry-run.js';
import { faultAt, type JobFault } from '../analysis/job.js';
import { findMisspeltParams, findTestedNames, listParameterNames } from '../analysis/unknown-names.js';
import { badOption, Fault, MacroError, toMacroError } from '../core/errors/index.js';
import { isGiven } from '../core/evaluate/names.js';
import type { Options } from '../core/options/types.js';
import type { Expression } from '../core/syntax/nodes.js';
import { walk } from '../core/syntax/walk.js';
import type { EvaluatedMacro } from '../core/template/evaluated-macro.js';
import type { LinkedMacro } from '../core/template/linked.js';
import { hasWindow } from '../schedules/window.js';
import { WINDOW_PARAMETERS } from '../schedules/window-macros.js';
import type { Source } from './source.js';

/** Returns an error for a whole file, with no line number, such as for a file that is not text. */
export const fileError = (file: string, message: string) => new MacroError(badOption(message, ''), '', undefined, file);

const readsWindow = (node: Expression) =>
  (node.kind === 'dates' && node.range === 'window') ||
  (node.kind === 'parameter' && Object.hasOwn(WINDOW_PARAMETERS, node.name));

/**
 * Returns a fault if the macro reads the run's window. Call it only for a job that has no schedule or window: a
 * project's options are complete, so that job would fail on its first run.
 */
function windowFault(macro: EvaluatedMacro): Fault | undefined {
  let found: Expression | undefined;
  walk(macro.linked.node.body, (node) => {
    const name = node.kind === 'parameter' ? node.name : 'window.start';
    if (readsWindow(node) && !isGiven(name, macro.scope) && !findTestedNames(macro).has(name)) found ??= node;
  });
  if (!found) return undefined;
  const hint = 'Add "schedule" to the config, or "window" if each run gives its start with --since.';
  const fault = new Fault('unknown-name', 'This needs a window, and there is no schedule.', hint).near(found.span);
  return faultAt(fault, macro);
}

/** Returns options in which the names from --define are given values, so that a typo in one is found as in --param. */
function withAssignedAsGiven({ options: { params, define = {} }, facts: { assigned } }: Source): Options {
  return {
    params: { ...params, ...Object.fromEntries(assigned.map((name) => [name, ''])) },
    define: Object.fromEntries(Object.entries(define).filter(([name]) => !assigned.includes(name))),
  };
}

/**
 * Returns one error for each given name that none of `sources` reads, and that is a near miss of a defined name.
 * @param reported The errors that `check` has found. If it is omitted, no error is given for the config's own
 * `params`, which another file may read.
 */
export function findMisspeltParamErrors(sources: readonly Source[], reported?: readonly MacroError[]): MacroError[] {
  let names: string[] | undefined;
  const namesOf = (source: Source) => [...source.listNamesRead(), ...(reported ? [] : source.facts.configNames)];
  const listNamesRead = () => (names ??= sources.flatMap(namesOf));
  const errors = new Map<string, MacroError>();
  for (const source of sources)
    for (const fault of findMisspeltParams(withAssignedAsGiven(source), listNamesRead, reported ?? []))
      if (!errors.has(fault.reason)) errors.set(fault.reason, source.errorOf(-1, fault));
  return [...errors.values()];
}

/** Checks the files of a project, and collects their errors. */
export class Checker {
  private readonly found = new Map<string, MacroError>();
  private readonly sources: Source[] = [];
  /** The parameters that a template reads, but that have no value or definition. */
  readonly untried = new Set<string>();

  get errors(): MacroError[] {
    const found = [...this.found.values()];
    return [...found, ...findMisspeltParamErrors(this.sources, found)];
  }

  /** Records an error once, even if several jobs include the file that has it. */
  report(error: MacroError): void {
    const key = `${error.file} ${error.span?.start} ${error.focus?.start} ${error.reason}`;
    if (!this.found.has(key)) this.found.set(key, error);
  }

  add(source: Source): void {
    this.sources.push(source);
    try {
      const seen = new Set<LinkedMacro>();
      const windows: JobFault[] = [];
      const { faults } = checkJob(source.templates, source.options, (dryRun, template) => {
        for (const macro of listTemplateMacros(dryRun).filter(({ linked }) => !seen.has(linked) && seen.add(linked))) {
          const { linked, scope } = macro;
          const fault = hasWindow(scope) ? undefined : windowFault(macro);
          if (fault) windows.push([template, fault]);
          for (const name of linked.node.keepIfUnknown ? [] : listParameterNames(linked.node.body))
            if (!isGiven(name, scope)) this.untried.add(name);
        }
      });
      const isNew = ([template, { start }]: JobFault) =>
        !faults.some(([other, fault]) => other === template && fault.start === start);
      const all = [...faults, ...windows.filter(isNew)].sort(
        ([a, first], [b, second]) => a - b || (first.start ?? 0) - (second.start ?? 0),
      );
      for (const [template, fault] of all) this.report(source.errorOf(template, fault));
    } catch (thrown) {
      // A config file that is not valid JSON gets only this error.
      this.report(toMacroError(thrown));
    }
  }
}
