import { toMacroError } from '../core/errors/index.js';
import { checkSource, NO_OPTIONS } from '../core/options/check.js';
import type { Options } from '../core/options/types.js';
import { checkOptions } from '../options.js';

/** Runs the body of a public call on checked arguments, so that nothing but a `MacroError` leaves it. */
export function withTemplate<Outcome>(
  source: string,
  given: unknown,
  body: (source: string, options: Options) => Outcome,
): Outcome {
  try {
    const options = given === undefined ? NO_OPTIONS : given;
    checkSource(source);
    checkOptions(options);
    return body(source, options);
  } catch (thrown) {
    throw toMacroError(thrown, source);
  }
}
