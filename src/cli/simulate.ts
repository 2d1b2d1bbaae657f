import { formatRunTime, summarizeRange } from '../analysis/report.js';
import { simulateJob } from '../analysis/simulate-job.js';
import type { Simulator } from '../analysis/simulation.js';
import { toTimeSpans } from '../api/simulate.js';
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
import { UsageError } from '../project/files.js';
import type { Source } from '../project/source.js';
import { asJson, type Command, ignoreClosedPipe, print, TEMPLATES } from './command.js';
import { asAnnotation, asLine, FINDING_FORMATS, findingOf } from './findings.js';
import { type Flags, splitList } from './flags.js';
import { findRequestedJobs, readInputs } from './inputs.js';
import { planOf } from './range.js';

const KINDS = ['gap', 'overlap'] as const;
const PROGRESS_RUNS = 5_000;

/** Returns the year that starts at the clock, cut short if the calendar ends sooner. */
function yearAhead(options: Options): { from: Time; to: Time } {
  const scope = new Scope(options);
  const [zone, fromMs] = [scope.zone(), scope.now()];
  const last = workdaysOf(options.calendar).years?.[1];
  const knownMs = last === undefined ? Infinity : toInstant(zone, midnightOf(last + 1));
  return {
    from: timeAt(fromMs),
    to: timeAt(Math.min(shift(zone, fromMs, 1, UNITS.year), knownMs > fromMs ? knownMs : Infinity) - 1),
  };
}

function simulateInput(input: Source, flags: Flags): Simulator {
  if (input.options.schedule === undefined && flags.every === undefined)
    throw new UsageError(
      `${input.name} has no schedule. Give one in the config, or as in --schedule '30 2 * * *' or --every '1 day'.`,
    );
  const hasRange = flags.from !== undefined || input.options.window?.since !== undefined;
  const plan = { ...planOf(flags, input.options), ...(hasRange ? {} : yearAhead(input.options)) };
  const progress = (runs: number) => {
    if (process.stderr.isTTY && runs % PROGRESS_RUNS === 0)
      process.stderr.write(`\r\x1b[K${input.name}: ${counted(runs, 'run')}`);
  };
  const simulator = simulateJob(input.templates, plan, { progress });
  if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
  return simulator;
}

function reportOf(input: Source, flags: Flags) {
  const simulator = simulateInput(input, flags);
  const zone = new Scope(input.options).zone();
  const ranges = simulator.ranges.map((range) => {
    const gaps = range.gaps();
    const { subject, template, macros, overlaps } = range;
    return {
      ...input.placeOf(template, macros[0] as EvaluatedMacro),
      subject,
      message: summarizeRange(range, gaps),
      gaps: toTimeSpans(gaps),
      overlaps: toTimeSpans(overlaps.all),
    };
  });
  const faults = simulator.faults.map(({ atMs, template, fault }) => {
    const finding = findingOf(input.errorOf(template, fault));
    const when = atMs === simulator.firstMs ? '' : `First on ${formatRunTime(zone, atMs)}: `;
    return { ...finding, at: new Date(atMs), message: when + finding.message };
  });
  const unread = simulator.unread.map(([template, macro]) => ({
    ...input.placeOf(template, macro),
    message: `${macro.linked.written} is in no range that can be followed, so its gaps are not known`,
  }));
  return { file: input.name, runs: simulator.runs, faults, ranges, unread };
}

export const simulateCommand: Command = {
  summary: 'Find the days that a job would lose or load twice, over a year of its runs',
  operands: TEMPLATES,
  example: "sql/ --schedule '0 2 * * MON-FRI' --zone UTC --dialect hive --at 2024-01-01",
  formats: FINDING_FORMATS,
  async run(request) {
    const { flags, format } = request;
    const failsOn = splitList(flags['fail-on']?.toLowerCase() ?? '').map((word) =>
      oneOf(word.replace(/s$/, ''), KINDS, 'a value of --fail-on'),
    );
    const reports = (await readInputs(request, findRequestedJobs(request, true))).map((input) =>
      reportOf(input, flags),
    );
    const fails = (range: (typeof reports)[0]['ranges'][0]) => failsOn.some((kind) => range[`${kind}s`].length > 0);
    const lines = reports.flatMap(({ file: job, faults, ranges, unread }) => {
      const notes = [
        ...ranges.map((range) => ({
          ...range,
          code: 'range',
          level: fails(range) ? 'error' : range.gaps.length + range.overlaps.length > 0 ? 'warning' : undefined,
        })),
        ...unread.map((note) => ({ ...note, code: 'unread', level: 'notice' })),
      ]
        .map((note) => (note.file === job ? note : { ...note, message: `In ${job}, ${note.message}` }))
        .sort((a, b) => a.line - b.line);
      return format === 'github'
        ? [
            ...faults.map((fault) => asAnnotation(fault)),
            ...notes.flatMap((note) => (note.level ? asAnnotation({ ...note, hint: '' }, note.level) : [])),
          ]
        : [...faults.map(asLine), ...notes.map(({ file, line, message }) => `${file}:${line}: ${message}\n`)];
    });
    await print(format === 'json' ? asJson(reports) : lines.join('')).catch(ignoreClosedPipe);
    const runs = reports.reduce((sum, report) => sum + report.runs, 0);
    process.stderr.write(`Tried ${counted(runs, 'run')} of ${counted(reports.length, 'file')}.\n`);
    return reports.some(({ faults, ranges }) => faults.length > 0 || ranges.some(fails)) ? 1 : 0;
  },
};
