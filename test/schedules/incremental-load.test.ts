// Whatever happens to a job, a load that follows the manual has each row once.

import fc from 'fast-check';
import { backfill, compileSql, type Options, type Schedule, windowOf } from 'timemacro';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { duckdb } from '../support/engines/duckdb.js';
import { openPglite } from '../support/engines/pglite.js';

const HOUR_MS = 3_600_000;
const db = await openPglite();
afterAll(() => db.close());

const copy = compileSql(
  'insert into target select id, ts from source where ts >= $<window.start> and ts < $<window.end>',
  { dialect: 'postgres' },
);
const merge = compileSql(`${copy.source} on conflict do nothing`, { dialect: 'postgres' });

/** The manual's recipe. */
async function load(run: Options, isCommitted: boolean): Promise<void> {
  await db.transaction(async (tx) => {
    const [{ mark }] = (await tx.query<{ mark: Date }>('select mark from marks for update')).rows as [{ mark: Date }];
    const options = { ...run, window: { ...run.window, since: mark } };
    const { end, isEmpty } = windowOf(options);
    if (isEmpty) return;
    await tx.query((run.window?.lookback ? merge : copy).render(options));
    await tx.query('update marks set mark = $1', [end]);
    if (!isCommitted) await tx.rollback();
  });
}

const changes = fc.constantFrom(
  ...Object.entries({
    'Europe/Berlin': ['2024-03-31T01:00Z', '2024-10-27T01:00Z'],
    'America/Santiago': ['2024-04-07T03:00Z', '2024-09-08T04:00Z'],
    'Australia/Lord_Howe': ['2024-04-06T15:00Z', '2024-10-05T15:30Z'],
  }).flatMap(([timeZone, times]) => times.map((time) => ({ timeZone, changeMs: Date.parse(time) }))),
);
const jobs = fc.record({
  cron: fc.constantFrom('30 2 * * *', '0 30 2 * * ?', '0 0,2,3,14 * * *', '15 */6 * * *'),
  onWorkdays: fc.boolean(),
  window: fc.record(
    { lag: fc.constant('45 minutes'), align: fc.constantFrom('HOUR', 'DAY'), lookback: fc.constant('6 hours') },
    { requiredKeys: [] },
  ),
});
const events = fc.infiniteStream(
  fc.constantFrom('run', 'run', 'outage', 'retry before the commit', 'retry after it', 'stale rerun', 'manual run'),
);

test.each([
  ['timestamptz', undefined],
  ['timestamp', 'UTC'],
])(
  'in a column of %s',
  async (type, dataZone) => {
    const property = fc.asyncProperty(
      changes,
      jobs,
      events,
      async ({ timeZone, changeMs }, { cron, onWorkdays, window }, history) => {
        const [first, last] = [new Date(changeMs - 72 * HOUR_MS), new Date(changeMs + 72 * HOUR_MS)];
        // With a lookback, every third row arrives five hours late.
        await db.exec(`drop table if exists source, target, marks, written;
      create table written as select row_number() over () as id, ts
        from generate_series(timestamptz '${first.toISOString()}', '${last.toISOString()}', '15 minutes') as ts;
      create table source (id int primary key, ts ${type});
      create table target (id int ${window.lookback ? 'primary key' : ''}, ts ${type});
      create table marks as select min(ts) as mark from written`);
        const arriveBy = (epochMs: number) =>
          db.query(
            `insert into source select id, ts ${dataZone ? "at time zone 'UTC'" : ''} from written
         where ts + (id % 3 = 0 and $2)::int * interval '5 hours' <= $1 on conflict do nothing`,
            [new Date(epochMs), window.lookback !== undefined],
          );
        const job = { timeZone, dataZone, window, schedule: { cron, onWorkdays } satisfies Schedule };
        // The real scheduler knows no holidays.
        const started = Array.from(
          backfill({ timeZone, schedule: cron, from: first, to: changeMs + 168 * HOUR_MS }),
          ({ clock }) => Number(clock()),
        );
        for (const [index, clock] of started.entries()) {
          const event = clock > +last ? 'run' : history.next().value;
          await arriveBy(clock);
          if (event === 'retry before the commit') await load({ ...job, clock }, false);
          if (event !== 'outage') await load({ ...job, clock }, true);
          if (event === 'retry after it') await load({ ...job, clock }, true);
          if (event === 'stale rerun') await load({ ...job, clock: started[Math.max(0, index - 2)] }, true);
          if (event !== 'manual run') continue;
          await arriveBy(clock + 1_234_567);
          await load({ ...job, clock: clock + 1_234_567, window: { ...window, until: 'clock' } }, true);
        }
        const { rows } = await db.query(
          'select count(*)::int as loaded, count(distinct id)::int as different from target',
        );
        expect(rows).toEqual([{ loaded: 577, different: 577 }]);
      },
    );
    await fc.assert(property, { numRuns: 30 });
  },
  120_000,
);

test('a mark from max(ts) keeps its microseconds', async () => {
  const load = compileSql(
    'insert into target select id, ts from source where ts > $<window.start> and ts <= $<window.end>',
    { dialect: 'postgres', timeZone: 'Europe/Berlin' },
  );
  const lastOf = async (table: string) =>
    (await db.query<{ mark: string | null }>(`select max(ts)::text as mark from ${table}`)).rows[0]?.mark;
  await db.exec(`drop table if exists source, target;
    create table source (id int, ts timestamptz);
    create table target (id int, ts timestamptz)`);
  // Rows are 37 microseconds apart, so several loads share a millisecond.
  for (let first = 1; first <= 100; first += 10) {
    await db.exec(`insert into source select id, timestamptz '2024-03-01 10:00:00.123+00' + id * interval '37 microseconds'
      from generate_series(${first}, ${first + 9}) as id`);
    const options = { window: { since: (await lastOf('target')) ?? '2024-01-01', until: await lastOf('source') } };
    const { text, values } = first % 20 === 1 ? load.bind(options) : { text: load.render(options), values: [] };
    expect((await db.query(text, [...values])).affectedRows).toBe(10);
  }
  const { rows } = await db.query('select count(*)::int as loaded, count(distinct id)::int as different from target');
  expect(rows).toEqual([{ loaded: 100, different: 100 }]);
});

test.each(['UTC', 'America/Los_Angeles', 'Asia/Tokyo'])(
  'a DATE column gets the right day on DuckDB, in a session in %s',
  async (sessionZone) => {
    const connection = await duckdb.open();
    onTestFinished(async () => {
      await connection.close();
    });
    await connection.query(`set TimeZone = '${sessionZone}'`);
    await connection.query("create table sales as select date '2024-03-08' + range::int as day from range(5)");
    const select = compileSql(
      "select day::text from sales where day >= '$<window.startDate>' and day < '$<window.endDate>'",
      {
        dialect: 'duckdb',
        schedule: '30 2 * * *',
        clock: '2024-03-11 02:30',
        window: { align: 'DAY' },
      },
    );
    for (const timeZone of ['America/New_York', 'Pacific/Auckland'])
      expect((await connection.query(select.render({ timeZone }))).rows).toEqual([['2024-03-10']]);
  },
);
