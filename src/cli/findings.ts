// Formats the findings of `check` and `simulate`.

import { relative } from 'node:path';
import type { MacroError } from '../core/errors/index.js';
import type { FilePlace } from '../project/source.js';
import { commandsHint } from './hints.js';

interface Finding extends FilePlace {
  readonly code: string;
  readonly message: string;
  readonly hint: string;
}

export const FINDING_FORMATS = ['text', 'json', 'github'] as const;

export function findingOf({ file = '', line = 1, column = 1, code, reason, hint }: MacroError): Finding {
  return { file, line, column, code, message: reason, hint: commandsHint(hint) };
}

export const asLine = ({ file, line, column, code, message, hint }: Finding) =>
  `${file}:${line}:${column}: ${code}: ${`${message} ${hint}`.trimEnd()}\n`;

/** Formats a GitHub Actions annotation. GitHub needs the path from the root of the checkout, not the current folder. */
export function asAnnotation({ file, line, column, code, message, hint }: Finding, level = 'error'): string {
  const path = relative(process.env.GITHUB_WORKSPACE ?? '.', file).replace(/[%\r\n:,]/g, encodeURIComponent);
  const text = `${message} ${hint}`.trim().replace(/[%\r\n]/g, encodeURIComponent);
  return `::${level} file=${path},line=${line},col=${column},title=${code}::${text}\n`;
}
