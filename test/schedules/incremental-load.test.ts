// Whatever happens to a job, a load that follows the manual has each row once.

import fc from 'fast-check';
import { backfill, compileSql, type Options, type Schedule, windowOf } from 'timemacro';
import { afterAll, expect, test } from 'vitest';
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
