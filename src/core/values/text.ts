// Converts values to plain text.

import { isDate } from 'date-fns/isDate';
import { badValue, checkLength, checkLimit, type Fault, LIMITS, optionHint } from '../errors/index.js';
import { formatInstant } from '../time/pattern/format.js';
import { convertTimeObject, type ZoneSource, zoneFor } from './dates.js';
import { isValidDate, KIND, kindOf } from './kinds.js';
import { Decimal, numberText } from './numbers.js';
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
    ? `Let it stand alone in SQL, and ${optionHint('orAddDialect')}.`
    : 'Give text, a number, a boolean or a Date. For JSON, write $<json(name)>.';
  return badValue(`The value is ${kindOf(value)}, which cannot be written here.`, hint);
}

/**
 * Throws for a value that is never valid, such as NaN or a promise. It checks values that are not converted to text.
 */
export function checkValue(value: unknown): unknown {
  if (typeof value === 'string') checkLength(value.length);
  const isBroken =
    typeof value === 'object'
      ? value instanceof Promise || (isDate(value) && !isValidDate(value))
      : typeof value === 'function' ||
        typeof value === 'symbol' ||
        (typeof value === 'number' && !Number.isFinite(value));
  if (isBroken) throw unwritable(value);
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
  const items = text.split(',', LIMITS.pieces.most + 1);
  checkLimit('pieces', items.length);
  return items;
}
