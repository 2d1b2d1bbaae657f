// The options that may leave a project, for a job queue or a log.

import { isTemplate } from '../core/evaluate/scope.js';
import type { Options, ParamRules } from '../core/options/types.js';
import { type AnyRecord, holdsSecret, isSameData, isSecretName, own } from '../core/values/index.js';
import type { Layered } from './layer.js';

/** As JSON, without a secret or anything from the environment. A default that such a value hides goes too. */
export function shareable({ options, fromEnv }: Layered): Options {
  const { params, env, functions: _, includes: __, ...rest } = options;
  const define = options.define as Readonly<Record<string, ParamRules>> | undefined;
  const isSecret = (name: string) => own(define, name)?.secret ?? isSecretName(name);
  const isHidden = (name: string, value: unknown) => isSecret(name) || holdsSecret(value) || isTemplate(value);
  const shown = (table: object, hidden: readonly string[]) =>
    Object.fromEntries(
      Object.entries(table).filter(([name, value]) => !isHidden(name, value) && !hidden.includes(name)),
    );
  const rulesShown = ([name, rules]: [string, ParamRules]) => {
    const { value: _value, oneOf, optional: _optional, ...kept } = rules;
    return [name, isSecret(name) ? kept : fromEnv.includes(name) ? { ...kept, oneOf } : rules];
  };
  const data = {
    ...rest,
    params: params && shown(params, fromEnv),
    env: env && shown(env, []),
    define: define && Object.fromEntries(Object.entries(define).map(rulesShown)),
  };
  return JSON.parse(JSON.stringify(data, (_key, value) => (typeof value === 'bigint' ? String(value) : value)));
}

/** What a call's options add to those that it was handed, which JSON may have changed. */
export function addedTo(shared: Options, given: Options): Options {
  const differing = (name: 'params' | 'define' | 'env') =>
    given[name] &&
    Object.fromEntries(
      Object.entries(given[name]).filter(
        ([key, value]) => !isSameData(value, own(shared[name] as AnyRecord | undefined, key)),
      ),
    );
  return { ...given, params: differing('params'), define: differing('define'), env: differing('env') };
}
