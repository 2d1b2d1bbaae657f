// Helps to check values together with the text next to them: `-` and `-1` form a SQL comment, and `.` and `.` form the
// parent folder. An outline is the expanded text with a `MACRO_MARK` for each macro.

import { Unresolved } from '../errors/index.js';
import type { Regex } from '../util/regex.js';
import { Raw } from '../values/index.js';
import { type EvaluatedMacro, MACRO_MARK } from './evaluated-macro.js';
import { macroOffsetsIn } from './outline.js';

/** A pattern that is forbidden at some position in the output, and the error to report for it. */
export interface Ban<Refusal> {
  readonly pattern: Regex;
  readonly refusal: Refusal;
}

/** A range of an outline. It is checked when its last macro is written, since all its macros then have their text. */
export interface Group {
  readonly outline: string;
  /** The indexes of the first and last macros in the range. */
  readonly first: number;
  readonly last: number;
}

export function groupOf(outline: string, last: number): Group {
  return { outline, first: last - macroOffsetsIn(outline).length + 1, last };
}

/**
 * Returns the run of adjacent macros that ends at `offset`, with one character on each side. Returns undefined if
 * another macro follows directly.
 */
export function seamAt(outline: string, offset: number, index: number): Group | undefined {
  if (outline[offset + 1] === MACRO_MARK) return undefined;
  let start = offset;
  while (outline[start] === MACRO_MARK) start--;
  // Some characters are special at the start of a line, even after indentation, so include the line break.
  if (/[ \t]/.test(outline.charAt(start)))
    start = Math.max(start - 80, 0) + outline.slice(Math.max(start - 80, 0), start + 1).search(/\n[ \t]*$|.$/);
  return groupOf(outline.slice(Math.max(start, 0), offset + 2), index);
}

/** Returns true if the template's author vouches for the text: a `raw` value, or a macro that is kept as written. */
export function isTrusted({ value }: EvaluatedMacro): boolean {
  return typeof value === 'object' && (value instanceof Raw || value instanceof Unresolved);
}

/** Replaces trusted text with one letter, and keeps a leading or trailing slash: `/a/../b/` becomes `/x/`. */
const maskTrusted = (text: string) => text.replace(/^(\/?).+?(\/?)$/s, '$1x$2');

/** Returns the group's text with the output of each macro filled in. */
export function textOfGroup({ outline, first }: Group, macros: readonly EvaluatedMacro[]): string {
  let index = first;
  return outline.replaceAll(MACRO_MARK, () => {
    const macro = macros[index++] as EvaluatedMacro;
    return isTrusted(macro) ? maskTrusted(macro.text) : macro.text;
  });
}
