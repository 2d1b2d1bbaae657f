// A window in SQL whose bounds are both inclusive loads a row on the boundary twice, and one with neither loses it.

import { clip, Fault, type Rewrite } from '../core/errors/index.js';
import type { MacroTime } from '../core/split-dates/macro-times.js';
import { type EvaluatedMacro, isOutsideFragment } from '../core/template/evaluated-macro.js';
import { textAt } from '../core/template/outline.js';
import type { Draft } from '../core/template/target.js';
import { WINDOW } from '../core/values/index.js';
import { BOUND_NAMES, Windows } from '../schedules/window.js';
import type { Comparison } from '../sql/comparisons.js';
import { scriptOf } from '../sql/layout.js';
import { isBoundOfWindow, type Limit, plansOf } from './ranges.js';

/** The edit that makes the lower bound inclusive and the upper one not, where the template's own text has the operator. */
function fixOf(draft: Draft, { comparison }: Limit, macro: EvaluatedMacro): Rewrite | undefined {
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

export function windowFaults(draft: Draft, printedTimes: readonly MacroTime[]): [MacroTime, Fault][] {
  const first = printedTimes.find(({ origin, isInSql }) => origin & WINDOW && isInSql);
  if (!first || new Windows(first.macro.scope).rules.lookback?.count) return [];
  return plansOf([{ draft, from: 0, to: printedTimes.length }], printedTimes).flatMap(
    ({ limits }): [MacroTime, Fault][] => {
      const [lower, upper] = [true, false].map((side) => limits.find(({ isLower }) => isLower === side));
      if (!lower?.comparison || !upper || limits.length > 2 || lower.isInclusive !== upper.isInclusive) return [];
      const [start, end] = [lower, upper].map(({ edge }, side) => {
        const printed = printedTimes[edge.chain.at(-1) as number] as MacroTime;
        const isPlain = /second/.test(printed.shape.finest) && edge.steps.every((step) => step === 'time');
        return isPlain && isBoundOfWindow(printed, BOUND_NAMES[side as 0 | 1]) ? printed : undefined;
      });
      if (!start || !end) return [];
      const [limit, printed] = lower.isInclusive ? [upper, end] : [lower, start];
      const reason = lower.isInclusive
        ? 'Both bounds of the window count, so a row on the boundary is loaded twice.'
        : 'Neither bound of the window counts, so a row on the boundary is never loaded.';
      const subject = clip(lower.comparison.subject);
      const hint = `Write ${subject} >= ${clip(start.macro.linked.written)} and ${subject} < ${clip(end.macro.linked.written)}.`;
      const isQuoted = scriptOf(draft.layout)?.places[printed.index]?.token.quoting !== undefined;
      const advice = isQuoted ? `Compare ${subject} with >= at the start, and with < at the end.` : hint;
      return [[printed, new Fault('unsafe-sql', reason, advice, { rewrite: fixOf(draft, limit, printed.macro) })]];
    },
  );
}
