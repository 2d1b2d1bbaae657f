import type { Day } from 'date-fns';
import { Fault } from '../../errors/index.js';
import { remember } from '../../util/cache.js';
import { toWall } from '../instant.js';
import { formatOffset } from '../offset.js';
import { DAY_MS, fieldsOf } from '../wall.js';
import { UNKNOWN_ZONE, type Zone } from '../zone.js';
import { LETTERS, type Moment, type WeekRule, weekOf, weekYearOf } from './letters.js';
import { type Pattern, parsePattern } from './pattern.js';
import { stencilFor } from './stencil.js';

type Formatter = (zone: Zone, epochMs: number) => string;

/** Prepares a Java pattern, once, for printing. */
export const formatterFor = remember(20_000, (text): Formatter => {
  const pattern = parsePattern(text);
  const [write, { literalOffsetMs }] = [writerOf(pattern), pattern];
  if (literalOffsetMs === undefined) return write;
  return (zone, epochMs) => {
    const written = write(zone, epochMs);
    checkLiteralOffset(literalOffsetMs, zone, epochMs);
    return written;
  };
});

/** The offset must hold all year, or a job that passes its tests in winter would be an hour off in summer. */
function checkLiteralOffset(offsetMs: number, zone: Zone, epochMs: number): void {
  const holdsIn = (season: number) => zone.offsetMsAt(epochMs + season * 91 * DAY_MS) === offsetMs;
  if (zone === UNKNOWN_ZONE || [-2, -1, 1, 2, 0].every(holdsIn)) return;
  const name = offsetMs === 0 ? 'UTC' : formatOffset(offsetMs);
  const hint = `Add the step zone(${name}), as in $<dateformat(…, zone(${name}))>, or write XXX for the zone's own offset.`;
  throw new Fault('pattern', `The pattern's literal text says ${name}, but the time is in another zone.`, hint);
}

function writerOf(pattern: Pattern): Formatter {
  const stencil = stencilFor(pattern);
  if (stencil) return (zone, epochMs) => stencil(toWall(zone, epochMs));
  const { prefix, fields } = pattern;
  const writers = fields.map(({ letter, width, followsSeconds, suffix }) => ({
    write: LETTERS[letter].writer(width, followsSeconds),
    suffix,
  }));
  return (zone, epochMs) => {
    const wallMs = toWall(zone, epochMs);
    const moment: Moment = { zone, epochMs, wallMs, fields: fieldsOf(wallMs) };
    let result = prefix;
    for (const { write, suffix } of writers) result += write(moment) + suffix;
    return result;
  };
}

/** The week's own year and its number, where weeks start on ISO day `firstDay` and week 1 is the first with four days. */
export function yearAndWeekFormatter(firstDay: number, separator: string): Formatter {
  const rule: WeekRule = { weekStartsOn: (firstDay % 7) as Day, firstWeekContainsDate: 4 };
  return (zone, epochMs) => {
    const wallMs = toWall(zone, epochMs);
    return (
      String(weekYearOf(wallMs, rule)).padStart(4, '0') + separator + String(weekOf(wallMs, rule)).padStart(2, '0')
    );
  };
}

/** How a Date prints: `yyyy-MM-dd HH:mm:ss`, with `.SSS` unless that is zero. */
export function formatInstant(zone: Zone, epochMs: number): string {
  return formatterFor(epochMs % 1000 === 0 ? 'yyyy-MM-dd HH:mm:ss' : 'yyyy-MM-dd HH:mm:ss.SSS')(zone, epochMs);
}
