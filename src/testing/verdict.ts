// Compares what the target holds with the rows that were inserted.

import { badOption, counted, Fault, MacroError, toMacroError } from '../core/errors/index.js';
import { parseMonthText, parseTimeText, placeInZone } from '../core/time/time-text.js';
import type { Zone } from '../core/time/zone.js';
import { firstIndex, groupBy } from '../core/util/lists.js';
import { formatMicros, type PlannedRow, type TestRow } from './rows.js';

/** One row of a target that aggregates. */
export interface PeriodCount {
  /** The period's start, as the text of a time in the job's `timeZone`. */
  readonly period: string;
  readonly count: number | bigint | string;
}

/** The error of a failed test, whose code is `load`. */
export interface LoadError extends MacroError {
  readonly lost: TestRow[];
  readonly doubled: TestRow[];
}

export interface Findings {
  readonly lost: readonly PlannedRow[];
  readonly doubled: readonly PlannedRow[];
  readonly isByPeriod?: true;
  /** The lines of the message. There are none if the load is right. */
  readonly lines: readonly string[];
}

const MOST_SHOWN = 3;

export const optionsError = (reason: string, hint: string) => toMacroError(badOption(reason, hint));

export function loadError(reason: string, hint: string, findings: Partial<Findings>, cause?: unknown): LoadError {
  const rowsOf = (planned: readonly PlannedRow[] = []) => planned.map(({ row }) => row);
  const error = new MacroError(new Fault('load', reason, hint, { cause }), '');
  return Object.assign(error, { lost: rowsOf(findings.lost), doubled: rowsOf(findings.doubled) });
}

export const describeTime = (zone: Zone, micros: number) =>
  formatMicros('EEE yyyy-MM-dd HH:mm:ss.SSSSSS', zone, micros).replace(/\.0+$|000$/, '');

export const isPeriodCount = (entry: unknown): entry is PeriodCount =>
  typeof entry === 'object' && entry !== null && 'period' in entry;

function describeIntervals(rows: readonly PlannedRow[], kind: string, total: number, zone: Zone): string[] {
  if (rows.length === 0) return [];
  // Ids follow time, so the rows of one interval have the same difference between their id and their index.
  const intervals = [...groupBy(rows.entries(), ([index, { row }]) => row.id - index).values()];
  const shown = intervals.slice(0, MOST_SHOWN).map((interval) => {
    const ends = [interval[0], interval.at(-1)].map((entry) => describeTime(zone, entry?.[1].micros ?? 0));
    return `  ${[...new Set(ends)].join(' to ')}`;
  });
  const verb = rows.length === 1 ? 'was' : 'were';
  return [
    `${rows.length} of ${total} rows ${verb} ${kind}, in ${counted(intervals.length, 'interval')} (${zone.name}):`,
    ...shown,
  ];
}

function compareIds(rows: readonly PlannedRow[], ids: readonly unknown[], zone: Zone): Findings {
  const inserted = new Set(rows.map(({ row }) => String(row.id)));
  const found = groupBy(ids, String);
  const hint = 'Start with an empty source, and give each id by itself, as in rows.map((row) => row.id).';
  for (const id of found.keys())
    if (!inserted.has(id)) throw optionsError('read gave an id that was never inserted.', hint);
  const countOf = ({ row }: PlannedRow) => found.get(String(row.id))?.length ?? 0;
  const [lost, doubled] = [rows.filter((each) => countOf(each) === 0), rows.filter((each) => countOf(each) > 1)];
  const lines = [
    ...describeIntervals(lost, 'lost', rows.length, zone),
    ...describeIntervals(doubled, 'doubled', rows.length, zone),
  ];
  return { lost, doubled, lines };
}

function readEntry({ period, count }: PeriodCount, zone: Zone) {
  const time = typeof period === 'string' ? (parseTimeText(period) ?? parseMonthText(period)) : undefined;
  if (time && Number.isFinite(Number(count)))
    return { start: placeInZone(time, zone).getTime() * 1_000, count: Number(count) };
  const hint = 'Give the start of the period and a number, as in select day::text as period, orders as count.';
  throw optionsError('read gave a period that is not the text of a time, or that has no count.', hint);
}

function compareCounts(rows: readonly PlannedRow[], entries: readonly PeriodCount[], zone: Zone): Findings {
  const read = entries.map((entry) => readEntry(entry, zone)).sort((a, b) => a.start - b.start);
  const counts = [...groupBy([{ start: -Infinity, count: 0 }, ...read], ({ start }) => start)];
  const rowsByPeriod = groupBy(rows, ({ micros }) => firstIndex(counts, ([start]) => start > micros) - 1);
  const wrong = counts
    .map(([start, same], index) => ({
      start,
      found: same.reduce((sum, { count }) => sum + count, 0),
      inside: rowsByPeriod.get(index) ?? [],
    }))
    .filter(({ found, inside }) => found !== inside.length);
  const shown = wrong.slice(0, MOST_SHOWN).map(({ start, found, inside }) => {
    const period = start === -Infinity ? 'Before the first period' : describeTime(zone, start);
    return `  ${period}: expected ${inside.length}, found ${found}`;
  });
  return {
    isByPeriod: true,
    lost: wrong.flatMap(({ found, inside }) => (found < inside.length ? inside : [])),
    doubled: wrong.flatMap(({ found, inside }) => (found > inside.length ? inside : [])),
    lines:
      wrong.length === 0 ? [] : [`The count is wrong in ${counted(wrong.length, 'period')} (${zone.name}):`, ...shown],
  };
}

export function compare(rows: readonly PlannedRow[], target: readonly unknown[], zone: Zone): Findings {
  return target.length > 0 && target.every(isPeriodCount)
    ? compareCounts(rows, target, zone)
    : compareIds(rows, target, zone);
}
