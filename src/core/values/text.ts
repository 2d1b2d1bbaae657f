// Values as plain text.

import { isDate } from 'date-fns/isDate';
import { badValue, checkLength, checkLimit, type Fault, LIMITS } from '../errors/index.js';
import { formatInstant } from '../time/pattern/format.js';
import { type Zoned, zoneFor } from './dates.js';
import { isValidDate, KIND, kindOf } from './kinds.js';
import { numberText } from './numbers.js';
import { Encoded, QuotedName, Raw } from './trusted.js';

/** `fallback` shows the macro with a `??`. */
export function nullFault(fallback = "${name ?? 'text'}"): Fault {
  return badValue('The value is null, which has no text.', `Give it a fallback, as in ${fallback}.`);
}

export function isForSql(value: unknown): boolean {
  return typeof value === 'object' && value !== null && (KIND in value || value instanceof QuotedName);
}

function unwritable(value: unknown): Fault {
  if (value === null || value === undefined) return nullFault();
  const hint = isForSql(value)
    ? 'Let it stand alone in SQL, and use renderSql or give a dialect.'
    : 'Give text, a number, a boolean or a Date. For JSON, write $<json(name)>.';
  return badValue(`The value is ${kindOf(value)}, which cannot be written here.`, hint);
}

/** Refuses what is a fault wherever it lands, for a value that leaves the library as it is and not as text. */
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

export function scalarText(value: unknown, render: Zoned): string {
  if (typeof value === 'string') return value;
  if (typeof value === 'number' && Number.isFinite(value)) return numberText(value);
  if (typeof value === 'boolean' || typeof value === 'bigint') return String(value);
  if (value instanceof Raw || value instanceof Encoded) return value.text;
  if (isValidDate(value)) return formatInstant(zoneFor(value, render), value.getTime());
  throw unwritable(value);
}

/** Joins the items' texts, and stops as soon as they are too long. */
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

export function toText(value: unknown, render: Zoned): string {
  if (typeof value === 'string') return value;
  if (Array.isArray(value)) return joinTexts(value, ',', (item) => scalarText(item, render));
  return scalarText(value, render);
}

export function concat(left: string, right: string): string {
  checkLength(left.length + right.length);
  return left + right;
}

/** The items of a list that is given as text. It stops at the limit, so a huge text is never split whole. */
export function splitAtCommas(text: string): string[] {
  const items = text.split(',', LIMITS.pieces.most + 1);
  checkLimit('pieces', items.length);
  return items;
}
