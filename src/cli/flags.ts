// Every flag, with its line of help and the commands that take it.

import { parseArgs } from 'node:util';
import { listOf } from '../core/errors/index.js';
import { own } from '../core/values/index.js';
import { UsageError } from '../project/files.js';

export interface Flag {
  readonly type: 'string' | 'boolean';
  readonly short?: string;
  readonly multiple?: boolean;
  /** The placeholder for the flag's value in the help, such as `FILE`. */
  readonly value?: string;
  readonly help: string;
  /** The commands that accept the flag. If this is undefined, all commands do. */
  readonly only?: readonly string[];
}

const text = (value: string, help: string, only?: string[]) => ({ type: 'string', value, help, only }) as const;
const texts = (value: string, help: string, only?: string[]) =>
  ({ ...text(value, help, only), multiple: true }) as const;
const onOff = (help: string, only?: string[]) => ({ type: 'boolean', help, only }) as const;

const ON_STDIN = ['render', 'explain', 'check', 'simulate'];
const ON_TEMPLATES = [...ON_STDIN, 'match'];
const ON_A_RANGE = ['render', 'simulate', 'runs'];

export const FLAGS = {
  expression: { ...texts('TEXT', 'The template itself, in place of a file', ON_TEMPLATES), short: 'e' },
  'stdin-filename': text('PATH', 'Read the template on standard input as if it were this file', ON_STDIN),
  config: text('FILE', 'Options, as JSON or a module (default: the nearest timemacro.config.json)'),
  profile: text('NAME', "One of the config's profiles"),
  at: text('TIME', "The run's planned time: ISO 8601, epoch milliseconds or now", ON_TEMPLATES),
  zone: text('ZONE', 'An IANA name, UTC or an offset. There is no default'),
  'data-zone': text('ZONE', 'The zone in which a Date is written (default: --zone)'),
  schedule: texts('CRON', "When the job runs, as in '30 2 * * 1-5'. Repeat it for more"),
  'on-workdays': text('[DAYS]', 'Only on working days, or on these of each month, as in 3,-1'),
  scheduler: text('NAME', 'What runs the cron: unix, kubernetes, quartz, spring or airflow'),
  since: text('TIME', "The window's start: the stored watermark, or where a range of data starts"),
  until: text('TIME', "The window's end, or clock for a manual run"),
  lag: text('SHIFT', "How far both window bounds move back, as in '15 minutes', or none"),
  lookback: text('SHIFT', "How far the start moves back, as in '6 hours', or none"),
  align: text('UNIT', 'Round the window bounds down to a period, such as DAY, or none'),
  calendar: text('FILE', 'The working days, as {"holidays": [], "workdays": [], "weekend": [6, 7]}'),
  param: texts('NAME=VALUE', 'A parameter, as text. Repeat it for more', ON_TEMPLATES),
  params: texts('FILE', 'A JSON object of parameters', ON_TEMPLATES),
  define: texts('NAME=TEMPLATE', "A parameter with macros in it, as in 'dt=$<yyyy-mm-dd-1>'", ON_TEMPLATES),
  dialect: text('NAME', 'The database that SQL is written for, such as postgres or hive', ON_TEMPLATES),
  guard: text('KIND', 'The kind of text, such as yaml, path or none', ON_TEMPLATES),
  flavor: text('NAME', 'The scheduler that it was written for: dataworks or dolphinscheduler'),
  delimiters: texts('LIST', "The macro delimiters to use, as in '$<,#{'", ON_TEMPLATES),
  'keep-unknown': onOff('Leave unknown macros as written, such as ${HOME}', ON_TEMPLATES),
  out: text('DIR', 'Write each file under its own path in this folder', ['render']),
  bind: onOff('With --json, give the values of SQL apart from its text', ['render']),
  from: text('TIME', 'The start of a range of runs', ON_A_RANGE),
  to: text('TIME', 'The end of the range, inclusive', ON_A_RANGE),
  every: text('STEP', "A step in place of the schedule, as in '1 day'", ON_A_RANGE),
  order: text('ORDER', 'Which runs come first: oldest or newest', ON_A_RANGE),
  'fail-on': texts('KINDS', 'What fails besides a fault: any of gap,overlap,unread, or none (default: gap)', [
    'simulate',
  ]),
  verbose: onOff('Also list each range that passes, and each date that was not followed', ['simulate']),
  capture: texts('NAMES', 'The parameters to read from each line', ['match']),
  'older-than': text('SHIFT', "Only periods that ended that long before --at, as in '30 days'", ['match']),
  format: text('NAME', 'How to print'),
  json: onOff('The same as --format json'),
  help: { ...onOff('Print this'), short: 'h' },
  version: { ...onOff('Print the version'), short: 'v' },
} as const satisfies Record<string, Flag>;

/** Values that `parseArgs` misreads unless `=` joins them to their flag, as in `--zone -05:00`. */
const JOINED: Readonly<Record<string, RegExp>> = {
  '--expression': /^-(\d|-\s)/,
  '--zone': /^-\d/,
  '--data-zone': /^-\d/,
  '--on-workdays': /^(-?\d[-\d,\s]*|true|false)$/i,
};

function joinValues(args: readonly string[]): string[] {
  const names = (index: number) => (args[index] === '-e' ? '--expression' : args[index]);
  const isValue = (index: number) => own(JOINED, names(index - 1) ?? '')?.test(args[index] ?? '');
  return args.flatMap((arg, index) => {
    if (isValue(index + 1)) return `${names(index)}=${args[index + 1]}`;
    return isValue(index) ? [] : arg === '--on-workdays' ? `${arg}=true` : arg;
  });
}

export function parseFlags(args: string[]) {
  try {
    return parseArgs({ args: joinValues(args), options: FLAGS, allowPositionals: true });
  } catch (error) {
    throw new UsageError(`${(error as Error).message}\nRun timemacro --help for the flags.`);
  }
}

export type Flags = ReturnType<typeof parseFlags>['values'];

/** Splits a flag's value at commas and spaces. */
export const splitList = (list: string): string[] => list.match(/[^\s,]+/g) ?? [];

const EXCLUSIVE: readonly (readonly [keyof Flags, keyof Flags, hint: string])[] = [
  ['at', 'from', 'The first is for one run, and the second for a range.'],
  ['every', 'schedule', 'Each says when the runs are.'],
  ['out', 'from', 'Each run would overwrite the last. Render one at a time, with --at.'],
  ['out', 'stdin-filename', 'Redirect standard output to the file that you want.'],
  ['json', 'format', 'The first is short for --format json.'],
];

/** Refuses flags that would otherwise be silently ignored. */
export function checkFlags(command: string, flags: Flags): void {
  const has = (name: keyof Flags) => flags[name] !== undefined;
  for (const name of Object.keys(flags) as (keyof Flags)[]) {
    const { only } = FLAGS[name];
    if (only && !only.includes(command))
      throw new UsageError(`Only ${listOf(only, 'and')} take${only.length > 1 ? '' : 's'} --${name}.`);
  }
  for (const [one, other, hint] of EXCLUSIVE)
    if (has(one) && has(other)) throw new UsageError(`Give --${one} or --${other}, not both. ${hint}`);
  // `simulate` has a default range, the year from --at, so --every and --order need no --from there.
  const ofRange = command === 'simulate' ? (['from', 'to'] as const) : (['from', 'to', 'every', 'order'] as const);
  const wantsRange = command === 'runs' || ofRange.some(has);
  if (command === 'render' && has('at') && has('every'))
    throw new UsageError('Give --at for one run, or --every for a range.');
  if (wantsRange && !(has('from') && has('to')) && !(has('since') && has('until')))
    throw new UsageError('A range needs --from and --to, or --since and --until, with a schedule or --every.');
}
