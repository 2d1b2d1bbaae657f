// A date that is given for a defined parameter is read as a time, and then written as the default would be. So the
// given value and the default name the same partitions.

import type { Builtins } from '../core/evaluate/builtins.js';
import { asFormat, DatePipeline } from '../core/evaluate/date-pipeline.js';
import { linkBody } from '../core/evaluate/expression.js';
import { knownValue, type ResolvedStep, Result } from '../core/evaluate/result.js';
import type { Scope } from '../core/evaluate/scope.js';
import type { DatesNode, Output, TimeNode } from '../core/syntax/nodes.js';
import { givesLastMillisecond } from '../core/syntax/walk.js';
import { nanosIn, nanosOf } from '../core/time/exact-time.js';
import { formatInstant, formatterFor } from '../core/time/pattern/format.js';
import { hasLetter, type Pattern, parsePattern } from '../core/time/pattern/pattern.js';
import { buildWallTime, patternSourceOf, readGroups } from '../core/time/pattern/read.js';
import {
  isEpochMs,
  isWallTime,
  type ParsedTime,
  parseMonthText,
  placeInZone,
  type WallTime,
} from '../core/time/time-text.js';
import { isInRange } from '../core/time/wall.js';
import { toInstant, UNKNOWN_ZONE, zoneNamed } from '../core/time/zone.js';
import { memoize } from '../core/util/cache.js';
import { CONSTANT, parseTime, parseTimeOrMonth, placeInDataZone } from '../core/values/index.js';

/** Returns the value in the form of its type, perhaps as a `Result`, or undefined if it is not of that type. */
export type Convert = (value: unknown, scope: Scope) => unknown;

const printWall = (pattern: string, { wallMs, nanos }: Omit<WallTime, 'hasTime'>) =>
  formatterFor(pattern)(UNKNOWN_ZONE, toInstant(UNKNOWN_ZONE, wallMs), nanos);

/**
 * Trims text, and converts a whole number that is not epoch milliseconds to text. JSON may give a date as the number
 * `20240301`. The converters below expect a value in this form.
 */
export function normalizeDate(value: unknown): unknown {
  if (typeof value === 'string') return value.trim();
  return Number.isInteger(value) && !isEpochMs(value as number) ? String(value) : value;
}

/** Reads text that is exactly what the pattern prints for some time. A pattern without a year is read in a leap year. */
function readOwnText(pattern: Pattern, text: string): WallTime | undefined {
  const groups = new RegExp(`^${patternSourceOf(pattern)}$`).exec(text)?.slice(1);
  const wallMs = groups && buildWallTime({ y: 2000, ...readGroups(pattern, groups) });
  if (wallMs === undefined || !isInRange(wallMs)) return undefined;
  const fraction = groups?.[pattern.fields.findIndex(({ isFraction }) => isFraction)];
  const time = { wallMs, nanos: nanosIn(fraction ?? ''), hasTime: true };
  return printWall(pattern.text, time) === text ? time : undefined;
}

/** Converts to the text of a pattern. A wall time stays that wall time, so no zone is needed for one. */
function toPattern(text: string, zoneStepIn: (scope: Scope) => ResolvedStep[], startsMonth: boolean): Convert {
  const [pattern, output] = [parsePattern(text), asFormat(text)];
  const takesMonth = startsMonth || !hasLetter(pattern, 'dDEuFWwIHkKhmsS');
  const readText = memoize(20_000, (given) => {
    const [own, time] = [readOwnText(pattern, given), parseTime(given)];
    // By the pattern ddMMyyyy, 20120301 would be in the year 301.
    const isOwn = own && (!time || (own.wallMs >= Date.UTC(1900, 0) && own.wallMs < Date.UTC(2200, 0)));
    return isOwn ? own : (time ?? (takesMonth ? parseMonthText(given) : undefined));
  });
  const printsZone = hasLetter(pattern, 'zZX');
  /** The latest result for each time that `readText` remembers. */
  const results = new WeakMap<ParsedTime, Result>();
  return (value, scope) => {
    const time = typeof value === 'string' ? readText(value) : parseTime(value);
    if (!time) return undefined;
    const steps = zoneStepIn(scope);
    const needsZone = !isWallTime(time) || printsZone;
    const zone = zoneOf(steps) ?? (needsZone || scope.option('timeZone') ? scope.zone() : UNKNOWN_ZONE);
    const known = results.get(time);
    if (known?.time?.zone === zone) return known;
    const instant = placeInZone(time, zone);
    const epochMs = instant.getTime();
    const printed = needsZone ? formatterFor(text)(zone, epochMs, nanosOf(instant)) : printWall(text, time as WallTime);
    const result = new Result(printed, CONSTANT, { start: undefined, startMs: epochMs, steps, epochMs, zone, output });
    if (typeof value === 'string') results.set(time, result);
    return result;
  };
}

const zoneOf = ([step]: readonly ResolvedStep[]) => (step?.kind === 'zone' ? zoneNamed(step.name) : undefined);

/** Converts to an output that is no pattern, such as epoch milliseconds or a Date. */
function toOutput(output: Output, zoneStepIn: (scope: Scope) => ResolvedStep[]): Convert {
  // A number that is already in the default's output format, such as epoch seconds or a fiscal quarter, is not read as
  // a date.
  const ownNumber = output.kind === 'seconds' ? /^(0|\d{9,10})$/ : output.kind === 'fiscal' ? /^\d{1,4}$/ : /^0$/;
  return (value, scope) => {
    const time = parseTimeOrMonth(value);
    if (!time)
      return output.kind !== 'date' && typeof value === 'string' && ownNumber.test(value) ? Number(value) : undefined;
    const steps = zoneStepIn(scope);
    const zone = zoneOf(steps);
    if (output.kind === 'date' && !zone) return placeInDataZone(time, scope);
    const date = placeInZone(time, zone ?? scope.zone());
    return new DatePipeline(steps, output).from(scope, new Result(date, CONSTANT)).value;
  };
}

/**
 * Returns the converter for a date parameter whose default is not a macro. `model` is the constant default, if any. A
 * date is printed in the style of `model`: with `2024/01/01`, `2024-3-5` becomes `2024/03/05`. Without a model, a date
 * gets hyphens, but eight digits are not changed. A value with a time of day is not changed, and must have separators
 * unless the model is digits of the same length. If the model is a date, an instant at midnight becomes a date.
 */
export function toDateLike(model?: string): Convert {
  const modelTime = parseTime(model);
  const takesDay = isWallTime(modelTime) && !modelTime.hasTime;
  return function convert(value, scope): unknown {
    const time = parseTime(value);
    if (!time) return undefined;
    if (!isWallTime(time)) {
      const [day, clock] = takesDay ? formatInstant(scope.zone(), time).split(' ') : [];
      if (clock === '00:00:00') return convert(day, scope);
      return typeof value === 'string' && /\D/.test(value) ? value : time;
    }
    const text = value as string;
    // Digits alone, such as 2024031012, are refused unless the default has the same form. A database could read them as
    // a date in a distant year.
    if (time.hasTime)
      return /\D/.test(text) || /^\d+$/.exec(model ?? '')?.[0].length === text.length ? text : undefined;
    const [, separator = ''] = /^\s*\d{4}(\D?)/.exec(model ?? text.replace(/[/.]/, '-')) ?? [];
    return printWall(`yyyy${separator}MM${separator}dd`, time);
  };
}

/** Returns true if the steps always end at the start of a month, as `startOf(MONTH), -1, MONTH` does. */
function isStartOfMonth({ steps }: TimeNode): boolean {
  const last = steps.findLast((step) => step.kind !== 'zone' && !(step.kind === 'shift' && step.unit === 'month'));
  return last?.kind === 'startOf' && last.period === 'month';
}

/** Returns the converter for a parameter whose default is this date macro. Only the default's last zone applies. */
export function toDateOfDefault(body: TimeNode | DatesNode, builtins: Builtins): Convert {
  const step =
    body.kind === 'time'
      ? body.steps.findLast((each) => each.kind === 'zone')
      : { name: body.zone, value: body.zoneValue };
  const evaluateName = step?.value && linkBody(step.value, builtins);
  const zoneStepIn = (scope: Scope): ResolvedStep[] =>
    step?.name ? [{ kind: 'zone', name: evaluateName ? String(knownValue(evaluateName(scope))) : step.name }] : [];
  const output = body.kind === 'time' ? body.output : asFormat(body.pattern);
  const startsMonth = body.kind === 'time' && isStartOfMonth(body);
  const convert =
    output.kind === 'format' ? toPattern(output.pattern, zoneStepIn, startsMonth) : toOutput(output, zoneStepIn);
  const printsTime = output.kind !== 'format' || hasLetter(parsePattern(output.pattern), 'HkKh');
  if (body.kind !== 'time' || !givesLastMillisecond(body.steps) || !printsTime) return convert;
  // The default is the last millisecond of a period, as with `endOf(DAY)`. So a given date such as 2024-03-01 means
  // 23:59:59.999 on that day. A given month, such as 2024-03, is refused.
  return (value, scope) => {
    const time = parseTime(value);
    if (!time && parseTimeOrMonth(value)) return undefined;
    return convert(isWallTime(time) && !time.hasTime ? `${printWall('yyyy-MM-dd', time)} 23:59:59.999` : value, scope);
  };
}
