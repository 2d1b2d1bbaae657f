import { render } from '../api/text.js';
import { displayWidth } from '../core/errors/index.js';
import { createCallScope } from '../language.js';
import type { Source } from '../project/source.js';
import { asJson, type Command, print, TEMPLATES } from './command.js';
import { readInputs } from './inputs.js';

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

/** Returns a heading that shows the clock in each time zone that the inputs use. */
function headingOf(inputs: readonly Source[]): string {
  const lines = inputs.map(({ options }) => {
    if (!options.timeZone) return '';
    const at = { timeZone: options.timeZone, clock: new Date(createCallScope(options).now()) };
    return `At ${render('$<dateformat(yyyy-MM-dd HH:mm:ssXXX)>', at)} in ${options.timeZone}\n`;
  });
  return [...new Set(lines)].join('').replace(/\n$/, '\n\n');
}

export const explainCommand: Command = {
  summary: 'Print each macro with its value and its meaning',
  operands: TEMPLATES,
  example: "-e '/orders/$<yyyy-mm-1>' --at 2017-10-16 --zone Asia/Shanghai",
  formats: ['table', 'json'],
  async run(request) {
    const inputs = await readInputs(request);
    const rows = inputs.flatMap((input) => input.explain());
    const body = rows.map(({ file, line, column, text, value, meaning }) => [
      `${file}:${line}:${column}`,
      text,
      value,
      meaning,
    ]);
    const heads = ['Where', 'Macro', 'Value', 'Meaning'];
    await print(request.format === 'json' ? asJson(rows) : headingOf(inputs) + formatTable([heads, ...body]));
    return 0;
  },
};
