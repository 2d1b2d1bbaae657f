// Converts query results, which are the output of a job node or the dataset of a For Each.

import { badValue } from '../errors/index.js';
import { isDate } from './kinds.js';
import { isRecord } from './records.js';
import { toJson } from './text.js';

/** Arrays, or a database driver's row objects. */
export type Rows = readonly unknown[];

function refuseDate(): never {
  const reason =
    "A row holds a Date. Drivers build it in the host's zone and drop its microseconds, so a watermark would skip or repeat rows.";
  throw badValue(reason, 'Select the column as text, as in max(dt)::text or cast(max(dt) as char).');
}

function columnsOf(row: object): string[] {
  const columns = Object.keys(row);
  if (columns.length > 1 && columns.some((column) => /^(0|[1-9]\d*)$/.test(column))) {
    const reason = 'A column is named by a number, and JavaScript moves such keys to the front of a row.';
    throw badValue(reason, 'Give the column a name with "as", or ask the driver for rows as arrays.');
  }
  return columns;
}

/** Converts each row object to an array, in the column order of the first row object. */
export function toArrays(rows: Rows): unknown[] {
  let columns: string[] | undefined;
  return Array.from(rows, (row) => {
    if (isDate(row)) refuseDate();
    if (!isRecord(row)) return Array.isArray(row) && row.some(isDate) ? refuseDate() : row;
    columns ??= columnsOf(row);
    if (Object.keys(row).length !== columns.length || !columns.every((column) => Object.hasOwn(row, column))) {
      throw badValue('The rows do not all have the same columns.', 'Give each the same keys, or use arrays.');
    }
    return columns.map((column) => (isDate(row[column]) ? refuseDate() : row[column]));
  });
}

export function rowsToJson(rows: Rows): string {
  return toJson(toArrays(rows), refuseDate);
}
