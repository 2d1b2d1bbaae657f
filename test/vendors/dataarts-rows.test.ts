import { customFields, defineParams, forEachRow, type Options, type Rows, render } from 'timemacro';
import { describe, expect, expectTypeOf, test } from 'vitest';
import { errorOf, expectResult, fails, RUN } from '../support/run.js';

function tickingClock() {
  let time = 1_000;
  return () => new Date(time++);
}

describe('forEachRow', () => {
  const firsts = (dataset: string | Rows, options: Options = {}) =>
    Array.from(forEachRow(dataset, options), (run) => render('#{Loop.current[0]}', run));

  test('takes arrays, row objects, JSON with either quote, and a template', () => {
    expect(firsts([['a'], { x: 'b' }])).toEqual(['a', 'b']);
    expect(firsts(`[['1'], ['it\\'s "x"'], ["o'b"], [9007199254740993]]`)).toEqual([
      '1',
      `it's "x"`,
      "o'b",
      '9007199254740993',
    ]);
    expect(firsts('#{Job.getNodeOutput("n")}', { job: { nodes: { n: { output: [{ v: "${x}'" }] } } } })).toEqual([
      "${x}'",
    ]);
    expect(firsts('${rows}', { params: { rows: [[1]] } })).toEqual(['1']);
    expect(firsts('[]')).toEqual([]);
  });

  test('reads the clock once for the dataset and all its rows', () => {
    const runs = forEachRow('[[${timestamp()}], [0]]', { timeZone: 'UTC', clock: tickingClock() });
    expect(Array.from(runs, (run) => render('${loopTimes} #{Loop.current[0]} ${timestamp()}', run))).toEqual([
      '1 1000 1000',
      '2 0 1000',
    ]);
  });

  test.each([
    ['null', 'is null'],
    ['{}', 'got an object'],
    ['[[1]', 'not valid JSON'],
    ['#{Job.getNodeOutput("n")}', 'is null'],
    [null, 'is null'],
    [[[new Date()]], 'holds a Date'],
    [[{ a: new Date() }], 'holds a Date'],
    [[{ a: 1 }, { b: 1 }], 'the same columns'],
  ])('refuses %j at once', (dataset, reason) => {
    expectResult(() => forEachRow(dataset as never, { job: { nodes: { n: {} } } }), fails('value', reason));
  });
});

describe('customFields', () => {
  test('adds typed fields to a new row, with one reading of the clock for each', () => {
    const add = customFields(
      { at: '${timestamp()}', date: '$<datetime()>', label: 't${timestamp()}' },
      { timeZone: 'UTC', clock: tickingClock() },
    );
    const row = Object.freeze({ id: 1 });
    const rows = [row, row].map(add);
    expect(rows).toEqual([
      { id: 1, at: 1_000, date: new Date(1_000), label: 't1000' },
      { id: 1, at: 1_001, date: new Date(1_001), label: 't1001' },
    ]);
    expectTypeOf(rows).items.toExtend<{ id: number; at: number; date: Date; label: string }>();
  });

  test('refuses to overwrite a field', () => {
    expect(errorOf(() => customFields({ id: '$<yyyy>' }, RUN)({ id: undefined })).message).toContain(
      'already has a field "id"',
    );
  });

  test('refuses a Map, which would pass for an empty object', () => {
    const map = new Map([['a', 'b']]) as never;
    expect([errorOf(() => customFields(map)).code, errorOf(() => customFields({})(map)).code]).toEqual([
      'options',
      'value',
    ]);
  });

  test('names the field in an error, at once where it can', () => {
    expect(errorOf(() => customFields({ day: '$<yyyy-mm-01>' })).message).toContain('In the field "day"');
    expect(errorOf(() => customFields({ n: '${n}' }, { params: { n: Number.NaN } })({})).message).toContain(
      'In the field "n"',
    );
  });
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

describe("a result that a For Each's rows share", () => {
  const job = { nodes: { q: { output: 'a,c,b' } } };
  const split = 'StringUtil.split(Job.getNodeOutput("q"), ",")';
  const rows = (functions = {}) => [...forEachRow([[1], [2], [3]], { job, functions })];

  test('is copied for a function', () => {
    const texts = rows({ last: (list: string[]) => list.pop() }).map((row) => render(`#{last(${split})}`, row));
    expect(texts).toEqual(['b', 'b', 'b']);
  });

  test('and for a field', () => {
    const lasts = rows().map((row) => (customFields({ a: `#{${split}}` }, row)({}).a as string[]).pop());
    expect(lasts).toEqual(['b', 'b', 'b']);
  });
});

test('custom fields that split a date are refused, as the strings of a config are', () => {
  const fields = (day: string) =>
    customFields({ year: '$<yyyy>', month: '$<mm>', day }, { clock: '2024-03-01', timeZone: 'UTC' })({});
  expectResult(() => fields('$<dd-1>'), fails('pattern', 'In the field "day": The date is split'));
  expect(fields('$<dd>')).toEqual({ year: '2024', month: '03', day: '01' });
});

test("the hint for a row's column by name gives its position, and no fallback that would always apply", () => {
  const [row] = forEachRow([{ region: 'eu' }]);
  expectResult(() => render('#{Loop.current.region}', row), fails('unknown-name', 'in a list', 'by its position'));
});

test('a decimal keeps its digits in a run that goes through JSON', () => {
  const params = defineParams({ rate: { type: 'number', value: '0.50' } });
  expect(render('${rate}', JSON.parse(JSON.stringify({ params })))).toBe('0.50');
});
