// The runs of a backfill, chosen by their times or by the data that they load.

import { badOption, orNothing } from '../core/errors/index.js';
import { Scope } from '../core/evaluate/scope.js';
import { clockOf, readClock, readTime, storableTime, timeAt } from '../core/options/clock.js';
import type { Clock, Options, Time } from '../core/options/types.js';
import type { Series } from '../core/time/series.js';
import { endOf } from '../core/time/steps.js';
import { isWallTime, placeInZone } from '../core/time/time-text.js';
import { UNITS } from '../core/time/units.js';
import { toWall, type Zone } from '../core/time/zone.js';
import { planDataBackfill } from './backfill-by-data.js';
import { readWindow } from './options.js';
import { timetableOf } from './timetable.js';
import { WindowCalculator } from './window.js';

/** The options of a backfill together with its range, before they are checked. */
export interface Plan extends Options {
  readonly from?: Time | Clock<Time> | undefined;
  readonly to?: Time | Clock<Time> | undefined;
  readonly every?: string | undefined;
}

type CreateScope = (options: Options) => Scope;

/** Returns the last instant of the range. A date without a time, such as `2024-03-31`, covers its whole day. */
function lastInstant(to: Plan['to'], zone: Zone): number {
  const reading = readTime(readClock(to ?? ''), 'The end "to"');
  const epochMs = placeInZone(reading, zone).getTime();
  return typeof to !== 'function' && isWallTime(reading) && !reading.hasTime
    ? endOf(zone, epochMs, UNITS.day)
    : epochMs;
}

function* timesOf(series: Series, fromMs: number, toMs: number, order: Options['order']): Generator<number> {
  const step =
    order === 'newest'
      ? (epochMs: number) => series.floor(epochMs - 1, fromMs)
      : (epochMs: number) => series.next(epochMs, toMs);
  let epochMs = step(order === 'newest' ? toMs + 1 : fromMs - 1);
  for (; epochMs !== undefined && epochMs >= fromMs && epochMs <= toMs; epochMs = step(epochMs)) yield epochMs;
}

/** Returns the runs whose times are from `plan.from` to `plan.to`, both included. */
function byRuns(given: Options, plan: Plan, createScope: CreateScope): Iterable<Options> {
  const from = readClock(plan.from ?? '');
  const start = readTime(from, 'The start "from"');
  const options = {
    ...given,
    schedule: plan.every === undefined ? given.schedule : { every: plan.every, from: storableTime(from) },
  };
  const scope = createScope(options);
  const zone = scope.zone();
  const [fromMs, toMs] = [placeInZone(start, zone).getTime(), lastInstant(plan.to, zone)];
  for (const epochMs of [fromMs, toMs]) toWall(zone, epochMs);
  if (toMs < fromMs)
    throw badOption('The end "to" is before the start "from".', "Swap them. To go backwards, add order: 'newest'.");
  const times = timesOf(timetableOf(scope), fromMs, toMs, options.order);
  return (function* () {
    for (const epochMs of times) {
      // A spread would give each run a different hidden class in V8, which makes every render slower.
      const run = Object.assign({}, options, { clock: clockOf(timeAt(epochMs)) });
      // Skip a run whose window `align` makes empty. If the window cannot be found, the run's render reports that.
      if (!options.window?.align || !orNothing(() => new WindowCalculator(new Scope(run)).find().isEmpty)) yield run;
    }
  })();
}

/** Returns the options of each run. `given` holds the plan's checked options, without `from`, `to` and `every`. */
export function listBackfillRuns(given: Options, plan: Plan, createScope: CreateScope): Iterable<Options> {
  const { since, until } = readWindow(given.window ?? {});
  if (given.schedule === undefined && plan.every === undefined)
    throw badOption('A backfill needs a schedule or a step.', "Add schedule: '30 2 * * *' or every: '1 day'.");
  if (since === undefined && until === undefined) return byRuns(given, plan, createScope);
  if (plan.from === undefined && plan.to === undefined) return planDataBackfill(given, plan.every);
  const hint = 'Give from and to for the times of the runs, or since and until for the data that they load.';
  throw badOption("A backfill cannot have from or to beside the window's since or until.", hint);
}
