import { eachDayOfInterval, getWeekOfMonth, lightFormat } from 'date-fns';
import fc from 'fast-check';
import { check, render } from 'timemacro';
import { describe, expect, test } from 'vitest';
import { anyInstant, zoned } from '../../support/clock-changes.js';
import { at, type Case, cases, fails } from '../../support/run.js';

const format = (pattern: string) => `$<dateformat(${pattern})>`;

/** As SimpleDateFormat prints them, but for Q, R and I. */
const AT_NEW_YEAR: Case[] = Object.entries({
  'G GGGG y yy yyy yyyyy': 'AD AD 2024 24 2024 02024',
  'YYYY YY w ww': '2025 25 1 01',
  'M MM MMM MMMM L LLL LLLLL': '12 12 Dec December 12 Dec December',
  'W F d': '5 5 29',
  'yyyy D DDDD': '2024 364 0364',
  'E EEE EEEE u uu': 'Sun Sun Sunday 7 07',
  'a H HH k K h': 'AM 0 00 24 0 12',
  'm mm s ss S SS SSS SSSS': '5 05 7 07 0 00 009 0090',
  'Z X XX XXX': '+0545 +05 +0545 +05:45',
  'Q QQ QQQ': '4 04 Q4',
  'RRRR RR I II': '2024 24 52 52',
}).map(([pattern, text]) => [format(pattern), text, at('2024-12-29 00:05:07.009', 'Asia/Kathmandu')]);

describe('every letter', () => cases(AT_NEW_YEAR));

describe('zone names', () =>
  cases([
    [format('z/zzzz'), 'EDT/Eastern Daylight Time', at('2024-03-10T07:00Z', 'America/New_York')],
    [format('z'), 'EST', at('2024-03-10T06:59:59Z', 'America/New_York')],
    [format('z zzzz'), 'GMT+08:00 GMT+08:00', { timeZone: 'GMT+8' }],
    [format('z X Z'), 'UTC Z +0000', { timeZone: 'utc' }],
  ]));

describe('literal text', () =>
  cases([
    [format("'dt='yyyyMMdd'/hr='HH"), 'dt=20171016/hr=09'],
    [format("HH 'o''clock'"), "09 o'clock"],
    [format("yyyy''MM"), "2017'10"],
    [format('yyyy-MM-ddTHH:mm'), '2017-10-16T09:00'],
    [format('yyyy-MM-ddT00:00'), '2017-10-16T00:00'],
    [format('"MMM d, yyyy"'), 'Oct 16, 2017'],
    [format("'yyyy-MM-dd'"), '2017-10-16'],
    [format("yyyy'(,)'MM"), '2017(,)10'],
    [format('yyyy年MM月😀'), '2017年10月😀'],
    [format('yyyyMM/yyyyMMdd'), '201710/20171016'],
    [format('dt=yyyyMMdd'), fails('pattern', '"t" is not a pattern letter', 'single quotes')],
    [format('yyyyTMM'), fails('pattern', '"T" is not a pattern letter')],
    [format('HH:mi'), fails('pattern', '"i" is not a pattern letter', 'mm for the minute')],
    [format('XXXX'), fails('pattern', 'up to three letters')],
    [format('2017'), fails('pattern', 'no date field')],
    [format("yyyy'x"), fails('syntax', 'after the pattern', 'Close the quote')],
  ]));

describe('a common mistake in a pattern is refused, and the hint gives the right spelling', () =>
  cases(
    (
      [
        ['YYYY-MM-dd', 'yyyy-MM-dd', 'Y is the year of the week'],
        ['RRRR-MM', 'yyyy-MM', 'R is the year of the ISO week'],
        ['yyyy-II', 'RRRR-II', 'calendar year y is wrong'],
        ['YYYY-II', 'RRRR-II', 'Y is the year of the week'],
        ['uuuu-MM-dd', 'yyyy-MM-dd', 'u is the number'],
        ['uuuu', 'yyyy', 'u is the number'],
        ['HH24', 'HH', '24 in HH24'],
        ['YYYY-MM-DD HH24:MI:SS', 'yyyy-MM-dd HH:mm:ss', '24 in HH24'],
        ['yyyy-MM-DD', 'yyyy-MM-dd', 'D is the day of the year'],
        ['yyyy-mm-dd', 'yyyy-MM-dd', 'm is the minute'],
        ['yyyy-mm-dd HH:mm', 'yyyy-MM-dd HH:mm', 'm is the minute'],
        ['dd/mm/yyyy HH:mm', 'dd/MM/yyyy HH:mm', 'm is the minute'],
        ['01/mm/yyyy', '01/MM/yyyy', 'm is the minute'],
        ['HH:MM:ss', 'HH:mm:ss', 'M is the month'],
        ['HH-MM', 'HH-mm', 'M is the month'],
        ['HH:MM dd/MM/yyyy', 'HH:mm dd/MM/yyyy', 'M is the month'],
        ['yyyy-MM-dd hh:mm:ss', 'yyyy-MM-dd HH:mm:ss', '12-hour clock'],
        ['KK:mm', 'HH:mm', '12-hour clock'],
        ['HH:mm:SS', 'HH:mm:ss', 'S is the millisecond'],
        ['YYYY', 'yyyy', 'Y is the year of the week'],
        ['DD', 'dd', 'D is the day of the year'],
        ['hh', 'HH', '12-hour clock'],
      ] as const
    ).map(([slip, right, reason]) => [format(slip), fails('pattern', reason, `Write ${right}.`)]),
  ));

describe('a valid pattern that resembles a mistake passes', () =>
  cases(
    Object.entries({
      Y: '2017',
      DDD: '289',
      h: '9',
      mm: '00',
      SSS: '000',
      yyyyww: '201742',
      'mm:ss': '00:00',
      'HH MM/dd': '09 10/16',
      yyyyMMdd00mmss: '20171016000000',
      'HH:mm dd/MM/yyyy': '09:00 16/10/2017',
    }).map(([pattern, text]) => [format(pattern), text]),
  ));

test('the fields of any day agree with Temporal', () => {
  const anyDay = fc.record({
    timeZone: fc.constant('UTC'),
    epochMs: fc.integer({ min: -62_130_000_000_000, max: 253_400_000_000_000 }),
  });
  const property = fc.property(fc.oneof(anyInstant, anyDay), ({ epochMs, timeZone }) => {
    const time = zoned(epochMs, timeZone);
    const text = render('$<yyyy-mm-ddThh:mi:ss> $<dateformat(y D S s u)> $<dateformat(R I)>', at(epochMs, timeZone));
    const iso = time.toPlainDateTime().toString({ smallestUnit: 'second' });
    expect(text).toBe(
      [
        iso,
        time.year,
        time.dayOfYear,
        time.millisecond,
        time.second,
        time.dayOfWeek,
        time.yearOfWeek,
        time.weekOfYear,
      ].join(' '),
    );
  });
  fc.assert(property, { numRuns: 2_000 });
});

test('weeks and names follow the pattern, and not the locale of the zone', () => {
  const source = [
    `${format('YYYY ww')} ${format('W MMMM EEEE QQQQ zzzz')}`,
    format('RRRR II'),
    format('yyyyMMdd, startOf(WEEK)'),
    format('yyyyMMdd, endOf(US_WEEK)'),
    '#{DateUtil.parseDate("3 May 2021", "d MMM yyyy")}',
  ].join('|');
  expect(render(source, at('2021-01-02', 'Europe/Vienna'))).toBe(
    '2021 01 1 January Saturday 1st quarter Central European Standard Time|2020 53|20201228|20210102|2021-05-03 00:00:00',
  );
});

describe('the week of a month is not mistaken for a week of the year, or for a day', () =>
  cases([
    [format("yyyy-'W'W"), fails('pattern', 'week of the month', "RRRR-'W'I")],
    [format('yyyy-Www'), fails('pattern', 'week of the month', "yyyy-'W'ww")],
    ['$<dateformat(yyyy-MM-dd, from(dateformat(yyyy-MM-W)))>', fails('pattern', 'does not name one period')],
  ]));

test('W counts the weeks of a month from Sunday, as date-fns does', () => {
  const days = eachDayOfInterval({ start: new Date(2023, 0, 1), end: new Date(2024, 11, 31) });
  const printed = days.map((day) => render(format('MM W'), at(lightFormat(day, 'yyyy-MM-dd'), 'UTC')).slice(3));
  expect(printed).toEqual(days.map((day) => String(getWeekOfMonth(day))));
});

const parsed = (text: string, pattern: string) => `#{DateUtil.parseDate("${text}", "${pattern}")}`;

describe('the year of a week', () =>
  cases(
    [
      [format('yyyyww'), '202501'],
      [format("yy-'W'ww-u"), '25-W01-1'],
      [format('yyyy-MM-dd ww'), '2024-12-30 01'],
      [format("yyyy'Q'Q-ww"), '2024Q4-01'],
      [format('yyyy-MM-dd RRRR-II'), '2024-12-30 2025-01'],
      ['$<datetime(dateformat(yyyyww))>', '2024-12-29 00:00:00'],
      ['$[yyyyww]', '202501', { flavor: 'dolphinscheduler' }],
      ['#{Job.getPlanTime("yyyyww")}', '202501'],
      [format('YYYY-MM-dd ww'), fails('pattern', 'Y is the year of the week', 'Write yyyy-MM-dd ww.')],
      [format('RRRR-MM-dd II'), fails('pattern', 'R is the year of the ISO week', 'Write yyyy-MM-dd II.')],
      [format('RRRR-ww'), fails('pattern', 'belongs with the ISO week I', 'Write RRRR-II.')],
      [format('YY'), fails('pattern', 'Y is the year of the week', 'Write yy.')],
    ],
    at('2024-12-30'),
  ));

describe('S after seconds is a fraction', () =>
  cases([
    [format('ss.SSSSSS'), '07.987000', at('2024-03-15 09:05:07.987')],
    [format('ss.S'), '07.0', at('2024-03-15 09:05:07.045')],
    [parsed('2024-03-15 09:05:07.987654', 'yyyy-MM-dd HH:mm:ss.SSSSSS'), '2024-03-15 09:05:07.987654'],
    [format('ss.SSSSSS'), '07.987654', at('2024-03-15 09:05:07.987654')],
    [parsed('2024-03-15 09:05:07.5', 'yyyy-MM-dd HH:mm:ss.S'), '2024-03-15 09:05:07.500'],
  ]));

describe('an offset in literal text', () =>
  cases([
    [format("HH:mm:ss'Z'"), fails('pattern', 'says UTC', 'zone(UTC)')],
    [format("HH:mm:ss'Z'"), fails('pattern', 'says UTC', 'XXX'), at('2024-01-15', 'Europe/London')],
    [format("HH':00:00Z'"), fails('pattern', 'says UTC')],
    [format("HH:mm 'UTC'"), fails('pattern', 'says UTC')],
    [format('HH:mm+08:00'), fails('pattern', 'says +08:00'), { timeZone: 'UTC' }],
    ['#{DateUtil.format(Job.planTime, "HH:mm\'Z\'")}', fails('pattern', 'says UTC')],
    [format('HH:mm+08:00'), '09:00+08:00'],
    [format("HH:mm:ss'Z', zone(UTC)"), '01:00:00Z'],
    [format("HH:mm:ss'Z'"), '01:00:00Z', { timeZone: 'Africa/Abidjan' }],
    [format("HH 'Zurich'"), '09 Zurich'],
    [parsed('2024-03-31T09:00:00Z', "yyyy-MM-dd'T'HH:mm:ss'Z'"), '2024-03-31 17:00:00'],
  ]));

describe("other languages' patterns", () =>
  cases([
    [format('%Y-%m-%d'), fails('pattern', 'strftime format', 'Write yyyy-MM-dd.')],
    [format('%y-%M-%d'), fails('pattern', 'strftime format', 'Write yy-MM-dd.')],
    [format('%Y%m%dT%H:%i'), fails('pattern', 'strftime format', 'Write yyyyMMddTHH:mm.')],
    [format('%Y-%U'), fails('pattern', 'strftime format', "Java's letters")],
    [format('"ddd, d MMM"'), fails('pattern', 'd is the day of the month', 'Write EEE, d MMM.')],
    [format('%yyyyMM%'), '%201710%'],
    ['$[HH:mm:ss]', fails('pattern', 'HH counts to 12', 'hh24:mm:ss'), { flavor: 'dataworks' }],
    ['$[HH24:mi]', '09:00', { flavor: 'dataworks' }],
  ]));

test('each pattern that a hint suggests passes check', () => {
  const runs = 'yyyy YYYY RRRR uuuu YY MM mm DD dd ddd ww II Q HH hh HH24 KK MI ss SS a %Y %m %d %M - : T'.split(' ');
  let suggestions = 0;
  const property = fc.property(fc.array(fc.constantFrom(...runs), { minLength: 1, maxLength: 6 }), (pieces) => {
    const suggested = /^Write ((?!mm for|one such).*)\.$/.exec(check(format(pieces.join('')))[0]?.hint ?? '')?.[1];
    if (suggested === undefined) return;
    suggestions++;
    expect(check(format(suggested))).toEqual([]);
  });
  fc.assert(property, { numRuns: 3_000 });
  expect(suggestions).toBeGreaterThan(1_000);
});
