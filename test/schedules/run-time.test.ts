// One run has one time: the window and the macros that read the clock agree.
import { compileSql, forEachRow, type Options, render, renderConfig, systemClock, windowOf } from 'timemacro';
import { afterEach, expect, test, vi } from 'vitest';
import { errorOf } from '../support/run.js';

const BOTH = '$<dateformat(MM-dd HH:mm:ss.SSS)> $<dateformat(MM-dd HH:mm:ss, from(window.end))>';
const DAILY = { timeZone: 'UTC', schedule: '30 2 * * *' } as const;
const CLOSE = { timeZone: 'UTC', schedule: { cron: '0 6 * * *', onWorkdays: [3] } } as const;

afterEach(() => vi.useRealTimers());

test.each<[string, Options, string]>([
  ["a bare date is that day's first start", { clock: '2024-03-12' }, '03-12 02:30:00.000 03-12 02:30:00'],
  ['midnight is not a bare date', { clock: '2024-03-12 00:00' }, '03-12 00:00:00.000 03-11 02:30:00'],
  ['a start at midnight counts', { clock: '20240312', schedule: '@hourly' }, '03-12 00:00:00.000 03-12 00:00:00'],
  [
    'a day with no start is midnight',
    { clock: '2024-03-16', schedule: '30 2 * * MON-FRI' },
    '03-16 00:00:00.000 03-15 02:30:00',
  ],
  ['a planned time is never moved', { clock: '2024-03-12 02:29:59.996' }, '03-12 02:29:59.996 03-11 02:30:00'],
])('%s', (_, options, expected) => {
  expect(render(BOTH, { ...DAILY, ...options })).toBe(expected);
});

test.each<[string, string, Options, string]>([
  ['4 ms early is the scheduled time', '02:29:59.996', {}, '03-12 02:30:00.000 03-12 02:30:00'],
  ['a second early is not', '02:29:59.000', {}, '03-12 02:29:59.000 03-11 02:30:00'],
  [
    'nearer to the start before is not',
    '02:29:59.300',
    { schedule: '* * * * * ?' },
    '03-12 02:29:59.300 03-12 02:29:59',
  ],
  [
    'a manual run is not moved',
    '02:29:59.996',
    { window: { since: '2024-03-01', until: 'clock' } },
    '03-12 02:29:59.996 03-12 02:29:59',
  ],
])('the real clock: %s', (_, time, options, expected) => {
  vi.useFakeTimers({ now: new Date(`2024-03-12T${time}Z`) });
  expect(render(BOTH, { ...DAILY, clock: systemClock, ...options })).toBe(expected);
});

test('windowOf and forEachRow move an early clock as a render does', () => {
  vi.useFakeTimers({ now: new Date('2024-03-12T02:29:59.996Z') });
  const options = { ...DAILY, clock: systemClock };
  expect(windowOf(options).until).toBe('2024-03-12T02:30:00.000Z');
  expect([...forEachRow([1], options)].map((run) => render('$<window.end>', run))).toEqual(['2024-03-12 02:30:00']);
});

test.each<[string, () => unknown]>([
  ['render', () => render('close $<yyyy-mm-1>', { ...CLOSE, clock: '2024-04-01 06:00' })],
  ['a bare date', () => render('close $<yyyy-mm-1>', { ...CLOSE, clock: '2024-04-04' })],
  ['a template with no time', () => render('close', { ...CLOSE, clock: '2024-04-01 06:00' })],
  ['bind', () => compileSql('call close()', { ...CLOSE, dialect: 'postgres' }).bind({ clock: '2024-04-01 06:00' })],
  ['a config', () => renderConfig({ month: '$<yyyy-mm-1>' }, { ...CLOSE, clock: '2024-04-01 06:00' })],
])('a day off is refused: %s', (_, run) => {
  expect(errorOf(run).code).toBe('empty-window');
});

test.each<[string, Options]>([
  ['the run day', { clock: '2024-04-03 06:00' }],
  ["a retry before the scheduler's next start", { clock: '2024-04-04 05:00' }],
  ['a day off with until', { clock: '2024-04-01 06:00', window: { since: '2024-03-01', until: 'clock' } }],
])('a month-end close renders on %s', (_, options) => {
  expect(render('close $<yyyy-mm-1>', { ...CLOSE, ...options })).toBe('close 2024-03');
});

test('with no clock, a day off stops only a template that reads the time', () => {
  vi.useFakeTimers({ now: new Date('2024-04-01T07:00Z') });
  expect(render('close', CLOSE)).toBe('close');
  expect(errorOf(() => render('close $<yyyy-mm-1>', CLOSE)).code).toBe('empty-window');
});
