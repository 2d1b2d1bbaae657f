import { fileURLToPath } from 'node:url';
import { PGlite } from '@electric-sql/pglite';
import { loadProject } from 'timemacro/project';
import { verifyLoad } from 'timemacro/testing';
import { expect, onTestFinished, test } from 'vitest';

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

test.each([
  ['sql/daily_sales.sql', 'select day::text as period, total_eu + total_uk as count from shop_dev.daily_sales'],
  ['sql/hourly/order_count.sql', 'select hour::text as period, orders as count from shop_dev.order_counts'],
])('%s counts each order once, in a week when the clocks change', { timeout: 60_000 }, async (file, counts) => {
  const dev = await loadProject(folder, { profile: 'dev' });
  const db = await PGlite.create();
  onTestFinished(() => db.close());
  // Each order has a total of 1, so a sum of totals is a count of orders.
  await db.exec(`
    create schema shop_dev;
    create table shop_dev.orders (placed_at timestamptz, region text, paid boolean default true, total int default 1);
    create table shop_dev.daily_sales (day date primary key, total_eu int, total_uk int);
    create table shop_dev.order_counts (hour timestamptz primary key, orders int)`);

  await verifyLoad({
    job: dev.options(file),
    from: '2024-03-26',
    to: '2024-04-02',
    insert: (rows) =>
      db.query('insert into shop_dev.orders select * from unnest($1::timestamptz[], $2::text[])', [
        rows.map((row) => row.timestamp),
        rows.map((row) => (row.id % 2 === 0 ? 'eu' : 'uk')),
      ]),
    run: (options) => db.exec(dev.render(file, options)),
    read: async () => (await db.query(counts)).rows,
  });
});
