import { Scope } from '../core/evaluate/scope.js';
import type { Options } from '../core/options/types.js';
import { UsageError } from '../project/files.js';
import type { Source } from '../project/source.js';
import { type Command, isoText, print, TEMPLATES } from './command.js';
import { dataFilesOf, INLINE, readInputs } from './inputs.js';
import { writeAll } from './out.js';
import { isRange, runsInRange } from './range.js';

/** Renders an input as one line of `--json` output. */
function asJsonLine(input: Source, timing: Options | undefined, binds: boolean | undefined): string {
  const { clock, timeZone = 'UTC' } = { ...input.options, ...timing };
  const scope = new Scope({ clock, timeZone });
  const body = binds ? input.bind(timing) : { text: input.render(timing) };
  return `${JSON.stringify({ file: input.name, at: isoText(scope.now(), scope.zone()), ...body })}\n`;
}

export const renderCommand: Command = {
  summary: 'Print the rendered text, or write it to a folder',
  operands: TEMPLATES,
  example: "sql/ --out build --at '2017-10-16 09:00' --zone Asia/Shanghai --dialect postgres",
  formats: ['text', 'json', 'jsonl'],
  async run(request) {
    const { flags, format, workspace } = request;
    if (flags.bind && format === 'text') throw new UsageError('--bind needs --json, which has a place for the values.');
    const inputs = await readInputs(request);
    const all = inputs.map(({ options }) => options);
    const hasRange = isRange(flags, all);
    if (flags.out !== undefined) {
      if (hasRange || format !== 'text')
        throw new UsageError('--out writes one run, as text. Give --at, and no range or --json.');
      await writeAll(flags.out, new Map(inputs.map((input) => [input, input.render()])), [
        workspace.configPath,
        ...dataFilesOf(flags),
      ]);
      return 0;
    }
    // The output of a single file gets no added newline.
    const endsLine = hasRange || inputs.length > 1 || inputs[0]?.name === INLINE;
    const asText = (text: string) => (endsLine && !text.endsWith('\n') ? `${text}\n` : text);
    for (const run of hasRange ? runsInRange(flags, all) : [undefined]) {
      const timing = run && { clock: run.clock, schedule: run.schedule, window: run.window };
      await print(
        inputs
          .map((input) => (format === 'text' ? asText(input.render(timing)) : asJsonLine(input, timing, flags.bind)))
          .join(''),
      );
    }
    return 0;
  },
};
