// What counts as a time, and that a time keeps its digits and its zone. `npm run typecheck` checks the types here.
import dayjs from 'dayjs';
import fc from 'fast-check';
import { DateTime } from 'luxon';
import moment from 'moment';
import { Temporal } from 'temporal-polyfill';
import { backfill, compile, type Options, render, renderConfig, type Time, windowOf } from 'timemacro';
import { describe, expect, test } from 'vitest';
import { anyInstant, ZONES } from '../support/clock-changes.js';
import { cases, errorOf, expectResult, fails, RUN } from '../support/run.js';

const OSLO = { timeZone: 'Europe/Oslo', clock: '2024-03-05 12:00' } as const;

describe('a time keeps its digits below the millisecond, and writes the fewest that lose nothing', () => {
  const withX = (fraction: string) => ({ params: { x: `2024-03-01 10:00:00.${fraction}+00` } });
  cases(
    [
      ['$<datetime(from(x))>', '2024-03-01 10:00:00.120', withX('120000')],
      ['$<datetime(from(x))>', '2024-03-01 10:00:00.123400', withX('1234')],
      ['$<datetime(from(x))>', '2024-03-01 10:00:00.000000001', withX('000000001')],
      ['$<datetime(from(x), -1, MONTH, 2, HOUR)>', '2024-02-01 12:00:00.123456', withX('123456')],
      ['$<window.start>', '2024-03-01 10:00:00.123456', { window: { since: '2024-03-01 10:00:00.123456+00' } }],
      [
        '$<window.end>',
        '2024-03-01 10:00:00.123456',
        { window: { since: '2024-03-01 10:00:00.123455+00', until: '2024-03-01 10:00:00.123456+00' } },
      ],
    ],
    { ...OSLO, timeZone: 'UTC' },
  );
});

describe('a time keeps its zone', () => {
  test('a Date from a zone step, as a parameter of render or of compile', () => {
    const params = { t: renderConfig('$<datetime(zone(Asia/Tokyo))>', OSLO) };
    const texts = [render('${t}', { ...OSLO, params }), compile('${t}', { params }).render(OSLO)];
    expect(texts).toEqual(['2024-03-05 20:00:00', '2024-03-05 20:00:00']);
  });

  cases(
    [
      [
        "$<for h in dates(yyyy-MM-dd HH, -1, 0, HOUR, zone(UTC)) join ' '>$<datetime(from(h), zone(UTC))>$<endfor>",
        '2024-03-05 10:00:00 2024-03-05 11:00:00',
      ],
      ['$<for d in dates(yyyyMMdd, 0, 0, DAY, zone(UTC))>$<timestamp(from(d))>$<endfor>', `${Date.UTC(2024, 2, 5)}`],
    ],
    { ...OSLO, clock: '2024-03-05 12:20' },
  );
});

describe('the same instant as a clock, a bound and a parameter', () => {
  const UTC = '2024-03-01T09:00:00.000Z';
  const [IN_UTC, IN_OSLO] = ['2024-03-01 09:00:00', '2024-03-01 10:00:00'];
  test.each<[string, Time]>([
    ['Temporal.Instant', Temporal.Instant.from(UTC)],
    ['Temporal.ZonedDateTime', Temporal.Instant.from(UTC).toZonedDateTimeISO('Asia/Tokyo')],
    ['Temporal.PlainDateTime', Temporal.PlainDateTime.from('2024-03-01T10:00')],
    ['Luxon', DateTime.fromISO(UTC, { zone: 'America/New_York' })],
    ['Day.js', dayjs(UTC)],
    ['Moment', moment(UTC)],
    ['text with a zone in brackets', '2024-03-01T10:00:00+01:00[Europe/Oslo]'],
    ['a bigint', BigInt(Date.parse(UTC))],
    ['13 digits of text', String(Date.parse(UTC))],
  ])('%s', (_, time) => {
    expect([
      render('$<datetime(zone(UTC))>', { ...OSLO, clock: time }),
      render('$<datetime(zone(UTC))>', { ...OSLO, clock: () => time }),
      windowOf({ ...OSLO, window: { since: time } }).since,
      windowOf({ ...OSLO, window: { since: '2024-01-01', until: time } }).until,
      render('$<datetime(from(t), zone(UTC))>', { ...OSLO, params: { t: time } }),
      compile('$<datetime(from(t), zone(UTC))>', { params: { t: time } }).render(OSLO),
      render('${t}', { ...OSLO, define: { t: 'datetime()' }, params: { t: time } }),
    ]).toEqual([IN_UTC, IN_UTC, UTC, UTC, IN_UTC, IN_UTC, IN_OSLO]);
  });

  cases(
    [
      ['${t}', IN_OSLO, { params: { t: DateTime.fromISO(UTC, { zone: 'Asia/Tokyo' }) } }],
      ['${row.t}', IN_OSLO, { params: { row: { t: dayjs(UTC) } } }],
      ['$<for t in ts>${t}$<endfor>', IN_OSLO, { params: { ts: [moment(UTC)] } }],
      [
        '${t}',
        '2024-03-01 10:00:00.123456789',
        { params: { t: Temporal.Instant.from('2024-03-01T09:00:00.123456789Z') } },
      ],
      ['${day}', '2024-03-01', { params: { day: Temporal.PlainDate.from('2024-03-01') } }],
      ['${id}', '1709283600000', { params: { id: '1709283600000' } }],
    ],
    OSLO,
  );

  test.each<[string, Time]>([
    ['an invalid Luxon value', DateTime.fromISO('2024-02-30')],
    ['an invalid Day.js value', dayjs('soon')],
    ['an invalid Moment value', moment.invalid()],
    ['a duration', Temporal.Duration.from({ days: 1 })],
  ])('%s is no time', (_, time) => {
    expect([
      errorOf(() => render('$<yyyymmdd>', { ...OSLO, clock: time })).code,
      errorOf(() => windowOf({ ...OSLO, window: { since: time } })).code,
      errorOf(() => render('$<datetime(from(t))>', { ...OSLO, params: { t: time } })).code,
      errorOf(() => render('${t}', { ...OSLO, params: { t: time } })).code,
      errorOf(() => render('${t}', { ...OSLO, define: { t: 'yyyymmdd' }, params: { t: time } })).code,
    ]).toEqual(['options', 'options', 'value', 'value', 'value']);
  });

  test('an object that has no toJSON does not compile as a time', () => {
    // @ts-expect-error
    expect(errorOf(() => render('$<yyyy>', { ...OSLO, clock: { year: 2024 } })).code).toBe('options');
  });
});

describe('a month is its start, but only in from and in definitions', () => {
  const START = '$<dateformat(yyyy-MM-dd HH:mm, from(m))>';
  cases([
    [START, '2024-02-01 00:00', { params: { m: '2024-02' } }],
    [START, '2024-02-01 00:00', { params: { m: '202402' } }],
    [START, fails('value', 'not a time'), { params: { m: '240201' } }],
    [START, fails('value', 'not a time'), { params: { m: '189912' } }],
  ]);

  test('a clock is no month', () => {
    expectResult(() => render('$<yyyy>', { ...RUN, clock: '2024-02' }), fails('options', 'not a valid time'));
  });
});

test('a time gives the same text through every route', () => {
  const fractions = fc.constantFrom('', '456', '000001', '999999');
  const ownZones = fc.option(fc.constantFrom(...ZONES));
  const property = fc.property(anyInstant, fractions, ownZones, ({ timeZone, epochMs }, belowMs, ownZone) => {
    const clock = new Date(epochMs).toISOString().replace('Z', `${belowMs}Z`);
    const job: Options = { timeZone, clock };
    const macro = ownZone ? `datetime(zone(${ownZone}))` : 'datetime()';
    const text = render(`$<${macro}>`, job);
    const t = renderConfig(`$<${macro}>`, job);
    // A schedule fires on whole milliseconds, so a run carries every digit in its window.
    const [run] = backfill({ timeZone, window: { since: clock, until: epochMs + 3_600_000 }, every: '1 hour' });
    const routes = {
      parameter: render('${t}', { timeZone, params: { t } }),
      compiledDefault: compile('${t}', { params: { t } }).render({ timeZone }),
      loopItem: render('$<for t in times>${t}$<endfor>', { timeZone, params: { times: [t] } }),
      definedDefault: render('${t}', { ...job, define: { t: macro } }),
      definedAndGiven: render('${t}', { timeZone, define: { t: macro }, params: { t: clock } }),
      config: renderConfig({ note: 'at ${t}' }, { timeZone, params: { t } }).note.slice('at '.length),
      runAsJson: render(`$<${macro}>`, { timeZone, clock: windowOf(JSON.parse(JSON.stringify(run))).since }),
    };
    const wallTime = Temporal.Instant.from(clock)
      .toZonedDateTimeISO(ownZone ?? timeZone)
      .toPlainDateTime();
    expect(Temporal.PlainDateTime.from(text).toString()).toBe(wallTime.toString());
    expect(routes).toEqual(Object.fromEntries(Object.keys(routes).map((route) => [route, text])));
  });
  fc.assert(property, { numRuns: 200 });
});
