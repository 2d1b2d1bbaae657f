import { toMacroError } from '../errors/index.js';
import { checkOptions, checkSource, NO_OPTIONS } from '../run/options.js';
import type { Options } from '../run/types.js';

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
