import { Fault } from '../../errors/fault.js';
import { parseJson, toJson } from '../../values/json.js';
import { REUSED } from '../../values/origin.js';
import { own } from '../../values/records.js';
import { scalarText } from '../../values/text.js';
import { hasMembers } from '../access.js';
import { reused } from '../reuse.js';
import { type Argument, all, anything, method, reusable } from './define.js';

const PATH_STEP = /(?:^|\.)([^.[\]*]+)|\[(\d+)\]|\['([^']*)'\]|\["([^"]*)"\]/gy;

/** The keys in `cities[0].code`, which may start with JSONPath's `$`. */
function parsePath(written: string): string[] {
  const path = written.trim().replace(/^\$(?=$|[.[])/, '');
  const steps = [...path.matchAll(PATH_STEP)];
  if (steps.reduce((length, [step]) => length + step.length, 0) < path.length) {
    throw new Fault('value', 'The JSON path is not valid.', 'Write keys and indexes, as in "cities[0].code".');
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

function step(data: unknown, key: string): unknown {
  if (Array.isArray(data)) return /^\d+$/.test(key) ? data[Number(key)] : undefined;
  return hasMembers(data) ? own(data, key) : undefined;
}

export const JSON_UTIL = all(
  { makesText: true },
  {
    parse: PARSE,
    toString: method([anything('value')], ([value], scope) => toJson(value, (date) => scalarText(date, scope))),
    path: { ...method([JSON_DATA, PATH], ([data, keys]) => keys.reduce(step, data) ?? null), origin: REUSED },
  },
);
