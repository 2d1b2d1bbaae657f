import { Unresolved } from '../../errors/fault.js';
import type { ObjectName } from '../../syntax/grammar.js';
import { DATA } from '../../values/origin.js';
import { own } from '../../values/records.js';
import { DATE_UTIL } from './date-util.js';
import { all, type Builtin, type Members, method, text, unknownName } from './define.js';
import { JOB } from './job.js';
import { JSON_UTIL } from './json-util.js';
import { LOOP } from './loop.js';
import { STRING_UTIL } from './string-util.js';

const ENV = all(
  { origin: DATA },
  {
    get: method([text('name')], ([name], scope) => {
      const env = scope.input('env');
      const value = own(env, name);
      return value === undefined
        ? new Unresolved('missing', () => unknownName('variable', name, scope.usage.candidates(env), 'env'))
        : value;
    }),
  },
);

const OBJECTS: Record<ObjectName, Members> = {
  Job: JOB,
  Loop: LOOP,
  DateUtil: DATE_UTIL,
  StringUtil: STRING_UTIL,
  JSONUtil: JSON_UTIL,
  Env: ENV,
};

/** By full name, such as `Job.planTime`. */
export const BUILTINS: ReadonlyMap<string, Builtin> = new Map(
  Object.entries(OBJECTS).flatMap(([object, members]) =>
    Object.entries(members).map(([member, builtin]) => [`${object}.${member}`, builtin] as const),
  ),
);
