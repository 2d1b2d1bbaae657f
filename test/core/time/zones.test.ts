import { backfill, compile, fixedClock, render } from 'timemacro';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { at, cases, errorOf, expectResult, fails, RUN } from '../../support/run.js';

describe('zone names', () => {
  const accepted = [
    '+08:00',
    '+0800',
    '+08',
    '+8',
    'GMT+8',
    'UTC+8',
    'utc+08:00',
    ' asia/shanghai ',
    'PRC',
    'Etc/GMT-8',
  ];
  cases(accepted.map((timeZone) => ['$<cyctime>', '2017-10-16 09:00:00', { timeZone }]));
  cases([
    ['$<cyctime>', '2017-10-15 21:30:00', { timeZone: 'UTC-3:30' }],
    ['$<cyctime>', '2017-10-16 01:00:00', { timeZone: 'GMT' }],
    [
      '$<cyctime>',
      fails('options', '"Asia/Shangai" is not a time zone', 'Did you mean "Asia/Shanghai"'),
      { timeZone: 'Asia/Shangai' },
    ],
    ['no time here', fails('options', '"" is not a time zone'), { timeZone: '' }],
    ['$<cyctime>', fails('options', 'not an offset'), { timeZone: '+19:00' }],
    ['$<timestamp()>', fails('options', 'needs a time zone'), { timeZone: undefined }],
    ['no time here', 'no time here', { timeZone: undefined }],
  ]);
  cases(['CST', 'IST', 'est', 'BST'].map((timeZone) => ['$<cyctime>', fails('options', 'ambiguous'), { timeZone }]));
});

describe("a clock's text", () => {
  const spellings = [
    '2017-10-16T09:00:00',
    '2017-10-16 09:00',
    ' 2017-10-16t01:00:00z ',
    '2017-10-16 01:00:00.000999+00',
    '2017-10-16 09:00:00 +0800',
    '2017-10-16 01:00:00 UTC',
    '2017/10/16 9:00',
    '20171016T090000',
    '2017101609',
  ];
  test.each(spellings)('%j is read', (text) => expect(render('$<timestamp()>', at(text))).toBe('1508115600000'));

  const refused = [
    '2023-02-30',
    '2023-13-01',
    '01/02/2015',
    '2017-10-16 24:00',
    '2017-10-16T09:00+25:00',
    '1701011200',
    'today',
    '',
    Number.NaN,
    new Date('x'),
  ];
  test.each(refused)('%j is refused', (time) => expectResult(() => at(time), fails('options', 'not a valid time')));
});

describe('a time zone that has been used before', () => {
  afterEach(() => vi.restoreAllMocks());

  test('costs no Intl call', () => {
    const template = compile('$<dateformat(yyyy-MM-dd HH:mm z, -1, DAY)>', { timeZone: 'Europe/Lisbon' });
    const renderYear = () =>
      Array.from({ length: 1_460 }, (_, run) => template.render({ clock: () => Date.UTC(2024, 0, 1, run * 6) }));
    const calls = vi.spyOn(Intl.DateTimeFormat.prototype, 'formatToParts');
    const cold = renderYear();
    expect(calls).toHaveBeenCalled();
    calls.mockClear();
    expect(renderYear()).toEqual(cold);
    render('$<yyyy>', { ...RUN, clock: () => Date.UTC(2024, 5, 1, 1), timeZone: 'Europe/Lisbon' });
    expect(calls).not.toHaveBeenCalled();
  });
});

describe('a number that is read as a time', () => {
  test.each<() => unknown>([
    () => fixedClock(1711846800),
    () => fixedClock(20240331090000),
    () => backfill({ ...RUN, from: 20240101, to: '2024-01-31', every: '1 day' }),
    () => backfill({ ...RUN, from: '1970-01-01', to: 20240131, every: '1 day' }),
    () => render('$<yyyy>', { ...RUN, clock: () => 1711846800 }),
    () => render('#{Job.startTime}', { ...RUN, job: { startTime: 1711846800 } }),
  ])('%s is refused', (call) => expect(errorOf(call).reason).toContain('looks like seconds or a date'));

  cases([
    ['$<timestamp()> $<timestamp(from(t))>', '0 0', { clock: fixedClock(0), params: { t: 0 } }],
    ['$<timestamp()>', '1000', at(new Date(1_000))],
  ]);
});

describe('offsets are exact to the second', () =>
  cases([
    ['${d}', '1900-01-01 00:00:00', { params: { d: new Date('1899-12-31T15:54:17Z') } }],
    ['$<unixtime()>', '-2209017943', at('1900-01-01')],
    ['$<unixtime()>', '-2209017943', at('1900-01-01 00:00:00+08:05:43', 'UTC')],
  ]));
