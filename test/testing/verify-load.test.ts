// The rules of verifyLoad, on a job that copies its window from one array to another.

import { buildSync } from 'esbuild';
import fc from 'fast-check';
import { backfill, MacroError, type Options, render, type Schedule, windowOf } from 'timemacro';
import { type LoadTest, type TestRow, verifyLoad } from 'timemacro/testing';
import { expect, test } from 'vitest';
import { nearClockChange } from '../support/clock-changes.js';

const DAY_MS = 86_400_000;
const JOB = { schedule: '30 2 * * *', timeZone: 'Europe/Berlin' };

/** A sound job that keeps a mark. With a lookback, it passes over the rows that it already has. */
function arrayLoad(overrides: object = {}): LoadTest & { job: Options } {
  const [source, target]: [TestRow[], number[]] = [[], []];
  let mark = '2000-01-01';
  return {
    job: JOB,
    from: '2024-03-25',
    to: '2024-04-05',
    insert: (rows) => source.push(...rows),
    run(options, mayCrash) {
      const { start, end, until, isEmpty } = windowOf({ ...options, window: { ...options.window, since: mark } });
      const loaded = new Set(options.window?.lookback ? target : []);
      const isNew = ({ id, timestamp }: TestRow) =>
        !loaded.has(id) && Date.parse(timestamp) >= +start && Date.parse(timestamp) < +end;
      mayCrash();
      if (!isEmpty) target.push(...source.filter(isNew).map(({ id }) => id));
      mark = until;
    },
    read: () => target,
    ...overrides,
  };
}

const failureOf = (overrides: object) => verifyLoad(arrayLoad(overrides)).catch((error) => error);

/** Returns a `read` that finds nothing before the first run, and `entries` after the last. */
function readAtEnd(...entries: unknown[]) {
  const answers = [[], entries];
  return () => answers.shift();
}

test('generated sound jobs pass, in any zone and under any schedule', async () => {
  const schedules = fc.constantFrom<[Schedule, days: number]>(
    ['30 2 * * *', 14],
    ['0 0 * * *', 14],
    ['0 30 2 * * ?', 14],
    ['59 23 * * MON-FRI', 21],
    ['0 0,2,3,14 * * *', 14],
    ['15 */6 * * *', 14],
    ['0 1 * * SUN', 98],
    [['30 9 * * MON-FRI', '0 12 * * SAT'], 21],
    [{ cron: '30 2 * * *', scheduler: 'airflow' }, 14],
    [{ cron: '30 2 * * *', scheduler: 'kubernetes' }, 14],
    [{ cron: '0 6 * * *', onWorkdays: true }, 21],
    [{ every: '36 hours', from: '2004-01-01' }, 21],
  );
  const windows = fc.record(
    { lag: fc.constant('45 minutes'), align: fc.constantFrom('HOUR', 'DAY'), lookback: fc.constant('6 hours') },
    { requiredKeys: [] },
  );
  const mishaps = fc.subarray(['retry', 'crash', 'missed', 'rerun']);
  const property = fc.asyncProperty(
    nearClockChange,
    schedules,
    windows,
    mishaps,
    async (change, plan, window, chosen) => {
      const [{ timeZone, epochMs }, [schedule, days]] = [change, plan];
      const [from, to] = [-days / 2, days / 2].map((shift) => new Date(epochMs + shift * DAY_MS));
      const late = window.lookback ?? window.lag;
      const load = arrayLoad({ job: { schedule, timeZone, window }, from, to, late, mishaps: chosen });
      expect((await verifyLoad(load)).rows).toBe((await load.read()).length);
    },
  );
  await fc.assert(property, { numRuns: 150 });
});

test('runs counts each scheduled run once, without repeats or starts on days off', async () => {
  const job = { ...JOB, schedule: { cron: '30 2 * * *', onWorkdays: true } };
  const range = { from: '2024-03-04', to: '2024-03-22' };
  const load = arrayLoad({ job, ...range, mishaps: ['retry'] });
  const days: string[] = [];
  const { runs } = await verifyLoad({
    ...load,
    run(options, mayCrash) {
      days.push(render('$<dateformat(dd)>', { clock: options.clock, timeZone: JOB.timeZone }));
      load.run(options, mayCrash);
    },
  });
  expect(runs).toBe([...backfill({ ...job, ...range })].length + 1);
  expect(days.slice(8).join(' ')).toMatch(/^08 08 09 10 11 11 .* 21 21 22 23 24 25$/);
});

test('a row gives one instant in UTC and in the zone, whatever dataZone is', async () => {
  const { lost } = await failureOf({ job: { ...JOB, dataZone: 'Asia/Tokyo' }, run() {} });
  expect(lost[1]).toEqual({
    id: 2,
    timestamp: '2024-03-25 01:30:00.001001+00:00',
    local: '2024-03-25 02:30:00.001001',
    date: '2024-03-25',
  });
});

test('insert is given at most 500 rows', async () => {
  const sizes: number[] = [];
  const insert = (rows: TestRow[]) => sizes.push(rows.length);
  await failureOf({ job: { ...JOB, schedule: '@yearly' }, from: '2023-01-01', insert });
  expect([Math.min(...sizes) > 0, Math.max(...sizes)]).toEqual([true, 500]);
});

test('ids are compared as text, and the error holds the rows', async () => {
  const error = await failureOf({ keep: ({ id }: TestRow) => id <= 3, read: readAtEnd(1n, '3', 3) });
  expect(error).toBeInstanceOf(MacroError);
  expect(error).toMatchObject({ code: 'load', lost: [{ id: 2 }], doubled: [{ id: 3 }] });
});

test("an error from run names the run's time, and errors from insert and read pass through", async () => {
  const cause = new Error('relation "orders" does not exist');
  const fail = () => Promise.reject(cause);
  const message = expect.stringContaining('Mon 2024-03-25 02:30:00');
  expect(await failureOf({ run: fail })).toMatchObject({ code: 'load', cause, message });
  expect(await failureOf({ insert: fail })).toBe(cause);
  expect(await failureOf({ read: fail })).toBe(cause);
});

test.each<[string, object, string]>([
  ['the target has an id at the start', { read: () => [1] }, 'before the first run'],
  ['the target has a count at the start', { read: () => [{ period: '2024-03-25', count: 1 }] }, 'before the first run'],
  ['an id was never inserted', { read: readAtEnd(9_999) }, 'never inserted'],
  ['read gives rows in place of ids', { read: readAtEnd({ id: 1 }) }, 'rows.map((row) => row.id)'],
  ["read gives the driver's result", { read: () => ({ rows: [] }) }, 'must give an array'],
  ['a period is a Date', { read: readAtEnd({ period: new Date(0), count: 1 }) }, 'day::text'],
  ['the range has no run', { job: { ...JOB, schedule: '@yearly' } }, 'no run'],
  ['keep leaves no row', { keep: () => false }, 'keep leaves no row'],
  ['late is longer than the range', { late: '1 year' }, 'No late row'],
  ['mishaps have ten runs', { mishaps: ['retry'], to: '2024-04-03' }, 'eleven runs'],
  ['mayCrash is never called', { mishaps: ['crash'], run() {} }, 'mayCrash was never called'],
  ['the window has since', { job: { ...JOB, window: { since: '2024-01-01' } } }, 'inside run'],
  ['the window has until', { job: { ...JOB, window: { until: '2024-05-01' } } }, 'inside run'],
  ['the job has no schedule', { job: { timeZone: 'UTC' } }, 'with a schedule'],
  ['a mishap is misspelt', { mishaps: ['retries'] }, 'retry'],
  ['a key is misspelt', { mishap: ['retry'] }, 'mishaps'],
  ['late is no duration', { late: 'soon' }, 'late'],
])('it is an options error if %s', async (_, overrides, text) => {
  expect(await failureOf(overrides)).toMatchObject({ code: 'options', message: expect.stringContaining(text) });
});

test('the main bundle holds none of it', () => {
  const bundleOf = (entry: string) =>
    buildSync({
      stdin: { contents: `export * from '${entry}';`, resolveDir: process.cwd() },
      bundle: true,
      format: 'esm',
      write: false,
      metafile: true,
      tsconfigRaw: {},
    }).metafile;
  const testingIn = (entry: string) => Object.keys(bundleOf(entry).inputs).filter((path) => path.includes('/testing'));
  expect(testingIn('timemacro/testing')).not.toEqual([]);
  expect(testingIn('timemacro')).toEqual([]);
});
