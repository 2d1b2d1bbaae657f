// Merges, checks and caches the definitions in the `define` option.

import { badOption, Fault, quote, toFault } from '../core/errors/index.js';
import type { Options, ParamRules } from '../core/options/types.js';
import { copyOf, isSameData, isSecretDefinition } from '../core/values/index.js';
import type { Compiler } from './defaults.js';
import { DefinedParameter, normalizeDefinition } from './definition.js';

type DefinedParameters = ReadonlyMap<string, DefinedParameter>;

/** Runs `body`, and rethrows any error as an `options` error that names the definition. */
function inDefinition<Outcome>(name: string, isSecret: boolean, body: () => Outcome): Outcome {
  try {
    return body();
  } catch (thrown) {
    const { code, reason, hint, rewrite } = toFault(thrown);
    // A syntax error quotes the template, which must not happen for a secret.
    const fault =
      isSecret && code !== 'options'
        ? badOption('Its value is not a valid template.', "For text that is not a template, give type: 'text'.")
        : new Fault('options', reason, hint, { rewrite });
    throw fault.within(`the definition of ${quote(name)}`);
  }
}

/** Returns true for a string such as `yyyymmdd-1`, which makes a parameter a date whatever its earlier type was. */
export function isDateFormat(definition: unknown): boolean {
  return typeof definition === 'string' && /^\s*(yyyy|(dateformat|timestamp|unixtime|datetime)\s*\()/i.test(definition);
}

/** Merges definitions by name and then key by key, so that a later layer can change a value and keep its rules. */
export function mergeDefinitions(...layers: Options['define'][]): Record<string, ParamRules> {
  const merged = new Map<string, ParamRules>();
  for (const [name, definition] of layers.flatMap((define) => Object.entries(define ?? {}))) {
    const { type, ...before } = merged.get(name) ?? {};
    const isTypeKept = type !== undefined && (type.toLowerCase() === 'date' || !isDateFormat(definition));
    const rules = inDefinition(name, false, () => normalizeDefinition(definition));
    merged.set(name, { ...(isTypeKept && { type }), ...before, ...rules });
  }
  return Object.fromEntries(merged);
}

/** The compiled form of each `define` object, with a copy of its inputs, which the calling application may mutate. */
const prepared = new WeakMap<object, { readonly from: unknown; readonly definitions: DefinedParameters }>();

/** Returns the checked definitions of a call, merged over those in the default options of its template. */
export function prepareDefinitions(compiler: Compiler, options: Options, defaults: Options) {
  const key = options.define ?? defaults.define;
  if (!key) return undefined;
  const { flavor = defaults.flavor, delimiters = defaults.delimiters, onUnknown = defaults.onUnknown } = options;
  const syntax = { flavor, delimiters, onUnknown, dialect: options.dialect ?? defaults.dialect };
  const from = [defaults.define, options.define, syntax];
  const known = prepared.get(key);
  if (known && isSameData(known.from, from)) return known.definitions;
  const definitions = new Map<string, DefinedParameter>();
  for (const [name, rules] of Object.entries(copyOf(mergeDefinitions(defaults.define, options.define)))) {
    const create = () => new DefinedParameter(name, rules, syntax, compiler);
    definitions.set(name, inDefinition(name, isSecretDefinition(name, rules), create));
  }
  prepared.set(key, { from: copyOf(from), definitions });
  return definitions;
}
