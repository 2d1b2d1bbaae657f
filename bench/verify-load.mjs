// What verifyLoad adds to the time of a job's own statements, and the memory that it holds.
import { PGlite } from '@electric-sql/pglite';
import { compileSql } from 'timemacro';
import { verifyLoad } from 'timemacro/testing';

const job = { schedule: '30 2 * * *', timeZone: 'Europe/Berlin', dialect: 'postgres' };
const copy = compileSql(
  'insert into copy select id from orders where ts >= $<window.start> and ts < $<window.end>',
  job,
);

async function measureYear() {
  const db = await PGlite.create();
  await db.exec(
    'create table orders (id int, ts timestamptz); create index on orders (ts); create table copy (id int)',
  );
  let statementsMs = 0;
  async function query(text, values) {
    const start = performance.now();
    const { rows } = await db.query(text, values);
    statementsMs += performance.now() - start;
    return rows;
  }
  const start = performance.now();
  const { runs, rows } = await verifyLoad({
    job,
    from: '2024-01-01',
    to: '2024-12-31',
    insert: (added) =>
      query('insert into orders select * from unnest($1::int[], $2::timestamptz[])', [
        added.map(({ id }) => id),
        added.map(({ timestamp }) => timestamp),
      ]),
    run: (options) => query(copy.render(options)),
    read: async () => (await query('select id from copy')).map(({ id }) => id),
  });
  const totalMs = performance.now() - start;
  await db.close();
  const cost = `${totalMs.toFixed(0)} ms, ${(totalMs / statementsMs).toFixed(2)}× its statements' ${statementsMs.toFixed(0)} ms`;
  return ['A year of daily runs on PGlite', runs, rows, cost];
}

function heapBytes() {
  globalThis.gc();
  return process.memoryUsage().heapUsed;
}

/** Measures the heap at the last `read`, with no database, so that all of the growth belongs to `verifyLoad`. */
async function measureMemory(years) {
  const before = heapBytes();
  let [inserted, loaded, bytes] = [0, 0, 0];
  const { runs, rows } = await verifyLoad({
    job,
    from: `${2025 - years}-01-01`,
    to: '2024-12-31',
    insert: (added) => (inserted += added.length),
    run: () => (loaded = inserted),
    read() {
      bytes = heapBytes() - before;
      return Array.from({ length: loaded }, (_, index) => index + 1);
    },
  });
  const cost = `${(bytes / 1e6).toFixed(1)} MB, ${(bytes / rows).toFixed(0)} bytes a row`;
  return [`Memory for ${years} years of daily runs`, runs, rows, cost];
}

export const measureVerifyLoad = async () => [await measureYear(), await measureMemory(3), await measureMemory(30)];
