// Where each string of a JSON file stands, so that a fault in one gets the file's line and column.

import type { ConfigLocation } from '../api/config-walk.js';
import type { Span } from '../core/errors/index.js';

const TOKEN = /("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|[[\]{},]/g;
const ESCAPE = /\\(?:u....|.)/g;

export interface JsonString extends ConfigLocation {
  readonly source: string;
  /** Where a span of `source` lies in the file. */
  readonly inFile: (span: Span) => Span;
}

/** `written` has its quotes, and starts at `start`. */
function mapper(written: string, start: number): JsonString['inFile'] {
  let offsets: number[] | undefined;
  const offsetOf = (offset: number) => {
    if (!written.includes('\\')) return start + 1 + offset;
    // Each escape becomes one character and then padding, and the padding has no offset of its own.
    offsets ??= [...written.replace(ESCAPE, (escaped) => '.'.padEnd(escaped.length, '\0')).matchAll(/[^\0]/g)].map(
      ({ index }) => index,
    );
    return start + (offsets[offset + 1] as number);
  };
  return (span) => ({ start: offsetOf(span.start), end: offsetOf(span.end) });
}

/** The keys and string values of valid JSON, in order. */
export function stringsOf(json: string): JsonString[] {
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
    strings.push({ source, path: [...path], isKey: colon !== undefined, inFile: mapper(written, index) });
  }
  return strings;
}
