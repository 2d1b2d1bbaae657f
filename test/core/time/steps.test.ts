import fc from 'fast-check';
import type { Temporal } from 'temporal-polyfill';
import { render } from 'timemacro';
import { describe, expect, test } from 'vitest';
import { nearClockChange, zoned } from '../../support/clock-changes.js';
import { at, cases, fails } from '../../support/run.js';

const ISO = 'yyyy-MM-dd HH:mm:ss.SSSXXX';
const epochOf = (steps: string, epochMs: number, timeZone: string) =>
  Number(render(`$<timestamp(${steps})>`, at(epochMs, timeZone)));

const DURATIONS = {
  SECOND: { seconds: 1 },
  MINUTE: { minutes: 1 },
  HOUR: { hours: 1 },
  DAY: { days: 1 },
  WEEK: { weeks: 1 },
  MONTH: { months: 1 },
  QUARTER: { months: 3 },
  YEAR: { years: 1 },
};
type Unit = keyof typeof DURATIONS;
const times = (unit: Unit, count: number) =>
  Object.fromEntries(Object.entries(DURATIONS[unit]).map(([key, size]) => [key, size * count]));

/** Temporal's own answer, with the one exception: a calendar shift moves back where that alone keeps the date. */
function shifted(start: Temporal.ZonedDateTime, unit: Unit, count: number): Temporal.ZonedDateTime {
  const result = start.add(times(unit, count));
  if (['SECOND', 'MINUTE', 'HOUR'].includes(unit)) return result;
  const wall = start.toPlainDateTime().add(times(unit, count));
  const earlier = wall.toZonedDateTime(start.timeZoneId, { disambiguation: 'earlier' });
  return result.day !== wall.day && earlier.day === wall.day ? earlier : result;
}

const FIRST_DAYS = {
  DAY: (date) => date,
  WEEK: (date) => date.subtract({ days: date.dayOfWeek - 1 }),
  US_WEEK: (date) => date.subtract({ days: date.dayOfWeek % 7 }),
  MONTH: (date) => date.with({ day: 1 }),
  QUARTER: (date) => date.with({ month: date.month - ((date.month - 1) % 3), day: 1 }),
  YEAR: (date) => date.with({ month: 1, day: 1 }),
} satisfies Record<string, (date: Temporal.PlainDate) => Temporal.PlainDate>;
const keysOf = <Table extends object>(table: Table) =>
  fc.constantFrom(...(Object.keys(table) as (keyof Table & string)[]));

describe('around real clock changes', () => {
  test('a shift from or onto a change agrees with Temporal', () => {
    const property = fc.property(
      nearClockChange,
      keysOf(DURATIONS),
      fc.integer({ min: -3, max: 3 }),
      fc.boolean(),
      (near, unit, count, lands) => {
        const start = zoned(near.epochMs, near.timeZone)
          .add(times(unit, lands ? -count : 0))
          .add({ minutes: lands ? -30 : 0 });
        expect(epochOf(`${count}, ${unit}`, start.epochMilliseconds, near.timeZone)).toBe(
          shifted(start, unit, count).epochMilliseconds,
        );
      },
    );
    fc.assert(property, { numRuns: 3_000 });
  });

  test("a period runs from Temporal's start of its first day to just before the next period's", () => {
    const property = fc.property(nearClockChange, keysOf(FIRST_DAYS), ({ epochMs, timeZone }, unit) => {
      const first = FIRST_DAYS[unit](zoned(epochMs, timeZone).toPlainDate());
      const next = first.add(DURATIONS[unit === 'US_WEEK' ? 'WEEK' : unit]);
      expect(epochOf(`startOf(${unit})`, epochMs, timeZone)).toBe(first.toZonedDateTime(timeZone).epochMilliseconds);
      expect(epochOf(`endOf(${unit})`, epochMs, timeZone)).toBe(next.toZonedDateTime(timeZone).epochMilliseconds - 1);
    });
    fc.assert(property, { numRuns: 2_000 });
  });

  test("an hour starts where Temporal's does, wherever that is not after the instant", () => {
    const property = fc.property(nearClockChange, ({ epochMs, timeZone }) => {
      const start = zoned(epochMs, timeZone).round({ smallestUnit: 'hour', roundingMode: 'floor' }).epochMilliseconds;
      fc.pre(start <= epochMs);
      expect(epochOf('startOf(HOUR)', epochMs, timeZone)).toBe(start);
    });
    fc.assert(property, { numRuns: 1_000 });
  });

  test('an hour, minute or second holds its instant, and the next one starts right after it', () => {
    const property = fc.property(
      nearClockChange,
      fc.constantFrom('HOUR', 'MINUTE', 'SECOND'),
      ({ epochMs, timeZone }, unit) => {
        const [start, end] = [
          epochOf(`startOf(${unit})`, epochMs, timeZone),
          epochOf(`endOf(${unit})`, epochMs, timeZone),
        ];
        expect(start).toBeLessThanOrEqual(epochMs);
        expect(end).toBeGreaterThanOrEqual(epochMs);
        expect(epochOf(`startOf(${unit})`, end, timeZone)).toBe(start);
        expect(epochOf(`startOf(${unit})`, end + 1, timeZone)).not.toBe(start);
      },
    );
    fc.assert(property, { numRuns: 1_000 });
  });
});

describe('consecutive windows have no gap or overlap for a year', () => {
  const zones = fc.constantFrom(
    'America/New_York',
    'America/Sao_Paulo',
    'America/Havana',
    'Europe/Berlin',
    'America/Nuuk',
  );
  const start = fc.tuple(zones, fc.integer({ min: 2015, max: 2024 }), fc.integer({ min: 0, max: 1_439 }));

  function expectTiling(pattern: string, unit: string, timeZone: string, runs: number[]): void {
    const starts = runs.map((run) => epochOf(`dateformat(${pattern}, -1, ${unit})`, run, timeZone));
    const ends = runs.map((run) => epochOf(`dateformat(${pattern})`, run, timeZone));
    expect(starts.slice(1)).toEqual(ends.slice(0, -1));
    expect(new Set(ends).size).toBe(runs.length);
  }

  test('hourly', () => {
    const property = fc.property(start, ([timeZone, year, minute]) => {
      const runs = Array.from({ length: 8_760 }, (_, hour) => Date.UTC(year, 0, 1, hour, minute));
      expectTiling('yyyyMMddHH', 'HOUR', timeZone, runs);
    });
    fc.assert(property, { numRuns: 8 });
  });

  test('daily', () => {
    const property = fc.property(start, ([timeZone, year, minute]) => {
      const first = zoned(Date.UTC(year, 0, 1, 0, minute), timeZone);
      const runs = Array.from({ length: 366 }, (_, day) => shifted(first, 'DAY', day).epochMilliseconds);
      expectTiling('yyyyMMdd', 'DAY', timeZone, runs);
    });
    fc.assert(property, { numRuns: 30 });
  });
});

describe('named clock changes', () => {
  const step = (steps: string) => `$<dateformat(${ISO}, ${steps})>`;
  describe('New York skips 02:00 on 2024-03-10 and repeats 01:00 on 2024-11-03', () =>
    cases([
      [step('-1, DAY'), '2024-03-10 03:30:00.000-04:00', at('2024-03-11 02:30', 'America/New_York')],
      [step('-24, HOUR'), '2024-03-10 01:30:00.000-05:00', at('2024-03-11 02:30', 'America/New_York')],
      [step('-1, DAY'), '2024-11-03 01:30:00.000-04:00', at('2024-11-04 01:30', 'America/New_York')],
      [step('0, DAY'), '2024-11-03 01:30:00.000-05:00', at('2024-11-03T06:30Z', 'America/New_York')],
      [step('startOf(HOUR)'), '2024-11-03 01:00:00.000-05:00', at('2024-11-03T06:30Z', 'America/New_York')],
    ]));
  describe('Nuuk skips 23:00 on 2024-03-30', () =>
    cases([[step('-1, DAY'), '2024-03-30 22:30:00.000-02:00', at('2024-03-31 23:30', 'America/Nuuk')]]));
  describe('Apia skips 2011-12-30', () =>
    cases([
      [step('-1, DAY'), '2011-12-31 09:00:00.000+14:00', at('2011-12-31 09:00', 'Pacific/Apia')],
      [step('endOf(DAY)'), '2011-12-29 23:59:59.999-10:00', at('2011-12-29 09:00', 'Pacific/Apia')],
    ]));
  describe('São Paulo skips midnight on 2018-11-04', () =>
    cases([[step('startOf(DAY)'), '2018-11-04 01:00:00.000-02:00', at('2018-11-04 09:00', 'America/Sao_Paulo')]]));
  describe('Chatham skips from 02:45 to 03:45 on 2024-09-29', () =>
    cases([[step('startOf(HOUR)'), '2024-09-29 03:45:00.000+13:45', at('2024-09-29 03:50', 'Pacific/Chatham')]]));
  describe('Boa Vista had summer time for one week in 2000', () =>
    cases([[step('0, DAY'), '2000-10-11 09:00:00.000-03:00', at('2000-10-11T12:00Z', 'America/Boa_Vista')]]));
});

describe('the years 1 to 9999', () =>
  cases([
    ['$<cyctime>', '0001-01-01 00:00:00', at('0001-01-01', 'America/New_York')],
    ['$<dateformat(yyyy-MM-dd, -1, MONTH)>', '0004-02-29', at('0004-03-31', 'UTC')],
    ['$<dateformat(yyyy-MM-dd HH:mm:ss, endOf(YEAR))>', '9999-12-31 23:59:59', at('9999-06-01')],
    ['$<timestamp(-1, SECOND)>', fails('value', '1 to 9999'), at('0001-01-01', 'UTC')],
    ['$<yyyymmdd+1>', fails('value', 'outside the years'), at('9999-12-31')],
    ['$<timestamp(9007199254740991, HOUR, -9007199254740991, HOUR)>', fails('value', 'outside the years')],
    ['$<dateformat(yyyy, 99999999999999999999, MONTH)>', fails('value', 'outside the years')],
    ['$<unixtime()>', '-1', at(-1, 'UTC')],
  ]));
