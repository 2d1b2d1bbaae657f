import { Unresolved } from '../../errors/index.js';
import { Result } from '../../run/result.js';
import { holdsSecret } from '../../run/secrets.js';
import type { ObjectName } from '../../syntax/grammar.js';
import { DATA, own, SECRET } from '../../values/index.js';
import { DATE_UTIL } from './date-util.js';
import { all, type Builtin, type Members, method, text, unknownName } from './define.js';
import { JOB } from './job.js';
import { JSON_UTIL } from './json-util.js';
import { LOOP } from './loop.js';
import { STRING_UTIL } from './string-util.js';

const GET_VARIABLE = method([text('name')], ([name], scope) => {
  const env = scope.input('env');
  const fault = () => unknownName('variable', name, scope.usage.candidates(env), 'env');
  const value = own(env, name);
  if (value === undefined) return new Unresolved('missing', fault);
  return scope.marked(name, new Result(value, scope.hidesSecrets && holdsSecret(value) ? DATA | SECRET : DATA));
});

const OBJECTS: Record<ObjectName, Members> = {
  Job: JOB,
  Loop: all({ origin: DATA }, LOOP),
  DateUtil: DATE_UTIL,
  StringUtil: all({ makesText: true }, STRING_UTIL),
  JSONUtil: all({ makesText: true }, JSON_UTIL),
  Env: { get: GET_VARIABLE },
};

/** By full name, such as `Job.planTime`. */
export const BUILTINS: ReadonlyMap<string, Builtin> = new Map(
  Object.entries(OBJECTS).flatMap(([object, members]) =>
    Object.entries(members).map(([member, builtin]) => [`${object}.${member}`, builtin] as const),
  ),
);
