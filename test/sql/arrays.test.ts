// A list where SQL expects one array.
import { bindSql, renderSql } from 'timemacro';
import { afterAll, expect, test } from 'vitest';
import { duckdb } from '../support/engines/duckdb.js';
import { pglite } from '../support/engines/pglite.js';
import { RUN, unsafeSql } from '../support/run.js';
import { rules } from './table.js';

const [db, duck] = await Promise.all([pglite.open(), duckdb.open()]);
afterAll(() => Promise.all([db.close(), duck.close()]));

const uuid = (digit: number) => `00000000-0000-0000-0000-00000000000${digit}`;
const AWKWARD = `O'Neil, "\\{x}" `;
await db.query('create table t (id integer, day date, key uuid, name text)');
for (const [index, name] of [AWKWARD, 'NULL', ''].entries())
  await db.query('insert into t values ($1, $2, $3, $4)', [
    `${index + 1}`,
    `2024-03-0${index + 1}`,
    uuid(index + 1),
    name,
  ]);

test.each<[string, unknown, number[]]>([
  ['id = any(${v})', [1, 3], [1, 3]],
  ['id = ANY ( ${v} )', ['2', -1, null], [2]],
  ['id = some(${v})', '1, 2', [1, 2]],
  ['id = any(${v})', '3', [3]],
  ['id = any(${v})', "'{1,2}'", [1, 2]],
  ['id = any($<literal(v)>)', [1], [1]],
  ['id <> all(${v})', [1, 3], [2]],
  ['id = any(${v})', [], []],
  ['id <> all(${v})', [], [1, 2, 3]],
  ['id = any(${v}::bigint[])', [1, 2], [1, 2]],
  ['id = any(cast(${v} as int[]))', [1, 2], [1, 2]],
  ['id in (select unnest(${v}::int[]))', [1, 2], [1, 2]],
  ['day = any(${v})', ['2024-03-01', '2024-03-03'], [1, 3]],
  ['day = any(${v})', [new Date('2024-03-02T00:00+08:00')], [2]],
  ['day <> all(${v})', "'2024-03-01','2024-03-03'", [2]],
  ['key = any(${v})', [uuid(2), uuid(3)], [2, 3]],
  ['key <> all(${v})', [uuid(2)], [1, 3]],
  ['name = any(${v})', [AWKWARD], [1]],
  ['name = any(${v})', ['NULL', ''], [2, 3]],
  ['name = any(${v})', ['x","NULL'], []],
  ['name like any(${v})', ['O%'], [1]],
])('%s with %j gives the same rows inline and bound', async (condition, v, ids) => {
  const template = `select id from t where ${condition} order by id`;
  const options = { ...RUN, dialect: 'postgres', params: { v } } as const;
  const { text, values } = bindSql(template, options);
  expect((await db.query(renderSql(template, options))).rows.flat()).toEqual(ids);
  expect((await db.query(text, values)).rows.flat()).toEqual(ids);
});

const NOT_AN_ARRAY = unsafeSql('An array belongs here', 'in (${ids}) to compare with a list, or array[${ids}]');

rules({
  'a list in any(…) is one untyped array': [
    ['postgres', 'id = any(${v})', [1, 2], "id = any('{1,2}')"],
    ['postgres', 'select 1 where id = any(${v})', [1, 2], ['select 1 where id = any($1)', '{1,2}']],
    ['postgres', 'id = any(array[${v}])', [1, 2], 'id = any(array[1, 2])'],
    ['postgres', 'id = cast(${v} as int)', '1', 'id = cast(1 as int)'],
    ['postgres', 'id = any(${v})', '1) or (true', unsafeSql('outside quotes')],
  ],
  'a list is refused where it would be separate arguments': [
    ['postgres', 'select * from unnest(${v})', [1, 2], NOT_AN_ARRAY],
    ['trino', 'select * from unnest(${v})', ['a'], NOT_AN_ARRAY],
    ['bigquery', 'select * from unnest(${v})', '1,2', NOT_AN_ARRAY],
    ['duckdb', 'id = any(${v})', [1, 2], NOT_AN_ARRAY],
    ['duckdb', 'id <> all(${v}::int[])', [1, 2], NOT_AN_ARRAY],
  ],
});

test.each([
  'select * from unnest(array[${ids}])',
  'select id from (values (1), (2), (3)) t (id) where id in (${ids})',
  'select id from (values (1), (2), (3)) t (id) where id = any(array[${ids}])',
])('the hint leads to the right rows: %s', async (template) => {
  for (const [connection, dialect] of [
    [db, 'postgres'],
    [duck, 'duckdb'],
  ] as const) {
    const { rows } = await connection.query(renderSql(template, { dialect, params: { ids: [1, 2] } }));
    expect(rows.flat().map(Number).sort()).toEqual([1, 2]);
  }
});
