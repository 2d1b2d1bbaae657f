import { normalizeSubject } from '../analysis/ranges.js';
import { describeRunLength, formatRunTime, summarizeRange } from '../analysis/report.js';
import { type Simulator, simulateJob } from '../analysis/simulation.js';
import { findingsOf } from '../api/simulate.js';
import { counted, oneOf } from '../core/errors/index.js';
import { Scope } from '../core/evaluate/scope.js';
import { workdaysOf } from '../core/options/calendar.js';
import { timeAt } from '../core/options/clock.js';
import type { Options, Time } from '../core/options/types.js';
import type { EvaluatedMacro } from '../core/template/evaluated-macro.js';
import { shift } from '../core/time/steps.js';
import { UNITS } from '../core/time/units.js';
import { midnightOf } from '../core/time/wall.js';
import { toInstant } from '../core/time/zone.js';
import { Checker } from '../project/checking.js';
import { UsageError } from '../project/files.js';
import type { Source } from '../project/source.js';
import { asJson, type Command, ignoreClosedPipe, print } from './command.js';
import { asAnnotation, FINDING_FORMATS, findingOf, formatFinding } from './findings.js';
import { type Flags, splitList } from './flags.js';
import { findRequestedJobs, readInputs } from './inputs.js';
import { planOf } from './runs.js';

const KINDS = ['gap', 'overlap', 'unread', 'none'] as const;
const PROGRESS_RUNS = 5_000;

/** Returns the year that starts at the clock, cut short if the calendar ends sooner. */
function yearAhead(options: Options): { from: Time; to: Time } {
  const scope = new Scope(options);
  const [zone, fromMs] = [scope.zone(), scope.now()];
  const last = workdaysOf(options.calendar).years?.[1];
  const knownMs = last === undefined ? Infinity : toInstant(zone, midnightOf(last + 1));
  const endMs = Math.min(shift(zone, fromMs, 1, UNITS.year), knownMs > fromMs ? knownMs : Infinity);
  return { from: timeAt(fromMs), to: timeAt(endMs - 1) };
}

function simulateInput(input: Source, flags: Flags, options = input.options): Simulator {
  if (options.schedule === undefined && flags.every === undefined)
    throw new UsageError(
      `${input.name} has no schedule. Give one in the config, or as in --schedule '30 2 * * *' or --every '1 day'.`,
    );
  const hasRange = flags.from !== undefined || options.window?.since !== undefined;
  const plan = { ...planOf(flags, options), ...(hasRange ? {} : yearAhead(options)) };
  const progress = (runs: number) => {
    if (process.stderr.isTTY && runs % PROGRESS_RUNS === 0)
      process.stderr.write(`\r\x1b[K${input.name}: ${counted(runs, 'run')}`);
  };
  const simulator = simulateJob(input.templates, plan, { progress });
  if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
  return simulator;
}

/** Returns a hint with the line of config that would allow a range's gaps or overlaps, or '' if the config has it. */
function suggestAllowance(key: 'allowGaps' | 'allowOverlaps', subject: string, { facts }: Source): string {
  const allowed = facts[key] || [];
  if (allowed === true || allowed.map(normalizeSubject).includes(normalizeSubject(subject))) return '';
  const line = `"${key}": ${JSON.stringify([...allowed, subject])}`;
  return `If that is intended, add ${line} to this file's override in the config. `;
}

function reportOf(input: Source, flags: Flags, failsOn: readonly string[]) {
  const { options } = input;
  const simulator = simulateInput(input, flags);
  const zone = new Scope(options).zone();
  // An overlap fails only if the job would still have it without its lookback.
  const { ranges: withoutLookback } =
    failsOn.includes('overlap') && options.window?.lookback
      ? simulateInput(input, flags, { ...options, window: { ...options.window, lookback: null } })
      : simulator;
  const faults = simulator.faults.map(({ at, template, fault }) => {
    const finding = findingOf(input.errorOf(template, fault));
    const when = +at === simulator.firstMs ? '' : `First on ${formatRunTime(zone, +at)}: `;
    return { ...finding, at, message: when + finding.message };
  });
  const ranges = simulator.ranges.map((range, index) => {
    const findings = findingsOf(range);
    const hasGap = failsOn.includes('gap') && !range.isSample && findings.gaps.length > 0;
    const hasOverlap = failsOn.includes('overlap') && withoutLookback[index]?.overlaps.all.length;
    const suggest = (key: 'allowGaps' | 'allowOverlaps') => suggestAllowance(key, range.subject, input);
    const hint = `${hasGap ? suggest('allowGaps') : ''}${hasOverlap ? suggest('allowOverlaps') : ''}`.trim();
    const message = summarizeRange(range, faults.length > 0) + (flags.verbose ? describeRunLength(range) : '');
    const place = input.placeOf(range.template, range.macros[0] as EvaluatedMacro);
    return { ...place, ...findings, message, hint, fails: hint !== '' };
  });
  const unread = simulator.unread.map(([template, macro]) => ({
    ...input.placeOf(template, macro),
    message: `${macro.linked.written} is in no range that can be followed, so its gaps are not known`,
    hint: '',
    fails: failsOn.includes('unread'),
  }));
  return { file: input.name, runs: simulator.runs, faults, ranges, unread };
}

function describeTotals(inputs: readonly Source[], reports: readonly ReturnType<typeof reportOf>[]): string {
  const checker = new Checker();
  for (const input of inputs) checker.add(input);
  const runs = reports.reduce((sum, report) => sum + report.runs, 0);
  const followed = reports.flatMap(({ ranges }) => ranges).length;
  const unfollowed = reports.filter(({ ranges }) => ranges.length === 0).length;
  const samples = reports.flatMap(({ ranges }) => ranges).filter(({ isSample }) => isSample).length;
  return [
    `Tried ${counted(runs, 'run')} of ${counted(reports.length, 'file')}, and followed ${counted(followed, 'range')}.`,
    samples > 0 ? ` Took ${counted(samples, 'range')} for a sample, whose gaps do not fail.` : '',
    unfollowed > 0 ? ` No date could be followed in ${counted(unfollowed, 'file')}.` : '',
    checker.untried.size > 0 ? ` ${counted(checker.untried.size, 'parameter')} had no definition.\n` : '\n',
  ].join('');
}

export const simulateCommand: Command = {
  summary: 'Find the days that a job would lose or load twice, over a year of its runs',
  example: "sql/ --schedule '0 2 * * MON-FRI' --zone UTC --dialect hive --at 2024-01-01",
  formats: FINDING_FORMATS,
  async run(request) {
    const { flags, format } = request;
    const failsOn = splitList(flags['fail-on']?.join().trim().toLowerCase() || 'gap').map((word) =>
      oneOf(word.replace(/s$/, ''), KINDS, 'a value of --fail-on'),
    );
    if (failsOn.includes('none') && failsOn.length > 1) throw new UsageError('Give --fail-on none on its own.');
    const inputs = await readInputs(request, findRequestedJobs(request, true));
    const reports = inputs.map((input) => reportOf(input, flags, failsOn));
    if (reports.length > 0 && reports.every(({ runs }) => runs === 0))
      throw new UsageError('The range has no run, so nothing was tried. Widen it with --from and --to.');
    const lines = reports.flatMap(({ file: job, faults, ranges, unread }) => [
      ...faults.map((fault) => formatFinding(fault, format)),
      ...[...ranges, ...unread]
        .filter(({ fails }) => fails || flags.verbose)
        .sort((a, b) => a.line - b.line)
        .map((note) => {
          const message = `${note.file === job ? '' : `In ${job}, `}${note.message}.`;
          const code = 'subject' in note ? 'range' : 'unread';
          if (format === 'github') return asAnnotation({ ...note, code, message }, note.fails ? 'error' : 'notice');
          return `${note.file}:${note.line}: ${message}\n${note.hint && `  ${note.hint}\n`}`;
        }),
    ]);
    await print(format === 'json' ? asJson(reports) : lines.join('')).catch(ignoreClosedPipe);
    process.stderr.write(describeTotals(inputs, reports));
    const notes = reports.flatMap(({ ranges, unread }) => [...ranges, ...unread]);
    return reports.some(({ faults }) => faults.length > 0) || notes.some(({ fails }) => fails) ? 1 : 0;
  },
};
