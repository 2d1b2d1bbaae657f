import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import {
  backfill,
  check,
  compile,
  forEachRow,
  type Options,
  render,
  renderConfig,
  renderSql,
  type Schedule,
  type Scheduler,
  systemClock,
  windowOf,
} from 'timemacro';
import { describe, expect, test } from 'vitest';
import { nearClockChange, zoned } from '../support/clock-changes.js';
import { at, cases, errorOf, fails, RUN } from '../support/run.js';

const WINDOW = '$<window.start> to $<window.end>';
const [MINUTE_MS, DAY_MS] = [60_000, 86_400_000];
const timesOf = (runs: Iterable<{ clock: () => unknown }>) => Array.from(runs, ({ clock }) => Number(clock()));

describe('a window', () => {
  cases([
    [
      WINDOW,
      '2024-03-01 02:30:00 to 2024-03-04 02:30:00',
      { ...at('2024-03-05 02:29:59.999'), schedule: '30 2 * * mon-FRI' },
    ],
    [
      WINDOW,
      '2024-03-04 02:30:00 to 2024-03-05 02:30:00',
      { clock: '2024-03-05 02:30', schedule: ' 0 30 2 ? * 2-6\r\n' },
    ],
    [WINDOW, '2017-10-15 00:00:00 to 2017-10-16 00:00:00', { schedule: '@DAILY' }],
    [WINDOW, '2017-08-31 00:00:00 to 2017-09-30 00:00:00', { schedule: { every: '1 month', from: '9999-01-31' } }],
    [
      WINDOW,
      '2017-10-12 10:00:00 to 2017-10-13 10:00:00',
      { schedule: { every: '1 workday', from: '0001-01-06 10:00' } },
    ],
    [
      WINDOW,
      '2017-07-01 00:00:00 to 2017-10-01 00:00:00',
      { schedule: { every: '1 fiscal quarter', from: '2020-04-01' }, fiscal: { startMonth: 4 } },
    ],
    ['#{DateUtil.getDay(window.start)} $<dateformat(dd, from(window.end))>', '15 16', { schedule: '@daily' }],
    [WINDOW, 'mine to 2017-10-16 00:00:00', { schedule: '@daily', params: { 'window.start': 'mine' } }],
    ['#{window.start}', '1', { params: { window: { start: 1 } } }],
    ['not read', 'not read', { schedule: 'nonsense', clock: undefined }],
    [WINDOW, fails('unknown-name', 'no parameter "window.start"', 'schedule')],
    [WINDOW, fails('options', 'planned time'), { schedule: '@daily', clock: undefined }],
    [WINDOW, fails('options', 'fewer than two runs'), { schedule: '0 0 0 1 1 ? 2017' }],
  ]);

  test('is given to code, and needs a clock there too', () => {
    const options = { timeZone: 'UTC', schedule: '@hourly' };
    expect(windowOf({ ...options, clock: '2024-01-01 01:30' })).toEqual({
      start: new Date('2024-01-01T00:00Z'),
      end: new Date('2024-01-01T01:00Z'),
      since: '2024-01-01T00:00:00.000Z',
      until: '2024-01-01T01:00:00.000Z',
      isEmpty: false,
    });
    expect(windowOf({ ...options, clock: systemClock }).end.getUTCMinutes()).toBe(0);
    const [row] = forEachRow([[1]], options);
    expect(
      [() => windowOf(options), () => render(WINDOW, row), () => windowOf(RUN)].map((call) => errorOf(call).code),
    ).toEqual(Array(3).fill('options'));
  });

  test('is known to check and explain', () => {
    expect(check(WINDOW, { params: {}, schedule: '0 0 0 * * ? 2090' })).toEqual([]);
    expect(check('x', { schedule: '0 0 30 2 *' })).toMatchObject([{ code: 'options' }]);
    expect(compile('$<window.end>', { ...RUN, schedule: '@daily' }).explain()[0]?.meaning).toContain(
      "the end of the run's window",
    );
  });

  describe('whose bound is in a repeated hour needs an offset', () =>
    cases(
      [
        ['$<window.end>', fails('unsafe-sql', 'saving repeats', 'zone(UTC)')],
        ["'$<datetime(from(mark ?? window.start))>'", fails('unsafe-sql', 'saving repeats')],
        ['$<datetime(from(window.end), zone(UTC))>', "'2024-11-03 06:00:00'"],
        ['$<window.end>', "'2024-11-03 01:00:00-05:00'", { dialect: 'postgres' }],
        ['$<datetime()>', "'2024-11-03 01:10:00'"],
      ],
      { ...at('2024-11-03T06:10Z', 'America/New_York'), schedule: '@hourly', dialect: 'mysql' },
      renderSql,
    ));
});

describe('cron that systems read differently, or that never fires, is refused', () => {
  cases(
    [
      '2024-01-01T00:00:00',
      '0 0 1 * +1',
      '? 0 * * *',
      '0 2 * * ? *',
      '0 0 0 1 * MON',
      '0 0 */2 * MON',
      '0 0 1 * */2',
      '0 0 * * MON-FRI/2',
      '0 0 * * 1/2',
      '0 0 0 * * ? */2',
      '0 0 0 * * 2',
      '0 0 30 2 *',
      '0 0 0 29 2 ? 2023',
      '0 0 * *',
      '60 * * * *',
      '0 22-2 * * *',
      '@reboot',
      '',
      '1 day',
    ].map((schedule) => [WINDOW, fails('options', 'The schedule'), { schedule }]),
  );
  cases([
    [WINDOW, fails('options', 'Monday in DataWorks'), { schedule: '0 0 0 ? * 1', flavor: 'dataworks' }],
    ['$<window.end>', '2017-10-02 00:00:00', { schedule: '0 0 0 * * MON#1', flavor: 'dataworks' }],
    ['$<window.end>', '2017-10-16 00:00:00', { schedule: '0 0 1 * 1' }],
    [WINDOW, fails('options', 'has no "form"'), { schedule: { every: '1 day', form: 0 } as never }],
  ]);
});

/** The kinds of change that recent years lack: by a day either way, by seconds, by minutes, and by three hours. */
const OLD_CHANGES = Object.entries({
  'Pacific/Kwajalein': ['1969-09-30T13:00Z', '1993-08-21T12:00Z'],
  'America/Juneau': ['1867-10-19T00:31:13Z'],
  'Africa/Monrovia': ['1972-01-07T00:44:30Z'],
  'Asia/Shanghai': ['1900-12-31T15:54:17Z'],
  'Asia/Kathmandu': ['1985-12-31T18:30Z'],
  'America/Caracas': ['2007-12-09T07:00Z'],
  'Antarctica/Casey': ['2009-10-17T18:00Z', '2010-03-04T15:00Z'],
}).flatMap(([timeZone, times]) => times.map((time) => ({ timeZone, epochMs: Date.parse(time) })));

const aroundChange = fc.oneof(nearClockChange, fc.constantFrom(...OLD_CHANGES));
const field = (most: number) => fc.uniqueArray(fc.nat(most), { minLength: 1, maxLength: 3 });
const hours = fc.oneof(fc.constant(Array.from({ length: 24 }, (_, hour) => hour)), field(3), field(23));
const minutes = field(3).map((quarters) => quarters.map((quarter) => quarter * 15));
const anySchedule = fc.oneof(
  fc
    .tuple(minutes, hours, fc.constantFrom('*', '*', '0,6'))
    .map(([minute, hour, day]) => `${minute} ${hour} * * ${day}`),
  fc.record({
    every: fc.constantFrom('45 minutes', '7 hours', '1 day', '2 days', '1 workday'),
    from: fc.constantFrom('2001-01-31 00:00', '2024-03-10 02:30', '1990-05-05 23:45'),
  }),
) satisfies fc.Arbitrary<Schedule>;

test('windows have no gap or overlap around each kind of clock change, and a backfill resumes from any run', () => {
  const property = fc.property(aroundChange, anySchedule, fc.nat(), ({ timeZone, epochMs }, schedule, pick) => {
    const range = { timeZone, schedule, from: new Date(epochMs - 4 * DAY_MS), to: new Date(epochMs + 4 * DAY_MS) };
    const [runs, newest] = [[...backfill(range)], [...backfill({ ...range, order: 'newest' })]];
    const times = timesOf(runs);
    expect(timesOf(newest)).toEqual(times.toReversed());
    const boundsAt = (clock: number) =>
      Object.values(windowOf({ timeZone, schedule, clock: new Date(clock) }))
        .slice(0, 2)
        .map(Number);
    const windows = times.slice(1, -1).map((end, index) => [times[index], end]);
    expect(times.slice(1, -1).map(boundsAt)).toEqual(windows);
    expect(times.slice(2).map((next) => boundsAt(next - 1))).toEqual(windows);

    const index = pick % runs.length;
    const [failed, failedBackwards] = JSON.parse(JSON.stringify([runs[index], newest[index]])) as [
      Options & { clock: number },
      Options & { clock: number },
    ];
    expect(timesOf(backfill({ ...failed, from: failed.clock, to: range.to }))).toEqual(times.slice(index));
    expect(timesOf(backfill({ ...failedBackwards, from: range.from, to: failedBackwards.clock }))).toEqual(
      times.toReversed().slice(index),
    );
  });
  fc.assert(property, { numRuns: 300 });
});

/** For each scheduler: where a skipped time fires, and which occurrences of a repeated time fire. */
const AT_A_CHANGE = {
  unix: (_: boolean, hasWildcard: boolean) => (hasWildcard ? ['never', 'both'] : ['gapEnd', 'first']),
  kubernetes: () => ['never', 'both'],
  spring: () => ['never', 'both'],
  quartz: () => ['never', 'second'],
  airflow: (hasEveryHour: boolean) => (hasEveryHour ? ['never', 'both'] : ['forward', 'second']),
};

test.each(Object.entries(AT_A_CHANGE))(
  '%s fires as a clock that is watched minute by minute says',
  (scheduler, ruleOf) => {
    const property = fc.property(
      nearClockChange,
      minutes,
      hours,
      fc.boolean(),
      ({ timeZone, epochMs }, minute, hour, hasStar) => {
        const from = Math.floor(epochMs / DAY_MS - 1) * DAY_MS;
        const change = zoned(from, timeZone).getTimeZoneTransition('next')?.epochMilliseconds ?? 0;
        const [before = 0, after = 0] = [change - 1, change].map((ms) => zoned(ms, timeZone).offsetNanoseconds / 1e6);
        const hasWildcard = hasStar && hour.length === 24;
        const [skipped, repeated] = ruleOf(hour.length === 24, hasWildcard);
        const expected = new Set<number>();
        for (let wallMs = from - DAY_MS; wallMs <= from + 4 * DAY_MS; wallMs += 15 * MINUTE_MS) {
          if (!minute.includes(new Date(wallMs).getUTCMinutes()) || !hour.includes(new Date(wallMs).getUTCHours()))
            continue;
          const turns = [wallMs - before, wallMs - after].filter((ms, index) => ms < change === (index === 0));
          if (turns.length === 0 && skipped !== 'never') expected.add(skipped === 'gapEnd' ? change : wallMs - before);
          for (const ms of repeated === 'both' ? turns : repeated === 'first' ? turns.slice(0, 1) : turns.slice(-1))
            expected.add(ms);
        }
        const schedule = { cron: `${minute} ${hasWildcard ? '*' : hour} * * *`, scheduler: scheduler as Scheduler };
        const range = { timeZone, schedule, from, to: from + 3 * DAY_MS };
        const times = [...expected].filter((ms) => ms >= range.from && ms <= range.to).sort((a, b) => a - b);
        expect([timesOf(backfill(range)), timesOf(backfill({ ...range, order: 'newest' })).reverse()]).toEqual([
          times,
          times,
        ]);
      },
    );
    fc.assert(property, { numRuns: 200 });
  },
);

describe('the error for a mistake in a schedule names the mistake', () => {
  cases(
    Object.entries({
      '30 2 * *': fails('options', 'five, six or seven fields'),
      '30 2 * * 1, 5': fails('options', 'a space in a list'),
      '30 2 * * 1-5 /usr/bin/job': fails('options', 'a command'),
      '30 2 * * MON-FRY': fails('options', 'which is not a valid weekday', 'Did you mean "FRI"?'),
      '0 0 0 1 FEB/3 ?': fails('options', 'names of months'),
    }).map(([schedule, failure]) => [WINDOW, failure, { schedule }]),
  );
  cases([
    [WINDOW, fails('options', 'never fires'), { schedule: { cron: '0 9 * * SAT', onWorkdays: true } }],
    [
      WINDOW,
      fails('options', 'onWorkdays has the wrong form', '[3, -1]'),
      { schedule: { cron: '0 9 * * *', onWorkdays: [0] } },
    ],
    [WINDOW, fails('options', 'cron'), { schedule: { onWorkdays: true } as never }],
  ]);
});

test('a monthly backfill resumes without drift, and its run renders the same from JSON', () => {
  const [, february] = backfill({
    from: '2024-01-31',
    to: '2024-04-30',
    every: '1 month',
    schedule: '@daily',
    timeZone: 'UTC',
  });
  const stored = '{"schedule":{"every":"1 month","from":"2024-01-31"},"timeZone":"UTC","clock":1709164800000}';
  expect(JSON.stringify(february)).toBe(stored);
  const run = JSON.parse(stored);
  expect(render(WINDOW, run)).toBe(render(WINDOW, february));
  expect(
    Array.from(backfill({ ...run, from: run.clock, to: '2024-04-30' }), (each) => render('$<mmdd>', each)),
  ).toEqual(['0229', '0331', '0430']);
});

test('a million runs stream in a small heap', () => {
  const script = `let count = 0;
    for (const run of require('timemacro').backfill({ from: '2020-01-01', to: '2021-11-25 10:39', schedule: '* * * * *', timeZone: 'UTC' })) count++;
    console.log(count);`;
  expect(execFileSync(process.execPath, ['--max-old-space-size=32', '-e', script], { encoding: 'utf8' })).toBe(
    '1000000\n',
  );
});

describe('dates', () => {
  cases([
    ['$<dates(MMdd, -n, -1, DAY)>', '1013,1014,1015', { params: { n: '3' } }],
    ['$<DATES(yyyyMM, -31, 0, days)>', '201709,201710'],
    ['$<dates(MMdd, -2, -1, WORKDAY)>', '1012,1013'],
    ['$<dates(HH, -1, 0, HOUR, zone(UTC))>', '00,01'],
    [
      "$<dates('dt='MMdd'/hr='HH, window, HOUR)>",
      'dt=1016/hr=06,dt=1016/hr=07,dt=1016/hr=08',
      { schedule: '30 */2 * * *' },
    ],
    ['$<dates(MMdd, window, WORKDAY)>', '1009,1010,1011,1012,1013', { schedule: '0 0 * * 1' }],
    [
      '$<dates(HHX, window, HOUR)>',
      '00-04,01-04,01-05',
      { ...at('2024-11-03 02:00', 'America/New_York'), schedule: '0 0,2 * * *' },
    ],
    ['$<dates(dd, window, DAY)>', fails('options', 'schedule')],
    ['$<dates(dd, -1, -7, DAY)>', fails('value', 'ascend')],
    ['$<dates(yyyy, 1, 100000, SECOND)>', '2017'],
    ['$<dates(yyyy, 0, 100000, SECOND)>', fails('limit', 'more than 100,000 dates')],
    ['$<dates(yyyy, window, SECOND)>', fails('limit', 'more than 100,000 dates'), { schedule: '@yearly' }],
    ['$<dates(YYYY-MM-dd, -7, -1, DAY)>', fails('pattern', 'Y is the year of the week')],
    ['$<dates(dd, -7, -1, DYA)>', fails('syntax', '"DYA" is not a unit', 'DAY')],
    [
      '$<fiscal(a)>',
      fails('syntax', '"a" is not a unit'),
      { params: { a: 1 }, functions: { fiscal: (a: number) => a } },
    ],
  ]);

  test('are a list in SQL and in a config', () => {
    expect(renderSql('dt in $<dates(dd, -1, 0, DAY)>', { ...RUN, dialect: 'hive' })).toBe("dt in ('15', '16')");
    expect(renderConfig({ days: '$<dates(dd, -1, 0, DAY)>' }, RUN)).toEqual({ days: ['15', '16'] });
  });
});

describe('buckets', () => {
  cases([
    [
      '$<datetime(startOf(15, MINUTE))> $<datetime(endOf(n, HOURS))>',
      '2024-03-15 10:15:00 2024-03-15 11:59:59.999',
      { ...at('2024-03-15 10:29:59'), params: { n: 6 } },
    ],
    ['$<datetime(startOf(7, MINUTE))>', fails('syntax', 'must divide')],
    ['$<datetime(startOf(2, DAY))>', fails('syntax', 'size of a bucket')],
    ['$<datetime(startOf(n, HOUR))>', fails('value', 'size of a bucket'), { params: { n: 0 } }],
    ['$<dateformat(yyyyMMdd, -1, HALF_YEAR, endOf(HALF_YEAR))>', '20170630'],
  ]);

  test("are the windows of cron's steps", () => {
    const sizes = fc.constantFrom(
      ['20, MINUTE', '*/20 * * * *'],
      ['1, HOUR', '0 * * * *'],
      ['2, HOUR', '0 0-23/2 * * *'],
      ['24, HOUR', '0 0 * * *'],
    );
    const property = fc.property(nearClockChange, sizes, ({ epochMs, timeZone }, [size, schedule]) => {
      const options = { ...at(epochMs, timeZone), schedule };
      const [start, end] = ['start', 'end'].map((edge) => Number(render(`$<timestamp(${edge}Of(${size}))>`, options)));
      expect([Number(windowOf(options).end), Number(windowOf({ ...options, clock: Number(end) + 1 }).start)]).toEqual([
        start,
        start,
      ]);
    });
    fc.assert(property, { numRuns: 400 });
  });
});
