// A weekday job at 02:30 in Berlin, which skipped from 02:00 to 03:00 on Sunday 2024-03-31. It keeps a mark, so each row
// is loaded once through a holiday, an outage, a crash, a stale rerun and a manual run.
import { PGlite } from '@electric-sql/pglite';
import { compileSql, render, windowOf } from 'timemacro';

const db = await PGlite.create();
await db.exec(`
  create table source as
    select row_number() over () as id, ts
    from generate_series(timestamptz '2024-03-26 00:00+01', '2024-04-03 13:40+02', '10 minutes') as ts;
  create table target (like source);
  create table marks as select null::timestamptz as mark`);

const job = {
  schedule: { cron: '30 2 * * *', onWorkdays: true },
  calendar: { holidays: ['2024-03-29', '2024-04-01'] },
  window: { lag: '15 minutes' },
  timeZone: 'Europe/Berlin',
  dialect: 'postgres',
};
const copy = compileSql(
  'insert into target select * from source where ts >= $<window.start> and ts < $<window.end>',
  job,
);

/** The rows and the mark are stored in one transaction. */
function load(clock, { until, crashes } = {}) {
  return db.transaction(async (tx) => {
    const [{ mark }] = (await tx.query('select mark from marks for update')).rows;
    const run = { ...job, clock, window: { ...job.window, since: mark ?? '2024-03-26', until } };
    const { end, isEmpty } = windowOf(run);
    if (isEmpty) return 'nothing to load';
    const { affectedRows } = await tx.query(copy.render(run));
    if (crashes) throw new Error('rolled back');
    await tx.query('update marks set mark = $1', [end]);
    return `${render('$<window.start> to $<window.end>', run)}, ${affectedRows} rows`;
  });
}

const history = [
  ['the first run', '2024-03-27 02:30'],
  ['a holiday, after an outage', '2024-03-29 02:30'],
  ['a crash', '2024-04-02 02:30', { crashes: true }],
  ['its retry', '2024-04-02 02:30'],
  ['a stale rerun', '2024-03-28 02:30'],
  ['a manual run', '2024-04-03 14:00', { until: 'clock' }],
];
for (const [what, clock, how] of history) {
  console.log(`${clock}  ${what}: ${await load(clock, how).catch((error) => error.message)}`);
}

const { rows } = await db.query(
  `select (select count(*) from source) as source, count(*) as loaded, count(distinct id) as different from target`,
);
console.log(`${rows[0].source} rows in the source, ${rows[0].loaded} loaded, ${rows[0].different} different`);
await db.close();
