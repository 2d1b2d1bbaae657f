// The runs around the planned time, and the dates that break jobs.
import { backfill, MacroError, type Options, windowOf } from 'timemacro';
import { attempt } from './attempt.js';
import { messageOf } from './hints.js';
import { durationOf, HOUR_MS, Times } from './times.js';

export interface Run {
  readonly epochMs: number;
  /** As the field for the planned time takes it. */
  readonly at: string;
  readonly label: string;
  readonly isCurrent: boolean;
  /** Its window, in words. */
  readonly window: string;
  readonly clockChanges: string[];
}

const [EARLIEST, LATEST] = ['0001-01-02', '9999-12-30'];

/** Returns the options to simulate the runs with. An empty field counts as a value that the real job will have. */
export function forAnyRun({ clock: _clock, ...options }: Options): Options {
  const empty = Object.entries(options.params ?? {}).filter(([, value]) => value === undefined);
  const unknown = Object.fromEntries(empty.map(([name]) => [name, { type: 'expression' } as const]));
  return { ...options, define: { ...options.define, ...unknown } };
}

export function timesOf(plan: Parameters<typeof backfill>[0], count: number): number[] {
  const [times, found] = [new Times(plan.timeZone), [] as number[]];
  for (const { clock } of backfill(plan)) if (found.push(times.epochOf(clock)) === count) break;
  return found;
}

/** The planned time of day as it was typed, so that a day on which the clocks skip it moves no later day. */
function dailyAt({ clock, timeZone }: Options, days: number): string {
  const times = new Times(timeZone);
  const [, typed] = /^\d{4}-\d\d-\d\d[ T](\d\d:\d\d(:\d\d)?)$/.exec(String(clock)) ?? [];
  const now = times.epochOf(clock);
  return `${times.print(now, 'yyyy-MM-dd', `, ${days}, DAY`)} ${typed ?? times.print(now, 'HH:mm:ss').replace(/:00$/, '')}`;
}

/** It looks once a week, since few zones have changed their clocks twice in one. */
function changesBetween(startMs: number, endMs: number, times: Times): string[] {
  const weeks = Math.min(Math.ceil((endMs - startMs) / (168 * HOUR_MS)), 60) || 1;
  const offsets = Array.from({ length: weeks + 1 }, (_, n) =>
    times.offsetAt(startMs + ((endMs - startMs) * n) / weeks),
  );
  return offsets.slice(1).flatMap((offset, n) => (offset === offsets[n] ? [] : `${offsets[n]} → ${offset}`));
}

/** Three runs up to the planned time and three after it. Without a schedule, they are a day apart. */
function plannedTimes(options: Options, times: Times, nowMs: number): [at: string, epochMs: number][] {
  if (!options.schedule) {
    const days = [-2, -1, 0, 1, 2, 3].map((count) => dailyAt(options, count));
    return days.map((at, index) => [at, index === 2 ? nowMs : times.epochOf(at)]);
  }
  const { timeZone, flavor, schedule } = options;
  const past = timesOf({ timeZone, flavor, schedule, from: EARLIEST, to: new Date(nowMs), order: 'newest' }, 3);
  const future = timesOf({ timeZone, flavor, schedule, from: new Date(nowMs + 1), to: LATEST }, 3);
  return [...past.toReversed(), ...future].map((epochMs) => [times.textOf(epochMs), epochMs]);
}

function runsAround(options: Options): Run[] {
  const times = new Times(options.timeZone);
  const nowMs = times.epochOf(options.clock);
  const planned = plannedTimes(options, times, nowMs);
  const day = times.dayPattern(planned[0]?.[1] ?? nowMs, planned.at(-1)?.[1] ?? nowMs);
  return planned.map(([at, epochMs]) => {
    const isCurrent = epochMs === nowMs;
    const window = attempt(() => windowOf({ ...options, clock: new Date(epochMs) }));
    const run = { epochMs, at, isCurrent, label: `${times.print(epochMs, day)} ${times.clockAt(epochMs)}` };
    if (window instanceof MacroError) {
      const clockChanges = changesBetween(epochMs - 24 * HOUR_MS, epochMs, times);
      return { ...run, window: options.schedule ? 'No run before it' : 'No schedule', clockChanges };
    }
    const [start, end] = [+window.start, +window.end];
    const from = `${times.print(start, day.replace('EEE ', ''))} ${times.clockAt(start)}`;
    const text = window.isEmpty ? 'Empty window' : `${durationOf(end - start)} from ${from}`;
    return { ...run, window: text, clockChanges: changesBetween(start, end, times) };
  });
}

/** What the page says of a planned time that no run has. */
function noteOn(runs: readonly Run[], { clock, timeZone }: Options): string {
  if (runs.some(({ isCurrent }) => isCurrent)) return '';
  const nowMs = new Times(timeZone).epochOf(clock);
  const latest = runs.findLast(({ epochMs }) => epochMs < nowMs);
  return `The planned time is no run of the schedule. ${latest ? `The last before it is ${latest.label}.` : 'None comes before it.'}`;
}

export function timelineOf(options: Options): { runs: Run[]; note: string } {
  const runs = attempt(() => runsAround(options));
  return runs instanceof MacroError ? { runs: [], note: messageOf(runs) } : { runs, note: noteOn(runs, options) };
}

/** Why a day is awkward, and from when. */
function awkwardnessOf(date: string, times: Times): [why: string, fromMs: number] | undefined {
  const [start, end] = [times.epochOf(date), times.epochOf(date, 'endOf(DAY)')];
  const before = times.offsetAt(start - 1);
  if (before !== times.offsetAt(end)) {
    let change = start;
    while (change < end && times.offsetAt(change) === before) change += HOUR_MS / 4;
    return ['a clock change', change];
  }
  const why = { '02-29': '29 February', '01-01': 'New Year' }[date.slice(5)];
  return why || times.print(date, 'd', ', 1, DAY') === '1' ? [why ?? "a month's end", start] : undefined;
}

/** With a schedule, it is the first run on or after that day, or after the change of its clocks. */
export function nextAwkward(options: Options): { at: string; why: string } {
  const { timeZone, flavor, schedule } = options;
  const times = new Times(timeZone);
  for (let days = 1; ; days++) {
    const at = dailyAt(options, days);
    const date = at.slice(0, 10);
    const [why, fromMs = 0] = awkwardnessOf(date, times) ?? [];
    if (!why) continue;
    const [run] = schedule ? timesOf({ timeZone, flavor, schedule, from: new Date(fromMs), to: LATEST }, 1) : [];
    return { at: run === undefined ? at : times.textOf(run), why: `${date} is ${why}` };
  }
}
