import { createInterface } from 'node:readline';
import { Matcher } from '../analysis/match.js';
import { toFault } from '../core/errors/index.js';
import { Scope } from '../core/evaluate/scope.js';
import { NO_OPTIONS, type Options } from '../core/options/types.js';
import { asText } from '../core/template/program-cache.js';
import { compileProgram } from '../language.js';
import { UsageError } from '../project/files.js';
import type { Source } from '../project/source.js';
import { parseDuration } from '../schedules/every.js';
import { shiftInScope } from '../schedules/window.js';
import { type Command, print } from './command.js';
import { splitList } from './flags.js';
import { readInputs } from './inputs.js';

/** Returns the latest time at which a period can end and still pass --older-than. */
function cutOffOf(age: string, options: Options): number {
  const { count, unit } = parseDuration(age, '--older-than', 0);
  const scope = new Scope(options);
  return shiftInScope(scope, scope.now(), -count, unit);
}

function matcherOf(input: Source, capture: readonly string[]): Matcher {
  const { text, path, options } = input.facts;
  try {
    const program = compileProgram(text.replace(/\r?\n$/, ''), options, { ...asText('none'), path });
    return Matcher.of(program, options, NO_OPTIONS, capture);
  } catch (thrown) {
    throw input.errorOf(0, toFault(thrown));
  }
}

export const matchCommand: Command = {
  summary: 'Print the lines of standard input that a template could have given',
  operands: '(FILE | -e TEXT)',
  example: "-e 's3://lake/${table}/dt=$<yyyy-mm-dd>/' --capture table --older-than '30 days' --zone UTC < paths.txt",
  formats: ['text', 'json'],
  async run(request) {
    const { flags, paths, format } = request;
    const [input, other] = paths.includes('-') ? [] : await readInputs(request);
    if (!input || other)
      throw new UsageError('Give one template, as a file or with -e. Standard input has the lines to match.');
    const capture = flags.capture?.flatMap(splitList) ?? [];
    const matcher = matcherOf(input, capture);
    const cutOffMs = flags['older-than'] === undefined ? Infinity : cutOffOf(flags['older-than'], input.options);
    for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
      const text = line.replace(/^\ufeff/, '');
      const found = matcher.match(text);
      if (found && found.end.getTime() <= cutOffMs)
        await print(`${format === 'json' ? JSON.stringify({ text, ...found }) : text}\n`);
    }
    return 0;
  },
};
