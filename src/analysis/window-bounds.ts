// A window in SQL whose bounds are both inclusive loads a row on the boundary twice, and one with neither loses it.

import { clip, Fault, type Rewrite } from '../errors/index.js';
import type { GuardedLayout } from '../guards/layout.js';
import { BOUND_NAMES, Windows } from '../run/window.js';
import type { Comparison } from '../sql/comparisons.js';
import type { Draft } from '../template/draft.js';
import { type Hole, isOwnHole } from '../template/hole.js';
import { textAt } from '../template/outline.js';
import type { HoleStamp } from '../template/stamps.js';
import { WINDOW } from '../values/index.js';
import { isBoundOfWindow, type Limit, plansOf } from './ranges.js';

/** The edit that makes the lower bound inclusive and the upper one not, where the template's own text has the operator. */
function fixOf(draft: Draft, { comparison }: Limit, hole: Hole): Rewrite | undefined {
  const { terms, subject } = comparison as Comparison;
  const places = (draft.layout as GuardedLayout).script ? terms.map((term) => textAt(draft, term)) : [];
  const [operator, and] = places.map(([text, , span]) =>
    text.file === hole.macro.file && isOwnHole(hole) ? span : undefined,
  );
  const { source } = hole.macro.file;
  if (!operator || (terms.length > 1 && !and)) return undefined;
  const from = source.slice(operator.start, (and ?? operator).end);
  const to = and
    ? `>=${source.slice(operator.end, and.end)} ${subject} <`
    : from.endsWith('=')
      ? from.slice(0, -1)
      : `${from}=`;
  return { from, to, at: operator.start };
}

export function windowFaults(draft: Draft, stamps: readonly HoleStamp[]): [HoleStamp, Fault][] {
  const first = stamps.find(({ origin, isInSql }) => origin & WINDOW && isInSql);
  if (!first || new Windows(first.hole.scope).rules.lookback?.count) return [];
  return plansOf([{ draft, from: 0, to: stamps.length }], stamps).flatMap(({ limits }): [HoleStamp, Fault][] => {
    const [lower, upper] = [true, false].map((side) => limits.find(({ isLower }) => isLower === side));
    if (!lower?.comparison || !upper || limits.length > 2 || lower.isInclusive !== upper.isInclusive) return [];
    const [start, end] = [lower, upper].map(({ edge }, side) => {
      const stamp = stamps[edge.chain.at(-1) as number] as HoleStamp;
      const isPlain = /second/.test(stamp.shape.finest) && edge.steps.every((step) => step === 'time');
      return isPlain && isBoundOfWindow(stamp, BOUND_NAMES[side as 0 | 1]) ? stamp : undefined;
    });
    if (!start || !end) return [];
    const [limit, stamp] = lower.isInclusive ? [upper, end] : [lower, start];
    const reason = lower.isInclusive
      ? 'Both bounds of the window count, so a row on the boundary is loaded twice.'
      : 'Neither bound of the window counts, so a row on the boundary is never loaded.';
    const subject = clip(lower.comparison.subject);
    const hint = `Write ${subject} >= ${clip(start.hole.macro.written)} and ${subject} < ${clip(end.hole.macro.written)}.`;
    const isQuoted = (draft.layout as GuardedLayout).script?.places[stamp.index]?.token.quoting !== undefined;
    const advice = isQuoted ? `Compare ${subject} with >= at the start, and with < at the end.` : hint;
    return [[stamp, new Fault('unsafe-sql', reason, advice, { rewrite: fixOf(draft, limit, stamp.hole) })]];
  });
}
