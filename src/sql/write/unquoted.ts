// A value that stands alone, outside quotes.

import { parseTimeText } from '../../core/time/time-text.js';
import { unicode } from '../../core/util/regex.js';
import { ForSql, isTimeAlone, isValidDate, joinTexts, QuotedName, Raw, scalarText } from '../../core/values/index.js';
import type { Refusal } from '../refusals.js';
import type { Role } from '../scan/clauses.js';
import { ENDS_ITEM, INTERVAL_UNIT, wordSet } from '../scan/keywords.js';
import { parseTextList } from '../text-list.js';
import { dateLiteral } from './dates.js';
import { asNames, identifiers, isKeyword, namePlaceOf, trimmed } from './names.js';
import { asNumber } from './numbers.js';
import { textOf } from './quoted.js';
import { BAD_CHARACTER, type MacroWriter } from './writer.js';

const HOLDS_LISTS = wordSet('list row array call brackets properties');

function scalar(writer: MacroWriter, value: unknown, mayBind = true): string {
  if (value === null) return 'NULL';
  if (typeof value === 'boolean') return writer.dialect.booleans?.[Number(value)] ?? writer.refuse('noBooleans');
  if (typeof value === 'string') return writer.string(value, mayBind);
  if (value instanceof QuotedName) return writer.quotedName(value.parts);
  if (value instanceof Raw) return writer.allowed(value.text, BAD_CHARACTER);
  return isValidDate(value) ? dateLiteral(writer, value) : asNumber(writer, scalarText(value, writer.macro.scope));
}

function list(writer: MacroWriter, items: readonly unknown[], write: (item: unknown) => string): string {
  return items.length === 0 ? writer.refuse('emptyList') : joinTexts(items, ', ', write);
}

function asLiteral(writer: MacroWriter, value: unknown): string {
  if (!Array.isArray(value)) return scalar(writer, value);
  const { expects, clause, isItem } = writer.place.role;
  const isBracketed = expects === 'list' || (isItem && HOLDS_LISTS.has(clause));
  // PostgreSQL cannot tell the types of a row's placeholders.
  const row = (item: readonly unknown[]) => `(${list(writer, item, (cell) => scalar(writer, cell, false))})`;
  return list(writer, value, (item) => {
    if (Array.isArray(item))
      return isBracketed || (clause === 'values' && expects === 'item') ? row(item) : writer.refuse('bareList');
    return typeof item === 'string' && !isBracketed ? writer.refuse('bareList') : scalar(writer, item);
  });
}

/** Whether the scheduler that the macro was written for would bind it here, and so make a string of it. */
function isBoundByScheduler(writer: MacroWriter): boolean {
  const { expects, clause, isItem } = writer.place.role;
  const isValue = expects === 'comparand' || (clause === 'row' && isItem);
  return isValue && writer.macro.linked.node.bindsText === true && !writer.isOwn && !/[-/]/.test(writer.beside(1));
}

/** After `in`, or as a whole item inside its brackets. */
export const isListPlace = ({ expects, clause, isItem }: Role) => expects === 'list' || (clause === 'list' && isItem);

/** Text that brings its own quotes, or is a number or a list of both, is read and written afresh. A word never passes. */
function asValueText(writer: MacroWriter, text: string, isPasting: boolean): string {
  const { role } = writer.place;
  const takesList = isListPlace(role);
  // To an engine that is not known, double quotes may hold a column.
  const takesDouble = !isPasting && writer.dialect.quotings['"']?.isName === false;
  const items = parseTextList(role.expects === 'list' ? text.replace(/^\s*\((.*)\)\s*$/s, '$1') : text, takesDouble);
  const isOneString = items?.length === 1 && items[0]?.quote !== undefined;
  if (!isOneString && !isPasting && isBoundByScheduler(writer)) return writer.string(text);
  if (items && (takesList || items.length === 1)) {
    return joinTexts(items, ', ', (item) =>
      item.quote ? writer.string(item.text, true, item.quote) : asNumber(writer, item.text),
    );
  }
  if (isTimeAlone(writer.macro.result.origin) && /^\d/.test(text)) {
    // With a time of day or more digits after it, quotes around the macro alone would not do.
    writer.refuse(/^[\d\0:-]/.test(role.next) && role.next !== ':' ? 'unquotedDate' : 'bareDate');
  }
  if (takesList) writer.refuse(text.trim() === '' ? 'emptyList' : 'notAList');
  return writer.refuse(refusalOfText(text, role));
}

const PHRASE = unicode`^\p{L}+([ ']\p{L}+)+$`;

/** Quotes are the fix only for text that can be neither a column nor SQL. */
function refusalOfText(text: string, { expects }: Role): Refusal {
  const isPhrase = PHRASE.test(text) && !text.split(' ').some((word) => isKeyword(word, undefined));
  if (expects === 'comparand' && (isPhrase || parseTimeText(text) !== undefined)) return 'bareText';
  return /[(*+=<>]|\s/.test(text) && !isPhrase ? 'bareCode' : 'bareWord';
}

function asValue(writer: MacroWriter, value: unknown, isPasting: boolean): string {
  if (typeof value === 'string') return asValueText(writer, value, isPasting);
  if (!(value instanceof ForSql)) return asLiteral(writer, value);
  return value.encoder === 'like' ? writer.string(textOf(writer, value)) : asLiteral(writer, value.value);
}

export function isDirection({ expects, clause, next }: Role): boolean {
  return clause === 'orderBy' && expects === 'afterValue' && (next === '' || ENDS_ITEM.has(next));
}

/** @param isPasting Whether the text will be pasted as it is, so that it is never made a string on a scheduler's account. */
export function writeUnquotedValue(writer: MacroWriter, value: unknown, isPasting: boolean): string {
  const { role } = writer.place;
  const place = namePlaceOf(role);
  if (value instanceof ForSql && value.encoder === 'identifier') {
    return identifiers(
      writer,
      value.value,
      place === 'columns' || place === 'items' || (role.clause === 'select' && role.isItem),
    );
  }
  if (place && !(value instanceof ForSql)) return asNames(writer, value, place, (item) => scalar(writer, item));
  if (role.mayBeUnit && typeof value === 'string' && INTERVAL_UNIT.test(trimmed(value))) return trimmed(value);
  if (isDirection(role))
    return typeof value === 'string' && /^(asc|desc)$/i.test(trimmed(value))
      ? trimmed(value)
      : writer.refuse('notADirection');
  const text = asValue(writer, value, isPasting);
  // After these, a string is a variable's name, or is read in another way.
  if (/[@:&\\]/.test(writer.beside(-1)) && /^['"\0]/.test(text)) writer.refuse('besideQuote');
  return role.expects === 'list' && !(value instanceof QuotedName) ? `(${text})` : text;
}
