import { bindSql, compile, compileSql, type DialectName, defineParams, identifier, raw, renderSql } from 'timemacro';
import { describe, expect, test } from 'vitest';
import { cases, errorOf, expectResult, fails, RUN, unsafeSql } from '../support/run.js';
import { PASTED, rules, sql } from './table.js';

describe('in a string', () => {
  sql('spark', [["'${v}'", '${env:X}', "'\\u0024\\{env:X}'"]]);
  sql('postgres', [
    ["'${v}'", new Date(1508115600120), "'2017-10-16 09:00:00.120+08:00'"],
    ["'${dateformat(HH 'o''clock')}' '${v}'", "'", "'09 o''clock' ''''"],
    ["'${v}'", raw("a' || 'b"), "'a' || 'b'"],
    ["'${v}'", null, fails('value', 'value is null', "${v ?? '1970-01-01'}")],
    ["'${v}'", ['a'], fails('value', 'but got a list')],
    ["'${v}'", identifier('a'), fails('value', 'but got an identifier')],
    ["'${v}'", 'a\0b', unsafeSql('SQL text cannot carry')],
    ["'${v}'", '\ud83d', unsafeSql('SQL text cannot carry')],
    ["'${v}", 'a', fails('unsafe-sql', 'never closed')],
    ["'\0'", 'a', unsafeSql('template has a NUL')],
  ]);
});

describe('in a name', () => {
  sql('postgres', [
    ['${v}', identifier('ods', 'or"ders'), '"ods"."or""ders"'],
    ['${v}.orders', identifier('my db'), '"my db".orders'],
    ['"ods".t_${v}_$<yyyymm>', '订单', '"ods".t_订单_201710'],
    ['t_${v}${v}', 'a', 't_aa'],
    ['orders${v}', '', 'orders'],
    ['t$${v}', 'a', 't$a'],
    ['${v}.orders', '', unsafeSql('value is empty')],
    ['"${v}"', '', unsafeSql('value is empty')],
    ['t_${v}', identifier('a'), unsafeSql('only letters, digits and _')],
    ['t_${v}', 'x; drop table t', fails('unsafe-sql', 'only letters, digits and _', 'identifier(')],
    ['t_$<yyyy-mm>', null, unsafeSql('only letters, digits and _')],
    ['where 1=1${v}', raw(' and a'), 'where 1=1 and a'],
  ]);
  sql('sqlite', [['${v}', identifier('a`b'), '`a``b`']]);
  sql('spark', [['`${v}`', 'a{', unsafeSql('quoted name cannot hold')]]);
  sql('mysql', [['`${v}`', '😀', unsafeSql('beyond U+FFFF')]]);
  test('identifier and raw refuse what is not text', () => {
    expect([() => identifier(), () => identifier(''), () => raw(1 as never)].map((call) => errorOf(call).code)).toEqual(
      ['value', 'value', 'value'],
    );
  });
});

describe('outside quotes', () =>
  sql('postgres', [
    [
      '(${v})',
      [1e21, 9007199254740993n, true, null, "o'b"],
      "(1000000000000000000000, 9007199254740993, TRUE, NULL, 'o''b')",
    ],
    ['limit ${v}', '10', 'limit 10'],
    [
      '1-${v}, 1>=${v}, ${v} ::int, a=${v}, (${v}), interval ${v} day',
      -5,
      '1-(-5), 1>=(-5), (-5) ::int, a=-5, (-5), interval -5 day',
    ],
    ['$<datetime(startOf(DAY), zone(UTC))>', null, "'2017-10-15 16:00:00+00:00'"],
    ['$<yyyy>$<mm> $<timestamp()>/1000 $<yyyy>-1 $<yyyy> - $<mm>', null, '201710 1508115600000/1000 2017-1 2017 - 10'],
    ['${v}-${v}', 1, '1-1'],
    ['p IN /* */ ( ${v} )', " 'a''b' , 'c,d' ", "p IN /* */ ( 'a''b', 'c,d' )"],
    ['p in (0, ${v})', '1,-2.5', 'p in (0, 1, -2.5)'],
    ['p in (${v})', "'a') or ('1'='1'", unsafeSql('not a list')],
    ['p in (${v})', "'a',", unsafeSql('not a list')],
    ['p in (${v})', 'a,b', fails('unsafe-sql', 'not a list', 'Pass an array')],
    ['p in (select a, ${v}, b)', "'a','b'", unsafeSql('is outside quotes')],
    ['p in (f(${v}))', "'a','b'", unsafeSql('is outside quotes')],
    ['p in (${v} + 1)', '1,2', unsafeSql('is outside quotes')],
    ['p not in (${v})', [], fails('unsafe-sql', 'empty')],
    ['${v}${v}', 'a', unsafeSql('where a number belongs')],
    ['${v}', Number.NaN, fails('value', 'NaN')],
    ['(${v})', [[[1]]], fails('value', 'is a list')],
    ...[
      '$<yyyy-mm-dd>',
      '$<yyyy>-$<mm>-$<dd>',
      '$<mm>/$<dd>',
      '${y ?? yyyy}-${m ?? mm}',
      '$<yyyy>-01-01',
      '$<yyyy>/12/31',
      '2017-10-$<dd>',
      '#{Job.getPlanTime("yyyy")}-$<mm>',
      '#{DateUtil.getYear(Job.planTime)-1}-12-31',
    ].map((date) => [`dt = ${date}`, null, fails('unsafe-sql', 'arithmetic')] as const),
  ]));

test('date parameters joined outside quotes are refused too', () => {
  const params = defineParams({ y: 'yyyy', m: 'mm' });
  expectResult(
    () => renderSql('dt = ${y}-${m}', { ...RUN, dialect: 'mysql', params }),
    fails('unsafe-sql', 'as arithmetic'),
  );
});

test('templates that give plain numbers may be divided', () => {
  const params = { a: compile('${n}'), b: compile('#{DateUtil.getDay(Job.planTime) > 1 ? 2 : 3}'), n: 6 };
  expect(renderSql('${a}/${b}', { ...RUN, dialect: 'mysql', params })).toBe('6/2');
});

describe('a value cannot change how its neighbours are read', () =>
  sql('postgres', [
    ["${v}'\\'", 'E', unsafeSql('touches a quote')],
    ["U${v}&'x'", '', unsafeSql('touches a quote')],
    ["'a'${v}", ['b'], unsafeSql('touches a quote')],
    ["E'a'\n${v}", ['\\'], unsafeSql('could continue')],
    ['$${v}', 1, unsafeSql('touches a $')],
    ['${v}$$ a $$', 1, unsafeSql('touches a $')],
    ['$ab$ $a${v}$ $ab$', 'b', unsafeSql('touches a $')],
    ['$$ a $${v} $$', 1, unsafeSql('touches a $')],
    ["$b$ '$${v}$' $b$", 'b', unsafeSql('touches a $')],
    ['$$ "$${v}$" $$', '', unsafeSql('touches a $')],
    ['$ab$ /*+ $a${v}c$ */ $ab$', 'b', unsafeSql('touches a $')],
    ['$b$ $c$${v} $c$ $b$', 1, unsafeSql('touches a $')],
    ["$b$ '${v}$' $b$", 'a', unsafeSql('touches a $')],
    ['$$${v}${v}$$', 1, '$$11$$'],
    ["$$ ${v ?? '$$'} $$", 1, unsafeSql('touches a $')],
    ["do $b$ begin perform f('${v}', $<yyyy>); end $b$", 'a b', "do $b$ begin perform f('a b', 2017); end $b$"],
    ["$$ '${v}' $$", "'", unsafeSql('dollar-quoted body a value')],
    ['$$ -- ${gone} $$ ${v}', 1, '$$ -- ${gone} $$ 1'],
  ]));

describe('ansi', () =>
  sql('ansi', [
    ["[it's] '${v}'", "'", "[it's] ''''"],
    ["q'[it's ${v}]' '${v}'", 'a', "q'[it's a]' 'a'"],
    ["q'[${v}]'", "]'", unsafeSql('only letters, digits and _')],
    ["q'a${v}'a'", 'a', unsafeSql('touches a quote')],
    ["array['a]', '${v}']", "'", "array['a]', '''']"],
    ['-- a\r\n${v}', 1, '-- a\r\n1'],
    ['-- a\r${v}', 1, unsafeSql('where this comment ends')],
    ['/* /* */ */', 1, unsafeSql('where this comment ends')],
  ]));

describe("under onUnknown: 'keep'", () =>
  cases(
    [
      ["'${hiveconf:x}' ${HOME} ${f('a')} '$<yyyy>'", "'${hiveconf:x}' ${HOME} ${f('a')} '2017'"],
      [`\${f("it's")}`, unsafeSql('kept as written')],
      ["'${f('r')} ${v}'", unsafeSql('kept as written')],
      ['$${"a": 1}$$', '$${"a": 1}$$', { dialect: 'postgres' }],
    ],
    { dialect: 'spark', onUnknown: 'keep' },
    renderSql,
  ));

describe('binding', () => {
  const params = { s: "a'b", n: 1, d: new Date(1508115600000), list: ['x', 2], text: "'p','q'" };
  const bind = (template: string, dialect: DialectName = 'postgres') => bindSql(template, { ...RUN, dialect, params });

  test('takes text that fills a string, and the text items of a list', () => {
    expect(bind("select '?' where a = '${s}' and b in (${list}) and c in (${text}) and d like '#{s}';")).toEqual({
      text: "select '?' where a = $1 and b in ($2, 2) and c in ($3, $4) and d like $5;",
      values: ["a'b", 'x', 'p', 'q', "a'b"],
    });
    expect(bind('/* hi */ (SELECT "${s}")', 'mysql')).toEqual({ text: '/* hi */ (SELECT ?)', values: ["a'b"] });
  });

  test.each([
    "select '${n}', ${n}, '${d}', ${d}, '$<yyyymmdd>', '$<dd>', '%${s}%'",
    "select DATE '${s}', interval '${s}' day, N'${s}', timestamp(3) '${s}', 1 as '${s}', a like b escape '${s}'",
    "select '${s}'\n'x', 'x'\n'${s}', '${s}'and 1",
    "select $$ '${n}' $1 $$",
    "set x = '${s}'",
    "create view v as select '${s}'",
    "select '${s}'; select 1",
  ])('leaves inline %s', (template) => {
    expect(bind(template)).toEqual({ text: renderSql(template, { ...RUN, dialect: 'postgres', params }), values: [] });
  });

  test("leaves MySQL's JSON path inline", () => expect(bind("select j->>'${s}'", 'mysql').values).toEqual([]));

  test('writes values past the most that an engine takes inline', () => {
    const { text, values } = bindSql('select 1 in (${v})', {
      dialect: 'sqlite',
      params: { v: Array(32_767).fill('a') },
    });
    expect([values.length, text.slice(-7)]).toEqual([32_766, "?, 'a')"]);
  });

  test.each<[DialectName, string]>([
    ['postgres', '$1'],
    ['mysql', '?'],
    ['sqlite', ':a'],
    ['sqlite', '$a'],
    ['sqlite', '#名'],
    ['spark', ':a'],
  ])('refuses a placeholder of the template in %s: %s', (dialect, placeholder) => {
    expect(errorOf(() => bind(`select ${placeholder}, '\${s}'`, dialect))).toMatchObject({
      code: 'unsafe-sql',
      column: 8,
    });
  });

  test("does not take PostgreSQL's ? operator for a placeholder", () =>
    expect(bind("select j ? 'k', '${s}'").text).toBe("select j ? 'k', $1"));

  test('parts gives what a template tag receives, placeholders of its own or not', () => {
    const { strings, values } = compileSql("select $1, '${s}' || ${n}", { dialect: 'postgres', params }).parts();
    expect([strings, strings.raw, values]).toEqual([['select $1, ', ' || 1'], ['select $1, ', ' || 1'], ["a'b"]]);
  });
});

describe('compileSql', () => {
  const template = compileSql("select '${a}', ${b} -- ${c}", { dialect: 'mysql', params: { a: '\\', b: 1 } });

  test('lists, renders and explains', () => {
    expect(template.parameters).toEqual(['a', 'b']);
    expect(template.render({ params: { b: 2 }, dialect: 'mysql' })).toBe("select '\\\\', 2 -- ${c}");
    expect(template.explain().map(({ value }) => value)).toEqual(['\\\\', '1']);
  });

  test('needs a dialect, and keeps it', () => {
    expect(errorOf(() => renderSql('x', {} as never)).message).toContain('needs a dialect');
    expect(errorOf(() => renderSql('x', { dialect: 'postgresql' as never })).hint).toBe('Did you mean "postgres"?');
    expectResult(() => template.render({ dialect: 'postgres' }), fails('options', 'dialect differs'));
  });

  test('is never mixed up between dialects by the cache of one-shot calls', () => {
    const inDialect = (dialect: DialectName) => renderSql("'${a}'", { dialect, params: { a: '\\' } });
    expect([inDialect('postgres'), inDialect('mysql'), inDialect('postgres')]).toEqual(["'\\'", "'\\\\'", "'\\'"]);
  });
});

describe('null, true and false', () =>
  cases(
    [
      ['${r ?? null}, ${r ?? TRUE}, ${r ?? false}', 'NULL, TRUE, FALSE'],
      ['${r ?? null}', '1', { params: { null: 1 } }],
    ],
    { dialect: 'postgres' },
    renderSql,
  ));

rules({
  'a negative number gets brackets only beside an operator': [['postgres', 'select ${v}', '-1', PASTED]],
  'a list of text or of rows must be directly inside parentheses': [
    ['postgres', 'select ${v}', [[1, 'a']], unsafeSql('directly inside parentheses')],
    ['postgres', 'insert into t values (1 + ${v})', ['a', 'b'], unsafeSql('directly inside parentheses')],
  ],
  'raw SQL cannot hold a NUL': [['postgres', 'select ${v}', [raw('\0')], unsafeSql('SQL text cannot carry')]],
  'a subtraction is not taken for an unquoted date unless it has a date macro': [
    ['postgres', 'where a = ${v}-01', 1, PASTED],
    ['postgres', 'where a = $<yyyy>-${v}', 1, 'where a = 2017-1'],
    ['postgres', 'where a = $<raw(dateformat(yyyy))>-01', null, 'where a = 2017-01'],
  ],
});
