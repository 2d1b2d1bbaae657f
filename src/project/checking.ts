// `check` on a project's files.

import { checkJob } from '../analysis/check.js';
import type { JobFault } from '../analysis/job.js';
import { ownHolesOf } from '../analysis/trial.js';
import { testedNames, wholeNamesIn } from '../analysis/unknown-names.js';
import { badOption, Fault, MacroError, toFault, toMacroError } from '../errors/index.js';
import { isGiven } from '../evaluate/names.js';
import { BOUND_NAMES, hasWindow } from '../run/window.js';
import type { Expression } from '../syntax/nodes.js';
import { walk } from '../syntax/walk.js';
import { type Hole, placed } from '../template/hole.js';
import type { Macro } from '../template/linked.js';
import type { Source } from './source.js';

/** Faults of the options alone, such as that a file is not text, have no line. */
export const fileError = (file: string, message: string) => new MacroError(badOption(message, ''), '', undefined, file);

const readsWindow = (node: Expression) =>
  (node.kind === 'dates' && node.range === 'window') ||
  (node.kind === 'parameter' && BOUND_NAMES.some((name) => name === node.name));

/** In a project the options are all there, so a window that has no schedule would fail on its first run. */
function windowFault(hole: Hole): Fault | undefined {
  let found: Expression | undefined;
  walk(hole.macro.node.body, (node) => {
    const name = node.kind === 'parameter' ? node.name : 'window.start';
    if (readsWindow(node) && !isGiven(name, hole.scope) && !testedNames(hole).has(name)) found ??= node;
  });
  const hint = 'Add "schedule" to the config, or "window" if each run gives its own with --since.';
  return (
    found &&
    toFault(
      placed(new Fault('unknown-name', 'This needs a window, and there is no schedule.', hint).near(found.span), hole),
    )
  );
}

export class Checker {
  private readonly found = new Map<string, MacroError>();
  /** The parameters that were read, and had no value or definition. */
  readonly untried = new Set<string>();

  get errors(): MacroError[] {
    return [...this.found.values()];
  }

  /** A file that several jobs include has each fault once. */
  report(error: MacroError): void {
    const key = `${error.file} ${error.span?.start} ${error.focus?.start} ${error.reason}`;
    if (!this.found.has(key)) this.found.set(key, error);
  }

  add(source: Source): void {
    try {
      const seen = new Set<Macro>();
      const windows: JobFault[] = [];
      const { faults } = checkJob(source.templates, source.options, (trial, template) => {
        for (const hole of ownHolesOf(trial).filter(({ macro }) => !seen.has(macro) && seen.add(macro))) {
          const { macro, scope } = hole;
          const fault = hasWindow(scope) ? undefined : windowFault(hole);
          if (fault) windows.push([template, fault]);
          for (const name of macro.node.keepIfUnknown ? [] : wholeNamesIn(macro.node.body))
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
      // A config that is not JSON has that one fault.
      this.report(toMacroError(thrown));
    }
  }
}
