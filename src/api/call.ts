import { toMacroError } from '../core/errors/index.js';
import { checkSource, NO_OPTIONS } from '../core/options/check.js';
import type { Options } from '../core/options/types.js';
import { checkOptions } from '../options.js';

/**
 * Checks the template and options of a public call, and runs `body`. Any exception is rethrown as a `MacroError`. A
 * call that has no single template gives '' as `source`.
 */
export function withTemplate<Outcome>(source: string, given: unknown, body: (options: Options) => Outcome): Outcome {
  try {
    const options = given === undefined ? NO_OPTIONS : given;
    checkSource(source);
    checkOptions(options);
    return body(options);
  } catch (thrown) {
    throw toMacroError(thrown, source);
  }
}
