// Parses and prints JSON without rounding any number.

import { badValue, checkLimit } from '../errors/index.js';
import { convertTimeObject } from './dates.js';
import { isValidDate, kindOf } from './kinds.js';
import { Decimal, exactNumber, numberText } from './numbers.js';
import { isPlainRecord } from './records.js';
import { joinTexts } from './text.js';
import { Encoded, Raw } from './trusted.js';

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"?|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:e[-+]?\d+)?/gi;

export function parseJson(text: string, parseNumber: (digits: string) => unknown = exactNumber): unknown {
  checkLimit('json', text.length);
  // `JSON.parse` rounds numbers, so it is given the index of each number in place of its digits.
  const numbers: string[] = [];
  const indexed = text
    .trim()
    .replace(STRING_OR_NUMBER, (token) => (token[0] === '"' ? token : ` ${numbers.push(token) - 1} `));
  try {
    return JSON.parse(indexed, (_, value) =>
      typeof value === 'number' ? parseNumber(numbers[value] as string) : value,
    );
  } catch (thrown) {
    // The parser's own message quotes the text, so it is not passed on.
    throw thrown instanceof SyntaxError ? badValue('The text is not valid JSON.', 'Check what produced it.') : thrown;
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
