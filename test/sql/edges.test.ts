// The boundary of each rule for writing SQL, with a case on the side that the other tests leave out.
import { bindSql, compileSql, type DialectName, type Options, raw, render, renderSql } from 'timemacro';
import { describe, expect, test } from 'vitest';
import { LIMITS } from '../../src/errors/limits.js';
import { expectResult, type Failure, fails, RUN, unsafeSql } from '../support/run.js';

const PASTED = Symbol('pasted');
const DATE = new Date('2024-11-03T06:30:00Z');
const fragment = (source: string) => compileSql(source, { dialect: 'postgres' });

/** The template, the parameter `v`, and the text, the bound text with its values, or the error. */
type Edge = readonly [DialectName, string, unknown, string | typeof PASTED | string[] | Failure];

function rules(table: Record<string, readonly Edge[]>, more: Options = {}): void {
  describe.each(Object.entries(table))('%s', (_, rows) => {
    test.each(rows)('%s: %j', (dialect, source, v, expected) => {
      const options = { ...RUN, schedule: '0 * * * *', dialect, params: { v }, ...more };
      if (expected === PASTED) expect(renderSql(source, options)).toBe(source.replaceAll('${v}', String(v)));
      else if (Array.isArray(expected)) expect(Object.values(bindSql(source, options)).flat()).toEqual(expected);
      else expectResult(() => renderSql(source, options), expected);
    });
  });
}

rules({
  'a negative number gets brackets only beside an operator': [['postgres', 'select ${v}', '-1', PASTED]],
  'a list of text or of rows stands only directly inside brackets': [
    ['postgres', 'select ${v}', [[1, 'a']], unsafeSql('directly inside brackets')],
    ['postgres', 'insert into t values (1 + ${v})', ['a', 'b'], unsafeSql('directly inside brackets')],
  ],
  'raw SQL cannot hold a NUL': [['postgres', 'select ${v}', [raw('\0')], unsafeSql('SQL text cannot carry')]],
  'a sum is no date unless a time is in it': [
    ['postgres', 'where a = ${v}-01', 1, PASTED],
    ['postgres', 'where a = $<yyyy>-${v}', 1, 'where a = 2017-1'],
    ['postgres', 'where a = $<raw(dateformat(yyyy))>-01', null, 'where a = 2017-01'],
  ],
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
  'a name is taken where a statement defines one': [
    ['postgres', 'create table if not exists t (${v} int)', 'a', PASTED],
    ['postgres', 'select (with ${v} as (select 1) select 1)', 'a', PASTED],
    ['postgres', 'revoke all on ${v} from etl', 'orders', PASTED],
    ['hive', 'create table t (a int) clustered by (${v}) into 8 buckets', 'a', PASTED],
    ['postgres', 'select 1 from\u3000${v}', 'orders', PASTED],
  ],
  'and not where the same keyword leads to a value': [
    ['postgres', 'select 1 where not exists ${v}', 'a', unsafeSql('stands outside quotes')],
    ['postgres', 'create view v as select name like ${v} from t', 'a', unsafeSql('stands outside quotes')],
    ['mysql', 'show tables where name in ${v}', 'a', unsafeSql('not a list')],
    ['postgres', 'select 1 from t order by a[1], ${v}', "'a'", unsafeSql('no plain name')],
  ],
  'a routine is read as SQL, and any other body as text': [
    ['postgres', "do language plpgsql $$ select '${v}' $$", "O'Neil", "do language plpgsql $$ select 'O''Neil' $$"],
    ['postgres', "select $$ it's ${v} $$", 'a', PASTED],
    ['postgres', 'do $$ begin execute ${v}; end $$', "'a''b'", unsafeSql('dollar-quoted body a value')],
    ['postgres', "select v$log$ || '${v}' || v$log$", "'", "select v$log$ || '''' || v$log$"],
  ],
  'a string goes on after a line break, and keeps its escapes': [
    ['postgres', "select E'a'\n'${v}'", 'a\\b', "select E'a'\n'a\\\\b'"],
    ['postgres', "select E'a'\n${v}", "'b'", unsafeSql('could continue')],
    ['postgres', "select 'a'${v}", "'b'", unsafeSql('touches a quote')],
  ],
  'a hint takes a word': [
    ['postgres', 'select /*+ SeqScan(${v}) */ 1', 'orders', PASTED],
    ['hive', 'select /*+ mapjoin(${v}) */ 1', 'orders', PASTED],
    ['mysql', 'select /*+ ${v} */ ${v} from t', 'a', PASTED],
    ['postgres', "select /*+ Set(work_mem '${v}') */ 1", '', unsafeSql('value is empty')],
    ['spark', "select /*+ label('*/') */ '${v}'", 'a', PASTED],
  ],
  'comments nest where the engine has them do so': [
    ['postgres', "select /* /* */ '${v}' */ 1", 'a', "select /* /* */ '${v}' */ 1"],
    ['mysql', "select /* /* */ '${v}'", 'a', PASTED],
  ],
  'a value cannot end a comment that is run': [
    ['mysql', "select /*! '*${v}' */ 1", '/', unsafeSql('part of a comment mark')],
  ],
  'a string with a delimiter of its own takes a word': [
    ['oracle', "select q'!it's ${v}!' from dual", 'a', PASTED],
    ['oracle', "select q'%it's%', '${v}' from dual", "'", "select q'%it's%', '''' from dual"],
    ['oracle', "select q'${v}' from dual", 'a', unsafeSql('touches a quote')],
    ['maxcompute', 'select r"${v}"', 'a', unsafeSql('touches a quote')],
  ],
  'a value cannot finish an escape': [['mysql', "select 'C:\\${v}'", 'new', unsafeSql('unfinished backslash')]],
  "an opener wins over SQL's own comment": [['mysql', 'where a = #{v}', 1, 'where a = 1']],
  'a Date that fills a compared string is typed, except in a setting': [
    ['spark', "where a = '${v}'", DATE, "where a = TIMESTAMP '2024-11-03 14:30:00+08:00'"],
    ['spark', "set since='${v}'", DATE, "set since='2024-11-03 14:30:00+08:00'"],
    ['mysql', 'where a = "${v}"', DATE, 'where a = "2024-11-03 14:30:00"'],
    ['mysql', 'where a = $<window.end>', null, "where a = '2017-10-16 09:00:00'"],
  ],
  'a setting is one line, and fits wherever it is read back': [
    ['spark', 'set ids=${v};', [1, 2], 'set ids=1, 2;'],
    ['spark', 'set n=${v};', '1\n', unsafeSql('A setting or a path')],
    ['spark', 'set n=${v}; select ${n}', '1\n', unsafeSql('unescape a setting')],
    ['spark', 'add jar ${v}; set n=1; select ${n}', 'udf.jar', PASTED],
  ],
  "a variable that the script sets is the engine's": [
    ['spark', "set dd=1; select '${dd}'", null, PASTED],
    ['spark', "set v=ods_${v}; select '${v}'", 'a', unsafeSql('sets this variable itself')],
    ['hive', "set hivevar:v=${v}; select '${hivevar:v}'", 'a', "set hivevar:v=a; select '${hivevar:v}'"],
    ['hive', "set dd=${dd}; select '${dd}'", null, "set dd=16; select '16'"],
  ],
  "a dollar-quoted body is closed to a fragment's surroundings": [
    ['postgres', 'select ${v}', fragment("$$ it's :-( $$"), "select $$ it's :-( $$"],
    ['postgres', 'do $$ begin perform ${v}; end $$', fragment('f(1)'), 'do $$ begin perform f(1); end $$'],
  ],
  'the strings of SQL are guarded too': [
    ['hive', "alter table t set location '/in/${v}/x'", '..', fails('unsafe-text', 'leaves the folder')],
    ['postgres', 'select \'{"a": ${v}}\'', 'a', fails('unsafe-text', 'not JSON by itself')],
  ],
  "a value cannot form the client's own mark": [['snowflake', "select '<${v}'", '%', unsafeSql('client acts on')]],
  'an invisible character leaves the reading in doubt': [
    ['duckdb', "select a\u200b, '${v}'", 'a', unsafeSql('no telling where it stands')],
  ],
  "another scheduler's date is a fault": [
    ['postgres', "select $bizdate, '${v}'", 'a', fails('syntax', 'no flavor is set')],
  ],
  'data cannot pass for an encoder': [
    ['postgres', "where a like '${v}'", { encoder: 'like', value: 'a' }, fails('value', 'is an object')],
  ],
  'a list of names has a limit': [
    ['postgres', 'select ${v} from t', `${'a,'.repeat(LIMITS.pieces.most)}a`, fails('limit', '1,000,000 pieces')],
  ],
  "a parameter's text is bound where a placeholder is sure to work": [
    ['postgres', "select '${v}'", '', ['select $1', '']],
    ['postgres', "select 1 where a like '$<like(v)>'", 'a', ['select 1 where a like $1', 'a']],
    ['postgres', "select 1 where a = '$<url(v)>'", 'a', ['select 1 where a = $1', 'a']],
  ],
  'and stays inline elsewhere': [
    ['postgres', 'select "${v}"', 'a', ['select "a"']],
    ['postgres', 'select 1 where (a, b) in ($<literal(v)>)', [[1, 'a']], ["select 1 where (a, b) in ((1, 'a'))"]],
    ['postgres', 'select a, (${v}) from t', "'a'", ["select a, ('a') from t"]],
    ['postgres', "select 1 from f('${v}' || a)", 'a', ["select 1 from f('a' || a)"]],
    ['postgres', "select 1 from t order by (a in ('${v}'))", 'a', ["select 1 from t order by (a in ('a'))"]],
    ['postgres', 'select 1 where a in ($<dates(MMdd, -1, 0, DAY)>)', null, ["select 1 where a in ('1015', '1016')"]],
  ],
});

rules(
  {
    'a scheduler binds only a whole value': [
      ['postgres', 'where a = ${v}-1', 'a', unsafeSql('stands outside quotes')],
      ['postgres', 'insert into t values (1 + ${v})', 'a', unsafeSql('stands outside quotes')],
    ],
  },
  { flavor: 'dolphinscheduler' },
);

rules(
  {
    "a window's bound in a repeated hour needs an offset": [
      ['postgres', 'where a = $<window.end>', null, "where a = '2024-11-03 01:30:00-05:00'"],
      ['mysql', 'where a = $<window.end>', null, unsafeSql('clocks repeat')],
      ['mysql', 'where a = ${v}', DATE, "where a = '2024-11-03 01:30:00'"],
    ],
  },
  { clock: DATE, timeZone: 'America/New_York', schedule: '*/30 * * * *' },
);

rules(
  { "a parameter with a date's name is bound": [['postgres', "select '${dd}'", null, ['select $1', 'x']]] },
  { params: { dd: 'x' } },
);

test('a guard takes a number for a number, although the scheduler would bind it', () => {
  const options = { flavor: 'dolphinscheduler', params: { v: '1' } } as const;
  expect(render('select 1 from t where a = ${v}', options)).toBe('select 1 from t where a = 1');
});

test('fragments may come to the limit, and no more', () => {
  const sizeOf = (length: number) =>
    renderSql('${v}', { dialect: 'postgres', params: { v: fragment('a'.repeat(length)) } }).length;
  expect(sizeOf(LIMITS.fragments.most)).toBe(LIMITS.fragments.most);
  expectResult(() => sizeOf(LIMITS.fragments.most + 1), fails('limit', 'fragments come to more'));
});
