import { check, compile, type Options, raw } from 'timemacro';
import { expect, test, vi } from 'vitest';

const found = (source: string, options?: Options) =>
  check(source, options).map(({ line, column, code }) => `${line}:${column} ${code}`);

test('finds every fault, in order', () => {
  const source =
    '$<dateformat(YYYY-MM-dd)> ${a\r\n#{Job.getYesterday("hh")} $<yyyy> $<nope(1)>\r#{1 +} ${mi} #{Job.nmae}';
  expect(found(source)).toEqual([
    '1:1 pattern',
    '1:27 syntax',
    '2:1 pattern',
    '2:35 unknown-name',
    '3:1 syntax',
    '3:8 pattern',
    '3:14 unknown-name',
  ]);
});

test('finds nothing in a valid template, even with no clock or parameters', () => {
  expect(
    found(
      '${a} $<yyyymmdd-$<n>> #{Loop.current[0] + Job.getNodeOutput("x") + Env.get("y")} ${workname} $<datetime(from(m))>',
    ),
  ).toEqual([]);
});

test('with params, finds unknown names in every branch, but not those that may be missing', () => {
  expect(
    found('${a} ${b} ${c ?? 1} #{true ? a : d + e} #{empty f ? 0 : f} #{Job.getParam("g")} ${loopTimes}', {
      params: { a: 1 },
    }),
  ).toEqual(['1:6 unknown-name', '1:21 unknown-name', '1:21 unknown-name', '1:60 unknown-name']);
  expect(found('${HOME} $<HOME>', { params: {}, onUnknown: 'keep' })).toEqual(['1:9 unknown-name']);
});

test('with params, finds cycles and values that cannot be written', () => {
  expect(found('${a} ${n}', { params: { a: compile('${a}'), n: null } })).toEqual(['1:1 cycle', '1:6 value']);
});

test('with a dialect, reads the template as SQL', () => {
  const source = "select '${dateformat(yyyy}', 'C:\\${a}', $<yyyy-mm-dd>, ${b} -- ${broken";
  expect(found(source, { dialect: 'mysql' })).toEqual(['1:9 syntax', '1:34 unsafe-sql', '1:41 unsafe-sql']);
  expect(found("'\\${a}', ${b}", { dialect: 'mysql', params: { a: raw('n'), b: 'text' } })).toEqual([
    '1:10 unsafe-sql',
  ]);
});

test("calls neither the clock nor the host's functions", () => {
  const spy = vi.fn(() => 0);
  expect(found('$<yyyy> $<f(1)>', { clock: spy, functions: { f: spy } })).toEqual([]);
  expect(spy).not.toHaveBeenCalled();
});

test('gives faults of the options too, and never throws', () => {
  const options = [{ timeZone: 'CST' }, { calendar: { weekend: [0] } }, { dialect: 'db2' }, null] as Options[];
  expect(options.map((bad) => check('x', bad).map(({ code }) => code))).toEqual([
    ['options'],
    ['options'],
    ['options'],
    ['options'],
  ]);
});

test('check lists the parameters a few times, however many names are unknown', () => {
  let listings = 0;
  const names = Array.from({ length: 5_000 }, (_, n) => `p${n}`);
  const params = new Proxy(Object.fromEntries(names.map((name) => [name, 1])), {
    ownKeys(target) {
      listings++;
      return Reflect.ownKeys(target);
    },
  });
  expect(check(names.map((name) => `\${${name}x}`).join(' '), { params })).toHaveLength(5_000);
  expect(listings).toBeLessThan(30);
});

test.each([
  ['a swap of letters', '${day}', { dya: '20240301' }, ['value']],
  ['another letter case, once', '${day}', { Day: '20240301' }, ['value']],
  ['nothing if the defined name is given too', '${day}', { dya: 'x', day: '20240301' }, []],
  ['nothing if the name is read', '${day} ${days}', { days: 7 }, []],
  ['nothing for another digit', '${region1}', { region2: 'eu' }, []],
])('a given name that is near a defined name: reports %s', (_, source, params, codes) => {
  const define = { day: 'yyyymmdd-1', region1: { type: 'text', value: 'us' } } as const;
  expect(check(source, { define, params }).map(({ code }) => code)).toEqual(codes);
});

test.each([
  ['a cast with ::', 'duckdb', 'America/New_York', 'day >= $<window.start>::date', 1],
  ['a cast in any letter case', 'spark', 'Europe/London', 'day = CAST( $<datetime(-1, DAY)> AS DATE)', 1],
  ['the function date', 'bigquery', 'Asia/Tokyo', 'day >= date($<window.start>)', 1],
  ["BigQuery's DATE literal, in any zone", 'bigquery', 'UTC', "day >= DATE '$<window.start>'", 1],
  ['nothing if the function names a zone', 'bigquery', 'Asia/Tokyo', "day >= date($<window.start>, 'Asia/Tokyo')", 0],
  ['nothing in UTC', 'redshift', 'Etc/UTC', 'day >= $<window.start>::date', 0],
  ['nothing in PostgreSQL', 'postgres', 'America/New_York', 'day >= $<window.start>::date', 0],
  ['nothing for a day', 'duckdb', 'America/New_York', "day >= '$<window.startDate>'::date", 0],
] as const)('a Date that becomes a day: reports %s', (_, dialect, timeZone, condition, count) => {
  const hints = check(`select * from t where ${condition}`, { dialect, timeZone, schedule: '@daily' });
  expect(hints.map(({ hint }) => hint)).toEqual(Array(count).fill(expect.stringContaining('$<window.startDate>')));
});

test("the window's dates count as the window, so both cannot be inclusive", () => {
  const source = "select * from t where day between '$<window.startDate>' and '$<window.endDate>'";
  const [fault] = check(source, { dialect: 'postgres', timeZone: 'UTC', schedule: '@daily' });
  expect(fault?.hint).toBe('Compare day with >= at the start, and with < at the end.');
});
