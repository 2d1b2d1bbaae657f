// What `check` and `simulate` report, in their formats.
import { relative } from 'node:path';
import type { MacroError, Position } from '../errors/index.js';

/** A place in a file, counted from 1. */
export interface FilePlace extends Position {
  readonly file: string;
}

export interface Finding extends FilePlace {
  readonly code: string;
  readonly message: string;
  readonly hint: string;
}

export const FINDING_FORMATS = ['text', 'json', 'github'] as const;

export function findingOf({ file = '', line = 1, column = 1, code, reason, hint }: MacroError): Finding {
  return { file, line, column, code, message: reason, hint };
}

export const asLine = ({ file, line, column, code, message, hint }: Finding) =>
  `${file}:${line}:${column}: ${code}: ${message} ${hint}\n`;

/** GitHub finds a file from the root of the checkout, whichever folder the step runs in. */
export function asAnnotation({ file, line, column, code, message, hint }: Finding, level = 'error'): string {
  const path = relative(process.env.GITHUB_WORKSPACE ?? '.', file).replace(/[%\r\n:,]/g, encodeURIComponent);
  const text = `${message} ${hint}`.trim().replace(/[%\r\n]/g, encodeURIComponent);
  return `::${level} file=${path},line=${line},col=${column},title=${code}::${text}\n`;
}
