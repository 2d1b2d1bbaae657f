// Lists the times that a draft prints. A draft is an expanded template whose macros are evaluated but not yet written.

import { Unresolved } from '../errors/index.js';
import { type Result, textPartsOf } from '../evaluate/result.js';
import { type EvaluatedMacro, MACRO_MARK } from '../template/evaluated-macro.js';
import type { Draft } from '../template/target.js';
import { CONSTANT, type Mutable, TIME } from '../values/index.js';
import type { PrintedTime, TimeGrouping } from './printed-time.js';
import { shapeOf } from './shape.js';

export interface MacroTime extends PrintedTime {
  readonly macro: EvaluatedMacro;
  /** The index of the macro in the draft. */
  readonly index: number;
  /** The result for this time. If the macro gives a joined text or a list, this is one part of the macro's result. */
  readonly result: Result;
  /** True if the time is in SQL, where times are grouped by string and condition, and not by word and line. */
  readonly isInSql: boolean;
}

/** How much text is kept after a time: enough for a literal time of day and an offset. */
const AFTER_LENGTH = 40;

/** Returns true for a part of a value that is literal text from the template. */
export const isLiteral = ({ origin, value }: Result) => origin === CONSTANT && typeof value === 'string';

/**
 * Returns the draft's printed times in order. Each time records the word (text without spaces) and the line that it
 * is in, which decide whether several times are parts of one date.
 * @param object For a string in a config, the object that holds it. The one-line strings of an object are one group.
 */
export function findPrintedTimes({ texts, macros, layout }: Draft, object?: unknown): MacroTime[] {
  const printedTimes: Mutable<MacroTime>[] = [];
  const isOneLine = object !== undefined && !texts.some((text) => /[\r\n]/.test(text));
  let [word, line] = [{}, isOneLine ? object : {}];
  let open: Mutable<MacroTime> | undefined;
  function advanceOver(text: string): void {
    if (open) open.after = (open.after + text.slice(0, AFTER_LENGTH)).slice(0, AFTER_LENGTH);
    if (text === MACRO_MARK) open = undefined;
    if (/\s/.test(text)) word = {};
    if (text.includes('\n') || text.includes('\r')) line = {};
  }
  for (const [index, macro] of macros.entries()) {
    advanceOver(texts[index] as string);
    const hasTime = macro.result.origin & TIME && !(macro.value instanceof Unresolved);
    const items = hasTime && Array.isArray(macro.result.value) ? macro.result.parts : undefined;
    const grouping = hasTime ? layout.groupingOf?.(index) : undefined;
    for (const result of hasTime ? (items ?? textPartsOf(macro.result)) : [macro.result]) {
      const { time, origin } = result;
      advanceOver(hasTime && isLiteral(result) ? (result.value as string) : MACRO_MARK);
      const shape = hasTime && origin & TIME && time && shapeOf(time.output);
      if (!shape || !time) continue;
      // The items of a list are separate dates, and never parts of one date.
      const place = items ? { word: result, group: undefined } : (grouping ?? { word, group: line });
      const { word: inWord, group, owner = '', isInRange }: TimeGrouping = place;
      const isInSql = grouping !== undefined;
      const printed = {
        word: inWord,
        group,
        owner,
        isInRange,
        time,
        shape,
        origin,
        after: '',
        macro,
        index,
        result,
        isInSql,
      };
      printedTimes.push(printed);
      open = items ? undefined : printed;
    }
  }
  advanceOver(texts.at(-1) as string);
  return printedTimes;
}
