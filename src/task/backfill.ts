import { badOption, guarded } from '../errors/index.js';
import { scopeOf } from '../prepare/definitions.js';
import { clockOf, readTime, timeAt, timeOf } from '../run/clock.js';
import { checkOptions, copyOptions } from '../run/options.js';
import { seriesOf } from '../run/schedule.js';
import type { Clock, Options, Schedule, Time } from '../run/types.js';
import { toWall } from '../time/instant.js';
import type { Series } from '../time/schedule/firings.js';
import { endOf } from '../time/steps.js';
import { instantOf } from '../time/time-text.js';
import { UNITS } from '../time/units.js';
import type { Zone } from '../time/zone.js';
import { isTable } from '../values/index.js';

export interface BackfillRange {
  /** A run's own clock resumes the range from that run. */
  readonly from: Time | Clock;
  /** It counts too. A date without a time covers its whole day. */
  readonly to: Time | Clock;
  /** Such as `'1 day'`, `'15 minutes'` or `'1 workday'`. It takes the place of `schedule`. */
  readonly every?: string | undefined;
}

/** The options of one run. Where its parameters are JSON, it can go through a job queue as JSON. */
export type BackfillRun<Given> = Omit<Given, keyof BackfillRange | 'clock' | 'schedule'> & {
  readonly clock: Clock;
  readonly schedule: Schedule;
};

function lastInstant(to: BackfillRange['to'], zone: Zone): number {
  const reading = readTime(timeOf(to ?? ''), 'The end "to"');
  const epochMs = instantOf(reading, zone);
  return typeof to === 'string' && typeof reading === 'object' && !reading.hasTime
    ? endOf(zone, epochMs, UNITS.day)
    : epochMs;
}

function* timesOf(series: Series, fromMs: number, toMs: number, order: Options['order']): Generator<number> {
  const step = order === 'newest' ? (epochMs: number) => series.floor(epochMs - 1) : series.next;
  let epochMs = step(order === 'newest' ? toMs + 1 : fromMs - 1);
  for (; epochMs !== undefined && epochMs >= fromMs && epochMs <= toMs; epochMs = step(epochMs)) yield epochMs;
}

/**
 * Lazily gives the options for each run of a past range, each with a fixed `clock` and its `schedule`. Both ends count.
 *
 * @example for (const run of backfill({ from: '2024-01-01', to: '2024-01-31', schedule: '30 2 * * *', timeZone: 'UTC' })) load(run);
 */
export function backfill<const Given extends Options & BackfillRange>(
  plan: Given,
): IterableIterator<BackfillRun<Given>> {
  return guarded('', () => {
    if (!isTable(plan)) throw badOption('backfill takes an object.', 'Give it as { from, to, schedule, timeZone }.');
    const { from: _from, to: _to, every: _every, ...given } = copyOptions(plan);
    const [from, { to, every }] = [timeOf(plan.from ?? ''), plan];
    const start = readTime(from, 'The start "from"');
    const options = { ...given, schedule: every === undefined ? given.schedule : { every, from } };
    checkOptions(options);
    if (options.schedule === undefined)
      throw badOption('A backfill needs a schedule or a step.', "Add schedule: '30 2 * * *' or every: '1 day'.");
    const scope = scopeOf(options);
    const zone = scope.zone();
    const [fromMs, toMs] = [instantOf(start, zone), lastInstant(to, zone)];
    for (const epochMs of [fromMs, toMs]) toWall(zone, epochMs);
    if (toMs < fromMs)
      throw badOption('The end "to" is before the start "from".', "Swap them. To go backwards, add order: 'newest'.");
    const times = timesOf(seriesOf(scope), fromMs, toMs, options.order);
    return (function* () {
      // A spread would give each run a shape of its own, which makes every render slower.
      for (const epochMs of times)
        yield Object.assign({}, options, { clock: clockOf(timeAt(epochMs)) }) as unknown as BackfillRun<Given>;
    })();
  });
}
