import { type BackfillRange, backfill, type Options, render, windowOf } from 'timemacro';
import { expect, test } from 'vitest';
import { expectResult, fails } from '../support/run.js';

const runs = (pattern: string, plan: BackfillRange & Options) =>
  Array.from(backfill({ timeZone: 'UTC', ...plan }), (run) => render(`$<dateformat(${pattern})>`, run)).join(' ');

test('a monthly run from 31 January returns to 31 March', () => {
  expect(runs('MMdd', { from: '2024-01-31', to: '2024-03-31', every: '1 month' })).toBe('0131 0229 0331');
});

test('both ends count, and an end without a time covers its day', () => {
  expect(runs('HH:mm', { from: '2024-01-01 23:30', to: '2024-01-01', every: '15 Minutes' })).toBe('23:30 23:45');
  expect(runs('HH:mm', { from: new Date(0), to: '1970-01-01 00:30', every: '15 minutes' })).toBe('00:00 00:15 00:30');
  expect(runs('yyyy', { from: '9998-01-01', to: '9999-12-31', every: '1 year' })).toBe('9998 9999');
});

test('working days start from the first one', () => {
  expect(
    runs('MMdd', { from: '2024-01-06', to: '2024-01-15', every: '2 workdays', calendar: { holidays: ['2024-01-09'] } }),
  ).toBe('0108 0111 0115');
  expect(runs('MMdd', { from: '2024-01-05', to: '2024-01-08', every: '1 workday' })).toBe('0105 0108');
});

test('a clock change neither skips nor repeats a run', () => {
  expect(
    runs('HHX', { from: '2024-11-03', to: '2024-11-03 02:00', every: '1 hour', timeZone: 'America/New_York' }),
  ).toBe('00-04 01-04 01-05 02-05');
  expect(
    runs('dd/HH', { from: '2024-03-09 02:30', to: '2024-03-11', every: '1 day', timeZone: 'America/New_York' }),
  ).toBe('09/02 10/03 11/02');
  expect(runs('dd', { from: '2011-12-29', to: '2012-01-01', every: '1 day', timeZone: 'Pacific/Apia' })).toBe(
    '29 31 01',
  );
});

test('is lazy, and passes the other options on', () => {
  const [first] = backfill({
    from: '0001-01-01',
    to: '9999-12-31',
    every: '1 second',
    timeZone: 'UTC',
    params: { a: 1 },
  });
  expect(first).toEqual({
    timeZone: 'UTC',
    params: { a: 1 },
    schedule: { every: '1 second', from: '0001-01-01' },
    clock: expect.any(Function),
  });
});

test.each([
  [{ to: '2023-12-31' }, 'before the start'],
  [{ from: '2024-02-30' }, 'not a valid time'],
  [{ every: '0 days' }, 'above zero and a unit'],
  [{ every: '-1 day' }, 'above zero and a unit'],
  [{ every: '1.5 days' }, 'above zero and a unit'],
  [{ every: '1 fortnight' }, 'above zero and a unit'],
  [{ timeZone: undefined }, 'needs a time zone'],
  [{ step: 1 }, 'no option "step"'],
])('%o is refused at once', (change, reason) => {
  const options = { from: '2024-01-01', to: '2024-03-01', every: '1 day', timeZone: 'UTC', ...change };
  expectResult(() => backfill(options), fails('options', reason));
});

test('a backfill from a time that the clocks skipped returns to that time', () => {
  const runs = backfill({
    from: '2024-03-10 02:30',
    to: '2024-03-12 02:30',
    every: '1 day',
    timeZone: 'America/New_York',
  });
  expect(Array.from(runs, (run) => render('$<dateformat(dd HH:mm)>', run))).toEqual([
    '10 03:30',
    '11 02:30',
    '12 02:30',
  ]);
});

test.each([{ every: '1 month' }, { schedule: { every: '1 month', from: '2024-01-01' } }])(
  'a last step that is cut short has the clock of a whole step: %j',
  (steps) => {
    const months = [...backfill({ ...steps, window: { since: '2024-02-01', until: '2024-03-15' }, timeZone: 'UTC' })];
    expect(months.map((run) => render('$<yyyymm-1> to $<window.endDate>', run))).toEqual([
      '202402 to 2024-03-01',
      '202403 to 2024-03-15',
    ]);
    expect(months[0]?.window).not.toHaveProperty('lag');
  },
);

test.each(['2024-04-01', '2024-04-01T00:00:00.000001Z'])('since and until of %s give no runs', (mark) => {
  expect(runs('MMdd', { every: '1 month', window: { since: mark, until: mark } })).toBe('');
});

test.each([
  ['oldest', '2024-04-06T00:00Z', ['06T00:00', '06T12:15', '07T13:15', '08T00:00']],
  ['newest', '2024-04-06T00:00Z', ['06T00:00', '06T12:15', '07T13:15', '08T00:00']],
  ['oldest', '2024-04-06T12:30Z', ['06T12:30', '07T13:15', '08T00:00']],
  ['newest', '2024-04-06T12:30Z', ['06T12:30', '07T13:15', '08T00:00']],
] as const)('aligned hours end when Chatham goes back from 03:45 to 02:45: %s from %s', (order, since, edges) => {
  const window = { since, until: '2024-04-08T00:00Z', align: 'HOUR' } as const;
  const starts = [];
  for (const run of backfill({ schedule: '0 15,45 2 * * ?', timeZone: 'Pacific/Chatham', window, order }))
    if (starts.push(windowOf(run).start.toISOString().slice(8, 16)) > edges.length) break;
  expect(order === 'newest' ? starts.toReversed() : starts).toEqual(edges.slice(0, -1));
});
