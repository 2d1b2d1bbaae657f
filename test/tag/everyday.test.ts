// Queries that users of other tags write every day.
import { bindSql, check, renderSql, type SqlQuery, simulate, sql } from 'timemacro';
import { expect, test } from 'vitest';
import { errorOf } from '../support/run.js';

const JOB = { dialect: 'postgres' } as const;

test.each<[string, SqlQuery, string]>([
  [
    'a cast array stands anywhere',
    sql`select unnest(${[1]}::int[], ${['a']}::text[])`,
    `select unnest('{1}'::int[], '{"a"}'::text[])`,
  ],
  [
    'an empty array clears a column',
    sql`update t set tags = array[${[]}]::text[]`,
    'update t set tags = array[]::text[]',
  ],
  [
    'a flat array after values is a row',
    sql`insert into t values ${sql.join([
      [1, 'a'],
      [2, 'b'],
    ])}`,
    "insert into t values (1, 'a'), (2, 'b')",
  ],
  [
    'a value may follow distinct on',
    sql`select distinct on (id) ${'a'} as x from t`,
    "select distinct on (id) 'a' as x from t",
  ],
  ['a value may follow any word of DDL', sql`create sequence s increment ${2}`, 'create sequence s increment 2'],
])('%s', (_, query, expected) => {
  expect(renderSql(query, JOB)).toBe(expected);
});

test.each<[string, SqlQuery, string]>([
  ['a join straight after in', sql`select id in ${sql.join([1, 2])} from t`, 'parentheses'],
  ['joined text as the select list', sql`select ${sql.join(['id', 'name'])} from t`, 'name of a column'],
  [
    'a union after except',
    sql`select 1 except ${sql.join([sql`select 1`, sql`select 2`], sql` union all `)}`,
    'operator',
  ],
  [
    'an item with or in a join by and',
    sql`select 1 where (${sql.join([sql`a or b`, sql`c`], sql` and `)})`,
    'item of sql.join',
  ],
  ['an empty list', sql`delete from t where id in (${[]})`, 'The array is empty'],
  ['undefined in an array', sql`select 1 where id in (${[1, undefined]})`, 'undefined'],
])('%s is refused', (_, query, reason) => {
  expect(errorOf(() => bindSql(query, JOB)).reason).toContain(reason);
});

test('check passes over the values of a branch that they rule out', () => {
  expect(check(sql`select 1 $<if not empty ${[]}>where id in (${[]})$<endif>`, JOB)).toEqual([]);
});

test('simulate does not call a fragment unread once it has followed it', () => {
  const query = sql`select * from t where ${sql`ts >= $<window.start> and ts < $<window.end>`}`;
  const plan = { ...JOB, timeZone: 'UTC', schedule: '@daily', from: '2024-03-01', to: '2024-03-05' };
  expect(simulate(query, plan)).toMatchObject({ ranges: [{ subject: 'ts' }], unread: [] });
});
