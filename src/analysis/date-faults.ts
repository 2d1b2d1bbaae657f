// Finds a Date that the database would turn into the wrong day. A render does not refuse it, because the result depends
// on settings that the library cannot see.

import { Fault } from '../core/errors/index.js';
import type { EvaluatedMacro } from '../core/template/evaluated-macro.js';
import type { Draft } from '../core/template/target.js';
import { toWall, zoneNamed } from '../core/time/zone.js';
import { isValidDate } from '../core/values/index.js';
import { sqlAt } from '../sql/layout.js';
import type { Place, Script } from '../sql/scan/script.js';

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

export function findDateFaults({ macros, layout }: Draft): [EvaluatedMacro, Fault][] {
  return macros.flatMap((macro, index): [EvaluatedMacro, Fault][] => {
    const [script, at = 0] = (isValidDate(macro.result.value) && sqlAt(layout, index)) || [];
    const place = script?.places[at];
    if (!script || !place || !isCastToWrongDay(script, place, macro)) return [];
    const reason = "This is a date with a time, and the database would not turn it into the job's day.";
    const hint = 'Write $<window.startDate> or $<window.endDate>, or print the day as in $<dateformat(yyyy-MM-dd)>.';
    return [[macro, new Fault('unsafe-sql', reason, hint)]];
  });
}
