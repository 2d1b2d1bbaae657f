// Writes a value that is outside quotes and is not part of a word.

import { parseTimeText } from '../../core/time/time-text.js';
import { unicode } from '../../core/util/regex.js';
import {
  convertTimeObject,
  Encoded,
  ForSql,
  isTimeAlone,
  isValidDate,
  joinTexts,
  parseTextList,
  QuotedName,
  Raw,
  scalarText,
} from '../../core/values/index.js';
import type { Refusal } from '../refusals.js';
import type { Role } from '../scan/clauses.js';
import { ENDS_ITEM, INTERVAL_UNIT, wordSet } from '../scan/keywords.js';
import { writeArray } from './arrays.js';
import { dateLiteral } from './dates.js';
import { isKeyword, namePlaceOf, trimSpaces, writeIdentifiers, writeNames } from './names.js';
import { writeNumber } from './numbers.js';
import { textOf } from './quoted.js';
import { BAD_CHARACTER, type MacroWriter } from './writer.js';

const HOLDS_LISTS = wordSet('list row array call brackets properties');

function writeScalar(writer: MacroWriter, given: unknown, mayBind = true): string {
  const value = convertTimeObject(given);
  if (value === null) return 'NULL';
  if (typeof value === 'boolean') return writer.dialect.booleans?.[Number(value)] ?? writer.refuse('noBooleans');
  if (typeof value === 'string') return writer.writeString(value, mayBind);
  // Inside `literal(…)`, nothing is written as a name or as SQL.
  const isLiteral = writer.macro.value instanceof ForSql;
  if (value instanceof QuotedName && !isLiteral) return writer.writeQuotedName(value.parts);
  if (value instanceof Raw && !isLiteral) return writer.checkText(value.text, BAD_CHARACTER);
  if (value instanceof Raw || value instanceof Encoded) return writer.writeString(value.text, mayBind);
  return isValidDate(value) ? dateLiteral(writer, value) : writeNumber(writer, scalarText(value, writer.macro.scope));
}

function writeList(writer: MacroWriter, items: readonly unknown[], write: (item: unknown) => string): string {
  return items.length === 0 ? writer.refuse('emptyList') : joinTexts(items, ', ', write);
}

function writeLiteral(writer: MacroWriter, value: unknown): string {
  if (!Array.isArray(value)) return writeScalar(writer, value);
  const { expects, clause, isItem } = writer.place.role;
  const isBracketed = expects === 'list' || (isItem && HOLDS_LISTS.has(clause));
  const takesRows = clause === 'values' && expects === 'item';
  // PostgreSQL cannot tell the types of a row's placeholders.
  const row = (item: readonly unknown[]) => `(${writeList(writer, item, (cell) => writeScalar(writer, cell, false))})`;
  return writeList(writer, value, (item) => {
    const needsBrackets = Array.isArray(item) ? !takesRows : typeof convertTimeObject(item) === 'string';
    if (needsBrackets && !isBracketed) writer.refuse('bareList');
    return Array.isArray(item) ? row(item) : writeScalar(writer, item);
  });
}

/** Returns true if the scheduler that the macro was written for would send the value as a string parameter here. */
function isBoundByScheduler(writer: MacroWriter): boolean {
  const { expects, clause, isItem } = writer.place.role;
  const isValue = expects === 'comparand' || (clause === 'row' && isItem);
  const { macro } = writer;
  return isValue && macro.linked.node.bindsText === true && !writer.isFromTemplate && !/[-/]/.test(writer.beside(1));
}

/** Returns true for `in ▮`, and for a whole item of `in (…)`. */
export const isListPlace = ({ expects, clause, isItem }: Role) => expects === 'list' || (clause === 'list' && isItem);

/** Writes text that is a number, a quoted string or a list of those, such as `'a','b'`. Refuses a bare word. */
function writeValueText(writer: MacroWriter, text: string): string {
  const { role } = writer.place;
  const takesList = isListPlace(role);
  const { isPasted, quotings } = writer.dialect;
  // If the dialect is unknown, double quotes may mean a column name.
  const takesDouble = !isPasted && quotings['"']?.isName === false;
  const items = parseTextList(role.expects === 'list' ? text.replace(/^\s*\((.*)\)\s*$/s, '$1') : text, takesDouble);
  const isOneString = items?.length === 1 && items[0]?.quote !== undefined;
  if (!isOneString && !isPasted && isBoundByScheduler(writer)) return writer.writeString(text);
  if (items && (takesList || items.length === 1)) {
    return joinTexts(items, ', ', (item) =>
      item.quote ? writer.writeString(item.text, true, item.quote) : writeNumber(writer, item.text),
    );
  }
  if (isTimeAlone(writer.macro.result.origin) && /^\d/.test(text)) {
    // If a time of day or more digits follow, quoting only the macro would be the wrong fix.
    writer.refuse(/^[\d\0:-]/.test(role.next) && role.next !== ':' ? 'unquotedDate' : 'bareDate');
  }
  if (takesList) writer.refuse(text.trim() === '' ? 'emptyList' : 'notAList');
  return writer.refuse(chooseTextRefusal(text, role));
}

const PHRASE = unicode`^\p{L}+([ ']\p{L}+)+$`;

/**
 * Chooses the error for text outside quotes. For a date or a phrase such as `New York` in a comparison, the hint is
 * only to add quotes. Other text may be meant as a column name or as SQL, so its hint covers that case too.
 */
function chooseTextRefusal(text: string, { expects }: Role): Refusal {
  const isPhrase = PHRASE.test(text) && !text.split(' ').some((word) => isKeyword(word, undefined));
  if (expects === 'comparand' && (isPhrase || parseTimeText(text) !== undefined)) return 'bareText';
  return /[(*+=<>]|\s/.test(text) && !isPhrase ? 'bareCode' : 'bareWord';
}

function writeValue(writer: MacroWriter, value: unknown): string {
  const array = writeArray(writer, value);
  if (array !== undefined) return array;
  if (typeof value === 'string') return writeValueText(writer, value);
  if (!(value instanceof ForSql)) return writeLiteral(writer, value);
  return value.encoder === 'like' ? writer.writeString(textOf(writer, value)) : writeLiteral(writer, value.value);
}

export function isDirection({ expects, clause, next }: Role): boolean {
  return clause === 'orderBy' && expects === 'afterValue' && (next === '' || ENDS_ITEM.has(next));
}

export function writeUnquotedValue(writer: MacroWriter, value: unknown): string {
  const { role } = writer.place;
  const place = namePlaceOf(role);
  const takesList = place === 'columns' || place === 'items' || (role.clause === 'select' && role.isItem);
  if (value instanceof ForSql && value.encoder === 'identifier')
    return writeIdentifiers(writer, value.value, takesList);
  if (place && !(value instanceof ForSql)) return writeNames(writer, value, place, writeScalar);
  const word = typeof value === 'string' && (role.mayBeUnit || isDirection(role)) ? trimSpaces(value) : '';
  if (role.mayBeUnit && INTERVAL_UNIT.test(word)) return word;
  if (isDirection(role)) return /^(asc|desc)$/i.test(word) ? word : writer.refuse('notADirection');
  const text = writeValue(writer, value);
  // After one of these characters, a string is read differently. For example, `@'a'` is a variable.
  if (/[@:&\\]/.test(writer.beside(-1)) && /^['"\0]/.test(text)) writer.refuse('besideQuote');
  return role.expects === 'list' && !(value instanceof QuotedName) ? `(${text})` : text;
}
