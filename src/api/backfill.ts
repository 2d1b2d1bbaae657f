// The public calls that yield the options of several runs.

import { rethrowAsMacroError, toMacroError } from '../core/errors/index.js';
import { pinClock } from '../core/options/clock.js';
import type { Clock, Loop, Options, Schedule, Time, WindowOptions } from '../core/options/types.js';
import { asText } from '../core/template/program-cache.js';
import { typedDraft, valueOfDraft } from '../core/template/typed.js';
import type { Rows } from '../core/values/index.js';
import { cachedProgram, createCallScope, planRuns } from '../language.js';
import { copyOptions } from '../options.js';
import type { RunWindow } from '../schedules/backfill.js';
import { readDataset } from '../vendors/dataarts/dataset.js';
import { shareCalls } from '../vendors/dataarts/reuse.js';
import { withTemplate } from './call.js';

/** A range of run times. */
interface ByRuns {
  /** The start of the range. To resume a backfill from one of its runs, pass `{ ...run, from: run.clock, to }`. */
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

/**
 * Returns the options for each row of `dataset`, with `loop` set, as DataArts Factory's For Each node does. The clock is
 * read once for all rows. `dataset` is a list of rows, or a template that renders the rows as JSON.
 *
 * @example for (const run of forEachRow([['eu'], ['us']], options)) render('/data/#{Loop.current[0]}', run);
 */
export function forEachRow<const Given extends Options = Options>(
  dataset: string | Rows,
  options: Given = {} as Given,
): IterableIterator<Omit<Given, 'clock' | 'loop'> & { readonly clock: Clock; readonly loop: Loop }> {
  return withTemplate(typeof dataset === 'string' ? dataset : '', options, () => {
    const run = { ...copyOptions(options), clock: pinClock(options.clock) };
    const evaluate = (source: string) =>
      valueOfDraft(typedDraft(cachedProgram(source, run, asText()), createCallScope(run)));
    const dataArray = readDataset(typeof dataset === 'string' ? evaluate(dataset) : dataset);
    shareCalls(dataArray);
    return (function* () {
      for (const offset of dataArray.keys()) yield { ...run, loop: { dataArray, offset } };
    })();
  });
}
