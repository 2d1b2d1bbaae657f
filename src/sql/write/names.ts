// Writes a value where SQL expects a name.
import { unicode } from '../../core/util/regex.js';
import { DECIMAL, joinTexts, QuotedName, Raw, splitAtCommas } from '../../core/values/index.js';
import type { Role } from '../scan/clauses.js';
import { NOT_A_NAME } from '../scan/keywords.js';
import { writeNumber } from './numbers.js';
import { textOf } from './quoted.js';
import type { MacroWriter } from './writer.js';

const WORD = String.raw`[\p{L}_][\p{L}\p{M}\p{Nd}_]*`;
/**
 * Hive lets a name start with a digit, as in `2024_raw`. The underscore stops any engine from reading it as a number.
 */
const PART = String.raw`(?:\d+_(?=\p{L}))?${WORD}`;
const NAME = unicode`^(?!.*[^\0-\uffff])${PART}(?:\.${PART})*$`;
const SPACE_AROUND = /^[ \t\r\n]+|(?<![ \t\r\n])[ \t\r\n]+$/g;

export const trimSpaces = (text: string) => text.replace(SPACE_AROUND, '');

/** The kinds of place that expect a name. `items`, as in `order by ▮`, also accepts numbers. */
type NamePlace = 'name' | 'database' | 'columns' | 'items';

export function namePlaceOf({ expects, clause, previous, next, isItem }: Role): NamePlace | undefined {
  // `clustered by (a) into 8 buckets`
  if (expects === 'name' || expects === 'database') return next === 'buckets' ? undefined : expects;
  if (expects !== 'item') return undefined;
  if (clause === 'columns') return isItem ? 'columns' : 'name';
  if (clause === 'partition') return 'name';
  const isWholeSelectList = clause === 'select' && previous !== ',' && next === 'from';
  return isWholeSelectList || (isItem && (clause === 'by' || clause === 'orderBy')) ? 'items' : undefined;
}

/**
 * Returns true if the word cannot be an unquoted name. `default` is allowed as a database, since Hive uses that name.
 */
export function isKeyword(word: string, place: NamePlace | undefined): boolean {
  const lower = word.toLowerCase();
  return NOT_A_NAME.has(lower) && !(lower === 'default' && place === 'database');
}

export const isDottedName = (text: string) => NAME.test(text);

/** Returns the items of a list of names, which is an array or comma-separated text. */
function itemsOf(writer: MacroWriter, value: unknown, takesList: boolean): readonly unknown[] {
  if (typeof value === 'string' && takesList) return splitAtCommas(value).map(trimSpaces);
  if (!Array.isArray(value)) return [value];
  if (!takesList) writer.refuse('codeAsName');
  return value.length > 0 ? value : writer.refuse('emptyList');
}

/** Writes the value of `identifier(x)` as quoted names. Dots separate the parts of a name. */
export function writeIdentifiers(writer: MacroWriter, value: unknown, takesList: boolean): string {
  return joinTexts(itemsOf(writer, value, takesList), ', ', (item) => {
    const parts = item instanceof QuotedName ? item.parts : textOf(writer, item).split('.');
    return parts.includes('') ? writer.refuse('emptyValue') : writer.writeQuotedName(parts);
  });
}

/** Writes plain names unchanged, and refuses other text. `otherwise` writes an item that is not a string. */
export function writeNames(
  writer: MacroWriter,
  value: unknown,
  place: NamePlace,
  otherwise: (item: unknown) => string,
): string {
  const takesList = place === 'columns' || place === 'items';
  const given = typeof value === 'string' ? trimSpaces(value) : value;
  const names = joinTexts(itemsOf(writer, given, takesList), ', ', (item) => {
    if (typeof item !== 'string') {
      const fits = !Array.isArray(item) && (place === 'items' || item instanceof QuotedName || item instanceof Raw);
      return fits ? otherwise(item) : writer.refuse(item === null || Array.isArray(item) ? 'codeAsName' : 'notAName');
    }
    if (place === 'items' && DECIMAL.test(item)) return writeNumber(writer, item);
    if (item === '') writer.refuse('emptyValue');
    if (isDottedName(item) && !isKeyword(item, place)) return item;
    // A subquery, a call, a list, a direction or a table with its alias would be wrong as one quoted name.
    return writer.refuse(/[(*,;'"`[]|\s(as|asc|desc|\w{1,2})\b/i.test(item) ? 'codeAsName' : 'notAName');
  });
  // A line break could end a client's command.
  return typeof given === 'string' && given.includes(',') && !/[\r\n]/.test(given) ? given : names;
}
