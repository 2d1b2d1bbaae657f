// Each test follows a hint as a user would, and reads the result.
import { renderSql } from 'timemacro';
import { afterAll, expect, test } from 'vitest';
import { pglite } from '../support/engines/pglite.js';
import { errorOf, RUN } from '../support/run.js';

const db = await pglite.open();
afterAll(() => db.close());

test.each(['${r.a}', '$<r.a>', '#{r.a}'])('a null in values is stored as NULL: %s', async (macro) => {
  const options = { dialect: 'postgres', params: { rows: [{ a: "O'Neil" }, { a: null }] } } as const;
  const template = `values $<for r in rows join ','>('${macro}')$<endfor>`;
  const { hint } = errorOf(() => renderSql(template, options));
  const offered = /write (\S+) without the quotes/.exec(hint ?? '')?.[1] ?? '';
  const rewritten = template.replace(`'${macro}'`, () => offered);
  expect((await db.query(renderSql(rewritten, options))).rows).toEqual([["O'Neil"], [null]]);
});

test.each(["select 1 where a > '${v}'", "values ('a${v}')", "values (date '${v}')", 'select "${v}"'])(
  'literal(…) is not offered where NULL would be wrong: %s',
  (template) => {
    const { hint } = errorOf(() => renderSql(template, { dialect: 'postgres', params: { v: null } }));
    expect(hint).toMatch(/^Give it a fallback/);
  },
);

test.each([
  ['copy into t from %', '@s/dt=$<yyyy-mm-dd>/', '@s/dt=2017-10-16/'],
  ['copy into % from t', '@db.s/$<yyyy>/$<mm>/', '@db.s/2017/10/'],
  ['select $1 from %', '@~/${v}/a.csv', '@~/eu west/a.csv'],
  ['list %', '@s/${v}', '@s/eu west'],
])('a stage path is quoted whole: %s', (statement, path, expected) => {
  const options = { ...RUN, dialect: 'snowflake', params: { v: 'eu west' } } as const;
  const around = (text: string) => statement.split('%').join(text);
  expect(errorOf(() => renderSql(around(path), options)).hint).toContain('Put the whole path in quotes');
  expect(renderSql(around(`'${path}'`), options)).toBe(around(`'${expected}'`));
});

test.each(['able', 'rue'])('a word that becomes a keyword is quoted whole: t%s', async (v) => {
  const options = { dialect: 'postgres', params: { v } } as const;
  const { reason, hint } = errorOf(() => renderSql('select 1 as t${v}', options));
  expect(reason).toContain('forms a keyword');
  expect(hint).toContain('"t${name}"');
  expect((await db.query(renderSql('select 1 as "t${v}"', options))).columns).toEqual([`t${v}`]);
});
