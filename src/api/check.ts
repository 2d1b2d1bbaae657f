import { findFaults } from '../analysis/check.js';
import { locator, MacroError } from '../core/errors/index.js';
import { NO_OPTIONS } from '../core/options/check.js';
import type { Options } from '../core/options/types.js';

/**
 * Every error that can be found without running, not just the first. With `params` it finds unknown names too, with
 * `dialect` it reads the template as SQL, and with a fixed `clock` it finds what a render at that time would. It never
 * throws, and calls none of the host's functions.
 *
 * @example check('$<dateformat(YYYY-MM-dd)> $<regoin>', { params: { region: 'eu' } }).length // 2
 */
export function check(source: string, options: Options = NO_OPTIONS): MacroError[] {
  const locate = locator(source);
  return findFaults(source, options).map((fault) => new MacroError(fault, source, locate));
}
