// Writing: each hole gets its text, or is refused.

import { checkLength, type Failure } from '../errors/index.js';
import { splitFaults } from '../split-dates/faults.js';
import { findPrintedTimes } from '../split-dates/macro-times.js';
import { CONSTANT, concat, PARTIAL_DATE } from '../values/index.js';
import { type EvaluatedMacro, withSourceLocation } from './evaluated-macro.js';
import type { Draft } from './target.js';

/** Takes a fault, with the macro that has it. If it returns, writing goes on. */
export type FaultHandler = (failure: Failure, macro?: EvaluatedMacro) => void;

const rethrow: FaultHandler = (failure) => {
  throw failure;
};

export function write(draft: Draft, onFault = rethrow, bound?: string[]): string {
  const { texts, macros, layout } = draft;
  for (let index = 0; index < layout.textChecks.length; index++) {
    const fault = layout.textChecks[index]?.(draft);
    if (fault) onFault(fault);
  }
  let length = 0;
  let origin = CONSTANT;
  for (let index = 0; index < macros.length; index++) {
    const macro = macros[index] as EvaluatedMacro;
    origin |= macro.result.origin;
    try {
      macro.takesQuotes = false;
      macro.text = layout.write(index, macros, bound);
      length += macro.text.length;
      checkLength(length);
    } catch (thrown) {
      onFault(withSourceLocation(thrown, macro), macro);
      length = 0;
    }
  }
  if (origin & PARTIAL_DATE)
    for (const [{ macro }, fault] of splitFaults(findPrintedTimes(draft), false))
      onFault(withSourceLocation(fault, macro), macro);
  return joined(texts, macros);
}

/** The whole text, once the holes are written. */
export function joined(texts: readonly string[], macros: readonly EvaluatedMacro[]): string {
  let text = '';
  let before = texts[0] as string;
  for (let index = 0; index < macros.length; index++) {
    const macro = macros[index] as EvaluatedMacro;
    const after = texts[index + 1] as string;
    text += (macro.takesQuotes ? before.slice(0, -1) : before) + macro.text;
    before = macro.takesQuotes ? after.slice(1) : after;
  }
  return concat(text, before);
}
