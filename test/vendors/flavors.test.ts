import fc from 'fast-check';
import { check, compile, type FlavorName, render, renderSql } from 'timemacro';
import { describe, expect, test } from 'vitest';
import { rules } from '../sql/table.js';
import { anyInstant } from '../support/clock-changes.js';
import { at, cases, expectResult, fails } from '../support/run.js';

const FRIDAY = at('2022-08-26 14:30:45');

describe('dataworks', () =>
  cases(
    [
      ['${yyyymmdd} ${yyyy-mm-dd+1} ${yyyymm-1} ${yyyy-1} ${yyyymmdd-7*1}', '20220825 2022-08-26 202207 2021 20220818'],
      ['${yyyymm} ${yyyymm-1} $bizmonth', '202212 202211 202212', at('2023-01-01')],
      [
        '$[yyyymmddhh24miss] $[hh] $[hh12] $[mi] $[ss] $[YYYY-MM-DD HH24:MM]',
        '20220826143045 02 02 30 45 2022-08-26 14:30',
      ],
      [
        '$[yyyymmdd-1-1/24] $[hh24-1/24] $[yyyymmddhh24-1] $[yyyymmdd-${n}]',
        '20220825 13 2022082514 20220824',
        { params: { n: 2 } },
      ],
      ['$[add_months(yyyymmdd,-12*2)] $[ add_months( yyyy-mm-01, 1 ) ]', '20200826 2022-09-01'],
      [
        't_$bizdate/$cyctime.$gmtdate ${bizdate} ${cyctime}',
        't_20220825/20220826143045.20220826 20220825 20220826143045',
      ],
      ['$bizdate ${bizdate}', 'x x', { params: { bizdate: 'x' } }],
      ['$bizdates $bizdate_1 $HOME', '$bizdates $bizdate_1 $HOME'],
      ['$bizdate $[yyyy]', '$bizdate $[yyyy]', { delimiters: ['$<'] }],
      ['$<yyyymmdd> $<hh> #{1 + 1}', '20220826 14 2'],
      ['${hh24}', fails('pattern', 'no time of day')],
      ['${yyyymmdd-1/24}', fails('pattern', 'no time of day')],
      ['${yyyy-mm-31}', fails('pattern', 'would count months')],
      ['$[yyyy-1]', fails('pattern', 'format has no day')],
      ['$[hh24-1]', fails('pattern', 'format has no day')],
      ['$[yyyymmddhh]', fails('pattern', 'hh counts to 12')],
      ['$[yyyy-mm-01]', fails('pattern', 'leading zero')],
      ['$[yyyymmddx]', fails('pattern', 'unknown field')],
      ...[
        '$bizdate-1',
        '${bizdate-1}',
        '${cyctime+1}',
        '$[add_months(yyyymmdd-1, 1)]',
        '$[add_months(yyyymmdd, 1)-1]',
      ].map((template) => [template, fails('pattern', 'offset'), { onUnknown: 'keep' }] as const),
      ['$[yyyymmdd', fails('syntax', 'Expected "]"')],
    ],
    { ...FRIDAY, flavor: 'dataworks' },
  ));

describe('dolphinscheduler', () =>
  cases(
    [
      ['${system.biz.date} ${system.biz.curdate} ${system.datetime}', '20220825 20220826 20220826143045'],
      ['$[yyyyMMdd-1] $[yyyy-MM-1] $[HHmmss-90/24/60/60] $[yyyyMMdd-1+1]', '20220825 2022-08 142915 20220826'],
      [
        "$[MMM d, yyyy] $[Q] $[M/d-1] $[yyyy-MM-'01'] $[yyyy-MM-01 00:00:00]",
        'Aug 26, 2022 3 8/25 2022-08-01 2022-08-01 00:00:00',
      ],
      ['$[yyyyMMdd-${n}] $[add_months(yyyyMM, -${n})]', '20220824 202206', { params: { n: '2' } }],
      ['$[this_day(yyyy-MM-01)] $[last_day(yyyyMMdd)] $[add_months(yyyyMMdd, -6)]', '2022-08-01 20220825 20220226'],
      [
        '$[month_begin(MMdd HH, -1)] $[month_end(MMdd, 1)] $[week_begin(MMdd, 1)] $[week_end(MMdd, 0)]',
        '0731 14 0901 0823 0828',
      ],
      [
        '$[month_first_day(MMdd)] $[month_last_day(MMdd, -6)] $[week_first_day(MMdd, -1)] $[week_last_day(MMdd, 1)]',
        '0801 0228 0815 0904',
      ],
      ['$[year_week(yyyy-MM-dd)] $[year_week(yyyyMMdd, 5)]', '2022-34 202235'],
      ['$[year_week(yyyy-MM-dd)]', '2025-01', at('2024-12-30')],
      ['$[timestamp(yyyyMMdd000000-1)] $[timestamp(month_end(yyyyMMdd235959, 0))]', '1661356800 1661961599'],
      ['$[timestamp(yyyyMMddHHmmss)]', '1730615400', at('2024-11-03T06:30Z', 'America/New_York')],
      ['$[week_end(MMdd HHmm, 1)]', '0311 0230', at('2024-03-08 02:30', 'America/New_York')],
      ['$[ yyyyMMdd\t-\t1 ]', '20220825'],
      ['#{id} $<yyyymmdd>', '#{id} 20220826'],
      ['${yyyymmdd}', fails('unknown-name', 'no parameter "yyyymmdd"')],
      ['$[timestamp(yyyyMM31000000)]', fails('value', 'does not exist'), at('2022-02-01')],
      ['$[yyyymmdd]', fails('pattern', 'm is the minute')],
      ['$[hh]', fails('pattern', '12-hour clock')],
      ['$[mi]', fails('pattern', '"i" is not a pattern letter')],
      ['$[YYYYMMdd]', fails('pattern', 'Y is the year of the week')],
      ['$[yyyy-MM-01]', fails('pattern', 'leading zero')],
      ['$[yyyy-12-31]', fails('pattern', 'Two whole-number offsets')],
      ['$[timestamp(yyyyMMdd)]', fails('pattern', 'must print as yyyyMMddHHmmss')],
      ...[
        '$[this_day(yyyyMMdd-1)]',
        '$[add_months(yyyyMMdd+1, 1)]',
        '$[yyyyMMdd-1 HH]',
        '$[yyyyMMdd-(1)]',
        '$[yyyyMMdd*2]',
        '$[last_day(yyyyMMdd)-1]',
        '${system.biz.date-1}',
      ].map((template) => [template, fails('pattern', 'offset'), { onUnknown: 'keep' }] as const),
      ['$[last_day(yyyyMMdd, -1)]', fails('syntax', 'Expected ")"')],
      ['$[year_week(yyyyMMdd, 8)]', fails('syntax', 'from 1 to 7')],
    ],
    { ...FRIDAY, flavor: 'dolphinscheduler' },
  ));

describe.each<FlavorName>(['dataworks', 'dolphinscheduler'])('in %s', (flavor) => {
  const jsonPaths = [
    '$[0]',
    '$[12].a',
    '$[*]',
    '$[last]',
    '$[#-1]',
    "$['dd']",
    '$[?(@.mm)]',
    '$[0:2]',
    "concat('$[', i, ']')",
  ];
  const shell = [
    '$[1+2]',
    '$[i+1]',
    '$[ a + b ]',
    '$[$n*2]',
    '$[sum+1]',
    '$[min+1]',
    '$[missing+1]',
    '$[m*60]',
    '$[s+1]',
    '$[days-1]',
    '$[dd_count+1]',
    '$[RANDOM%10]',
  ];
  test.each([...jsonPaths, ...shell])('%s passes untouched', (text) =>
    expect(render(text, { ...FRIDAY, flavor })).toBe(text),
  );

  test('SQL safety, check and explain work', () => {
    const options = { ...FRIDAY, flavor, dialect: 'mysql', params: { who: "O'Neil" } } as const;
    expect(renderSql("select j->'$[0]' from t_$[yyyyMMdd-1] where who = '${who}'", options)).toBe(
      "select j->'$[0]' from t_20220825 where who = 'O''Neil'",
    );
    expectResult(() => renderSql('dt = $[yyyy-MM-dd]', options), fails('unsafe-sql', 'as arithmetic'));
    expect(check("'$[yyyy-MM-01]' '${whom}'", options).map(({ code }) => code)).toEqual(['pattern', 'unknown-name']);
    expect(compile('$[yyyyMMdd-1/24]', options).explain()[0]?.meaning).toBe(
      '1 hour before 2022-08-26 14:30:45 in Asia/Shanghai, as year, month and day',
    );
  });
});

test('equivalent spellings agree at any instant and zone', () => {
  const signed = (count: number) => (count < 0 ? `${count}` : `+${count}`);
  const spellings = (n: number): [standard: string, dataworks: string | null, dolphinscheduler: string][] => [
    ['$<yyyymmdd-1>', '$bizdate', '${system.biz.date}'],
    ['$<yyyymmddhhmiss>', '$cyctime', '${system.datetime}'],
    [`\${yyyymmdd${signed(n)}}`, `\${yyyymmdd${signed(n + 1)}}`, `$[yyyyMMdd${signed(n)}]`],
    [
      `\${cyctime${signed(n)}-1/24}`,
      `$[yyyy-mm-dd hh24:mi:ss${signed(n)}-1/24]`,
      `$[yyyy-MM-dd HH:mm:ss${signed(n)}-1/24]`,
    ],
    [`\${hh:mi${signed(n)}/24/60}`, `$[hh24:mi${signed(n)}/24/60]`, `$[HH:mm${signed(n)}/24/60]`],
    [`\${dateformat(yyyyMMdd, ${n}, MONTH)}`, `$[add_months(yyyymmdd, ${n})]`, `$[add_months(yyyyMMdd, ${n})]`],
    [`\${yyyymm${signed(n)}}01`, `$[add_months(yyyymm01, ${n})]`, `$[month_first_day(yyyyMMdd, ${n})]`],
    [`\${dateformat(yyyyMMdd, ${n}, MONTH, endOf(MONTH))}`, null, `$[month_last_day(yyyyMMdd, ${n})]`],
    ['${dateformat(yyyyMMdd, startOf(WEEK))}', null, '$[week_begin(yyyyMMdd, 0)]'],
    ['${dateformat(RRRR-II)}', null, '$[year_week(yyyy-MM-dd)]'],
    ['${unixtime(startOf(DAY))}', null, '$[timestamp(yyyyMMdd000000)]'],
    ['${unixtime()}', null, '$[timestamp(yyyyMMddHHmmss)]'],
  ];
  const property = fc.property(anyInstant, fc.integer({ min: -14, max: 14 }), ({ epochMs, timeZone }, n) => {
    const run = at(epochMs, timeZone);
    for (const [standard, dataworks, dolphinscheduler] of spellings(n)) {
      const expected = render(standard, run);
      if (dataworks) expect(render(dataworks, { ...run, flavor: 'dataworks' }), dataworks).toBe(expected);
      expect(render(dolphinscheduler, { ...run, flavor: 'dolphinscheduler' }), dolphinscheduler).toBe(expected);
    }
  });
  fc.assert(property, { numRuns: 1_000 });
});

describe("other schedulers' dates", () => {
  cases([
    ['/in/$[yyyy-MM-dd-1]', fails('syntax', 'no flavor is set', 'dolphinscheduler')],
    ['$[add_months(yyyymm,-1)]', fails('syntax', 'no flavor is set', 'dataworks')],
    ['{{ds}}', fails('syntax', 'Airflow')],
    ['{{ data_interval_start | ds }}', fails('syntax', 'Airflow', 'airflow.md'), { flavor: 'dataworks' }],
    ['{{ macros.ds_add(ds, -1) }}', fails('syntax', 'Airflow')],
    ['{{ ds }} $[yyyy]', '{{ ds }} $[yyyy]', { onUnknown: 'keep' }],
    ['{{ ds }} $[yyyy]', '{{ ds }} $[yyyy]', { delimiters: ['$<', '${', '#{'] }],
    ['echo $bizdate {{ dsn }} $[0] $[dd+1]', 'echo $bizdate {{ dsn }} $[0] $[dd+1]'],
  ]);
  cases(
    [
      ["dt = '$bizdate'", fails('syntax', 'no flavor is set', 'dataworks')],
      ['select 1 -- $bizdate {{ ds }}', 'select 1 -- $bizdate {{ ds }}'],
    ],
    { dialect: 'postgres' },
    renderSql,
  );
});

rules({
  "another scheduler's date is a fault": [
    ['postgres', "select $bizdate, '${v}'", 'a', fails('syntax', 'no flavor is set')],
  ],
});
