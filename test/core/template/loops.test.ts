import { bindSql, check, compile, compileSql, evaluate, type Options, parse, render, renderSql } from 'timemacro';
import { analyze, complete } from 'timemacro/editor';
import { describe, expect, test } from 'vitest';
import { cases, errorOf, fails, RUN } from '../../support/run.js';

const params = {
  xs: ['a', 'b'],
  one: ['a'],
  none: [],
  rows: [
    { id: 1, tags: ['p', 'q'] },
    { id: 2, tags: [] },
  ],
  x: 'outer',
};
const postgres = { dialect: 'postgres', params } as const;

describe('a loop', () => {
  cases(
    [
      ['$<FOR x, i IN xs JOIN ", ">${i}=${x}$<End For> ${x}', '0=a, 1=b outer'],
      ['a\r\n  $<for x in xs>\r\n- ${x}\r\n  $<endfor>\r\nz', 'a\r\n- a\r\n- b\r\nz'],
      ['$<for x in xs join "\\n">${x}$<endfor>', 'a\nb'],
      ["$<for r in rows join ';'>${r.id}:$<for t in r.tags join '+'>${t}$<else>-$<endfor>$<endfor>", '1:p+q;2:-'],
      ["$<for r in rows join ','> $<if r.id gt 1>#{r.id * 2}$<endif> $<endfor>", ' 4 '],
      ['$<for x in gone ?? null>${x}$<endfor>', ''],
      ['$<for x in #{rows[0].tags}>${x}$<endfor>', 'pq'],
      ['$<for dd in xs>${dd}$<endfor>${dd}', 'ab16'],
      ['$<for x in rows>${x.id}$<endfor>', '12', { params: { ...params, 'x.id': 9 } }],
      ['$<for bizdate in xs>$bizdate $<endfor>', 'a b ', { flavor: 'dataworks' }],
      ["$<for d in dates(yyyyMMdd, -2, -1, DAY) join ' '>$<dateformat(E, from(d))>$<endfor>", 'Sat Sun'],
      ["$<for x in cells join ','>${x}$<endfor>", 'a,,b', { params: { cells: ['a', '', 'b'] } }],
      ['$<for x in xs>${seen}$<endfor>', 'outerouter', { define: { seen: { type: 'expression', value: '${x}' } } }],
      ['$<for x in text>${x}$<endfor>', fails('value', 'Expected a list', 'list: true'), { params: { text: 'a,b' } }],
      ["$<for x in none join ','>${x}$<endfor>", fails('value', 'has no item', '$<else>')],
      ["$<for x in xs join ','>$<if false>${x}$<endif>$<endfor>", fails('value', 'has no item', '$<else>')],
      ['$<for x in gone>${x}$<endfor>', fails('unknown-name', 'no parameter "gone"'), { onUnknown: 'keep' }],
      ['$<for x in xs>/in/${x}/ $<endfor>', fails('unsafe-text', 'leaves the folder'), { params: { xs: ['a', '..'] } }],
      ['$<for x of xs>a$<endfor>', fails('syntax', 'Expected "in"')],
      ['$<for x, x in xs>a$<endfor>', fails('syntax', '"x" is taken')],
      ['$<for x in xs join sep>a$<endfor>', fails('syntax', 'join takes plain text')],
      ['$<for x in xs join "${x}">a$<endfor>', fails('syntax', 'join takes plain text')],
      ['$<for x in xs>$<elseif x>a$<endfor>', fails('syntax', 'has no $<elseif>')],
      ['$<for x in xs>$<if x>a$<endfor>$<endif>', fails('syntax', 'still open')],
      ['a$<endfor>', fails('syntax', 'no $<if> or $<for>')],
    ],
    { params },
  );
});

describe('a loop in SQL', () => {
  const or = "$<for x in one join 'or'>k = '${x}'$<endfor>";
  cases(
    [
      [
        "$<for n in ns join 'union all'>select ${n}$<endfor>",
        'select 1 union all select 2',
        { params: { ns: [1, 2] } },
      ],
      ["from t_$<for x in xs join '_'>${x}$<endfor>", 'from t_a_b'],
      ['-- $<for x in xs>\nselect 1', '-- $<for x in xs>\nselect 1'],
      [`where a or ${or} order by a`, "where a or k = 'a' order by a"],
      ["where k = $<for x in xs join ' or k = '>'${x}'$<endfor>", "where k = 'a' or k = 'b'"],
      [
        "where not gone and $<for x in xs join ' and '>k <> '${x}'$<endfor>",
        "where not gone and k <> 'a' and k <> 'b'",
      ],
      ...[
        `a and ${or}`,
        `${or} and a`,
        `not ${or}`,
        "a and k = $<for x in one join ' or k = '>'${x}'$<endfor>",
        "a and ($<for x in one join ') or ('>b$<endfor>)",
        "2 * $<for x in one join '+'>1$<endfor> > 0",
      ].map(
        (clause) =>
          [`where ${clause}`, fails('unsafe-sql', 'precedence is no higher', 'parentheses around the loop')] as const,
      ),
      ["select '$<for x in xs>${x}$<endfor>'", fails('unsafe-sql', 'A tag cannot')],
      ["select $<for x in xs join '--'>'${x}'$<endfor>", fails('unsafe-sql', 'is in a comment')],
      [
        '$<for d in dates(yyyy-MM-dd, -1, -1, DAY)>dt = ${d}$<endfor>',
        fails('unsafe-sql', 'as arithmetic'),
        { flavor: 'dolphinscheduler' },
      ],
    ],
    postgres,
    renderSql,
  );

  test.each<[string, Options]>([
    [`select 1 from t where a and ${or}`, {}],
    [`sql: select 1 from t where a and ${or}`, { guard: 'yaml' }],
    [`#!/bin/sh\npsql -c "select \\"1\\" from t where a and ${or}"`, {}],
  ])('is judged in %j too', (source, options) => {
    expect(errorOf(() => render(source, { params, ...options })).reason).toContain('The loop is joined');
  });

  test('accepts fragments, which cannot read the loop variables', () => {
    const filters = ["a = '${x}'", 'b'].map((source) => compileSql(source, postgres));
    expect(
      bindSql("select 1 where $<for x in filters join ' and '>${x}$<endfor>", {
        ...postgres,
        params: { filters, x: 'v' },
      }),
    ).toEqual({
      text: 'select 1 where a = $1 and b',
      values: ['v'],
    });
  });
});

test('a render may expand 100,000 items in all', () => {
  const run = (outer: number) =>
    render('$<for a in as>$<for b in bs>.$<endfor>$<endfor>', {
      params: { as: Array(outer).fill(0), bs: Array(999).fill(0) },
    });
  expect([run(100).length, errorOf(() => run(101)).code]).toEqual([99_900, 'limit']);
});

describe('check', () => {
  test.each<[string, Options, string[]]>([
    ["select $<for x in xs join ','>'${x}'$<endfor>", {}, []],
    ['select $<for x in xs>$<yyyy-mm-dd>$<else>$<dateformat(YYYY)>$<endfor>', {}, ['unsafe-sql', 'pattern']],
    ["select $<for x in xs join '--'>$<yyyy> $<endfor>", {}, ['unsafe-sql']],
    ['select 1 $<for x in xs>and k = ${x} $<endfor>', { params }, ['unsafe-sql']],
    ['select 1 $<for x in none>and k = ${y} $<endfor>', { params }, ['unknown-name']],
    ['select 1 $<for x in xs>and k = ${x} $<endfor>', { define: { xs: { list: true } } }, ['unsafe-sql']],
    ["select $<for x in xs join ','>'${x}'$<endfor>", { define: { xs: { list: true, optional: true } } }, ['value']],
    ["select $<for x in xs join ','>1$<else>2$<endfor>", { params: { xs: 'a' } }, ['value']],
    ['select $<for x of xs>${x}$<endfor>', { params: {} }, ['syntax']],
  ])('%s with %j', (source, options, codes) => {
    expect(check(source, { dialect: 'postgres', ...options }).map(({ code }) => code)).toEqual(codes);
  });
});

test('loop variables are not listed as parameters, and an editor shows the first item', () => {
  const source = '$<for row, i in rows>${i}${row.id}${more ?? 0}$<endfor>';
  const { inputs, macros } = analyze(source, { params });
  expect(compile(source).parameters).toEqual(['rows', 'more']);
  expect(inputs[0]).toEqual({ name: 'rows', required: true, takes: ['list'] });
  expect(macros.map(({ value }) => value)).toEqual([JSON.stringify(params.rows), '0', '1', '0']);
  expect(
    compile(source)
      .explain({ params })
      .map(({ value }) => value),
  ).toEqual([...'010120']);
  expect(evaluate(JSON.parse(JSON.stringify(parse(source))), { ...RUN, params })).toBe('010120');
});

test('an item of a secret list is secret too', () => {
  expect(compile('$<for x in token>${x}$<endfor>').explain({ params: { token: ['a'] } })[0]?.value).toBe('•••');
});

test.each([
  ['$<fo', 'for '],
  ['$<for x i', 'in '],
  ['$<for x in ro', 'rows'],
  ['$<for x in rows j', 'join '],
  ['$<for region in rows>${reg', 'region'],
  ['$<for x in rows>$<endf', 'endfor'],
  ["$<include 'va", "'valid.sql'"],
  ["$<include 'valid.sql' w", 'with '],
])('%s completes to %s', (source, text) => {
  expect(complete(source, source.length, { params, includes: { 'valid.sql': '' } })[0]?.text).toBe(text);
});
