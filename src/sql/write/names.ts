// Writes a value where SQL expects a name, in a word such as `t_${day}`, or in a place with no escapes, such as a raw
// string.

import { type EvaluatedMacro, MACRO_MARK } from '../../core/template/evaluated-macro.js';
import { isTrusted, type MacroGroup, textOfGroup } from '../../core/template/outline.js';
import { unicode } from '../../core/util/regex.js';
import { DECIMAL, ForSql, isForSql, joinTexts, QuotedName, Raw, splitAtCommas } from '../../core/values/index.js';
import type { SqlBan } from '../refusals.js';
import type { Role } from '../scan/clauses.js';
import { NOT_A_NAME } from '../scan/keywords.js';
import { checkLeadingZero, writeNumber } from './numbers.js';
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
  // A name usually follows `into`, but a number follows it in `clustered by (a) into 8 buckets`.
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

type WriteItem = (writer: MacroWriter, item: unknown) => string;

/** Writes plain names unchanged, and refuses other text. `otherwise` writes an item that is not a string. */
export function writeNames(writer: MacroWriter, value: unknown, place: NamePlace, otherwise: WriteItem): string {
  const takesList = place === 'columns' || place === 'items';
  const given = typeof value === 'string' ? trimSpaces(value) : value;
  const names = joinTexts(itemsOf(writer, given, takesList), ', ', (item) => {
    if (typeof item !== 'string') {
      const fits = !Array.isArray(item) && (place === 'items' || item instanceof QuotedName || item instanceof Raw);
      return fits
        ? otherwise(writer, item)
        : writer.refuse(item === null || Array.isArray(item) ? 'codeAsName' : 'notAName');
    }
    if (place === 'items' && DECIMAL.test(item)) return writeNumber(writer, item);
    if (item === '') writer.refuse('emptyValue');
    if (NAME.test(item) && !isKeyword(item, place)) return item;
    // A subquery, a call, a list, a direction or a table with its alias would be wrong as one quoted name.
    return writer.refuse(/[(*,;'"`[]|\s(as|asc|desc|\w{1,2})\b/i.test(item) ? 'codeAsName' : 'notAName');
  });
  // Keep the spacing of a list that was given as text, unless it has a line break, which could end a client command.
  return typeof given === 'string' && given.includes(',') && !/[\r\n]/.test(given) ? given : names;
}

const NOT_IN_WORD: SqlBan = { pattern: unicode`[^\p{L}\p{M}\p{Nd}_]|[^\0-\uffff]`, refusal: 'notAWord' };

function wordText(writer: MacroWriter, value: unknown): string {
  return Array.isArray(value) || isForSql(value) ? writer.refuse('notAWord') : textOf(writer, value);
}

export function writeInStrictPlace(writer: MacroWriter, value: unknown, mayBeEmpty: boolean): string {
  const text = writer.checkText(wordText(writer, value), NOT_IN_WORD);
  return text === '' && !mayBeEmpty ? writer.refuse('emptyValue') : text;
}

export function writeInWord(writer: MacroWriter, value: unknown): string {
  const { token, offset, role } = writer.place;
  const isFirst = offset === token.start;
  const isWholePart = (isFirst || writer.beside(-1) === '.') && (offset + 1 === token.end || writer.beside(1) === '.');
  if (isWholePart && value instanceof QuotedName) return writer.writeQuotedName(value.parts);
  if (isWholePart && value instanceof ForSql && value.encoder === 'identifier')
    return writeIdentifiers(writer, value.value, false);
  const text = wordText(writer, value);
  if (isFirst && namePlaceOf(role) && NAME.test(text)) return text;
  return writeInStrictPlace(writer, text, !isWholePart);
}

/** Checks the whole word, after all its values are written. */
export function checkWord(writer: MacroWriter, word: MacroGroup, macros: readonly EvaluatedMacro[]): void {
  const inside = macros.slice(word.first, word.last + 1);
  if (inside.some(isTrusted)) return;
  const text = textOfGroup(word, macros);
  const place = namePlaceOf(writer.place.role);
  if (text === '' || (DECIMAL.test(text) && inside.some((macro) => macro.text === ''))) writer.refuse('emptyValue');
  if (!DECIMAL.test(text)) {
    if (isKeyword(text, place)) writer.refuse('formsKeyword');
    // If the word has only macros and digits, as in `${ym}01`, a number must be meant.
    if (!place && /^(\0+|[\0.]*\d[\0\d.]*)$/.test(word.outline)) writer.refuse('notANumber');
  } else if (place && place !== 'items') writer.refuse('codeAsName');
  else if (word.outline.startsWith(MACRO_MARK)) checkLeadingZero(writer, text, inside[0]);
}
