// Times among the values.

import { badValue } from '../errors/index.js';
import { instantOf, parseTimeText, readEpochMs } from '../time/time-text.js';
import type { Zone } from '../time/zone.js';
import { isValidDate, wrongKind } from './kinds.js';

/** The instant in a parameter: a Date, epoch milliseconds, or text. */
export function toEpochMs(value: unknown, zone: Zone): number {
  if (isValidDate(value)) return value.getTime();
  if (Number.isFinite(value) || typeof value === 'bigint') return readEpochMs(Number(value), 'value');
  const reading = typeof value === 'string' ? parseTimeText(value) : undefined;
  if (reading !== undefined) return instantOf(reading, zone);
  const hint =
    'Give a Date, epoch milliseconds as a number, or a real date that starts with its year, such as 2017-10-16.';
  throw typeof value === 'string' ? badValue('The text is not a time.', hint) : wrongKind('a time', value, hint);
}

/** A Date from `datetime(zone(…))` carries that zone, to be written in. */
const OWN_ZONE = Symbol.for('timemacro.zone');

export function dateIn(zone: Zone, epochMs: number): Date {
  return Object.defineProperty(new Date(epochMs), OWN_ZONE, { value: zone });
}

/** What knows the zone of a render. It is asked only where a value is a Date. */
export interface Zoned {
  zone(): Zone;
  dataZone(): Zone;
}

export function zoneFor(date: Date, render: Zoned): Zone {
  return (date as { [OWN_ZONE]?: Zone })[OWN_ZONE] ?? render.dataZone();
}
