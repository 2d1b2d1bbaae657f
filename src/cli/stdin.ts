import { buffer } from 'node:stream/consumers';
import { decodeText } from '../project/files.js';
import { UsageError } from '../project/usage.js';

export const STDIN = '<stdin>';

let isTaken = false;

export async function readStdin(): Promise<string> {
  if (isTaken) throw new UsageError('Standard input can be read only once, and - is given twice.');
  isTaken = true;
  return decodeText(await buffer(process.stdin), STDIN);
}
