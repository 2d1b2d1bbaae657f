import { compile, defineParams, evaluate, parse, render } from 'timemacro';
import { expect, test } from 'vitest';
import { errorOf, expectResult, fails, RUN } from '../support/run.js';

test('constants keep their type and every digit', () => {
  expect(
    defineParams({
      day: '2021-01-01 08:00',
      list: { type: 'text', value: " 'a','b' " },
      batch: { type: 'number', value: ' 500 ' },
      id: { type: 'number', value: '1234567890123456789' },
      rate: { type: 'number', value: 1e-7 },
      full: { type: 'boolean', value: 'False' },
    }),
  ).toEqual({
    day: '2021-01-01 08:00',
    list: " 'a','b' ",
    batch: 500,
    id: 1234567890123456789n,
    rate: 1e-7,
    full: false,
  });
});

test("dates and expressions follow each render's clock and parameters", () => {
  const params = defineParams({
    month: ' yyyy-mm-1 ',
    day: { value: 'dateformat(MMdd, -n, DAY)' },
    path: { type: 'expression', value: '/${month}/#{n + 1}' },
  });
  expect(render('${path} ${day}', { ...RUN, params: { ...params, n: 2 } })).toBe('/2017-09/3 1014');
});

test("a format is never read as a parameter's name", () => {
  expect(render('${dd} ${cyctime}', { ...RUN, params: defineParams({ dd: 'mm', mm: 'dd', cyctime: 'cyctime' }) })).toBe(
    '10 2017-10-16 09:00:00',
  );
});

test("an expression may be in a flavor's syntax", () => {
  const params = defineParams({ ds: { type: 'expression', value: '$bizdate' } }, { flavor: 'dataworks' });
  expect(render('${ds}', { ...RUN, params })).toBe('20171015');
});

test.each<[string, unknown, string]>([
  ['${a}', 'yyyy', 'options'],
  ['a b', 'yyyy', 'options'],
  ['yyyy-mm', 'yyyy', 'options'],
  ['p', '${yyyy}', 'options'],
  ['p', 'other', 'options'],
  ['p', '2023-02-30', 'options'],
  ['p', 'yyyy> x', 'options'],
  ['p', 'yyyy-mm-01', 'pattern'],
  ['p', 'mi', 'pattern'],
  ['p', 'dateformat(yyyy', 'syntax'],
  ['p', { type: 'text', value: 'a$<b>' }, 'options'],
  ['p', { type: 'number', value: '' }, 'options'],
  ['p', { type: 'boolean', value: 'maybe' }, 'options'],
  ['p', { type: 'string', value: 'a' }, 'options'],
  ['p', { type: 'text' }, 'options'],
  ['p', { type: 'expression', value: '#{1 +}' }, 'syntax'],
  ['p', 5, 'options'],
])('%s: %j is refused at once, by name', (name, definition, code) => {
  expect(errorOf(() => defineParams({ [name]: definition as never }))).toMatchObject({
    code,
    message: expect.stringContaining(`the parameter "${name}"`),
  });
});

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

test.each(['p@ssw0rd', 'ssw0rd', "'ssw0rd", 'ssw0rd(1', 'dd+ssw0rd', 'a>ssw0rd'])(
  'defineParams does not print %j',
  (password) => {
    expect(errorOf(() => defineParams({ pw: password })).message).not.toMatch(/ssw0rd|@/);
  },
);

test("inside a definition, its own name is DataWorks' built-in", () => {
  const params = defineParams({ bizdate: { type: 'expression', value: 'dt=$bizdate' } });
  expect(render('$bizdate', { ...RUN, flavor: 'dataworks', params })).toBe('dt=20171015');
});
