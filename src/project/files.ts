import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { UsageError } from './usage.js';

/** A file that is there, and is no text. `check` reports it, and goes on. */
export class NotText extends UsageError {}

/** UTF-8 text, without its BOM. */
export function textIn(bytes: Buffer, name: string): string {
  // UTF-16 without a BOM can be valid UTF-8, but for its NULs.
  if (!isUtf8(bytes) || bytes.includes(0)) throw new NotText(`${name} is not UTF-8 text. Save it as UTF-8.`);
  return new TextDecoder().decode(bytes);
}

export function readText(path: string, name = path): string {
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    // Values that were typed in place of a file's name may be secrets.
    if (!/[{=]/.test(name)) throw new UsageError(`Cannot read ${name}: ${(error as Error).message}`);
    throw new UsageError(
      'Cannot read a file whose name holds { or =. To give a value itself, write --param NAME=VALUE.',
    );
  }
  return textIn(bytes, name);
}
