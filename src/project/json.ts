// Parses JSON files without rounding any number, and finds the position of each string for the sake of errors.

import { type NumberParser, parse } from 'lossless-json';
import type { ConfigLocation } from '../api/render-config.js';
import { Fault, locator, rethrowAs, type Span, toFault } from '../core/errors/index.js';
import { type AnyRecord, exactNumber, isPlainRecord } from '../core/values/index.js';
import { UsageError } from './files.js';

/** Common mistakes, each recognised by the text at which the parser stopped. */
const MISTAKES: readonly (readonly [RegExp, reason: string, hint: string])[] = [
  [/^(\/[/*]|#)/, 'JSON has no comments.', 'Remove this one.'],
  [/^,\s*[\]}]/, 'JSON has no trailing commas.', 'Remove this one.'],
  [/^['“”‘’]/, 'JSON has only plain double quotes.', 'Write " here.'],
  [/^/, 'This is not valid JSON.', 'Write one value, with its strings and keys in double quotes, and commas between.'],
];

function syntaxFault(text: string, { message }: SyntaxError): Fault {
  const stop = Number(/at position (\d+)$/.exec(message)?.[1] ?? 0);
  const before = text.slice(0, stop).trimEnd();
  const start = before.endsWith(',') && /[\]}]/.test(text.charAt(stop)) ? before.length - 1 : stop;
  const [, reason, hint] = message.startsWith('Duplicate')
    ? [null, 'The JSON repeats a key.', 'Keep one of the two.']
    : (MISTAKES.find(([sign]) => sign.test(text.slice(start))) as (typeof MISTAKES)[0]);
  return new Fault('syntax', reason, hint).at({ start, end: start + 1 });
}

export function parseJsonFile(text: string, parseNumber?: NumberParser): unknown {
  const asFault = (thrown: unknown) => (thrown instanceof SyntaxError ? syntaxFault(text, thrown) : toFault(thrown));
  return rethrowAs(asFault, () => parse(text, null, parseNumber));
}

/** Returns an error with the line and column in a data file. It shows no source text, which could hold a secret. */
export function dataError(name: string, text: string, { reason, hint, span }: Fault): UsageError {
  const place = span ? Object.values(locator(text)(span.start)) : [];
  return new UsageError(`${[name, ...place].join(':')}: ${reason} ${hint}`);
}

export function parseObject(name: string, text: string, parseNumber: NumberParser = exactNumber): AnyRecord {
  const locate = (thrown: unknown) => dataError(name, text, toFault(thrown));
  const data = rethrowAs(locate, () => parseJsonFile(text, parseNumber));
  if (isPlainRecord(data)) return data;
  throw new UsageError(`${name} must hold one JSON object, as in {"name": "value"}.`);
}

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
