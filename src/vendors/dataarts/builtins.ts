// The table of DataArts Factory's built-in objects, with the members of `Loop` and `Env`.

import { badOption, Unresolved } from '../../core/errors/index.js';
import { memberOf } from '../../core/evaluate/access.js';
import type { BuiltinFunction } from '../../core/evaluate/builtins.js';
import { Result } from '../../core/evaluate/result.js';
import type { Scope } from '../../core/evaluate/scope.js';
import type { Loop } from '../../core/options/types.js';
import { DATA, holdsSecret, own, SECRET } from '../../core/values/index.js';
import { DATE_UTIL } from './date-util.js';
import { type Builtin, type Members, method, property, text, unknownName, withTraits } from './declare.js';
import { JOB } from './job.js';
import { JSON_UTIL } from './json-util.js';
import { linkBuiltin } from './link.js';
import type { OBJECT_NAMES } from './objects.js';
import { STRING_UTIL } from './string-util.js';

function loopOf(scope: Scope): Loop {
  const loop = scope.input('loop');
  if (loop) return loop;
  const hint = 'Render with the options that forEachRow yields, or add loop: { dataArray, offset }.';
  throw badOption('Loop is used outside a For Each.', hint);
}

const LOOP: Members = {
  dataArray: property((scope) => loopOf(scope).dataArray),
  current: property((scope) => memberOf(loopOf(scope).dataArray, loopOf(scope).offset)),
  offset: property((scope) => loopOf(scope).offset),
};

const GET_VARIABLE = method([text('name')], ([name], scope) => {
  const env = scope.input('env');
  const fault = () => unknownName('variable', name, scope.usage.candidates(env), 'env');
  const value = own(env, name);
  if (value === undefined) return new Unresolved('missing', fault);
  return scope.marked(name, new Result(value, scope.hidesSecrets && holdsSecret(value) ? DATA | SECRET : DATA));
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
