import { guarded } from '../errors/index.js';
import { checkTime } from '../evaluate/travel.js';
import { scopeOf } from '../prepare/definitions.js';
import { checkOptions } from '../run/options.js';
import type { Options } from '../run/types.js';
import { BOUND_NAMES, boundsOf } from '../run/window.js';

/**
 * The range that a run loads: from `start`, up to but not including `end`. One that `isEmpty` has nothing to load.
 *
 * @example windowOf({ schedule: '30 2 * * 1-5', clock: plannedTime, timeZone: 'Europe/Berlin' })
 */
export function windowOf(options: Options): { start: Date; end: Date; isEmpty: boolean } {
  return guarded('', () => {
    checkOptions(options);
    const scope = scopeOf(options);
    for (const given of BOUND_NAMES.map((name) => scope.parameter(name))) if (given) checkTime(given, scope);
    const { start, end, isEmpty } = boundsOf(scope);
    return { start: new Date(start), end: new Date(end), isEmpty };
  });
}
