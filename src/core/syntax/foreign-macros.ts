// Finds foreign macros: the macros of other tools, such as Airflow's `{{ ds }}`. If such a macro were left in the
// output, a query would match no partition, and the job would still report success.

import { badSyntax, type Fault, optionHint } from '../errors/index.js';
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

const SEE_MANUAL = 'See docs/vendors/airflow.md';
/**
 * Matches Jinja code that is more than a plain name, such as `{{ ds | upper }}` or `{% if … %}`. The hint does not
 * suggest a replacement for it, because that would drop the filter or the date arithmetic.
 */
const JINJA_CODE = /\{(%|\{(?!-?\s*[\w.]+\s*-?\}\}))/y;

const airflow = (names: string, fix: string, what = 'dates'): ForeignMacro => ({
  pattern: new RegExp(String.raw`\{\{-?[\s(]{0,20}(${names})(?!\w)([^{}\r\n]{0,200}\}\})?`, 'y'),
  inEveryFlavor: true,
  reason: `This is one of Airflow's ${what}, which timemacro does not fill in.`,
  fix,
});

const FOREIGN_MACROS: readonly ForeignMacro[] = [
  {
    pattern:
      /\$\[\s*(yy|YY|(MM|dd|HH|hh|mm){2}|hh24|(HH|MM|dd)\s*[\]:/]|HH\s*[+-]\s*\d+\s*\/|(add_months|(this|last|year|month|week)_\w{1,9}|timestamp)\s*\()([^\]\r\n]{0,200}\])?/y,
    reason: 'This is a date of DolphinScheduler or DataWorks, and no flavor is set.',
    fix: `${optionHint('setFlavor')} 'dolphinscheduler' or 'dataworks'`,
  },
  airflow('data_interval_end|next_execution_date', 'Write $<window.end>, with a schedule'),
  airflow('data_interval_start|(execution|logical)_date', 'Write $<window.start>, with a schedule'),
  airflow('ds', 'Write $<dateformat(yyyy-MM-dd, from(window.start))>, with a schedule'),
  airflow('ds_nodash', 'Write $<dateformat(yyyyMMdd, from(window.start))>, with a schedule'),
  airflow(
    String.raw`(prev|next|yesterday|tomorrow)_ds(_nodash)?|ts(_nodash(_with_tz)?)?|(prev_)?(data_interval_(start|end)|(execution|logical)_date)(_success)?|(prev_)?start_date_success|macros\.\w+|dag_run\.\w*(date|interval)\w*`,
    SEE_MANUAL,
  ),
  airflow(
    String.raw`dag_run|run_id|task_instance|(params|var|conn|ti|dag)(\.\w+|\[['"]\w*)`,
    'Write a parameter, such as ${name}',
    'variables',
  ),
];

/** Returns the fault for the foreign macro at `offset`, or undefined if `syntax` lets the macro stay as text. */
export function foreignMacroFault(macro: ForeignMacro, syntax: Syntax, text: string, offset: number) {
  if (!syntax.refusesStrays || (syntax.flavor !== null && !macro.inEveryFlavor)) return undefined;
  const fix = matchesAt(JINJA_CODE, text, offset) ? SEE_MANUAL : macro.fix;
  return badSyntax(macro.reason, `${fix}. If another tool fills it in later, ${optionHint('keepUnknown')}.`);
}

/** Returns the fault for the foreign macro that starts at `offset`, if there is one. */
export function foreignMacroFaultAt(source: string, offset: number, syntax: Syntax): Fault | undefined {
  const macro = syntax.refusesStrays && FOREIGN_MACROS.find(({ pattern }) => matchesAt(pattern, source, offset));
  if (!macro) return undefined;
  return foreignMacroFault(macro, syntax, source, offset)?.at({ start: offset, end: macro.pattern.lastIndex });
}
