// The library's hints, in the command's own words.
import type { MacroError } from '../core/errors/index.js';

const WORDS: readonly (readonly [RegExp, string])[] = [
  [
    /^Add it to params, or give it a fallback, (as in .*)\.$/,
    "Give it with --param or in the config, or give it a fallback, $1. If it is another tool's, such as a shell variable, add --keep-unknown.",
  ],
  [/^The environment is never read\./, 'The environment is read only for a definition with "fromEnv".'],
  [/Add it to params/, 'Give it with --param or in the config'],
  [/add it to params/, 'give it with --param'],
  [/set onUnknown to 'keep'/, 'add --keep-unknown'],
  [/[sS]et guard to 'none'/, 'add --guard none'],
  [/Set the flavor to/, 'Give --flavor'],
  [/the delimiters option/, '--delimiters'],
  [/use renderSql(, or give [^.]*| or give a) dialect/, 'give --dialect'],
  [
    /Parse the file first, and render it with renderConfig/,
    'Write that string as a block scalar, or move the SQL to a file of its own',
  ],
  [/pass a compileSql fragment/, 'define it with "type": "sql"'],
  [/timeZone: '[\w/]+' or /, ''],
  [/as clock or --at(.*)systemClock or /, 'as --at$1'],
  [/, as windowOf\(…\)\.isEmpty tells:(.*)no since/, ':$1no --since'],
  [/to the options/, 'to the config'],
];

export const commandsHint = (hint: string) => WORDS.reduce((text, [from, to]) => text.replace(from, to), hint);

export function commandsMessage({ message, hint }: MacroError): string {
  return message.endsWith(hint) ? message.slice(0, message.length - hint.length) + commandsHint(hint) : message;
}
