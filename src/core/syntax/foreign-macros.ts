// Finds foreign macros: the macros of other tools, such as Airflow's `{{ ds }}`. If such a macro were left in the
// output, a query would match no partition, and the job would still report success.

import { Fault, optionHint } from '../errors/index.js';
import { matchesAt } from '../util/regex.js';
import type { Syntax } from './nodes.js';

export interface ForeignMacro {
  /** Matches the macro. The patterns in this file are sticky. */
  readonly pattern: RegExp;
  /** True if the macro is a fault even when a flavor is set. */
  readonly inEveryFlavor?: true;
  readonly reason: string;
  readonly fix: string;
}

const airflow = (names: string, replacement: string, what = 'dates'): ForeignMacro => ({
  pattern: new RegExp(String.raw`\{\{-?[\s(]{0,20}(${names})(?!\w)([^{}\r\n]{0,200}\}\})?`, 'y'),
  inEveryFlavor: true,
  reason: `This is one of Airflow's ${what}, which timemacro does not fill in.`,
  fix: `Write ${replacement}`,
});

const FOREIGN_MACROS: readonly ForeignMacro[] = [
  {
    pattern:
      /\$\[\s*(yy|YY|(MM|dd|HH|hh|mm){2}|hh24|(HH|MM|dd)\s*[\]:/]|HH\s*[+-]\s*\d+\s*\/|(add_months|(this|last|year|month|week)_\w{1,9}|timestamp)\s*\()([^\]\r\n]{0,200}\])?/y,
    reason: 'This is a date of DolphinScheduler or DataWorks, and no flavor is set.',
    fix: `${optionHint('setFlavor')} 'dolphinscheduler' or 'dataworks'`,
  },
  airflow('data_interval_end|next_(ds(_nodash)?|execution_date)', '$<window.end>, with a schedule'),
  airflow('(prev_)?data_interval_(start|end)(_success)?', '$<window.start>, with a schedule'),
  airflow(
    String.raw`(prev_|yesterday_|tomorrow_)?ds(_nodash)?|ts(_nodash(_with_tz)?)?|(prev_)?(execution|logical|start)_date_success|(prev_)?(execution|logical)_date|macros\.\w+|dag_run\.\w*(date|interval)\w*`,
    'a macro such as $<dateformat(yyyy-MM-dd, from(window.start))> or $<yyyy-mm-dd-1>',
  ),
  airflow(
    String.raw`dag_run|run_id|task_instance|(params|var|conn|ti|dag)(\.\w+|\[['"]\w*)`,
    'a parameter, such as ${name}',
    'variables',
  ),
];

/** Returns the fault for a foreign macro, or undefined if `syntax` allows the macro to stay in the output as text. */
export function foreignMacroFault({ inEveryFlavor, reason, fix }: ForeignMacro, syntax: Syntax): Fault | undefined {
  if (!syntax.refusesStrays || (syntax.flavor !== null && !inEveryFlavor)) return undefined;
  return new Fault('syntax', reason, `${fix}. If another tool fills it in later, ${optionHint('keepUnknown')}.`);
}

/** Returns the fault for the foreign macro that starts at `offset`, if there is one. */
export function foreignMacroFaultAt(source: string, offset: number, syntax: Syntax): Fault | undefined {
  const macro = syntax.refusesStrays && FOREIGN_MACROS.find(({ pattern }) => matchesAt(pattern, source, offset));
  return macro ? foreignMacroFault(macro, syntax)?.at({ start: offset, end: macro.pattern.lastIndex }) : undefined;
}
