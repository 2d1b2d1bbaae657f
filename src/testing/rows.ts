// Places test rows at the times that break jobs. Times are in epoch microseconds.

import type { Scope } from '../core/evaluate/scope.js';
import { formatterFor } from '../core/time/pattern/format.js';
import { endOf } from '../core/time/steps.js';
import { UNITS } from '../core/time/units.js';
import { DAY_MS, SECOND_MS } from '../core/time/wall.js';
import { type Zone, zoneNamed } from '../core/time/zone.js';
import type { Duration } from '../schedules/every.js';
import { shiftWithinDay } from '../schedules/firings.js';
import { shiftInScope } from '../schedules/window.js';
import type { Start } from './runs.js';

/** A row that `verifyLoad` puts into the source. Its fields are one instant, in the form that each type of column takes. */
export interface TestRow {
  /** Counts from 1. */
  readonly id: number;
  /** In UTC, as in `2024-03-01 01:30:00.001001+00:00`. */
  readonly timestamp: string;
  /** In the job's `timeZone`, as in `2024-03-01 02:30:00.001001`. */
  readonly local: string;
  /** In the job's `timeZone`, as in `2024-03-01`. */
  readonly date: string;
}

export interface PlannedRow {
  readonly row: TestRow;
  readonly micros: number;
  /** For a late row, the run after which it reaches the source. */
  readonly after: Start | undefined;
}

/** The distances of the rows from a boundary. A column that rounds to milliseconds still has a row on each side. */
const AROUND_BOUNDARY = [-1_000, -1, 0, 1_001];

/**
 * Returns the time at which a run is assumed to start, one second after its scheduled time. The run sees the rows that
 * are earlier than this time.
 */
export const startedAt = ({ timeMs }: Start) => (timeMs + SECOND_MS) * 1_000;

export function formatMicros(pattern: string, zone: Zone, micros: number): string {
  const epochMs = Math.floor(micros / 1_000);
  return formatterFor(pattern)(zone, epochMs, (micros - epochMs * 1_000) * 1_000);
}

/** Returns the midnights in the zone and in UTC, and the clock changes with the edges of the time that they repeat. */
function listClockBoundaries(zone: Zone, fromMs: number, toMs: number): number[] {
  const found: number[] = [];
  for (let dayMs = (Math.floor(fromMs / DAY_MS) - 1) * DAY_MS; dayMs <= toMs + DAY_MS; dayMs += DAY_MS) {
    // Search twice in each day, because a single search could miss a midnight next to a 23-hour day.
    found.push(dayMs, endOf(zone, dayMs, UNITS.day) + 1, endOf(zone, dayMs + DAY_MS / 2, UNITS.day) + 1);
    const change = shiftWithinDay(zone, dayMs);
    if (change) found.push(change.changeMs - change.forwardMs, change.changeMs, change.changeMs + change.forwardMs);
  }
  return found;
}

/** Returns the rows of a test in the order of their times. `runs` are the runs of the range, among all `starts`. */
export function planRows(
  scope: Scope,
  { starts, runs }: { readonly starts: readonly Start[]; readonly runs: readonly Start[] },
  late: Duration | undefined,
  keep: (row: TestRow) => boolean = () => true,
): PlannedRow[] {
  const [zone, utc] = [scope.zone(), zoneNamed('UTC')];
  const [first, last] = [runs[0], runs.at(-1)] as [Start, Start];
  const boundaries = [
    ...listClockBoundaries(zone, first.timeMs, last.timeMs),
    ...runs.map(({ timeMs }) => timeMs),
    ...starts.flatMap(({ window }) => (!window || window.isEmpty ? [] : [+window.start, +window.end])),
  ];
  const onTime = new Set([
    ...boundaries.flatMap((epochMs) => AROUND_BOUNDARY.map((distance) => epochMs * 1_000 + distance)),
    ...runs.map(startedAt),
  ]);
  const lateFor = ({ count, unit }: Duration) =>
    runs.map((run) => ({ micros: (shiftInScope(scope, run.timeMs, -count, unit) + SECOND_MS) * 1_000, after: run }));
  const times = [...Array.from(onTime, (micros) => ({ micros, after: undefined })), ...(late ? lateFor(late) : [])];
  const planned: PlannedRow[] = [];
  for (const { micros, after } of times.sort((a, b) => a.micros - b.micros)) {
    if (micros < first.timeMs * 1_000 || micros > startedAt(last)) continue;
    const local = formatMicros('yyyy-MM-dd HH:mm:ss.SSSSSS', zone, micros);
    const timestamp = formatMicros("yyyy-MM-dd HH:mm:ss.SSSSSS'+00:00'", utc, micros);
    const row = { id: planned.length + 1, timestamp, local, date: local.slice(0, 10) };
    if (keep(row)) planned.push({ row, micros, after });
  }
  return planned;
}
