// The times that a draft prints, and where each stands among the others.

import { Unresolved } from '../errors/index.js';
import { piecesOf, type Result } from '../evaluate/result.js';
import { type EvaluatedMacro, MACRO_MARK } from '../template/evaluated-macro.js';
import type { Draft } from '../template/target.js';
import { CONSTANT, type Mutable, TIME } from '../values/index.js';
import type { PrintedTime, TimeGrouping } from './printed-time.js';
import { shapeOf } from './shape.js';

export interface MacroTime extends PrintedTime {
  readonly macro: EvaluatedMacro;
  /** That of its hole. */
  readonly index: number;
  /** Its own, which is a part of the hole's where that is a text or a list. */
  readonly result: Result;
  /** Whether it stands in SQL, whose words and chains are not those of plain text. */
  readonly isInSql: boolean;
}

/** Enough for the literal digits of a time of day and its offset. */
const AFTER = 40;

/** The template's own text, among the pieces of a value. */
export const isLiteral = ({ origin, value }: Result) => origin === CONSTANT && typeof value === 'string';

/** @param object For a config's string: what it has in common with the others of its object. */
export function findPrintedTimes({ texts, macros, layout }: Draft, object?: unknown): MacroTime[] {
  const printedTimes: Mutable<MacroTime>[] = [];
  const isOneLine = object !== undefined && !texts.some((text) => /[\r\n]/.test(text));
  let [word, line] = [{}, isOneLine ? object : {}];
  let open: Mutable<MacroTime> | undefined;
  function pass(text: string): void {
    if (open) open.after = (open.after + text.slice(0, AFTER)).slice(0, AFTER);
    if (text === MACRO_MARK) open = undefined;
    if (/\s/.test(text)) word = {};
    if (text.includes('\n') || text.includes('\r')) line = {};
  }
  for (const [index, macro] of macros.entries()) {
    pass(texts[index] as string);
    const hasTime = macro.result.origin & TIME && !(macro.value instanceof Unresolved);
    const items = hasTime && Array.isArray(macro.result.value) ? macro.result.parts : undefined;
    const grouping = hasTime ? layout.groupingOf?.(index) : undefined;
    for (const result of hasTime ? (items ?? piecesOf(macro.result)) : [macro.result]) {
      const { time, origin } = result;
      pass(hasTime && isLiteral(result) ? (result.value as string) : MACRO_MARK);
      const shape = hasTime && time && shapeOf(time.output);
      if (!shape) continue;
      // The items of a list stand alone.
      const own = items ? { word: result, group: undefined } : (grouping ?? { word, group: line });
      const { word: inWord, group, owner = '' } = own as TimeGrouping;
      const printed = {
        word: inWord,
        group,
        owner,
        time,
        shape,
        origin,
        after: '',
        macro,
        index,
        result,
        isInSql: grouping !== undefined,
      };
      printedTimes.push(printed);
      open = items ? undefined : printed;
    }
  }
  pass(texts.at(-1) as string);
  return printedTimes;
}
