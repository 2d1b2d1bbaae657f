// The period that a chain of stamps spells, with the literal digits after it.

import { measureOf } from '../evaluate/fiscal.js';
import type { TimeOrigin } from '../evaluate/result.js';
import type { Scope } from '../evaluate/scope.js';
import { changeBetween, endOfGap, isRepeated, toInstant, toWall } from '../time/instant.js';
import { ISO_WEEKS, US_WEEKS, type WeekRule, weekYearOf } from '../time/pattern/letters.js';
import { type Period, UNITS } from '../time/units.js';
import { DAY_MS, fieldsOf, floorTo, HOUR_MS, midnightOf, startOfWeekFrom, wallOf } from '../time/wall.js';
import type { Zone } from '../time/zone.js';
import type { PrintedTime } from './printed-time.js';
import type { Level } from './shape.js';

/** Half-open. Wall time names both turns of a repeated hour, and an instant only one. */
export interface PrintedInterval {
  readonly start: number;
  readonly end: number;
  readonly zone: Zone;
  readonly isWall: boolean;
}

type WallSpan = Pick<PrintedInterval, 'start' | 'end'>;

const WEEK_YEARS: Partial<Record<Level, WeekRule>> = { iso_year: ISO_WEEKS, us_year: US_WEEKS };

/** The period of a level, or the bucket of `size` of them, around a wall time. */
export function periodAround(wallMs: number, level: Level, scope: Scope, size = 1): WallSpan {
  if (level === 'millisecond') return { start: wallMs, end: wallMs + 1 };
  if (level === 'iso_year' || level === 'us_year') {
    const rule = WEEK_YEARS[level] as WeekRule;
    const startOfYear = (year: number) =>
      startOfWeekFrom(rule.weekStartsOn, midnightOf(year, 1, rule.firstWeekContainsDate));
    return { start: startOfYear(weekYearOf(wallMs, rule)), end: startOfYear(weekYearOf(wallMs, rule) + 1) };
  }
  const unit = measureOf(level, scope);
  const start = 'sizeMs' in unit ? floorTo(wallMs, unit.sizeMs * size) : unit.start(wallMs);
  return { start, end: 'sizeMs' in unit ? start + unit.sizeMs * size : unit.add(start, 1) };
}

export const wallTimeOf = ({ time }: PrintedTime) => toWall(time.zone, time.epochMs);

/** The fields of a wall time, coarsest first, with the literal digits that may stand for each after the one before. */
const LADDER: readonly { readonly level: Level; readonly digits: RegExp; readonly least: number }[] = [
  { level: 'year', digits: /$^/y, least: 1 },
  { level: 'month', digits: /[-/.年]?(\d\d)/y, least: 1 },
  { level: 'day', digits: /[-/.月]?(\d\d)/y, least: 1 },
  { level: 'hour', digits: /日?(?:[ T](?=\d\d(?:[:'"\d]|$)))?(\d\d)/y, least: 0 },
  { level: 'minute', digits: /:?(\d\d)/y, least: 0 },
  { level: 'second', digits: /:?(\d\d)/y, least: 0 },
  { level: 'millisecond', digits: /\.(\d{1,3})\d*|(\d{3})/y, least: 0 },
];

const rungOf = (level: Level) => LADDER.findIndex((rung) => rung.level === level);

/** The literal digits after a stamp, as in `$<yyyy-mm-dd> 23:59:59`. */
export interface Tail {
  /** For each finer field in turn, how many of it lie before the one that is named. */
  readonly counts: readonly number[];
  readonly rest: string;
}

export function tailOf({ shape, after }: PrintedTime): Tail {
  const text = shape.tail + after;
  const counts: number[] = [];
  let offset = 0;
  for (const { level, digits, least } of rungOf(shape.finest) < 0 || shape.isInstant
    ? []
    : LADDER.slice(rungOf(shape.finest) + 1)) {
    digits.lastIndex = offset;
    const [, written, packed] = digits.exec(text) ?? [];
    if ((written ?? packed) === undefined) break;
    counts.push(Number((written ?? packed)?.padEnd(level === 'millisecond' ? 3 : 0, '0')) - least);
    offset = digits.lastIndex;
  }
  // More digits make it a number of some other kind.
  return /^\d/.test(text.slice(offset)) ? { counts: [], rest: text } : { counts, rest: text.slice(offset) };
}

/** Digits past a field's end mean the end of the period above, and a day `00` its start. */
function narrowed(period: WallSpan, finest: Level, counts: readonly number[], scope: Scope): WallSpan {
  let { start, end } = period;
  for (const [index, count] of counts.entries()) {
    const { level } = LADDER[rungOf(finest) + 1 + index] as (typeof LADDER)[number];
    const wallMs =
      level === 'month'
        ? UNITS.month.add(start, count)
        : start + count * (periodAround(start, level, scope).end - start);
    if (count < 0 || wallMs >= end) return count < 0 ? { start, end: start } : { start: end, end };
    ({ start, end } = periodAround(wallMs, level, scope));
  }
  return { start, end };
}

/** Whether the piece's own time has left the period that its head prints. */
export function isOutsideParentPeriod(piece: PrintedTime, headWallMs: number, level: Level, scope: Scope): boolean {
  const wallMs = wallTimeOf(piece);
  const { start, end } = periodAround(headWallMs, level, scope);
  // A week is of the year that has most of it, or its 1 January.
  const rule = level === 'year' ? { week: ISO_WEEKS, us_week: US_WEEKS }[piece.shape.coarsest as 'week'] : undefined;
  return rule ? weekYearOf(wallMs, rule) !== fieldsOf(start).year : wallMs < start || wallMs >= end;
}

/** A wall time with each stamp's own fields. It is NaN where they make no real date, and undefined where that is not known. */
export function combineDateParts([first, ...pieces]: readonly PrintedTime[], scope: Scope): number | undefined {
  let [head, wallMs] = [first as PrintedTime, wallTimeOf(first as PrintedTime)];
  for (const piece of pieces) {
    const [level, own] = [head.shape.finest, wallTimeOf(piece)];
    if (!isOutsideParentPeriod(piece, wallMs, level, scope)) wallMs = own;
    else if (
      rungOf(level) < 0 ||
      rungOf(piece.shape.coarsest === 'quarter' ? 'month' : piece.shape.coarsest) !== rungOf(level) + 1
    )
      return undefined;
    else {
      const [above, fields] = [fieldsOf(wallMs), { ...fieldsOf(periodAround(own, piece.shape.finest, scope).start) }];
      for (const rung of LADDER.slice(0, rungOf(level) + 1)) fields[rung.level as 'year'] = above[rung.level as 'year'];
      wallMs = wallOf(fields) ?? Number.NaN;
      if (Number.isNaN(wallMs)) return wallMs;
    }
    head = piece;
  }
  return wallMs;
}

/** The unit that a time ends in the start or the end of. */
export function lastEdgeOf({ steps }: TimeOrigin): { readonly period: Period; readonly size?: number } | undefined {
  const step = steps.findLast(({ kind }) => kind !== 'zone');
  return step?.kind === 'startOf' || step?.kind === 'endOf' || (step?.kind === 'dayOf' && step.daysOn === 0)
    ? step
    : undefined;
}

/**
 * As a bound, a chain names the period of its finest field. On its own, one that ends in `startOf` or `endOf` names that
 * whole unit, and literal digits that only spell a period's start name all of it. An instant on its own names nothing else.
 */
export function periodOf(
  chain: readonly PrintedTime[],
  tail: Tail,
  isOnItsOwn: boolean,
  scope: Scope,
): PrintedInterval | undefined {
  const last = chain.at(-1) as PrintedTime;
  const { time, shape } = last;
  const wallMs = chain.length === 1 ? wallTimeOf(last) : combineDateParts(chain, scope);
  if (wallMs === undefined || Number.isNaN(wallMs)) return undefined;
  const counts = isOnItsOwn ? tail.counts.slice(0, tail.counts.findLastIndex(Boolean) + 1) : tail.counts;
  const printed = periodAround(wallMs, shape.finest, scope);
  const edge = isOnItsOwn ? lastEdgeOf(time) : undefined;
  const unit = edge && periodAround(wallMs, edge.period, scope, edge.size);
  const isUnit = unit !== undefined && unit.end - unit.start > printed.end - printed.start;
  if (isOnItsOwn && shape.isInstant && !isUnit) return undefined;
  const { start, end } = isUnit ? unit : narrowed(printed, shape.finest, counts, scope);
  const offsetMs = wallTimeOf(last) - time.epochMs;
  return shape.hasOffset && end - start <= HOUR_MS
    ? { start: start - offsetMs, end: end - offsetMs, zone: time.zone, isWall: false }
    : { start, end, zone: time.zone, isWall: true };
}

/** The instants from one edge up to another, which are two stretches where wall time reaches into a repeated hour. */
export function instantsBetween(
  from: PrintedInterval,
  startMs: number,
  to: PrintedInterval,
  endMs: number,
): WallSpan[] {
  const earliest = ({ isWall, zone }: PrintedInterval, ms: number) => (isWall ? toInstant(zone, ms, endOfGap) : ms);
  const [start, end] = [earliest(from, startMs), earliest(to, endMs)];
  const { zone } = from;
  const isInRepeat = (epochMs: number) => from.isWall && to.isWall && zone === to.zone && isRepeated(zone, epochMs);
  const [startsInOne, endsInOne] = [isInRepeat(start), isInRepeat(end)];
  if (!startsInOne && !endsInOne) return [{ start, end }];
  const changeAfter = (epochMs: number) => changeBetween(zone, epochMs, epochMs + DAY_MS);
  const latest = (wallMs: number, epochMs: number) => wallMs - zone.offsetMsAt(epochMs + DAY_MS);
  if (startsInOne && endsInOne && end - start < DAY_MS)
    return [
      { start, end },
      { start: latest(startMs, start), end: latest(endMs, end) },
    ];
  return [
    ...(startsInOne ? [{ start, end: changeAfter(start) }] : []),
    { start: startsInOne ? latest(startMs, start) : start, end },
    ...(endsInOne ? [{ start: changeAfter(end), end: latest(endMs, end) }] : []),
  ];
}
