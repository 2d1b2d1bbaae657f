// What each range of the template covers over the runs of the timeline.
import type { Options, TimeSpan } from 'timemacro';
import { type CoveredRange, coverageOf } from 'timemacro/editor';
import { forAnyRun, type Run } from './runs.js';
import { Times } from './times.js';

export interface Piece {
  /** `off` is days off, for a range that steps by working days. `skipped` is the time between two samples. */
  readonly kind: 'once' | 'gap' | 'overlap' | 'off' | 'skipped';
  readonly label: string;
  readonly ms: number;
  /** Whether the run at the planned time covers it. */
  readonly isCurrent: boolean;
}

export interface Strip {
  readonly subject: string;
  readonly pieces: Piece[];
}

const MOST_STRIPS = 4;
/** A list of dates may have thousands. */
const MOST_PIECES = 40;

const holds = (spans: readonly TimeSpan[], ms: number) => spans.some(({ start, end }) => +start <= ms && ms < +end);

/** A run's own items are one stretch where they meet. */
function edgesOf(spans: readonly TimeSpan[]): number[] {
  const [starts, ends] = [new Set(spans.map(({ start }) => +start)), new Set(spans.map(({ end }) => +end))];
  return [...starts, ...ends].filter((ms) => starts.has(ms) !== ends.has(ms));
}

/** The time from the first start to the last end, cut wherever a run, a gap or an overlap starts or ends. */
function piecesOf(
  { runs, gaps, overlaps, isSample }: CoveredRange,
  currentMs: number | undefined,
  times: Times,
): Piece[] {
  const edges = [
    ...runs.flatMap(({ covers }) => edgesOf(covers)).filter((ms) => !holds(overlaps, ms)),
    ...edgesOf(gaps),
    ...edgesOf(overlaps),
  ];
  const cuts = [...new Set(edges)].sort((a, b) => a - b).slice(0, MOST_PIECES + 1);
  const day = times.dayPattern(cuts[0] ?? 0, (cuts.at(-1) ?? 0) - 1);
  const own = runs.find(({ at }) => +at === currentMs)?.covers ?? [];
  const kinds = [
    [isSample ? 'skipped' : 'gap', gaps],
    ['overlap', overlaps],
    ['once', runs.flatMap(({ covers }) => covers)],
  ] as const;
  return cuts.slice(1).map((end, index) => {
    const start = cuts[index] as number;
    return {
      kind: kinds.find(([, spans]) => holds(spans, start))?.[0] ?? 'off',
      label: times.spanText({ start: new Date(start), end: new Date(end) }, day),
      ms: end - start,
      isCurrent: own.some((span) => +span.start < end && start < +span.end),
    };
  });
}

const rankOf = ({ gaps, overlaps, isSample }: CoveredRange) =>
  gaps.length > 0 && !isSample ? 0 : overlaps.length > 0 ? 1 : 2;

export const gapsFirst = (ranges: readonly CoveredRange[]) => ranges.toSorted((a, b) => rankOf(a) - rankOf(b));

export function stripsOf(source: string, options: Options, runs: readonly Run[]): Strip[] {
  const [first, last] = [runs[0], runs.at(-1)];
  if (!first || !last || !options.schedule) return [];
  const { ranges = [] } =
    coverageOf(source, { ...forAnyRun(options), from: new Date(first.epochMs), to: new Date(last.epochMs) }) ?? {};
  const [currentMs, times] = [runs.find(({ isCurrent }) => isCurrent)?.epochMs, new Times(options.timeZone)];
  return gapsFirst(ranges)
    .slice(0, MOST_STRIPS)
    .map((range) => ({ subject: range.subject, pieces: piecesOf(range, currentMs, times) }));
}
