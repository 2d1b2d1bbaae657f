// One of several templates that are rendered together, such as a custom field or a string in a config.

import { cachedProgram } from '../api/programs.js';
import { toFault } from '../errors/fault.js';
import { toMacroError } from '../errors/macro-error.js';
import { asText } from '../guards/target.js';
import { checkSource } from '../run/options.js';
import type { Scope } from '../run/scope.js';
import type { Options } from '../run/types.js';

/** Prepares a template for its typed value. Its errors say `place`, such as `reader.where`. */
export function linkNamed(source: string, options: Options, place: () => string): (scope: Scope) => unknown {
  const placed = (thrown: unknown) => toMacroError(toFault(thrown).within(place()), source);
  try {
    checkSource(source);
    const program = cachedProgram(source, options, asText(options.guard));
    return (scope) => {
      try {
        return program.value(scope);
      } catch (thrown) {
        throw placed(thrown);
      }
    };
  } catch (thrown) {
    throw placed(thrown);
  }
}
