import { buffer } from 'node:stream/consumers';
import { Matcher } from '../analysis/match.js';
import { Fault, toFault } from '../core/errors/index.js';
import { Scope } from '../core/evaluate/scope.js';
import { NO_OPTIONS } from '../core/options/check.js';
import type { Options } from '../core/options/types.js';
import { asText } from '../core/template/program-cache.js';
import { compileProgram } from '../language.js';
import { decodeText, UsageError } from '../project/files.js';
import type { Source } from '../project/source.js';
import { parseDuration } from '../schedules/every.js';
import { shiftInScope } from '../schedules/window.js';
import { type Command, print, STDIN } from './command.js';
import { splitList } from './flags.js';
import { readInputs } from './inputs.js';

/** Returns the latest time at which a period can end and still pass --older-than. */
function cutOffOf(age: string, options: Options): number {
  if (!/^\s*\d/.test(age)) throw new UsageError("--older-than needs a count and a unit, as in '30 days'.");
  const { count, unit } = parseDuration(age, '--older-than', 0);
  const scope = new Scope(options);
  return shiftInScope(scope, scope.now(), -count, unit);
}

function matcherOf(input: Source, capture: readonly string[]): Matcher {
  const { text, path, options } = input.facts;
  try {
    const program = compileProgram(text.replace(/\r?\n$/, ''), options, { ...asText('none'), path });
    return new Matcher(program, options, NO_OPTIONS, capture);
  } catch (thrown) {
    const fault = toFault(thrown);
    if (!fault.reason.includes('There is no parameter')) throw input.errorOf(0, fault);
    const hint = `${fault.hint} To read it from each line, list it in --capture.`;
    throw input.errorOf(0, new Fault(fault.code, fault.reason, hint, fault));
  }
}

/** Reads all lines before any is printed, so that faulty input lists nothing for deletion. */
async function readLines(): Promise<string[]> {
  const bytes = await buffer(process.stdin);
  if (bytes.includes(0))
    throw new UsageError(`${STDIN} has a NUL character. Give one path a line, in UTF-8: use find without -print0.`);
  return decodeText(bytes, STDIN).split(/\r?\n/).filter(Boolean);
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
    const lines = await readLines();
    let [matched, printed] = [0, 0];
    for (const text of lines) {
      const found = matcher.match(text);
      if (found) matched++;
      if (!found || found.end.getTime() > cutOffMs) continue;
      printed++;
      await print(`${format === 'json' ? JSON.stringify({ text, ...found }) : text}\n`);
    }
    const old = cutOffMs === Infinity ? '' : `, with ${printed} old enough`;
    process.stderr.write(`${matched} of ${lines.length} lines matched${old}.\n`);
    return 0;
  },
};
