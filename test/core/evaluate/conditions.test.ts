// How names are looked up, and the conditions that would silently drop a filter or take the wrong branch.
import { check, compile, type Options } from 'timemacro';
import { describe, expect, test } from 'vitest';
import { at, cases, fails } from '../../support/run.js';

describe('a dotted name is looked up first as one key, and then as a path', () => {
  const everywhere = '${a.b} #{a.b} $<if not empty a.b>there$<endif> #{Job.getParam("a.b")}';
  cases([
    [everywhere, 'key key there key', { params: { 'a.b': 'key', a: { b: 'path' } } }],
    [everywhere, 'path path there path', { params: { a: { b: 'path' } } }],
    ['${a.b.c} #{a.b.c} #{a.b["c"]} #{a["b"]}', '1 1 1 2', { params: { 'a.b': { c: 1 }, a: { b: 2 } } }],
    ['${ids.0} ${ids.length}', '7 1', { params: { ids: [7] } }],
    ['${sql.day}', '2017', { params: { sql: { day: compile('$<yyyy>') } } }],
    [
      '${job.regoin}',
      fails('unknown-name', 'no parameter "job.regoin"', '"job.region"'),
      { params: { job: { region: 'eu' } } },
    ],
    ['${row.toString}', fails('unknown-name', 'no parameter "row.toString"'), { params: { row: {} } }],
    ['${spark.sql.x}', '${spark.sql.x}', { params: { spark: 'on' }, onUnknown: 'keep' }],
    ['${q.sort}', fails('value', 'oneOf'), { params: { q: { sort: 'pay' } }, define: { 'q.sort': { oneOf: ['id'] } } }],
  ]);
});

describe('a condition refuses a value that could mean either false or ordinary data', () => {
  cases(
    [0, 0n, '0', 'NO', ' off', 'n'].map((v) => [
      '$<if v>truncate$<endif>',
      fails('value', 'could mean false', 'not empty'),
      { params: { v } },
    ]),
  );
  cases([
    ['$<if not v or true>a$<endif>', fails('value', 'could mean false'), { params: { v: 'no' } }],
    ['$<if not empty v>${v}$<endif>', 'false', { params: { v: false } }],
  ]);
});

describe('dates in a condition', () => {
  const holds = (condition: string, expected: string) => [`$<if ${condition}>yes$<else>no$<endif>`, expected] as const;
  cases(
    [
      holds("$<yyyymmdd> ge '2024-06-01'", 'no'),
      holds("$<yyyy-mm-dd> == '2024/3/15'", 'yes'),
      holds("$<yyyymm> ge '2024-06'", 'no'),
      holds('$<yyyymmddhh> ge 20240601', 'no'),
      holds("Job.planTime gt '2024-03-15T00:59Z'", 'yes'),
      holds("'2024-03-15 10:00:00.123456' lt '2024-03-15T10:00:00.123457'", 'yes'),
      holds("'30000101' lt '1000010100'", 'yes'),
      holds("dateformat(H:mm) lt '10:00'", 'yes'),
      holds("'9:30:00' ge '10:00:00'", 'no'),
      holds("'09:30' ge '09:30:00' and '9:30' == '09:30'", 'yes'),
      holds("'01:00 PM' lt '9:00 AM' or '12:10 am' gt '00:20'", 'no'),
      holds("'1e-05' lt '0.001'", 'yes'),
      holds("'12345678901234567.89' gt 12345678901234567.88", 'yes'),
      holds("'-1.123456789012345678' == -1.123456789012345678", 'yes'),
      ["$<if '9:30+02' lt '10:00+02'>a$<endif>", fails('value', 'no order')],
      ["$<if cyctime lt '12:00'>a$<endif>", fails('value', 'nor two times of day')],
      ["$<if 'None' gt '2024-01-01'>a$<endif>", fails('value', 'no order')],
      ['$<if dateformat(ddMMyyyy) gt dateformat(ddMMyyyy, -1, MONTH)>a$<endif>', fails('value', 'no order')],
      holds("dateformat(yyyy/MM/dd/HH) gt dateformat(yyyy/MM/dd/HH, -1, HOUR) and '9 AM' lt '10 AM'", 'yes'),
      holds("dateformat(u) == '5' and DateFormat(dd, -1, DAY) + 1 == 15", 'yes'),
      holds('dates(MMdd, -3, -1, DAY).length == 3', 'yes'),
      ['$<if $<yyyymmdd> ge 2024-06-01>a$<endif>', fails('syntax', 'as arithmetic', "'2024-06-01'")],
      ['$<if $<yyyymm> ge 2024-06>a$<endif>', fails('syntax', 'as arithmetic', "'2024-06'")],
      ['#{$<yyyymmdd> > 2024/6/1}', fails('syntax', 'quotes')],
      ['#{2024 - 6 - 1}', '2017'],
    ],
    at('2024-03-15 09:00'),
  );
});

describe('a > that is meant to compare', () => {
  const tags = [
    '$<if n>max>big',
    '$<if n> max>big',
    '$<if n>${max}>big',
    '$<if n>$<max>>big',
    '$<if n>1 and max>big',
    '$<if n>total>0',
  ];
  cases(tags.map((tag) => [`${tag}$<endif>`, fails('syntax', 'reads as a comparison', 'total > 0')]));
  cases([['$<if n>total > 0$<endif>$<if n> and total>0$<endif>', 'total > 0 and total>0', { params: { n: 1 } }]]);
});

describe('text where a number or a date is meant', () => {
  cases(
    [
      ...['page + 1', '1 + page', 'q.page + 1', '(page ?? 1) + 1'].map(
        (sum) => [`#{${sum}}`, fails('value', 'to add or to join', "type: 'number'")] as const,
      ),
      ['#{page * 2} #{page + page} #{"p" + page + 1} #{rows[0] + 1}', '10 55 p51 51'],
      ['$<day ?? yyyymmdd-1>', fails('value', 'empty text')],
      ["$<day ?? 'all'>", ''],
    ],
    { params: { page: '5', q: { page: '5' }, rows: ['5'], day: '' } },
  );
});

describe('check finds a misspelt name after empty or before ??', () => {
  test.each<[string, Options, string[]]>([
    ["$<if not empty tenat>tenant = '${tenant}'$<endif>", {}, ['tenat']],
    ["${regoin ?? 'all'}", { params: { region: 'eu' } }, ['regoin']],
    ["${regoin ?? 'all'}", { define: { region: {} } }, ['regoin']],
    ['$<if job.regoin ?? false>a$<endif>', { params: { job: { region: 'eu' } } }, ['job.regoin']],
    ['$<if not empty regions>${regions}$<endif>', { params: { region: 'eu' } }, []],
    ["${regions ?? 'all'}", { define: { region: {}, regions: { optional: true } } }, []],
    ["${day2 ?? 'none'}", { params: { day1: 'a' } }, []],
    ['${startDate ?? start_date}', { params: { start_date: 'a' } }, []],
  ])('%s with %j', (source, options, names) => {
    expect(check(source, options).map(({ code, focus }) => [code, source.slice(focus?.start, focus?.end)])).toEqual(
      names.map((name) => ['unknown-name', name]),
    );
  });
});

describe("a condition refuses another language's text for no value", () => {
  cases(
    ['None', 'null', 'undefined', 'NaN'].map((v) => [
      '$<if v>truncate$<endif>',
      fails('value', 'could mean false'),
      { params: { v } },
    ]),
  );
});

describe('digits of no known type must compare alike as dates and as numbers', () => {
  const MORE = '$<if rows gt 200012>more$<else>fewer$<endif>';
  cases(
    [
      [MORE, fails('value', 'as dates', 'type')],
      [MORE, 'more', { define: { rows: { type: 'integer' } } }],
      [MORE, 'more', { params: { rows: 20000101 } }],
      [MORE, 'more', { params: { rows: '20240101' } }],
    ],
    { params: { rows: '20000101' } },
  );
});

describe('the digits of a defined date are not a quantity', () =>
  cases(
    [
      ['#{day - 1}', fails('value', 'is a date', 'from(day)')],
      ['#{${day} + 1}', fails('value', 'is a date')],
      ['#{day + 1}', fails('value', 'is a date')],
      ['#{day lt 2025}', fails('value', 'no order')],
      ['#{year lt 2025}', 'true'],
      ['#{DateUtil.format(DateUtil.addDays(${day}, -1), "yyyy-MM-dd")}', '2017-10-15'],
      ['${day}', fails('value', 'must be a date'), { params: { day: '${bizdate}' } }],
      ['#{$<yyyymmdd> - 1}', fails('value', 'is a date')],
      ['#{$<yyyy> - 1} #{$<yyyymmdd> * 100 + 5} #{$<unixtime()> - 60 gt 0}', '2016 2017101605 true'],
      ['${since ?? 2024-01-01}', fails('unknown-name', 'no parameter', "'2024-01-01' in quotes")],
      ['#{day + 1}', fails('value', 'is a date'), { define: { day: 'yyyy-mm-dd' } }],
      ["#{day + '_v2'} #{day % 100} #{year - 1}", '20171016_v2 16 2016'],
    ],
    { define: { day: 'yyyymmdd', year: 'yyyy' } },
  ));
