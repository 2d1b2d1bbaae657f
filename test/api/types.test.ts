// `npm run typecheck` checks the types in this file. Running the tests shows that the code which compiles also works.

import * as timemacro from 'timemacro';
import {
  backfill,
  bindSql,
  check,
  compile,
  compileSql,
  customFields,
  forEachRow,
  type Options,
  render,
  renderConfig,
  renderSql,
  type Value,
} from 'timemacro';
import { expect, expectTypeOf, test } from 'vitest';
import { RUN } from '../support/run.js';

interface Row {
  id: number;
}

interface JobParams {
  region: string;
  row: Row;
}

const row: Row = { id: 1 };
const params: JobParams = { region: 'eu', row };

test('parameters and rows may be typed with an interface', () => {
  const options: Options = { ...RUN, params };
  const [run] = backfill({ ...RUN, params, from: '2024-01-01', to: '2024-01-01', every: '1 day' });
  const [each] = forEachRow([row], { params, job: { eventData: row } });
  expect([
    render('${region}', { params }),
    render('${region}', options),
    render('${region}', run),
    render('${region}', each),
    renderSql('#{row.id}', { dialect: 'mysql', params }),
    bindSql('#{row.id}', { dialect: 'mysql', params }).text,
    compile('${region}', { params }).render({ params }),
    renderConfig('${region}', { params }),
    customFields({ r: '${region}' }, { params })(row).r,
    check('${region}', { params }).length,
  ]).toEqual(['eu', 'eu', 'eu', 'eu', '1', '1', 'eu', 'eu', 'eu', 0]);
});

test("with the parameters' type, a misspelt one does not compile", () => {
  const text = compile<JobParams>('${region ?? 0}', { params: { row } });
  const sql = compileSql<JobParams>('${region ?? 0}', { dialect: 'mysql' });
  // @ts-expect-error
  expect(text.render({ params: { regoin: 'eu' } })).toBe('0');
  // @ts-expect-error
  expect(sql.bind({ params: { regoin: 'eu' } }).text).toBe('0');
  expect(render('${t}', { params: { t: text, region: 'eu' } })).toBe('eu');
  expect(compile('${a}${b}', { params: { a: 1 } }).render({ params: { b: 2 } })).toBe('12');
});

test('what cannot be a parameter does not compile', () => {
  // @ts-expect-error
  expect(() => render('${a}', { params: { a: () => 1 } })).toThrow(timemacro.MacroError);
  // @ts-expect-error
  expect(() => render('${a}', { params: { a: Promise.resolve(1) } })).toThrow(timemacro.MacroError);
  // @ts-expect-error
  expect(() => render('${a}', { params: new Map() })).toThrow(timemacro.MacroError);
});

test("an instance of a class is data, and the library's own objects are not", () => {
  const instance = new (class {
    id = 7;
  })();
  expect(render('#{o.id} #{t.source ?? "hidden"}', { params: { o: instance, t: timemacro.raw('x') } })).toBe(
    '7 hidden',
  );
});

test('a config keeps the type of each string that has no macro', () => {
  const config = renderConfig(
    { mode: 'append', path: '/in/$<yyyy>', at: '$<timestamp()>', any: '${region}', n: [1] },
    { ...RUN, params },
  );
  expectTypeOf(config).toEqualTypeOf<{ mode: 'append'; path: string; at: number; any: Value; n: [1] }>();
  expect(config).toEqual({ mode: 'append', path: '/in/2017', at: 1508115600000, any: 'eu', n: [1] });
});
