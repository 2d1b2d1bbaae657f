import { Unresolved } from '../../errors/index.js';
import type { ObjectName } from '../../syntax/grammar.js';
import { DATA, own } from '../../values/index.js';
import { DATE_UTIL } from './date-util.js';
import { all, type Builtin, type Members, method, text, unknownName } from './define.js';
import { JOB } from './job.js';
import { JSON_UTIL } from './json-util.js';
import { LOOP } from './loop.js';
import { STRING_UTIL } from './string-util.js';

const GET_VARIABLE = method([text('name')], ([name], scope) => {
  const env = scope.input('env');
  const fault = () => unknownName('variable', name, scope.usage.candidates(env), 'env');
  return own(env, name) === undefined ? new Unresolved('missing', fault) : own(env, name);
});

const OBJECTS: Record<ObjectName, Members> = {
  Job: JOB,
  Loop: all({ origin: DATA }, LOOP),
  DateUtil: DATE_UTIL,
  StringUtil: all({ makesText: true }, STRING_UTIL),
  JSONUtil: all({ makesText: true }, JSON_UTIL),
  Env: { get: { ...GET_VARIABLE, origin: DATA } },
};

/** By full name, such as `Job.planTime`. */
export const BUILTINS: ReadonlyMap<string, Builtin> = new Map(
  Object.entries(OBJECTS).flatMap(([object, members]) =>
    Object.entries(members).map(([member, builtin]) => [`${object}.${member}`, builtin] as const),
  ),
);
