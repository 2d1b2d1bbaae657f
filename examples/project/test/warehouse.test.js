import { fileURLToPath } from 'node:url';
import { PGlite } from '@electric-sql/pglite';
import { backfill } from 'timemacro';
import { loadProject } from 'timemacro/project';
import { expect, test } from 'vitest';

const folder = fileURLToPath(new URL('..', import.meta.url));
const prod = await loadProject(folder, { profile: 'prod', env: { WAREHOUSE_PASSWORD: 'not the real one' } });

test('the project has no fault', () => {
  expect(prod.check()).toEqual([]);
});

test.each(prod.files)('%s, on the Monday after the clocks change', (file) => {
  expect(prod.render(file, { clock: '2024-04-01 02:30' })).toMatchSnapshot();
});

test.each(prod.files)('%s leaves nothing out, and takes nothing twice', (file) => {
  const { faults, ranges } = prod.simulate(file, { from: '2024-01-01', to: '2024-12-31' });
  expect(faults).toEqual([]);
  expect(ranges).toMatchObject([{ gaps: [], overlaps: [] }]);
});

test('a week of runs counts each paid order once', { timeout: 60_000 }, async () => {
  const dev = await loadProject(folder, { profile: 'dev' });
  const db = await PGlite.create();
  await db.exec(`
    create schema shop_dev;
    create table shop_dev.orders as
      select placed_at, n % 4 > 0 as paid, case when n % 2 = 0 then 'eu' else 'uk' end as region, 10 as total
      from generate_series(timestamptz '2024-03-26 00:00+01', '2024-04-01 23:59+02', '15 minutes') with ordinality as t (placed_at, n);
    create table shop_dev.daily_sales (day date primary key, total_eu int, total_uk int);
    create table shop_dev.order_counts (hour timestamptz primary key, orders int)`);

  for (const file of dev.files.filter((each) => each.endsWith('.sql'))) {
    for (const run of backfill({ ...dev.options(file), from: '2024-03-26', to: '2024-04-02' })) {
      const { text, values } = dev.bind(file, run);
      await db.query(text, values);
    }
  }

  const { rows } = await db.query(`select
    (select count(*) from shop_dev.orders where paid)::int as paid,
    (select sum(total_eu + total_uk) / 10 from shop_dev.daily_sales)::int as daily,
    (select sum(orders) from shop_dev.order_counts)::int as hourly`);
  expect(rows).toEqual([{ paid: 501, daily: 501, hourly: 501 }]);
  await db.close();
});
