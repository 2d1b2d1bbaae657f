import { listOf } from '../core/errors/index.js';
import { type Command, TEMPLATES } from './command.js';
import { formatTable } from './explain.js';
import { FLAGS, type Flag } from './flags.js';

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

export function helpFor(name: string, { summary, operands, example, formats }: Command): string {
  return `Usage: timemacro ${name} ${operands} [flags]

${summary}.

Example
  timemacro ${name} ${example}

Flags
${flagTable(({ only }) => only?.includes(name) ?? true, formats)}
${EXIT_STATUS}
`;
}

export function generalHelp(commands: Readonly<Record<string, Command>>): string {
  return `Usage: timemacro <${Object.keys(commands).join(' | ')}> ${TEMPLATES} [flags]

Commands
${formatTable(Object.entries(commands).map(([name, { summary }]) => ['', name, summary]))}
Flags
${flagTable(() => true)}
${EXIT_STATUS}
For a command's own flags and an example, run timemacro COMMAND --help.
`;
}
