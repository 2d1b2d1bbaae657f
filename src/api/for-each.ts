// DataArts Factory's For Each node.

import { rethrowAsMacroError } from '../core/errors/index.js';
import { pinClock } from '../core/options/clock.js';
import type { Clock, Loop, Options } from '../core/options/types.js';
import { asText } from '../core/template/program-cache.js';
import type { Rows } from '../core/values/index.js';
import { cachedProgram, createCallScope } from '../language.js';
import { checkOptions, copyOptions } from '../options.js';
import { readDataset } from '../vendors/dataarts/dataset.js';
import { shareCalls } from '../vendors/dataarts/reuse.js';

/**
 * Returns the options for each row of `dataset`, with `loop` set. The clock is read once for all rows. `dataset` is a
 * list of rows, or a template that renders the rows as JSON.
 *
 * @example for (const run of forEachRow([['eu'], ['us']], options)) render('/data/#{Loop.current[0]}', run);
 */
export function forEachRow<const Given extends Options = Options>(
  dataset: string | Rows,
  options: Given = {} as Given,
): IterableIterator<Omit<Given, 'clock' | 'loop'> & { readonly clock: Clock; readonly loop: Loop }> {
  return rethrowAsMacroError(typeof dataset === 'string' ? dataset : '', () => {
    checkOptions(options);
    const run = { ...copyOptions(options), clock: pinClock(options.clock) };
    const value =
      typeof dataset === 'string' ? cachedProgram(dataset, run, asText()).value(createCallScope(run)) : dataset;
    const dataArray = readDataset(value);
    shareCalls(dataArray);
    return (function* () {
      for (const offset of dataArray.keys()) yield { ...run, loop: { dataArray, offset } };
    })();
  });
}
