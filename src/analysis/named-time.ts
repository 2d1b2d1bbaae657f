// The time that one run names by a range.

import { instantsBetween, periodOf, type Spelt } from '../periods/spell.js';
import type { HoleStamp } from '../template/stamps.js';
import { endOfGap, toInstant, toWall } from '../time/instant.js';
import { SAMPLE, zoneFor } from '../values/index.js';
import { afterSteps } from './bounds.js';
import type { Stretch } from './coverage.js';
import type { Edge, RangePlan } from './ranges.js';

function periodAt(edge: Edge, stamps: readonly HoleStamp[], isOnItsOwn: boolean): Spelt | undefined {
  const chain = edge.chain.map((index) => stamps[index] as HoleStamp);
  const { hole, time, result } = chain.at(-1) as HoleStamp;
  const spelt = chain.some(({ origin }) => origin & SAMPLE)
    ? undefined
    : periodOf(chain, edge.tail, isOnItsOwn, hole.scope);
  if (!spelt) return undefined;
  const { start, end, zone, isWall } = spelt;
  let period = spelt;
  if (isWall && edge.offsetMs !== undefined)
    period = { start: start - edge.offsetMs, end: end - edge.offsetMs, zone, isWall: false };
  // A Date that is written without its offset is wall time to whoever reads it.
  else if (
    !isWall &&
    time.output.kind === 'date' &&
    /^[^(]*:\d\d(\.\d+)?'?$/.test(hole.text) &&
    !/:\d\d(\.\d+)? ?[+-]/.test(hole.text)
  ) {
    const written = zoneFor(result.value instanceof Date ? result.value : new Date(start), hole.scope);
    period = { start: toWall(written, start), end: toWall(written, start) + end - start, zone: written, isWall: true };
  }
  return edge.steps.length === 0 ? period : afterSteps(period, edge.steps, isOnItsOwn, hole.scope);
}

/** Undefined where it is not understood, and no stretch where the range is empty. */
export function timeNamedBy({ items, limits }: RangePlan, stamps: readonly HoleStamp[]): Stretch[] | undefined {
  if (items.length > 0) {
    const periods = items.map((edge) => periodAt(edge, stamps, true));
    if (periods.includes(undefined)) return undefined;
    return (periods as Spelt[]).flatMap((each) =>
      each.start < each.end ? instantsBetween(each, each.start, each, each.end) : [],
    );
  }
  const sides: { period: Spelt; ms: number; epochMs: number }[] = [];
  for (const { edge, isLower, isInclusive } of limits) {
    const period = periodAt(edge, stamps, false);
    if (!period) return undefined;
    const ms = isLower === isInclusive ? period.start : period.end;
    const epochMs = period.isWall ? toInstant(period.zone, ms, endOfGap) : ms;
    const other = sides[Number(!isLower)];
    if (!other || epochMs > other.epochMs === isLower) sides[Number(!isLower)] = { period, ms, epochMs };
  }
  const [lower, upper] = sides as [(typeof sides)[0], (typeof sides)[0]];
  const isEmpty =
    lower.period.isWall && upper.period.isWall && lower.period.zone === upper.period.zone
      ? lower.ms >= upper.ms
      : lower.epochMs >= upper.epochMs;
  return isEmpty ? [] : instantsBetween(lower.period, lower.ms, upper.period, upper.ms);
}
