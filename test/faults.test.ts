// Plausible wrong values and leaks, each with the right result.
import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import {
  backfill,
  check,
  compile,
  customFields,
  defineParams,
  evaluate,
  fixedClock,
  forEachRow,
  type Options,
  parse,
  render,
  renderConfig,
  renderSql,
} from 'timemacro';
import { describe, expect, test } from 'vitest';
import { at, cases, errorOf, expectResult, fails, RUN } from './support/run.js';

const format = (pattern: string) => `$<dateformat(${pattern})>`;
const parsed = (text: string, pattern: string) => `#{DateUtil.parseDate("${text}", "${pattern}")}`;

describe('the year of a week', () =>
  cases(
    [
      [format('yyyyww'), '202501'],
      [format("yy-'W'ww-u"), '25-W01-1'],
      [format('yyyy-MM-dd ww'), '2024-12-30 01'],
      [format("yyyy'Q'Q-ww"), '2024Q4-01'],
      [format('yyyy-MM-dd RRRR-II'), '2024-12-30 2025-01'],
      ['$<datetime(dateformat(yyyyww))>', '2024-12-29 00:00:00'],
      ['$[yyyyww]', '202501', { flavor: 'dolphinscheduler' }],
      ['#{Job.getPlanTime("yyyyww")}', '202501'],
      [format('YYYY-MM-dd ww'), fails('pattern', 'Y is the year of the week', 'Write yyyy-MM-dd ww.')],
      [format('RRRR-MM-dd II'), fails('pattern', 'R is the year of the ISO week', 'Write yyyy-MM-dd II.')],
      [format('RRRR-ww'), fails('pattern', 'belongs with the ISO week I', 'Write RRRR-II.')],
      [format('YY'), fails('pattern', 'Y is the year of the week', 'Write yy.')],
    ],
    at('2024-12-30'),
  ));

describe('S after seconds is a fraction', () =>
  cases([
    [format('ss.SSSSSS'), '07.987000', at('2024-03-15 09:05:07.987')],
    [format('ss.S'), '07.0', at('2024-03-15 09:05:07.045')],
    [parsed('2024-03-15 09:05:07.987654', 'yyyy-MM-dd HH:mm:ss.SSSSSS'), '2024-03-15 09:05:07.987'],
    [parsed('2024-03-15 09:05:07.5', 'yyyy-MM-dd HH:mm:ss.S'), '2024-03-15 09:05:07.500'],
  ]));

describe('an offset in literal text', () =>
  cases([
    [format("HH:mm:ss'Z'"), fails('pattern', 'says UTC', 'zone(UTC)')],
    [format("HH:mm:ss'Z'"), fails('pattern', 'says UTC', 'XXX'), at('2024-01-15', 'Europe/London')],
    [format("HH':00:00Z'"), fails('pattern', 'says UTC')],
    [format("HH:mm 'UTC'"), fails('pattern', 'says UTC')],
    [format('HH:mm+08:00'), fails('pattern', 'says +08:00'), { timeZone: 'UTC' }],
    ['#{DateUtil.format(Job.planTime, "HH:mm\'Z\'")}', fails('pattern', 'says UTC')],
    [format('HH:mm+08:00'), '09:00+08:00'],
    [format("HH:mm:ss'Z', zone(UTC)"), '01:00:00Z'],
    [format("HH:mm:ss'Z'"), '01:00:00Z', { timeZone: 'Africa/Abidjan' }],
    [format("HH 'Zurich'"), '09 Zurich'],
    [parsed('2024-03-31T09:00:00Z', "yyyy-MM-dd'T'HH:mm:ss'Z'"), '2024-03-31 17:00:00'],
  ]));

describe('parseDate never drops an offset', () =>
  cases([
    ...['+00', '.123456+00', 'Z', ' -0500', ' UTC'].map(
      (end) => [parsed(`2024-03-31 09:00:00${end}`, 'yyyy-MM-dd HH:mm:ss'), fails('value', 'offset')] as const,
    ),
    [parsed('2024-03-31 09:00:00.123 done', 'yyyy-MM-dd HH:mm:ss'), '2024-03-31 09:00:00'],
  ]));

describe("other languages' patterns", () =>
  cases([
    [format('%Y-%m-%d'), fails('pattern', 'strftime format', 'Write yyyy-MM-dd.')],
    [format('%y-%M-%d'), fails('pattern', 'strftime format', 'Write yy-MM-dd.')],
    [format('%Y%m%dT%H:%i'), fails('pattern', 'strftime format', 'Write yyyyMMddTHH:mm.')],
    [format('%Y-%U'), fails('pattern', 'strftime format', "Java's letters")],
    [format('"ddd, d MMM"'), fails('pattern', 'd is the day of the month', 'Write EEE, d MMM.')],
    [format('%yyyyMM%'), '%201710%'],
    ['$[HH:mm:ss]', fails('pattern', 'HH counts to 12', 'hh24:mm:ss'), { flavor: 'dataworks' }],
    ['$[HH24:mi]', '09:00', { flavor: 'dataworks' }],
  ]));

test('each pattern that a hint suggests passes check', () => {
  const runs = 'yyyy YYYY RRRR uuuu YY MM mm DD dd ddd ww II Q HH hh HH24 KK MI ss SS a %Y %m %d %M - : T'.split(' ');
  let suggestions = 0;
  const property = fc.property(fc.array(fc.constantFrom(...runs), { minLength: 1, maxLength: 6 }), (pieces) => {
    const suggested = /^Write ((?!mm for|one such).*)\.$/.exec(check(format(pieces.join('')))[0]?.hint ?? '')?.[1];
    if (suggested === undefined) return;
    suggestions++;
    expect(check(format(suggested))).toEqual([]);
  });
  fc.assert(property, { numRuns: 3_000 });
  expect(suggestions).toBeGreaterThan(1_000);
});

describe("a parameter with a format's name", () =>
  cases(
    [
      [
        '${yyyymmdd-1}',
        fails('pattern', 'would start from the clock', '$<dateformat(yyyyMMdd, from(yyyymmdd), -1, DAY)>'),
      ],
      ['${yyyymmdd-1}', fails('pattern', 'would start from the clock'), { flavor: 'dataworks' }],
      ['${yyyymmdd} $<dateformat(yyyyMMdd, from(yyyymmdd), -1, DAY)>', '20200101 20191231'],
    ],
    { params: { yyyymmdd: '20200101' } },
  ));

describe('a number that is read as a time', () => {
  test.each<() => unknown>([
    () => fixedClock(1711846800),
    () => fixedClock(20240331090000),
    () => backfill({ ...RUN, from: 20240101, to: '2024-01-31', every: '1 day' }),
    () => backfill({ ...RUN, from: '1970-01-01', to: 20240131, every: '1 day' }),
    () => render('$<yyyy>', { ...RUN, clock: () => 1711846800 }),
    () => render('#{Job.startTime}', { ...RUN, job: { startTime: 1711846800 } }),
  ])('%s is refused', (call) => expect(errorOf(call).reason).toContain('looks like seconds or a date'));

  cases([
    ['$<timestamp()> $<timestamp(from(t))>', '0 0', { clock: fixedClock(0), params: { t: 0 } }],
    ['$<timestamp()>', '1000', at(new Date(1_000))],
  ]);
});

describe('offsets are exact to the second', () =>
  cases([
    ['${d}', '1900-01-01 00:00:00', { params: { d: new Date('1899-12-31T15:54:17Z') } }],
    ['$<unixtime()>', '-2209017943', at('1900-01-01')],
    ['$<unixtime()>', '-2209017943', at('1900-01-01 00:00:00+08:05:43', 'UTC')],
  ]));

test('a backfill from a time that the clocks skipped returns to that time', () => {
  const runs = backfill({
    from: '2024-03-10 02:30',
    to: '2024-03-12 02:30',
    every: '1 day',
    timeZone: 'America/New_York',
  });
  expect(Array.from(runs, (run) => render(format('dd HH:mm'), run))).toEqual(['10 03:30', '11 02:30', '12 02:30']);
});

class Run {
  readonly timeZone = 'UTC';
  get clock() {
    return RUN.clock;
  }
}

test.each<Options>([new Run(), Object.create(RUN)])('an inherited option counts in every call: %o', (options) => {
  const [row] = forEachRow([[1]], options);
  expect([
    render('$<yyyy>', options),
    compile('$<yyyy>', options).render(),
    customFields({ y: '$<yyyy>' }, options)({}).y,
    renderConfig('$<yyyy>', options),
    render('$<yyyy>', row),
  ]).toEqual(Array(5).fill('2017'));
});

describe('operands', () =>
  cases(
    [
      ['#{${hh}+1} #{${month}+1}', '10 10'],
      ['#{"v"+${x}} #{${p}} #{StringUtil.length(${x})} #{${month}}', 'v3.10 12345678901234567.89 4 09'],
      ['#{${p}==${q}} #{${p} > ${q}} #{${x} == 3.1}', 'false true true'],
      ['#{a > b} #{a < b} #{"b" > "a"} #{x == "3.1"}', 'true false true false'],
      ['#{JSONUtil.parse("2e16") + 1} #{JSONUtil.parse("1e23") + 1}', '20000000000000001 100000000000000000000001'],
    ],
    { params: { month: '09', x: '3.10', p: '12345678901234567.89', q: '12345678901234567.88', a: '10', b: '9' } },
  ));

describe('null, true and false', () =>
  cases(
    [
      ['${r ?? null}, ${r ?? TRUE}, ${r ?? false}', 'NULL, TRUE, FALSE'],
      ['${r ?? null}', '1', { params: { null: 1 } }],
    ],
    { dialect: 'postgres' },
    renderSql,
  ));

describe('params', () =>
  cases([
    ...[new Map([['a', 1]]), new URLSearchParams('a=1'), new WeakMap(), new Date()].map(
      (params) => ['${a ?? 0}', fails('options', 'params has the wrong form'), { params } as never] as const,
    ),
    ['${timeZone}', 'UTC', { params: new Run() as never }],
  ]));

test("a defined expression takes the render's flavor, unless it was given one", () => {
  const definitions = { a: { type: 'expression', value: '${yyyymmdd} $[yyyymmdd]' } } as const;
  const options = { ...RUN, flavor: 'dataworks', params: defineParams(definitions) } as const;
  expect(render('${a}', options)).toBe('20171015 20171016');
  expect(compile('${a}', options).render()).toBe('20171015 20171016');
  expect(evaluate(parse('${a}', options), { ...options, flavor: undefined })).toBe('20171015 20171016');
  expectResult(() => render('${a}', { ...options, flavor: undefined }), fails('syntax', 'no flavor is set'));
  expect(render('${a}', { ...RUN, params: defineParams(definitions, { flavor: 'dataworks' }) })).toBe(
    '20171015 20171016',
  );
});

describe("other schedulers' dates", () => {
  cases([
    ['/in/$[yyyy-MM-dd-1]', fails('syntax', 'no flavor is set', 'dolphinscheduler')],
    ['$[add_months(yyyymm,-1)]', fails('syntax', 'no flavor is set', 'dataworks')],
    ['{{ds}}', fails('syntax', 'Airflow')],
    ['{{ data_interval_start | ds }}', fails('syntax', 'Airflow', '$<window.start>'), { flavor: 'dataworks' }],
    ['{{ macros.ds_add(ds, -1) }}', fails('syntax', 'Airflow')],
    ['{{ ds }} $[yyyy]', '{{ ds }} $[yyyy]', { onUnknown: 'keep' }],
    ['{{ ds }} $[yyyy]', '{{ ds }} $[yyyy]', { delimiters: ['$<', '${', '#{'] }],
    ['echo $bizdate {{ dsn }} $[0] $[dd+1]', 'echo $bizdate {{ dsn }} $[0] $[dd+1]'],
  ]);
  cases(
    [
      ["dt = '$bizdate'", fails('syntax', 'no flavor is set', 'dataworks')],
      ['select 1 -- $bizdate {{ ds }}', 'select 1 -- $bizdate {{ ds }}'],
    ],
    { dialect: 'postgres' },
    renderSql,
  );
});

test("a config's keys are rendered, and must come out different", () => {
  expect(renderConfig({ 'p_${yyyy}': { '${n}': 1 } }, { ...RUN, params: { n: 5 } })).toEqual({ p_2017: { 5: 1 } });
  expect(errorOf(() => renderConfig({ '${yyyy}': 1, 2017: 2 }, RUN)).reason).toContain('Two keys');
});

test.each(['p@ssw0rd', 'ssw0rd', "'ssw0rd", 'ssw0rd(1', 'dd+ssw0rd', 'a>ssw0rd'])(
  'defineParams does not print %j',
  (password) => {
    expect(errorOf(() => defineParams({ pw: password })).message).not.toMatch(/ssw0rd|@/);
  },
);

test('no cache keeps the text that a template or a zone was cut from', () => {
  const script = `
    const { render } = require('timemacro');
    for (let n = 0; n < 100; n++) {
      const text = ('$<dateformat(yyyy-MM-dd HH:mm:ss ' + n + ')> Asia/Shanghai'.padEnd(n + 20)).padEnd(4e6, '.');
      render(text.slice(0, 40), { timeZone: text.slice(text.indexOf('Asia'), text.indexOf('.')) });
    }
    console.log('done');`;
  expect(execFileSync(process.execPath, ['--max-old-space-size=64', '-e', script], { encoding: 'utf8' })).toBe(
    'done\n',
  );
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

test("a For Each reads a node's rows once, and a later one reads them afresh", () => {
  let reads = 0;
  const output = Array.from({ length: 100 }, (_, n) => ({
    get n() {
      reads++;
      return n;
    },
  }));
  const loop = () =>
    Array.from(forEachRow([[0], [1], [2]], { job: { nodes: { q: { output } } } }), (run) =>
      render('#{JSONUtil.parse(Job.getNodeOutput("q"))[Loop.offset][0]}', run),
    );
  expect(loop()).toEqual(['0', '1', '2']);
  expect(reads).toBeLessThanOrEqual(200);
  output.reverse();
  expect(loop()).toEqual(['99', '98', '97']);
});
