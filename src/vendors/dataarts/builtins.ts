// The table of DataArts Factory's built-in objects, with the members of `Loop` and `Env`.

import { amended, badOption, Fault, optionHint, pointing, Unresolved } from '../../core/errors/index.js';
import { memberOf } from '../../core/evaluate/access.js';
import type { BuiltinFunction, Link } from '../../core/evaluate/builtins.js';
import { countResultSize } from '../../core/evaluate/calls.js';
import { knownValue, originOf, Result } from '../../core/evaluate/result.js';
import type { Evaluate, Scope } from '../../core/evaluate/scope.js';
import type { Loop } from '../../core/options/types.js';
import type { CallNode, PropertyNode } from '../../core/syntax/nodes.js';
import { CONSTANT, DATA, holdsSecret, own, SECRET } from '../../core/values/index.js';
import { DATE_UTIL } from './date-util.js';
import {
  type Argument,
  type Builtin,
  type Members,
  method,
  property,
  text,
  unknownName,
  withTraits,
} from './declare.js';
import { JOB } from './job.js';
import { JSON_UTIL } from './json-util.js';
import type { OBJECT_NAMES } from './objects.js';
import { callCached } from './reuse.js';
import { STRING_UTIL } from './string-util.js';

function loopOf(scope: Scope): Loop {
  const loop = scope.input('loop');
  if (loop) return loop;
  const hint = `${optionHint('addLoop')}, or add loop: { dataArray, offset }.`;
  throw badOption('Loop is used outside a For Each.', hint);
}

const LOOP: Members = {
  dataArray: property((scope) => loopOf(scope).dataArray),
  current: property((scope) => memberOf(loopOf(scope).dataArray, loopOf(scope).offset)),
  offset: property((scope) => loopOf(scope).offset),
};

const GET_VARIABLE = method([text('name')], ([name], scope) => {
  const env = scope.input('env');
  const fault = () => unknownName('variable', name, scope.usage.keysToSuggest(env), 'addVariable');
  const value = own(env, name);
  if (value === undefined) return new Unresolved('missing', fault);
  return scope.markIfSecret(name, new Result(value, scope.hidesSecrets && holdsSecret(value) ? DATA | SECRET : DATA));
});

const OBJECTS: Record<(typeof OBJECT_NAMES)[number], Members> = {
  Job: JOB,
  Loop: withTraits({ origin: DATA }, LOOP),
  DateUtil: DATE_UTIL,
  StringUtil: withTraits({ makesText: true }, STRING_UTIL),
  JSONUtil: withTraits({ makesText: true }, JSON_UTIL),
  Env: { get: GET_VARIABLE },
};

/** Every member of the built-in objects, by its full name, such as `Job.planTime`. */
export const DATAARTS_FUNCTIONS = new Map<string, Builtin & BuiltinFunction>(
  Object.entries(OBJECTS).flatMap(([object, members]) =>
    Object.entries(members).map(([member, builtin]) => [
      `${object}.${member}`,
      { ...builtin, link: (node, link) => linkBuiltin(node, link, builtin) },
    ]),
  ),
);

export function signatureOf(name: string, args: readonly Argument[] | undefined): string {
  return args
    ? `${name}(${args.map(({ label, isOptional }) => (isOptional ? `[${label}]` : label)).join(', ')})`
    : name;
}

function checkUse(node: CallNode | PropertyNode, { args }: Builtin): void {
  const hint = `Write ${signatureOf(node.name, args)}.`;
  if (node.kind === 'property' ? args : !args) {
    throw new Fault('syntax', `${node.name} ${args ? 'is a function, and needs' : 'takes no'} brackets.`, hint);
  }
  if (node.kind === 'property' || !args) return;
  if (node.args.length > args.length || node.args.length < args.filter(({ isOptional }) => !isOptional).length) {
    throw new Fault('syntax', `${node.name} has the wrong number of arguments.`, hint);
  }
  for (const [index, given] of node.args.entries()) {
    const text = given.kind === 'literal' ? given.value : undefined;
    if (typeof text === 'string') pointing(given.span, () => args[index]?.checkLiteral?.(text));
  }
}

export function linkBuiltin(node: CallNode | PropertyNode, link: Link, builtin: Builtin): Evaluate {
  checkUse(node, builtin);
  const args = node.kind === 'call' ? node.args : [];
  const evaluates = args.map(link);
  const run = (values: unknown[], scope: Scope) => {
    const value = builtin.run(values, scope);
    if (builtin.makesText) countResultSize(value, scope);
    return value;
  };
  return (scope) => {
    const given = evaluates.map((evaluate) => evaluate(scope));
    try {
      const values = given.map((result, index) => {
        const { read, takesResult } = (builtin.args as Argument[])[index] as Argument;
        return pointing(args[index]?.span, () => read(takesResult ? result : knownValue(result), scope));
      });
      const value = builtin.isReusable
        ? callCached(builtin, values, scope, () => run(values, scope))
        : run(values, scope);
      const inputs = originOf(given);
      if (!(value instanceof Result)) return new Result(value, inputs | (builtin.origin ?? CONSTANT));
      return value.with(value.value, inputs & ~DATA);
    } catch (thrown) {
      throw node.kind === 'call' ? amended(thrown, (fault) => fault.within(node.name)) : thrown;
    }
  };
}
