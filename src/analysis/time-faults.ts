// Finds the faults of dates and times that `check` reports, although a render may let them pass.

import { badOption, clip, Fault, quote, type Rewrite } from '../core/errors/index.js';
import type { TimeOrigin } from '../core/evaluate/result.js';
import type { CronSchedule, Options } from '../core/options/types.js';
import { findSplitFaults } from '../core/split-dates/faults.js';
import { findPrintedTimes, type MacroTime } from '../core/split-dates/macro-times.js';
import { givesLastMillisecond } from '../core/syntax/walk.js';
import { type EvaluatedMacro, isOutsideFragment } from '../core/template/evaluated-macro.js';
import { textAt } from '../core/template/outline.js';
import type { Draft } from '../core/template/target.js';
import { toWall, zoneNamed } from '../core/time/zone.js';
import { isTable, isValidDate, PARTIAL_DATE, WINDOW } from '../core/values/index.js';
import { splitFields } from '../schedules/cron.js';
import { CRON_FIELDS } from '../schedules/cron-fields.js';
import { isStepSchedule } from '../schedules/options.js';
import { BOUND_NAMES, WindowCalculator } from '../schedules/window.js';
import { type Comparison, findComparisons, macrosAmong } from '../sql/comparisons.js';
import { scriptOf, sqlAt } from '../sql/layout.js';
import type { Place, Script } from '../sql/scan/script.js';
import { BoundReader } from './bounds.js';
import { findRangePlans, isBoundOfWindow, type RangeBound } from './ranges.js';

type MacroFault = readonly [EvaluatedMacro, Fault];

const WINTER_AND_SUMMER = [Date.UTC(2024, 0), Date.UTC(2024, 6)];

/** Matches the ways to cast ▮ to a date. `date(▮, 'Europe/Berlin')` names its zone, and is not one of them. */
const CAST_TO_DATE = /▮\)? ?:: ?date\b|cast ?\( ?▮ as date\b|\b(to_)?date ?\( ?▮ ?\)/;

/** Returns the SQL around a macro, in lower case and with single spaces. ▮ stands for the macro and its quotes. */
function textAround({ outline }: Script, { token: { start, end } }: Place): string {
  const text = `${outline.slice(Math.max(0, start - 60), start)}▮${outline.slice(end, end + 60)}`;
  return text.toLowerCase().replace(/\s+/g, ' ');
}

function isCastToWrongDay(script: Script, place: Place, { scope }: EvaluatedMacro): boolean {
  const { castsInOwnZone, wallTimeType } = script.dialect;
  if (!castsInOwnZone) return false;
  const text = textAround(script, place);
  // Casting a string to a date keeps the day that is written in it. BigQuery is the exception: it does not accept a
  // time of day in a date string.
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

/**
 * Finds a Date that the database would turn into the wrong day, or that ends a range too early. The result depends on
 * settings and column types that the library cannot see.
 */
function findDateFaults({ macros, layout }: Draft): MacroFault[] {
  return macros.flatMap((macro, index): MacroFault[] => {
    const { value, time } = macro.result;
    const [script, at = 0] = (isValidDate(value) && sqlAt(layout, index)) || [];
    const place = script?.places[at];
    if (!script || !place) return [];
    if (isCastToWrongDay(script, place, macro)) {
      const reason = "This is a date with a time, and the database would not turn it into the job's day.";
      const hint = 'Write $<window.startDate> or $<window.endDate>, or print the day as in $<dateformat(yyyy-MM-dd)>.';
      return [[macro, new Fault('unsafe-sql', reason, hint)]];
    }
    if (!time || !givesLastMillisecond(time.steps)) return [];
    const reader = new BoundReader(script, macros.slice(index - at));
    return isInclusiveUpperBound(script, at, reader) ? [[macro, inclusiveEndFault(time)]] : [];
  });
}

/**
 * Returns the edit that makes the lower bound inclusive and the upper bound exclusive. Returns undefined if the
 * operator is not in the same source text as the macro.
 */
function suggestRewrite(draft: Draft, { comparison }: RangeBound, macro: EvaluatedMacro): Rewrite | undefined {
  const { terms, subject } = comparison as Comparison;
  const places = scriptOf(draft.layout) ? terms.map((term) => textAt(draft, term)) : [];
  const [operator, and] = places.map(([text, , span]) =>
    text.file === macro.linked.file && isOutsideFragment(macro) ? span : undefined,
  );
  const { source } = macro.linked.file;
  if (!operator || (terms.length > 1 && !and)) return undefined;
  const from = source.slice(operator.start, (and ?? operator).end);
  if (and) return { from, to: `>=${source.slice(operator.end, and.end)} ${subject} <`, at: operator.start };
  return { from, to: from.endsWith('=') ? from.slice(0, -1) : `${from}=`, at: operator.start };
}

/**
 * Checks how SQL compares a column with a window's start and end. If both comparisons are inclusive, a row on the
 * boundary is loaded twice. If neither is, the row is never loaded.
 */
function findWindowFaults(draft: Draft, printedTimes: readonly MacroTime[]): MacroFault[] {
  const first = printedTimes.find(({ origin, isInSql }) => origin & WINDOW && isInSql);
  if (!first || new WindowCalculator(first.macro.scope).rules.lookback?.count) return [];
  const plans = findRangePlans({ drafts: [draft], printedTimes, templates: printedTimes.map(() => 0) });
  return plans.flatMap(({ bounds }): MacroFault[] => {
    const [lower, upper] = [true, false].map((side) => bounds.find(({ isLower }) => isLower === side));
    if (!lower?.comparison || !upper || bounds.length > 2 || lower.isInclusive !== upper.isInclusive) return [];
    const [start, end] = [lower, upper].map(({ operand }, side) => {
      const printed = printedTimes[operand.chain.at(-1) as number] as MacroTime;
      const isDate = printed.time.start?.endsWith('Date');
      const isExact = isDate || /second/.test(printed.shape.finest);
      const isPlain = isExact && operand.steps.every((step) => step === 'time' || (isDate && step === 'day'));
      return isPlain && isBoundOfWindow(printed, BOUND_NAMES[side as 0 | 1]) ? printed : undefined;
    });
    if (!start || !end) return [];
    const [bound, printed] = lower.isInclusive ? [upper, end] : [lower, start];
    const reason = lower.isInclusive
      ? 'Both bounds of the window are inclusive, so a row on the boundary is loaded twice.'
      : 'Both bounds of the window are exclusive, so a row on the boundary is never loaded.';
    const subject = clip(lower.comparison.subject);
    const hint = `Write ${subject} >= ${clip(start.macro.linked.written)} and ${subject} < ${clip(end.macro.linked.written)}.`;
    const isQuoted = scriptOf(draft.layout)?.places[printed.index]?.token.quoting !== undefined;
    const advice = isQuoted ? `Compare ${subject} with >= at the start, and with < at the end.` : hint;
    const rewrite = suggestRewrite(draft, bound, printed.macro);
    return [[printed.macro, new Fault('unsafe-sql', reason, advice, { rewrite })]];
  });
}

export function findTimeFaults(draft: Draft): MacroFault[] {
  const needsTimes = draft.macros.some(({ result }) => result.origin & (PARTIAL_DATE | WINDOW));
  const times = needsTimes ? findPrintedTimes(draft) : [];
  const splits = findSplitFaults(times, true).map(([{ macro }, fault]): MacroFault => [macro, fault]);
  return [...splits, ...findWindowFaults(draft, times), ...findDateFaults(draft)];
}

/** Replaces each weekday's number with its name, where Sunday has the number `sunday`. */
const nameWeekdays = (field: string, sunday: number) =>
  field.replace(/(?<![#/\d])\d+/g, (digits) => CRON_FIELDS.unixWeekday.names[(Number(digits) - sunday) % 7] ?? digits);

/**
 * Finds cron expressions whose weekdays are numbers that Quartz and Spring read differently, unless a scheduler or a
 * flavor is given. The options must be valid.
 */
export function findAmbiguousWeekdays({ schedule, flavor }: Options): Fault[] {
  if (!schedule || flavor || isStepSchedule(schedule)) return [];
  const { cron, scheduler } = (isTable(schedule) ? schedule : { cron: schedule }) as CronSchedule;
  return (scheduler ? [] : [cron].flat()).flatMap((expression) => {
    const { hasSeconds, weekday } = splitFields(expression.trim());
    const [quartz, spring] = [nameWeekdays(weekday, 1), nameWeekdays(weekday, 0)];
    if (!hasSeconds || quartz === spring) return [];
    return badOption(
      `The schedule ${quote(expression)} has the number of a weekday, which Quartz and Spring count differently.`,
      `Give the scheduler quartz for ${quartz}, or spring for ${spring}.`,
    );
  });
}
