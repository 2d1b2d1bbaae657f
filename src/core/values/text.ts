// Converts values to and from plain text and JSON, without rounding any number.

import { badValue, checkLength, checkLimit, type Fault, LIMITS, optionHint } from '../errors/index.js';
import { formatInstant } from '../time/pattern/format.js';
import { convertTimeObject, type ZoneSource, zoneFor } from './dates.js';
import { isDate, isValidDate, KIND, kindOf } from './kinds.js';
import { DECIMAL, Decimal, exactNumber, numberText } from './numbers.js';
import { isPlainRecord } from './records.js';
import { Encoded, QuotedName, Raw } from './trusted.js';

/** Returns the error for printing null. `fallback` is the example with `??` that the hint shows. */
export function nullFault(fallback = "${name ?? 'text'}", advice?: string): Fault {
  const hint = `${advice ? `${advice} Or give` : 'Give'} it a fallback, as in ${fallback}.`;
  return badValue('The value is null, which has no text.', hint);
}

/** Returns true for a value that only SQL can write, such as an identifier or a fragment. */
export function isForSql(value: unknown): boolean {
  return typeof value === 'object' && value !== null && (KIND in value || value instanceof QuotedName);
}

function unwritable(value: unknown): Fault {
  if (value === null || value === undefined) return nullFault();
  const hint = isForSql(value)
    ? `Put the macro outside quotes in SQL, and ${optionHint('orAddDialect')}.`
    : 'Give text, a number, a boolean or a Date. For JSON, write $<json(name)>.';
  return badValue(`The value is ${kindOf(value)}, which cannot be written here.`, hint);
}

/**
 * Throws for a value that is never valid, such as NaN or a promise. It checks values that are not converted to text.
 */
export function checkValue(value: unknown): unknown {
  if (typeof value === 'string') checkLength(value.length);
  if (typeof value === 'function' || typeof value === 'symbol') throw unwritable(value);
  if (typeof value === 'number' && !Number.isFinite(value)) throw unwritable(value);
  if (typeof value === 'object' && (value instanceof Promise || (isDate(value) && !isValidDate(value))))
    throw unwritable(value);
  return value;
}

export function scalarText(value: unknown, zones: ZoneSource): string {
  if (typeof value === 'string') return value;
  if (typeof value === 'number' && Number.isFinite(value)) return numberText(value);
  if (typeof value === 'boolean' || typeof value === 'bigint') return String(value);
  if (value instanceof Raw || value instanceof Encoded || value instanceof Decimal) return value.text;
  if (isValidDate(value)) return formatInstant(zoneFor(value, zones), value);
  const time = convertTimeObject(value);
  if (!Object.is(time, value)) return scalarText(time, zones);
  throw unwritable(value);
}

/** Joins the text of each item, and throws as soon as the total passes the length limit. */
export function joinTexts<Item>(items: readonly Item[], separator: string, write: (item: Item) => string): string {
  const texts: string[] = [];
  let length = -separator.length;
  for (const item of items) {
    const text = write(item);
    length += separator.length + text.length;
    checkLength(length);
    texts.push(text);
  }
  return texts.join(separator);
}

export function toText(value: unknown, zones: ZoneSource): string {
  if (typeof value === 'string') return value;
  if (Array.isArray(value)) return joinTexts(value, ',', (item) => scalarText(item, zones));
  return scalarText(value, zones);
}

export function concat(left: string, right: string): string {
  checkLength(left.length + right.length);
  return left + right;
}

/** Splits a list that is given as text. It throws at the item limit, so a huge text is never split completely. */
export function splitAtCommas(text: string): string[] {
  if (!text.includes(',')) return [text];
  const items = text.split(',', LIMITS.pieces.most + 1);
  checkLimit('pieces', items.length);
  return items;
}

interface ListItem {
  /** Undefined for a number. */
  readonly quote: "'" | '"' | undefined;
  readonly text: string;
}

/** Removes the quotes around text in which a doubled quote is a quote: `'it''s'` becomes `it's`. */
export function unquote(quoted: string): string {
  const quote = quoted.charAt(0);
  return quoted.slice(1, -1).replaceAll(quote + quote, quote);
}

const ITEM = /\s*('[^']*(?:''[^']*)*'|"[^"]*(?:""[^"]*)*"|-?\d+(?:\.\d+)?)\s*(,|$)/y;

/**
 * Parses a list such as `'a','b'` or `1,2`, so that each item can be escaped again. Returns undefined for other text.
 */
export function parseTextList(text: string, takesDoubleQuotes: boolean): ListItem[] | undefined {
  if (DECIMAL.test(text)) return [{ quote: undefined, text }];
  const items: ListItem[] = [];
  ITEM.lastIndex = 0;
  for (let match = ITEM.exec(text); match; match = ITEM.exec(text)) {
    const [, written = '', comma] = match;
    const quote = written[0] === "'" || written[0] === '"' ? written[0] : undefined;
    if (quote === '"' && !takesDoubleQuotes) return undefined;
    checkLimit('pieces', items.push({ quote, text: quote ? unquote(written) : written }));
    if (comma === '') return items;
  }
  return undefined;
}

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
