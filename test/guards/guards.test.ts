import {
  check,
  compile,
  customFields,
  evaluate,
  type GuardName,
  type Options,
  parse,
  raw,
  render,
  renderConfig,
  renderSql,
} from 'timemacro';
import { describe, expect, test } from 'vitest';
import { type Case, cases, errorOf, expectResult, fails, RUN, unsafeSql, unsafeText } from '../support/run.js';

const PASTED = Symbol('pasted');

function guarded(
  guard: GuardName | undefined,
  rows: readonly (readonly [string, unknown, Case[1] | typeof PASTED])[],
): void {
  const pasted = (template: string, v: unknown) => template.replaceAll('${v}', () => String(v));
  cases(
    rows.map(([template, v, expected]) => [
      template,
      expected === PASTED ? pasted(template, v) : expected,
      { params: { v } },
    ]),
    { guard },
  );
}

describe('the kind of a text', () => {
  const isSql = (start: string) => check(`${start} '\${v}'`, { params: { v: "O'Neil" } })[0]?.code === 'unsafe-sql';
  test.each([
    'select a from t where b =',
    'SELECT a\nFROM t, ',
    'Select * From t Where a =',
    'Select a, b from t,',
    '\ufeff-- note\n/* c */ (select 1 from t where',
    'select',
    'insert into t select',
    'INSERT OVERWRITE TABLE t select',
    'update ${v ?? 1}x set a =',
    'delete from t where',
    'create or replace temporary view v as select',
    'drop table t;',
    'with a as (select 1) select',
    'merge into t using',
    'exec dbo.load_day',
    'declare @day date =',
    'explain analyze select 1 from t where a =',
    'do $$ begin perform 1; end $$; select',
    'begin transaction; select',
    'set search_path to ods; select',
    'copy (select',
    'update t join u on t.id = u.id set t.a =',
    'grant select on t to',
    '# nightly\nselect 1 from t where a =',
    'use ods; select',
    'set a=1; select',
    '$<if v>select 1 from t$<endif> where',
  ])('%j is SQL', (start) => expect(isSql(start)).toBe(true));
  test.each([
    'Select a plan from the list for',
    'select a plan from your list for',
    'Select the city (or town) where you live from',
    'Update your set of keys for',
    'Update: the job failed for',
    'Delete from your cart',
    'Insert into slot',
    'Create table for',
    'Use this link,',
    'With thanks from',
    'Set the alarm for',
    'Selection from',
    'Load failed for',
    'Explain why',
    'Execute the plan for',
    'Declare a winner:',
    'Do not run',
    'Begin with',
    'Copy this to',
  ])('%j is prose', (start) => expect(isSql(start)).toBe(false));
});

describe('sql', () =>
  guarded('sql', [
    ["a = '${v}'", 'Sales -- /* Manager', PASTED],
    ...["'", '"', '`', '\\'].map((v) => ['a = "${v}"', v, unsafeSql('depends on the database', 'renderSql')] as const),
    ["a in ('${v}')", ['x'], fails('unsafe-sql', 'one string')],
    ["find_in_set(a, '${v}') or a = any('{${v}}')", [1, 2], PASTED],
    ['a = ${v}', '"b"', unsafeSql('is outside quotes', 'renderSql')],
    ["1 /* old\nselect '${v}'", 'a', fails('unsafe-sql', 'never closed')],
    ['select ${v} from t', 'a, b', PASTED],
    ['select 1 from [${v}] where m[${v}_1]', 't', PASTED],
    ['select 1 from [${v}]', 'a]', unsafeSql('only letters, digits and _', 'renderSql')],
    ['a in (${v})', "'x','y'", PASTED],
    ['a in (${v})', [1, 2], PASTED],
    ['a in (${v})', ['x'], unsafeSql('depends on the database', 'renderSql')],
    ['a in ${v}', 1, unsafeSql('depends on the database', 'renderSql')],
    ['a = ${v}', "'x\\'", unsafeSql('depends on the database', 'renderSql')],
    ['a = ${v}', true, PASTED],
    ['a = ${v}', 'id', fails('unsafe-sql', 'is outside quotes', 'identifier(…)')],
    ['a = 1-${v}', -1, unsafeSql('depends on the database', 'renderSql')],
    ['a = $<datetime()>', null, unsafeSql('depends on the database', 'renderSql')],
    ['a = ${v}', raw('b or c'), 'a = b or c'],
    ['1 -- ${v}', "it's */", PASTED],
    ['1 -- ${v}', 'a\nb', unsafeSql('is in a comment', 'renderSql')],
    ['1 /* ${v} */', 'a\nb', PASTED],
    ['1 /* ${v}/ */', '*', unsafeSql('is in a comment', 'renderSql')],
    ['1 /*${v} */', '! or true', unsafeSql('is in a comment', 'renderSql')],
    ["'\\t', '${v}' --note\n, '${v}'", 'a b', PASTED],
    ["a = '$bizdate'", null, fails('syntax', 'no flavor is set', 'dataworks')],
    ...[
      "'a\\' b' = '${v}'",
      "'C:\\${v}'",
      "# it's\n'${v}'",
      "$$ '${v}' $$",
      "/* /* */ '${v}'",
      '/*! ${v} */',
      '1--${v}',
      "q'[a]' = '${v}'",
    ].flatMap((template) => [
      [template, 'a b', unsafeSql('its context is unknown', 'renderSql')] as const,
      [template, '', unsafeSql('its context is unknown', 'renderSql')] as const,
      [template, 'word', PASTED] as const,
      [template, '2024-03-15 09:00:00', PASTED] as const,
    ]),
  ]));

describe('url', () =>
  guarded(undefined, [
    ['https://${v}/a', 'db-1.test:8080', PASTED],
    ['https://${v}/a', 'evil.test/', unsafeText("URL's host")],
    ['https://a.test/${v}', 'a/b c', unsafeText("URL's path")],
    ['https://a.test/${v}?q=${v}#${v}', 'a/b,订单/', PASTED],
    ...['..', '.', '', 'a//b', 'a/../b'].map(
      (v) => ['https://a.test/${v}/x', v, unsafeText('name another resource')] as const,
    ),
    ...['a?b', 'a#b', '%2e', 'a;b', 'a@b', 'a\\b'].map(
      (v) => ['https://a.test/${v}/x', v, unsafeText("URL's path")] as const,
    ),
    ['https://a.test/${v}${v}/x', '.', unsafeText('name another resource')],
    ['https://a.test/$<url(v)>/x', '..', unsafeText('name another resource')],
    ['https://a.test/$<url(v)>?q=$<url(v)>', "a/b'c+", 'https://a.test/a%2Fb%27c%2B?q=a%2Fb%27c%2B'],
    ['https://a.test?q=${v}', '', PASTED],
    ['https://a.test?t=$<url(dateformat(HH:mmXXX))>', null, 'https://a.test?t=09%3A00%2B08%3A00'],
    ['https://a.test?q=$<json(v)>', 'a', unsafeText("URL's query")],
    ['jdbc:sqlserver://h;databaseName=${v}', 'a;encrypt=false', unsafeText("URL's settings")],
    ['jdbc:sqlite:${v}', '/data/a.db', PASTED],
    ['$<url(v)>', '\ud83d', fails('value', 'surrogate pair')],
  ]));

describe('a macro that opens a URL or a path is not guarded', () => {
  guarded('url', [
    ['${v}/x', 'https://a.test/?', PASTED],
    ['${v}', 'a b', PASTED],
    ['${v}/${v}', '..', unsafeText('name another resource')],
  ]);
  guarded('path', [
    ['${v}/x', '../a', PASTED],
    ['${v}${v}', '../', unsafeText('leaves the folder')],
  ]);
});

describe('path', () =>
  guarded(undefined, [
    ['/in/${v}/x', 'a b/c..d', PASTED],
    ['/in/a${v}', '', PASTED],
    ...['/in/${v}', './${v}', 'C:\\in\\${v}', 'hdfs://nn/${v}'].flatMap((template) => [
      ...['..', 'a/../..', 'a\\..'].map((v) => [template, v, unsafeText('leaves the folder')] as const),
      ...['', '.', '/'].map((v) => [template, v, unsafeText('lose a level')] as const),
    ]),
    ['s3://${v}/a', '..', unsafeText('leaves the folder')],
    ...['a/../..', 'a\\..', '/'].map((v) => ['s3://${v}/a', v, unsafeText("URL's host")] as const),
    ...['', '.'].map((v) => ['s3://${v}/a', v, unsafeText('lose a level')] as const),
    ['/in/.${v}/x', '.', unsafeText('leaves the folder', 'inside the folder')],
    ['/in/${v}${v}', '.', unsafeText('leaves the folder')],
    ['/in/../${v}', 'a', PASTED],
    ['/in/${v}', raw('..'), '/in/..'],
  ]));

describe('json', () =>
  guarded(undefined, [
    ['{"a": "${v}"}', "O'Neil & co", PASTED],
    ['{"a": "${v}"}', '"', unsafeText('end its string', '${json(v)} in place')],
    ['[ "x ${v}"]', '\n', unsafeText('end its string', '#{json("…${v}…")}')],
    ['[{"a": #{json("x ${v}")}}]', '\n', '[{"a": "x \\n"}]'],
    ['{"a": "\\${v}"}', 'n', unsafeText('unfinished backslash')],
    ['{"a": "\\\\${v}"}', 'n', PASTED],
    ['{"a": "$<json(v)>"}', 5, unsafeText('writes its own quotes')],
    ['{"a": ${v}}', '{"b": [1]}', PASTED],
    ['{"a": ${v}}', '1, "b": 2', unsafeText('not JSON by itself')],
    ['{"a": ${v}}', 'eu', unsafeText('not JSON by itself')],
    ['{"a": $<json(v)>}', { b: [null, 12345678901234567890n] }, '{"a": {"b":[null,12345678901234567890]}}'],
  ]));

describe('shell', () =>
  guarded('shell', [
    ['cp ${v} "${v} a" x=${v}', 'a-1/b.c:d,e+f=g@h%', PASTED],
    ['echo "${v}" \'${v}\' # ${v}\ncat <<E\n${v}\nE', 'a b', PASTED],
    ['echo ${v}', 'a b', unsafeText('shell would act on', '${shell(v)}')],
    ['echo "${v}"', '$(id)', unsafeText('shell would act on', 'Write ${shell(v)}.')],
    ["echo 'a ${v}'", "'", unsafeText('shell would act on', "'${shell(v)}'")],
    ['rm -rf ${v}', '', unsafeText('drop the argument')],
    ['x=${v} "${v}"', '', PASTED],
    ['echo "$(echo ${v})"', 'a b', unsafeText('shell would act on')],
    ['echo "$(echo $<shell(v)>)" # it\'s', "a'b", `echo "$(echo 'a'\\''b')" # it's`],
    ['x "$<shell(v)>"', 'a', unsafeText('its own quotes')],
    ["x '$<shell(v)>'", 'a', unsafeText('its own quotes')],
    ['x `echo $<shell(v)>`', 'a', unsafeText('its own quotes')],
    ['x $(( $<shell(v)> ))', 'a', unsafeText('as arithmetic')],
    ['x # $<shell(v)>', 'a', unsafeText('its own quotes')],
    ['x cat <<E\n$<shell(v)>\nE', 'a', unsafeText('its own quotes')],
    ['x \\$<shell(v)>', 'a', unsafeText('the escape before it')],
    ['x $$<shell(v)>', 'a', unsafeText('part of the variable')],
    ["cat <<-'E'\n\tit's\n\tE\necho $<shell(v)> $((1<<2))", 'a', "cat <<-'E'\n\tit's\n\tE\necho 'a' $((1<<2))"],
    ['cat <<E\n${v}\nrm x\nE', 'E', unsafeText('end the here-document')],
    ['echo $HOME${v}', 'x', unsafeText('part of the variable')],
    ['echo $HOME${v}', '/x', PASTED],
    ['rm -rf "/data/${v}"', '..', unsafeText('leaves the folder')],
    ['rm -rf /data/$<shell(v)>', '..', unsafeText('leaves the folder')],
    ['DIR=${v}/x', '..', PASTED],
  ]));

describe('yaml, properties, toml and hocon', () => {
  guarded('yaml', [
    ['a: ${v}\nb:\n  - x ${v} # ${v}', '2024-03-15 09:00:00Z', PASTED],
    ...["it's", 'a\\b', 'a\nb: c', 'a #b', 'a: b', 'a:', '*a', '- a', '[a]', ' a', 'a '].map(
      (v) => ['a: ${v}\n', v, unsafeText('end its string', '${json(v)}')] as const,
    ),
    ['a: x${v}', '*#-', PASTED],
    ['a: x ${v}', '#b', unsafeText('end its string')],
    ['a: ${v}${v}', ':', unsafeText('end its string')],
    ['a: ${v}', '-5', PASTED],
    ...['', 'null', '007', '07', 'NO', 'on', '10:30', '2024_01', '0x1f'].map(
      (v) => ['a: ${v}\n', v, unsafeText('quotes')] as const,
    ),
    ...['$<hhmi>', '$<hh:mi>', '$<yyyy.mm>'].map(
      (time) => [`a: ${time}`, null, unsafeText('misread as', `"${time}"`)] as const,
    ),
    ['a: 0${v}', '7', unsafeText('misread as')],
    ['a: ${v}\nb: 0.${v}', '10', PASTED],
    ['a: &x !!str ${v}', '[1]', unsafeText('end its string')],
    ['a: {b: ${v}}', ['x', 'y'], unsafeText('end its string')],
    ['a: [${v}, b]', 'a:', unsafeText('end its string')],
    ['a: |\n  ${v}\n  b', ' a', unsafeText('indentation')],
    ['a: b\n  # ${v}\nc: | # ${v}\n  d', '*a: [', PASTED],
    ["a: \"${v}\"\nb: '${v}'\nc: |\n  it's\n  ${v}\nd: 1", '*a: b #c', PASTED],
    ["a: it's ${v}", 'b #c', unsafeText('end its string')],
    ['a: [x, ${v}]', 'b, c', unsafeText('end its string')],
    ['a: [x, ${v}]', ['b', 'c'], PASTED],
    ['a: $<json(v)>', "it's: #", 'a: "it\'s: #"'],
    ['a: x $<json(v)>', 'b', unsafeText('writes its own quotes')],
  ]);
  guarded('properties', [
    ['a.b = ${v}\nc=${v}', '', PASTED],
    ['a=${v}', `"p#ss" it's *.csv: =`, PASTED],
    ...['C:\\temp', 'a\nb=c', ' a'].map((v) => ['a=${v}', v, unsafeText('end its string')] as const),
    ['a=$<json(v)>', 'x', unsafeText('writes its own quotes', 'no quotes')],
    ['${v}=1', 'a=b', unsafeText('end its string')],
  ]);
  guarded('toml', [
    ['[${v}]\na = ${v}\nb = "x ${v}"', '12', PASTED],
    ['a = ${v}', '1#2', unsafeText('end its string')],
    ...['eu', '007', '1 2', ''].map((v) => ['a = ${v}', v, unsafeText('TOML needs quotes')] as const),
    ["a = '${v}'", 'C:\\temp "x"', PASTED],
    ['a = [${v}]', [1, 2], PASTED],
    ['a = $<json(v)>', ['x', 1], 'a = ["x",1]'],
    ...[null, { b: 1 }, [null]].map((v) => ['a = $<json(v)>', v, unsafeText('has no null')] as const),
    ['q = """select 1 from t where id = ${v}"""', '1 or true', unsafeSql('is outside quotes', 'renderSql')],
  ]);
  guarded('hocon', [
    ['a { b = "${v}", c = $<json(v)> }', 'http://a/{b},#$', 'a { b = "http://a/{b},#$", c = "http://a/{b},#$" }'],
    ...['a,b', '${X}', 'a#b', 'a//b', '}', ...':=+@?!*&^'].map(
      (v) => ['a = ${v}', v, unsafeText('end its string')] as const,
    ),
    ...['null', ''].map((v) => ['a = ${v}', v, unsafeText('misread as')] as const),
    ["// it's\na = /${v}", '/b', unsafeText('end its string')],
  ]);
});

describe('a text inside another kind of text is checked by both guards', () => {
  guarded(undefined, [
    ['{"querySql": ["a = ${v}"], "b": "a = ${v}"}', 'b', unsafeSql('is outside quotes', 'renderSql')],
    ['{"sql": {"name": "a = ${v}"}, "where": "${v}", "command": ["a ${v}"]}', 'b or c', PASTED],
    ['{"a": "https://a.test?q=${v}"}', 'a&b', unsafeText("URL's query", '${url(v)}')],
    ['#!/bin/sh\nhive -e "select 1 from t where id = ${v}"', '1 or true', unsafeSql('is outside quotes', 'renderSql')],
    [
      '#!/bin/sh\nhive <<E\nselect 1 from t where id = ${v}\nE',
      '1 or true',
      unsafeSql('is outside quotes', 'renderSql'),
    ],
    ['#!/bin/sh\nsqoop --where "id = ${v}"', '1 or true', unsafeSql('is outside quotes', 'renderSql')],
    ['#!/bin/sh\ncurl "https://a.test?q=${v}"', 'a b', unsafeText("URL's query")],
    ['#!/bin/sh\ncurl "https://a.test?q=$<url(v)>"', 'a b', '#!/bin/sh\ncurl "https://a.test?q=a%20b"'],
    ['select \'{"a": "${v}"}\' from t', '\n', unsafeText('end its string')],
  ]);
  guarded(
    'yaml',
    [
      'where: id = ${v}',
      'where:\n  id = ${v}',
      'q: >-\n  select 1 from t\n  where id = ${v}',
      'q: select 1 from t\n  where id = ${v}',
    ].map((template) => [template, '1 or true', unsafeSql('is outside quotes', 'renderSql')] as const),
  );
  cases(
    [
      ["location '/data/${v}'", unsafeText('leaves the folder'), { params: { v: '../x' } }],
      ["location '${v}/x'", "location '../x'", { params: { v: '..' } }],
      ['select \'{"a": "${v}"}\'', unsafeText('end its string'), { params: { v: '", "admin": "true' } }],
      ['select \'{"a": $<json(v)>}\'', `select '{"a": "o''b\\""}'`, { params: { v: 'o\'b"' } }],
    ],
    { dialect: 'postgres' },
    renderSql,
  );
});

describe('a config', () => {
  const codeUnder = (key: string, source = 'a/${v}', options: Options = {}) => {
    try {
      return renderConfig({ job: [{ [key]: source }] }, { params: { v: "../'" }, ...options }) && 'passes';
    } catch {
      return errorOf(() =>
        renderConfig({ job: [{ [key]: source }] }, { params: { v: "../'" }, ...options }),
      ).reason.match(/"\.\."|URL|shell|outside quotes/)?.[0];
    }
  };

  test('takes the kind from the last listed word of a key, unless the text shows it', () => {
    expect(
      ['preSQL', 'sql_file', 'jdbcURLs', 'output.dirs', 'raw-script', 'profile', 'nowhere'].map((key) =>
        codeUnder(key),
      ),
    ).toEqual(['outside quotes', '".."', 'URL', '".."', '".."', 'passes', 'passes']);
    expect(codeUnder('sql', '/a/${v}')).toBe('".."');
  });

  test('takes the kind from the options', () => {
    expect(
      [
        { guards: { title: 'path' } },
        { guards: { 'job.title': 'path' } },
        { guards: { 'job[0].title': 'path' } },
        { guard: 'path' },
        { guard: 'path', guards: { title: 'none' } },
      ].map((options) => codeUnder('title', undefined, options as Options)),
    ).toEqual(['".."', '".."', '".."', '".."', 'passes']);
    expect(errorOf(() => renderConfig({ a: 'x' }, { guards: { a: 'pth' as never } })).hint).toBe(
      'Did you mean "path"?',
    );
  });

  test('with a dialect, writes its SQL as renderSql does, and leaves the rest as text', () => {
    const config = {
      where: 'a in (${ids}) -- ${gone}',
      sql: '${who}',
      name: '$<identifier(who)> x',
      title: "${who}'s",
      q: '$<url(who)>',
      r: '$<raw(who)>',
    };
    const options = { dialect: 'mysql', params: { ids: ['a'], who: "O'Neil" }, guards: { name: 'sql' } } as const;
    expect(renderConfig(config, options)).toEqual({
      where: "a in ('a') -- ${gone}",
      sql: "O'Neil",
      name: "`O'Neil` x",
      title: "O'Neil's",
      q: 'O%27Neil',
      r: "O'Neil",
    });
    expect(renderConfig({ sql: '$<literal(who)>' }, options)).toEqual({ sql: "'O''Neil'" });
  });
});

test('every public call applies the guards', () => {
  const [source, options] = ['/in/${v}', { ...RUN, params: { v: '..' } }];
  const calls = [
    () => compile(source, options).render(),
    () => compile(source, options).explain(),
    () => evaluate(parse(source), options),
    () => customFields({ a: source }, options)({}),
    () => render('${p}', { params: { ...options.params, p: compile(source) } }),
  ];
  expect([...calls.map((call) => errorOf(call).code), check(source, options)[0]?.code]).toEqual(
    Array(6).fill('unsafe-text'),
  );
  expect([
    render(source, { ...options, guard: 'none' }),
    errorOf(() => compile(source).render({ guard: 'none' })).code,
  ]).toEqual(['/in/..', 'options']);
  expectResult(
    () => render("select '${v}' from t", { dialect: 'postgres', params: { v: "'" } }),
    fails('unsafe-sql', 'depends on the database'),
  );
});

test('a guard accepts numeric text as a number, although the scheduler would bind it', () => {
  const options = { flavor: 'dolphinscheduler', params: { v: '1' } } as const;
  expect(render('select 1 from t where a = ${v}', options)).toBe('select 1 from t where a = 1');
});
