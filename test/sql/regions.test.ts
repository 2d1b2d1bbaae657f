import { check, compileSql, render, renderSql } from 'timemacro';
import { describe, expect, test } from 'vitest';
import { cases, fails } from '../support/run.js';

const includes = {
  sum: 'tax + fee\n',
  product: 'qty * rate\n',
  ratio: 'qty * rate / 2\n',
  or: 'a or b\n',
  andOr: 'and a or b\n',
  orAnd: 'a or b and\n',
  andBrackets: 'and (a or b)\n',
  query: 'select 1 as a; -- done\n',
  note: 'paid -- settled\n',
  db: 'host: ${host}\nport: 5432\n',
  indented: '    host: a\r\n\r\n    tags:\r\n      - b\r\n',
  nested: "db:\n  $<include 'db'>\n$<for n in ns>\n${host}${n}: 1\n$<endfor>\n",
  empty: '',
};
const more = compileSql('and a or b', { dialect: 'postgres' });
const params = { ns: [1, 2], host: 'h', more };
const LOOSE = fails('unsafe-sql', 'precedence is no higher');
const DIVIDES = fails('unsafe-sql', 'the * before it would be applied first');
const OR_BESIDE_AND = fails('unsafe-sql', 'starts or ends with "and"', 'and (a or b)');
const SEMICOLON = fails('unsafe-sql', 'ends in a semicolon');
const COMMENT = fails('unsafe-sql', 'would hide the SQL');
const inSql = { includes, params, dialect: 'postgres' } as const;

describe('an include or a loop after an operator of the same precedence', () => {
  cases(
    [
      ["select total - $<include 'sum'>", LOOSE],
      ["select total / $<include 'product'>", LOOSE],
      ["select total % $<include 'product'>", LOOSE],
      ["select total * $<include 'ratio'>", DIVIDES],
      ["select total - $<for n in ns join '+'>${n}$<endfor>", LOOSE],
      ["select total * $<for n in ns join '/'>${n}$<endfor>", DIVIDES],
      ["select total + $<include 'sum'> - 1", 'select total + tax + fee - 1'],
      ["select total * $<include 'product'> / 2", 'select total * qty * rate / 2'],
      ["select total - $<include 'ratio'>", 'select total - qty * rate / 2'],
      ["select total - ($<include 'sum'>)", 'select total - (tax + fee)'],
    ],
    inSql,
    renderSql,
  );
});

describe('a text that starts or ends with "and" has no "or" outside parentheses', () => {
  cases(
    [
      ['where tenant = 1 ${more}', OR_BESIDE_AND],
      ["where tenant = 1 $<include 'andOr'>", OR_BESIDE_AND],
      ["where $<include 'orAnd'> tenant = 1", OR_BESIDE_AND],
      ["where tenant = 1 $<include 'andBrackets'>", 'where tenant = 1 and (a or b)'],
      ["on a and b prewhere $<include 'or'>", 'on a and b prewhere a or b', { dialect: 'clickhouse' }],
    ],
    inSql,
    renderSql,
  );
});

describe('an include that ends in a semicolon must end the statement', () => {
  cases(
    [
      ["with c as ($<include 'query'>) select * from c", SEMICOLON],
      ["$<include 'query'>\nlimit 10", SEMICOLON],
      ["$<include 'query'>\n/\n", 'select 1 as a; -- done\n/\n', { dialect: 'oracle' }],
      ["$<include 'query'> union all select 2", SEMICOLON],
      ["create table t as $<include 'query'>\nselect 2", 'create table t as select 1 as a; -- done\n\nselect 2'],
      ["do $$ begin $<include 'query'> end $$", 'do $$ begin select 1 as a; -- done\n end $$'],
      [
        "select cron.schedule('@daily', $$ $<include 'query'> $$)",
        "select cron.schedule('@daily', $$ select 1 as a; -- done\n $$)",
      ],
    ],
    inSql,
    renderSql,
  );
});

describe('embedded SQL with no macro', () => {
  const yaml = { guard: 'yaml' } as const;
  const select = 'select * from t where';
  cases(
    [
      [`psql -c "${select} c and $<include 'or'>"`, LOOSE],
      [`psql <<EOF\n${select} c and\n$<include 'or'>\nEOF\n`, LOOSE],
      [`psql <<EOF\n${select} $<include 'note'> and tenant = 1\nEOF\n`, COMMENT],
      [`psql <<EOF\n${select}\n$<include 'note'>\nand c\nEOF`, `psql <<EOF\n${select}\npaid -- settled\nand c\nEOF`],
      [`psql -c "${select} $<include 'note'>" -q`, `psql -c "${select} paid -- settled" -q`],
      [`sql: ${select} c and $<include 'or'>`, LOOSE, yaml],
      ["sql: |\n  $<include 'query'>\n  limit 10\n", SEMICOLON, yaml],
      [`sql: >\n  ${select}\n  $<include 'note'>\n  and c\n`, COMMENT, yaml],
      [`sql: |\n  ${select}\n  $<include 'note'>\n  and c`, `sql: |\n  ${select}\n  paid -- settled\n  and c`, yaml],
      [`{"sql": "${select} c and $<include 'or'>"}`, LOOSE, { guard: 'json' }],
      [`<sql>${select} c and $<include 'or'></sql>`, LOOSE, { guard: 'xml' }],
    ],
    { includes, params, guard: 'shell' },
    render,
  );
});

describe('an include in YAML takes the indent of its line', () => {
  cases(
    [
      ["a:\n  $<include 'db'>\nb: 1", 'a:\n  host: h\n  port: 5432\nb: 1'],
      ["a:\n  - $<include 'db'>\n", 'a:\n  - host: h\n    port: 5432\n'],
      ["$<if host>- $<include 'db'>$<endif>", '- host: h\n  port: 5432'],
      ["a:\r\n  $<include 'indented'>\r\n", 'a:\r\n  host: a\r\n\r\n  tags:\r\n    - b\r\n'],
      ["a:\n  $<include 'nested'>\nb: 1", 'a:\n  db:\n    host: h\n    port: 5432\n  h1: 1\n  h2: 1\nb: 1'],
      ["a:\n  $<include 'empty'>\nb: 1", 'a:\nb: 1'],
      ["a:\n$<include 'indented'>\n", 'a:\n    host: a\r\n\r\n    tags:\r\n      - b\n'],
    ],
    { includes, params, guard: 'yaml' },
    render,
  );
});

test.each([
  ["select 1 except $<include 'f'>", 'select 1 union select 2', ['unsafe-sql']],
  ["select 1 union all $<include 'f'>", 'select 1 except select 2', ['unsafe-sql']],
  ["select 1 union all $<include 'f'>", 'select 1 union select 2', ['unsafe-sql']],
  ["select 1 union all $<include 'f'>", 'select 1 UNION ALL select 2', []],
  ["select 1 union all $<include 'f'>", 'select * except (a) from t', []],
  ["select 1, 2 union all $<include 'f'>", 'select plus, minus from t', []],
  [
    "select 1 except $<for n in dates(dd, -2, -1, DAY) join ' union '>$<include 'f'>$<endfor>",
    'select 1',
    ['unsafe-sql'],
  ],
  ["select 5-$<include 'f'>", '-1', ['unsafe-sql']],
])('%s is refused only if its neighbour would change %s', (source, f, codes) => {
  expect(check(source, { dialect: 'postgres', includes: { f } }).map(({ code }) => code)).toEqual(codes);
});

describe("a loop's separator may not split an item", () =>
  cases(
    [
      [
        "where $<for r in rs join ' and '>r = '${r}' or r is null$<endfor>",
        fails('unsafe-sql', 'An item of the loop', 'parentheses'),
      ],
      [
        "$<for r in rs join ' union all '>select a from ${r} except select a from t$<endfor>",
        fails('unsafe-sql', 'An item of the loop'),
      ],
      [
        "$<for r in rs join ' union all '>select a from ${r} union all select 1$<endfor>",
        'select a from eu union all select 1',
      ],
      ["select $<for r in rs join ' * '>t.${r} + 1$<endfor>", fails('unsafe-sql', 'An item of the loop')],
      ["where $<for r in rs join ' and '>(r = '${r}' or r is null)$<endfor>", "where (r = 'eu' or r is null)"],
      ["where $<for r in rs join ' or '>r = '${r}' and paid$<endfor>", "where r = 'eu' and paid"],
    ],
    { dialect: 'postgres', params: { rs: ['eu'] } },
    renderSql,
  ));
