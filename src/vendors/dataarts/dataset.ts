// Reads the dataset of DataArts Factory's For Each node.

import { badValue } from '../../core/errors/index.js';
import { parseJson, type Rows, toArrays, wrongKind } from '../../core/values/index.js';

const STRING = /"[^"\\]*(?:\\.[^"\\]*)*"?|'([^'\\]*(?:\\.[^'\\]*)*)('?)/gs;

/** Converts single-quoted strings to JSON strings, because the vendor's manual writes datasets as `[['1'], ['3']]`. */
function withDoubleQuotes(json: string): string {
  const requote = (part: string) => (part === '"' ? '\\"' : part === "\\'" ? "'" : part);
  return json.replace(STRING, (whole, content?: string, close?: string) =>
    close ? `"${content?.replace(/\\.|"/gs, requote)}"` : whole,
  );
}

/** Returns the rows of a dataset, which is a list of rows or the JSON text of such a list. */
export function readDataset(dataset: unknown): Rows {
  const rows = typeof dataset === 'string' ? parseJson(withDoubleQuotes(dataset)) : dataset;
  if (Array.isArray(rows)) return toArrays(rows);
  if (rows === null) throw badValue('The dataset is null.', 'Give the node its output; for no rows, that is [].');
  throw wrongKind('a dataset of rows', rows, "Give a list of rows, as in [['1'], ['3']].");
}
