// The dates of other schedulers. Printed as written, they would match no partition, and the job would go green.
import { Fault } from '../errors/index.js';
import { endOfMatch } from '../util/regex.js';

interface Stray {
  /** Sticky. */
  readonly pattern: RegExp;
  /** Whether it is a fault under a flavor too. */
  readonly inEveryFlavor?: true;
  readonly reason: string;
  readonly fix: string;
}

const airflow = (names: string, ours: string, what = 'dates'): Stray => ({
  pattern: new RegExp(String.raw`\{\{-?[\s(]{0,20}(${names})(?!\w)([^{}\r\n]{0,200}\}\})?`, 'y'),
  inEveryFlavor: true,
  reason: `This is one of Airflow's ${what}, which timemacro does not fill in.`,
  fix: `Write ${ours}`,
});

const STRAYS: readonly Stray[] = [
  {
    pattern:
      /\$\[\s*(yy|YY|(MM|dd|HH|hh|mm){2}|hh24|(HH|MM|dd)\s*[\]:/]|HH\s*[+-]\s*\d+\s*\/|(add_months|(this|last|year|month|week)_\w{1,9}|timestamp)\s*\()([^\]\r\n]{0,200}\])?/y,
    reason: 'This is a date of DolphinScheduler or DataWorks, and no flavor is set.',
    fix: "Set the flavor to 'dolphinscheduler' or 'dataworks'",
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

export function strayFault({ reason, fix }: Pick<Stray, 'reason' | 'fix'>): Fault {
  return new Fault('syntax', reason, `${fix}. If another tool fills it in later, set onUnknown to 'keep'.`);
}

/** The fault of the stray that starts at `offset`, if one does. */
export function strayAt(source: string, offset: number, hasFlavor: boolean): Fault | undefined {
  for (const stray of STRAYS) {
    const end = hasFlavor && !stray.inEveryFlavor ? undefined : endOfMatch(stray.pattern, source, offset);
    if (end !== undefined) return strayFault(stray).at({ start: offset, end });
  }
  return undefined;
}
