// Reads what a person types into the field of a parameter.

import { orNothing } from '../core/errors/index.js';
import { holdsSecret, isSecretName, parseTextList, splitAtCommas } from '../core/values/index.js';

/**
 * Returns true if the library hides this parameter, because of its name or because its value holds a password.
 *
 * @example isSecret('db', 'postgres://etl:hunter2@db/shop') // true
 */
export const isSecret = (name: string, value?: unknown): boolean => isSecretName(name) || holdsSecret(value);

/** `007`, `1.50` and an id of twenty digits stay text, because a number would print differently. */
const isNumber = (text: string) => /^-?\d/.test(text) && String(Number(text)) === text;

function readCells(cells: readonly string[]): (string | number)[] {
  const texts = cells.map((cell) => cell.trim()).filter(Boolean);
  return texts.every(isNumber) ? texts.map(Number) : texts;
}

function readItems(text: string): (string | number)[] {
  const items = parseTextList(text, true);
  if (!items) return readCells(splitAtCommas(text));
  return items.map(({ quote, text: item }) => (!quote && isNumber(item) ? Number(item) : item));
}

/** Matches one row in parentheses, and the comma after it. */
const ROW = /\(((?:'[^']*'|[^()'])*)\)\s*(?:,\s*|$)/gy;

function readTrimmedList(text: string): unknown[] {
  const rows = [...text.matchAll(ROW)];
  if (rows.map(([row]) => row).join('') === text && rows.every(([, cells]) => cells?.includes(',')))
    return rows.map(([, cells = '']) => readItems(cells));
  const isColumn = text.includes('\n') && !/,\s*\n/.test(text);
  return isColumn ? readCells(text.split('\n')) : readItems(text);
}

/**
 * Returns the items of a typed list. They are separated by commas, as for a parameter with `list: true`, or are each on
 * a line. `(1, 2), (3, 4)` gives rows, and `[]` gives an empty list. Returns undefined if there are too many items.
 *
 * @example readList('(none), eu, Other (misc)') // ['(none)', 'eu', 'Other (misc)']
 */
export function readList(text: string): unknown[] | undefined {
  return orNothing(() => readTrimmedList(text.replace(/^\s*\[([^[\]]*)\]\s*$/, '$1').trim()));
}
