import { badOption, rethrowAsMacroError } from '../core/errors/index.js';
import { checkTime } from '../core/evaluate/result.js';
import { isTemplate, Scope } from '../core/evaluate/scope.js';
import type { Options, Params } from '../core/options/types.js';
import { parseTimeText } from '../core/time/time-text.js';
import { type Mutable, own } from '../core/values/index.js';
import { checkOptions, copyOptions } from '../options.js';
import { BOUND_NAMES, boundsOf } from '../schedules/window.js';

/**
 * Returns `params` with the defaults that `define` gives to `window.start` and `window.end`. Each default must be a
 * fixed time, because `windowOf` does not load the template parser.
 */
function paramsWithBounds({ params, define }: Options): Params {
  const all: Mutable<Params> = { ...params };
  for (const name of BOUND_NAMES) {
    const definition = own(define, name);
    const value = typeof definition === 'string' ? definition : definition?.value;
    const given = all[name];
    if (definition !== undefined && (given === null || (typeof given === 'string' && given.trim() === '')))
      all[name] = undefined;
    if (value === undefined || isTemplate(given)) continue;
    if (parseTimeText(String(value)) === undefined) {
      const hint = `Pass it as a parameter, as in params: defineParams({ '${name}': … }).`;
      throw badOption(`windowOf does not evaluate the default that define gives to ${name}.`, hint);
    }
    all[name] ??= String(value);
  }
  return all;
}

/**
 * Returns the interval that a run loads, from `start` up to but not including `end`. If `isEmpty`, it loads nothing.
 *
 * @example windowOf({ schedule: '30 2 * * 1-5', clock: plannedTime, timeZone: 'Europe/Berlin' })
 */
export function windowOf(options: Options): { start: Date; end: Date; isEmpty: boolean } {
  return rethrowAsMacroError('', () => {
    checkOptions(options);
    const scope = new Scope({ ...copyOptions(options), params: paramsWithBounds(options) });
    for (const given of BOUND_NAMES.map((name) => scope.parameter(name))) if (given) checkTime(given, scope);
    const { start, end, isEmpty } = boundsOf(scope);
    return { start: new Date(start), end: new Date(end), isEmpty };
  });
}
