import { badOption, Fault, optionHint, rethrowAsMacroError } from '../core/errors/index.js';
import { isTemplate, type Scope } from '../core/evaluate/scope.js';
import type { Options, ParamDefinition, ParamRules } from '../core/options/types.js';
import { parseTimeText } from '../core/time/time-text.js';
import { toWall, zoneNamed } from '../core/time/zone.js';
import { copyOf, own, toTime } from '../core/values/index.js';
import { checkOptions, copyOptions } from '../options.js';
import { createScope } from '../schedules/run-scope.js';
import { BOUND_NAMES, boundsOf } from '../schedules/window.js';

/**
 * Returns the value of `window.start` or `window.end` when the option `define` lists that name. This function does not
 * evaluate macros, so that a bundle with only `windowOf` needs no parser. It therefore throws for a definition that
 * could give a different time in a render, such as one whose default is `yyyymmdd-1`.
 */
function readDefinedBound(name: string, definition: ParamDefinition, given: unknown): unknown {
  const written: ParamRules = typeof definition === 'string' ? { value: definition } : definition;
  const { type = 'date', value, optional, description: _, ...rules } = written;
  const isGiven = given !== undefined && given !== null && String(given).trim() !== '';
  const keepsTime =
    value === undefined || parseTimeText(String(value)) || (isGiven && /^\s*datetime\((?!.*zone)/i.test(String(value)));
  if (!keepsTime || !/^(date|text|expression)$/i.test(type) || Object.keys(rules).length > 0) {
    const hint = `Give a stored watermark as window.since. Keep the parameter in define, and also pass the default as params: defineParams({ '${name}': … }).`;
    throw badOption(`windowOf does not evaluate the macro or the rules that define gives to ${name}.`, hint);
  }
  if (isGiven || value !== undefined || optional) return isGiven ? given : value;
  const reason = `The parameter "${name}" is required, and has no value.`;
  throw new Fault('unknown-name', reason, `${optionHint('addParam')}.`);
}

function createWindowScope(options: Options): Scope {
  const params: Record<string, unknown> = { ...options.params };
  // A compiled template brings the parser with it, and so can apply every definition.
  const template = BOUND_NAMES.map((name) => params[name]).find(isTemplate);
  if (template?.createScope) return template.createScope(options);
  for (const name of BOUND_NAMES) {
    const definition = own(options.define, name);
    if (definition !== undefined) params[name] = readDefinedBound(name, definition, params[name]);
  }
  return createScope({ ...copyOptions(options), params });
}

export interface RunWindowBounds {
  start: Date;
  end: Date;
  /** `start` as ISO 8601 text, with any digits below the millisecond. */
  since: string;
  /**
   * `end` as ISO 8601 text, with any digits below the millisecond. Save this as the watermark, and pass it to the next
   * run as `window.since`.
   */
  until: string;
  /** True if there is nothing to load. */
  isEmpty: boolean;
}

/**
 * Returns the time interval that a run loads: from `start`, up to but not including `end`.
 *
 * @example windowOf({ schedule: '30 2 * * 1-5', clock: plannedTime, timeZone: 'Europe/Berlin' })
 */
export function windowOf(options: Options): RunWindowBounds {
  return rethrowAsMacroError('', () => {
    checkOptions(options);
    const scope = createWindowScope(options);
    for (const given of BOUND_NAMES.map((name) => scope.parameter(name)))
      if (given && given.value !== null) toTime(given.value, scope.zone());
    const { start, end, isEmpty } = boundsOf(scope);
    for (const bound of [start, end]) toWall(zoneNamed('UTC'), bound.getTime());
    return { start: copyOf(start), end: copyOf(end), since: start.toISOString(), until: end.toISOString(), isEmpty };
  });
}
