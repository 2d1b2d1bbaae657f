// Plays a job's runs against the test's own database, and checks that each row arrives exactly once.

import { badOption, oneOf, rethrowAsMacroError } from '../core/errors/index.js';
import { Scope } from '../core/evaluate/scope.js';
import type { Clock, Options, Time } from '../core/options/types.js';
import type { Zone } from '../core/time/zone.js';
import { firstIndex } from '../core/util/lists.js';
import { checkKeys, isTable } from '../core/values/index.js';
import { copyOptions } from '../options.js';
import { parseDuration } from '../schedules/every.js';
import { type PlannedRow, planRows, startedAt, type TestRow } from './rows.js';
import { listStarts, type Start } from './runs.js';
import { compare, describeTime, type Findings, isPeriodCount, loadError, optionsError } from './verdict.js';

const MISHAPS = ['retry', 'crash', 'missed', 'rerun'] as const;
export type Mishap = (typeof MISHAPS)[number];

export interface LoadTest<Job extends Options = Options> {
  /** The job's options, with its `schedule` and `timeZone`. Its `clock` and `order` are ignored. */
  readonly job: Job;
  /** The range of runs, as for `backfill`. */
  readonly from: Time | Clock<Time>;
  readonly to: Time | Clock<Time>;
  /** Puts 1 to 500 test rows into the source. */
  insert(rows: TestRow[]): unknown;
  /** Runs the job once. For the mishap `crash`, call `mayCrash` before each statement. */
  run(options: Omit<Job, 'clock'> & { readonly clock: Clock }, mayCrash: () => void): unknown;
  /** Returns the ids in the target, with any repeats. For a job that aggregates, returns a list of `PeriodCount`. */
  read(): readonly unknown[] | PromiseLike<readonly unknown[]>;
  /** The failures to simulate, such as `['retry', 'crash']`. The job must still load each row exactly once. */
  readonly mishaps?: readonly Mishap[] | undefined;
  /** The longest that a row takes to reach the source, as in `'6 hours'`. */
  readonly late?: string | undefined;
  /** How long after a row's time the job may load the row, for a job that deliberately lags, as in `'2 days'`. */
  readonly within?: string | undefined;
  /** Which rows the source can hold. The others are neither inserted nor expected. */
  readonly keep?: ((row: TestRow) => boolean) | undefined;
}

const KEYS = ['job', 'from', 'to', 'insert', 'run', 'read', 'mishaps', 'late', 'within', 'keep'];
const BATCH = 500;
/**
 * Missed runs and reruns repeat every 11 runs. 11 shares no factor with 7, 24 or 30, so over time they fall on
 * different weekdays, hours and days of the month.
 */
const CYCLE = 11;
const [MISSED_IN_CYCLE, RERUN_IN_CYCLE] = [[2, 5, 9], 7];

function prepare(test: LoadTest) {
  checkKeys(test, KEYS, 'The test');
  const { job, from, to, insert, run, read, mishaps = [], late, within, keep } = test as LoadTest;
  if (
    !isTable(job) ||
    job.schedule === undefined ||
    !Array.isArray(mishaps) ||
    [insert, run, read].some((each) => typeof each !== 'function')
  )
    throw badOption(
      'verifyLoad needs a job with a schedule, and the functions insert, run and read.',
      "Give any mishaps as a list, such as ['retry'].",
    );
  const { clock: _clock, order: _order, ...options } = copyOptions(job as Options);
  if (isTable(options.window) && ('since' in options.window || options.window.until))
    throw badOption(
      "The job's window cannot have since or until.",
      "Read the watermark inside run, as in since: watermark ?? '2024-01-01'.",
    );
  const durationOf = (text: string | undefined, name: string) =>
    text === undefined ? text : parseDuration(text, `The test's ${name}`, 0);
  const { starts, runs } = listStarts({ ...options, from, to }, durationOf(within, 'within'));
  if (mishaps.length > 0 && runs.length < CYCLE)
    throw badOption('Mishaps need at least eleven runs.', 'Widen the range.');
  const scope = new Scope(options);
  const rows = planRows(scope, { starts, runs }, durationOf(late, 'late'), keep);
  if (rows.length === 0)
    throw badOption(
      'keep leaves no row, so the test would prove nothing.',
      'Return true for the rows that the source can hold.',
    );
  if (late !== undefined && !rows.some(({ after }) => after))
    throw badOption('No late row falls in the range, so late would prove nothing.', 'Make the range longer than late.');
  return {
    starts,
    runs,
    rows,
    zone: scope.zone(),
    mishaps: new Set(mishaps.map((each) => oneOf(each, MISHAPS, 'a mishap'))),
  };
}

/** Calls the test's functions, one at a time. */
class Player {
  hasCrashed = false;

  constructor(
    private readonly test: LoadTest,
    private readonly zone: Zone,
  ) {}

  async insert(rows: readonly PlannedRow[]): Promise<void> {
    for (let at = 0; at < rows.length; at += BATCH)
      await this.test.insert(rows.slice(at, at + BATCH).map(({ row }) => ({ ...row })));
  }

  async read(): Promise<readonly unknown[]> {
    const target = await this.test.read();
    if (Array.isArray(target)) return target;
    throw optionsError('read must give an array.', 'Give the ids, as in result.rows.map((row) => row.id).');
  }

  /** Runs the job until an attempt succeeds. `firstCrashAt` is the call of `mayCrash` that throws in the first attempt. */
  async play({ options, timeMs }: Start, firstCrashAt = Infinity): Promise<void> {
    for (let crashAt = firstCrashAt; ; crashAt++) {
      let calls = 0;
      const mayCrash = () => {
        if (++calls !== crashAt) return;
        this.hasCrashed = true;
        throw new Error('The test crashed this run on purpose.');
      };
      try {
        await this.test.run({ ...options } as Options & { clock: Clock }, mayCrash);
        return;
      } catch (cause) {
        if (calls >= crashAt) continue;
        if ((cause as { code?: unknown } | undefined)?.code === 'empty-window') return;
        const reason = `The run of ${describeTime(this.zone, timeMs * 1_000)} (${this.zone.name}) failed.`;
        throw loadError(
          reason,
          cause instanceof Error ? cause.message : 'See the cause property of this error.',
          {},
          cause,
        );
      }
    }
  }

  async playWithMishaps(runs: readonly Start[], index: number, mishaps: ReadonlySet<Mishap>): Promise<void> {
    const [run, position] = [runs[index] as Start, (index % CYCLE) + 1];
    if (mishaps.has('missed') && MISSED_IN_CYCLE.includes(position)) return;
    await this.play(run, mishaps.has('crash') ? 1 : undefined);
    if (mishaps.has('retry')) await this.play(run);
    if (mishaps.has('rerun') && position === RERUN_IN_CYCLE) await this.play(runs[Math.floor(index / 2)] as Start);
  }
}

function hintFor({ lost, doubled, isByPeriod }: Findings, total: number, hasMishaps: boolean): string {
  const firstLost = doubled.length > 0 ? undefined : lost[0]?.row.id;
  // If the last rows are the only lost ones, the job may be lagging on purpose. With counts by period, one lost row
  // marks its whole period as lost, so this is assumed only if the losses start in the second half of the rows.
  if (firstLost !== undefined && firstLost > (isByPeriod ? total / 2 : 1) && firstLost + lost.length > total)
    return "Only the last rows were lost. If the job stays behind on purpose, say how far, as in within: '2 days'. Otherwise widen the range, to see the pattern.";
  if (hasMishaps) return 'Try the test without mishaps, and then with each alone.';
  if (firstLost !== undefined && lost.every(({ after }) => after))
    return 'Only late rows were lost. Select rows by the window, and give it a lag or a lookback as long as late, with an hour more for a clock change.';
  return "Look for what these times share, such as a run's time, midnight, a weekday or a clock change. Then check the job's bounds, and the types and zones of its columns.";
}

/**
 * Plays a range of a job's runs, with test rows at the times that break jobs. It rejects with a `LoadError` unless each
 * row arrives exactly once.
 *
 * @example await verifyLoad({ job, from: '2024-01-01', to: '2024-12-31', insert, run, read })
 */
export async function verifyLoad<const Job extends Options>(
  test: LoadTest<Job>,
): Promise<{ runs: number; rows: number }> {
  const { starts, runs, rows, zone, mishaps } = rethrowAsMacroError('', () => prepare(test as LoadTest));
  const player = new Player(test as LoadTest, zone);
  const onTime = rows.filter(({ after }) => !after);
  const lateRows = new Map(rows.map((row) => [row.after, row]));
  let [inserted, index] = [0, 0];
  for (const start of starts) {
    const due = firstIndex(onTime, ({ micros }) => micros >= startedAt(start));
    await player.insert(onTime.slice(inserted, due));
    inserted = due;
    if (start === starts[0] && (await player.read()).some((entry) => !isPeriodCount(entry) || Number(entry.count) > 0))
      throw optionsError(
        'read gave rows before the first run.',
        'Empty the target first, and make sure that read does not read the source.',
      );
    if (start === runs[index] && index < runs.length - 1) await player.playWithMishaps(runs, index++, mishaps);
    else await player.play(start);
    const late = lateRows.get(start);
    if (late) await player.insert([late]);
  }
  if (mishaps.has('crash') && !player.hasCrashed)
    throw optionsError(
      'mayCrash was never called, so no run could crash.',
      'In run, call its second argument before each statement.',
    );
  const findings = compare(rows, await player.read(), zone);
  if (findings.lines.length > 0)
    throw loadError(findings.lines.join('\n'), hintFor(findings, rows.length, mishaps.size > 0), findings);
  return { runs: starts.filter(({ window }) => !window?.isEmpty).length, rows: rows.length };
}
