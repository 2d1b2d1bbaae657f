// DataArts Factory's For Each node.

import { badValue, rethrowAsMacroError } from '../core/errors/index.js';
import { pinned } from '../core/options/clock.js';
import type { Clock, Loop, Options } from '../core/options/types.js';
import { asText } from '../core/template/program-cache.js';
import { parseJson, type Rows, toArrays, wrongKind } from '../core/values/index.js';
import { cachedProgram, scopeOf } from '../language.js';
import { checkOptions, copyOptions } from '../options.js';
import { shareCalls } from '../vendors/dataarts/reuse.js';

const STRING = /"[^"\\]*(?:\\.[^"\\]*)*"?|'([^'\\]*(?:\\.[^'\\]*)*)('?)/gs;

/** The vendor's manual writes datasets with single quotes. */
function withDoubleQuotes(json: string): string {
  const requote = (piece: string) => (piece === '"' ? '\\"' : piece === "\\'" ? "'" : piece);
  return json.replace(STRING, (whole, content?: string, close?: string) =>
    close ? `"${content?.replace(/\\.|"/gs, requote)}"` : whole,
  );
}

function rowsOf(dataset: unknown, options: Options): Rows {
  const value =
    typeof dataset === 'string' ? cachedProgram(dataset, options, asText()).value(scopeOf(options)) : dataset;
  const rows = typeof value === 'string' ? parseJson(withDoubleQuotes(value)) : value;
  if (Array.isArray(rows)) return toArrays(rows);
  if (rows === null) throw badValue('The dataset is null.', 'Give the node its output; for no rows, that is [].');
  throw wrongKind('a dataset of rows', rows, "Give a list of rows, as in [['1'], ['3']].");
}

/**
 * Gives the options for each row of `dataset`, with `loop` set and one reading of the clock for all. `dataset` is rows,
 * or a template that gives them as JSON.
 *
 * @example for (const run of forEachRow([['eu'], ['us']], options)) render('/data/#{Loop.current[0]}', run);
 */
export function forEachRow<const Given extends Options = Options>(
  dataset: string | Rows,
  options: Given = {} as Given,
): IterableIterator<Omit<Given, 'clock' | 'loop'> & { readonly clock: Clock; readonly loop: Loop }> {
  return rethrowAsMacroError(typeof dataset === 'string' ? dataset : '', () => {
    checkOptions(options);
    const run = { ...copyOptions(options), clock: pinned(options.clock) };
    const dataArray = rowsOf(dataset, run);
    shareCalls(dataArray);
    return (function* () {
      for (const offset of dataArray.keys()) yield { ...run, loop: { dataArray, offset } };
    })();
  });
}
