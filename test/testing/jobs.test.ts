// Each row is a faulty job, its sound look-alike, and the part of the message that points at the fault.

import { type Options, renderSql, windowOf } from 'timemacro';
import { type LoadTest, verifyLoad } from 'timemacro/testing';
import { afterAll, describe, expect, test } from 'vitest';
import { duckdb } from '../support/engines/duckdb.js';
import { pglite } from '../support/engines/pglite.js';
import { sqlite } from '../support/engines/sqlite.js';

/** A job's statements, and whatever differs from a nightly job in Berlin around the clock change of 31 March 2024. */
type Job = { sql: string | string[]; mark?: string } & Partial<Omit<LoadTest, 'insert' | 'run' | 'read'>>;
type Row = [rule: string, faulty: string | Job, sound: string | Job, message: RegExp];

const [START, END, YESTERDAY, TODAY] = ['$<window.start>', '$<window.end>', "'$<yyyy-mm-dd-1>'", "'$<yyyy-mm-dd>'"];
const inWindow = (column: string) => `${column} >= ${START} and ${column} < ${END}`;
const copy = (where: string) => `insert into target select id, ts, day from source where ${where}`;
const where = (condition: string, job: Options = {}): Job => ({ sql: copy(condition), job });
const replace = (deleted: string, inserted: string) => [`delete from target where ${deleted}`, copy(inserted)];
const cte = (days: number) =>
  `with run as (select date ${TODAY} - ${days} as first_day) ${copy(`day >= (select first_day from run) and day < ${TODAY}`)}`;
const count = (period: string, condition: string) =>
  `insert into counts select ${period}, count(*) from source where ${condition} group by 1`;

const [WINDOW, DAY] = [inWindow('ts'), `day = ${YESTERDAY}`];
const [COPY, MERGE] = [copy(WINDOW), copy(`${WINDOW} and id not in (select id from target)`)];
const [WEEKDAYS, WHOLE_DAYS] = [{ schedule: '30 2 * * MON-FRI' }, { window: { align: 'DAY' } }] as const;
const EASTER = {
  schedule: { cron: '30 2 * * *', onWorkdays: true },
  calendar: { holidays: ['2024-03-29', '2024-04-01'] },
};
const AUTUMN = { from: '2024-10-27 00:00', to: '2024-10-27 05:00', job: { schedule: '*/30 * * * *' } };
const MONTHLY = { from: '2024-01-01', to: '2024-04-01', job: { schedule: '0 0 1 * *' } };
const [STORE, MARK] = [`update marks set mark = ${END}`, 'select mark::text from marks'];
const marked = (sql: string[], ...mishaps: NonNullable<Job['mishaps']>): Job => ({ sql, mark: MARK, mishaps });
const ATOMIC = ['begin', COPY, STORE, 'commit'];
const late = (sql: string, window: Options['window']): Job => ({ sql, late: '6 hours', job: { window } });

// biome-ignore format: one job a row
const ON_POSTGRES: Row[] = [
  ['between holds both bounds', where(`ts between ${START} and ${END}`), COPY, /doubled.*\n {2}Mon 2024-03-25 02:30:00\n/],
  ['two strict bounds hold neither', where(`ts > ${START} and ts < ${END}`), where(`ts > ${START} and ts <= ${END}`), /lost.*\n {2}Mon 2024-03-25 02:30:00\n/],
  ['no upper bound', where(`ts >= ${START}`), COPY, /doubled.*\n {2}Mon 2024-03-25 02:30:00 to Mon 2024-03-25 02:30:00.001001\n/],
  ['no lower bound', where(`ts < ${END}`), copy(`ts < ${END} and id not in (select id from target)`), /doubled, in 1 interval.*\n {2}Mon 2024-03-25 02:30:00 to Fri/],
  ['23:59:59 ends a second early', where("wall between '$<yyyy-mm-dd-1> 00:00:00' and '$<yyyy-mm-dd-1> 23:59:59'"), where(`wall >= ${YESTERDAY} and wall < ${TODAY}`), /lost.*\n.* 23:59:59.999 to .* 23:59:59.999999\n/],
  ['23:59:59.999 needs a column of milliseconds', where(`wall between ${YESTERDAY} and '$<yyyy-mm-dd-1> 23:59:59.999'`), where(`wall::timestamp(3) between ${YESTERDAY} and '$<yyyy-mm-dd-1> 23:59:59.999'`), /lost.*\n {2}Mon 2024-03-25 23:59:59.999999\n/],
  ['between two dates holds the next midnight', where(`wall between ${YESTERDAY} and ${TODAY}`), where(`day between ${YESTERDAY} and ${YESTERDAY}`), /doubled.*\n {2}Tue 2024-03-26 00:00:00\n/],
  ['a time equals a date only at midnight', where(`wall = ${YESTERDAY}`), where(`wall::date = ${YESTERDAY}`), /lost.*\n.* to Mon 2024-03-25 23:59:59.999999\n {2}Tue 2024-03-26 00:00:00.001001 to/],
  ['a date in a CTE is a day too early', cte(2), cte(1), /doubled, in 1 interval.*\n.* to Thu 2024-04-04 23:59:59.999999\n/],
  ['today is not over', where(`day = ${TODAY}`), where(DAY), /lost.*\n {2}Mon 2024-03-25 02:30:01 to Mon 2024-03-25 23:59:59.999999\n/],
  ['a weekday job loads yesterday', where(DAY, WEEKDAYS), where(WINDOW, WEEKDAYS), /lost.*\n {2}Fri 2024-03-29 00:00:00 to Sat 2024-03-30 23:59:59.999999\n/],
  ['yesterday was a holiday', where(DAY, EASTER), where(WINDOW, EASTER), /lost.*\n {2}Thu 2024-03-28 00:00:00 to Sun 2024-03-31 23:59:59.999999\n/],
  ['a week of eight days', where(`day between '$<yyyy-mm-dd-8>' and ${YESTERDAY}`, { schedule: '0 2 * * WED' }), where(`day between '$<yyyy-mm-dd-7>' and ${YESTERDAY}`, { schedule: '0 2 * * WED' }), /doubled.*\n {2}Tue 2024-04-02 00:00:00 to Tue 2024-04-02 23:59:59.999999\n/],
  ['a month of 30 days', { ...MONTHLY, sql: copy(`day >= '$<yyyy-mm-dd-30>' and day < ${TODAY}`) }, { ...MONTHLY, sql: copy("to_char(day, 'YYYY-MM') = '$<yyyy-mm-1>'") }, /lost.*\n {2}Mon 2024-01-01 .*doubled.*\n {2}Wed 2024-01-31 /s],
  ['a day of 24 hours', where(`ts >= ${END}::timestamptz - interval '24 hours' and ts < ${END}`), COPY, /doubled.*\n {2}Sat 2024-03-30 02:29:59.999 to/],
  ['a fixed offset', where("ts >= '$<yyyy-mm-dd-1> 00:00+01' and ts < '$<yyyy-mm-dd> 00:00+01'", { schedule: '30 0 * * *' }), where(WINDOW, { schedule: '30 0 * * *', ...WHOLE_DAYS }), /lost.*\n {2}Mon 2024-04-01 00:30:01\n/],
  ['a column holds UTC and has no zone', where(inWindow('utc')), where(inWindow('utc'), { dataZone: 'UTC' }), /lost.*\n {2}Mon 2024-03-25 02:30:01\n/],
  ['a local column repeats an hour', { ...AUTUMN, sql: copy(inWindow('wall')) }, { ...AUTUMN, sql: COPY }, /doubled.*\n {2}Sun 2024-10-27 02:00:00 to/],
  ["the session's day is not over", where(`ts::date = ${YESTERDAY}`, { schedule: '0 0 * * *' }), where(`(ts at time zone 'Europe/Berlin')::date = ${YESTERDAY}`, { schedule: '0 0 * * *' }), /lost.*\n {2}Mon 2024-03-25 00:00:01 to Mon 2024-03-25 00:59:59.999999\n/],
  ["current_date is not the run's date", where('day = current_date - 1'), where(`day = date ${TODAY} - 1`), /^(\d+) of \1 rows were lost/],
  ['a join repeats rows', `insert into target select id from source, (values (1), (1)) as shops where ${WINDOW}`, `insert into target select distinct id from source, (values (1), (1)) as shops where ${WINDOW}`, /^(\d+) of \1 rows were doubled/],
  ['a delete is wider than its insert', { sql: replace("day >= '$<yyyy-mm-dd-2>'", DAY) }, { sql: replace(DAY, DAY) }, /lost, in 1 interval.*\n.* to Thu 2024-04-04 23:59:59.999999\n/],
  ['a delete names another day', { sql: replace(`day = ${TODAY}`, DAY), mishaps: ['retry'] }, { sql: replace(DAY, DAY), mishaps: ['retry'] }, /doubled.*\n.* to Wed 2024-04-03 23:59:59.999999\n.*without mishaps/s],
  ['a rerun deletes all later days', { sql: replace(`day >= ${YESTERDAY}`, DAY), mishaps: ['rerun'] }, { sql: replace(DAY, DAY), mishaps: ['rerun'] }, /lost.*\n {2}Thu 2024-03-28 00:00:00 to Sat 2024-03-30 23:59:59.999999\n/],
  ['a retry appends', { sql: COPY, mishaps: ['retry'] }, { sql: MERGE, mishaps: ['retry'] }, /doubled, in 1 interval.*without mishaps/s],
  ['a missed run is not made up', { sql: COPY, mishaps: ['missed'] }, marked(ATOMIC, 'missed'), /lost, in 3 intervals.*\n {2}Mon 2024-03-25 02:30:00 to Tue 2024-03-26 02:29:59.999999\n/],
  ['a mark is stored after the transaction', marked(['begin', COPY, 'commit', STORE], 'crash'), marked(ATOMIC, 'crash'), /were doubled.*without mishaps/s],
  ['a mark is stored before the transaction', marked([STORE, 'begin', COPY, 'commit'], 'crash'), marked(['begin', STORE, COPY, 'commit'], 'crash'), /were lost.*without mishaps/s],
  ['a rerun moves the mark back', { sql: [copy(`ts >= (select mark from marks) and ts < ${END}`), STORE], mishaps: ['rerun'] }, marked(ATOMIC, 'retry', 'crash', 'missed', 'rerun'), /doubled.*\n {2}Thu 2024-03-28 02:30:00 to Sun 2024-03-31 01:59:59.999999\n/],
  ['a mark loses its microseconds', where("ts > (select coalesce(date_trunc('milliseconds', max(ts)), '-infinity') from target)"), where("ts > (select coalesce(max(ts), '-infinity') from target)"), /doubled.*\n {2}Mon 2024-03-25 02:30:00.001001\n/],
  ['late rows need a lag', late(COPY, {}), late(COPY, { lag: '6 hours' }), /lost.*\n {2}Mon 2024-03-25 20:30:01\n.*Only late rows/s],
  ['a lookback is too short', late(MERGE, { lookback: '5 hours' }), late(MERGE, { lookback: '6 hours' }), /Only late rows were lost/],
  ['a lookback needs a merge', late(COPY, { lookback: '6 hours' }), late(MERGE, { lookback: '6 hours' }), /doubled.*\n {2}Mon 2024-03-25 20:30:00 to/],
  ['a job stays two days behind', where("day = '$<yyyy-mm-dd-2>'"), { ...where("day = '$<yyyy-mm-dd-2>'"), within: '2 days' }, /Only the last rows were lost.*within/],
  ['the source has rows at weekends', where(`${WINDOW} and extract(isodow from day) < 6`), { ...where(`${WINDOW} and extract(isodow from day) < 6`), keep: ({ date }) => new Date(date).getUTCDay() % 6 > 0 }, /lost.*\n {2}Sat 2024-03-30 00:00:00 to Sun 2024-03-31 23:59:59.999999\n/],
  ["yesterday's count is filed under today", count(`date ${TODAY}`, DAY), count(`date ${YESTERDAY}`, DAY), /Before the first period: expected \d+, found 0/],
  ['counts are by the day in UTC', count('ts::date', WINDOW), count('day', WINDOW), /Mon 2024-03-25 00:00:00: expected 5, found 9/],
  ["a weekend's count is filed under Sunday", { sql: count(`date ${YESTERDAY}`, WINDOW), job: { ...WEEKDAYS, ...WHOLE_DAYS } }, { sql: count('day', WINDOW), job: { ...WEEKDAYS, ...WHOLE_DAYS } }, /Sun 2024-03-31 00:00:00: expected \d+, found/],
];

// biome-ignore format: one job a row
const ON_DUCKDB: Row[] = [
  ['between holds both bounds', where(`ts between ${START} and ${END}`), COPY, /doubled.*\n {2}Mon 2024-03-25 02:30:00\n/],
  ['a date in a CTE is a day too early', cte(2), cte(1), /doubled, in 1 interval/],
  ['a mark is stored after the transaction', marked(['begin', COPY, 'commit', STORE], 'crash'), marked(ATOMIC, 'crash'), /were doubled/],
];

// biome-ignore format: one job a row
const ON_SQLITE: Row[] = [
  ['as text, a time is after its date', where(`wall > '$<yyyy-mm-dd-2>' and wall <= ${TODAY}`), where(`wall > ${YESTERDAY} and wall <= ${TODAY}`), /doubled, in 1 interval/],
  ['as text, a T is after a space', where("wall >= '$<yyyy-mm-dd-1>T00:00' and wall < '$<yyyy-mm-dd>T00:00'"), where("wall >= '$<yyyy-mm-dd-1> 00:00' and wall < '$<yyyy-mm-dd> 00:00'"), /lost.*\n {2}Mon 2024-03-25 02:30:01 to Mon 2024-03-25 23:59:59.999999\n/],
  ['a retry appends', { sql: copy(DAY), mishaps: ['retry'] }, { sql: replace(DAY, DAY), mishaps: ['retry'] }, /doubled, in 1 interval/],
];

describe.each([
  { engine: pglite, rows: ON_POSTGRES },
  { engine: duckdb, rows: ON_DUCKDB },
  { engine: sqlite, rows: ON_SQLITE },
])('on $engine.name', async ({ engine, rows }) => {
  const db = await engine.open();
  afterAll(() => db.close());
  if (engine === pglite) await db.query("set time zone 'UTC'");
  await db.query('create table source (id int, ts timestamptz, utc timestamp, wall timestamp, day date)');
  await db.query('create table target (id int, ts timestamptz, day date)');
  await db.query('create table counts (day date, orders int)');
  await db.query('create table marks (mark timestamptz)');

  async function run(statements: string[], mark: string | undefined, options: Options, mayCrash: () => void) {
    const since = mark && ((await db.query(mark)).rows[0]?.[0] as string);
    const current = { ...options, dialect: engine.dialect, ...(since && { window: { since } }) };
    if (since && windowOf(current).isEmpty) return;
    let isOpen = false;
    try {
      for (const statement of statements) {
        mayCrash();
        await db.query(renderSql(statement, current));
        isOpen = statement === 'begin' || (isOpen && statement !== 'commit');
      }
    } finally {
      if (isOpen) await db.query('rollback');
    }
  }

  async function verify(given: string | Job) {
    const { sql, mark, job, ...rest }: Job = typeof given === 'string' ? { sql: given } : given;
    for (const table of ['source', 'target', 'counts', 'marks']) await db.query(`delete from ${table}`);
    await db.query("insert into marks values ('2024-01-01 00:00:00+00')");
    return verifyLoad({
      job: { schedule: '30 2 * * *', timeZone: 'Europe/Berlin', ...job },
      from: '2024-03-25',
      to: '2024-04-05',
      insert: (added) =>
        db.query(
          `insert into source values ${added.map(({ id, timestamp, local, date }) => `(${id}, '${timestamp}', '${timestamp.slice(0, -6)}', '${local}', '${date}')`)}`,
        ),
      run: (options, mayCrash) => run([sql].flat(), mark, options, mayCrash),
      read: async () =>
        sql.includes('into counts')
          ? (await db.query('select day::text, orders from counts')).rows.map(([period, count]) => ({ period, count }))
          : (await db.query('select id from target')).rows.flat(),
      ...rest,
    });
  }

  test.each(rows)('%s', async (_, faulty, sound, message) => {
    const error = await verify(faulty).catch((thrown) => thrown);
    expect(error.code, error.message).toBe('load');
    expect(error.message).toMatch(message);
    expect((await verify(sound)).rows).toBeGreaterThan(20);
  });
});
