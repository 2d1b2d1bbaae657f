// Writes a number outside quotes, where a sign, a leading zero or an adjacent hyphen can change its meaning.

import { type EvaluatedMacro, MACRO_MARK } from '../../core/template/evaluated-macro.js';
import { groupOf, textOfGroup } from '../../core/template/outline.js';
import { CONSTANT, DATA, TIME } from '../../core/values/index.js';
import type { MacroWriter } from './writer.js';

const OPERATOR = /[-+*/<>=~!@#%^&|`?]/;
/** Digits that form a date with an adjacent macro: `$<yyyy>-01`, `$<yyyy>/12/31`, `2017-10-$<dd>`. */
const DATE_GOES_ON = /^[-/](0\d|\d\d?[-/]\d)/;
const DATE_SO_FAR = /\d{4}[-/]\d\d?[-/]$/;

/** Refuses part of an unquoted date, as in `$<yyyy>-01`, which the database would subtract or divide. */
export function checkNotInDate(writer: MacroWriter, next: EvaluatedMacro | undefined): void {
  const { outline, place, macro } = writer;
  if (!(macro.result.origin & TIME)) return;
  const after = outline.slice(place.offset + 1, place.offset + 6);
  const joinsTime = /^[-/]\0/.test(after) && (next?.result.origin ?? CONSTANT) & TIME;
  const before = outline.slice(Math.max(0, place.offset - 8), place.offset);
  if (joinsTime || DATE_GOES_ON.test(after) || DATE_SO_FAR.test(before)) writer.refuse('unquotedDate');
}

/** Matches a whole date with the year first or last, or a year and a zero-padded month, such as `2024-03`. */
const WHOLE_DATE =
  /^(?:(19|20)\d\d([-/])(?:(0?[1-9]|1[0-2])\2(0?[1-9]|[12]\d|3[01])|0[1-9])|(0?[1-9]|[12]\d|3[01])([-/])(0?[1-9]|[12]\d|3[01])\6(19|20)\d\d)$/;

/** Refuses numbers that form an unquoted date, as `${y}-${m}-${d}` can. The check runs at the last of the macros. */
export function checkNoDateFormed(writer: MacroWriter, index: number, macros: readonly EvaluatedMacro[]): void {
  const { outline, place } = writer;
  const before = /[\w.\0/-]*$/.exec(outline.slice(Math.max(0, place.offset - 12), place.offset))?.[0] ?? '';
  const after = /^[\w.\0/-]*/.exec(outline.slice(place.offset + 1, place.offset + 13))?.[0] ?? '';
  if (after.includes(MACRO_MARK)) return;
  const group = groupOf(before + MACRO_MARK + after, index);
  const text = textOfGroup(group, macros);
  const isMonth = group.first < index && /^(19|20)\d\d[-/]1[0-2]$/.test(text);
  if (isMonth || WHOLE_DATE.test(text)) writer.refuse('unquotedDate');
}

/** Refuses a parameter such as `007`, which is probably a code. Allows `00` to `09` alone, as in `month = ${month}`. */
export function checkLeadingZero(writer: MacroWriter, number: string, macro = writer.macro): void {
  if (!(macro.result.origin & DATA) || !/^0\d/.test(number)) return;
  if (number.length > 2 || writer.isBesideSign) writer.refuse('leadingZero');
}

export function writeNumber(writer: MacroWriter, text: string): string {
  checkLeadingZero(writer, text);
  if (!text.startsWith('-')) return text;
  const { outline, place } = writer;
  const isAfterOperator = OPERATOR.test(writer.beside(writer.beside(-1) === '=' ? -2 : -1));
  return isAfterOperator || (place.next && outline.startsWith('::', place.next.start)) ? `(${text})` : text;
}
