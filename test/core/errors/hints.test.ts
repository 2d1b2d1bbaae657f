// Each test follows a hint as a user would, and reads the result. The edits of an editor are in editor/fixes.test.ts.
import { check, type Options, render, renderSql, type SqlOptions, simulate } from 'timemacro';
import { describe, expect, test } from 'vitest';
import { folderOf } from '../../support/cli.js';
import { at, cases, errorOf, fails } from '../../support/run.js';

const params = { page: 3, size: 10, n: 7, ids: [1, 2], day: '20240301', digits: '5', price: 2 };
const JOB = { ...at('2024-03-01 00:00', 'UTC'), schedule: '0 0 * * *', params };
const SQL = { ...JOB, dialect: 'postgres' } as const;
const [DOLPHIN, DATAWORKS] = [{ flavor: 'dolphinscheduler' }, { flavor: 'dataworks' }] as const;

function rendered(source: string, options: Options = {}): string {
  const all = { ...JOB, ...options };
  return all.dialect ? renderSql(source, all as SqlOptions) : render(source, all);
}

const hintOf = (source: string, options?: Options) => errorOf(() => rendered(source, options)).hint;

test.each<[source: string, offered: string, result: string, options?: Options]>([
  ['{{ ds }}', '$<dateformat(yyyy-MM-dd, from(window.start))>', '2024-02-29'],
  ['{{- ds_nodash -}}', '$<dateformat(yyyyMMdd, from(window.start))>', '20240229'],
  ['{{ logical_date }}', '$<window.start>', '2024-02-29 00:00:00'],
  ['{{data_interval_end}}', '$<window.end>', '2024-03-01 00:00:00'],
  ['${yyyyMMdd}', '$[yyyyMMdd]', '20240301', DOLPHIN],
  ['${yyyy-MM-dd-1}', '$[yyyy-MM-dd-1]', '2024-02-29', DOLPHIN],
  ['${yyyy/MM/dd}', '$[yyyy/MM/dd]', '2024/03/01', DOLPHIN],
  ['${yyyy-MM-dd HH:mm}', '$[yyyy-MM-dd HH:mm]', '2024-03-01 00:00', DOLPHIN],
  ['${system.biz.date-1}', '$[yyyyMMdd-2]', '20240228', DOLPHIN],
  ['$<yyyy-mm-01>', '$<yyyy-mm>-01', '2024-03-01'],
  ['$<yyyy-mm-01>', '$<yyyy-mm-1>', '2024-02'],
  ['$<yyyymm01-1>', '$<yyyymm-1>01', '20240201'],
  ['$<yyyymmddhh-1>', '$<yyyymmddhh-1/24>', '2024022923'],
  ['$[yyyymm-1]', '$[add_months(yyyymm, N)]', '202402', DATAWORKS],
  ['${region:-eu}', "${region ?? 'eu'}", 'eu'],
  ['${dd-1}', '$<dateformat(dd, from(dd), -1, DAY)>', '29', { params: { dd: '2024-03-01' } }],
])('%s becomes %s', (source, offered, result, options) => {
  expect(hintOf(source, options)).toContain(offered);
  expect(rendered(offered.replace(', N)', ', -1)'), options)).toBe(result);
});

test.each<[source: string, advice: string, followed: string, result: string, options?: Options]>([
  ['${(page - 1) * size}', '#{…}', '#{(page - 1) * size}', '20'],
  ['${page * size}', '#{…}', '#{page * size}', '30'],
  ['${page-1}', '#{…}', '#{page - 1}', '2'],
  ['$<ids[0]>', '#{…}', '#{ids[0]}', '1'],
  ['${day - 1}', 'from(…) in dateformat(…)', '$<dateformat(yyyyMMdd, from(day), -1, DAY)>', '20240229'],
  ['$<if (n > 5)>a$<endif>', 'gt for >', '$<if (n gt 5)>a$<endif>', 'a'],
  ['$<if (n >= 8)>a$<endif>', 'ge for >=', '$<if (n ge 8)>a$<endif>', ''],
  [
    '$<for v in ids>${v}$<if not loop.last>, $<endif>$<endfor>',
    "join ', '",
    "$<for v in ids join ', '>${v}$<endfor>",
    '1, 2',
  ],
  ['$<for v in ids>${loop.index0}$<endfor>', 'index from 0', '$<for v, i in ids>${i}$<endfor>', '01'],
  [
    '$<if a ?? false and n gt 9>a$<endif>',
    '(a ?? false) and',
    '$<if (a ?? false) and n gt 9>a$<endif>',
    '',
    { params: { a: true, n: 7 } },
  ],
  ['#{digits + 1}', '${digits}', '#{${digits} + 1}', '6'],
  ['$[yyyymmddHH]', 'yyyymmddhh24', '$[yyyymmddhh24]', '2024030100', DATAWORKS],
  ["$<dateformat(HH:mm'Z')>", 'zone(UTC)', "$<dateformat(HH:mm'Z', zone(UTC))>", '15:00Z', { timeZone: 'Asia/Tokyo' }],
  ['{"a": "x ${v}"}', '#{json("…${v}…")}', '{"a": #{json("x ${v}")}}', '{"a": "x \\""}', { params: { v: '"' } }],
])('for %s, the hint names %s', (source, advice, followed, result, options) => {
  expect(hintOf(source, options)).toContain(advice);
  expect(rendered(followed, options)).toBe(result);
});

test.each([
  ['GGGG.WW', 'RRRR.II', '2025.01'],
  ['GGGG-[W]WW', "RRRR-'W'II", '2025-W01'],
  ["kkkk-'W'WW", "RRRR-'W'II", '2025-W01'],
  ['kkWW', 'RRII', '2501'],
  ['YYYY-WW', 'RRRR-II', '2025-01'],
  ['YYYY-W', 'RRRR-I', '2025-1'],
  ['YYYY-Www', "YYYY-'W'ww", '2025-W01'],
  ['yyyy-WW', 'RRRR-II', '2025-01'],
  ['WW', 'II', '01'],
])('the week %s becomes %s', (pattern, offered, result) => {
  const { code, hint } = errorOf(() => rendered(`$<dateformat(${pattern})>`));
  expect([code, hint]).toEqual(['pattern', `Write ${offered}.`]);
  expect(rendered(`$<dateformat(${offered})>`, at('2024-12-30'))).toBe(result);
});

describe('W is the week of the month beside a month, or as one letter', () =>
  cases([
    ['$<dateformat(yyyy-MM-WW)>', '2017-10-03'],
    ['$<dateformat(W)>', '3'],
    ['$<dateformat(YYYY-MM-W)>', fails('pattern', 'Y is', 'yyyy-MM-W')],
  ]));

test.each([
  '{{ macros.ds_add(ds, -7) }}',
  '{{ data_interval_end - macros.timedelta(days=1) }}',
  "{{ logical_date.strftime('%Y') }}",
  '{{ ds | replace("-", "/") }}',
  '{{ params.n + 1 }}',
  '{{ prev_data_interval_start_success }}',
  '{{ yesterday_ds }}',
  '{{ amount * 100 }}',
])('the hint for %s names the manual, and offers no rewrite', (jinja) => {
  expect(hintOf(`select ${jinja} from t`, SQL)).toMatch(/^[^$]*docs\/vendors\/airflow\.md[^$]*$/);
});

test.each<[string, Options, string]>([
  ['$[yyyy-MM-dd-1]', DOLPHIN, '2024-02-29'],
  ['$bizdate', DATAWORKS, '20240229'],
  ['${yyyymmdd}', DATAWORKS, '20240229'],
  ['#{page - 1}', {}, '2'],
])('the default %s needs the type expression', (value, options, result) => {
  expect(hintOf('${d}', { ...options, define: { d: value } })).toMatch(/^Give type: 'expression'(?!.*text)/);
  expect(rendered('${d}', { ...options, define: { d: { type: 'expression', value } } })).toBe(result);
});

test.each(['default', 'values'])('the unknown key %s in a definition gets the list of keys', (key) => {
  expect(hintOf('${d}', { define: { d: { [key]: 1 } } })).toContain('type, value, list, oneOf, min, max, optional');
});

test("in a config, the list of a definition's keys has fromEnv", () => {
  const folder = folderOf({ 'timemacro.config.json': { define: { d: { env: 'D' } } }, 'a.txt': '${d}' });
  expect(folder.timemacro('render a.txt').stderr).toContain('description or fromEnv');
});

test('a range whose bounds are the same needs an earlier start', () => {
  const faultsOf = (start: string) =>
    simulate(`select 1 from t where dt >= '${start}' and dt < '$<yyyy-mm-dd>'`, {
      ...{ dialect: 'postgres', timeZone: 'UTC', schedule: '0 0 * * *' },
      ...{ from: '2024-03-01', to: '2024-03-05' },
    }).faults;
  expect(faultsOf('$<yyyy-mm-dd>')[0]?.error.hint).toMatch(/^Make the start earlier/);
  expect(faultsOf('$<yyyy-mm-dd-1>')).toEqual([]);
});

describe('a Date from endOf as an inclusive upper bound', () => {
  const END = '$<datetime(endOf(DAY))>';

  test.each([
    ['-1, MONTH, endOf(MONTH)', '2024-03-01 00:00:00'],
    ['endOf(WEEK), zone(UTC)', '2024-03-04 00:00:00'],
    ['endOf(15, MINUTE)', '2024-03-01 00:15:00'],
  ])('the hint for %s gives the start of the next period', (steps, next) => {
    const hint = check(`ts <= $<datetime(${steps})>`, SQL)[0]?.hint ?? '';
    const [, to = '', from = ''] = /^Compare with <, and write (.+) in place of (.+)\.$/.exec(hint) ?? [];
    const followed = `ts < $<datetime(${steps.replace(from, to)})>`;
    expect([rendered(followed, SQL), check(followed, SQL)]).toEqual([`ts < '${next}+00:00'`, []]);
  });

  test.each([
    `ts between $<datetime(startOf(DAY))> and ${END}`,
    `${END} >= ts`,
    `ts <= cast('${END}' as timestamp)`,
    'ts <= $<datetime(endOf(DAY), -1, DAY)>',
  ])('check reports %s', (source) => {
    expect(check(source, SQL).map(({ reason }) => reason)).toEqual([expect.stringContaining('last millisecond')]);
  });

  test.each([
    "dt <= '$<dateformat(yyyy-MM-dd, endOf(MONTH))>'",
    'dt <= $<datetime(endOf(MONTH), startOf(DAY))>',
    `dt <= cast(${END} as date)`,
    `select ${END} as valid_to`,
  ])('check passes %s', (source) => {
    expect(check(source, SQL)).toEqual([]);
  });
});

describe('a tag that takes no condition cannot be a comparison', () =>
  cases(
    [
      ["$<for v in row join '+'>${v}$<endfor>=#{row[0]}", '3+0=3'],
      ['$<if false>a$<else>=$<endif>=', '=='],
    ],
    { params: { row: [3, 0] } },
  ));

test('a split date in a range gets no rewrite, since the same steps would lose days', () => {
  const [fault] = check("select * from t where m = '$<mm>' and d >= '$<dd-7>'", { dialect: 'hive' });
  expect(fault?.hint).toContain('whole dates');
});

test('an inclusive endOf is reported without a clock', () => {
  const faults = check('select * from t where ts <= $<datetime(endOf(DAY), -1, DAY)>', { dialect: 'postgres' });
  expect(faults.map(({ code }) => code)).toEqual(['unsafe-sql']);
});

test('the hint for a ratio after * warns of whole numbers', () => {
  const [fault] = check("select 100.0 * $<include 'f'> from t", { dialect: 'postgres', includes: { f: 'a / b' } });
  expect(fault?.hint).toContain('1.0 * a / b');
});

test('the hint for a null in the rows of copy gives the mark for NULL', () => {
  const source = 'copy t from stdin;\n1\t${name}\n\\.';
  const options = { dialect: 'postgres', params: { name: null } } as const;
  const [macro = ''] = /\$\{.*\}/.exec(check(source, options)[0]?.hint ?? '') ?? [];
  expect(renderSql(source.replace('${name}', macro), options)).toBe('copy t from stdin;\n1\t\\N\n\\.');
});
