// The option `window`, `dataZone`, and a backfill by its data.
import fc from 'fast-check';
import {
  backfill,
  check,
  compile,
  defineParams,
  type Options,
  render,
  renderSql,
  type Schedule,
  simulate,
  windowOf,
} from 'timemacro';
import { describe, expect, test } from 'vitest';
import { folderOf, prints, refuses } from '../support/cli.js';
import { nearClockChange } from '../support/clock-changes.js';
import { cases, errorOf, fails } from '../support/run.js';

const WINDOW = '$<dateformat(MM-dd HH:mm, from(window.start))> to $<dateformat(MM-dd HH:mm, from(window.end))>';
const JOB = { timeZone: 'Europe/Berlin', schedule: '30 2 * * *', clock: '2024-06-12 02:47' } as const;
const ON_WORKDAYS = { cron: '30 2 * * *', onWorkdays: true };
const EMPTY = fails('empty-window', 'window is empty');

describe('the option window', () => {
  cases(
    [
      [WINDOW, '06-11 02:15 to 06-12 02:15', { window: { lag: '15 minutes' } }],
      [WINDOW, '06-11 00:00 to 06-12 00:00', { window: { align: 'day' } }],
      [WINDOW, '06-08 07:00 to 06-12 00:00', { window: { since: '2024-06-08 07:00', align: 'DAY' } }],
      [
        WINDOW,
        '06-07 00:00 to 06-12 00:00',
        { window: { since: '2024-06-08 07:00', lookback: '8 hours', align: 'DAY' } },
      ],
      [WINDOW, '06-07 02:30 to 06-12 02:30', { window: { lookback: '2 workdays' } }],
      [WINDOW, '06-08 00:00 to 06-12 02:32', { window: { since: '2024-06-08', until: 'clock', lag: '15 minutes' } }],
      [WINDOW, '06-08 00:00 to 06-12 02:47', { window: { since: '2024-06-08' }, schedule: undefined }],
      [
        WINDOW,
        '06-08 00:00 to 06-09 00:00',
        { window: { since: '2024-06-08', until: '2024-06-09' }, clock: undefined },
      ],
      [
        WINDOW,
        '06-08 02:00 to 06-09 00:00',
        { window: { since: '2024-06-08 00:00', until: '2024-06-09' }, dataZone: 'UTC' },
      ],
      [WINDOW, '06-07 02:30 to 06-10 02:30', { schedule: ON_WORKDAYS, clock: '2024-06-10 02:30' }],
      [WINDOW, '06-10 02:30 to 06-12 02:30', { define: { 'window.start': 'datetime(from(window.end), -2, DAY)' } }],
      [WINDOW, fails('options', 'since has no value', "mark ?? '2024-01-01'"), { window: { since: null as never } }],
      [WINDOW, fails('options', 'needs since'), { window: { until: 'clock' } }],
      [WINDOW, fails('options', 'hours at most'), { window: { lag: '1 day' } }],
      [
        WINDOW,
        fails('options', 'no "lookBack"', 'Did you mean "lookback"'),
        { window: { lookBack: '1 day' } as never },
      ],
      [WINDOW, EMPTY, { window: { since: '2024-06-12 02:30', lookback: '6 hours' } }],
      [WINDOW, EMPTY, { schedule: '@hourly', window: { align: 'DAY' } }],
      [WINDOW, EMPTY, { schedule: ON_WORKDAYS, clock: '2024-06-08 02:30' }],
      ['$<dates(dd, window, DAY)>', EMPTY, { window: { since: '2024-07-01' } }],
      ['$<window.start>', EMPTY, { params: { 'window.start': '2024-07-01' } }],
      ["$<window.end ?? 'none'>", EMPTY, { window: { since: '2024-07-01' } }],
      ['$<yyyymmdd>', '20240612', { window: { since: '2024-07-01' } }],
    ],
    JOB,
  );

  test('its keys merge one by one, and null clears one', () => {
    const job = compile(WINDOW, { ...JOB, window: { lag: '30 minutes', lookback: '1 day' } });
    expect(job.render({ window: { since: '2024-06-08', lookback: null, lag: undefined } })).toBe(
      '06-08 00:00 to 06-12 02:00',
    );
  });

  test.each<[string, Options, string]>([
    ['a stale rerun', { window: { since: '2024-07-01T00:00Z', lookback: '1 day' } }, '2024-07-01T00:00Z'],
    ['a day off', { schedule: ON_WORKDAYS, clock: '2024-06-08 02:30' }, '2024-06-07T00:30Z'],
    [
      'a day off after an outage',
      { schedule: ON_WORKDAYS, clock: '2024-06-08 02:30', window: { since: '2024-06-05T00:30Z' } },
      '2024-06-05T00:30Z',
    ],
  ])('storing the end of %s does not move the watermark', (_, options, time) => {
    const [bound, mark] = [new Date(time), new Date(time).toISOString()];
    expect(windowOf({ ...JOB, ...options })).toEqual({
      start: bound,
      end: bound,
      since: mark,
      until: mark,
      isEmpty: true,
    });
  });

  test('check passes a window whose watermark is known only at run time', () => {
    expect(check(WINDOW, { ...JOB, schedule: undefined, params: {}, window: { lag: '1 hour' } })).toEqual([]);
  });

  test('a backfill gives no run whose window is empty', () => {
    const runs = backfill({
      ...JOB,
      schedule: '0 */8 * * *',
      window: { align: 'DAY' },
      from: '2024-06-10',
      to: '2024-06-11',
    });
    expect(Array.from(runs, (run) => render('$<dd hh>', run))).toEqual(['10 00', '11 00']);
  });
});

describe('a Date is written in the time zone that dataZone names', () => {
  cases(
    [
      ["$<window.end> '$<datetime(zone(+08:00))>' '$<hh>'", "'2024-06-12 00:30:00' '2024-06-12 08:47:00' '02'"],
      ['$<window.end>', "'2024-10-27 01:00:00'", { schedule: '@hourly', clock: '2024-10-27T01:00Z' }],
    ],
    { ...JOB, dataZone: 'UTC', dialect: 'mysql' },
    renderSql,
  );
});

describe('a backfill by its data', () => {
  const DAY_MS = 86_400_000;
  const jobs = fc.record(
    {
      schedule: fc.constantFrom<Schedule>(
        '30 2 * * *',
        '0 30 2 * * ?',
        '0 */8 * * *',
        ON_WORKDAYS,
        ['0 9 * * MON', '0 12 * * *'],
        { every: '2 days', from: '2001-01-01 02:30' },
      ),
      every: fc.constantFrom('1 day', '7 hours', '1 workday', '1 month'),
      order: fc.constantFrom('oldest' as const, 'newest' as const),
      window: fc.record(
        {
          lag: fc.constantFrom('15 minutes', '26 hours'),
          align: fc.constantFrom('HOUR', 'DAY', 'WEEK'),
          lookback: fc.constant('6 hours'),
        },
        { requiredKeys: [] },
      ),
    },
    { requiredKeys: ['schedule', 'order', 'window'] },
  );
  const toldOf = (runs: Iterable<Options & { clock: () => unknown }>) =>
    Array.from(runs, (run) => ({ start: +windowOf(run).start, end: +windowOf(run).end, clock: Number(run.clock()) }));

  test('covers its range exactly, and resumes exactly from any run as JSON', () => {
    const property = fc.property(
      nearClockChange,
      jobs,
      fc.integer({ min: 1, max: 9 * DAY_MS }),
      fc.nat(),
      ({ timeZone, epochMs }, job, lengthMs, pick) => {
        const since = epochMs - 3 * DAY_MS;
        const range = {
          since: new Date(since),
          until: new Date(since + lengthMs * (job.every === '1 month' ? 20 : 1)),
        };
        const plan = { ...job, timeZone, window: { ...job.window, ...range } };
        const runs = [...backfill(plan)];
        const inOrder = toldOf(backfill({ ...plan, order: 'oldest' }));
        expect(toldOf(runs)).toEqual(job.order === 'newest' ? inOrder.toReversed() : inOrder);
        expect([...inOrder.map(({ start }) => start), +range.until]).toEqual([since, ...inOrder.map(({ end }) => end)]);
        // Each cut is where that run of the job itself ends.
        for (const { end, clock } of job.every ? [] : inOrder.slice(0, -1))
          expect(+windowOf({ timeZone, schedule: job.schedule, window: job.window, clock: new Date(clock) }).end).toBe(
            end,
          );

        const failed = JSON.parse(JSON.stringify(runs[pick % runs.length]));
        const rest = job.order === 'newest' ? { since: range.since } : { until: range.until };
        expect(toldOf(backfill({ ...failed, window: { ...failed.window, ...rest } }))).toEqual(
          toldOf(runs).slice(pick % runs.length),
        );
      },
    );
    fc.assert(property, { numRuns: 400 });
  });

  test("ends a calendar's last year", () => {
    const plan = {
      ...JOB,
      schedule: ON_WORKDAYS,
      calendar: { holidays: ['2024-12-25'] },
      window: { since: '2024-12-31', until: '2025-01-01' },
    };
    expect(Array.from(backfill(plan), (run) => render(`${WINDOW} at $<hh:mi>`, run))).toEqual([
      '12-31 00:00 to 12-31 02:30 at 02:30',
      '12-31 02:30 to 01-01 00:00 at 00:00',
    ]);
  });

  test.each([
    [{ from: '2024-01-01', to: '2024-02-01', window: { since: '2024-01-01' } }, 'beside'],
    [{ window: { since: '2024-01-01', until: 'clock' } }, 'both since and until'],
    [{ window: { since: '2024-01-02', until: '2024-01-01' } }, 'before the start'],
  ])('refuses %j', (range, cause) => {
    expect(errorOf(() => backfill({ ...JOB, ...range }))).toMatchObject({
      code: 'options',
      reason: expect.stringContaining(cause),
    });
  });
});

describe('the command', () => {
  const { timemacro } = folderOf({
    'timemacro.config.json': {
      timeZone: 'Europe/Berlin',
      schedule: '30 2 * * *',
      window: { lag: '30 minutes', lookback: '1 day' },
    },
    'a.txt': `${WINDOW}\n`,
  });

  test.each([
    ['--at 2024-06-12T03:00 --since 2024-06-08', '06-07 00:00 to 06-12 02:00'],
    [
      '--at 2024-06-12T03:00 --since 2024-06-08 --until clock --lookback none --align hour',
      '06-08 00:00 to 06-12 02:00',
    ],
    ['--at 2024-06-10T03:00 --lookback none --on-workdays', '06-07 02:00 to 06-10 02:00'],
    ['--at 2024-05-31T03:00 --lookback none --on-workdays -1', '04-30 02:00 to 05-31 02:00'],
    ['--at 2024-04-01T03:00 --lookback none --scheduler Quartz', '03-30 02:00 to 04-01 02:00'],
    ['--since 2024-06-08 --until 2024-06-09', '06-08 00:00 to 06-08 02:00\n06-08 02:00 to 06-09 00:00'],
    ['--since 2024-01-01 --until 2024-03-01 --every month', '01-01 00:00 to 02-01 00:00\n02-01 00:00 to 03-01 00:00'],
    [
      '--since 2024-06-08T00:00 --until 2024-06-09 --at now --lookback none --data-zone UTC',
      '06-08 02:00 to 06-09 00:00',
    ],
  ])('render %s', (flags, text) => {
    expect(timemacro(`render a.txt ${flags}`)).toEqual(prints(`${text}\n`));
  });

  test('exits 3 for an empty window', () => {
    expect(timemacro('render a.txt --at 2024-06-12T03:00 --since 2024-06-13')).toEqual(refuses(3, 'nothing to load'));
  });

  test('runs agrees with the templates', () => {
    expect(JSON.parse(timemacro('runs --from 2024-06-12 --to 2024-06-12 --json').stdout).window).toEqual({
      start: '2024-06-10T02:00:00+02:00',
      end: '2024-06-12T02:00:00+02:00',
    });
  });
});

test('windowOf takes a defined bound whose default is a fixed time, and names defineParams for a macro', () => {
  const start = 'datetime(from(window.end), -2, DAY)';
  const expected = new Date('2024-06-10T00:30Z');
  expect(windowOf({ ...JOB, define: { 'window.start': '2024-06-10 02:30' } }).start).toEqual(expected);
  expect(errorOf(() => windowOf({ ...JOB, define: { 'window.start': start } })).hint).toContain('defineParams');
  expect(windowOf({ ...JOB, params: defineParams({ 'window.start': start }) }).start).toEqual(expected);
});

describe('the bounds as dates', () => {
  const DATES = '$<window.startDate> to $<window.endDate>';
  const NOT_A_DAY = fails('value', 'start of a day', "align: 'DAY'");
  cases(
    [
      [DATES, '2024-06-11 to 2024-06-12', { window: { align: 'DAY' } }],
      [DATES, '2024-06-11 to 2024-06-12', { window: { align: 'DAY' }, dataZone: 'UTC' }],
      ['$<window.startDate>', '2024-06-08', { window: { since: '2024-06-08' } }],
      ['$<window.endDate>', NOT_A_DAY, { window: { since: '2024-06-08' } }],
      ['$<window.startDate>', NOT_A_DAY],
      ['$<window.startDate>', NOT_A_DAY, { window: { since: '2024-06-08 00:00:00.000001' } }],
    ],
    JOB,
  );

  test('count as the window for check and simulate', () => {
    const sql = "select * from sales where day >= '$<window.startDate>' and day < '$<window.endDate>'";
    const job = {
      timeZone: 'UTC',
      dialect: 'duckdb',
      schedule: '@daily',
      window: { lag: '1 hour', align: 'DAY' },
    } as const;
    expect(check(sql, job)).toEqual([]);
    expect(simulate(sql, { ...job, from: '2024-06-01', to: '2024-06-05' })).toMatchObject({
      faults: [],
      unread: [],
      ranges: [{ subject: 'day', gaps: [], overlaps: [] }],
    });
  });
});

describe('a stored watermark', () => {
  cases(
    [
      [WINDOW, fails('options', 'since has no value'), { window: { since: undefined } }],
      [WINDOW, fails('options', 'looks like seconds', 'an id belongs in params'), { window: { since: 10038238 } }],
      [WINDOW, '06-08 02:00 to 06-12 02:30', { params: { 'window.start': '2024-06-08 00:00' }, dataZone: 'UTC' }],
    ],
    JOB,
  );

  test('has every digit in since and until', () => {
    const window = { since: '2024-03-01 10:00:00.123456+00', until: '2024-03-01 12:00:00.123456789+01' };
    expect(windowOf({ ...JOB, window })).toMatchObject({
      since: '2024-03-01T10:00:00.123456Z',
      until: '2024-03-01T11:00:00.123456789Z',
    });
  });
});
