// A date that is split across macros: a piece moves on and its head stays, as in `$<yyyy>/$<mm>/$<dd-1>`.
import type { Move, TimeOrigin } from '../evaluate/result.js';
import type { Scope } from '../evaluate/scope.js';
import { UNITS } from '../time/units.js';
import { SECOND_MS } from '../time/wall.js';
import { SAMPLE } from '../values/index.js';
import { combineDateParts, isOutsideParentPeriod, wallTimeOf } from './printed-interval.js';
import { chainTo, findParentParts, type PrintedTime } from './printed-time.js';
import type { Level } from './shape.js';

export interface Split {
  /** The indexes of its heads, and then of the piece. */
  readonly chain: readonly number[];
  readonly kind: 'moved' | 'week' | 'impossible';
  /** The steps that the piece has beyond its head's. */
  readonly extra: readonly Move[];
}

const keyOf = ({ span: _, days: __, ...step }: Move) => JSON.stringify(step);
const isNothing = (step: Move) => step.kind === 'shift' && step.amount === 0;

/** The steps that move a time, so that two spellings of one compare alike. */
export function movesOf({ steps }: TimeOrigin): Move[] {
  return steps.flatMap((step) => {
    const unit = step.kind === 'shift' && step.unit !== 'workday' ? UNITS[step.unit] : undefined;
    const seconds =
      step.kind === 'shift' && unit && 'sizeMs' in unit ? (step.amount * unit.sizeMs) / SECOND_MS : undefined;
    return isNothing(step) ? [] : seconds === undefined ? step : { kind: 'shift', amount: seconds, unit: 'second' };
  });
}

export const isSameMoves = (a: readonly Move[], b: readonly Move[]) => String(a.map(keyOf)) === String(b.map(keyOf));

/** What the piece does after all that its head does, if it does all that. More of the head's last shift counts too. */
function stepsBeyond(head: TimeOrigin, piece: TimeOrigin): Move[] | undefined {
  const [above, own] = [movesOf(head), movesOf(piece)];
  if (head.start !== piece.start || head.startMs !== piece.startMs) return undefined;
  if (isSameMoves(above, own.slice(0, above.length))) return own.slice(above.length);
  const at = above.length - 1;
  const [last, further] = [above[at], own[at]];
  if (
    last?.kind !== 'shift' ||
    further?.kind !== 'shift' ||
    last.unit !== further.unit ||
    further.amount / last.amount < 1
  )
    return undefined;
  return isSameMoves(above.slice(0, at), own.slice(0, at))
    ? [{ ...further, amount: further.amount - last.amount }, ...own.slice(at + 1)]
    : undefined;
}

/** Each lies within those after it. */
const NESTED: readonly (readonly Level[])[] = [
  ['second', 'minute', 'hour', 'day', 'month', 'quarter', 'half_year', 'year'],
  ['second', 'minute', 'hour', 'day', 'week', 'iso_year'],
  ['second', 'minute', 'hour', 'day', 'us_week', 'us_year'],
  ['second', 'minute', 'hour', 'day', 'fiscal_week', 'fiscal_month', 'fiscal_quarter', 'fiscal_year'],
  // Unless the calendar has weeks, and then a run that leaves its head cannot be told from one that does not.
  ['fiscal_month', 'month', 'fiscal_quarter', 'year'],
];

/** Whether a step can take a time out of its period of this level. */
function canLeave(step: Move, level: Level): boolean {
  if (step.kind === 'shift' || step.kind === 'zone') return true;
  if (step.kind === 'dayOf' && (step.periodsOn !== 0 || step.daysOn !== 0)) return true;
  const period = step.kind === 'workday' ? 'month' : step.period;
  return !NESTED.some((levels) => levels.includes(period) && levels.indexOf(period) <= levels.indexOf(level));
}

/**
 * With `always`, each date that some run would split. Otherwise only those that this run does, so that a job that is
 * always right keeps running.
 */
export function splitsAmong(printedTimes: readonly PrintedTime[], scope: Scope, always: boolean): Split[] {
  const heads = findParentParts(printedTimes);
  const headsMonth = new Set(heads.filter((_, index) => printedTimes[index]?.shape.coarsest === 'month'));
  return heads.flatMap((at, index): Split | [] => {
    const [head, piece] = [printedTimes[at ?? -1], printedTimes[index] as PrintedTime];
    if (!head) return [];
    const chain = chainTo(index, heads);
    const level = head.shape.finest;
    const isReal = !((head.origin | piece.origin) & SAMPLE);
    const beyond = stepsBeyond(head.time, piece.time);
    const extra = beyond?.filter((step) => step.kind !== 'zone' || head.time.zone !== piece.time.zone) ?? [];
    const isWeek = beyond && level === 'year' && /week/.test(piece.shape.coarsest) && !headsMonth.has(at);
    const isSplit = isWeek || extra.some((step) => canLeave(step, level));
    if (isSplit && (always || (isReal && isOutsideParentPeriod(piece, wallTimeOf(head), level, scope))))
      return { chain, kind: isWeek ? 'week' : 'moved', extra };
    const spelt = chain.map((each) => printedTimes[each] as PrintedTime);
    const isWhole = spelt[0]?.shape.parents.length === 0 && !spelt.some(({ origin }) => origin & SAMPLE);
    // The piece that first makes it impossible has the fault.
    const isImpossible = (part: readonly PrintedTime[]) => Number.isNaN(combineDateParts(part, scope));
    return isWhole && isImpossible(spelt) && !isImpossible(spelt.slice(0, -1))
      ? { chain, kind: 'impossible', extra: [] }
      : [];
  });
}
