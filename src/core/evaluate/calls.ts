// Calls of encoders, such as `url(name)`, and the limit on the size of what calls return.

import { Fault } from '../errors/index.js';
import { Encoded, type Encoder, encode } from '../values/index.js';
import { checkNotRepeated, type Result } from './result.js';
import type { Scope } from './scope.js';

/** The approximate memory that one list item takes, in characters. */
const ITEM_CHARACTERS = 32;

/** Counts the size of a text or a list against the render's limit. */
export function countResultSize(value: unknown, { usage }: Scope): void {
  if (typeof value === 'string') usage.countCharacters(value.length);
  else if (Array.isArray(value)) usage.countCharacters(value.length * ITEM_CHARACTERS);
}

export function callEncoder(encoder: Encoder, [arg, ...more]: Result[], scope: Scope): Result {
  if (!arg || more.length > 0)
    throw new Fault('syntax', `${encoder}(…) takes one value.`, `Write it as in $<${encoder}(name)>.`);
  const encoded = encode(encoder, arg.value, scope);
  if (encoded instanceof Encoded) checkNotRepeated(arg, scope);
  if ('text' in encoded) countResultSize(encoded.text, scope);
  return arg.with(encoded);
}
