import { findFaults } from '../analysis/check.js';
import { locator, MacroError } from '../core/errors/index.js';
import { NO_OPTIONS } from '../core/options/check.js';
import type { Options } from '../core/options/types.js';
import { readSource, type SqlQuery } from './tag.js';

/**
 * Returns every error that can be found without running the job. With `params` it finds unknown names too, with
 * `dialect` it checks SQL as `renderSql` writes it, and with a fixed `clock` it finds the errors of a render at that
 * time. It never throws, and calls no function from the option `functions`.
 *
 * @example check('$<dateformat(YYYY-MM-dd)> $<regoin>', { params: { region: 'eu' } }).length // 2
 */
export function check(template: string | SqlQuery, options: Options = NO_OPTIONS): MacroError[] {
  const { source, readOptions } = readSource(template);
  const locate = locator(source);
  return findFaults(source, options, readOptions).map((fault) => new MacroError(fault, source, locate));
}
