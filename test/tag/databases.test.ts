// Interpolated values are read back unchanged from real databases.
import { sql as kyselySql } from 'kysely';
import { bindSql, compileSql, identifier, raw, renderSql, type SqlQuery, sql } from 'timemacro';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { openDrivers } from '../support/drivers.js';
import { duckdb } from '../support/engines/duckdb.js';
import { pglite } from '../support/engines/pglite.js';
import { sqlite } from '../support/engines/sqlite.js';
import type { Connection } from '../support/engines.js';
import { RUN } from '../support/run.js';

const AWKWARD = [
  ...[
    "O'Neil",
    "x' or 'a'='a",
    'say "hi"',
    'C:\\temp\\',
    "\\'; --",
    '/* a */',
    'a\r\nb',
    '$$',
    '? \\? $1 :a',
    '北京 😀',
  ],
  ...['', ' ', 'total', '007', 'NULL', 'eu,us', '{a}', '${x}', '$<yyyy>', '#{1}', '${…}'],
];

/** Each query gives one row. By default its last cell is expected to be the value itself. */
type Place = readonly [place: string, build: (value: string) => SqlQuery, cellOf?: (value: string) => string];

const PLACES: readonly Place[] = [
  ['alone', (v) => sql`select 1, ${v}`],
  ['in a comparison', (v) => sql`select k from (select ${v} as k) t where k = ${v}`],
  ['as a whole string', (v) => sql`select '${v}'`],
  ['in part of a string', (v) => sql`select '%${v}''${v}'`, (v) => `%${v}'${v}`],
  ['beside a macro', (v) => sql`select '$<yyyy>/${v}'`, (v) => `2017/${v}`],
  ['in a list', (v) => sql`select k from (select ${v} as k) t where k in (${['other', v]})`],
  ['in rows', (v) => sql`values ${[[1, v]]}`],
  ['in one row', (v) => sql`values (${[1, v]})`],
  ['in a fragment', (v) => sql`select ${sql`1, ${sql`${v} as k`}`}${sql``}`],
  ['in a compiled fragment', (v) => sql`select ${compileSql(sql`1, ${v}`, { dialect: 'ansi' })}`],
  ['in a join of values', (v) => sql`select ${sql.join([1, sql``, v])}`],
  ['in a join of conditions', (v) => sql`select '${v}' where ${sql.join([sql`1 = 1`, sql`${v} = '${v}'`], sql`and`)}`],
  ['in a macro', (v) => sql`select '$<json(${{ v }})>'`, (v) => JSON.stringify({ v })],
  ['in a loop', (v) => sql`select 1 $<for item in ${[v]}>, '$<item>'$<endfor>`],
  ['in comments', (v) => sql`select /* ${v} */ 'kept' -- ${v}`, () => 'kept'],
];

const POSTGRES_PLACES: readonly Place[] = [
  ['in array[…]', (v) => sql`select (array[${['other', v]}])[2]`],
  ['in any', (v) => sql`select '${v}' where '${v}' = any(${['other', v]})`],
  ['in all', (v) => sql`select '${v}' where '${v}' = all(${[v, v]})`],
];

describe.each([pglite, sqlite, duckdb])('$name', ({ dialect, open }) => {
  let db: Connection;
  beforeAll(async () => {
    db = await open();
  });
  afterAll(() => db.close());

  describe.each(['inline', 'bound'])('%s', (mode) => {
    const job = { ...RUN, dialect };
    function run(query: SqlQuery) {
      if (mode === 'inline') return db.query(renderSql(query, job));
      const { text, values } = bindSql(query, job);
      return db.query(text, values);
    }
    const textOf = async (query: SqlQuery) => (await run(query)).rows.map((row) => row.map(String).join());

    for (const [place, build, cellOf = String] of dialect === 'postgres' ? [...PLACES, ...POSTGRES_PLACES] : PLACES)
      test(`text ${place} is unchanged`, async () => {
        for (const value of AWKWARD)
          expect((await run(build(value))).rows.map((row) => row.at(-1))).toEqual([cellOf(value)]);
      });

    test('an identifier names its column, alone or in an array', async () => {
      for (const name of AWKWARD.filter((text) => /^[^\r]*\S$/.test(text))) {
        const column = identifier(name);
        expect((await run(sql`select ${[column]} from (select 1 as ${column}) t`)).columns).toEqual([name]);
      }
    });

    test.each<[string, SqlQuery, string]>([
      ['a negative number starts no comment', sql`select 1-${-2}`, '3'],
      ['a bigint keeps its digits', sql`select cast(${2n ** 63n - 1n} as text)`, '9223372036854775807'],
      ['null and booleans are SQL values', sql`select 1 where ${null} is null and ${true} and not ${false}`, '1'],
      ['times keep their order', sql`select 1 where ${new Date(0)} < ${new Date(1_000)}`, '1'],
      ['a time is in the zone of the job', sql`select substr('${new Date(0)}', 1, 19)`, '1970-01-01 08:00:00'],
      ['a number may be part of a word', sql`select k_${7} from (select 1 as k_7) t`, '1'],
      ['raw text is SQL', sql`select ${raw('1 + 1')}`, '2'],
      ['a number shifts a date', sql`select '$<dateformat(yyyyMMdd, -${3}, DAY)>'`, '20171013'],
    ])('%s', async (_, query, expected) => expect(await textOf(query)).toEqual([expected]));

    test('a join of 2,000 rows keeps them all', async () => {
      const rows = Array.from({ length: 2_000 }, (_, n) => [`${n}`, `O'Neil ${n}`]);
      expect((await run(sql`values ${sql.join(rows.map(([id, name]) => sql`(${id}, ${name})`))}`)).rows).toEqual(rows);
    });

    test('200 nested fragments keep their order', async () => {
      const names = Array.from({ length: 200 }, (_, n) => `it's ${n}`);
      const columns = names.reduce((inner, name) => sql`${inner}, ${name}`, sql`0`);
      expect(await textOf(sql`select ${columns}`)).toEqual([`0,${names}`]);
    });
  });
});

test('bound queries run through pg, Kysely and Knex', async ({ onTestFinished }) => {
  const { clients, close } = await openDrivers();
  onTestFinished(close);
  const job = { ...RUN, dialect: 'postgres' } as const;
  for (const who of AWKWARD) {
    const query = sql`select '$<yyyy>?' as year, ${who} as who, '%${who}' as part ${sql`where ${who} = any(${[who]})`}`;
    const expected = [{ year: '2017?', who, part: `%${who}` }];
    const statement = bindSql(query, job);
    const { strings, values } = compileSql(query, job).parts();
    expect((await clients.pgClient.query(bindSql(query, job))).rows).toEqual(expected);
    expect((await kyselySql(strings, ...values).execute(clients.kysely)).rows).toEqual(expected);
    expect((await clients.knex.raw(statement.text).options(statement)).rows).toEqual(expected);
  }
});
