// Parses JSON files without rounding any number.

import { type NumberParser, parse } from 'lossless-json';
import { Fault, locator, toFault } from '../core/errors/index.js';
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
  try {
    return parse(text, null, parseNumber);
  } catch (thrown) {
    throw thrown instanceof SyntaxError ? syntaxFault(text, thrown) : toFault(thrown);
  }
}

/** Returns an error with the line and column in a data file. It shows no source text, which could hold a secret. */
export function dataError(name: string, text: string, { reason, hint, span }: Fault): UsageError {
  const place = span ? Object.values(locator(text)(span.start)) : [];
  return new UsageError(`${[name, ...place].join(':')}: ${reason} ${hint}`);
}

export function parseObject(name: string, text: string, parseNumber: NumberParser = exactNumber): AnyRecord {
  try {
    const data = parseJsonFile(text, parseNumber);
    if (isPlainRecord(data)) return data;
  } catch (thrown) {
    throw dataError(name, text, toFault(thrown));
  }
  throw new UsageError(`${name} must hold one JSON object, as in {"name": "value"}.`);
}
