// What each field of a cron expression matches. `schedules.test.ts` tests time zones and clock changes.
import { Cron } from 'croner';
import fc from 'fast-check';
import { backfill, check, render, renderConfig } from 'timemacro';
import { describe, expect, test } from 'vitest';
import { cases, errorOf, fails, RUN } from '../support/run.js';

const WINDOW = '$<window.start> $<window.end>';

test.each([
  ['a nickname in any case', '@WEEKLY', '2024-06', '02 09 16 23 30'],
  ['Sunday ends a range of names', '0 0 * * sat-sun', '2024-02', '03 04 10 11 17 18 24 25'],
  ['0 ends a range of Unix weekdays', '0 0 * * 6-0', '2024-02', '03 04 10 11 17 18 24 25'],
  ["Quartz's weekday L is Saturday", '0 0 0 ? * l', '2024-02', '03 10 17 24'],
  ['weekday 1 is Sunday by default', '0 0 0 ? * 1', '2024-02', '04 11 18 25'],
  ['weekday 1 is Monday in Spring', { cron: '0 0 0 ? * 1', scheduler: 'spring' } as const, '2024-02', '05 12 19 26'],
  [
    'Spring needs no ?, and 0 is Sunday',
    { cron: '0 0 0 * * 0#1,5L', scheduler: 'spring' } as const,
    '2024-02',
    '04 23',
  ],
  ['Sunday to Sunday is one day', '0 0 * * SUN-SUN', '2024-02', '04 11 18 25'],
  [
    "a range of Quartz's weekdays may cross Sunday",
    '0 0 0 ? * SAT-MON',
    '2024-02',
    '03 04 05 10 11 12 17 18 19 24 25 26',
  ],
  ['Unix cron fires on the day or the weekday', '0 0 1,15 * 7', '2024-02', '01 04 11 15 18 25'],
  ['L is the last day, in a list too', '0 0 15,L * *', '2024-02', '15 29'],
  ['W does not leave the month by its start', '0 0 0 1W * ?', '2024-06', '03'],
  ['W does not leave the month by its end', '0 0 0 31W * ?', '2024-03', '29'],
  ['W does not fire in a month that lacks its day', '0 0 0 31W * ?', '2024-06', ''],
  ['LW is the last day from Monday to Friday', '0 0 0 LW * ?', '2024-08', '30'],
  ['L after a weekday is its last', '0 0 0 ? * FRIL', '2024-05', '31'],
  ['a fifth weekday is not in each month', '0 0 * * MON#5,THU#5', '2024-02', '29'],
])('%s: %s in %s', (_, schedule, month, days) => {
  const runs = [...backfill({ schedule, from: '2024-01-01', to: '2024-12-31', timeZone: 'UTC' })];
  const dates = runs.map((run) => render('$<yyyy-mm-dd>', run)).filter((date) => date.startsWith(month));
  expect(dates.map((date) => date.slice(-2)).join(' ')).toBe(days);
});

describe('a fault names its field and the fix', () => {
  cases(
    Object.entries({
      '0 24 * * *': fails('options', 'has "24", which is not a valid hour'),
      '0 0 0 * *': fails('options', 'has "0", which is not a valid day'),
      '0 0 L-3 * *': fails('options', "counts back from the month's last day", 'onWorkdays: [-2]'),
      'CRON_TZ=Europe/Berlin 0 9 * * *': fails('options', 'time zone', 'kubernetes'),
      'TZ=UTC @daily': fails('options', 'time zone', 'timeZone'),
      'cron(0 9 ? * MON-FRI *)': fails('options', 'AWS', 'Write 0 and then its fields'),
      'H/15 * * * *': fails('options', 'Jenkins', 'Write the number'),
      '0 H(0-7) * * *': fails('options', 'Jenkins'),
      '0 9 15 * 1,*': fails('options', 'restricts both'),
      '0 9 1,* * MON': fails('options', 'restricts both'),
      '0 0 9 ? * MON-FRI#1': fails('options', 'after a range', 'onWorkdays: [1]'),
      '0 0 9 ? * 2-6L': fails('options', 'after a range'),
      '0 0 1-5W * *': fails('options', 'which is not a valid day'),
      '0 0 1 JUNE *': fails('options', 'which is not a valid month', 'Did you mean "JUN"?'),
      '0 0 0 ? * 0': fails('options', 'number of a weekday', 'scheduler spring'),
      '0 0 0 ? * 8': fails('options', 'which is not a valid weekday', 'Write a number from 1 to 7'),
      '0 0 * * 5#6': fails('options', 'which is not a valid weekday'),
      '0 0 * * L': fails('options', 'which is not a valid weekday'),
      '0 0 * * 5-1': fails('options', 'runs backwards'),
      '0 0 * * FRI-MON': fails('options', 'runs backwards'),
      '0 1,,2 * * *': fails('options', 'which is not a valid hour'),
      '*/90 * * * *': fails('options', 'has the step "*/90"', 'Give one from 1 to 60, or give { every, from }'),
      '*/0 * * * *': fails('options', 'has the step "*/0"'),
      '@every 1h': fails('options', 'not a known schedule', '@hourly'),
    }).map(([schedule, failure]) => [WINDOW, failure, { schedule }]),
  );
});

test.each([
  ['airflow', '30 9 * * * *', 'Airflow puts last'],
  ['airflow', '0 5-5 * * *', 'Airflow reads as *'],
  ['airflow', '0 5 * * SUN-0', 'Airflow reads as *'],
  ['spring', '0 0 9 * * */2', 'where it meets Sunday'],
  ['spring', '0 0 9 * * SUN-SUN', 'where it meets Sunday'],
] as const)('%s reads %s in another way, so it is refused', (scheduler, cron, reason) => {
  expect(errorOf(() => render(WINDOW, { ...RUN, schedule: { cron, scheduler } })).reason).toContain(reason);
});

test('the hint for L-1 gives the day before the last', () => {
  const job = { schedule: { cron: '0 0 * * *', onWorkdays: [-2] }, calendar: { weekend: [] }, timeZone: 'UTC' };
  const runs = backfill({ ...job, from: '2024-02-01', to: '2024-03-31' });
  expect(Array.from(runs, (run) => render('$<mmdd>', run))).toEqual(['0228', '0330']);
});

describe("check of a weekday's number beside ?", () => {
  test.each([
    ['0 0 9 ? * 1-5', 'quartz for SUN-THU, or spring for MON-FRI'],
    [['@daily', ' 0 0 9 ? * 6#3'], 'quartz for FRI#3, or spring for SAT#3'],
    [{ cron: '0 0 9 ? * 7L 2024' }, 'quartz for SATL, or spring for SUNL'],
  ])('offers both meanings of %j', (schedule, hint) => {
    expect(check(WINDOW, { schedule })).toMatchObject([{ code: 'options', hint: expect.stringContaining(hint) }]);
  });

  test.each([
    { schedule: { cron: '0 0 9 ? * 1-5', scheduler: 'quartz' } },
    { schedule: '0 0 9 ? * 1-5', flavor: 'dolphinscheduler' },
    { schedule: '0 0 9 ? * MON#1' },
    { schedule: '0 9 ? * 1-5' },
  ] as const)('accepts %j, which has one meaning', (options) => {
    expect(check('select 1', options)).toEqual([]);
  });
});

test('the runs before and after any time are those that croner finds', () => {
  const listOf = (min: number, max: number, ...special: string[]) => {
    const value = fc.integer({ min, max });
    const range = fc.tuple(value, value).map((ends) => ends.sort((a, b) => a - b).join('-'));
    const stepped = fc.tuple(range, fc.integer({ min: 1, max: 6 })).map((parts) => parts.join('/'));
    const items = fc.array(fc.oneof(value, range, stepped), { minLength: 1, maxLength: 3 }).map(String);
    return fc.oneof(items, fc.constantFrom('*', ...special));
  };
  const time = [listOf(0, 59, '*/15', '5/20'), listOf(0, 23, '*/5')];
  const [day, month] = [listOf(1, 28, 'L', 'LW', '15W', '1W', '10,L'), listOf(1, 12, 'JAN-MAR', 'dec', '*/3')];
  const named = ['MON-FRI', 'sat-sun', 'TUE#2', 'FRI#5', 'MON#L', '5L', '2#1,4#3'];
  const schedule = fc.oneof(
    fc.tuple(...time, day, month, listOf(0, 7, ...named)),
    fc.tuple(listOf(0, 59), ...time, day, month, fc.constant('?')),
    fc.tuple(
      listOf(0, 59),
      ...time,
      fc.constant('?'),
      month,
      listOf(1, 7, 'FRI-TUE', '6-3/2', ...named),
      fc.constantFrom('*', '1990/2'),
    ),
  );
  const clock = fc.integer({ min: Date.UTC(2020, 0) / 1_000, max: Date.UTC(2030, 0) / 1_000 });
  fc.assert(
    fc.property(schedule, clock, (fields, seconds) => {
      const options = { schedule: fields.join(' '), clock: seconds * 1_000, timeZone: 'UTC' };
      const peer = new Cron(options.schedule, {
        utcOffset: 0,
        sloppyRanges: true,
        alternativeWeekdays: fields.length > 5,
      });
      const [start, end] = [0, 1].map((index) =>
        render(`$<timestamp(from(window.${index ? 'end' : 'start'}))>`, options),
      );
      const [first, second] = peer.nextRuns(2, new Date(Number(end))).map(Number);
      expect([peer.nextRun(new Date(Number(start))), Number(end) <= options.clock]).toEqual([
        new Date(Number(end)),
        true,
      ]);
      const runs = backfill({ ...options, clock: undefined, from: options.clock + 1_000, to: second as number });
      expect([...runs].map((run) => Number(render('$<timestamp()>', run)))).toEqual([first, second]);
    }),
    { numRuns: 1_000 },
  );
});

test('the error for a cron expression that is too long says so', () => {
  expect(
    errorOf(() => renderConfig('$<window.end>', { ...RUN, schedule: `${'1,'.repeat(600)}1 * * * *` })).reason,
  ).toContain('cron');
});
