import { compileSql, type Options } from 'timemacro';
import { analyze, complete, coverageOf, isSecret, readList, textKindOf } from 'timemacro/editor';
import { describe, expect, test, vi } from 'vitest';
import { RUN } from '../support/run.js';

const at = (source: string, { start, end } = { start: 0, end: 0 }) => source.slice(start, end);

test.each([
  [
    '/a/$<dateformat(yyyy-MM , -1, DAY, zone(UTC))>',
    'delimiter $<|function dateformat|operator (|pattern yyyy-MM|operator ,|operator -|number 1|operator ,|unit DAY|operator ,|function zone|operator (|zone UTC|operator )|operator )|delimiter >',
  ],
  [
    '#{"a\\n${b}" eq 1}',
    'delimiter #{|string "a\\n|delimiter ${|name b|delimiter }|string "|keyword eq|number 1|delimiter }',
  ],
  ['$<if a>x$<endif>', 'delimiter $<|keyword if|name a|delimiter >|delimiter $<|keyword endif|delimiter >'],
  ['${a ?? \n${b}', 'delimiter ${|name a|operator ??|delimiter ${|name b|delimiter }'],
])('the tokens of %j', (source, expected) => {
  expect(
    analyze(source)
      .tokens.map(({ kind, span }) => `${kind} ${at(source, span)}`)
      .join('|'),
  ).toBe(expected);
});

test("a macro in SQL's comment, or one that is kept as text, has no colour", () => {
  expect(analyze('-- ${a}', { dialect: 'hive' }).tokens).toEqual([]);
  expect(analyze('${a%%b}', { onUnknown: 'keep' }).tokens).toEqual([]);
});

test.each<[string, Options, string, string | undefined]>([
  ['a ${regoin} b', { params: { region: 1 } }, 'regoin', 'a ${region} b'],
  ['$<dateformat(HH:MM, -1, DAY)>', {}, 'HH:MM', '$<dateformat(HH:mm, -1, DAY)>'],
  ['$<dateformat(yyyy, -1, DAI)>', {}, 'DAI', '$<dateformat(yyyy, -1, DAY)>'],
  ['https://a.test/?q=${q}', { params: { q: 'a b' } }, '${q}', 'https://a.test/?q=${url(q)}'],
  ['{"a": "${q}"}', { params: { q: '"' } }, '${q}', '{"a": ${json(q)}}'],
  ['where d = $<yyyy-mm-dd>', { dialect: 'hive' }, '$<yyyy-mm-dd>', "where d = '$<yyyy-mm-dd>'"],
  ['/a/${q}/b', { params: { q: '..' } }, '${q}', undefined],
])('the fault of %s is narrow, with its fix', (source, options, cause, mended) => {
  const [{ span, fix } = {}, ...others] = analyze(source, { ...RUN, ...options }).diagnostics;
  const fixed = fix && source.slice(0, fix.span.start) + fix.text + source.slice(fix.span.end);
  expect([at(source, span), fixed, others]).toEqual([cause, mended, []]);
});

describe('values', () => {
  const valuesOf = (source: string, options: Options) =>
    analyze(source, options).macros.map(({ text, value }) => `${text}=${value}`);

  test('each valid macro has the value that a render gives, even if other macros fail', () => {
    const source = "$<mi> '$<yyyy-mm-1>' ${gone} $<if n gt 1>'${who}'$<else>${n}$<endif> and ${part} and $<";
    const part = compileSql('a = ${n}', { dialect: 'postgres' });
    expect(valuesOf(source, { ...RUN, dialect: 'postgres', params: { who: "O'Neil", n: 2, part } })).toEqual([
      '$<yyyy-mm-1>=2017-09',
      '$<if n gt 1>=true',
      "${who}=O''Neil",
      '${part}=a = 2',
    ]);
  });

  test.each<[string, Options, string]>([
    ['$<yyyy>', { clock: RUN.clock }, 'time zone'],
    ['$<window.start>', { timeZone: 'UTC', schedule: '@daily' }, 'planned time'],
    ['$<yyyy>', { ...RUN, schedule: '* *' }, 'fields'],
    ['$<yyyy>', { ...RUN, clock: () => JSON.parse('') }, 'The clock'],
  ])('%s has no value that a render would not give', (source, options, cause) => {
    const { macros, diagnostics, tokens } = analyze(source, options);
    expect([macros, diagnostics, tokens.length]).toMatchObject([[], [{ reason: expect.stringContaining(cause) }], 3]);
  });

  test("a macro in a branch not taken has its meaning by the run's clock, and no value", () => {
    const source =
      '$<if full>$<yyyymmdd-1> ${who}$<else>x$<endif> $<for day in days>$<dateformat(dd, from(day))>$<endfor>';
    const { others } = analyze(source, { ...RUN, params: { full: false, who: 'Ada', day: '2020-01-01', days: [] } });
    expect(
      others.filter(({ text }) => !text.includes('for ')).map(({ text, meaning }) => `${text}: ${meaning}`),
    ).toEqual([
      '$<yyyymmdd-1>: 1 day before 2017-10-16 09:00:00 in Asia/Shanghai, as year, month and day',
      '${who}: the parameter who',
      '$<dateformat(dd, from(day))>: a time',
    ]);
  });

  test('a loop has its items as its value, unless they are secret', () => {
    const source = '$<for r in regions>x$<endfor> $<for t in passwords>x$<endfor>';
    expect(valuesOf(source, { params: { regions: ['eu', 'uk'], passwords: ['hunter2'] } })).toEqual([
      '$<for r in regions>=["eu","uk"]',
      '$<for t in passwords>=•••',
    ]);
  });

  test("the host's functions are never called", () => {
    const options = { ...RUN, functions: { f: vi.fn() } };
    expect([valuesOf('#{f()} $<dd>', options), complete('#{f', 3, options)[0]?.text]).toEqual([['$<dd>=16'], 'f(']);
    expect(options.functions.f).not.toHaveBeenCalled();
  });
});

test('inputs say what kind of value each macro accepts, in every branch', () => {
  const source = `set own=1; select \${own} from \${db}.t_\${shard} where a = '\${who}' and b in (\${ids})
    $<if not empty since> and c > '$<dateformat(yyyy, from(since), -n, DAY)>' $<endif>
    and d = '#{DateUtil.addDays(day, n)}' order by \${who} limit \${most ?? 10}`;
  const inputs = analyze(source, { dialect: 'spark' }).inputs;
  expect(inputs.map(({ name, required, takes }) => `${name}${required ? '' : '?'}: ${takes}`)).toEqual([
    ...['db: name', 'shard: name', 'who: text,name', 'ids: list', 'since?: time'],
    ...['n: number', 'day: time', 'most?: number'],
  ]);
});

describe('complete', () => {
  const params = { region: 'hunter2' };

  test.each<[string, string, Options?]>([
    ['$<reg', '$<region'],
    ['a ${datef', 'a ${dateformat('],
    ['$<endi', '$<endif'],
    ['$<yyyy-mm-', '$<yyyy-mm-dd'],
    ['$<window.e', '$<window.end'],
    ['$<dateformat(', '$<dateformat(yyyy-MM-dd'],
    ['$<dateformat(yyyy-MM-dd H', '$<dateformat(yyyy-MM-dd HH:mm:ss'],
    ['$<dateformat(yyyy, sta', '$<dateformat(yyyy, startOf('],
    ['$<dateformat(yyyy, -re', '$<dateformat(yyyy, -region'],
    ['$<dateformat(yyyy, -1, work', '$<dateformat(yyyy, -1, WORKDAY'],
    ['$<timestamp(endOf(mon', '$<timestamp(endOf(MONTH'],
    ['$<timestamp(zone(shang', '$<timestamp(zone(Asia/Shanghai'],
    ['#{1 + Job.pl', '#{1 + Job.planTime'],
    ['#{DateUtil.', '#{DateUtil.now('],
    ['$<if not em', '$<if not empty '],
    ['$<if not empty r', '$<if not empty region'],
    ["select '${r", "select '${region", { dialect: 'mysql', onUnknown: 'keep' }],
    ['${bizd', '${bizdate', { flavor: 'dataworks' }],
    ['$[', '$[yyyymmdd', { flavor: 'dataworks' }],
    ['$[month_e', '$[month_end(', { flavor: 'dolphinscheduler' }],
  ])('%s becomes %s', (before, after, options) => {
    const [first] = complete(`${before}> rest`, before.length, { params, ...options });
    expect(first && before.slice(0, first.span.start) + first.text).toBe(after);
  });

  test.each([
    ['$<dates(yyyy-MM-dd, |', '$<dates(yyyy-MM-dd, window'],
    ['$<dates(yyyy-MM-dd, w|, DAY)>', '$<dates(yyyy-MM-dd, window, DAY)>'],
    ['$<dates(yyyy-MM-dd, window, DAY, |)>', '$<dates(yyyy-MM-dd, window, DAY, zone()>'],
    ['$<dates(yyyy-MM-dd, -7, -1, DAY, z|', '$<dates(yyyy-MM-dd, -7, -1, DAY, zone('],
    ['$<window.e|start>', '$<window.end>'],
    ['$<datef|ormat(yyyy)>', '$<dateformat(yyyy)>'],
    ['$<dateformat(yyyy-|MM-dd HH:mm, -1, DAY)>', '$<dateformat(yyyy-MM-dd, -1, DAY)>'],
    ['$<timestamp(zone(Asia/Sh|anghai))>', '$<timestamp(zone(Asia/Shanghai))>'],
    ['$<yyyy|mmdd-1>', '$<yyyymmdd>'],
    ['#{reg|oin-1}', '#{region-1}'],
    ['$<for r i|n rs>', '$<for r in rs>'],
    ['/$<reg|.csv', '/$<region.csv'],
    ['$<timestamp(-1, HO|DAY)>', '$<timestamp(-1, HOUR)>'],
    ['$<window.st|id > 5', '$<window.startid > 5'],
    ['$<window.st|id>=5', '$<window.startid>=5'],
    ['$<window.st|id, a from t where a>b', '$<window.startid, a from t where a>b'],
  ])('the first choice in %s replaces the word, and no text beyond the macro', (marked, after) => {
    const source = marked.replace('|', '');
    const [first] = complete(source, marked.indexOf('|'), { params });
    expect(first && source.slice(0, first.span.start) + first.text + source.slice(first.span.end)).toBe(after);
  });

  test.each(['select reg', '$<dd> ', "$<'re", '-- ${re', '$<timestamp(startOf(work', '$['])(
    'nothing follows %s',
    (before) => {
      expect(complete(before, before.length, { params, dialect: 'postgres' })).toEqual([]);
    },
  );

  test("each completion has a line of help, and none shows a parameter's value", () => {
    const all = ['$<', '#{', '$<dateformat(', '$<timestamp(', '$<timestamp(1,', '$['].flatMap((before) =>
      complete(before, before.length, { params, flavor: 'dolphinscheduler' }),
    );
    expect([all.length > 100, all.filter(({ help }) => help === '' || help.includes('hunter2'))]).toEqual([true, []]);
  });
});

test.each<[string, Options, string | undefined]>([
  ['https://api.test/u?name=${buyer}', { dialect: 'postgres' }, 'url'],
  ['/data/${buyer}', { dialect: 'postgres' }, 'path'],
  ['orders/dt=$<yyyymmdd>/${buyer}', { dialect: 'postgres' }, undefined],
  ["dt = '$<yyyymmdd>'", { dialect: 'postgres' }, 'sql'],
  ["dt = '$<yyyymmdd>'", {}, undefined],
  ['select * from t_$<', {}, 'sql'],
  ['a: ${b}', { guard: 'yaml', dialect: 'postgres' }, 'yaml'],
])('the kind of %s with %j is %s', (source, options, kind) => {
  expect(textKindOf(source, options)).toBe(kind);
});

test('coverageOf adds the sentence, and what each run covers', () => {
  const plan = {
    dialect: 'hive',
    schedule: '0 2 * * MON-FRI',
    timeZone: 'UTC',
    from: '2024-01-05',
    to: '2024-01-08',
  } as const;
  const day = (date: number) => new Date(Date.UTC(2024, 0, date));
  expect(coverageOf("select * from t where dt = '$<yyyy-mm-dd-1>'", plan)?.ranges).toMatchObject([
    {
      summary: 'dt leaves out 2 days: Fri 5 Jan to Sat 6 Jan 2024',
      gaps: [{ start: day(5), end: day(7) }],
      runs: [
        { at: new Date('2024-01-05T02:00Z'), covers: [{ start: day(4), end: day(5) }] },
        { at: new Date('2024-01-08T02:00Z'), covers: [{ start: day(7), end: day(8) }] },
      ],
    },
  ]);
});

test('coverageOf gives since to every run from "from" to "to"', () => {
  const plan = { dialect: 'hive', schedule: '@daily', timeZone: 'UTC', from: '2024-01-05', to: '2024-01-06' } as const;
  const source = 'ts >= $<window.start> and ts < $<window.end>';
  expect(coverageOf(source, { ...plan, window: { since: '2024-01-01' } })?.ranges[0]?.overlaps).toEqual([
    { start: new Date('2024-01-01'), end: new Date('2024-01-05') },
  ]);
});

test.each<[string, string, unknown[]]>([
  ['keeps the parentheses of an item', '(none), eu, Other (misc)', ['(none)', 'eu', 'Other (misc)']],
  ['keeps a comma in quotes', "'a, b', 'O''Neil'", ['a, b', "O'Neil"]],
  ['keeps every digit', '007, 1.50', ['007', '1.50']],
  [
    'reads rows',
    "(1, 'a)'), (3, 'b')",
    [
      [1, 'a)'],
      [3, 'b'],
    ],
  ],
  ['reads a column', 'Smith, J\r\nLee\r\n', ['Smith, J', 'Lee']],
  ['reads commas at the ends of lines', '1,\n2', [1, 2]],
  ['reads an empty list', ' [] ', []],
])('readList %s', (_, typed, items) => {
  expect(readList(typed)).toEqual(items);
});

test('isSecret goes by the name or by the value', () => {
  expect([isSecret('dbPassword'), isSecret('db', 'mysql://a:b@h/d'), isSecret('db', 'shop')]).toEqual([
    true,
    true,
    false,
  ]);
});

test('arguments of any kind give a result', () => {
  for (const wrong of [undefined, null, 1, { params: 1, flavor: 'x', functions: { a: null } }] as never[]) {
    expect([analyze(wrong, wrong).diagnostics[0]?.code, analyze('${a}', wrong).tokens.length]).toEqual(['options', 3]);
    expect([complete(wrong, wrong, wrong), textKindOf(wrong, wrong), coverageOf(wrong, wrong)]).toEqual([
      [],
      undefined,
      undefined,
    ]);
  }
});
