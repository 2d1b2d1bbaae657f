// Checks how SQL compares a column with a window's start and end. If both comparisons are inclusive, a row on the
// boundary is loaded twice. If neither is, the row is never loaded.

import { clip, Fault, type Rewrite } from '../core/errors/index.js';
import type { MacroTime } from '../core/split-dates/macro-times.js';
import { type EvaluatedMacro, isOutsideFragment } from '../core/template/evaluated-macro.js';
import { textAt } from '../core/template/outline.js';
import type { Draft } from '../core/template/target.js';
import { WINDOW } from '../core/values/index.js';
import { BOUND_NAMES, WindowCalculator } from '../schedules/window.js';
import type { Comparison } from '../sql/comparisons.js';
import { scriptOf } from '../sql/layout.js';
import { findRangePlans, isBoundOfWindow, type RangeBound } from './ranges.js';

/**
 * Returns the edit that makes the lower bound inclusive and the upper bound exclusive. Returns undefined if the
 * operator is not in the same source text as the macro.
 */
function suggestRewrite(draft: Draft, { comparison }: RangeBound, macro: EvaluatedMacro): Rewrite | undefined {
  const { terms, subject } = comparison as Comparison;
  const places = scriptOf(draft.layout) ? terms.map((term) => textAt(draft, term)) : [];
  const [operator, and] = places.map(([text, , span]) =>
    text.file === macro.linked.file && isOutsideFragment(macro) ? span : undefined,
  );
  const { source } = macro.linked.file;
  if (!operator || (terms.length > 1 && !and)) return undefined;
  const from = source.slice(operator.start, (and ?? operator).end);
  const to = and
    ? `>=${source.slice(operator.end, and.end)} ${subject} <`
    : from.endsWith('=')
      ? from.slice(0, -1)
      : `${from}=`;
  return { from, to, at: operator.start };
}

export function findWindowFaults(draft: Draft, printedTimes: readonly MacroTime[]): [MacroTime, Fault][] {
  const first = printedTimes.find(({ origin, isInSql }) => origin & WINDOW && isInSql);
  if (!first || new WindowCalculator(first.macro.scope).rules.lookback?.count) return [];
  const plans = findRangePlans({ drafts: [draft], printedTimes, templates: printedTimes.map(() => 0) });
  return plans.flatMap(({ bounds }): [MacroTime, Fault][] => {
    const [lower, upper] = [true, false].map((side) => bounds.find(({ isLower }) => isLower === side));
    if (!lower?.comparison || !upper || bounds.length > 2 || lower.isInclusive !== upper.isInclusive) return [];
    const [start, end] = [lower, upper].map(({ operand }, side) => {
      const printed = printedTimes[operand.chain.at(-1) as number] as MacroTime;
      const isDate = printed.time.start?.endsWith('Date');
      const isExact = isDate || /second/.test(printed.shape.finest);
      const isPlain = isExact && operand.steps.every((step) => step === 'time' || (isDate && step === 'day'));
      return isPlain && isBoundOfWindow(printed, BOUND_NAMES[side as 0 | 1]) ? printed : undefined;
    });
    if (!start || !end) return [];
    const [bound, printed] = lower.isInclusive ? [upper, end] : [lower, start];
    const reason = lower.isInclusive
      ? 'Both bounds of the window count, so a row on the boundary is loaded twice.'
      : 'Neither bound of the window counts, so a row on the boundary is never loaded.';
    const subject = clip(lower.comparison.subject);
    const hint = `Write ${subject} >= ${clip(start.macro.linked.written)} and ${subject} < ${clip(end.macro.linked.written)}.`;
    const isQuoted = scriptOf(draft.layout)?.places[printed.index]?.token.quoting !== undefined;
    const advice = isQuoted ? `Compare ${subject} with >= at the start, and with < at the end.` : hint;
    return [
      [printed, new Fault('unsafe-sql', reason, advice, { rewrite: suggestRewrite(draft, bound, printed.macro) })],
    ];
  });
}
