// The runs of a range, and the command that prints them.

import { existsSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import type { Options } from '../core/options/types.js';
import { createCallScope, planRuns } from '../language.js';
import { UsageError } from '../project/files.js';
import type { Plan } from '../schedules/backfill.js';
import { type Command, isoText, isoWindow, print } from './command.js';
import type { Flags } from './flags.js';
import { findRequestedJobs } from './inputs.js';

/** The options that can decide when the runs are. */
const TIMING = ['timeZone', 'dataZone', 'schedule', 'window', 'order', 'calendar', 'fiscal', 'flavor'] as const;

/**
 * Returns true if the flags ask for a range of runs. With `--at`, or without a schedule or `--every`, the flags
 * `--since` and `--until` give the window of a single run.
 */
export function isRange({ from, since, until, at, every }: Flags, all: readonly Options[]): boolean {
  const isByData = since !== undefined && until !== undefined && !/clock|none|null/i.test(until) && at === undefined;
  return from !== undefined || every !== undefined || (isByData && all.some(({ schedule }) => schedule !== undefined));
}

/** Returns the runs of the range that the flags give. Throws if the inputs might have different runs. */
export function runsInRange(flags: Flags, [first = {}, ...others]: readonly Options[]) {
  const differing = TIMING.find((name) => others.some((other) => !isDeepStrictEqual(other[name], first[name])));
  if (differing)
    throw new UsageError(
      `The files differ in ${differing}, so their run times may differ. Run the command once for each group.`,
    );
  if (flags.every === undefined && first.schedule === undefined)
    throw new UsageError("A range needs a schedule or a step, as in --schedule '30 2 * * *' or --every '1 day'.");
  return planRuns(planOf(flags, first));
}

export const planOf = ({ from, to, every }: Flags, options: Options): Plan => ({ ...options, from, to, every });

/** The column width, which fits a time with its offset. Rows are streamed, so they cannot be measured first. */
const WIDTH = 25;

function row(cells: readonly string[]): string {
  const padded = cells.map((cell) => cell.padEnd(WIDTH));
  return `${padded.join('  ').trimEnd()}\n`;
}

export const runsCommand: Command = {
  summary: "Print a schedule's runs in a range, with their windows",
  operands: '[FILE] (--from TIME --to TIME | --since TIME --until TIME)',
  example: "--schedule '30 2 * * 1-5' --zone Europe/Berlin --from 2024-03-28 --to 2024-04-02",
  formats: ['table', 'json', 'jsonl'],
  async run(request) {
    const { paths, flags, workspace, format } = request;
    const { files } = findRequestedJobs(request);
    const missing = files.find((file) => !existsSync(file));
    if (missing) throw new UsageError(`There is no file ${missing}.`);
    const options = (paths.length === 0 ? [undefined] : files).map((file) => workspace.mergeLayersFor(file).options);
    const runs = runsInRange(flags, options);
    if (format === 'table') await print(row(['Run', 'Window from', 'Up to']));
    for (const run of runs) {
      const scope = createCallScope(run);
      const [at, window] = [isoText(scope.now(), scope.zone()), isoWindow(scope)];
      await print(format === 'table' ? row([at, window.start, window.end]) : `${JSON.stringify({ at, window })}\n`);
    }
    return 0;
  },
};
