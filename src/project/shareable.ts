// The options that `project.options` gives out, which are safe for a job queue or a log.

import { isTemplate } from '../core/evaluate/scope.js';
import type { Options, ParamRules } from '../core/options/types.js';
import { type AnyRecord, holdsSecret, isSameData, isSecretName, own } from '../core/values/index.js';
import type { MergedLayers } from './layer.js';

const filterTable = (table: object, keeps: (name: string, value: unknown) => boolean) =>
  Object.fromEntries(Object.entries(table).filter(([name, value]) => keeps(name, value)));

/** Returns the options as JSON values, without secrets or environment values. The defaults of those are dropped too. */
export function toShareableOptions({ options, fromEnv, replacing }: MergedLayers): Options {
  const { params, env, functions: _, includes: __, ...rest } = options;
  const define = options.define as Readonly<Record<string, ParamRules>> | undefined;
  const isSecret = (name: string) => own(define, name)?.secret ?? isSecretName(name);
  const hasSecretMember = (name: string) =>
    Object.entries(define ?? {}).some(([key, { secret }]) => secret && key.startsWith(`${name}.`));
  const isHidden = (name: string, value: unknown) =>
    isSecret(name) || hasSecretMember(name) || holdsSecret(value) || isTemplate(value);
  const shown = (table: object, hidden: readonly string[]) =>
    filterTable(table, (name, value) => !isHidden(name, value) && !hidden.includes(name));
  const rulesShown = ([name, rules]: [string, ParamRules]) => {
    const { value, oneOf, optional: _optional, ...kept } = rules;
    return [name, isHidden(name, [value, oneOf]) ? kept : fromEnv.includes(name) ? { ...kept, oneOf } : rules];
  };
  const shownParams = params && shown(params, fromEnv);
  // `mergeLayers` adds a definition for each config parameter that replaces a built-in. If that parameter's value is
  // hidden here, drop the definition too, or it would still replace the built-in.
  const isNeeded = (name: string) =>
    !replacing.includes(name) || [name, name.replace(/\..*/, '')].some((key) => own(shownParams, key) !== undefined);
  const shownRules = define && Object.fromEntries(Object.entries(filterTable(define, isNeeded)).map(rulesShown));
  const data = { ...rest, params: shownParams, env: env && shown(env, []), define: shownRules };
  return JSON.parse(JSON.stringify(data, (_key, value) => (typeof value === 'bigint' ? String(value) : value)));
}

/**
 * Returns `given` without the entries that only repeat `shared`. A caller may pass back the result of
 * `project.options`, whose JSON copies must not replace the project's original values.
 */
export function dropSharedEntries(shared: Options, given: Options): Options {
  const differing = (name: 'params' | 'define' | 'env') =>
    given[name] &&
    filterTable(given[name], (key, value) => !isSameData(value, own(shared[name] as AnyRecord | undefined, key)));
  return { ...given, params: differing('params'), define: differing('define'), env: differing('env') };
}
