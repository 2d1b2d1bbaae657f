import { displayWidth } from '../core/errors/index.js';

/** The widest that a column is padded to, so that one long cell does not push the other columns off the screen. */
const WIDEST_PADDING = 60;

export function formatTable(rows: readonly (readonly string[])[]): string {
  const cells = rows.map((row) =>
    row.map((cell) => cell.replace(/\p{Cc}/gu, (control) => JSON.stringify(control).slice(1, -1))),
  );
  const widthOf = (column: number) => cells.reduce((most, row) => Math.max(most, displayWidth(row[column] ?? '')), 0);
  const widths = (cells[0] ?? []).map((_, column) => Math.min(widthOf(column), WIDEST_PADDING));
  const pad = (cell: string, column: number) =>
    cell + ' '.repeat(Math.max(0, (widths[column] ?? 0) - displayWidth(cell)));
  return cells.map((row) => `${row.map(pad).join('  ').trimEnd()}\n`).join('');
}
