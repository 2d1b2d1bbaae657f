// Reads parameter values as times, and chooses the time zone in which a Date is printed.

import { badValue } from '../errors/index.js';
import { instantOf, parseTimeText, readEpochMs } from '../time/time-text.js';
import type { Zone } from '../time/zone.js';
import { isValidDate, wrongKind } from './kinds.js';

/** Converts a Date, epoch milliseconds or date text to epoch milliseconds. */
export function toEpochMs(value: unknown, zone: Zone): number {
  if (isValidDate(value)) return value.getTime();
  if (Number.isFinite(value) || typeof value === 'bigint') return readEpochMs(Number(value), 'value');
  const reading = typeof value === 'string' ? parseTimeText(value) : undefined;
  if (reading !== undefined) return instantOf(reading, zone);
  const hint =
    'Give a Date, epoch milliseconds as a number, or a real date that starts with its year, such as 2017-10-16.';
  throw typeof value === 'string' ? badValue('The text is not a time.', hint) : wrongKind('a time', value, hint);
}

/** The key under which a Date from `datetime(zone(…))` stores the zone in which it is printed. */
const OWN_ZONE = Symbol.for('timemacro.zone');

export function dateIn(zone: Zone, epochMs: number): Date {
  return Object.defineProperty(new Date(epochMs), OWN_ZONE, { value: zone });
}

/** Supplies the time zones of a render. It is called only for dates, so other values need no zone. */
export interface ZoneSource {
  zone(): Zone;
  dataZone(): Zone;
}

export function zoneFor(date: Date, zones: ZoneSource): Zone {
  return (date as { [OWN_ZONE]?: Zone })[OWN_ZONE] ?? zones.dataZone();
}
