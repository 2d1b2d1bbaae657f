import { compile, fixedClock, identifier, raw, render, systemClock } from 'timemacro';
import { describe, expect, test, vi } from 'vitest';
import { type Case, cases, errorOf, expectResult, fails, RUN } from '../support/run.js';

const value = (v: unknown, expected: Case[1]): Case => ['${v}', expected, { params: { v } as never }];

describe('values in plain text', () =>
  cases([
    value('', ''),
    value(false, 'false'),
    value([1, 'a', new Date(1508115600120)], '1,a,2017-10-16 09:00:00.120'),
    value([1e21, -1.5e-7, -0, 9007199254740993n], '1000000000000000000000,-0.00000015,0,9007199254740993'),
    value(raw('a b'), 'a b'),
    value(null, fails('value', 'is null')),
    value(Number.NaN, fails('value', 'NaN')),
    value(Number.POSITIVE_INFINITY, fails('value', 'an infinity')),
    value(new Date('x'), fails('value', 'an invalid Date')),
    value({}, fails('value', 'is an object')),
    value([null], fails('value', 'is null')),
    value([[1]], fails('value', 'is a list')),
    value(Array(1), fails('value', 'is null')),
    value(() => 1, fails('value', 'is a function')),
    value(Symbol(), fails('value', 'is a symbol')),
    value(identifier('a'), fails('value', 'is an identifier')),
    value(undefined, fails('unknown-name', 'no parameter "v"')),
  ]));

describe('parameters', () =>
  cases([
    ['${任务1.日期} ${a-b} ${1}', 'x y z', { params: { '任务1.日期': 'x', 'a-b': 'y', 1: 'z' } }],
    ["${a ?? 'eu'} ${b ?? yyyymmdd-1} ${c ?? 1} ${d ?? a ?? ${c}}", 'eu 20171015 0 0', { params: { a: null, c: 0 } }],
    ['${a ?? 08} ${a ?? 1.50} ${a ?? -9007199254740993}', '08 1.50 -9007199254740993'],
    ['${constructor}', fails('unknown-name', 'no parameter "constructor"')],
    ['${__proto__}', fails('unknown-name', 'no parameter "__proto__"')],
    ['${a}', fails('unknown-name', 'no parameter "a"'), { params: Object.create({ a: 'inherited' }) }],
    [
      '${workname} ${loopTimes} ${load.opresult}',
      'daily 2 success',
      { job: { name: 'daily', nodes: { load: { status: 'success' } } }, loop: { dataArray: [1, 2], offset: 1 } },
    ],
    ['${workname}', 'mine', { job: { name: 'daily' }, params: { workname: 'mine' } }],
    ["${workname ?? 'none'}", 'none'],
    ['${loopTimes}', fails('unknown-name', 'no parameter "loopTimes"', 'built-in')],
  ]));

describe('a template as a parameter', () => {
  cases([
    ['${p}', '/d/dt=20171015', { params: { p: compile('/d/${q}'), q: compile('dt=${yyyymmdd-1}') } }],
    ['#{p + 1}', '1508115600001', { params: { p: compile('${timestamp()}') } }],
    ["${p ?? 'none'}", 'none', { params: { p: compile('${q}'), q: null } }],
    [
      '${p}',
      'outer own 09',
      { params: { a: 'outer', p: compile('${a} ${b} ${hh}', { timeZone: 'UTC', params: { a: 'x', b: 'own' } }) } },
    ],
    ['${c}', fails('cycle', 'a -> b -> a'), { params: { a: compile('${b}'), b: compile('${a}'), c: compile('${a}') } }],
    [
      'x ${p}',
      fails('unknown-name', 'In the parameter "p": There is no parameter "q".'),
      { params: { p: compile('abcdef${q}') } },
    ],
  ]);

  test('reports an error at the position of the outer macro', () => {
    const { message } = errorOf(() => render('x ${p}', { params: { p: compile('abcdef${q}') } }));
    expect(message).toContain('In the parameter "p": There is no parameter "q". (line 1, column 3)');
  });

  test('is evaluated once in each render', () => {
    const next = vi.fn(() => next.mock.calls.length);
    const template = compile('${p} ${p}', { functions: { next }, params: { p: compile('${next()}') } });
    expect([template.render(), template.render()]).toEqual(['1 1', '2 2']);
  });
});

describe('the clock', () => {
  test('is read once in each render, and not at all if no macro needs the time', () => {
    const clock = vi.fn(() => 1508115600000);
    render('${a}', { ...RUN, clock, params: { a: 1 } });
    expect(clock).toHaveBeenCalledTimes(0);
    render('$<yyyy> ${p} #{DateUtil.now()}', { ...RUN, clock, params: { p: compile('$<mm>', { timeZone: 'UTC' }) } });
    expect(clock).toHaveBeenCalledTimes(1);
  });

  test('is the real one by default', () => {
    const [before, now, after] = [systemClock(), Number(render('$<timestamp()>', { timeZone: 'UTC' })), Date.now()];
    expect([now >= Number(before), now <= after]).toEqual([true, true]);
  });

  test('stays fixed when its Date is changed', () => {
    const date = new Date(0);
    const clock = fixedClock(date);
    date.setTime(1);
    expect(render('$<timestamp()>', { ...RUN, clock })).toBe('0');
  });
});

describe('compile', () => {
  test("takes its options as each call's defaults, and merges params by name", () => {
    const template = compile('${a}${b} $<hh>', { ...RUN, params: { a: 1, b: 2 } });
    expect(template.render({ params: { b: 3 }, timeZone: 'UTC' })).toBe('13 01');
    expect(template.render()).toBe('12 09');
  });

  test('lists the parameters that a template reads', () => {
    const source =
      '${a ?? b} $<datetime(from(c), -d, DAY)> #{e.x + Job.getParam("f") + "${a}"} ${dd} ${cyctime} ${workname} $<g(h)>';
    expect(compile(source)).toMatchObject({ source, parameters: ['a', 'b', 'c', 'd', 'e', 'f', 'h'] });
  });

  test('refuses a syntax that the template was not parsed with', () => {
    const template = compile('${yyyymmdd}', RUN);
    expect(errorOf(() => template.render({ flavor: 'dataworks' })).message).toContain('flavor');
    expectResult(() => template.render({ delimiters: ['$<'] }), fails('options', 'delimiters differs'));
    expect(template.render({ onUnknown: 'error', delimiters: ['#{', '${', '$<'], dialect: 'mysql' })).toBe('20171016');
  });

  test('is never mixed up between syntaxes by the cache of one-shot calls', () => {
    const syntaxes = [
      {},
      { flavor: 'dataworks' },
      { delimiters: ['$<'] },
      { flavor: 'dolphinscheduler', onUnknown: 'keep' },
      {},
    ] as const;
    expect(syntaxes.map((syntax) => render('${dd}', { ...RUN, ...syntax }))).toEqual([
      '16',
      '15',
      '${dd}',
      '${dd}',
      '16',
    ]);
  });
});

describe('explain', () => {
  test('describes the same evaluation that produced the value', () => {
    const next = vi.fn(() => `2020-01-0${next.mock.calls.length}`);
    const [row] = compile('$<dateformat(MM-dd, from(next()))>', { ...RUN, functions: { next } }).explain();
    expect([row?.value, row?.meaning]).toEqual(['01-01', '2020-01-01 00:00:00 in Asia/Shanghai, as month and day']);
  });

  test('gives a row for each macro', () => {
    expect(compile('m=$<yyyy-mm-1>', RUN).explain()).toEqual([
      {
        text: '$<yyyy-mm-1>',
        span: { start: 2, end: 14 },
        value: '2017-09',
        meaning: '1 month before 2017-10-16 09:00:00 in Asia/Shanghai, as year and month',
      },
    ]);
  });

  test.each([
    [
      '$<timestamp(startOf(WEEK), n, WORKDAY, zone(UTC))>',
      '2017-10-16 09:00:00 in Asia/Shanghai, then the start of that week, then 2 working days later, then in UTC, as epoch milliseconds',
    ],
    [
      "$<datetime(from(gone ?? '2020-01-01'), -10, MINUTE)>",
      '10 minutes before 2020-01-01 00:00:00 in Asia/Shanghai, as a date and time',
    ],
    ['${gone ?? n}', 'the fallback: the parameter n'],
    ['${dd}', 'the parameter dd'],
    ['#{Job.getYesterday("yyyy")}', 'the result of Job.getYesterday(…)'],
    ['${HOME}', 'not ours, so kept as written'],
  ])('%s', (source, meaning) => {
    expect(compile(source, { ...RUN, onUnknown: 'keep', params: { n: 2, dd: 'x' } }).explain()[0]?.meaning).toBe(
      meaning,
    );
  });
});

test('a compiled template keeps its own copy of the parameters', () => {
  const params = { ids: [1], day: new Date('2024-03-01T00:00Z') };
  const template = compile('${ids} ${day}', { params, timeZone: 'UTC' });
  params.ids.push(2);
  params.day.setTime(0);
  expect(template.render()).toBe('1 2024-03-01 00:00:00');
});
