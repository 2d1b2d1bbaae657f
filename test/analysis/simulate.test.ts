import fc from 'fast-check';
import { backfill, compileSql, type Options, simulate, type TimeSpan } from 'timemacro';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { folderOf } from '../support/cli.js';
import { openPglite } from '../support/engines/pglite.js';
import { expectResult, fails } from '../support/run.js';

const JANUARY = { timeZone: 'UTC', schedule: '0 2 * * MON-FRI', from: '2024-01-01', to: '2024-01-31' } as const;
const inSql = (source: string, options: Options = {}) =>
  simulate(source, { ...JANUARY, dialect: 'postgres', ...options });

test('a range has its subject, its span and its gaps', () => {
  const source = "select * from t where dt = '$<yyyy-mm-dd-1>'";
  const { runs, ranges } = inSql(source, { order: 'newest' });
  expect([runs, ranges.length, ranges[0]?.subject, ranges[0]?.span, ranges[0]?.gaps.length]).toEqual([
    23,
    1,
    'dt',
    { start: 28, end: 43 },
    4,
  ]);
  expect(ranges[0]?.gaps[0]).toEqual({ start: new Date('2024-01-05T00:00Z'), end: new Date('2024-01-07T00:00Z') });
});

test.each([
  ["y = '$<yyyy>' and k = 1 and m = '$<mm>'", ['y, m'], []],
  ["left(dt, 6) = '$<yyyymm>' group by 1", ['left(dt, 6)'], []],
  ["$<for d in dates(yyyyMMdd, -2, -1, DAY) join ' or '>dt = '${d}'$<endfor>", ['dt'], []],
  ["dt >= '$<yyyymmdd>'", [], ['$<yyyymmdd>']],
  ["dt like '$<yyyymm>%'", [], ['$<yyyymm>']],
  ["dt <> '$<yyyymmdd>'", [], ['$<yyyymmdd>']],
  ["dt = trunc('$<yyyy-mm-dd>', 'MM')", [], ['$<yyyy-mm-dd>']],
  ['dt = $<yyyymmdd> - 1', [], ['$<yyyymmdd>']],
  ["dt = date_sub('$<yyyy-mm-dd>', ${n})", [], ['$<yyyy-mm-dd>']],
  ["dt = '$<yyyymmdd>${suffix}'", [], ['$<yyyymmdd>']],
  ["dt = '$<yyyymmdd>' and hr >= '$<hh>'", [], ['$<yyyymmdd>', '$<hh>']],
  [
    "$<if false>dt = '$<yyyymmdd>'$<endif>; update t_$<yyyy> set dt = '$<yyyymm>'",
    [],
    ['$<yyyymmdd>', '$<yyyy>', '$<yyyymm>'],
  ],
])('in %s, it follows %j and lists %j as unread', (clause, subjects, macros) => {
  const source = `select * from t where ${clause}`;
  const { ranges, unread, faults } = inSql(source);
  expect([
    ranges.map(({ subject }) => subject),
    unread.map(({ start, end }) => source.slice(start, end)),
    faults,
  ]).toEqual([subjects, macros, []]);
});

test.each([
  ['a weekly read of yesterday is a sample', "dt = '$<yyyymmdd-1>'", '0 2 * * MON', true],
  ['a weekday load of yesterday is not', "dt = '$<yyyymmdd-1>'", '0 2 * * MON-FRI', false],
  ['two periods are not', "dt in ('$<yyyymmdd-1>', '$<yyyymmdd-3>')", '0 2 * * MON', false],
  ['a pair of bounds is not', "dt >= '$<yyyymmdd-1>' and dt < '$<yyyymmdd>'", '0 2 * * MON', false],
  ['a loop is not', "$<for d in dates(yyyyMMdd, -2, -1, DAY) join ' or '>dt = '${d}'$<endfor>", '0 2 * * MON', false],
])('%s, and keeps its gaps', (_, clause, schedule, isSample) => {
  const [range] = inSql(clause, { schedule }).ranges;
  expect([range?.isSample, range?.gaps.length]).toEqual([isSample, expect.toSatisfy((count) => count > 0)]);
});

test.each([
  ["ts > '$<yyyy-mm-dd-1>' and ts < '$<yyyy-mm-dd>'", 'loses the rows at midnight if it holds times'],
  ["ts > '$<yyyy-mm-dd>' and ts < '$<yyyy-mm-dd>'", 'is empty in this run'],
])('the fault of %s says that it %s', (clause, reason) => {
  expect(inSql(clause).faults.map(({ error }) => error.reason)).toEqual([expect.stringContaining(reason)]);
});

test('in text, the subject is the macros as written', () => {
  expect(simulate('cp /in/$<yyyy>/$<mm> /out/$<yyyymmdd>', JANUARY).ranges.map(({ subject }) => subject)).toEqual([
    '$<yyyy>/$<mm>',
    '$<yyyymmdd>',
  ]);
});

test('an empty range is not an error when it is one side of an OR', () => {
  const empty = "dt >= '$<yyyymmdd>' and dt < '$<yyyymm>01'";
  expect([inSql(empty).faults.length, inSql(`${empty} or true`).faults.length]).toEqual([1, 0]);
});

test('simulate calls no host function, and a run that fails leaves a gap', () => {
  const f = vi.fn();
  const { faults, ranges } = inSql(
    "dt = '$<yyyymmdd>' and k = $<f()> and n = #{1 / (DateUtil.getDay(Job.planTime) - 10)}",
    { functions: { f }, schedule: '@daily' },
  );
  expect([
    f.mock.calls,
    faults.map(({ at, error }) => [at.getUTCDate(), error.code]),
    ranges[0]?.gaps.map(({ start }) => start.getUTCDate()),
  ]).toEqual([[], [[10, 'value']], [10]]);
});

test('a run after the end of the calendar is reported, and invalid options throw', () => {
  const options = {
    schedule: { cron: '@daily', onWorkdays: true },
    calendar: { holidays: ['2023-12-25'] },
    from: '2023-12-01',
  };
  expect(inSql('select 1', options).faults.map(({ error }) => error.reason)).toEqual([expect.stringContaining('2024')]);
  expectResult(() => inSql('select 1', { timeZone: 'Mars' }), fails('options', '"Mars" is not a time zone'));
});

describe('on a real database', async () => {
  const db = await openPglite();
  afterAll(() => db.close());
  const DAY_MS = 86_400_000;
  const steps = fc
    .tuple(
      fc.constantFrom('0, DAY', '-1, DAY', '-2, DAY', '-7, DAY', '-24, HOUR', '-1, HOUR', '-1, MONTH'),
      fc.constantFrom('', '', ', startOf(DAY)', ', startOf(WEEK)', ', startOf(HOUR)'),
    )
    .map((each) => each.join(''));
  /** For each column, the ways to write a bound. Each `@` is replaced by date steps, such as `-1, DAY`. */
  const BOUNDS = {
    dt: [
      "'$<dateformat(yyyy-MM-dd, @)>'",
      "date '$<dateformat(yyyy-MM-dd, @)>' - 2",
      "'$<dateformat(yyyy-MM, @)>-01'::date",
      "cast('$<dateformat(yyyyMMdd, @)>' as date) + interval '1 day'",
    ],
    day: ["'$<dateformat(yyyyMMdd, @)>'", "'$<dateformat(yyyyMM, @)>31'"],
    hour: ["'$<dateformat(yyyyMMddHH, @)>'", "'$<dateformat(yyyyMMdd, @)>24'"],
    wall: [
      "'$<dateformat(yyyy-MM-dd HH:mm:ss, @)>'",
      "'$<dateformat(yyyy-MM-dd, @)> 23:59:59'",
      "timestamp '$<dateformat(yyyy-MM-dd HH:mm:ss, @)>' - interval '3 hours'",
    ],
    ts: ['$<datetime(@)>', '$<datetime(from(window.start), @)>', '$<window.end>', '$<window.start>'],
    epoch: ['$<unixtime(@)>'],
  };
  const clauses = fc.constantFrom(...Object.entries(BOUNDS)).chain(([column, forms]) => {
    const bound = fc.tuple(fc.constantFrom(...forms), steps).map(([form, each]) => form.replace('@', each));
    return fc
      .tuple(bound, bound, fc.constantFrom('between A and B', '>= A and C < B', '> A and C <= B', '> A and C < B'))
      .map(
        ([a, b, shape]) => `${column} ${shape.replace('C', column).replace(/[AB]/g, (side) => (side === 'A' ? a : b))}`,
      );
  });
  const around = fc.constantFrom(
    ['Europe/Berlin', '2024-10-27'],
    ['Europe/Berlin', '2024-03-31'],
    ['America/Santiago', '2024-04-07'],
    ['Asia/Shanghai', '2024-03-01'],
  );

  test('the gaps and overlaps are the rows that the job loses and doubles', async () => {
    const schedules = fc.constantFrom('30 2 * * *', '0 6 * * MON-FRI', '0 0 * * MON', '0 */6 * * *', '30 1-3 * * *');
    let compared = 0;
    const property = fc.asyncProperty(clauses, around, schedules, async (clause, [timeZone, day], schedule) => {
      const middleMs = Date.parse(day);
      const plan = {
        dialect: 'postgres',
        timeZone,
        schedule,
        from: middleMs - 8 * DAY_MS,
        to: middleMs + 8 * DAY_MS,
      } as const;
      const table = `around_${day.replaceAll('-', '')}`;
      const source = `select ms from ${table} where ${clause}`;
      const { ranges, unread } = simulate(source, plan);
      expect([ranges.length, unread]).toEqual([1, []]);
      await db.exec(`create table if not exists ${table} as select (extract(epoch from ts) * 1000)::float8 as ms, ts, wall, wall::date as dt,
          to_char(wall, 'YYYYMMDD') as day, to_char(wall, 'YYYYMMDDHH24') as hour, extract(epoch from ts)::bigint as epoch
        from generate_series(timestamptz '${day}Z' - interval '70 days', timestamptz '${day}Z' + interval '40 days', '30 minutes') as ts,
          lateral (select ts at time zone '${timeZone}' as wall) as walls`);
      const job = compileSql(source, { dialect: 'postgres' });
      const all = Array.from(backfill(plan), (run) => job.render(run)).join(' union all ');
      const { rows } = await db.query<{ ms: number; loads: number }>(
        `select ms, count(loaded.ms)::int as loads from ${table} left join (${all}) as loaded using (ms) group by 1 order by 1`,
      );
      const between = rows.slice(
        rows.findIndex(({ loads }) => loads > 0),
        rows.findLastIndex(({ loads }) => loads > 0) + 1,
      );
      const within = (spans: TimeSpan[] = []) =>
        between.filter(({ ms }) => spans.some(({ start, end }) => ms >= +start && ms < +end));
      expect([within(ranges[0]?.gaps), within(ranges[0]?.overlaps)]).toEqual([
        between.filter(({ loads }) => loads === 0),
        between.filter(({ loads }) => loads > 1),
      ]);
      compared += Number(between.length > 0);
    });
    await fc.assert(property, { numRuns: 120 });
    expect(compared).toBeGreaterThan(50);
  }, 180_000);
});

describe('the command', () => {
  const { timemacro } = folderOf({
    'timemacro.config.json': { timeZone: 'Europe/Berlin', schedule: '0 2 * * MON-FRI', dialect: 'postgres' },
    'orders.sql': "select *\nfrom orders_$<yyyy>\nwhere paid\n  and dt = '$<yyyy-mm-dd-1>'",
    'week.sql':
      "select * from t where dt between '$<yyyy-mm-dd-7>' and '$<yyyy-mm-dd>';\nselect * from t where ts >= $<window.start> and ts < $<window.end>",
    'month.json': {
      reader: { where: "dt between '$<yyyy-mm>-01' and '$<yyyy-mm-dd-1>'" },
      writer: { day: '$<yyyymmdd>', hour: '$<hh>' },
    },
  });

  const GAP = `orders.sql:4: dt leaves out 2 days, 52 times; first Fri 5 Jan to Sat 6 Jan 2024.
  If that is intended, add "allowGaps": ["dt"] to this file's override in the config.\n`;

  test('prints only what fails, and one line of totals', () => {
    const other = ['-e', 'select ${a}, ${b}'];
    expect(timemacro(['simulate', 'orders.sql', 'week.sql', '--at', '2024-01-01', ...other])).toEqual({
      status: 1,
      stdout: GAP,
      stderr:
        'Tried 786 runs of 3 files, and followed 3 ranges. No date could be followed in 1 file. 2 parameters had no definition.\n',
    });
  });

  test('--verbose lists each range with its length, and each date that was not followed', () => {
    expect(timemacro('simulate orders.sql week.sql --at 2024-01-01 --verbose --fail-on none').stdout).toBe(
      `orders.sql:2: $<yyyy> is in no range that can be followed, so its gaps are not known.
orders.sql:4: dt leaves out 2 days, 52 times; first Fri 5 Jan to Sat 6 Jan 2024. It covers 1 day in each run.
week.sql:1: dt takes in 371 days more than once: Tue 26 Dec 2023 to Mon 30 Dec 2024 (assuming that dt holds whole days). It covers 8 days in each run.
week.sql:2: ts has no gap and no overlap. It covers 1 day to 73 hours in each run.
`,
    );
  });

  test.each([
    ['orders.sql', 1],
    ['orders.sql --fail-on None', 0],
    ['orders.sql --fail-on overlap', 0],
    ['orders.sql --fail-on unread', 1],
    ['orders.sql --fail-on none,gap', 2],
    ['orders.sql --schedule @weekly', 0],
    ['week.sql', 0],
    ['week.sql --fail-on gap,overlap', 1],
    ['month.json --fail-on none', 1],
  ])('simulate %s exits with %i', (rest, status) => {
    expect(timemacro(`simulate --at 2024-01-02 ${rest}`).status).toBe(status);
  });

  test.each([
    ['ts >= $<window.start> and ts < $<window.end>', 0],
    ['dt in ($<dates(yyyy-MM-dd, window, DAY)>)', 0],
    ["dt >= '$<yyyy-mm-dd-7>' and dt < '$<yyyy-mm-dd>'", 1],
    ["ts >= $<window.start> - interval '1 day' and ts < $<window.end>", 1],
    ['ts >= $<datetime(from(window.end), -7, DAY)> and ts < $<window.end>', 1],
  ])('a lookback excuses only the overlap that it makes: %s', (clause, status) => {
    const flags = ['--lookback', '2 days', '--align', 'DAY', '--fail-on', 'overlap', '--at', '2024-01-01'];
    expect(timemacro(['simulate', '-e', clause, ...flags]).status).toBe(status);
  });

  test.each([
    ["ts between '$<yyyy-mm-dd> 00:00:00' and '$<yyyy-mm-dd> 23:59:59'", '(assuming that ts holds whole seconds)'],
    ["dt between '$<yyyy-mm-dd>' and '$<yyyy-mm-dd>'", '(assuming that dt holds whole days)'],
    ["ts >= '$<yyyy-mm-dd-1>' and ts < '$<yyyy-mm-dd>'", 'ts has no gap and no overlap. It covers 1 day'],
    ["ts > '$<yyyy-mm-dd-1>' and ts < '$<yyyy-mm-dd>'", 'ts may have gaps, because the job has a fault.\n'],
  ])('claims only what it has shown of %s', (clause, sentence) => {
    const flags = ['--schedule', '@daily', '--at', '2024-01-01', '--verbose'];
    expect(timemacro(['simulate', '-e', clause, ...flags]).stdout).toContain(sentence);
  });

  test.each([
    [{ allowGaps: true, allowOverlaps: true }, 0, ''],
    [{ overrides: { 'a.sql': { allowGaps: [' DT '], allowOverlaps: ['day'] } } }, 0, ''],
    [{ allowGaps: ['day'], allowOverlaps: true }, 1, '"allowGaps": ["day","dt"]'],
    [{ allowGaps: true }, 1, '"allowOverlaps": ["day"]'],
    [{ allowGaps: true, allowOverlaps: true, overrides: { 'a.sql': { allowGaps: false } } }, 1, '"allowGaps": ["dt"]'],
    [{ allowGaps: 'dt' }, 2, 'allowGaps must be true, false or a list'],
  ])('the config %j states what is intended', (config, status, text) => {
    const result = folderOf({
      'timemacro.config.json': { timeZone: 'UTC', schedule: '0 2 * * MON-FRI', dialect: 'hive', ...config },
      'a.sql': "select * from t where dt = '$<yyyymmdd-1>' and day between '$<yyyymmdd-7>' and '$<yyyymmdd-1>'",
    }).timemacro('simulate a.sql --at 2024-01-01 --fail-on gap,overlap');
    expect([result.status, result.stdout + result.stderr]).toEqual([status, expect.stringContaining(text)]);
  });

  test("names a fault's first run, and joins the times of one object", () => {
    const [{ faults, ranges }] = JSON.parse(timemacro('simulate month.json --at 2024-01-02 --json').stdout);
    expect(faults).toMatchObject([
      { line: 3, code: 'value', message: 'First on Thu 1 Feb 2024 02:00: The range of dt is empty in this run.' },
    ]);
    expect(ranges.map(({ subject }: { subject: string }) => subject)).toEqual(['dt', '$<yyyymmdd>, $<hh>']);
  });

  test("stops at the calendar's end", () => {
    const { stderr } = folderOf({ 'c.json': { holidays: ['2024-12-25'] } }).timemacro(
      'simulate -e /$<yyyymmdd> --calendar c.json --every day --zone UTC --at 2024-12-01',
    );
    expect(stderr).toBe('Tried 31 runs of 1 file, and followed 1 range.\n');
  });
});
