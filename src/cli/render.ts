import { isDeepStrictEqual } from 'node:util';
import { listOf, MacroError, orNothing } from '../core/errors/index.js';
import type { Options } from '../core/options/types.js';
import { createCallScope } from '../language.js';
import { UsageError } from '../project/files.js';
import type { Source } from '../project/source.js';
import { type Command, isoText, isoWindow, print } from './command.js';
import { commandsMessage } from './findings.js';
import { dataFilesOf, INLINE, readInputs } from './inputs.js';
import { writeAll } from './out.js';
import { isRange, runsInRange } from './runs.js';

/** Renders an input as one line of `--json` output. */
function asJsonLine(input: Source, timing: Options | undefined, binds: boolean | undefined): string {
  const options = { ...input.options, ...timing };
  const scope = createCallScope({ ...options, timeZone: options.timeZone ?? 'UTC' });
  const body = binds ? input.bind(timing) : { text: input.render(timing) };
  const window = orNothing(() => isoWindow(createCallScope(options)));
  return `${JSON.stringify({ file: input.name, at: isoText(scope.now(), scope.zone()), window, ...body })}\n`;
}

const runTogether = (one: Source, other: Source) =>
  (['schedule', 'window', 'timeZone', 'calendar'] as const).every((name) =>
    isDeepStrictEqual(one.options[name], other.options[name]),
  );

/**
 * Renders the inputs of one run. If a window is empty, every input that runs together with it is left out, because
 * a `truncate` that reads no window must not run without its `insert`.
 */
function renderRun(inputs: readonly Source[], render: (input: Source) => string): Map<Source, string> {
  const texts = new Map<Source, string>();
  const empty = new Map<Source, MacroError>();
  for (const input of inputs) {
    try {
      texts.set(input, render(input));
    } catch (thrown) {
      if (!(thrown instanceof MacroError) || thrown.code !== 'empty-window') throw thrown;
      if (![...empty.keys()].some((other) => runTogether(input, other))) empty.set(input, thrown);
    }
  }
  for (const [input, error] of empty) {
    const skipped = inputs.filter((other) => runTogether(input, other));
    for (const each of skipped) texts.delete(each);
    const names = skipped.map(({ name }) => name);
    process.stderr.write(`${error.file}: ${commandsMessage(error)}\nSkipped ${listOf(names, 'and')}.\n`);
  }
  return texts;
}

export const renderCommand: Command = {
  summary: 'Print the rendered text, or write it to a folder',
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
      const texts = renderRun(inputs, (input) => input.render());
      const skipped = inputs.filter((input) => !texts.has(input));
      const read = [workspace.configPath, ...workspace.texts.keys(), ...dataFilesOf(flags)];
      await writeAll(flags.out, texts, skipped, read);
      return texts.size > 0 ? 0 : 3;
    }
    // The output of a single file gets no added newline.
    const endsLine = hasRange || inputs.length > 1 || inputs[0]?.name === INLINE;
    const asText = (text: string) => (endsLine && !text.endsWith('\n') ? `${text}\n` : text);
    let status: number | undefined;
    for (const run of hasRange ? runsInRange(flags, all) : [undefined]) {
      const timing = run && { clock: run.clock, schedule: run.schedule, window: run.window };
      const texts = renderRun(inputs, (input) =>
        format === 'text' ? asText(input.render(timing)) : asJsonLine(input, timing, flags.bind),
      );
      await print([...texts.values()].join(''));
      status = texts.size > 0 ? 0 : (status ?? 3);
    }
    return status ?? 0;
  },
};
