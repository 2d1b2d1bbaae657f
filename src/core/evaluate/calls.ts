// Calls of encoders and of the host's functions.

import { Fault, hostFault, quote, UNKNOWN } from '../errors/index.js';
import { DATA, Encoded, type Encoder, encode } from '../values/index.js';
import { checkNotRepeated, originOf, Result, released } from './result.js';
import type { Scope } from './scope.js';

/** About what an item of a list takes in memory, in characters. */
const ITEM_CHARACTERS = 32;

/** Counts a result that may be large against the render's limit. */
export function spend(value: unknown, { usage }: Scope): void {
  if (typeof value === 'string') usage.spend(value.length);
  else if (Array.isArray(value)) usage.spend(value.length * ITEM_CHARACTERS);
}

export function callHost(name: string, call: (args: unknown[]) => unknown, args: Result[], scope: Scope): Result {
  if (scope.mode !== 'real') throw UNKNOWN;
  try {
    return new Result(call(args.map(released)) ?? null, originOf(args) | DATA);
  } catch (cause) {
    throw hostFault('value', `The function ${quote(name)}`, cause);
  }
}

export function callEncoder(encoder: Encoder, [arg, ...more]: Result[], scope: Scope): Result {
  if (!arg || more.length > 0)
    throw new Fault('syntax', `${encoder}(…) takes one value.`, `Write it as in $<${encoder}(name)>.`);
  const encoded = encode(encoder, arg.value, scope);
  if (encoded instanceof Encoded) checkNotRepeated(arg, scope);
  if ('text' in encoded) spend(encoded.text, scope);
  return arg.with(encoded);
}
