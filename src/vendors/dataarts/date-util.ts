// The members of DataArts Factory's `DateUtil` object.

import { badValue } from '../../core/errors/index.js';
import { AS_DATE, asFormat, DatePipeline, dateFrom, shiftBy } from '../../core/evaluate/date-pipeline.js';
import { formatterFor } from '../../core/time/pattern/format.js';
import { readByPattern } from '../../core/time/pattern/read.js';
import { placeInZone } from '../../core/time/time-text.js';
import type { Unit } from '../../core/time/units.js';
import { fieldsOf } from '../../core/time/wall.js';
import { toWall, type Zone } from '../../core/time/zone.js';
import { type Builtin, DATE, type Members, method, PATTERN, text, whole } from './declare.js';
import { startTime } from './job.js';

const add = (unit: Unit) =>
  method([DATE, whole('amount')], ([date, amount], scope) =>
    new DatePipeline([shiftBy(amount, unit)], AS_DATE).from(scope, date),
  );

/** Declares a method that returns one field of a date as a number. `letter` is the field's pattern letter. */
function getField(letter: string): Builtin {
  const toNumber = (zone: Zone, epochMs: number) => Number(formatterFor(letter)(zone, epochMs));
  return method([DATE], ([date], scope) => new DatePipeline([], asFormat(letter), toNumber).from(scope, date));
}

export const DATE_UTIL: Members = {
  now: method([], (_, scope) => startTime(scope)),
  format: method([DATE, PATTERN], ([date, pattern], scope) =>
    new DatePipeline([], asFormat(pattern.text)).from(scope, date),
  ),
  parseDate: method([text('text'), PATTERN], ([written, pattern], scope) => {
    const reading = readByPattern(pattern, written, () => fieldsOf(toWall(scope.zone(), scope.now())).year);
    if (reading !== undefined) return dateFrom(placeInZone(reading, scope.zone()), scope);
    throw badValue('The text is not a real date in that pattern.', 'Check the pattern against the text.');
  }),
  addMonths: add('month'),
  addDays: add('day'),
  addHours: add('hour'),
  addMinutes: add('minute'),
  getYear: getField('y'),
  getQuarter: getField('Q'),
  getMonth: getField('M'),
  getDay: getField('d'),
  getTime: method([DATE], ([date], scope) => new DatePipeline([], { kind: 'milliseconds' }).from(scope, date)),
};
