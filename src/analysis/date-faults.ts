// Finds a Date that the database would turn into the wrong day, or that ends a range too early. A render does not
// refuse such a Date, because the result depends on settings and column types that the library cannot see.

import { Fault } from '../core/errors/index.js';
import type { TimeOrigin } from '../core/evaluate/result.js';
import type { EvaluatedMacro } from '../core/template/evaluated-macro.js';
import type { Draft } from '../core/template/target.js';
import { toWall, zoneNamed } from '../core/time/zone.js';
import { isValidDate } from '../core/values/index.js';
import { findComparisons, macrosAmong } from '../sql/comparisons.js';
import { sqlAt } from '../sql/layout.js';
import type { Place, Script } from '../sql/scan/script.js';
import { BoundReader } from './bounds.js';

const WINTER_AND_SUMMER = [Date.UTC(2024, 0), Date.UTC(2024, 6)];

/** Matches the ways to cast ▮ to a date. `date(▮, 'Europe/Berlin')` names its zone, and is not one of them. */
const CAST_TO_DATE = /▮\)? ?:: ?date\b|cast ?\( ?▮ as date\b|\b(to_)?date ?\( ?▮ ?\)/;

/** Returns the SQL around a macro, in lower case and with single spaces. ▮ stands for the macro and its quotes. */
function textAround({ outline }: Script, { token: { start, end } }: Place): string {
  return `${outline.slice(Math.max(0, start - 60), start)}▮${outline.slice(end, end + 60)}`
    .toLowerCase()
    .replace(/\s+/g, ' ');
}

function isCastToWrongDay(script: Script, place: Place, { scope }: EvaluatedMacro): boolean {
  const { castsInOwnZone, wallTimeType } = script.dialect;
  if (!castsInOwnZone) return false;
  const text = textAround(script, place);
  // A string gives the day that is written in it, except in BigQuery, which takes no time of day in a date.
  if (place.kind !== 'alone') return wallTimeType !== undefined && (CAST_TO_DATE.test(text) || /\bdate ?▮/.test(text));
  const zone = zoneNamed(scope.option('timeZone') ?? 'UTC');
  return CAST_TO_DATE.test(text) && WINTER_AND_SUMMER.some((epochMs) => toWall(zone, epochMs) !== epochMs);
}

/** Returns true if the macro at index `at` is the operand of `<=` or the end of `between`, with its time of day. */
function isInclusiveUpperBound(script: Script, at: number, reader: BoundReader): boolean {
  return findComparisons(script).some(({ operator, operands }) => {
    const upper = operands.at(-1) ?? [];
    if ((operator !== '<=' && operator !== 'between') || !macrosAmong(script, upper).includes(at)) return false;
    return reader.read(upper)?.steps.includes('day') === false;
  });
}

/** Returns true if `endOf` made the time the last millisecond of a period, and no later step undid that. */
const isLastMillisecond = ({ steps }: TimeOrigin) =>
  steps.findLast(({ kind }) => kind === 'startOf' || kind === 'endOf')?.kind === 'endOf';

function inclusiveEndFault({ steps }: TimeOrigin): Fault {
  const reason =
    "endOf(…) is the period's last millisecond. A column in microseconds loses the rows after it, and SQL Server's datetime rounds it into the next period.";
  const last = steps.findLast(({ kind }) => kind !== 'zone');
  if (last?.kind !== 'endOf')
    return new Fault('unsafe-sql', reason, 'Compare with < and the start of the next period. See docs/cookbook.md.');
  const unit = last.period.toUpperCase();
  const period = last.size === undefined ? unit : `${last.size}, ${unit}`;
  const hint = `Compare with <, and write startOf(${period}), ${last.size ?? 1}, ${unit} in place of endOf(${period}).`;
  return new Fault('unsafe-sql', reason, hint);
}

export function findDateFaults({ macros, layout }: Draft): [EvaluatedMacro, Fault][] {
  return macros.flatMap((macro, index): [EvaluatedMacro, Fault][] => {
    const { value, time } = macro.result;
    const [script, at = 0] = (isValidDate(value) && sqlAt(layout, index)) || [];
    const place = script?.places[at];
    if (!script || !place) return [];
    if (isCastToWrongDay(script, place, macro)) {
      const reason = "This is a date with a time, and the database would not turn it into the job's day.";
      const hint = 'Write $<window.startDate> or $<window.endDate>, or print the day as in $<dateformat(yyyy-MM-dd)>.';
      return [[macro, new Fault('unsafe-sql', reason, hint)]];
    }
    if (!time || !isLastMillisecond(time)) return [];
    const reader = new BoundReader(script, macros.slice(index - at));
    return isInclusiveUpperBound(script, at, reader) ? [[macro, inclusiveEndFault(time)]] : [];
  });
}
