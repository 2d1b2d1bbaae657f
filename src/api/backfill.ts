import { badOption, orNothing, rethrowAsMacroError, toMacroError } from '../core/errors/index.js';
import { Scope } from '../core/evaluate/scope.js';
import { clockOf, readTime, timeAt, timeOf } from '../core/options/clock.js';
import type { Clock, Options, Schedule, Time, WindowOptions } from '../core/options/types.js';
import { toWall } from '../core/time/instant.js';
import type { Series } from '../core/time/series.js';
import { endOf } from '../core/time/steps.js';
import { instantOf } from '../core/time/time-text.js';
import { UNITS } from '../core/time/units.js';
import type { Zone } from '../core/time/zone.js';
import { isTable } from '../core/values/index.js';
import { scopeOf } from '../language.js';
import { checkOptions, copyOptions } from '../options.js';
import { byData, type RunWindow } from '../schedules/backfill-by-data.js';
import { timetableOf } from '../schedules/timetable.js';
import { Windows } from '../schedules/window.js';
import { readWindow } from '../schedules/window-rules.js';

/** A range of the runs' own times. */
interface ByRuns {
  /** A run's own clock resumes the range from that run. */
  readonly from: Time | Clock;
  /** It counts too. A date without a time covers its whole day. */
  readonly to: Time | Clock;
}

/** A range of data, which the runs' windows cover exactly. */
interface ByData {
  readonly window: WindowOptions;
}

export type BackfillRange = (ByRuns | ByData) & {
  /** Such as `'1 day'`, `'15 minutes'` or `'1 workday'`. It takes the place of `schedule`. */
  readonly every?: string | undefined;
};

/** The options of one run. Where its parameters are JSON, it can go through a job queue as JSON. */
export type BackfillRun<Given> = Omit<Given, keyof ByRuns | 'every' | 'clock' | 'schedule' | 'window'> & {
  readonly clock: Clock;
  readonly schedule: Schedule;
} & (Given extends ByRuns ? Pick<Given, keyof Given & 'window'> : { readonly window: RunWindow });

export type Plan = Options & Partial<ByRuns> & Pick<BackfillRange, 'every'>;

function lastInstant(to: Plan['to'], zone: Zone): number {
  const reading = readTime(timeOf(to ?? ''), 'The end "to"');
  const epochMs = instantOf(reading, zone);
  return typeof to === 'string' && typeof reading === 'object' && !reading.hasTime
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

function byRuns(given: Options, plan: Plan): Iterable<Options> {
  const from = timeOf(plan.from ?? '');
  const start = readTime(from, 'The start "from"');
  const options = { ...given, schedule: plan.every === undefined ? given.schedule : { every: plan.every, from } };
  const scope = scopeOf(options);
  const zone = scope.zone();
  const [fromMs, toMs] = [instantOf(start, zone), lastInstant(plan.to, zone)];
  for (const epochMs of [fromMs, toMs]) toWall(zone, epochMs);
  if (toMs < fromMs)
    throw badOption('The end "to" is before the start "from".', "Swap them. To go backwards, add order: 'newest'.");
  const times = timesOf(timetableOf(scope), fromMs, toMs, options.order);
  return (function* () {
    for (const epochMs of times) {
      // A spread would give each run a shape of its own, which makes every render slower.
      const run = Object.assign({}, options, { clock: clockOf(timeAt(epochMs)) });
      // Only an alignment can empty a window here. One that cannot be found is a fault of the render that reads it.
      if (!options.window?.align || !orNothing(() => new Windows(new Scope(run)).find().isEmpty)) yield run;
    }
  })();
}

/** The runs of a plan, whose faults are the library's own. */
export function runsOf(plan: Plan): Iterable<Options> {
  if (!isTable(plan)) throw badOption('This takes an object.', 'Give it as { from, to, schedule, timeZone }.');
  const { from: _from, to: _to, every: _every, ...given } = copyOptions(plan as Plan);
  const { from, to, every } = plan as Plan;
  checkOptions(given);
  const { since, until } = readWindow(given.window ?? {});
  if (given.schedule === undefined && every === undefined)
    throw badOption('A backfill needs a schedule or a step.', "Add schedule: '30 2 * * *' or every: '1 day'.");
  if (since === undefined && until === undefined) return byRuns(given, plan);
  if (from === undefined && to === undefined) return byData(given, every);
  const hint = 'Give from and to for the times of the runs, or since and until for the data that they load.';
  throw badOption("A backfill cannot have from or to beside the window's since or until.", hint);
}

/**
 * Lazily gives the options for each run of a past range, each with a fixed `clock` and its `schedule`. The range is of
 * the runs' times, where both ends count, or with `window: { since, until }` of the data that they load.
 *
 * @example for (const run of backfill({ window: { since: '2024-01-01', until: '2025-01-01' }, every: '1 month', timeZone: 'UTC' })) load(run);
 */
export function backfill<const Given extends Options & BackfillRange>(
  plan: Given,
): IterableIterator<BackfillRun<Given>> {
  const runs = rethrowAsMacroError('', () => runsOf(plan));
  return (function* () {
    try {
      for (const run of runs) yield run as BackfillRun<Given>;
    } catch (thrown) {
      throw toMacroError(thrown);
    }
  })();
}
