import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { rethrowAs } from '../core/errors/index.js';

/** An error in the command line or in a file that it names, rather than in a template. */
export class UsageError extends Error {}

/** The error for a file that exists but is not UTF-8 text. `check` reports it and continues. */
export class NotTextError extends UsageError {}

/** Decodes UTF-8 text, and drops its BOM. */
export function decodeText(bytes: Buffer, name: string): string {
  // UTF-16 without a BOM can be valid UTF-8, but its NUL bytes reveal it.
  if (!isUtf8(bytes) || bytes.includes(0)) throw new NotTextError(`${name} is not UTF-8 text. Save it as UTF-8.`);
  return new TextDecoder().decode(bytes);
}

export function readText(path: string, name = path): string {
  // Do not print a name such as `password=x`, which is a value typed in place of a file name.
  const explain = (error: unknown) =>
    /[{=]/.test(name)
      ? new UsageError('Cannot read a file whose name holds { or =. To give a value itself, write --param NAME=VALUE.')
      : new UsageError(`Cannot read ${name}: ${(error as Error).message}`);
  const bytes = rethrowAs(explain, () => readFileSync(path));
  return decodeText(bytes, name);
}
