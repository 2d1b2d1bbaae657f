// Runs a simulation: one dry run of a job for each run of a plan.

import { checkLimit, LIMITS, orNothing, toFault } from '../core/errors/index.js';
import { planRuns } from '../language.js';
import { copyOptions } from '../options.js';
import type { Plan } from '../schedules/backfill.js';
import type { JobTemplate } from './job.js';
import { type RangeWatcher, Simulator } from './simulation.js';

interface Observers {
  readonly watch?: RangeWatcher | undefined;
  /** Receives the number of runs tried so far, at the start and after each run. */
  readonly progress?: (runs: number) => void;
}

/** Dry-runs the job at each run of the plan, oldest first, and returns the simulator that holds the findings. */
export function simulateJob(job: readonly JobTemplate[], plan: Plan, { watch, progress }: Observers = {}): Simulator {
  const runsInOrder = () => planRuns({ ...copyOptions(plan), order: 'oldest' });
  const runs = runsInOrder();
  // Check the limit first, because counting the runs takes a tenth of the time of simulating them.
  let count = 0;
  orNothing(() => {
    for (const _ of runsInOrder()) if (++count > LIMITS.runs.most) break;
  });
  checkLimit('runs', count);
  const { from: _from, to: _to, every, ...options } = copyOptions(plan);
  const schedule = every === undefined ? options.schedule : { every, from: 0 };
  const simulator = new Simulator(job, { ...options, schedule }, watch);
  progress?.(0);
  try {
    for (const run of runs) {
      simulator.add(run);
      progress?.(simulator.runs);
    }
  } catch (thrown) {
    const fault = toFault(thrown);
    if (simulator.runs === 0) throw fault;
    // The schedule has reached a year that its calendar does not cover.
    simulator.report([0, fault]);
  }
  return simulator;
}
