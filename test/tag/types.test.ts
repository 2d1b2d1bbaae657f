// `npm run typecheck` checks the types in this file. Running the tests shows that the code which compiles also works.
import { backfill, compile, compileSql, type InferParams, type Options, type SqlOptions, sql } from 'timemacro';
import { expect, expectTypeOf, test } from 'vitest';
import { RUN } from '../support/run.js';

const define = {
  day: 'yyyy-mm-dd-1',
  size: { type: 'integer', value: 10 },
  region: { type: 'text', oneOf: ['eu', 'us'] },
  ids: { type: 'number', list: true, optional: true },
  filter: { type: 'sql', optional: true },
} as const;
type JobParams = InferParams<typeof define>;

const job = { ...RUN, dialect: 'postgres', params: { region: 'eu' } } as const;
const template = compileSql<JobParams>(sql`select '$<day>', '$<region>' limit $<size>`, { ...job, define });
const EXPECTED = "select '2017-10-15', 'eu' limit 10";

test('definitions give the type of each parameter', () => {
  expectTypeOf<JobParams['region']>().toEqualTypeOf<'eu' | 'us'>();
  expectTypeOf<JobParams['size']>().toEqualTypeOf<number | null | undefined>();
  expectTypeOf<JobParams['ids']>().toEqualTypeOf<readonly number[] | null | undefined>();
  expect(template.render({ params: { day: compile('$<yyyy-mm-dd-1>'), size: null } })).toBe(EXPECTED);
});

test('a misspelt name, a wrong type and a value outside oneOf do not compile', () => {
  // @ts-expect-error The name is misspelt.
  compileSql<JobParams>('select 1', { dialect: 'postgres', params: { region: 'eu', sise: 5 } });
  // @ts-expect-error The size is a number.
  expect(() => template.render({ params: { size: 'ten' } })).toThrow('size');
  // @ts-expect-error The region is not one of the choices.
  expect(() => template.bind({ params: { region: 'asia' } })).toThrow('region');
  const params = { size: 'ten' };
  // @ts-expect-error A variable is checked as a literal is.
  expect(() => template.render({ params })).toThrow('size');
});

test("a typed template accepts a job's shared options and a backfill's runs", () => {
  const options: Options = job;
  const sqlOptions: SqlOptions = job;
  const range = { from: '2017-10-16', to: '2017-10-16', every: '1 day' };
  const texts = [
    template.render(job),
    template.render(options),
    template.render(sqlOptions),
    template.render({ ...options, params: { size: 10 } }),
    compileSql<JobParams>(template.source, { ...sqlOptions, define }).render(),
    compile<JobParams>(template.source, { ...options, define, guard: 'none' }).render(),
  ];
  for (const run of backfill({ ...job, ...range })) texts.push(template.render(run));
  for (const run of backfill({ ...options, ...range })) texts.push(template.render(run));
  expect(texts).toEqual(Array(8).fill(EXPECTED));
});

test('a tagged query is a parameter, with or without definitions', () => {
  const params = { region: 'eu', filter: sql`k = ${'a'}` } as const;
  const shared: SqlOptions = { ...job, params };
  const source = 'select 1 where $<filter>';
  const expected = { text: 'select 1 where k = $1', values: ['a'] };
  expect(compileSql<JobParams>(source, { ...job, define }).bind({ params })).toEqual(expected);
  expect(compileSql(source, shared).bind({ params: { filter: sql`k = ${'a'}` } })).toEqual(expected);
});
