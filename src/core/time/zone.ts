// Time zones, and the conversion between instants and wall times, in which clock changes make gaps and repeats.

import { badOption, orNothing, quote, suggest } from '../errors/index.js';
import { Cache, memoize } from '../util/cache.js';
import { firstWhere } from '../util/lists.js';
import { formatOffset, parseOffset } from './offset.js';
import { DAY_MS, dayNumber, floorTo, isInRange, MINUTE_MS, outOfRange, SECOND_MS } from './wall.js';

export interface Zone {
  /** The name as the caller wrote it. */
  readonly name: string;
  /** The canonical IANA name. Absent for UTC and for a fixed offset. */
  readonly id?: string;
  offsetMsAt(epochMs: number): number;
  /** Returns the zone's name at an instant: `EDT` for `z`, and `Eastern Daylight Time` for `zzzz`. */
  labelAt(epochMs: number, style: 'z' | 'zzzz'): string;
}

/** Offsets are cached for intervals of this length. No zone has changed its clocks twice within three days. */
const INTERVAL_MS = 3 * DAY_MS;
/** No zone changed its offset before 1800, so earlier times use the offset of that year. */
const EARLIEST_ASKED_MS = Date.UTC(1800, 0, 1);

interface OffsetInterval {
  readonly startMs: number;
  /** When the offset `after` takes over from `before`. */
  readonly changeMs: number;
  readonly before: number;
  readonly after: number;
}

const NO_INTERVAL: OffsetInterval = { startMs: Number.NEGATIVE_INFINITY, changeMs: 0, before: 0, after: 0 };
const covers = ({ startMs }: OffsetInterval, epochMs: number) => epochMs >= startMs && epochMs < startMs + INTERVAL_MS;

/** Returns the instant at which the offset changes between `fromMs` and `toMs`. Clocks change on whole seconds. */
export function changeBetween(zone: Pick<Zone, 'offsetMsAt'>, fromMs: number, toMs: number): number {
  const [before, firstMs] = [zone.offsetMsAt(fromMs), floorTo(fromMs, SECOND_MS)];
  const hasChanged = (seconds: number) => zone.offsetMsAt(firstMs + seconds * SECOND_MS) !== before;
  return firstMs + firstWhere(1, Math.floor((toMs - firstMs) / SECOND_MS) - 1, hasChanged) * SECOND_MS;
}

/** All zones share these caches, which hold about 800 years of offsets in total. */
const intervals = new Cache<number, OffsetInterval>(100_000);
const labels = new Cache<string, string>(10_000);

/** The data that is shared by all names of one zone, such as `Asia/Tokyo` and `asia/tokyo`. */
interface KnownZone {
  /** A number below `MOST_ZONES`, which is part of the zone's integer cache keys. */
  readonly serial: number;
  readonly formatter: Intl.DateTimeFormat;
}

const known = new Map<string, KnownZone>();
const MOST_ZONES = 1024;

class NamedZone implements Zone {
  readonly id: string;
  private readonly known: KnownZone;
  /** The two intervals that were used last. One render looks up the same intervals several times. */
  private latest = NO_INTERVAL;
  private earlier = NO_INTERVAL;

  constructor(
    readonly name: string,
    formatter: Intl.DateTimeFormat,
  ) {
    this.id = formatter.resolvedOptions().timeZone;
    this.known = known.get(this.id) ?? { serial: known.size, formatter };
    known.set(this.id, this.known);
  }

  offsetMsAt(epochMs: number): number {
    const { latest, earlier } = this;
    if (!covers(latest, epochMs)) {
      this.latest = covers(earlier, epochMs) ? earlier : this.intervalAt(epochMs);
      this.earlier = latest;
    }
    return epochMs < this.latest.changeMs ? this.latest.before : this.latest.after;
  }

  labelAt(epochMs: number, style: 'z' | 'zzzz'): string {
    const labelOf = (ms: number) => {
      const key = `${this.id} ${style} ${ms}`;
      // Engines differ on whether GMT is written with its zero offset.
      return labels.get(key) ?? labels.set(key, this.queryLabel(ms, style).replace(/^GMT\+(0|00:00)$/, 'GMT'));
    };
    const startMs = floorTo(epochMs, INTERVAL_MS);
    const label = labelOf(startMs);
    return label === labelOf(startMs + INTERVAL_MS) ? label : labelOf(floorTo(epochMs, MINUTE_MS));
  }

  private intervalAt(epochMs: number): OffsetInterval {
    const index = Math.floor(epochMs / INTERVAL_MS);
    return intervals.get(this.keyOf(index)) ?? intervals.set(this.keyOf(index), this.queryInterval(index));
  }

  private keyOf(index: number): number {
    return (index * MOST_ZONES + this.known.serial) | 0;
  }

  private queryInterval(index: number): OffsetInterval {
    const offsetMsAt = (epochMs: number) => {
      const text = this.known.formatter.format(Math.max(epochMs, EARLIEST_ASKED_MS));
      return parseOffset(text.slice(text.indexOf('GMT') + 'GMT'.length) || 'Z') as number;
    };
    const [startMs, endMs] = [index * INTERVAL_MS, (index + 1) * INTERVAL_MS];
    const before = intervals.get(this.keyOf(index - 1))?.after ?? offsetMsAt(startMs);
    const after = intervals.get(this.keyOf(index + 1))?.before ?? offsetMsAt(endMs);
    const changeMs = before === after ? endMs : changeBetween({ offsetMsAt }, startMs, endMs);
    return { startMs, changeMs, before, after };
  }

  private queryLabel(epochMs: number, style: string): string {
    const formatter = zoneNameFormatter(this.id, style === 'z' ? 'short' : 'long');
    return formatter.formatToParts(Math.max(epochMs, EARLIEST_ASKED_MS)).at(-1)?.value as string;
  }
}

function fixedZone(name: string, offsetMs: number, labels?: Record<'z' | 'zzzz', string>): Zone {
  const labelAt: Zone['labelAt'] = (_, style) => labels?.[style] ?? `GMT${formatOffset(offsetMs)}`;
  return { name, offsetMsAt: () => offsetMs, labelAt };
}

/**
 * The zone that a dry run uses if no time zone was given. Its offset is -01:00, because any guard that accepts a `+`
 * also accepts a `-`. So the sample offset causes no error that a real zone would not cause.
 */
export const UNKNOWN_ZONE = fixedZone('an unknown zone', -60 * MINUTE_MS);

/**
 * Matches abbreviations, which are refused: `CST` is China, Chicago or Cuba, and `EST` has no summer time. The
 * exceptions are IANA names with one meaning.
 */
const ABBREVIATION = /^(?!GMT|UCT|CET|EET|MET|WET)[a-z]{2}t$/i;
export const ZONE_EXAMPLES = 'Use an IANA name such as "Asia/Shanghai", "UTC", or an offset such as "+08:00".';

export const zoneNames = () => [...new Set(['UTC', ...Intl.supportedValuesOf('timeZone')])];

/** Returns a formatter whose text ends in the zone's name or offset. */
function zoneNameFormatter(timeZone: string, timeZoneName: 'short' | 'long' | 'longOffset'): Intl.DateTimeFormat {
  return new Intl.DateTimeFormat('en-US', { timeZone, second: 'numeric', timeZoneName });
}

/** Returns the zone for an IANA name, `UTC`, or an offset such as `+08:00` or `GMT+8`. */
export const zoneNamed = memoize(20_000, (written): Zone => {
  const name = written.trim();
  if (/^(UTC|Z)$/i.test(name)) return fixedZone(name, 0, { z: 'UTC', zzzz: 'Coordinated Universal Time' });
  const offsetMs = parseOffset(name.replace(/^(UTC|GMT) ?/i, ''));
  if (offsetMs !== undefined) return fixedZone(name, offsetMs);
  if (/^[+-]/.test(name)) throw badOption(`${quote(name)} is not an offset from UTC.`, ZONE_EXAMPLES);
  if (ABBREVIATION.test(name)) throw badOption(`The time zone ${quote(name)} is ambiguous.`, ZONE_EXAMPLES);
  const formatter = orNothing(() => zoneNameFormatter(name, 'longOffset'));
  if (formatter) return new NamedZone(name, formatter);
  throw badOption(`${quote(name)} is not a time zone.`, suggest(name, zoneNames(), ZONE_EXAMPLES));
});

/** Returns the wall time of an instant. Throws if its date in `zone` is outside the years 1 to 9999. */
export function toWall(zone: Zone, epochMs: number): number {
  const wallMs = isInRange(epochMs, DAY_MS) ? epochMs + zone.offsetMsAt(epochMs) : Number.NaN;
  if (!isInRange(wallMs)) throw outOfRange();
  return wallMs;
}

/**
 * Picks the instant for a wall time in a gap. If clocks skip from 02:00 to 03:00, then for 02:30 `backMs` is the
 * instant of 01:30, and `forwardMs` is the instant of 03:30.
 */
type GapRule = (backMs: number, forwardMs: number, zone: Zone, wallMs: number) => number;

const moveForward: GapRule = (_, forwardMs) => forwardMs;

/** Moves forward, unless only moving back keeps the date. A shift to yesterday therefore never gives today. */
export const keepDate: GapRule = (backMs, forwardMs, zone, wallMs) => {
  const isOnDate = (epochMs: number) => dayNumber(epochMs + zone.offsetMsAt(epochMs)) === dayNumber(wallMs);
  return !isOnDate(forwardMs) && isOnDate(backMs) ? backMs : forwardMs;
};

export const endOfGap: GapRule = (backMs, forwardMs, zone) => changeBetween(zone, backMs, forwardMs);

/** Returns the instant at which `zone` shows `wallMs`. In a repeated hour, this is the earlier instant. */
export function toInstant(zone: Zone, wallMs: number, inGap: GapRule = moveForward): number {
  const before = zone.offsetMsAt(wallMs - DAY_MS);
  if (zone.offsetMsAt(wallMs - before) === before) return wallMs - before;
  const after = zone.offsetMsAt(wallMs + DAY_MS);
  if (zone.offsetMsAt(wallMs - after) === after) return wallMs - after;
  return inGap(wallMs - after, wallMs - before, zone, wallMs);
}

/**
 * Returns the instant for `wallMs`, using the UTC offset of `nearMs` if possible. When daylight saving repeats an hour,
 * the second occurrence of 01:30 therefore rounds down to the second occurrence of 01:00.
 */
export function toInstantNear(zone: Zone, wallMs: number, nearMs: number): number {
  const offsetMs = zone.offsetMsAt(nearMs);
  return zone.offsetMsAt(wallMs - offsetMs) === offsetMs ? wallMs - offsetMs : toInstant(zone, wallMs, endOfGap);
}

/** Returns true if `zone` shows this instant's wall time twice, because its clocks are set back. */
export function isRepeated(zone: Zone, epochMs: number): boolean {
  const offsetMs = zone.offsetMsAt(epochMs);
  const others = [zone.offsetMsAt(epochMs - DAY_MS), zone.offsetMsAt(epochMs + DAY_MS)];
  return others.some((other) => other !== offsetMs && zone.offsetMsAt(epochMs + offsetMs - other) === other);
}
