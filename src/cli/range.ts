import { isDeepStrictEqual } from 'node:util';
import { UsageError } from '../project/usage.js';
import type { Options } from '../run/types.js';
import { backfill } from '../task/backfill.js';
import type { Flags } from './flags.js';
import { timeIn } from './project.js';

/** The options that can decide when the runs are. */
const TIMING = ['timeZone', 'schedule', 'order', 'calendar', 'fiscal', 'flavor'] as const;

/** The runs of the range that the flags give, which must be the same for every input. */
export function runsOf({ from = '', to = '', every }: Flags, [first = {}, ...others]: readonly Options[]) {
  const differing = TIMING.find((name) => others.some((other) => !isDeepStrictEqual(other[name], first[name])));
  if (differing)
    throw new UsageError(
      `The files differ in ${differing}, so they may not share their runs. Take them one kind at a time.`,
    );
  if (every === undefined && first.schedule === undefined) {
    throw new UsageError("A range needs a schedule or a step, as in --schedule '30 2 * * *' or --every '1 day'.");
  }
  return backfill({ ...first, from: timeIn(from), to: timeIn(to), every });
}
