// One sentence on the year ahead. A year may have many runs, so a worker tries them.
import { MacroError, type Options } from 'timemacro';
import { type CoveredRange, coverageOf } from 'timemacro/editor';
import { attempt } from './attempt.js';
import { messageOf } from './hints.js';
import { forAnyRun, timesOf } from './runs.js';
import { Times } from './times.js';

export interface Question {
  readonly source: string;
  readonly options: Options;
  /** Whether the page shows faults already, which the first run would find again. */
  readonly hasFaults: boolean;
}

export interface Outlook {
  readonly sentence: string;
  /** The run that shows what it speaks of. */
  readonly at?: string;
}

/** A year of runs a quarter of an hour apart is within it. */
const MOST_RUNS = 40_000;

/** The run after the first gap, or the one that first takes a time in again. */
function firstTrouble({ gaps: [gap], overlaps: [overlap], runs }: CoveredRange): Date | undefined {
  const afterGap = gap && runs.find(({ covers }) => covers.some(({ start }) => start >= gap.end));
  const again =
    overlap &&
    runs.filter(({ covers }) => covers.some(({ start, end }) => start <= overlap.start && overlap.start < end))[1];
  return runs.find((run) => run === afterGap || run === again)?.at;
}

function outlookOf({ source, options, hasFaults }: Question): Outlook | undefined {
  const times = new Times(options.timeZone);
  const from = new Date(times.epochOf(options.clock));
  const year = { ...forAnyRun(options), from, to: new Date(times.epochOf(from, '1, YEAR') - 1) };
  const { 0: first, [MOST_RUNS - 1]: last } = timesOf(year, MOST_RUNS);
  const lead = last === undefined ? 'In the year ahead' : `In the next ${MOST_RUNS.toLocaleString('en')} runs`;
  const { faults = [], ranges = [] } =
    coverageOf(source, last === undefined ? year : { ...year, to: new Date(last) }) ?? {};
  const fault = faults.find(({ at }) => !hasFaults || +at !== first);
  if (fault) {
    const at = times.textOf(+fault.at);
    return { sentence: `At ${at}: ${messageOf(fault.error)}`, at };
  }
  const range = ranges.find(firstTrouble) ?? ranges[0];
  const at = range && firstTrouble(range);
  return range && { sentence: `${lead}, ${range.summary}.`, ...(at && { at: times.textOf(+at) }) };
}

addEventListener('message', ({ data }: MessageEvent<Question>) => {
  const outlook = attempt(() => outlookOf(data));
  postMessage(outlook instanceof MacroError ? undefined : outlook);
});
