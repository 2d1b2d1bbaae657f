// The members of DataArts Factory's `JSONUtil` object.

import { badValue } from '../../core/errors/index.js';
import { memberAt, numberAsWritten, parseJson, REUSED, scalarText, toJson } from '../../core/values/index.js';
import { type Argument, anything, type Members, method, reusable } from './declare.js';
import { callCached } from './reuse.js';

const PATH_STEP = /(?:^|\.)([^.[\]*]+)|\[(\d+)\]|\['([^']*)'\]|\["([^"]*)"\]/gy;

/** Returns the keys of a path such as `cities[0].code`. The path may start with JSONPath's `$`. */
function parsePath(written: string): string[] {
  const path = written.trim().replace(/^\$(?=$|[.[])/, '');
  const steps = [...path.matchAll(PATH_STEP)];
  if (steps.reduce((length, [step]) => length + step.length, 0) < path.length) {
    throw badValue('The JSON path is not valid.', 'Write keys and indexes, as in "cities[0].code".');
  }
  return steps.map(([, name, index, single, double]) => name ?? index ?? single ?? double ?? '');
}

const PATH: Argument<string[]> = {
  label: 'path',
  checkLiteral: parsePath,
  read: (value, scope) => parsePath(scalarText(value, scope)),
};

const PARSE = reusable(
  method([anything('json')], ([json]) => (typeof json === 'string' ? parseJson(json, numberAsWritten) : json)),
);

/** An argument that is parsed as JSON if it is a string, and otherwise used as it is. */
const JSON_DATA: Argument = { label: 'json', read: (json, scope) => callCached(PARSE, [json], scope) };

export const JSON_UTIL: Members = {
  parse: PARSE,
  toString: method([anything('value')], ([value], scope) => toJson(value, (date) => scalarText(date, scope))),
  path: { ...method([JSON_DATA, PATH], ([data, keys]) => keys.reduce(memberAt, data) ?? null), origin: REUSED },
};
