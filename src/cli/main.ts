#!/usr/bin/env node
import { version } from '../../package.json';
import { Fault, listOf, MacroError, oneOf, toMacroError } from '../core/errors/index.js';
import { UsageError } from '../project/files.js';
import { checkCommand } from './check.js';
import { type Command, formatTable, print } from './command.js';
import { explainCommand } from './explain.js';
import { commandsMessage } from './findings.js';
import { checkFlags, FLAGS, type Flag, parseFlags } from './flags.js';
import { matchCommand } from './match.js';
import { renderCommand } from './render.js';
import { runsCommand } from './runs.js';
import { simulateCommand } from './simulate.js';
import { openWorkspace } from './workspace.js';

const COMMANDS = {
  render: renderCommand,
  explain: explainCommand,
  check: checkCommand,
  simulate: simulateCommand,
  match: matchCommand,
  runs: runsCommand,
} satisfies Record<string, Command>;

const TEMPLATES = '[FILE | FOLDER | GLOB | -]...';
const EXIT_STATUS = 'Exit status: 0 for success, 1 for a faulty template, 2 for wrong usage, 3 for an empty window.';

function flagTable(takes: (flag: Flag) => boolean, formats?: readonly string[]): string {
  const rows = Object.entries<Flag>(FLAGS)
    .filter(([, flag]) => takes(flag))
    .map(([name, { short, value = '', help }]) => [
      '',
      `${short ? `-${short}, ` : ''}--${name} ${value}`,
      name === 'format' && formats ? `${help}: ${listOf(formats, 'or')}` : help,
    ]);
  return formatTable(rows);
}

function helpFor(name: string, { summary, operands = TEMPLATES, example, formats }: Command): string {
  return `Usage: timemacro ${name} ${operands} [flags]

${summary}.

Example
  timemacro ${name} ${example}

Flags
${flagTable(({ only }) => only?.includes(name) ?? true, formats)}
${EXIT_STATUS}
`;
}

function generalHelp(): string {
  return `Usage: timemacro <${Object.keys(COMMANDS).join(' | ')}> ${TEMPLATES} [flags]

Commands
${formatTable(Object.entries(COMMANDS).map(([name, { summary }]) => ['', name, summary]))}
Flags
${flagTable(() => true)}
${EXIT_STATUS}
For a command's own flags and an example, run timemacro COMMAND --help.
`;
}

async function main(args: string[]): Promise<number> {
  const { values: flags, positionals } = parseFlags(args);
  const [word, ...paths] = positionals;
  const name = word && oneOf(word, Object.keys(COMMANDS) as (keyof typeof COMMANDS)[], 'a command');
  if (flags.help || flags.version) {
    await print(flags.version ? `${version}\n` : name ? helpFor(name, COMMANDS[name]) : generalHelp());
    return 0;
  }
  if (!name) throw new UsageError(`Give a command.\n\n${generalHelp().trimEnd()}`);
  checkFlags(name, flags);
  const { formats, run } = COMMANDS[name];
  const asked = flags.json ? 'json' : (flags.format?.toLowerCase() ?? formats[0]);
  const format = oneOf(asked, formats, `a format of ${name}`);
  return run({ paths, flags, format, workspace: await openWorkspace(flags) });
}

function report(thrown: NodeJS.ErrnoException | Fault): number {
  if (thrown.code === 'EPIPE') return 0;
  const error = thrown instanceof Fault ? toMacroError(thrown) : thrown;
  // An error without a file is a usage error.
  const { file, code } = error as Partial<MacroError>;
  const message = error instanceof MacroError ? commandsMessage(error) : error.message;
  process.stderr.write(`${file ?? 'timemacro'}: ${message}\n`);
  return file === undefined ? 2 : code === 'empty-window' ? 3 : 1;
}

// A failed write also rejects the promise of `print`, and is handled there.
process.stdout.on('error', () => {});
process.exitCode = await main(process.argv.slice(2)).catch(report);
