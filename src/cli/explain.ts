import { render } from '../api/text.js';
import { createCallScope } from '../language.js';
import type { Source } from '../project/source.js';
import { asJson, type Command, formatTable, print } from './command.js';
import { readInputs } from './inputs.js';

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
  example: "-e '/orders/$<yyyy-mm-1>' --at 2017-10-16 --zone Asia/Shanghai",
  formats: ['table', 'json'],
  async run(request) {
    const inputs = await readInputs(request);
    const rows = inputs.flatMap((input) => input.explain());
    const body = rows.map((row) => [`${row.file}:${row.line}:${row.column}`, row.text, row.value, row.meaning]);
    const heads = ['Where', 'Macro', 'Value', 'Meaning'];
    await print(request.format === 'json' ? asJson(rows) : headingOf(inputs) + formatTable([heads, ...body]));
    return 0;
  },
};
