// Extends the result of `simulate` with the data that a page needs to draw a timeline.

import type { RangeTracker } from '../analysis/range-tracker.js';
import { summarizeRange } from '../analysis/report.js';
import { type RangeWatcher, Simulator } from '../analysis/simulation.js';
import type { BackfillRange } from '../api/backfill.js';
import {
  type SimulatedRange,
  type Simulation,
  simulateTemplate,
  singleTemplateLocator,
  type TimeSpan,
  toSimulation,
  toTimeSpans,
} from '../api/simulate.js';
import { checkLimit, orNothing } from '../core/errors/index.js';
import type { Options } from '../core/options/types.js';
import { readOptionsFor } from '../guards/target.js';
import { planRuns } from '../language.js';
import type { Plan } from '../schedules/backfill.js';

export interface CoveredRange extends SimulatedRange {
  /** The sentence that the command prints, such as "dt leaves out 2 days, 52 times; first Fri 5 Jan to Sat 6 Jan 2024". */
  readonly summary: string;
  /** The time that each run covers. A run that fails, or that takes a branch without this range, is not listed. */
  readonly runs: { readonly at: Date; readonly covers: TimeSpan[] }[];
}

export interface Coverage extends Simulation {
  readonly ranges: CoveredRange[];
}

/** Unlike `simulate`, accepts `since` or `until` together with `from` and `to`, and gives them to every run. */
function simulateRuns(source: string, plan: Options & BackfillRange, watch: RangeWatcher): Simulator {
  const { from, to: _to, every: _every, ...options }: Plan = plan;
  const { since, until, ...rules } = options.window ?? {};
  if (!from || !(since || until)) return simulateTemplate(source, plan, watch);
  const simulator = new Simulator([{ source, readOptions: readOptionsFor(options) }], options, watch);
  for (const run of planRuns({ ...plan, window: rules, order: 'oldest' })) {
    checkLimit('runs', simulator.runs + 1);
    simulator.add({ ...run, window: options.window });
  }
  return simulator;
}

/**
 * Returns the result of `simulate`, with a summary of each range and the time that each run covers. It never throws,
 * and returns undefined if the options do not describe any runs.
 */
export function coverageOf(source: string, plan: Options & BackfillRange): Coverage | undefined {
  return orNothing(() => {
    const runs = new Map<RangeTracker, CoveredRange['runs']>();
    const simulator = simulateRuns(source, plan, (range, atMs, intervals) => {
      const rangeRuns = runs.get(range) ?? [];
      runs.set(range, rangeRuns);
      rangeRuns.push({ at: new Date(atMs), covers: toTimeSpans(intervals) });
    });
    const simulation = toSimulation(simulator, singleTemplateLocator(source));
    const ranges = simulator.ranges.map((range, index) => ({
      ...(simulation.ranges[index] as SimulatedRange),
      summary: summarizeRange(range, simulation.faults.length > 0),
      runs: runs.get(range) ?? [],
    }));
    return { ...simulation, ranges };
  });
}
