import { isDeepStrictEqual } from 'node:util';
import type { Options } from '../core/options/types.js';
import { planRuns } from '../language.js';
import { UsageError } from '../project/files.js';
import type { Plan } from '../schedules/backfill.js';
import type { Flags } from './flags.js';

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
      `The files differ in ${differing}, so they may not share their runs. Take them one kind at a time.`,
    );
  if (flags.every === undefined && first.schedule === undefined) {
    throw new UsageError("A range needs a schedule or a step, as in --schedule '30 2 * * *' or --every '1 day'.");
  }
  return planRuns(planOf(flags, first));
}

export function planOf({ from, to, every }: Flags, options: Options): Plan {
  return { ...options, from, to, every };
}
