// A number outside quotes, where a sign, a zero or a hyphen beside it can change what it means.

import { type EvaluatedMacro, MACRO_MARK } from '../../core/template/evaluated-macro.js';
import { groupOf, textOfGroup } from '../../core/template/neighbours.js';
import { CONSTANT, DATA, type Origin, TIME } from '../../core/values/index.js';
import type { MacroWriter } from './writer.js';

const OPERATOR = /[-+*/<>=~!@#%^&|`?]/;
/** Digits that make a date of the macro before or after them: `$<yyyy>-01`, `$<yyyy>/12/31`, `2017-10-$<dd>`. */
const DATE_GOES_ON = /^[-/](0\d|\d\d?[-/]\d)/;
const DATE_SO_FAR = /\d{4}[-/]\d\d?[-/]$/;

/** Refuses a piece of a date, which the database would subtract or divide. */
export function checkNotInDate(writer: MacroWriter, next: EvaluatedMacro | undefined): void {
  const { outline, place, macro } = writer;
  if (!(macro.result.origin & TIME)) return;
  const after = outline.slice(place.offset + 1, place.offset + 6);
  const joinsTime = /^[-/]\0/.test(after) && (next?.result.origin ?? CONSTANT) & TIME;
  if (
    joinsTime ||
    DATE_GOES_ON.test(after) ||
    DATE_SO_FAR.test(outline.slice(Math.max(0, place.offset - 8), place.offset))
  ) {
    writer.refuse('unquotedDate');
  }
}

/** A whole date in either order, or a year and a month that is written as one. */
const SPELLS_DATE =
  /^(?:(19|20)\d\d([-/])(?:(0?[1-9]|1[0-2])\2(0?[1-9]|[12]\d|3[01])|0[1-9])|(0?[1-9]|[12]\d|3[01])([-/])(0?[1-9]|[12]\d|3[01])\6(19|20)\d\d)$/;

/** Refuses numbers that spell a date with the signs between them, as `${y}-${m}-${d}` can. It looks at their last. */
export function checkNoDateSpelt(writer: MacroWriter, index: number, macros: readonly EvaluatedMacro[]): void {
  const { outline, place } = writer;
  const before = /[\w.\0/-]*$/.exec(outline.slice(Math.max(0, place.offset - 12), place.offset))?.[0] ?? '';
  const after = /^[\w.\0/-]*/.exec(outline.slice(place.offset + 1, place.offset + 13))?.[0] ?? '';
  if (after.includes(MACRO_MARK)) return;
  const group = groupOf(before + MACRO_MARK + after, index);
  const text = textOfGroup(group, macros);
  const isMonth = group.first < index && /^(19|20)\d\d[-/]1[0-2]$/.test(text);
  if (isMonth || SPELLS_DATE.test(text)) writer.refuse('unquotedDate');
}

/** A zero that a parameter brings marks a code. Real scripts say `month = ${month}`, so 00 to 09 pass on their own. */
export function checkLeadingZero(writer: MacroWriter, number: string, origin: Origin): void {
  if (!(origin & DATA) || !/^0\d/.test(number)) return;
  if (number.length > 2 || writer.isBesideSign) writer.refuse('leadingZero');
}

export function asNumber(writer: MacroWriter, text: string): string {
  checkLeadingZero(writer, text, writer.macro.result.origin);
  if (!text.startsWith('-')) return text;
  const { outline, place } = writer;
  const isAfterOperator = OPERATOR.test(writer.beside(writer.beside(-1) === '=' ? -2 : -1));
  return isAfterOperator || (place.next && outline.startsWith('::', place.next.start)) ? `(${text})` : text;
}
