// Finds the position of each string in a JSON file, so that an error in a string can give a line and column.

import type { ConfigLocation } from '../api/config-walk.js';
import type { Span } from '../core/errors/index.js';

const TOKEN = /("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|[[\]{},]/g;
const ESCAPE = /\\(?:u....|.)/g;

export interface JsonString extends ConfigLocation {
  readonly source: string;
  /** Converts a span of `source` to a span of the file. */
  readonly inFile: (span: Span) => Span;
}

/** Returns the `inFile` function for the JSON literal `written`, which includes its quotes and begins at `start`. */
function createSpanMapper(written: string, start: number): JsonString['inFile'] {
  let offsets: number[] | undefined;
  const offsetOf = (offset: number) => {
    if (!written.includes('\\')) return start + 1 + offset;
    // Replace each escape with one character plus NUL padding, and list the offsets of all but the padding.
    offsets ??= [...written.replace(ESCAPE, (escaped) => '.'.padEnd(escaped.length, '\0')).matchAll(/[^\0]/g)].map(
      ({ index }) => index,
    );
    return start + (offsets[offset + 1] as number);
  };
  return (span) => ({ start: offsetOf(span.start), end: offsetOf(span.end) });
}

/** Returns the keys and string values of valid JSON, in order. */
export function findJsonStrings(json: string): JsonString[] {
  const strings: JsonString[] = [];
  const path: (string | number)[] = [];
  for (const { 0: token, 1: written, 2: colon, index } of json.matchAll(TOKEN)) {
    const last = path.at(-1);
    if (token === '[' || token === '{') path.push(token === '[' ? 0 : '');
    else if (token === ']' || token === '}') path.pop();
    else if (token === ',' && typeof last === 'number') path[path.length - 1] = last + 1;
    if (written === undefined) continue;
    const source: string = JSON.parse(written);
    if (colon) path[path.length - 1] = source;
    strings.push({ source, path: [...path], isKey: colon !== undefined, inFile: createSpanMapper(written, index) });
  }
  return strings;
}
