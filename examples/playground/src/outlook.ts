// Describes the faults, gaps and overlaps of the runs from the start of the timeline to a year ahead.
import { MacroError } from 'timemacro';
import { type CoveredRange, coverageOf } from 'timemacro/editor';
import { attempt } from './attempt.js';
import { messageOf } from './hints.js';
import type { Job } from './job.js';
import { forAnyRun, timesOf } from './runs.js';
import { gapsFirst } from './strip.js';
import { Times } from './times.js';

/** `hasFaults` is true if the page already shows faults, which the simulation would find again. */
type Question = Pick<Job, 'source' | 'options' | 'runs'> & { readonly hasFaults: boolean };

export interface Finding {
  readonly sentence: string;
  /** The planned time of the run that shows the finding. */
  readonly at?: string | undefined;
}

/** A year of runs a quarter of an hour apart is within it. */
const MOST_RUNS = 40_000;

/** Returns the run after the first gap or, if there is no gap, the first run that covers a time again. */
function firstTrouble({ gaps: [gap], overlaps: [overlap], runs }: CoveredRange): Date | undefined {
  if (gap) return runs.find(({ covers }) => covers.some(({ start }) => start >= gap.end))?.at;
  return (
    overlap &&
    runs.filter(({ covers }) => covers.some(({ start, end }) => start <= overlap.start && overlap.start < end))[1]?.at
  );
}

function listFindings({ source, options, runs, hasFaults }: Question): Finding[] {
  const times = new Times(options.timeZone);
  const shown = runs.map(({ epochMs }) => epochMs);
  const [fromMs, toMs] = [Math.min(...shown), Math.max(...shown, times.epochOf(options.clock, '1, YEAR') - 1)];
  const plan = { ...forAnyRun(options), from: new Date(fromMs), to: new Date(toMs) };
  const lastMs = timesOf({ ...plan, window: undefined }, MOST_RUNS).at(-1) ?? toMs;
  const { faults = [], ranges = [], unread = [] } = coverageOf(source, { ...plan, to: new Date(lastMs) }) ?? {};
  const marks = options.window?.since || options.window?.until ? ', if Since and Until never change' : '';
  const lead = `In the runs from ${times.print(fromMs, 'd MMM yyyy')} to ${times.print(lastMs, 'd MMM yyyy')}${marks}`;
  const fault = faults.find(({ at }) => !hasFaults || ![fromMs, times.epochOf(options.clock)].includes(+at));
  const failures = fault ? [{ at: times.textOf(+fault.at), message: messageOf(fault.error) }] : [];
  // A run that fails leaves its dates unread, and its fault is the thing to report.
  const skipped = new Set(faults.length > 0 ? [] : unread.map(({ start, end }) => source.slice(start, end)));
  return [
    ...failures.map(({ at, message }) => ({ sentence: `At ${at}: ${message}`, at })),
    ...gapsFirst(ranges).map((range) => {
      if (range.isSample)
        return { sentence: `${lead}, ${range.summary}. That is expected if each run reads a snapshot.` };
      const at = firstTrouble(range);
      return { sentence: `${lead}, ${range.summary}.`, at: at && times.textOf(+at) };
    }),
    ...[...skipped].map((macro) => ({
      sentence: `The date ${macro} could not be followed, so it is not checked for gaps.`,
    })),
  ];
}

export function outlookOf(question: Question): Finding[] {
  const findings = attempt(() => listFindings(question));
  return findings instanceof MacroError ? [] : findings;
}
