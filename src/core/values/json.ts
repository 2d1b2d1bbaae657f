// Parses and prints JSON without rounding any number.

import { parse } from 'lossless-json';
import { badValue, checkLimit, Fault } from '../errors/index.js';
import { convertTimeObject } from './dates.js';
import { isValidDate, kindOf } from './kinds.js';
import { Decimal, exactNumber, numberText } from './numbers.js';
import { isPlainRecord } from './records.js';
import { joinTexts } from './text.js';
import { Encoded, Raw } from './trusted.js';

export function parseJson(text: string): unknown {
  checkLimit('json', text.length);
  try {
    return parse(text.trim(), null, { parseNumber: exactNumber, onDuplicateKey: ({ newValue }) => newValue });
  } catch (thrown) {
    if (thrown instanceof Fault || thrown instanceof RangeError) throw thrown;
    // The parser's own message quotes the text, so only its position is passed on.
    const position = /at position \d+/.exec(String(thrown));
    throw badValue(`The text is not valid JSON${position ? `, ${position}` : ''}.`, 'Check what produced it.');
  }
}

export function toJson(given: unknown, dateText: (date: Date) => string, depth = 0): string {
  const value = convertTimeObject(given);
  if (value === null || value === undefined) return 'null';
  if (value instanceof Decimal) return value.text;
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value === 'boolean' || typeof value === 'bigint') return String(value);
  if (typeof value === 'number' && Number.isFinite(value)) return numberText(value);
  if (isValidDate(value)) return JSON.stringify(dateText(value));
  if (value instanceof Raw || value instanceof Encoded) return JSON.stringify(value.text);
  checkLimit('nesting', depth + 1);
  const write = (item: unknown) => toJson(item, dateText, depth + 1);
  if (Array.isArray(value)) return `[${joinTexts(value, ',', write)}]`;
  if (isPlainRecord(value))
    return `{${joinTexts(Object.keys(value), ',', (key) => `${write(key)}:${write(value[key])}`)}}`;
  throw badValue(`The data holds ${kindOf(value)}, which has no JSON form.`, 'Convert it to text first.');
}
