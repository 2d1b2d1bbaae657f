#!/usr/bin/env node
import { version } from '../../package.json';
import { Fault, MacroError, oneOf, toMacroError } from '../core/errors/index.js';
import { UsageError } from '../project/files.js';
import { checkCommand } from './check.js';
import { type Command, print } from './command.js';
import { explainCommand } from './explain.js';
import { checkFlags, parseFlags } from './flags.js';
import { generalHelp, helpFor } from './help.js';
import { commandsMessage } from './hints.js';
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

async function main(args: string[]): Promise<number> {
  const { values: flags, positionals } = parseFlags(args);
  const [word, ...paths] = positionals;
  const name = word && oneOf(word, Object.keys(COMMANDS) as (keyof typeof COMMANDS)[], 'a command');
  if (flags.help || flags.version) {
    await print(flags.version ? `${version}\n` : name ? helpFor(name, COMMANDS[name]) : generalHelp(COMMANDS));
    return 0;
  }
  if (!name) throw new UsageError(`Give a command.\n\n${generalHelp(COMMANDS).trimEnd()}`);
  checkFlags(name, flags);
  const { formats, run } = COMMANDS[name];
  const format = oneOf(
    flags.json ? 'json' : (flags.format?.toLowerCase() ?? formats[0]),
    formats,
    `a format of ${name}`,
  );
  return run({ paths, flags, format, workspace: await openWorkspace(flags) });
}

function report(thrown: NodeJS.ErrnoException | Fault): number {
  if (thrown.code === 'EPIPE') return 0;
  const error = thrown instanceof Fault ? toMacroError(thrown) : thrown;
  // An error without a file is a usage error.
  const { file, code } = error as Partial<MacroError>;
  process.stderr.write(
    `${file ?? 'timemacro'}: ${error instanceof MacroError ? commandsMessage(error) : error.message}\n`,
  );
  return file === undefined ? 2 : code === 'empty-window' ? 3 : 1;
}

// A failed write also rejects the promise of `print`, and is handled there.
process.stdout.on('error', () => {});
process.exitCode = await main(process.argv.slice(2)).catch(report);
