// Writes a list where SQL expects one array, as in `= any(▮)`.

import { matchesAt } from '../../core/util/regex.js';
import { convertTimeObject, ForSql, joinTexts, parseTextList } from '../../core/values/index.js';
import { QUANTIFIERS } from '../scan/keywords.js';
import { textOf } from './quoted.js';
import type { MacroWriter } from './writer.js';

/**
 * Returns the items of an array, or of text such as `1,2`. Returns undefined for any other value, including the text
 * `'{1,2}'`, which is already an array literal.
 */
function itemsOf(value: unknown): readonly unknown[] | undefined {
  if (Array.isArray(value)) return value;
  if (value instanceof ForSql)
    return value.encoder === 'literal' && Array.isArray(value.value) ? value.value : undefined;
  const items = typeof value === 'string' ? parseTextList(value, false) : undefined;
  return items?.length === 1 && /^\s*[{[]/.test(items[0]?.text ?? '') ? undefined : items?.map(({ text }) => text);
}

function writeElement(writer: MacroWriter, item: unknown): string {
  if (item === null) return 'NULL';
  if (Array.isArray(item)) writer.refuse('notAnArray');
  const text = textOf(writer, convertTimeObject(item));
  return /^(-?[\d.]+|true|false)$/.test(text) ? text : `"${text.replace(/["\\]/g, '\\$&')}"`;
}

/** Returns true for `▮::int[]`, in a dialect that reads an array from text. */
export const isCastToArray = ({ dialect, outline, place }: MacroWriter) =>
  dialect.arrays === 'text' && matchesAt(/\s*::\s*[\w."]+(?: [a-z ]{1,20}|\([\d, ]+\))?\[/iy, outline, place.token.end);

/** Returns undefined if the place does not take an array, or the value is not a list. */
export function writeArray(writer: MacroWriter, value: unknown): string | undefined {
  const { previous, earlier, next } = writer.place.role;
  const { arrays } = writer.dialect;
  const isTyped = Array.isArray(value) && isCastToArray(writer);
  if (previous !== '(' && !isTyped) return undefined;
  const isCast = next === ':' || earlier === 'cast';
  const takesArray = earlier === 'unnest' || (arrays !== undefined && QUANTIFIERS.has(earlier));
  // In `cast(▮ as int)`, text such as `1` is one value.
  const isArray = earlier === 'cast' ? arrays === 'text' && typeof value !== 'string' : takesArray;
  const items = (isArray || isTyped) && (isCast || next === ')') && itemsOf(value);
  if (!items) return undefined;
  // `unnest` cannot tell the type of an array that has no cast.
  if (arrays !== 'text' || (earlier === 'unnest' && !isCast)) writer.refuse('notAnArray');
  return writer.writeString(`{${joinTexts(items, ',', (item) => writeElement(writer, item))}}`);
}
