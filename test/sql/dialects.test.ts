import { bindSql, type DialectName, identifier, renderSql } from 'timemacro';
import { describe, expect, test } from 'vitest';
import { at, errorOf, type Failure, RUN, unsafeSql } from '../support/run.js';
import { PASTED, rules, sql } from './table.js';

const raw = String.raw;
const NAME_REFUSED = unsafeSql('quoted name cannot hold');
const WALL = '2017-10-16 09:00:00';

type Expected = string | Failure;

/** A string of `'\` and CRLF, the name `a"]b` with a backtick, true, a Date, and a placeholder. */
const ROWS: Record<DialectName, readonly [Expected, Expected, Expected, string, string]> = {
  postgres: ["'''\\\r\n'", '"a""]`b"', 'TRUE', `'${WALL}+08:00'`, '$1'],
  mysql: [raw`'''\\\r\n'`, '`a"]``b`', 'TRUE', `'${WALL}'`, '?'],
  sqlite: ["'''\\\r\n'", '`a"]``b`', 'TRUE', `'${WALL}'`, '?'],
  spark: [raw`'\'\\\r\n'`, NAME_REFUSED, 'TRUE', `TIMESTAMP '${WALL}+08:00'`, '?'],
  hive: [raw`'\'\\\r\n'`, NAME_REFUSED, 'TRUE', `TIMESTAMP '${WALL}'`, "'x'"],
  maxcompute: [raw`'\'\\\r\n'`, NAME_REFUSED, 'TRUE', `DATETIME '${WALL}'`, "'x'"],
  duckdb: ["'''\\\r\n'", '"a""]`b"', 'TRUE', `TIMESTAMPTZ '${WALL}+08:00'`, '$1'],
  trino: ["'''\\\r\n'", '"a""]`b"', 'TRUE', `TIMESTAMP '${WALL}+08:00'`, '?'],
  athena: ["'''\\\r\n'", '"a""]`b"', 'TRUE', `TIMESTAMP '${WALL}+08:00'`, "'x'"],
  clickhouse: [raw`'\'\\\r\n'`, '"a\\"]`b"', '1', `toDateTime('${WALL}', 'Asia/Shanghai')`, "'x'"],
  bigquery: [raw`'\'\\\r\n'`, '`a"]\\`b`', 'TRUE', `TIMESTAMP '${WALL}+08:00'`, '?'],
  snowflake: [raw`'''\\\r\n'`, '"a""]`b"', 'TRUE', `'${WALL} +08:00'::TIMESTAMP_TZ`, '?'],
  redshift: ["'''\\\\\r\n'", '"a""]`b"', 'TRUE', `TIMESTAMPTZ '${WALL}+08:00'`, '$1'],
  sqlserver: [unsafeSql('client acts on'), '[a"]]`b]', '1', "'2017-10-16T09:00:00'", '@p1'],
  oracle: ["'''\\\r\n'", NAME_REFUSED, unsafeSql('have booleans'), `TIMESTAMP '${WALL} +08:00'`, "'x'"],
  doris: [raw`'''\\\r\n'`, '`a"]``b`', 'TRUE', `'${WALL}'`, '?'],
  ansi: [unsafeSql('has a backslash'), '"a""]`b"', 'TRUE', `'${WALL}'`, '?'],
};

describe.each(Object.entries(ROWS) as [DialectName, (typeof ROWS)['ansi']][])(
  '%s',
  (dialect, [string, name, truth, date, placeholder]) => {
    sql(dialect, [
      ["'${v}'", "'\\\r\n", string],
      ['$<literal(v)>', "'\\\r\n", string],
      ['${v}', identifier('a"]`b'), name],
      ['${v}', true, truth],
      ['$<datetime()>', null, date],
      ["s >= '$<datetime()>'", null, `s >= ${date}`],
      ["-- it's ${gone}\n/* it's ${gone} */ '${v}'", 'x', "-- it's ${gone}\n/* it's ${gone} */ 'x'"],
    ]);
    test('binds', () =>
      expect(bindSql("select 1 where a = '${v}'", { dialect, params: { v: 'x' } }).text).toBe(
        `select 1 where a = ${placeholder}`,
      ));
  },
);

describe('a Date that fills a string is typed only where it is compared', () => {
  const [text, typed] = [`'${WALL}+08:00'`, `TIMESTAMP '${WALL}+08:00'`];
  const date = new Date(1508115600000);
  sql('spark', [
    ["a between '${v}' and '${v}' and '${v}'", date, `a between ${typed} and ${typed} and ${text}`],
    ['a in (${v})', [date], `a in (${typed})`],
    ['timestamp ${v}', date, `timestamp ${text}`],
    ...[
      "partition (a = '${v}')",
      "tblproperties ('a' = '${v}')",
      "a like '${v}'",
      "f('${v}')",
      "a = '${v}' || 'x'",
      "a = '${v}' 'x'",
      "a = '${v}'::date",
      "set a='${v}'",
      "a = '${v} '",
    ].map((template) => [template, date, template.replace('${v}', text.slice(1, -1))] as const),
  ]);
  sql('trino', [
    ["set session a = '${v}'", date, `set session a = ${text}`],
    ["a = n'${v}'", date, `a = n${text}`],
  ]);
  sql('maxcompute', [['${v}', new Date(1508115600120), `TIMESTAMP '${WALL}.120'`]]);
  sql('postgres', [['${v}', new Date('1899-12-31T15:54:17Z'), "'1900-01-01 00:00:00+08:05:43'"]]);
  test.each([
    [at('2024-11-03T06:30Z', 'America/New_York'), "toDateTime('2024-11-03 06:30:00', 'UTC')"],
    [at('2024-01-01T00:00Z', '+08:00'), "toDateTime('2024-01-01 00:00:00', 'UTC')"],
    [at('2024-01-01 00:00:00.5'), "toDateTime64('2024-01-01 00:00:00.500', 3, 'Asia/Shanghai')"],
    [at('1960-01-01'), "toDateTime64('1960-01-01 00:00:00', 3, 'Asia/Shanghai')"],
    [at('2200-01-01'), "toDateTime64('2200-01-01 00:00:00', 3, 'Asia/Shanghai')"],
  ])('clickhouse %#', (run, expected) =>
    expect(renderSql('$<datetime()>', { ...run, dialect: 'clickhouse' })).toBe(expected),
  );
});

describe("a value that the database's client would interpret is refused", () => {
  sql('postgres', [
    ["\\copy (select '${v}') to x\nselect 1", "a\\'", "\\copy (select 'a\\''') to x\nselect 1"],
    ['\\copy (select $<literal(v)>) to x', 'a\r', unsafeSql('end this command')],
    ['\\copy (select $$${v}$$) to x', "'a\n'", unsafeSql('end this command')],
    ["\\set a '${v}'", '`id`', unsafeSql('end this command')],
    ["\\timing\nselect '${v}'", 'a\n', "\\timing\nselect 'a\n'"],
    ["E'${v}'", '\n', raw`E'\n'`],
  ]);
  sql('sqlserver', [
    ["'${v}'", '$(x)', unsafeSql('client acts on')],
    ["'$${v}'", '(x)', unsafeSql('client acts on')],
    ["'${v}${v}'", '($', unsafeSql('client acts on')],
    ["'${v}\n'", '\\', unsafeSql('client acts on')],
    ["'${v}'", 'a\n GO\n', unsafeSql('client acts on')],
    ["'$(own) ${v}'", "$ \\'\ngone", "'$(own) $ \\''\ngone'"],
    ["a = '${v}' or N'a${v}' or a in ($<literal(v)>)", '订', "a = N'订' or N'a订' or a in (N'订')"],
    ["'a${v}'", '订', unsafeSql('code page', "N'")],
    ["like'${v}'", '订', unsafeSql('code page')],
    ['[a]]${v}]', ']', '[a]]]]]'],
  ]);
  sql('oracle', [
    ...['R&D', 'a\n\nb', 'a\n/\nb', 'a;\nb'].map((v) => ["'${v}'", v, unsafeSql('client acts on')] as const),
    ["q'[it's ${v}]' '${v}&b'", 'a', "q'[it's a]' 'a&b'"],
  ]);
  sql('snowflake', [
    ["'${v}'", '&a<%', raw`'\x26a\x3c%'`],
    ["'${v}%'", '<', unsafeSql('client acts on')],
    ['"${v}"', '&a', unsafeSql('client acts on')],
    ["// it's\n'${v}'", 'a', "// it's\n'a'"],
    ["copy s3://a/'${v}'", 'a', "copy s3://a/'a'"],
    ["$$ '${v}' $$", "'", unsafeSql('dollar-quoted body a value')],
  ]);
  sql('maxcompute', [
    ["'${v}'", '${a}', "'$\\{a}'"],
    ["'${v}{a}'", '$', unsafeSql('client acts on')],
    ['R"(a"b)" \'${v}\'', "'", 'R"(a"b)" \'\\\'\''],
    ["'\\1${v}'", '2', unsafeSql('unfinished backslash')],
  ]);
  sql(
    'hive',
    ['a;', "it's", 'a\nb', 'a--', '$', '{'].map((v) => ['`${v}`', v, unsafeSql('quoted name cannot hold')] as const),
  );
  sql('duckdb', [
    ["/* a */ '${v}'", '\u3000', "/* a */ '\u3000'"],
    ["/* it's */ '${v}'", '\u3000', unsafeSql('Unicode space')],
    ["E'\\'' || '${v}'", '\u00a0', unsafeSql('Unicode space')],
    ["\u200bE'${v}'", 'a', unsafeSql('its context is unknown')],
    ['`${v}`', 'a b', unsafeSql('only letters, digits and _')],
  ]);
});

describe('SQL that engines read in different ways is refused', () => {
  for (const dialect of ['maxcompute', 'clickhouse', 'snowflake', 'redshift', 'doris', 'ansi'] as const)
    sql(dialect, [['/* /* */ */ ${v}', 1, unsafeSql('where this comment ends')]]);
  for (const dialect of ['snowflake', 'redshift', 'sqlserver', 'oracle', 'ansi'] as const)
    sql(dialect, [['-- a\r${v}', 1, unsafeSql('where this comment ends')]]);
  sql('doris', [
    ['-- a\\\n${v}', 1, unsafeSql('where this comment ends')],
    ['# a\n${v}', 1, unsafeSql('its context is unknown')],
    ['--x ${gone}\n${v}', 1, '--x ${gone}\n1'],
  ]);
  sql('ansi', [
    ['// ${v}', 1, unsafeSql('its context is unknown')],
    ["'http://' ${v}", 1, "'http://' 1"],
    ['$$ ${v} $$', 1, unsafeSql('its context is unknown')],
    ['$$ a $$ ${v}', 1, '$$ a $$ 1'],
    ['"${v}"', '\\', unsafeSql('has a backslash')],
  ]);
  sql('clickhouse', [
    ['‘${v}’', 1, unsafeSql('its context is unknown')],
    ['insert into t format CSV ${v}', 1, unsafeSql('its context is unknown')],
    ['select format, ${v} format JSON; ${v}', 1, 'select format, 1 format JSON; 1'],
    ["// it's\n# it's\n'${v}'", 'a', "// it's\n# it's\n'a'"],
  ]);
  sql('bigquery', [
    ["'''it's ${v}''' \"\"\"${v}\"\"\"", '\'"', `'''it's \\'"''' """'\\""""`],
    ["r'\\' ${v}'", 'a b', unsafeSql('only letters, digits and _')],
    ["rb'${v}'", '\\', unsafeSql('only letters, digits and _')],
    ["# it's\n'${v}'", 'a', "# it's\n'a'"],
  ]);
  sql('spark', [['/* /*+ */ ${v}', 1, unsafeSql('where this comment ends')]]);
  sql('trino', [["/* /* */ m['${v}']", "a'b", "/* /* */ m['a''b']"]]);
});

test.each(
  Object.entries({
    presto: 'trino',
    mssql: 'sqlserver',
    starrocks: 'doris',
    odps: 'maxcompute',
    MariaDB: 'mysql',
    'SQL Server': 'sqlserver',
  }),
)('%s gets a hint to %s', (dialect, row) =>
  expect(errorOf(() => renderSql('', { ...RUN, dialect: dialect as never })).hint).toBe(`Did you mean "${row}"?`),
);

test('a similar spelling gets none', () =>
  expect(errorOf(() => renderSql('', { dialect: 'msql' as never })).hint).not.toContain('Did you mean'));

test.each<[DialectName, number]>([
  ['sqlserver', 2_098],
  ['bigquery', 10_000],
])('%s binds at most %i values', (dialect, most) => {
  expect(
    bindSql('select 1 where a in (${v})', { dialect, params: { v: Array(most + 1).fill('a') } }).values,
  ).toHaveLength(most);
});

/** In New York, this is the second of that night's two times 01:30. */
const DATE = new Date('2024-11-03T06:30:00Z');

rules({
  'a string goes on after a line break, and keeps its escapes': [
    ['postgres', "select E'a'\n'${v}'", 'a\\b', "select E'a'\n'a\\\\b'"],
    ['postgres', "select E'a'\n${v}", "'b'", unsafeSql('could continue')],
    ['postgres', "select 'a'${v}", "'b'", unsafeSql('touches a quote')],
  ],
  'an optimizer hint accepts a plain word': [
    ['postgres', 'select /*+ SeqScan(${v}) */ 1', 'orders', PASTED],
    ['hive', 'select /*+ mapjoin(${v}) */ 1', 'orders', PASTED],
    ['mysql', 'select /*+ ${v} */ ${v} from t', 'a', PASTED],
    ['postgres', "select /*+ Set(work_mem '${v}') */ 1", '', unsafeSql('value is empty')],
    ['spark', "select /*+ label('*/') */ '${v}'", 'a', PASTED],
  ],
  'comments nest only in engines that allow it': [
    ['postgres', "select /* /* */ '${v}' */ 1", 'a', "select /* /* */ '${v}' */ 1"],
    ['mysql', "select /* /* */ '${v}'", 'a', PASTED],
  ],
  'a value cannot end an executable comment': [
    ['mysql', "select /*! '*${v}' */ 1", '/', unsafeSql('part of a comment delimiter')],
  ],
  'a string with a custom delimiter accepts only a plain word': [
    ['oracle', "select q'!it's ${v}!' from dual", 'a', PASTED],
    ['oracle', "select q'%it's%', '${v}' from dual", "'", "select q'%it's%', '''' from dual"],
    ['oracle', "select q'${v}' from dual", 'a', unsafeSql('touches a quote')],
    ['maxcompute', 'select r"${v}"', 'a', unsafeSql('touches a quote')],
  ],
  'a value cannot finish an escape': [['mysql', "select 'C:\\${v}'", 'new', unsafeSql('unfinished backslash')]],
  '#{ starts a macro, even where # starts a comment': [['mysql', 'where a = #{v}', 1, 'where a = 1']],
  'a Date that fills a compared string is typed, except in a setting': [
    ['spark', "where a = '${v}'", DATE, "where a = TIMESTAMP '2024-11-03 14:30:00+08:00'"],
    ['spark', "set since='${v}'", DATE, "set since='2024-11-03 14:30:00+08:00'"],
    ['mysql', 'where a = "${v}"', DATE, 'where a = "2024-11-03 14:30:00"'],
    ['mysql', 'where a = $<window.end>', null, "where a = '2017-10-16 09:00:00'"],
  ],
  'a value cannot complete the marker of a client variable': [
    ['snowflake', "select '<${v}'", '%', unsafeSql('client acts on')],
  ],
  'a macro after an invisible character is refused': [
    ['duckdb', "select a\u200b, '${v}'", 'a', unsafeSql('its context is unknown')],
  ],
});

rules(
  {
    "a window's bound in a repeated hour needs an offset": [
      ['postgres', 'where a = $<window.end>', null, "where a = '2024-11-03 01:30:00-05:00'"],
      ['mysql', 'where a = $<window.end>', null, unsafeSql('saving repeats')],
      ['mysql', 'where a = ${v}', DATE, "where a = '2024-11-03 01:30:00'"],
    ],
  },
  { clock: DATE, timeZone: 'America/New_York', schedule: '*/30 * * * *' },
);
