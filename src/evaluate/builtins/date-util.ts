import { badValue } from '../../errors/index.js';
import { toWall } from '../../time/instant.js';
import { formatterFor } from '../../time/pattern/format.js';
import { readByPattern } from '../../time/pattern/read.js';
import { instantOf } from '../../time/time-text.js';
import type { Unit } from '../../time/units.js';
import { fieldsOf } from '../../time/wall.js';
import { AS_DATE, asFormat, dateFrom, Route, shiftBy } from '../travel.js';
import { type Builtin, DATE, type Members, method, PATTERN, text, whole } from './define.js';
import { startTime } from './job.js';

const add = (unit: Unit) =>
  method([DATE, whole('amount')], ([date, amount], scope) =>
    new Route([shiftBy(amount, unit)], AS_DATE).from(scope, date),
  );

/** One field, as a number. */
function get(letter: string): Builtin {
  return method([DATE], ([date], scope) =>
    new Route([], asFormat(letter), (zone, epochMs) => Number(formatterFor(letter)(zone, epochMs))).from(scope, date),
  );
}

export const DATE_UTIL: Members = {
  now: method([], (_, scope) => startTime(scope)),
  format: method([DATE, PATTERN], ([date, pattern], scope) => new Route([], asFormat(pattern.text)).from(scope, date)),
  parseDate: method([text('text'), PATTERN], ([written, pattern], scope) => {
    const reading = readByPattern(pattern, written, () => fieldsOf(toWall(scope.zone(), scope.now())).year);
    if (reading !== undefined) return dateFrom(instantOf(reading, scope.zone()), scope);
    throw badValue('The text is not a real date in that pattern.', 'Check the pattern against the text.');
  }),
  addMonths: add('month'),
  addDays: add('day'),
  addHours: add('hour'),
  addMinutes: add('minute'),
  getYear: get('y'),
  getQuarter: get('Q'),
  getMonth: get('M'),
  getDay: get('d'),
  getTime: method([DATE], ([date], scope) => new Route([], { kind: 'milliseconds' }).from(scope, date)),
};
