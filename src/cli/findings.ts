// Formats errors and findings, in the command's own words for the options that a hint asks for.

import { relative } from 'node:path';
import { type MacroError, type OptionPhrase, optionsMentionedIn } from '../core/errors/index.js';
import type { FilePlace } from '../project/source.js';

const WORDS: Partial<Record<OptionPhrase, string>> = {
  addParam: 'Give it with --param or in the config',
  addParamOrFallback: "or add --keep-unknown if it is another tool's, such as a shell variable. Or give it a fallback",
  orAddParam: 'or give it with --param',
  noEnvironment: 'The environment is read only for a definition with "fromEnv".',
  passFragment: 'define it with "type": "sql", or pass trusted text with raw(…)',
  keepUnknown: 'add --keep-unknown',
  noGuard: 'add --guard none',
  setGuard: 'name the kind of text with --guard',
  sqlGuard: 'give --dialect',
  parseFirst: 'Write that string as a block scalar, or move the SQL to a file of its own',
  setFlavor: 'Give --flavor',
  delimiters: '--delimiters',
  addDialect: 'give --dialect',
  orAddDialect: 'give --dialect',
  addZone: "Give one, as in --zone Asia/Shanghai. The host's zone is never used.",
  addClock: 'Pass the planned time as --at. To use the real time on purpose, pass --at now.',
  addSchedule: "Give --schedule '30 2 * * *'",
  needsSchedule: 'It needs a schedule. Give one with --schedule or in the config',
  orAddSince: 'or give the stored watermark as --since',
  addVariable: 'Add it to env in the config',
  addFunction: 'Add it to functions, in a config that is a module',
  skipRun: 'Skip this run: it is a retry, a stale rerun or a day off. To redo an old run, give no --since.',
  addFiscal: 'Add one to the config, as in fiscal:',
  addJob: 'Add it to the config, as in job:',
};

function commandsHint(hint: string): string {
  return optionsMentionedIn(hint).reduce((own, { phrase, text }) => own.replace(text, WORDS[phrase] ?? text), hint);
}

export function commandsMessage({ message, hint }: MacroError): string {
  return message.endsWith(hint) ? message.slice(0, message.length - hint.length) + commandsHint(hint) : message;
}

interface Finding extends FilePlace {
  readonly code: string;
  readonly message: string;
  readonly hint: string;
}

export const FINDING_FORMATS = ['text', 'json', 'github'] as const;

export function findingOf({ file = '', line = 1, column = 1, code, reason, hint }: MacroError): Finding {
  return { file, line, column, code, message: reason, hint: commandsHint(hint) };
}

export function formatFinding(finding: Finding, format: string): string {
  if (format === 'github') return asAnnotation(finding);
  const { file, line, column, code, message, hint } = finding;
  return `${file}:${line}:${column}: ${code}: ${`${message} ${hint}`.trimEnd()}\n`;
}

/** Formats a GitHub Actions annotation. GitHub needs the path from the root of the checkout, not the current folder. */
export function asAnnotation({ file, line, column, code, message, hint }: Finding, level = 'error'): string {
  const path = relative(process.env.GITHUB_WORKSPACE ?? '.', file).replace(/[%\r\n:,]/g, encodeURIComponent);
  const text = `${message} ${hint}`.trim().replace(/[%\r\n]/g, encodeURIComponent);
  return `::${level} file=${path},line=${line},col=${column},title=${code}::${text}\n`;
}
