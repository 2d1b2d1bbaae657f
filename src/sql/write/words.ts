// Writes a value that is part of a word, as in `t_${day}`, or in a place with no escapes, such as a raw string.

import { type EvaluatedMacro, MACRO_MARK } from '../../core/template/evaluated-macro.js';
import { type Ban, isTrusted, type MacroGroup, textOfGroup } from '../../core/template/outline.js';
import { unicode } from '../../core/util/regex.js';
import { DECIMAL, ForSql, isForSql, QuotedName } from '../../core/values/index.js';
import type { Refusal } from '../refusals.js';
import { isDottedName, isKeyword, namePlaceOf, writeIdentifiers } from './names.js';
import { checkLeadingZero } from './numbers.js';
import { textOf } from './quoted.js';
import type { MacroWriter } from './writer.js';

const NOT_IN_WORD: Ban<Refusal> = { pattern: unicode`[^\p{L}\p{M}\p{Nd}_]|[^\0-\uffff]`, refusal: 'notAWord' };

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
  if (isFirst && namePlaceOf(role) && isDottedName(text)) return text;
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
  } else if (place && place !== 'items') {
    writer.refuse('codeAsName');
  } else if (word.outline.startsWith(MACRO_MARK)) {
    checkLeadingZero(writer, text, (inside[0] as EvaluatedMacro).result.origin);
  }
}
