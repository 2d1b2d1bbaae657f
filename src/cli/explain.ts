import { render } from '../api/text.js';
import type { Source } from '../project/source.js';
import { asJson, type Command, print, TEMPLATES } from './command.js';
import { readInputs } from './inputs.js';
import { formatTable } from './table.js';

/** Returns a heading that shows the clock in each time zone that the inputs use. */
function headingOf(inputs: readonly Source[]): string {
  const byZone = new Map(inputs.map(({ options: { timeZone, clock } }) => [timeZone, clock]));
  const lines = [...byZone].map(([timeZone, clock]) =>
    timeZone ? `At ${render('$<dateformat(yyyy-MM-dd HH:mm:ssXXX)>', { timeZone, clock })} in ${timeZone}\n` : '',
  );
  return lines.join('').replace(/\n$/, '\n\n');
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
