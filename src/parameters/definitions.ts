// The option `define`.

import { badOption, Fault, quote, toFault } from '../core/errors/index.js';
import type { Options, ParamRules } from '../core/options/types.js';
import { copyOf, isSameData, isSecretName } from '../core/values/index.js';
import type { Compiler } from './defaults.js';
import { DefinedParameter, rulesOf } from './definition.js';

type DefinedParameters = ReadonlyMap<string, DefinedParameter>;

function inDefinition<Outcome>(name: string, isSecret: boolean, body: () => Outcome): Outcome {
  try {
    return body();
  } catch (thrown) {
    const { code, reason, hint, rewrite } = toFault(thrown);
    // The faults of a template quote it.
    const fault =
      isSecret && code !== 'options'
        ? badOption('Its value is no valid template.', "For text that is no template, give type: 'text'.")
        : new Fault('options', reason, hint, { rewrite });
    throw fault.within(`the definition of ${quote(name)}`);
  }
}

/** Text alone is a date, where it is a format, whatever type the parameter had before. */
function isDateFormat(definition: unknown): boolean {
  return typeof definition === 'string' && /^\s*(yyyy|(dateformat|timestamp|unixtime|datetime)\s*\()/i.test(definition);
}

/** By name and then key by key, so that a new value keeps the rules. */
export function mergeDefinitions(...layers: Options['define'][]): Record<string, ParamRules> {
  const merged = new Map<string, ParamRules>();
  for (const [name, definition] of layers.flatMap((define) => Object.entries(define ?? {}))) {
    const { type, ...before } = merged.get(name) ?? {};
    const isTypeKept = type !== undefined && (type.toLowerCase() === 'date' || !isDateFormat(definition));
    merged.set(name, {
      ...(isTypeKept && { type }),
      ...before,
      ...inDefinition(name, false, () => rulesOf(definition)),
    });
  }
  return Object.fromEntries(merged);
}

/** What was made of each `define`, with a copy of all that it was made from, since the host may change that. */
const prepared = new WeakMap<object, { readonly from: unknown; readonly definitions: DefinedParameters }>();

/** Checks the definitions of a call, over those of its template's defaults. */
export function prepareDefinitions(
  compiler: Compiler,
  options: Options,
  defaults: Options,
): DefinedParameters | undefined {
  const key = options.define ?? defaults.define;
  if (!key) return undefined;
  const { flavor = defaults.flavor, delimiters = defaults.delimiters, onUnknown = defaults.onUnknown } = options;
  const syntax = { flavor, delimiters, onUnknown, dialect: options.dialect ?? defaults.dialect };
  const from = [defaults.define, options.define, syntax];
  const known = prepared.get(key);
  if (known && isSameData(known.from, from)) return known.definitions;
  const define = ([name, rules]: [string, ParamRules]) =>
    [
      name,
      inDefinition(name, rules.secret ?? isSecretName(name), () => new DefinedParameter(name, rules, syntax, compiler)),
    ] as const;
  const definitions = new Map(Object.entries(copyOf(mergeDefinitions(defaults.define, options.define))).map(define));
  prepared.set(key, { from: copyOf(from), definitions });
  return definitions;
}
