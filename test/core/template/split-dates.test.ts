// Dates that are split across macros, and windows that include both of their bounds.
import { check, compile, type Options, render, renderConfig, renderSql } from 'timemacro';
import { analyze } from 'timemacro/editor';
import { describe, expect, test } from 'vitest';
import { folderOf } from '../../support/cli.js';
import { at, cases, errorOf, fails } from '../../support/run.js';

const FIRST = at('2024-03-01 00:10');
const SPLIT = fails('pattern', 'split across macros');
const HOUR = "'$<hh-1/24>'";

describe('a render is refused if a shifted part of a date is outside the period of the larger part', () => {
  cases(
    [
      ['/$<yyyy>/$<mm>/$<dd-1>', SPLIT],
      ['/$<yyyy>/$<mm>/$<dd-1>', '/2024/03/14', at('2024-03-15')],
      ['$<dd-1>.$<mm>.$<yyyy>', SPLIT],
      ['--day $<yyyymmdd> --hour $<url(hh-1/24)>', SPLIT],
      ['$<dateformat(yyyyMM, 1, DAY)>$<dd+31>', SPLIT],
      ['$<yyyymm>/$<dateformat(dd, startOf(WEEK))>', SPLIT],
      ['${month}/$<dd-1>', SPLIT, { params: { month: compile('$<yyyy>-$<mm>') } }],
      ['#{Job.getPlanTime("yyyyMM")}#{Job.getYesterday("dd")}', SPLIT],
      [
        'FY$<fiscal(YEAR)>Q$<fiscal(QUARTER, -1, FISCAL_QUARTER)>',
        SPLIT,
        { fiscal: { startMonth: 3, namedBy: 'end' } },
      ],
      ['$<yyyy>-W$<dateformat(II)>', fails('pattern', 'New Year'), at('2024-12-30')],
      ['$<yyyy-1>-$<mm-dd>', fails('pattern', 'does not exist'), at('2024-02-29')],
      ["sql: select 1 from t where dt = '$<yyyymmdd>'\n  and hr = '$<hh-1/24>'", SPLIT, { guard: 'yaml' }],
    ],
    FIRST,
  );
});

describe('a template that only looks like a split date passes, in check too', () => {
  const sql = (clause: string): [string, Options] => [`select 1 from t a where ${clause}`, { dialect: 'hive' }];
  test.each<[string, Options?]>([
    ['/$<yyyymmdd>/$<hh>-$<hh+1/24>'],
    ['/$<yyyy>/$<mm>/$<raw(dd-1)>'],
    ['month $<yyyymm>\nday $<dd-1>'],
    ['/$<yyyymmdd-1>/$<hh>'],
    ['/$<yyyymm>/$<dateformat(dd, endOf(MONTH))>'],
    ['/$<yyyy>/$<mm>/week$<dateformat(ww)>'],
    ['/$<yyyy>/$<fiscal(QUARTER, -1, YEAR)>', { fiscal: { startMonth: 4 } }],
    ['/$<yyyymmdd>/$<dateformat(HH, zone(Asia/Shanghai))>'],
    ['/$<dateformat(yyyyMM, from(d))>/$<dd-1>', { params: { d: '2024-03-05' } }],
    sql(`dt = '$<yyyymmdd-1/24>' and hr >= ${HOUR}`),
    sql(`dt = '$<yyyymmdd>' or hr = ${HOUR}`),
    sql(`dt = '$<yyyymmdd>' and id in (select id from u where hr = ${HOUR})`),
    sql(`b.dt = '$<yyyymmdd-1/24>' and a.dt = '$<yyyymmdd>' and b.hr = ${HOUR}`),
    sql(`dt = '$<yyyymmdd>'; select 1 from t where hr = ${HOUR}`),
    [`#!/bin/sh\nhive -e "select 1 from t where dt = '$<yyyymmdd>' or hr > ${HOUR}"`],
  ])('%s', (source, options = {}) => {
    expect([check(source, { ...FIRST, ...options }), render(source, { ...FIRST, ...options }).includes('$<')]).toEqual([
      [],
      false,
    ]);
  });
});

describe('in SQL, related macros are checked as parts of one date', () =>
  cases(
    [
      [`insert overwrite table t partition (dt='$<yyyymmdd>', hr=${HOUR}) select 1`, SPLIT],
      [`where (dt = '$<yyyymmdd>'\n and paid)\n and ${HOUR} = hr`, SPLIT],
      ["where ts > '$<yyyy-mm-dd> $<hh-1/24>:00:00'", SPLIT],
      ['from t_$<yyyymm>$<dd-1>', SPLIT],
      ["where y = '$<yyyy>' and m = '$<mm>' and d >= '$<dd-7>'", SPLIT],
      ["where ym = '$<yyyymm>' and d between '$<dd-7>' and '$<dd>'", SPLIT],
      ["where ym >= '$<yyyymm>' and d in ('$<dd-1>', '$<dd>')", SPLIT],
      ["where ym = '$<yyyymm>' and d <> '$<dd-1>'", SPLIT],
      ["where ym = '$<yyyymm>' and d != '$<dd-1>'", SPLIT],
      ["alter table t drop partition (ym = '$<yyyymm>', d < '$<dd-7>')", SPLIT],
    ],
    { ...FIRST, dialect: 'hive' },
    renderSql,
  ));

test('the macros of one config object are checked as parts of one date', () => {
  const [day, hour] = ['$<yyyymmdd>', '$<hh-1/24>'];
  expect(errorOf(() => renderConfig({ writer: { day, hour } }, FIRST)).reason).toMatch(
    /^In writer.hour: The date is split/,
  );
  expect(renderConfig({ a: { day }, b: { hour } }, FIRST)).toEqual({ a: { day: '20240301' }, b: { hour: '23' } });
  expect(folderOf({ 'a.json': { day, hour } }).timemacro('check a.json').stdout).toMatch(/^a.json:3:12: pattern/);
});

const WINDOW = { ...FIRST, dialect: 'postgres', schedule: '0 * * * *' } as const;

test.each<[string, Options, string]>([
  ['/$<yyyy>/${mm}/$<dd-1>', FIRST, '/2024/02/29'],
  ['day=$[yyyymmdd] hour=$[hh24-1/24]', { ...FIRST, flavor: 'dataworks' }, 'day=20240229 hour=23'],
  [
    '$<dateformat(yyyy, from(d))>$<dateformat(MM, from(d), -1, MONTH)>',
    { ...FIRST, params: { d: '2024-01-05' } },
    '202312',
  ],
  [
    'ts between $<window.start> and $<window.end>',
    WINDOW,
    "ts >= '2024-02-29 23:00:00+08:00' and ts < '2024-03-01 00:00:00+08:00'",
  ],
  [
    't > $<unixtime(from(window.start))> and t < $<unixtime(from(window.end))>',
    WINDOW,
    't >= 1709218800 and t < 1709222400',
  ],
  [
    '$<unixtime(from(window.end))> >= t and t >= $<unixtime(from(window.start))>',
    WINDOW,
    '1709222400 > t and t >= 1709218800',
  ],
])('the fix of %s gives the right value', (source, options, expected) => {
  const [{ fix } = {}] = analyze(source, options).diagnostics;
  const mended = source.slice(0, fix?.span.start) + fix?.text + source.slice(fix?.span.end);
  const text = options.dialect ? renderSql(mended, { ...options, dialect: options.dialect }) : render(mended, options);
  expect([text, check(mended, options)]).toEqual([expected, []]);
});

test.each<[string, Options?]>([
  ['ts between $<window.start> and $<window.end>', { window: { lookback: '1 hour' } }],
  ['ts between $<window.start> and $<datetime(from(window.end), -1, SECOND)>'],
  ["ts between $<window.start> and $<window.end> - interval '1 second'"],
  ["dt between '$<dateformat(yyyyMMdd, from(window.start))>' and '$<dateformat(yyyyMMdd, from(window.end))>'"],
  ['ts not between $<window.start> and $<window.end>'],
  ['valid_to >= $<window.start> and valid_from <= $<window.end>'],
])('check passes %s', (source, options) => {
  expect(check(source, { ...WINDOW, ...options })).toEqual([]);
});
