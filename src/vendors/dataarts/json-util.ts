import { badValue } from '../../core/errors/index.js';
import { memberAt, parseJson, REUSED, scalarText, toJson } from '../../core/values/index.js';
import { type Argument, anything, type Members, method, reusable } from './declare.js';
import { reused } from './reuse.js';

const PATH_STEP = /(?:^|\.)([^.[\]*]+)|\[(\d+)\]|\['([^']*)'\]|\["([^"]*)"\]/gy;

/** The keys in `cities[0].code`, which may start with JSONPath's `$`. */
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

const PARSE = reusable(method([anything('json')], ([json]) => (typeof json === 'string' ? parseJson(json) : json)));

/** Text is JSON to parse, and anything else is data already. */
const JSON_DATA: Argument = {
  label: 'json',
  read: (json, scope) => reused(PARSE, [json], scope, () => PARSE.run([json], scope)),
};

export const JSON_UTIL: Members = {
  parse: PARSE,
  toString: method([anything('value')], ([value], scope) => toJson(value, (date) => scalarText(date, scope))),
  path: { ...method([JSON_DATA, PATH], ([data, keys]) => keys.reduce(memberAt, data) ?? null), origin: REUSED },
};
