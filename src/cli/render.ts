import { isDeepStrictEqual } from 'node:util';
import { isDate } from 'date-fns/isDate';
import { stringify } from 'lossless-json';
import { scopeOf } from '../prepare/definitions.js';
import { compileProgram } from '../prepare/programs.js';
import { parseJsonFile } from '../project/json.js';
import { type JsonString, stringsOf } from '../project/json-strings.js';
import { UsageError } from '../project/usage.js';
import type { Options } from '../run/types.js';
import { type ErrorMaker, renderStrings } from '../task/render-config.js';
import { scalarText } from '../values/index.js';
import { type Command, inInput, print, type Source, TEMPLATES } from './command.js';
import { INLINE, inFile, readInputs, type SourceTemplate, templatesOf } from './inputs.js';
import { writeAll } from './out.js';
import { isRange, runsInRange } from './range.js';

type Renderer = (options: Options) => string;

function prepareConfig(input: Source): Renderer {
  const config = parseJsonFile(input.text);
  const place: ErrorMaker = (fault, _, { path, isKey }) => {
    const template = stringsOf(input.text).find(
      (found) => found.isKey === isKey && isDeepStrictEqual(found.path, path),
    );
    return inFile(input, template as JsonString, fault);
  };
  return (options) => {
    const asWallTime = (_: string, value: unknown) => (isDate(value) ? scalarText(value, scopeOf(options)) : value);
    return `${stringify(renderStrings(config, options, place, true), asWallTime, 2)}\n`;
  };
}

function prepareText(input: Source): Renderer {
  const [{ source, treatment }] = templatesOf(input) as [SourceTemplate];
  const program = compileProgram(source, input.options, treatment);
  return (options) => program.render(scopeOf(options));
}

export const renderCommand: Command = {
  summary: 'Print the rendered text, or write it to a folder',
  operands: TEMPLATES,
  example: "sql/ --out build --at '2017-10-16 09:00' --zone Asia/Shanghai --dialect postgres",
  formats: ['text'],
  async run(request) {
    const { flags, project } = request;
    const inputs = await readInputs(request);
    const all = inputs.map(({ options }) => options);
    const hasRange = isRange(flags, all);
    if (hasRange && flags.out !== undefined)
      throw new UsageError(
        'With --out, each run of a range would overwrite the last. Render one at a time, with --at.',
      );
    const runs = hasRange ? runsInRange(flags, all) : [undefined];
    const prepared = inputs.map(
      (input) => [input, inInput(input, () => (input.kind === 'config' ? prepareConfig : prepareText)(input))] as const,
    );
    for (const run of runs) {
      const timing = run && { clock: run.clock, schedule: run.schedule, window: run.window };
      const texts = new Map(
        prepared.map(([input, render]) => [input, inInput(input, () => render({ ...input.options, ...timing }))]),
      );
      if (flags.out !== undefined) {
        writeAll(flags.out, texts, project.dataFiles);
        continue;
      }
      // One file alone is copied exactly.
      const endsLine = hasRange || inputs.length > 1 || inputs[0]?.name === INLINE;
      await print([...texts.values()].map((text) => (endsLine && !text.endsWith('\n') ? `${text}\n` : text)).join(''));
    }
    return 0;
  },
};
