// Caches the calls of costly built-ins. Each row of a For Each may index the same large result, as in
// `JSONUtil.parse(…)[Loop.offset]`, and parsing it again for every row would take quadratic time.

import type { Scope } from '../../core/evaluate/scope.js';
import type { Builtin } from './declare.js';

interface Call {
  readonly values: readonly unknown[];
  readonly value: unknown;
}

const KEPT_CALLS = 4;

/** The last few calls of each costly built-in. The key is a For Each's `dataArray`, or one render's `scope.usage`. */
const recent = new WeakMap<object, Map<object, Call[]>>();

/** Makes the renders of one For Each, which all have this `dataArray`, share one cache. */
export function shareCalls(dataArray: object): void {
  recent.set(dataArray, new Map());
}

/** Returns the cached result of a recent call of `builtin` with the same `values`, or else calls `run`. */
export function callCached(builtin: Builtin, values: readonly unknown[], scope: Scope, run = builtin.run): unknown {
  const dataArray = scope.option('loop')?.dataArray;
  const owner = dataArray && recent.has(dataArray) ? dataArray : scope.usage;
  const byBuiltin = recent.get(owner) ?? new Map<object, Call[]>();
  const calls = byBuiltin.get(builtin) ?? [];
  const isSame = (call: Call) =>
    call.values.length === values.length && call.values.every((value, index) => value === values[index]);
  const call = calls.find(isSame) ?? { values, value: run(values, scope) };
  recent.set(owner, byBuiltin.set(builtin, [call, ...calls.filter((other) => other !== call)].slice(0, KEPT_CALLS)));
  return call.value;
}
