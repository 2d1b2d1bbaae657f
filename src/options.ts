// The table of all options, joined from the rows of the core and of each feature.

import { badOption } from './core/errors/index.js';
import { CORE_OPTIONS, checkOption, isText, type OptionRule, type OptionRules } from './core/options/check.js';
import type { Options } from './core/options/types.js';
import { isTable } from './core/values/index.js';
import { SCHEDULE_OPTIONS } from './schedules/options.js';
import { VENDOR_OPTIONS } from './vendors/options.js';

const RULES = new Map<string, OptionRule>(
  Object.entries({
    ...CORE_OPTIONS,
    ...SCHEDULE_OPTIONS,
    define: { holds: isTable, example: "{ day: 'yyyy-mm-dd-1', full: { type: 'boolean', value: false } }" },
    dialect: { holds: isText, example: "'postgres'" },
    guard: { holds: isText, example: "'yaml'" },
    guards: {
      holds: (value) => isTable(value) && Object.values(value).every(isText),
      example: "{ 'reader.filter': 'sql' }",
    },
    ...VENDOR_OPTIONS,
  } satisfies Required<OptionRules>),
);

export const OPTION_NAMES = [...RULES.keys()];

export function checkOptions(options: unknown): asserts options is Options {
  if (!isTable(options)) throw badOption('The options must be an object.', "Give them as in { timeZone: 'UTC' }.");
  // A class's getters are not enumerable.
  for (const name in options.constructor === Object ? options : copyOptions(options))
    checkOption(name, options[name], RULES);
}

/** Returns a shallow copy of the options. Unlike a spread, it includes inherited options and getters. */
export function copyOptions<Given extends object>(options: Given): Given {
  const copy = { ...options } as Record<string, unknown>;
  if (Object.getPrototypeOf(options) === Object.prototype) return copy as Given;
  for (const name of OPTION_NAMES) {
    const value: unknown = Reflect.get(options, name);
    if (value !== undefined) copy[name] = value;
  }
  return copy as Given;
}
