// Warehouse scripts as they are written: names, settings and variables outside quotes.
import { check, compileSql, defineParams, identifier, raw, renderSql } from 'timemacro';
import { describe, expect, test } from 'vitest';
import { cases, fails, unsafeSql } from '../support/run.js';
import { PASTED, rules, sql } from './table.js';

const AFTER_A_KEYWORD = [
  'use ${v}',
  'select 1 from ${v}',
  'delete from ${v} where 1',
  'select 1 from a join ${v} on 1',
  'select 1 from a, ${v}',
  'insert into ${v} values (1)',
  'update ${v} set a = 1',
  'update a set b = 1 from ${v}',
  'drop table ${v}',
  'drop view ${v}',
  'create database ${v}',
  'create schema ${v}',
  'drop table if exists ${v}',
  'create table if not exists ${v} (a int)',
  'truncate ${v}',
  'describe ${v}',
  'desc ${v}',
  'refresh ${v}',
  'select 1 as ${v}',
  'create table t stored as ${v}',
  'create table t using ${v}',
  'merge into t using ${v} on 1',
  'create table t like ${v}',
  'alter table t rename to ${v}',
  'insert overwrite ${v} select 1',
  'from ${v} insert into t select 1',
  'with a as (select 1) from ${v} select 1',
  'select 1 from (from ${v} select 1) s',
  'with ${v} as (select 1) select 1',
  'show tables in ${v}',
  'grant select on ${v} to x',
  'create function ${v} as 1',
  'load label ${v} (a)',
  'select 1; use ${v}',
  'create user ${v} with login',
  'alter role ${v} nologin',
  'set role ${v}',
  'use warehouse ${v}',
  'create table t (a int) tablespace ${v}',
  'alter table t set tablespace ${v}',
  'create schema s authorization ${v}',
  'grant select on t to role ${v}',
  'revoke all on t from ${v}',
  'create table t (${v} int)',
  'create table t partitioned by (${v} string)',
  'insert into t partition (${v} = 1) select 1',
  'select /*+ h(a) */ 1 from /* c */ ${v}',
];
const A_LIST_OF_NAMES = [
  'select ${v} from t',
  'select distinct ${v} from t',
  'select /*+ h(a) */ ${v} from t',
  'order by ${v}',
  'order by a, ${v} desc',
  'group by ${v} having 1',
  'over (partition by ${v} order by a)',
  'distribute by ${v} sort by a',
  'insert into t (${v}) values (1)',
  'insert into t (a, ${v}) select 1',
  'create table t partitioned by (${v})',
];
const A_VALUE = [
  'where id = ${v}',
  'select extract(year from ${v})',
  "select trim(both 'x' from ${v})",
  'select trim(from ${v})',
  'select a is distinct from ${v}',
  'select a, ${v} from t',
  'select ${v}, a from t',
  'select ${v} + 1 from t',
  'select ${v}',
  'order by a + ${v}',
  'order by ${v} + 1',
  'order by f(${v})',
  'order by a limit 1, ${v}',
  'order by case when a then ${v} end',
  'group by (${v})',
  'insert into t values (${v})',
  'insert into t (select 1, ${v})',
  'select 1 from t for system_time from ${v} to 1',
  'select 1 from f(${v})',
  'select 1 from t where a and ${v}',
  'select 1 from a join b on 1, ${v}',
  'where exists (${v})',
  'where a like ${v}',
  'select 1 for update ${v}',
  'create table t (a int default ${v})',
  'insert into t partition (a = ${v})',
  'terminated by ${v}',
  'clustered by (a) into ${v} buckets',
  'copy t from ${v}',
  'select 1 from t; ${v}',
  'execute p using ${v}',
  'select user ${v}',
  'select 1 from t where role ${v}',
  'select 1 from t where ${v} in (a, b)',
];

/** Each template with each value: pasted as it is, or refused. */
function matrix(templates: readonly string[], passing: readonly string[], refused: readonly string[]): void {
  test.each(templates)('%s', (template) => {
    const outcomeOf = (v: string) =>
      check(template, { dialect: 'spark', params: { v } })[0]?.code ??
      renderSql(template, { dialect: 'spark', params: { v } });
    expect([...passing, ...refused].map(outcomeOf)).toEqual([
      ...passing.map((v) => template.replace('${v}', v)),
      ...refused.map(() => 'unsafe-sql'),
    ]);
  });
}

const NEVER = [
  '',
  'a b',
  'a;',
  'a--',
  'a or 1',
  'a.',
  '.a',
  '*',
  'f(a)',
  '1e5',
  '😀',
  'null',
  'TRUE',
  'user',
  'current_date',
  'only',
  'all',
  'select',
  "'a' or 'b'",
];
describe('a name', () =>
  matrix(
    AFTER_A_KEYWORD,
    ['a', 'ods.t_1', '订单', '2024_raw.t', 'current_price', 'a.user'],
    [...NEVER, "'a'", 'a,b', '1'],
  ));
describe('a list of names', () =>
  matrix(A_LIST_OF_NAMES, ['a', 't.a', 'a,b', 'a, t.b'], [...NEVER, "'a'", 'a,', 'a,null']));
describe('a value', () =>
  matrix(A_VALUE, ['1', '1.5', '07', "'2024-03-15'"], [...NEVER, 'a', 't.a', '1,2', "'a','b'", '007', '2024-03-15']));
describe('a direction', () =>
  matrix(
    ['order by a ${v}', 'order by f(a) ${v}, b', 'order by `a` ${v} nulls last'],
    ['asc', 'DESC'],
    [...NEVER, '1', 'limit', 'desc, b'],
  ));

describe('names', () =>
  sql('postgres', [
    ['use ${v}', 'default', 'use default'],
    ['select 1 from ${v}', 'default', unsafeSql('or is a keyword')],
    ['select 1 from ${v}', ' t\r\n', 'select 1 from t'],
    ['select 1 from ${v}', 'my table', unsafeSql('or is a keyword', '${identifier(v)}')],
    ['select 1 from ${v}', ['a'], unsafeSql('not a plain name')],
    ['select 1 from ${v}', null, unsafeSql('not a plain name')],
    ['select 1 from ${v}', raw('f(1)'), 'select 1 from f(1)'],
    ['select 1 from ${v}_tmp', 'a.b', 'select 1 from a.b_tmp'],
    ['select 1 from t_${v}', 'a.b', unsafeSql('only letters, digits and _')],
    ['select 1 from ${v}${v}', '1', unsafeSql('not a plain name')],
    ['select 1 from ${v}${v}', '', unsafeSql('value is empty')],
    ['select 1 from t${v}', 'able', unsafeSql('forms a keyword')],
    ['where a = t${v}', 'rue', unsafeSql('forms a keyword')],
    ['where a = ${v}_x', 't.a', unsafeSql('only letters, digits and _')],
    ['select ${v} from t', ['a', identifier('b c'), 1, null, raw('f()')], 'select a, "b c", 1, NULL, f() from t'],
    ['select ${v} from t', 'a,\nb', 'select a, b from t'],
    ['select ${v} from t', [['a']], unsafeSql('not a plain name')],
    ['select ${v} from t', [], unsafeSql('list is empty', '$<if')],
    ['group by ${v}', '1, 2', 'group by 1, 2'],
    ['order by ${v}', '007', unsafeSql('leading zero')],
    ['insert into t (${v})', '1', unsafeSql('or is a keyword')],
    ['insert into t (${v})', [1], unsafeSql('or is a keyword')],
    ['order by ${v} ${v}', 'desc', unsafeSql('or is a keyword')],
  ]));

describe('numbers', () =>
  sql('postgres', [
    ['m = ${v}-1', '07', unsafeSql('leading zero')],
    ['m = 1/${v}', '07', unsafeSql('leading zero')],
    ['m = ${v} - 1', '07', 'm = 07 - 1'],
    ['sqlcode = ${v}', '-00942', 'sqlcode = -00942'],
    ['m = ${v}', '0.5', 'm = 0.5'],
    ['m in (${v})', '1,007', unsafeSql('leading zero')],
    ['d = ${v}01', '07', unsafeSql('leading zero')],
    ['d = 2024${v}01', '07', 'd = 20240701'],
    ['d = ${v}01', '202403', 'd = 20240301'],
    ['d = ${v}01', '', unsafeSql('value is empty')],
    ['d = ${v}01', 'col', unsafeSql('where a number belongs')],
    ['d = 1.${v}', 'e', unsafeSql('where a number belongs')],
    ['d = ${v}.${v}', 'a', 'd = a.a'],
    ['t = $<hhmi> or $<hh>00 or ${x ?? 007}', null, 't = 0900 or 0900 or 007'],
    ['t = #{StringUtil.leftPad(v, 3, "0")}', 7, unsafeSql('leading zero')],
    ['t = #{DateUtil.format(v, "MMdd")}', '2024-03-01', 't = 0301'],
  ]));

describe('strings and lists', () =>
  sql('mysql', [
    ['a = ${v}', String.raw`'o''b\'`, String.raw`a = 'o''b\\'`],
    ['a = @${v}', "'x'", unsafeSql('touches a quote')],
    ['a = :${v}', "'x'", unsafeSql('touches a quote')],
    ['a[1:${v}]', '2', 'a[1:2]'],
    ['a = ${v}', ['x'], unsafeSql('directly inside parentheses')],
    ['select id, ${v} from t', ['a'], unsafeSql('directly inside parentheses', 'identifier(…)')],
    ['f(${v} + 1)', ['a'], unsafeSql('directly inside parentheses')],
    ['f(${v}) limit ${v}', [1, 2], 'f(1, 2) limit 1, 2'],
    ['a in ${v}', ['x', 1], "a in ('x', 1)"],
    ['a in ${v}', " ('x','y') ", "a in ('x', 'y')"],
    ['a in ${v}', 5, 'a in (5)'],
    ['a in ${v}', identifier('t'), 'a in `t`'],
    ['a in ${v}', 'x', unsafeSql('not a list')],
    ['a in (${v})', ' ', unsafeSql('empty')],
    [
      'values ${v}',
      [
        [1, 'x'],
        [2, null],
      ],
      "values (1, 'x'), (2, NULL)",
    ],
    ['a = ${v}', [[1]], unsafeSql('directly inside parentheses')],
    ['a in (${v})', [[]], unsafeSql('list is empty')],
  ]));

describe('encoders', () => {
  sql('postgres', [
    ['from $<identifier(v)>', 'my db.a,b', 'from "my db"."a,b"'],
    ['order by $<IDENTIFIER(v)>', ['a', identifier('b.c')], 'order by "a", "b.c"'],
    ['select $<identifier(v)>, 1', 'a , t.b', 'select "a", "t"."b", 1'],
    ['where $<identifier(v)> = 1', 'a,b', 'where "a,b" = 1'],
    ['where $<identifier(v)> = 1', ['a'], unsafeSql('not a plain name')],
    ['$<identifier(v)>.c', 'a b', '"a b".c'],
    ['t_$<identifier(v)>', 'a', unsafeSql('only letters, digits and _')],
    ['from $<identifier(v)>', 'a..b', unsafeSql('value is empty')],
    ['from $<literal(v)>', 'f.csv', "from 'f.csv'"],
    ['a = $<literal(v)>', '007', "a = '007'"],
    ['a in $<literal(v)>', ['x', true], "a in ('x', TRUE)"],
    ["a = '$<literal(v)>'", 'x', unsafeSql('writes its own quotes')],
    ['a = $<literal(yyyy-mm-dd)>', null, "a = '2017-10-16'"],
    ['a = $<raw(v)>', 'b + 1', 'a = b + 1'],
    ['a = $<raw(v)>', '\0', unsafeSql('SQL text cannot carry')],
    ['a = $<literal(v, v)>', 1, fails('syntax', 'takes one value')],
    ['a like $<like(v)>', "o'%", String.raw`a like 'o''\%'`],
    [
      "a ilike concat('%', '$<like(v)>') escape '#' or b like '$<like(v)>'",
      '#_\\',
      String.raw`a ilike concat('%', '###_\') escape '#' or b like '#\_\\'`,
    ],
    ["a like 'x' and b = '$<like(v)>'", 'x', unsafeSql('after LIKE')],
    ["a like '$<like(v)>' escape ''", 'x', unsafeSql('no escape character')],
    ["a like '$<like(v)>' escape '${v}'", 'x', unsafeSql('no escape character')],
    ["a like '$<like(v)>' escape e", 'x', unsafeSql('no escape character')],
  ]);
  sql('mysql', [[String.raw`a like '$<like(v)>' escape '\\'`, '%', String.raw`a like '\\%' escape '\\'`]]);
  sql('sqlserver', [["a like '$<like(v)>' escape '!'", '[a]', "a like '![a]' escape '!'"]]);
  sql('hive', [
    ["a like '$<like(v)>'", '\\', unsafeSql('cannot match a backslash')],
    ["a like '$<like(v)>'", '_', String.raw`a like '\\_'`],
  ]);
  cases(
    [['$<literal(v)>', '7', { params: { v: 'x' }, functions: { literal: () => 7 } }]],
    { dialect: 'postgres' },
    renderSql,
  );
  cases([['$<literal(v)>', fails('value', 'result of literal', 'renderSql'), { params: { v: 'x' } }]]);
});

describe('settings', () => {
  matrix(
    ['set a.b=${v};', 'SET a = x,${v} ;', 'add jar ${v};', 'add file ${v}/a.py', 'source ${v};', 'dfs -ls ${v};'],
    ['root.etl', 'hdfs:///a/b-1.jar', 'a=b,c@d+e', '007'],
    ['a;b', 'a b', 'a--b', 'a\nb', '${x}', "'a\\b'", 'a/*'],
  );
  sql('hive', [
    ['set a=${v}', true, 'set a=true'],
    ['set a=${v}', '-Xmx1g', 'set a=-Xmx1g'],
    ['dfs -rm ${v}', '-r', unsafeSql('A setting or a path')],
    ['set a=${v}', '', unsafeSql('value is empty')],
    ['set a=x${v}', '', 'set a=x'],
    ['set a=x-${v}', '-y', unsafeSql('A setting or a path')],
    ['set a=${v}${v}', '-', unsafeSql('A setting or a path')],
    ['set a=${v}*', 'x/', unsafeSql('A setting or a path')],
    ['set a=$<yyyy>-$<mm>', null, 'set a=2017-10'],
    ['set ${v}=1', 'a', unsafeSql('is outside quotes')],
    ['set a=${v}', "'x y'", "set a='x y'"],
    ["set a='${v}'", "O'Neil", unsafeSql('unescape')],
    ['set a=f(${v})', 'x', unsafeSql('is outside quotes')],
    ['set a=1; select ${v}', 'x', unsafeSql('is outside quotes')],
  ]);
  sql('postgres', [['set a=${v}', 'x', unsafeSql('is outside quotes')]]);
});

describe("a script's own variables", () => {
  const given = (params: object) => ({ params: params as never });
  cases(
    [
      ["set hivevar:d=1; select ${d}, '${hivevar:d}', ${d}01", "set hivevar:d=1; select ${d}, '${hivevar:d}', ${d}01"],
      ['select ${d}; set d=1', fails('unknown-name', 'no parameter "d"')],
      ['set d; select ${hiveconf:d}', 'set d; select 1', given({ d: 1 })],
      ['set d=1; select $<d>', 'set d=1; select 2', given({ d: 2 })],
      ['set d=1; select ${hiveconf:d}', unsafeSql('sets this variable'), given({ d: 2 })],
      ['set d=${e}; select ${hiveconf:d}', unsafeSql('sets this variable itself'), given({ d: 2, e: 2 })],
      ["set d=${d}; select '${hiveconf:d}'", "set d=2024-03-15; select '${hiveconf:d}'", given({ d: '2024-03-15' })],
      ["set d=${d ?? 1}; select '${hiveconf:d}'", "set d=2; select '${hiveconf:d}'", given({ d: 2 })],
      ["set d='${d}'; select ${hiveconf:d}", "set d='a b'; select ${hiveconf:d}", given({ d: 'a b' })],
      ['set d=${d}; select ${d}', 'set d=1; select 1', given({ d: 1 })],
      ['set d=${d}; select ${d}', 'set d=1; select ${d}', { ...given({ d: 1 }), dialect: 'spark' }],
      ['set t=${v}; select 1 from ${hiveconf:t}', 'set t=a.b; select 1 from ${hiveconf:t}', given({ v: 'a.b' })],
      ['set t=${v}; where id = ${hiveconf:t}', unsafeSql('is outside quotes'), given({ v: 'id' })],
      ['set t=${v}; set u=${hiveconf:t}; where id = ${hiveconf:u}', unsafeSql('is outside quotes'), given({ v: 'id' })],
      ['set t=1+${v}; where id = ${hiveconf:t}', unsafeSql('is outside quotes'), given({ v: 'id' })],
      ['set t=${v}; where d = ${hiveconf:t}', unsafeSql('is outside quotes'), given({ v: '2024-03-15' })],
      ["set t=${v}; where d = '${hiveconf:t}'", unsafeSql('unescape a setting'), given({ v: "' or 1=1 or '" })],
      [
        "set t=${v}; where d = ${hiveconf:t} or '${hiveconf:t}'",
        unsafeSql('unescape a setting'),
        given({ v: "' or 1=1 or '" }),
      ],
      [
        'set t=$<v>; where id = ${hiveconf:t}',
        unsafeSql('is outside quotes'),
        { ...given({ v: 'id' }), delimiters: ['$<'] },
      ],
      ['set t=${v}; -- ${t}', 'set t=id; -- ${t}', given({ v: 'id' })],
      ['set d=1; select ${d}', fails('unknown-name', 'no parameter "d"'), { dialect: 'maxcompute' }],
    ],
    { dialect: 'hive', params: {} },
    renderSql,
  );

  test('are not listed as parameters, and are not errors', () => {
    const source = 'set day=1; select ${hiveconf:day}, ${hivevar:n}';
    expect(compileSql(source, { dialect: 'hive' }).parameters).toEqual(['n']);
    expect(check(source, { dialect: 'hive', params: { n: 1 } })).toEqual([]);
  });
});

describe('a name with a colon', () =>
  cases(
    [
      ['${a:b} ${hivevar:b} ${HIVECONF:b} ${var:b} ${hivevar:own}', '1 2 2 2 3'],
      ['${port:8080}', fails('unknown-name', 'no parameter "port:8080"', "${port ?? '8080'}")],
      ['${env:PATH}', fails('unknown-name', 'no parameter "env:PATH"')],
      ['${hh:mi}', '09:00', { params: { 'hh:mi': 1 } }],
      ['${hh:mm}', fails('syntax', 'a time of day'), { flavor: 'dolphinscheduler' }],
    ],
    { params: { 'a:b': 1, b: 2, own: 0, 'hivevar:own': 3 } },
  ));

describe('dataworks', () =>
  cases(
    [
      ['${bdp.system.bizdate} ${bdp.system.cyctime} $jobid-1', '20171015 20171016090000 7-1', { params: { jobid: 7 } }],
      ['$nodeid', fails('unknown-name', 'no parameter "nodeid"')],
      ['$taskid $taskids', '$taskid $taskids', { onUnknown: 'keep' }],
    ],
    { flavor: 'dataworks' },
  ));

describe('dolphinscheduler', () =>
  sql(
    'mysql',
    [
      [
        'a = ${v} and b like ${v} and c between ${v} and ${v} and ${v}',
        '0',
        "a = '0' and b like '0' and c between '0' and '0' and 0",
      ],
      ['insert into t values (${v}, f(${v})) limit ${v}', '1', "insert into t values ('1', f(1)) limit 1"],
      ['a >= ${v}', "o'b", "a >= 'o''b'"],
      ['a = ${v}', "'x'", "a = 'x'"],
      ['a in (${v})', '1,2', 'a in (1, 2)'],
      ['a = ${v}, ${system.biz.date} = ${system.biz.date}', 5, 'a = 5, 20171015 = 20171015'],
      ['a = ${v}-${v}', '07', unsafeSql('leading zero')],
      ['a -> ${v}', 'x', unsafeSql('is outside quotes')],
      ['a = !{v}', 'x', unsafeSql('is outside quotes')],
      ['a = $<v>', 'x', unsafeSql('is outside quotes')],
      ["select '${setValue(k=${v})}' from !{v}", 'x', "select '${setValue(k=x)}' from x"],
    ],
    { flavor: 'dolphinscheduler' },
  ));

describe('the body of a routine', () =>
  sql('postgres', [
    [
      "do $$ begin f('${v}', $<literal(v)>); end $$",
      "O'Neil, US$",
      "do $$ begin f('O''Neil, US$', 'O''Neil, US$'); end $$",
    ],
    [
      "create function f() as $b$ select '${v}' $b$ language sql",
      "'$$",
      "create function f() as $b$ select '''$$' $b$ language sql",
    ],
    [
      "create function f() language 'plpgsql' as $$ '${v}' $$",
      "'",
      "create function f() language 'plpgsql' as $$ '''' $$",
    ],
    ["create function f() as $$ '${v}' $$ language plpython3u", "'", unsafeSql('dollar-quoted body a value')],
    ["create function f(a text = $$ '${v}' $$) language sql", "'", unsafeSql('dollar-quoted body a value')],
    ["do language plperl $$ '${v}' $$", "'", unsafeSql('dollar-quoted body a value')],
    ["select $$ '${v}' $$", "'", unsafeSql('dollar-quoted body a value')],
    ["do $$ f($q$ '${v}' $q$) $$", "'", unsafeSql('dollar-quoted body a value')],
    ["do $$ x := 'a = ''${v}'''; $$", "'", unsafeSql('dollar-quoted body a value')],
    ['do $$ execute \'select "${v}"\'; $$', '"', unsafeSql('dollar-quoted body a value')],
    ['do $$ select "${v}" $$', "'", unsafeSql('dollar-quoted body a value')],
    ["do $$ '${v}' $$", 'a$$b', unsafeSql('end the dollar-quoted body')],
    ["do $b$ '${v}${v}' $b$", '$', unsafeSql('end the dollar-quoted body')],
    ["do $b$ '${v}b${v}' $b$", '$', unsafeSql('end the dollar-quoted body')],
  ]));

test('defineParams gives names and fragments', () => {
  const params = defineParams({
    t: { type: 'identifier', value: 'ods.my t' },
    f: { type: 'sql', value: "k = '${k}' -- it's\n" },
  });
  expect(renderSql('select 1 from ${t} where ${f}', { dialect: 'hive', params: { ...params, k: "'" } })).toBe(
    "select 1 from `ods`.`my t` where k = '\\'' -- it's\n",
  );
});

rules({
  'like(…) needs an escape of one character': [
    ['postgres', "where a like '$<like(v)>%' escape '\\\\'", 'a', unsafeSql('no escape character')],
    [
      'postgres',
      "where a like '%' escape '!' and c like '$<like(v)>'",
      '_',
      "where a like '%' escape '!' and c like '\\_'",
    ],
  ],
  'identifier(…) splits at commas only among columns': [
    ['postgres', 'select a, $<identifier(v)> + 1 from t', 'a,b', 'select a, "a,b" + 1 from t'],
    ['postgres', 'select max($<identifier(v)>) from t', 'a,b', 'select max("a,b") from t'],
    ['postgres', 'insert into t ($<identifier(v)>) values (1, 2)', 'a,b', 'insert into t ("a", "b") values (1, 2)'],
  ],
  'each part of a dotted name is a word': [
    ['postgres', 'select 1 from $<literal(v)>.t', 'a', unsafeSql('only letters, digits and _')],
    ['postgres', 'select 1 from ${v}.t', "O'Neil", unsafeSql('only letters, digits and _')],
    ['postgres', 'select 1 from ods.${v}', '', unsafeSql('value is empty')],
    ['postgres', 'select ${v}."id" from t', 't', PASTED],
  ],
  "the template's own zero may lead a number": [['postgres', 'where code = 0${v}', '007', PASTED]],
  'a name is accepted where a statement defines one': [
    ['postgres', 'create table if not exists t (${v} int)', 'a', PASTED],
    ['postgres', 'select (with ${v} as (select 1) select 1)', 'a', PASTED],
    ['postgres', 'revoke all on ${v} from etl', 'orders', PASTED],
    ['hive', 'create table t (a int) clustered by (${v}) into 8 buckets', 'a', PASTED],
    ['postgres', 'select 1 from\u3000${v}', 'orders', PASTED],
  ],
  'a name is refused where the same keyword is followed by a value': [
    ['postgres', 'select 1 where not exists ${v}', 'a', unsafeSql('is outside quotes')],
    ['postgres', 'create view v as select name like ${v} from t', 'a', unsafeSql('is outside quotes')],
    ['mysql', 'show tables where name in ${v}', 'a', unsafeSql('not a list')],
    ['postgres', 'select 1 from t order by a[1], ${v}', "'a'", unsafeSql('not a plain name')],
  ],
  'a routine is read as SQL, and any other body as text': [
    ['postgres', "do language plpgsql $$ select '${v}' $$", "O'Neil", "do language plpgsql $$ select 'O''Neil' $$"],
    ['postgres', "select $$ it's ${v} $$", 'a', PASTED],
    ['postgres', 'do $$ begin execute ${v}; end $$', "'a''b'", unsafeSql('dollar-quoted body a value')],
    ['postgres', "select v$log$ || '${v}' || v$log$", "'", "select v$log$ || '''' || v$log$"],
  ],
  'a setting is one line, and fits wherever it is read back': [
    ['spark', 'set ids=${v};', [1, 2], 'set ids=1, 2;'],
    ['spark', 'set n=${v};', '1\n', unsafeSql('A setting or a path')],
    ['spark', 'set n=${v}; select ${n}', '1\n', unsafeSql('unescape a setting')],
    ['spark', 'add jar ${v}; set n=1; select ${n}', 'udf.jar', PASTED],
  ],
  'a variable that the script sets is left for the engine to fill in': [
    ['spark', "set dd=1; select '${dd}'", null, PASTED],
    ['spark', "set v=ods_${v}; select '${v}'", 'a', unsafeSql('sets this variable itself')],
    ['hive', "set hivevar:v=${v}; select '${hivevar:v}'", 'a', "set hivevar:v=a; select '${hivevar:v}'"],
    ['hive', "set dd=${dd}; select '${dd}'", null, "set dd=16; select '16'"],
  ],
  'an object that looks like the result of an encoder is refused': [
    ['postgres', "where a like '${v}'", { encoder: 'like', value: 'a' }, fails('value', 'is an object')],
  ],
});

rules(
  {
    'a scheduler binds only a whole value': [
      ['postgres', 'where a = ${v}-1', 'a', unsafeSql('is outside quotes')],
      ['postgres', 'insert into t values (1 + ${v})', 'a', unsafeSql('is outside quotes')],
    ],
  },
  { flavor: 'dolphinscheduler' },
);
