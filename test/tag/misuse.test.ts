// Each misuse of the tag is an error that names the fix, and only a render shows an interpolated value.
import { inspect } from 'node:util';
import { bindSql, check, compileSql, render, renderSql, type SqlQuery, sql } from 'timemacro';
import { expect, test } from 'vitest';
import { errorOf, expectResult, type Failure, fails, RUN, unsafeSql } from '../support/run.js';

const job = { ...RUN, dialect: 'postgres' } as const;
const v = 'swordfish';

function expectHidden(shown: unknown): void {
  expect(inspect(shown, { depth: null, showHidden: true }) + JSON.stringify(shown)).not.toContain(v);
}

const NEEDS_NAME = unsafeSql('expects a name', 'identifier(…)');
const NEEDS_CONDITION = unsafeSql('whole condition', 'sql`');
const NEEDS_SQL = unsafeSql('complete expression', 'sql`');

test.each<[string, SqlQuery, Failure]>([
  ['text as a table', sql`select * from ${v}`, NEEDS_NAME],
  ['text as the select list', sql`select ${v} from t`, NEEDS_NAME],
  ['an array of text as the select list', sql`select ${[v, v]} from t`, NEEDS_NAME],
  ['text as a sort key', sql`select * from t order by ${v}`, NEEDS_NAME],
  ['text in a word', sql`select * from t_${v}`, unsafeSql('part of a word', 'identifier(…)')],
  ['text as a condition', sql`select 1 where ${v}`, NEEDS_CONDITION],
  ['text as a condition in brackets', sql`select 1 where a and (${v}) order by 1`, NEEDS_CONDITION],
  ['text after an expression', sql`select 1 order by a ${v}`, NEEDS_SQL],
  ['false in place of an empty fragment', sql`select 1 where a = ${v} ${false}`, NEEDS_SQL],
  ['an array as one value', sql`select 1 where a = ${[v]}`, unsafeSql('An array', 'in (…)')],
  ['an object', sql`select 1, ${{ v }}`, fails('value', 'an object', 'json(')],
  ['queries in an array', sql`select 1 where a in (${[sql`${v}`]})`, fails('value', 'cannot be written', 'sql.join')],
  ['bytes', sql`select 1, ${Buffer.from(v)}`, fails('value', 'Bytes', 'hex')],
  ['null in quotes', sql`select ${v}, '${null}'`, fails('value', 'null', 'Remove the quotes')],
  ['undefined', sql`select ${v}, ${undefined}`, fails('value', 'interpolation 2 is undefined', 'null')],
  ['a function', sql`select 1, ${() => v}`, fails('value', 'interpolation 1 is a function', 'Call it')],
  ['a promise', sql`select ${sql`1, ${Promise.resolve(v)}`}`, fails('value', 'interpolation 1 is a promise', 'Await')],
  ['text as a shift', sql`select '$<dateformat(yyyy, ${v}, DAY)>'`, fails('value', 'number')],
  ['a value as a pattern', sql`select '$<dateformat(${v})>'`, fails('syntax', 'date pattern')],
  ['a value as a unit', sql`select '$<dateformat(yyyy, 1, ${v})>'`, fails('syntax', 'a unit')],
  ["a value in a macro's string", sql`select $<literal('${v}')>`, fails('syntax', 'no interpolation', 'quotes')],
  ['a backslash that JavaScript drops', sql`select ${v} ~ '\d'`, fails('syntax', 'backslash', '\\\\d')],
  [
    'fragments that form a word',
    sql`select ${sql`${v}, a`}${sql`b`}`,
    unsafeSql('must be separate from other text', 'space'),
  ],
  ['fragments that form a comment', sql`select ${sql`${v}, 1 -`}${sql`- 1`}`, unsafeSql('fragment')],
  ['a fragment in quotes', sql`select '${sql`${v}`}'`, unsafeSql('outside quotes')],
  ['"or" beside "and"', sql`select 1 where a and ${sql`b or c = ${v}`}`, unsafeSql('outside parentheses', '(${…})')],
  ['a value among conditions', sql`select 1 where ${sql.join([sql`a`, v], sql` and `)}`, unsafeSql('Item 2', 'sql``')],
  ['an empty join', sql`select 1 where ${sql.join([sql``], sql` and `)}`, fails('value', 'no item', 'sql`1 = 1`')],
])('%s is refused, and no value is shown', (_, query, failure) => {
  const explain = () => compileSql(query, job).explain();
  for (const call of [() => renderSql(query, job), () => bindSql(query, job), explain]) {
    expectResult(call, failure);
    expectHidden(errorOf(call));
  }
  const problems = check(query, job);
  expect(new Set(problems.map(({ code }) => code))).toEqual(new Set([failure.code]));
  expectHidden(problems);
});

test.each<[string, () => unknown, Failure]>([
  ['sql(text)', () => sql(v as never), fails('options', 'is a tag', 'bindSql(text')],
  ['sql([text])', () => sql(Object.assign([v], { raw: [v] })), fails('options', 'is a tag')],
  ['a query in plain backticks', () => `${sql`select ${v}`}`, fails('options', 'no text', 'bindSql')],
  ['a query given to render', () => render(sql`select ${v}` as never), fails('options', 'string', 'renderSql(sql`')],
  // @ts-expect-error Only sql is a tag.
  ['render as a tag', () => render`select ${v}`, fails('options', 'string', 'Only sql is a tag')],
  // @ts-expect-error Only sql is a tag.
  ['renderSql as a tag', () => renderSql`select ${v}`, fails('options', 'string', 'Only sql is a tag')],
  ['a string as a separator', () => sql.join([1, 2], v as never), fails('options', 'separator', 'sql` and `')],
  ['a value in a separator', () => sql.join([1, 2], sql`, ${v},`), fails('value', 'separator')],
])('%s is refused', (_, call, failure) => {
  expectResult(call, failure);
  expectHidden(errorOf(call));
});

test('a query, its compiled template and its explanation show no value', () => {
  const query = sql`select ${v}, '$<json(${{ v }})>', ${sql.join([v, sql`'%${v}'`])} $<for x in ${[v]}>, '$<x>'$<endfor>`;
  const template = compileSql(query, job);
  expect(template.render().split(v)).toHaveLength(6);
  for (const shown of [query, template.source, template.explain()]) expectHidden(shown);
  expect(inspect(template, { depth: null })).not.toContain(v);
});

test('a code frame shows a mark in place of the value', () => {
  expect(errorOf(() => bindSql(sql`select * from ${v}`, job)).message).toContain('1 | select * from ${…}');
});
