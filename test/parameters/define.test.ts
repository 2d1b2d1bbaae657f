// The option `define`.
import { inspect } from 'node:util';
import {
  backfill,
  check,
  compile,
  compileSql,
  identifier,
  type Options,
  type ParamDefinition,
  type Params,
  raw,
  render,
  renderConfig,
  renderSql,
  windowOf,
} from 'timemacro';
import { analyze, complete } from 'timemacro/editor';
import { describe, expect, test } from 'vitest';
import { folderOf, prints, refuses } from '../support/cli.js';
import { cases, errorOf, expectResult, fails, RUN } from '../support/run.js';
import { outcome } from '../support/templates.js';

const RULES: [rule: string, definition: ParamDefinition, given: unknown, expected: unknown][] = [
  ['text is kept as it is', { type: 'text' }, ' a ', ' a '],
  ['empty text is text', { type: 'text', value: 'a' }, '', ''],
  ['text takes only a string', { type: 'text' }, 5, fails('value', 'must be text')],
  ['text takes no array from a query string', {}, ['a', 'b'], fails('value', 'must be text')],
  ['text takes no raw SQL', { type: 'text' }, raw('a'), fails('value', 'must be text')],
  ['a number is read', { type: 'number' }, ' +5 ', 5],
  ['a number keeps its digits', { type: 'number' }, '9007199254740993', 9007199254740993n],
  ['a number is no sum', { type: 'number' }, '1+1', fails('value', 'must be a number')],
  ['empty text is no number', { type: 'number', value: 7 }, ' ', 7],
  ['null is no value', { type: 'number', value: 7 }, null, 7],
  ['0 is false', { type: 'boolean', value: true }, '0', false],
  ['YES is true', { type: 'boolean' }, 'YES', true],
  ['a boolean is nothing else', { type: 'boolean' }, 'maybe', fails('value', 'must be a boolean')],
  ['without a default it is required', { type: 'number' }, '', fails('unknown-name', 'is required')],
  ['an optional one is null', { type: 'number', optional: true }, undefined, null],
  ['a default is a date', 'yyyy-mm-dd-1', undefined, '2017-10-15'],
  ["a date takes its default's format", 'yyyymmdd-1', '2024/3/1', '20240301'],
  ["a date with a time takes its default's format", 'yyyy-mm-dd hh:mi:ss', '2024-03-01T00:30', '2024-03-01 00:30:00'],
  ['an instant is printed in the zone', 'yyyymmdd', new Date('2024-02-29T16:00Z'), '20240301'],
  [
    'an instant is printed in the zone of the default, if that has one',
    'dateformat(yyyyMMddHH, zone(UTC))',
    '2024-03-01T08:00+08:00',
    '2024030100',
  ],
  ['a day stays that day in any zone', 'dateformat(yyyyMMdd, zone(UTC))', '2024-03-01', '20240301'],
  ['a number from JSON is a date too', 'yyyy-mm-dd', 20240301, '2024-03-01'],
  ['text in the format itself stays', 'dateformat(yyMMddHH)', '24030105', '24030105'],
  ['empty text is no date', 'yyyymmdd-1', '', '20171015'],
  ['other text is kept', 'yyyymmdd-1', 'latest', 'latest'],
  [
    'text that is not a date is refused if the type is date',
    { type: 'date', value: 'yyyymmdd-1' },
    'latest',
    fails('value', 'must be a date'),
  ],
  [
    'a day that does not exist is no date',
    { type: 'date', value: 'yyyymmdd' },
    '20240230',
    fails('value', 'must be a date'),
  ],
  ['a month passes where that is the format', { type: 'date', value: 'yyyy-mm-1' }, '2024-03', '2024-03'],
  ['a week passes where that is the format', { type: 'date', value: "dateformat(RRRR-'W'II)" }, '2024-W09', '2024-W09'],
  ['a date with no default is spelt as ISO 8601', { type: 'date' }, '2024/3/1', '2024-03-01'],
  ['a date is spelt like its constant default', { type: 'date', value: '20171016' }, '2024-3-1', '20240301'],
  [
    'a watermark keeps its microseconds',
    { type: 'date' },
    '2024-03-01 10:00:00.123456+00',
    '2024-03-01 10:00:00.123456+00',
  ],
  ['a day becomes epoch milliseconds', 'timestamp(-1, DAY)', '20240301', Date.parse('2024-03-01T00:00+08:00')],
  ['so does a day from JSON', 'timestamp(-1, DAY)', 20240301, Date.parse('2024-03-01T00:00+08:00')],
  ['a time becomes a Date', 'datetime(-1, DAY)', '2024-03-01 10:00', new Date('2024-03-01T10:00+08:00')],
  ["a month takes its default's format", 'yyyymm-1', '2024-03', '202403'],
  ['an hour needs separators', { type: 'date' }, '2024031012', fails('value', 'must be a date', 'separators')],
  ['an hour needs none if the default has none', 'dateformat(yyyyMMddHH)', '2024031012', '2024031012'],
  ['min and max are inclusive', { type: 'integer', list: true, min: 1, max: 100 }, '1,100', [1, 100]],
  ['page 0 is refused', { type: 'integer', min: 1 }, '0', fails('value', 'at least 1')],
  ['only a number has a min', { type: 'text', min: 1 }, 'a', fails('options', 'Only a number')],
  ['the items of a list lose their quotes', { list: true }, "'eu','uk'", ['eu', 'uk']],
  ['a list is split and trimmed', { list: true }, 'eu, uk,', ['eu', 'uk']],
  ['each item has the type', { type: 'number', list: true }, ['1', 2], [1, 2]],
  ['an item breaks the type', { type: 'number', list: true }, '1,x', fails('value', 'every item is a number')],
  ['a repeat is refused', { type: 'number', list: true }, '1,01', fails('value', 'an item twice')],
  ['empty text is no list', { type: 'text', list: true, value: ['eu'] }, '', ['eu']],
  ['a list of dates has its format', { list: true, value: 'dates(yyyyMMdd, -2, -1, DAY)' }, '2024-3-1', ['20240301']],
  [
    'a list of dates may have a default',
    { list: true, value: 'dates(yyyyMMdd, -2, -1, DAY)' },
    undefined,
    ['20171014', '20171015'],
  ],
  ['oneOf accepts a listed value', { type: 'number', oneOf: [10, 50] }, '50', 50],
  ['oneOf refuses any other value', { oneOf: ['id'] }, 'salary', fails('value', 'its oneOf')],
  [
    'oneOf applies to each item of a list',
    { oneOf: ['id', 'total'], list: true },
    'id,salary',
    fails('value', 'its oneOf'),
  ],
  [
    'oneOf applies to the result of a template',
    { oneOf: ['id'] },
    compile('sal${x ?? "ary"}'),
    fails('value', 'its oneOf'),
  ],
  ['a given string is data', { type: 'expression', value: '$<yyyy>' }, '$<yyyy>', '$<yyyy>'],
];

test.each(RULES)('%s', (_, p, given, expected) => {
  expectResult(() => renderConfig('${p}', { ...RUN, define: { p }, params: { p: given } as Params }), expected);
});

test('a defined time is read in dataZone, as since is', () => {
  const options = { ...RUN, dataZone: 'UTC', define: { t: 'datetime(-1, DAY)' }, params: { t: '2024-03-01 10:00' } };
  expect(renderConfig('${t}', options)).toEqual(new Date('2024-03-01T10:00Z'));
});

describe('a required parameter', () => {
  cases(
    [
      ['$<if false>${tenant}$<endif>', ''],
      ['$<if not empty tenant>a$<endif>', fails('unknown-name', 'required')],
      ['${tenant}', fails('unknown-name', 'required'), { onUnknown: 'keep' }],
      ['${cyctime}', fails('unknown-name', 'required')],
    ],
    { define: { tenant: {}, cyctime: { type: 'date' } } },
  );
});

test('an identifier is quoted, and limited by oneOf', () => {
  const sql = (t: unknown) =>
    outcome(() =>
      renderSql('from ${t}', {
        dialect: 'mysql',
        define: { t: { type: 'identifier', oneOf: ['ods.a b'] } },
        params: { t },
      }),
    );
  expect([sql('ods.a b'), sql(identifier('ods', 'a b')), sql('users')]).toEqual([
    'from `ods`.`a b`',
    'from `ods`.`a b`',
    { code: 'value' },
  ]);
});

test.each<[unknown, string]>([
  [{ type: 'numbr' }, 'Did you mean "number"?'],
  [{ default: 1 }, 'has no "default"'],
  ['eu', "give type: 'text'"],
  ['dateformat(YYYY-MM-dd)', 'yyyy-MM-dd'],
  [{ type: 'expression', value: '${a' }, 'End the macro'],
  [{ type: 'text', value: 'a', oneOf: ['b'] }, 'Give b.'],
  [{ type: 'number', oneOf: ['many'] }, 'plain digits'],
  [{ oneOf: [] }, "oneOf: ['id', 'total']"],
  [{ type: 'text', value: ['a'] }, 'list: true'],
  [{ optional: 'yes' }, 'optional: true'],
])('the definition %j is refused at once, with the fix', (p, fix) => {
  const options = { ...RUN, define: { p: p as ParamDefinition } };
  const range = { from: '2024-01-01', to: '2024-01-01', every: '1 day' };
  for (const call of [
    () => render('x', options),
    () => compile('x', options),
    () => backfill({ ...options, ...range }),
  ])
    expect(errorOf(call)).toMatchObject({ code: 'options', message: expect.stringContaining(fix) });
  expect(check('x', options).map(({ code }) => code)).toEqual(['options']);
});

describe('definitions merge', () => {
  const sorted = compileSql('order by ${sort}', {
    dialect: 'ansi',
    define: { sort: { type: 'text', oneOf: ['id', 'total'], value: 'id' } },
  });

  test('key by key', () => {
    expect(sorted.render({ define: { sort: { value: 'total' } } })).toBe('order by total');
    expect(outcome(() => sorted.render({ define: { sort: 'total' }, params: { sort: 'pay' } }))).toEqual({
      code: 'value',
    });
  });

  test('but a format alone is a date', () => {
    const day = compile('${day}', { ...RUN, define: { day: { type: 'text', value: 'latest' } } });
    expect(day.render({ define: { day: 'yyyymmdd-1' } })).toBe('20171015');
  });

  test("a fragment's definitions also apply to the values given to the render", () => {
    const run = (params: object) =>
      outcome(() => renderSql('select 1 ${sorted}', { dialect: 'ansi', params: { sorted, ...params } }));
    expect([run({}), run({ sort: 'pay' })]).toEqual(['select 1 order by id', { code: 'value' }]);
  });

  test('a call sees a definition that has changed', () => {
    const define = { n: { type: 'number', value: 1 } } satisfies Options['define'];
    const before = render('${n}', { define });
    define.n.value = 2;
    expect([before, render('${n}', { define })]).toEqual(['1', '2']);
  });

  test('in the command too, where flags give only text', () => {
    const define = { full: { type: 'boolean', value: false }, sort: { type: 'text', oneOf: ['id'] } };
    const { timemacro } = folderOf({
      'timemacro.config.json': { define },
      'a.txt': '$<if full>truncate$<else>append$<endif>',
    });
    expect(timemacro('render a.txt --param full=0')).toEqual(prints('append'));
    expect(timemacro('render -e ${sort} --define sort=pay')).toEqual(refuses(1, 'oneOf'));
  });
});

describe('check tries a defined parameter', () => {
  test.each<[string, ParamDefinition, string[]]>([
    ['where id = ${p}', { type: 'number' }, []],
    ['where id = ${p}', { type: 'text' }, ['unsafe-sql']],
    ['where dt = ${p}', { type: 'date' }, ['unsafe-sql']],
    ["where k = '${p}'", { list: true }, ['value']],
    ['where k in (${p})', { list: true }, []],
    ['where k in (${p})', { type: 'text', value: "'a','b'" }, []],
    ["where k = '${p}'", { optional: true }, ['value']],
    ["$<if not empty p>where k = '${p}'$<endif>", { optional: true }, []],
    ['order by ${p}', { oneOf: ['id', 'sum(total)'], value: 'id', type: 'text' }, ['unsafe-sql']],
    ['order by id ${p}', { oneOf: ['asc', 'desc'] }, []],
    ['order by id ${p}', { oneOf: ['asc', 'down'] }, ['unsafe-sql']],
    ["$<if p != 'all'>limit ${p}$<endif>", { oneOf: ['all', '10'] }, []],
    ["where dt = '$<dateformat(yyyy, from(p))>' and k = '${q}'", { type: 'date' }, ['unknown-name']],
  ])('%s with %j', (clause, p, codes) => {
    expect(check(`select * from t ${clause}`, { dialect: 'postgres', define: { p } }).map(({ code }) => code)).toEqual(
      codes,
    );
  });
});

test('inputs have their definitions, and those that fragments read', () => {
  const define = {
    filter: { type: 'sql', value: "tenant = '${tenant}'" },
    tenant: { description: 'The customer' },
    password: { type: 'text', value: 'hunter2' },
  } as const;
  const options = {
    dialect: 'ansi',
    define,
    params: { more: compileSql('id in (${ids})', { dialect: 'ansi' }) },
  } as const;
  const source = "select '${password}' from t where ${filter} and ${more}";
  expect(compileSql(source, options).parameters).toEqual(['password', 'filter', 'tenant', 'more', 'ids']);
  expect(analyze(source, options).inputs).toMatchObject([
    { required: false, definition: { type: 'text', value: '•••' } },
    { required: false },
    { required: true, takes: ['text'], definition: define.tenant },
    { name: 'more' },
    { required: true, takes: ['list'] },
  ]);
  expect(complete('${ten', 5, options)[0]).toMatchObject({ label: 'tenant', help: 'The customer' });
});

describe('a number that came as text keeps its digits after the point', () => {
  const given = (type: 'number' | 'integer', w: string) => ({ define: { w: { type } }, params: { w } });
  cases([
    ['select 7/${w}', 'select 7/2.0', given('number', '2.0')],
    ['select 7/${w}', 'select 7/1', given('integer', '1.0')],
    ['$<dateformat(MM-dd, ${w}, DAY)>', '10-17', given('number', '1.0')],
  ]);

  test('in --params', () => {
    const { timemacro } = folderOf({ 'p.json': '{"v": 3.10}' });
    expect(timemacro('render -e v${v} --params p.json')).toEqual(prints('v3.10\n'));
  });
});

test.each<[ParamDefinition, string, string]>([
  ['yyyymmdd-1', '03/01/2024', 'must be a date'],
  ['yyyymmdd-1', 'Mar 1, 2024', 'must be a date'],
  ['yyyymmdd-1', '2024-02-30', 'must be a date'],
  ['yyyymmdd-1', '2024-03', 'must be a date'],
  ['yyyymmdd-1', '202403', 'must be a date'],
  [{ type: 'date' }, '2024031012', 'must be a date'],
  [{ type: 'integer' }, '73.5', 'must be a whole number'],
  [{ type: 'integer', min: 1 }, '-73', 'must be at least 1'],
  [{ type: 'number', max: 100 }, '100.01', 'must be at most 100'],
  [{ type: 'integer', list: true, max: 100 }, '5,731', 'must be at most 100'],
])('%j refuses %j, and names the parameter and the rule but not the value', (input, given, rule) => {
  const error = errorOf(() => render('${input}', { ...RUN, define: { input }, params: { input: given } }));
  expect(error).toMatchObject({ code: 'value', reason: expect.stringContaining(`"input" ${rule}`) });
  expect(inspect(error)).not.toContain(given);
});

describe('in a job that has define, a stray name cannot change a date', () => {
  const stray = (name: string) => fails('value', name, 'define');
  const START = { params: { 'window.start': '1999-01-01' } };
  cases(
    [
      ['$<yyyymmdd>', stray('yyyymmdd')],
      ['$<yyyymmdd>', '19990101', { define: { yyyymmdd: { type: 'text' } } }],
      ['$<yyyymmdd>', '19990101', { define: undefined }],
      ['${yyyymmdd}', '19990101'],
      ['$<cyctime>', stray('cyctime'), { params: { cyctime: '19990101' } }],
      ['$<window.start>', stray('window.start'), START],
      ['$<window.start>', stray('window.start'), { params: { window: { start: '1999-01-01' } } }],
      ['$<window.startDate>', stray('window.start'), START],
      ['$<dateformat(yyyy, from(window.start))>', stray('window.start'), START],
      ['$<dates(yyyy, window, YEAR)>', stray('window.start'), START],
      ['${day}', fails('value', '"Day" is given', 'Did you mean "day"'), { params: { Day: '20240301' } }],
      ['${day}', '20171015', { params: { dya: '20240301' } }],
    ],
    { schedule: '@daily', define: { day: 'yyyymmdd-1' }, params: { yyyymmdd: '19990101' } },
  );

  test('nor the bounds of windowOf', () => {
    const job = { ...RUN, ...START, schedule: '@daily', define: { day: 'yyyymmdd-1' } };
    expectResult(() => windowOf(job), stray('window.start'));
  });

  test('the command refuses a near miss', () => {
    const { timemacro } = folderOf({ 'timemacro.config.json': { timeZone: 'UTC', define: { day: 'yyyymmdd-1' } } });
    expect(timemacro('render -e ${day} --param dya=20240301')).toEqual(refuses(1, 'Did you mean "day"'));
  });
});

describe('given values that look like something else', () => {
  const DAY = { define: { d: { type: 'date', value: '2024-01-01' } }, timeZone: 'Asia/Shanghai' } as const;

  test.each([
    ['an instant that starts a day is that day', '2024-02-29T16:00:00Z', '2024-03-01'],
    ['any other instant keeps its time', '2024-03-01T02:00:00Z', '2024-03-01 10:00:00'],
  ])('beside a constant day, %s', (_, instant, expected) => {
    expect(render('${d}', { ...DAY, params: { d: new Date(instant) } })).toBe(expected);
  });

  test("Hive's prefix does not escape oneOf", () => {
    const options = { define: { sort: { type: 'text', value: 'id', oneOf: ['id'] } } } as const;
    expect(errorOf(() => render('${hivevar:sort}', { ...options, params: { 'hivevar:sort': 'pay' } })).code).toBe(
      'value',
    );
  });

  test.each<[string, string, Options, string]>([
    [
      'a day as window.start is a Date',
      '$<window.start>',
      { params: { 'window.start': '20240301' } },
      '2024-03-01 00:00:00',
    ],
    [
      'a month suits a default that starts one',
      '${d}',
      { define: { d: 'dateformat(yyyy-MM-dd, startOf(MONTH), -1, MONTH)' }, params: { d: '2024-01' } },
      '2024-01-01',
    ],
    [
      'a day for a default with endOf is its end',
      '${d}',
      { define: { d: 'dateformat(yyyy-MM-dd HH:mm:ss, endOf(DAY))' }, params: { d: '2024-03-01' } },
      '2024-03-01 23:59:59',
    ],
    ['JSON keeps 2.0', '7/#{JSONUtil.parse(j).w}', { params: { j: '{"w": 2.0}' } }, '7/2.0'],
  ])('%s', (_, source, options, expected) => {
    expect(render(source, { timeZone: 'UTC', schedule: '@daily', clock: '2024-03-11', ...options })).toBe(expected);
  });

  test.each(['None', '03/01/2024', '2024-02-30'])('%s is no date, for a definition or for window.start', (day) => {
    const job = { timeZone: 'UTC', schedule: '@daily', clock: '2024-03-11' };
    expect(errorOf(() => render('${day}', { ...job, define: { day: 'yyyymmdd' }, params: { day } })).code).toBe(
      'value',
    );
    expect(errorOf(() => render('$<window.start>', { ...job, params: { 'window.start': day } })).code).toBe('value');
  });

  test('a month is refused for an inclusive end, which would become its first instant', () => {
    const options = { timeZone: 'UTC', define: { d: 'timestamp(endOf(MONTH))' }, params: { d: '2024-01' } };
    expect(errorOf(() => render('${d}', options)).code).toBe('value');
  });

  test('a number may start with its point', () => {
    expect(render('${n}', { define: { n: { type: 'number' } }, params: { n: '-.50' } })).toBe('-0.50');
  });

  test.each(["'2024-02-15'", "'15/02/2024'"])('a day-first date is not ordered as text against %s', (other) => {
    const options = { define: { a: 'dateformat(dd/MM/yyyy)' }, timeZone: 'UTC', clock: '2024-03-10' };
    expect(errorOf(() => render(`$<if a gt ${other}>late$<endif>`, options)).reason).toContain('no order');
  });

  test('a given window.start gets its offset in SQL, as since does', () => {
    const options = {
      dialect: 'postgres',
      timeZone: 'Asia/Shanghai',
      schedule: '@daily',
      clock: '2024-03-11',
    } as const;
    const sql = renderSql('ts > $<window.start>', { ...options, params: { 'window.start': '2024-03-09 18:00' } });
    expect(sql).toBe("ts > '2024-03-09 18:00:00+08:00'");
  });

  test.each([
    'jdbc:oracle:thin:etl/zz9@db:1521/x',
    'etl:zz9@tcp(db:3306)/x',
    'postgres://etl:z/z9@db/x',
    'AccountName=a;AccountKey=zz9',
    'https://example.com/x?api_key=zz9',
  ])('the connection string %s is secret', (c) => {
    expect(compile('${c}').explain({ params: { c } })[0]?.value).toBe('•••');
  });
});
