import { badPattern } from '../../errors/index.js';
import { memoize } from '../../util/cache.js';
import { digitsBelowMs, nanosOf } from '../exact-time.js';
import { formatOffset } from '../offset.js';
import { DAY_MS, fieldsOf } from '../wall.js';
import { toWall, UNKNOWN_ZONE, type Zone } from '../zone.js';
import { fixedWidthFormatter } from './fixed-width.js';
import { LETTERS, type Moment, type WeekRule, weekOf, weekYearOf } from './letters.js';
import { type Field, isTwoDigitYear, namesOf, type Pattern, parsePattern } from './pattern.js';

type Formatter = (zone: Zone, epochMs: number, nanos?: number) => string;

/** Returns the function that prints a time with a Java pattern. The function is cached by the pattern's text. */
export const formatterFor = memoize(20_000, (text): Formatter => {
  const pattern = parsePattern(text);
  const [write, { literalOffsetMs }] = [patternWriter(pattern), pattern];
  if (literalOffsetMs === undefined) return write;
  return (zone, epochMs, nanos) => {
    const written = write(zone, epochMs, nanos);
    checkLiteralOffset(literalOffsetMs, zone, epochMs);
    return written;
  };
});

/**
 * Throws unless the zone has the offset that the pattern's literal text states, as `'Z'` states UTC. The offset must
 * hold all year, or a job that passes its tests in winter would be an hour off in summer.
 */
function checkLiteralOffset(offsetMs: number, zone: Zone, epochMs: number): void {
  const holdsIn = (season: number) => zone.offsetMsAt(epochMs + season * 91 * DAY_MS) === offsetMs;
  if (zone === UNKNOWN_ZONE || [-2, -1, 1, 2, 0].every(holdsIn)) return;
  const name = offsetMs === 0 ? 'UTC' : formatOffset(offsetMs);
  const hint = `Add the step zone(${name}), as in $<dateformat(…, zone(${name}))>, or write XXX for the zone's own offset.`;
  throw badPattern(`The pattern's literal text says ${name}, but the time is in another zone.`, hint);
}

const padded = (number: number, width: number) => String(number).padStart(width, '0');

function fieldWriter(field: Field): (moment: Moment) => string {
  const { letter, width, isFraction } = field;
  const { value, text } = LETTERS[letter];
  if (!value) return (moment) => text?.(moment, width) as string;
  const names = namesOf(field);
  if (names) return (moment) => names[value(moment) - 1] as string;
  if (isFraction)
    return (moment) => (padded(value(moment), 3) + digitsBelowMs(moment.nanos)).padEnd(width, '0').slice(0, width);
  if (isTwoDigitYear(field)) return (moment) => padded(value(moment) % 100, 2);
  return (moment) => padded(value(moment), width);
}

function patternWriter(pattern: Pattern): Formatter {
  const formatFixed = fixedWidthFormatter(pattern);
  if (formatFixed) return (zone, epochMs) => formatFixed(toWall(zone, epochMs));
  const { prefix, fields } = pattern;
  const writers = fields.map((field) => ({ write: fieldWriter(field), suffix: field.suffix }));
  return (zone, epochMs, nanos = 0) => {
    const wallMs = toWall(zone, epochMs);
    const moment: Moment = { zone, epochMs, nanos, wallMs, fields: fieldsOf(wallMs) };
    let result = prefix;
    for (const { write, suffix } of writers) result += write(moment) + suffix;
    return result;
  };
}

/**
 * Returns a formatter for the week year and the week number, such as `2025-01`. Weeks start on the ISO weekday
 * `firstDay`, and week 1 is the first week with four days in the year.
 */
export function yearAndWeekFormatter(firstDay: number, separator: string): Formatter {
  const rule: WeekRule = { weekStartsOn: firstDay, firstWeekContainsDate: 4 };
  return (zone, epochMs) => {
    const wallMs = toWall(zone, epochMs);
    return padded(weekYearOf(wallMs, rule), 4) + separator + padded(weekOf(wallMs, rule), 2);
  };
}

/** Formats a time as `yyyy-MM-dd HH:mm:ss`, with a fraction of 3, 6 or 9 digits unless that is zero. */
export function formatInstant(zone: Zone, time: Date): string {
  const [epochMs, finer] = [time.getTime(), digitsBelowMs(nanosOf(time))];
  const pattern = epochMs % 1000 === 0 && finer === '' ? 'yyyy-MM-dd HH:mm:ss' : 'yyyy-MM-dd HH:mm:ss.SSS';
  return formatterFor(pattern)(zone, epochMs) + finer;
}
