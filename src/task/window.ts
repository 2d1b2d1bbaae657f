import { guarded } from '../errors/index.js';
import { scopeOf } from '../prepare/definitions.js';
import { checkOptions } from '../run/options.js';
import { boundsOf } from '../run/schedule.js';
import type { Options } from '../run/types.js';

/**
 * The range since the schedule's previous run: from `start`, up to but not including `end`.
 *
 * @example windowOf({ schedule: '30 2 * * 1-5', clock: plannedTime, timeZone: 'Europe/Berlin' })
 */
export function windowOf(options: Options): { start: Date; end: Date } {
  return guarded('', () => {
    checkOptions(options);
    const { start, end } = boundsOf(scopeOf(options));
    return { start: new Date(start), end: new Date(end) };
  });
}
