import { check, compile, compileSql, render, renderConfig, renderSql } from 'timemacro';
import { analyze } from 'timemacro/editor';
import { describe, expect, test, vi } from 'vitest';
import { cases, errorOf, expectResult, fails } from '../../support/run.js';

const includes = {
  'word.txt': '\ufeff${v}\r\n',
  'lines.txt': '$<if v>\n${v}\n$<endif>\n',
  'empty.txt': '',
  'lib/near.txt': "$<include 'word.txt'> $<include '../word.txt'> $<include '/word.txt'>\n",
  'lib/word.txt': 'near',
  'open.txt': '$<if v>a',
  'date.txt': '$[yyyymmdd]',
  'script.sh': 'echo ${1} ${v}',
  'note.sql': 'a = 1 -- paid\n',
  'dash.sql': "a = '--'\n",
  'or.sql': 'a = 1 or b = 2\n',
  'more.sql': 'or b = 2',
  'setup.sql': 'set a = 1;\nselect 1 from t where a or b;\n',
  'string.sql': "a = 'x\n",
  'comment.sql': 'a /* x\n',
};

describe('an include', () => {
  cases(
    [
      ['[$<INCLUDE "./word.txt">]', '[v]'],
      ["a\r\n  $<include 'word.txt'>\r\nb", 'a\r\nv\r\nb'],
      ["a\n$<include 'lines.txt'>\n$<include 'empty.txt'>\nb", 'a\nv\nb'],
      ["$<include 'lib/near.txt'>", 'near v v'],
      ["$<include 'word.txt' with v = yyyymmdd-1, w = 2> ${v}", '20171015 v'],
      ["$<include 'word.txt' with w = 1, v = w ?? v>", 'v'],
      ["$<for v in vs>$<include 'word.txt'>$<endfor>", '12', { params: { vs: [1, 2] } }],
      ["$<include 'date.txt'>", '20171016', { flavor: 'dataworks' }],
      ["#!/bin/sh\n$<include 'script.sh'>\n", '#!/bin/sh\necho ${1} v\n'],
      ['${p}', 'v!', { define: { p: { type: 'expression', value: "$<include 'word.txt'>!" } } }],
      ["select 1 from t where $<include 'note.sql'> and b", 'select 1 from t where a = 1 -- paid\n and b'],
      ["/in/$<include 'word.txt' with v = '..'>", fails('unsafe-text', 'leaves the folder')],
      ["$<include 'open.txt'>$<endif>", fails('syntax', 'has no $<endif>')],
      [
        "$<if false>$<include 'wrod.txt'>$<endif>",
        fails('unknown-name', 'no file "wrod.txt" to include', '"/word.txt"'),
      ],
      ["$<include '../word.txt'>", fails('unknown-name', 'outside the root')],
      ["$<include 'constructor'>", fails('unknown-name', 'no file "constructor" to include')],
      ["$<include '${v}.txt'>", fails('syntax', 'plain name in quotes', 'must be a constant')],
      ["$<include 'a'>", fails('options', 'not text'), { includes: () => Buffer.from('a') as never }],
    ],
    { includes, params: { v: 'v' } },
  );
});

describe('an include in SQL', () => {
  cases(
    [
      ["where $<include 'note.sql'> and b", 'where a = 1 -- paid\n and b'],
      ["where $<include 'dash.sql'> and b", "where a = '--' and b"],
      ["where c and ($<include 'or.sql'>)", 'where c and (a = 1 or b = 2)'],
      ["where c and a $<include 'more.sql'>", 'where c and a or b = 2'],
      ["$<include 'setup.sql'>\nselect 2", 'set a = 1;\nselect 1 from t where a or b;\nselect 2'],
      ["-- $<include 'gone.sql'>", "-- $<include 'gone.sql'>"],
      ["where not $<include 'or.sql'>", fails('unsafe-sql', 'operator outside parentheses', "($<include 'or.sql'>)")],
      ["where $<include 'or.sql'> and c", fails('unsafe-sql', 'operator outside parentheses')],
      ["where $<include 'string.sql'>' and b", fails('unsafe-sql', 'leaves a string')],
      ["where $<include 'comment.sql'> and b */", fails('unsafe-sql', 'block comment open')],
    ],
    { includes, dialect: 'postgres' },
    renderSql,
  );

  test("makes a config's string SQL", () => {
    const options = { dialect: 'postgres', includes: { q: "select '${v}'\n" }, params: { v: "O'Neil" } } as const;
    expect(renderConfig({ query: "$<include 'q'>" }, options)).toEqual({ query: "select 'O''Neil'" });
  });
});

test.each(['open.txt', 'string.sql', 'comment.sql'])(
  'an error names %s, which leaves a block, a string or a comment open',
  (file) => {
    const call = () => renderSql(`where $<include '${file}'>`, { includes, dialect: 'postgres' });
    expect(errorOf(call).message).toContain(file);
  },
);

describe('an error three includes deep', () => {
  const deep = (last: string) =>
    ({
      includes: {
        'a.sql': "\n$<include 'lib/b.sql'>",
        'lib/b.sql': "x $<include 'c.sql'>",
        'lib/c.sql': `\n\nk = ${last}`,
      },
      dialect: 'ansi',
      params: {},
    }) as const;
  const source = "select $<include 'a.sql'>";

  test('shows the line in that file, and the chain of includes', () => {
    expect(
      errorOf(() => renderSql(source, deep('${gone}'))).message,
    ).toContain(`There is no parameter "gone". (lib/c.sql, line 3, column 5)
  included from lib/b.sql, line 1, column 3
  included from a.sql, line 2, column 1
  included from line 1, column 8

  3 | k = \${gone}
`);
  });

  test.each(['${gone}', '$<dateformat(YYYY)>', "$<include 'gone'>", "$<include '/a.sql'>", '$bizdate'])(
    'for %s, in every call',
    (macro) => {
      const options = deep(macro);
      const place = { file: 'lib/c.sql', line: 3, column: 5 };
      expect([errorOf(() => renderSql(source, options)), ...check(source, options)]).toMatchObject([place, place]);
      expect(analyze(source, options).diagnostics).toMatchObject([
        { span: { start: 7, end: 25 }, reason: expect.stringContaining('lib/c.sql, line 3'), fix: undefined },
      ]);
    },
  );
});

test('40 files that each include the next twice are past the limit', () => {
  const doubling = (path: string) => (path === '40' ? 'x' : `$<include '${Number(path) + 1}'>`.repeat(2));
  expectResult(() => render("$<include '0'>", { includes: doubling }), fails('limit', 'more than 600,000'));
  expect(check("$<include '0'>", { includes: doubling }).map(({ code }) => code)).toEqual(['limit']);
});

test('a compiled template reads each file once, and a one-shot call sees a change', () => {
  const read = vi.fn(() => 'k = 1');
  const source = "$<include 'a'> and $<include 'a'>";
  const filter = compileSql(source, { dialect: 'ansi', includes: read });
  expect([filter.render(), renderSql('${filter}', { dialect: 'mysql', params: { filter } }), read.mock.calls]).toEqual([
    'k = 1 and k = 1',
    'k = 1 and k = 1',
    [['a']],
  ]);
  expect([1, 2, 2, 3].map((n) => render(source, { includes: { a: `${n}` } }))).toEqual([
    '1 and 1',
    '2 and 2',
    '2 and 2',
    '3 and 3',
  ]);
});

test('explain names the file of an included macro, and names passed to an include are not listed as parameters', () => {
  const template = compile("${a} $<include 'f' with b = c>$<if not empty e>$<include 'g'>$<endif>", {
    includes: { f: ' ${b}${d}', g: '${e}' },
  });
  expect(template.parameters).toEqual(['a', 'c', 'd', 'e']);
  expect(
    template.explain({ params: { a: 1, c: 2, d: 3 } }).map(({ file, span, value }) => [file, span.start, value]),
  ).toEqual([
    [undefined, 0, '1'],
    ['f', 1, '2'],
    ['f', 5, '3'],
  ]);
  expect(check(template.source, { includes: { f: '${b}', g: '${e}' }, params: { a: 1, c: 2 } })).toEqual([]);
});

describe('a macro in a quoted argument is refused, since it would be printed as written', () =>
  cases(
    [
      ["$<include 'p' with d = '$<yyyymmdd-1>'>", fails('syntax', 'printed as written', 'Remove the quotes')],
      ["$<include 'p' with d = 'ods_${r}'>", fails('syntax', 'printed as written', '#{')],
      ["${day ?? '$<yyyymmdd-1>'}", fails('syntax', 'printed as written')],
      ["$<include 'p' with d = $<yyyymmdd-1>>", '20171015'],
      ["$<include 'p' with d = #{'ods_${r}'}>", 'ods_eu'],
      ['${dir ?? "/lake/${r}/in"}', fails('syntax', 'printed as written')],
      ["$<'$<yyyy>'> ${price ?? '$5'}", '$<yyyy> $5'],
      ["$<home ?? '${HOME}'>", '${HOME}', { delimiters: ['$<'] }],
    ],
    { includes: { p: '${d}' }, params: { r: 'eu' } },
  ));
