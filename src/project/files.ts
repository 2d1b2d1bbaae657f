import { isUtf8 } from 'node:buffer';
import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import type { AnyRecord } from '../values/index.js';
import { parseObject } from './json.js';
import { UsageError } from './usage.js';

export function nameOf(path: string): string {
  return path === '-' ? '<stdin>' : path;
}

let isStdinTaken = false;

function readStdin(): Promise<Buffer> {
  if (isStdinTaken) throw new UsageError('Standard input can be read only once, and - is given twice.');
  isStdinTaken = true;
  return buffer(process.stdin);
}

/** The text of a UTF-8 file, or of standard input for `-`, without its BOM. */
export async function readText(path: string): Promise<string> {
  const bytes = await (path === '-' ? readStdin() : readFile(path)).catch((error: Error) => {
    // Values that were typed in place of a file's name may be secrets.
    if (!/[{=]/.test(path)) throw new UsageError(`Cannot read ${nameOf(path)}: ${error.message}`);
    throw new UsageError(
      'Cannot read a file whose name holds { or =. To give a value itself, write --param NAME=VALUE.',
    );
  });
  // UTF-16 without a BOM can be valid UTF-8, but for its NULs.
  if (!isUtf8(bytes) || bytes.includes(0)) throw new UsageError(`${nameOf(path)} is not UTF-8 text. Save it as UTF-8.`);
  return new TextDecoder().decode(bytes);
}

/** A file of parameters or a calendar. */
export async function readObject(path: string): Promise<AnyRecord> {
  return parseObject(nameOf(path), await readText(path));
}
