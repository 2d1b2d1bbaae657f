import { rethrowAsMacroError, toMacroError } from '../core/errors/index.js';
import type { Clock, Options, Schedule, Time, WindowOptions } from '../core/options/types.js';
import { planRuns } from '../language.js';
import type { RunWindow } from '../schedules/backfill.js';

/** A range of run times. */
interface ByRuns {
  /** The start of the range. To resume from a run, pass that run's options, with its `clock` here. */
  readonly from: Time | Clock<Time>;
  /** The end of the range, which is included. A date without a time covers its whole day. */
  readonly to: Time | Clock<Time>;
}

/** A range of data, which the runs' windows cover exactly. */
interface ByData {
  readonly window: WindowOptions;
}

export type BackfillRange = (ByRuns | ByData) & {
  /** The step between runs, such as `'1 day'`, `'15 minutes'` or `'1 workday'`. It replaces `schedule`. */
  readonly every?: string | undefined;
};

/** The options of one run. They can be sent through a job queue as JSON, if the parameters are JSON values. */
export type BackfillRun<Given> = Omit<Given, keyof ByRuns | 'every' | 'clock' | 'schedule' | 'window'> & {
  readonly clock: Clock;
  readonly schedule: Schedule;
} & (Given extends ByRuns ? Pick<Given, keyof Given & 'window'> : { readonly window: RunWindow });

/**
 * Lazily yields the options for each run of a past range, each with a fixed `clock` and its `schedule`. Give the run
 * times as `from` and `to`, which are both included, or give the data to load as `window: { since, until }`.
 *
 * @example for (const run of backfill({ window: { since: '2024-01-01', until: '2025-01-01' }, every: '1 month', timeZone: 'UTC' })) load(run);
 */
export function backfill<const Given extends Options & BackfillRange>(
  plan: Given,
): IterableIterator<BackfillRun<Given>> {
  const runs = rethrowAsMacroError('', () => planRuns(plan));
  return (function* () {
    try {
      for (const run of runs) yield run as BackfillRun<Given>;
    } catch (thrown) {
      throw toMacroError(thrown);
    }
  })();
}
