// What values come to together with the text beside them: `-` and `-1` make a comment, and `.` and `.` leave a folder.

import { Unresolved } from '../errors/index.js';
import type { Regex } from '../util/regex.js';
import { Raw } from '../values/index.js';
import { type EvaluatedMacro, MACRO_MARK } from './evaluated-macro.js';
import { macroOffsetsIn } from './outline.js';

/** Text that a place cannot take. */
export interface Ban<Refusal> {
  readonly pattern: Regex;
  readonly refusal: Refusal;
}

/** A stretch of an outline. It is looked at in the turn of its last hole, when all its values have their text. */
export interface Group {
  readonly outline: string;
  /** The index of its first hole, and of its last. */
  readonly first: number;
  readonly last: number;
}

export function groupOf(outline: string, last: number): Group {
  return { outline, first: last - macroOffsetsIn(outline).length + 1, last };
}

/** The holes that touch each other up to this one, with a character on each side. Only the last of them has this. */
export function seamAt(outline: string, offset: number, index: number): Group | undefined {
  if (outline[offset + 1] === MACRO_MARK) return undefined;
  let start = offset;
  while (outline[start] === MACRO_MARK) start--;
  // Some marks count at the start of a line, however it is indented.
  if (/[ \t]/.test(outline.charAt(start)))
    start = Math.max(start - 80, 0) + outline.slice(Math.max(start - 80, 0), start + 1).search(/\n[ \t]*$|.$/);
  return groupOf(outline.slice(Math.max(start, 0), offset + 2), index);
}

/** Whether its value is the author's own: `raw`, or a macro that stays as written. */
export function isTrusted({ value }: EvaluatedMacro): boolean {
  return typeof value === 'object' && (value instanceof Raw || value instanceof Unresolved);
}

/** A trusted value counts as a letter, between any slashes that it starts or ends with. */
const standIn = (text: string) => text.replace(/^(\/?).+?(\/?)$/s, '$1x$2');

/** The group as it has been written. */
export function textOfGroup({ outline, first }: Group, macros: readonly EvaluatedMacro[]): string {
  let index = first;
  return outline.replaceAll(MACRO_MARK, () => {
    const macro = macros[index++] as EvaluatedMacro;
    return isTrusted(macro) ? standIn(macro.text) : macro.text;
  });
}
