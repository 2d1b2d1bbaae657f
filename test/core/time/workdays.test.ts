import fc from 'fast-check';
import { backfill, check, compile, render } from 'timemacro';
import { describe, expect, test } from 'vitest';
import { at, cases, errorOf, fails, RUN } from '../../support/run.js';

const GOLDEN_WEEK = {
  holidays: [1, 2, 3, 4, 5, 6, 7].map((day) => `2024-10-0${day}`),
  workdays: ['2024-09-29', '2024-10-12'],
};
const workday = (count: number) => `$<dateformat(yyyy-MM-dd HH:mm, ${count}, WORKDAY)>`;

describe('WORKDAY', () =>
  cases([
    [workday(-1), '2017-10-13 09:00'],
    [workday(0), '2017-10-14 09:00', at('2017-10-14 09:00')],
    [workday(1), '2017-10-16 09:00', at('2017-10-14 09:00')],
    [workday(-1), '2024-09-30 00:00', { ...at('2024-10-08'), calendar: GOLDEN_WEEK }],
    [workday(-1), '2024-10-12 00:00', { ...at('2024-10-14'), calendar: GOLDEN_WEEK }],
    [workday(-1), '2017-10-15 09:00', { calendar: { weekend: [5, 6] } }],
    [
      workday(2),
      fails('value', 'no such day'),
      { calendar: { weekend: [1, 2, 3, 4, 5, 6, 7], workdays: ['2018-01-01'], years: [1, 9999] } },
    ],
    [workday(1), fails('options', '2024-02-30'), { calendar: { holidays: ['2024-02-30'] } }],
    [workday(1), fails('options', 'holidays is not a date'), { calendar: { holidays: [new Date(0)] } as never }],
    [workday(1), fails('options', 'no "holiday"', 'Did you mean "holidays"'), { calendar: { holiday: [] } as never }],
    [workday(1), fails('options', 'not a list of weekdays', 'ISO day numbers'), { calendar: { weekend: [0, 6] } }],
    [workday(1), fails('options', 'both'), { calendar: { holidays: ['2024-01-06'], workdays: ['2024-01-06'] } }],
    [workday(-1), fails('options', 'calendar has the wrong form'), { calendar: new Set(['2017-10-13']) as never }],
    [
      '#{Job.getCalendarNextWorkday("cn", 1, "dd")}',
      fails('options', 'must be an object'),
      { calendars: { cn: new Map() as never } },
    ],
    ['$<dateformat(yyyy, startOf(WORKDAY))>', fails('syntax', 'no start or end')],
  ]));

test('a calendar that the host changes is read afresh', () => {
  const calendar = { holidays: [] as string[] };
  expect(render(workday(-1), { ...RUN, calendar })).toBe('2017-10-13 09:00');
  calendar.holidays.push('2017-10-13');
  expect(render(workday(-1), { ...RUN, calendar })).toBe('2017-10-12 09:00');
  calendar.holidays[0] = '2017-10-12';
  expect(render(workday(-1), { ...RUN, calendar })).toBe('2017-10-13 09:00');
  Object.assign(calendar, { weekend: [7] });
  expect(render(workday(-1), { ...RUN, calendar })).toBe('2017-10-14 09:00');
});

test('a compiled template keeps the calendar as it was, and leaves it free to change', () => {
  const calendar = { holidays: ['2017-10-13'] };
  const template = compile(workday(-1), { ...RUN, calendar });
  calendar.holidays.pop();
  expect([template.render(), template.render({ calendar })]).toEqual(['2017-10-12 09:00', '2017-10-13 09:00']);
});

test('a shift agrees with counting day by day', () => {
  const dateOf = (day: number) => new Date(Date.UTC(2024, 0, day));
  const textOf = (day: number) => dateOf(day).toISOString().slice(0, 10);
  const days = fc.array(fc.integer({ min: -40, max: 40 }));
  const weekends = fc.subarray([1, 2, 3, 4, 5, 6, 7], { maxLength: 6 });
  const property = fc.property(
    weekends,
    days,
    days,
    fc.integer({ min: -30, max: 30 }),
    (weekend, off, extra, count) => {
      const on = extra.filter((day) => !off.includes(day));
      const isWorked = (day: number) =>
        on.includes(day) || !(off.includes(day) || weekend.includes(dateOf(day).getUTCDay() || 7));
      let day = 1;
      for (let left = Math.abs(count); left > 0; left -= Number(isWorked(day))) day += Math.sign(count);
      const calendar = { weekend, holidays: off.map(textOf), workdays: on.map(textOf), years: [2023, 2024] };
      expect(render(workday(count), { ...at('2024-01-01', 'UTC'), calendar })).toBe(`${textOf(day)} 00:00`);
    },
  );
  fc.assert(property, { numRuns: 500 });
});

describe('a calendar knows only its years', () => {
  const calendar = { holidays: ['2024-01-01', '2024-12-25'] };
  const every = { every: '1 workday', from: '2024-06-03 09:00' };
  cases(
    [
      [workday(-1), '2024-12-31 09:00', at('2025-01-01 09:00')],
      [workday(-1), fails('options', 'a day in 2023'), at('2024-01-02 09:00')],
      [workday(900), fails('options', 'a day in 2025'), at('2024-06-03 09:00')],
      [workday(1), '2025-12-25 09:00', { ...at('2025-12-24 09:00'), calendar: { ...calendar, years: [2024, 2025] } }],
      [workday(1), fails('options', 'a first and a last', '[2020, 2030]'), { calendar: { years: [2030, 2020] } }],
      ['#{Job.getPreviousNonWorkday(1, "dd")}', fails('options', '2025'), at('2025-06-03')],
      ['$<window.end>', '2024-12-31 09:00:00', { ...at('2025-01-01 08:00'), schedule: every }],
      ['$<window.end>', fails('options', '2025'), { ...at('2025-01-01 09:00'), schedule: every }],
    ],
    { calendar },
  );

  test('a backfill asks for no day past its range', () => {
    const plan = { calendar, timeZone: 'UTC', from: '2024-12-30', every: '1 workday' };
    expect([...backfill({ ...plan, to: '2024-12-31' })]).toHaveLength(2);
    expect(errorOf(() => [...backfill({ ...plan, to: '2025-01-01' })]).reason).toContain('2025');
  });

  test('check passes when it is given no clock', () => {
    expect(check(`${workday(-1)} $<timestamp(workday(23))>`, { calendar: { holidays: ['2030-01-01'] } })).toEqual([]);
  });
});

describe('workday(n)', () =>
  cases(
    [
      ['$<datetime(workday(3))>', '2024-06-05 09:15:00'],
      ['$<datetime(-1, MONTH, WORKDAY(-n))>', '2024-05-30 09:15:00', { params: { n: '2' } }],
      ['$<datetime(workday(1))>', '2024-06-01 09:15:00', { calendar: { workdays: ['2024-06-01'] } }],
      ['$<datetime(workday(21))>', fails('value', 'no such working day')],
      ['$<datetime(workday(n))>', fails('value', 'no such working day'), { params: { n: 0 } }],
      ['$<datetime(workday(0))>', fails('syntax', 'no working day 0')],
    ],
    at('2024-06-20 09:15'),
  ));
