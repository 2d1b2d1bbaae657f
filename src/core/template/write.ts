// Writes a draft (an expanded template and its layout): converts each macro's value to text, and joins the output.

import { checkLength, type Failure, Fault, optionHint } from '../errors/index.js';
import { findSplitFaults } from '../split-dates/faults.js';
import { findPrintedTimes } from '../split-dates/macro-times.js';
import { CONSTANT, concat, PARTIAL_DATE } from '../values/index.js';
import { type EvaluatedMacro, withSourceLocation } from './evaluated-macro.js';
import type { Draft, Layout } from './target.js';

/** Receives an error and the macro that caused it. Writing continues unless the handler throws. */
type FaultHandler = (failure: Failure, macro?: EvaluatedMacro) => void;

const rethrow: FaultHandler = (failure) => {
  throw failure;
};

/** Adds to a refusal the kind of text that was detected, and how to state another kind. */
function withDetectedKind<Thrown>(fault: Thrown, layout: Layout): Thrown | Fault {
  const kind = fault instanceof Fault && fault.code.startsWith('unsafe') && layout.detectedKind?.();
  if (!kind) return fault;
  const hint = `${fault.hint} The text was read as the kind '${kind}'. If that is wrong, ${optionHint('setGuard')}.`;
  return new Fault(fault.code, fault.reason, hint, fault);
}

/** Returns the output text. */
export function write(draft: Draft, onFault = rethrow): string {
  writeMacros(draft, onFault);
  return joinOutput(draft.texts, draft.macros);
}

/** Sets the `text` of each macro. If `boundValues` is given, SQL bind parameters are added to it. */
export function writeMacros(draft: Draft, onFault = rethrow, boundValues?: string[]): void {
  const { macros, layout } = draft;
  for (let index = 0; index < layout.textChecks.length; index++) {
    const fault = layout.textChecks[index]?.(draft);
    if (fault) onFault(withDetectedKind(fault, layout));
  }
  let length = 0;
  let origin = CONSTANT;
  for (let index = 0; index < macros.length; index++) {
    const macro = macros[index] as EvaluatedMacro;
    origin |= macro.result.origin;
    try {
      macro.takesQuotes = false;
      macro.text = layout.write(index, macros, boundValues);
      length += macro.text.length;
      checkLength(length);
    } catch (thrown) {
      onFault(withSourceLocation(withDetectedKind(thrown, layout), macro), macro);
      length = 0;
    }
  }
  if (origin & PARTIAL_DATE)
    for (const [{ macro }, fault] of findSplitFaults(findPrintedTimes(draft), false))
      onFault(withSourceLocation(fault, macro), macro);
}

/** Joins the literal texts and the output of the macros, which must already be written. */
export function joinOutput(texts: readonly string[], macros: readonly EvaluatedMacro[]): string {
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
