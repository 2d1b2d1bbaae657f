import { expect, test } from 'vitest';
import { field, open, page, press, result, settled, textOf, usePlayground } from '../support/playground.js';

usePlayground('timeline');

const textsOf = (selector: string) => expect.poll(() => page.locator(selector).allInnerTexts(), { timeout: 10_000 });
const NEW_YORK = { zone: 'America/New_York', source: '$<dateformat(yyyy-MM-dd HH:mm XXX)>' };

test('the strip marks a lost weekend, and the sentence jumps to the gap that it names', async () => {
  await open();
  await textOf('#outlook').toContain(
    'In the runs from 28 Mar 2024 to 31 Mar 2025, placed_at has no gap and no overlap.',
  );
  await field('Example').selectOption('A job that loses weekends');
  await textsOf('#strip li').toEqual([
    'Wed 3 Jan',
    'Thu 4 Jan',
    'Gap: Fri 5 Jan – Sat 6 Jan',
    'Sun 7 Jan',
    'Mon 8 Jan',
    'Tue 9 Jan',
    'Wed 10 Jan',
  ]);
  await press('Next awkward date');
  await textOf('#status').toContain('2024-01-31');
  for (const _ of [1, 2]) {
    await press('first Fri 2 Feb to Sat 3 Feb 2024');
    await settled();
    await textOf('#strip .gap').toBe('Gap: Fri 2 Feb – Sat 3 Feb');
    await result().toContain("dt = '2024-02-04'");
    await textOf(':focus').toContain('first Fri 2 Feb');
  }
});

const WEEKDAYS = { schedule: '0 9 * * 1-5', dialect: 'hive' };
const YESTERDAY = "select * from t where dt = '$<yyyy-mm-dd-1>'";

test('a gap comes before the overlap of an earlier range', async () => {
  const rolling = "select * from u where ds between '$<yyyy-mm-dd-7>' and '$<yyyy-mm-dd-1>'";
  await open({ ...WEEKDAYS, source: `${rolling};\n${YESTERDAY}` });
  await textOf('#outlook').toMatch(/dt leaves out.*ds takes in/s);
});

test('a date that cannot be followed is named', async () => {
  await open({ ...WEEKDAYS, source: 'select * from orders_$<yyyymmdd-1>' });
  await textOf('#outlook').toContain('The date $<yyyymmdd-1> could not be followed');
});

test('with a yearly schedule, the sentence counts the gaps that the strip shows', async () => {
  const source = "select * from t where dt >= '$<yyyy-mm-dd-7>' and dt < '$<yyyy-mm-dd>'";
  await open({ ...WEEKDAYS, source, schedule: '@yearly' });
  await textOf('#outlook').toMatch(/2022 to 1 Jan 2027, dt leaves out .* 5 times/);
  expect(await page.locator('#strip .gap').count()).toBe(5);
});

test('the time between weekly snapshots is not shown as a failure', async () => {
  await open({ ...WEEKDAYS, source: YESTERDAY, schedule: '0 9 * * MON' });
  await textOf('#outlook .note').toContain('That is expected if each run reads a snapshot.');
  await textOf('#strip').toContain('Not read: Mon 8 Jan');
  expect(await page.locator('#strip .gap').count()).toBe(0);
});

test('while a simulation is unfinished, a sign of work replaces the old sentence', async () => {
  await open({ ...WEEKDAYS, source: YESTERDAY });
  await textOf('#outlook').toContain('leaves out');
  await page.evaluate('Worker.prototype.postMessage = () => {}');
  await field('Schedule').fill('* * * * *');
  await textOf('#outlook').toBe('');
  expect(await page.evaluate("getComputedStyle(outlook, '::before').visibility")).toBe('visible');
});

test.each<[Record<string, string>, string, string, string]>([
  [{ since: '2024-01-10' }, '6 days from 10 Jan 00:00', '2024-01-10 00:00:00', 'Overlap: Wed 10 Jan'],
  [{ until: '2024-01-15 21:00' }, '12 h from 15 Jan 09:00', '2024-01-15 21:00:00', 'Mon 15 Jan 21:00'],
])('under %j, the labels and the strip agree with what a run renders', async (marks, label, bound, piece) => {
  const source = 'select * from t where ts >= $<window.start> and ts < $<window.end>';
  await open({ ...WEEKDAYS, ...marks, source });
  await press(new RegExp(`Tue 16 Jan 09:00 ?${label}`));
  await textOf('#runs [aria-current=true]').toContain(label);
  await result().toContain(bound);
  await textOf('#strip').toContain(piece);
  await settled();
  await textOf('#outlook').not.toContain('no gap and no overlap');
});

test('an hour that two runs write is an overlap, and the jump goes to the second of them', async () => {
  await open({ ...NEW_YORK, source: '/logs/$<yyyymmddhh>', schedule: '30 * * * *' });
  await press('takes in');
  await textOf('#strip .overlap').toContain('Overlap: Sun 3 Nov 01:00-04:00');
  expect(await field('Planned time').inputValue()).toBe('2024-11-03 01:30-05:00');
});

test('a fault of a later run comes before any gap', async () => {
  const source = "select * from t where dt >= '$<dateformat(yyyy-MM-dd, startOf(MONTH))>' and dt < '$<yyyy-mm-dd>'";
  await open({ source, schedule: '0 9 * * *', dialect: 'hive' });
  await textOf('#outlook').toContain('At 2024-02-01 09:00: The range of dt is empty');
});

test('an empty field is no fault of the year ahead', async () => {
  await open({ source: `${YESTERDAY} and a = \${a}`, schedule: '0 9 * * 1-5', dialect: 'hive' });
  await textOf('#outlook').toContain('dt leaves out 2 days');
});

test.each<[Record<string, string>, string]>([
  [{ schedule: 'every 2 weeks from 2024-01-01 09:00' }, '2024-01-01 09:00:00 to 2024-01-15 09:00:00'],
  [{ schedule: "{ every: '1 month', from: '2023-10-15 09:00' }" }, '2023-12-15 09:00:00 to 2024-01-15 09:00:00'],
  [{ schedule: '{"every":"3 days","from":"2024-01-12T09:00"}' }, '2024-01-12 09:00:00 to 2024-01-15 09:00:00'],
  [{ schedule: '0 9 * * *', align: 'DAY', lookback: '1 day' }, '2024-01-13 00:00:00 to 2024-01-15 00:00:00'],
  [{ schedule: '0 9 * * *', since: '2024-01-10', lag: '15 minutes' }, '2024-01-10 00:00:00 to 2024-01-15 08:45:00'],
  [{ since: '2024-01-10', until: '1705000000000' }, '2024-01-10 00:00:00 to 2024-01-11 19:06:40'],
])('the window under %j', async (settings, expected) => {
  await open({ source: '$<window.start> to $<window.end>', ...settings });
  await result().toBe(expected);
});

test('a click renders that run, and two runs in a repeated hour are told apart by their offsets', async () => {
  await open({ ...NEW_YORK, at: '2024-11-03 00:30', schedule: '30 * * * *' });
  await textOf('#runs').toMatch(/01:30-04:00.*01:30-05:00/s);
  await press(/01:30-05:00.*Clocks -04:00 → -05:00/);
  await result().toBe('2024-11-03 01:30 -05:00');
});

test('runs in several years show their years', async () => {
  await open({ source: '', schedule: '@yearly' });
  await textsOf('.when').toContain('Mon 1 Jan 2024 00:00');
});

test("a schedule's first run is shown, although it has no window", async () => {
  await open({ source: '', at: '2024-01-03 02:30', schedule: '0 30 2 * * ? 2024' });
  await textOf('#runs').toMatch(/^Mon 1 Jan 02:30\s+No run before it\s+Tue 2 Jan/);
});

test('with no zone, the timeline gives the reason', async () => {
  await open({ source: 'text', zone: '' });
  await textOf('#status').toContain('Fill in Zone above');
  await result().toBe('text');
});

test('a time that is no run highlights none, and the page says so', async () => {
  await open({ source: '', schedule: '30 2 * * *' });
  await textOf('#status').toBe('The planned time is no run of the schedule. The last before it is Mon 15 Jan 02:30.');
  expect(await page.locator('#runs [aria-current=true]').count()).toBe(0);
});

test.each([
  ['1705309200000', /^2024-01-15 04:00/],
  ['Now', new RegExp(`^(${new Date().getUTCFullYear() - 1}|${new Date().getUTCFullYear()})-`)],
])('the planned time %s is taken', async (at, expected) => {
  await open({ ...NEW_YORK, at });
  await result().toMatch(expected);
});

test.each([
  ['2023-12-30', "2023-12-31 is a month's end"],
  ['2023-12-31', '2024-01-01 is New Year'],
  ['2024-01-31', '2024-02-29 is 29 February'],
  ['2024-02-29', '2024-03-10 is a clock change'],
])('the next awkward date after %s', async (at, message) => {
  await open({ ...NEW_YORK, at, schedule: '0 6 * * *' });
  await press('Next awkward date');
  await textOf('#status').toBe(message);
  await result().toContain(`${message.slice(0, 10)} 06:00`);
});

test('with no schedule, a skipped 02:30 does not move the next awkward date to 03:30', async () => {
  await open({ ...NEW_YORK, at: '2024-03-01 02:30' });
  for (const _ of [1, 2]) await press('Next awkward date');
  await result().toBe('2024-03-31 02:30 -04:00');
});

test('with frequent runs, the change of the clocks is in view', async () => {
  await open({ ...NEW_YORK, at: '2024-03-01 02:30', schedule: '*/15 * * * *' });
  await press('Next awkward date');
  await textOf('#runs [aria-current=true]').toMatch(/10 Mar 03:00.*Clocks -05:00 → -04:00/s);
});
