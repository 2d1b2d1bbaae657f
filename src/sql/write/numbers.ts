// A number outside quotes, where a sign, a zero or a hyphen beside it can change what it means.

import type { Hole } from '../../template/hole.js';
import { CONSTANT, DATA, type Origin, TIME } from '../../values/index.js';
import type { HoleWriter } from './writer.js';

const OPERATOR = /[-+*/<>=~!@#%^&|`?]/;
/** Digits that make a date of the macro before or after them: `$<yyyy>-01`, `$<yyyy>/12/31`, `2017-10-$<dd>`. */
const DATE_GOES_ON = /^[-/](0\d|\d\d?[-/]\d)/;
const DATE_SO_FAR = /\d{4}[-/]\d\d?[-/]$/;

/** Refuses a piece of a date, which the database would subtract or divide. */
export function checkNotInDate(writer: HoleWriter, next: Hole | undefined): void {
  const { outline, place, hole } = writer;
  if (!(hole.result.origin & TIME)) return;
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

/** A zero that a parameter brings marks a code. Real scripts say `month = ${month}`, so 00 to 09 pass on their own. */
export function checkLeadingZero(writer: HoleWriter, number: string, origin: Origin): void {
  if (!(origin & DATA) || !/^-?0\d/.test(number)) return;
  const { outline, place } = writer;
  if (number.length > 2 || /[-/]/.test(outline.charAt(place.token.start - 1) + outline.charAt(place.token.end)))
    writer.refuse('leadingZero');
}

export function asNumber(writer: HoleWriter, text: string): string {
  checkLeadingZero(writer, text, writer.hole.result.origin);
  if (!text.startsWith('-')) return text;
  const { outline, place } = writer;
  const isAfterOperator = OPERATOR.test(writer.beside(writer.beside(-1) === '=' ? -2 : -1));
  return isAfterOperator || (place.next && outline.startsWith('::', place.next.start)) ? `(${text})` : text;
}
