// How tagged queries combine, and the calls that take them.
import { execFileSync } from 'node:child_process';
import { bindSql, check, compileSql, renderSql, type SqlQuery, simulate, sql } from 'timemacro';
import { expect, test } from 'vitest';
import { RUN } from '../support/run.js';

const job = { ...RUN, dialect: 'postgres' } as const;

test.each<[string, SqlQuery, string, string[]]>([
  [
    'text is bound, and a date macro is inline',
    sql`select 1 where dt = '$<yyyy-mm-dd-1>' and k = ${'007'} ${sql`and r in (${['eu', 'us']})`}`,
    "select 1 where dt = '2017-10-15' and k = $1 and r in ($2, $3)",
    ['007', 'eu', 'us'],
  ],
  ['a number may be in an interval', sql`select interval '${3} days'`, "select interval '3 days'", []],
  ['an escaped interpolation is a parameter', sql`select \${x ?? 1}, '\\d'`, "select 1, '\\d'", []],
  ['a value in a comment is one space', sql`select 1 /*${'a'}*/`, 'select 1 /* */', []],
  ['fragments may touch', sql`select ${sql`a`}${sql``}${sql`, b`}`, 'select a, b', []],
  ['a join is a query', sql.join([sql`select 1`, sql``, sql`select 2`], sql` union `), 'select 1 union select 2', []],
])('%s', (_, query, text, values) => expect(bindSql(query, job)).toEqual({ text, values }));

test('params, flavor and delimiters do not touch a value', () => {
  const options = { ...job, params: { a: 1 }, flavor: 'dataworks', delimiters: ['$<'] } as const;
  expect(renderSql(sql`select ${'$<a>'}, $<a>`, options)).toBe("select '$<a>', 1");
});

test('an array is copied when the tag runs', () => {
  const ids = [1, 2];
  const query = sql`select ${sql.join(ids)} where id in (${ids})`;
  ids.push(3);
  expect(renderSql(query, job)).toBe('select 1, 2 where id in (1, 2)');
});

test('queries from one call site keep their own values, nested or compiled', () => {
  const plain = (name: string, inner: unknown) => sql`select ${name} || (${inner}) || ${name}`;
  const tagged = (name: string, inner: unknown) => sql`select ${name} || $<if true>(${inner})$<endif> || ${name}`;
  for (const wrap of [plain, tagged]) {
    const [first, second] = [compileSql(wrap('x', 0), job), compileSql(wrap('y', 0), job)];
    expect(bindSql(wrap('a', wrap('b', wrap('c', first))), job).values.join('')).toBe('abcxxcba');
    expect([first.bind().values.join(''), second.bind().values.join('')]).toEqual(['xx', 'yy']);
  }
});

test('a call site judges each new value and fragment afresh', () => {
  const render = (filter: unknown) => renderSql(sql`select 1 where a and ${filter}`, job);
  expect([sql`b`, true, sql`c = ${1}`].map((filter) => render(filter).slice(21))).toEqual(['b', 'TRUE', 'c = 1']);
  expect(() => render(sql`b or c`)).toThrow('outside brackets');
  expect(() => render('b')).toThrow('whole condition');
});

test('one query serves any dialect', () => {
  const query = sql`select 1, ${'a'}`;
  const texts = (['postgres', 'mysql'] as const).map((dialect) => bindSql(query, { dialect }).text);
  expect(texts).toEqual(['select 1, $1', 'select 1, ?']);
});

test('fragments nest 3,000 deep', () => {
  const names = Array.from({ length: 3_000 }, (_, n) => `n${n}`);
  const filter = names.reduce((inner, name) => sql`(${inner} or k = ${name})`, sql`false`);
  expect(bindSql(sql`select 1 where ${filter}`, job).values).toEqual(names);
});

test('a compiled query takes new parameters and a new clock', () => {
  const template = compileSql(sql`select '$<yyyy>', ${'a'}, $<n>`, job);
  expect(template.parameters).toEqual(['n']);
  expect(template.render({ clock: '2024-03-02', params: { n: 1 } })).toBe("select '2024', 'a', 1");
});

test('check passes a sound query, and finds a fault in a branch that a run could take', () => {
  expect(check(sql`select 1 where k = ${'a'} ${sql`and dt = '$<yyyy>'`}`, job)).toEqual([]);
  const problems = check(sql`select 1 $<if x>, ${undefined}$<endif>`, job);
  expect(problems.map(({ reason }) => reason)).toEqual(['The value of interpolation 1 is undefined.']);
});

test('simulate finds the days that a weekday job never reads', () => {
  const query = sql`select * from t where dt = '$<dateformat(yyyy-MM-dd, -${1}, DAY)>' and k = ${'a'}`;
  const plan = { ...job, timeZone: 'UTC', schedule: '0 2 * * 1-5', from: '2024-01-01', to: '2024-01-10' };
  const gaps = [{ start: new Date('2024-01-05'), end: new Date('2024-01-07') }];
  expect(simulate(query, plan).ranges).toMatchObject([{ subject: 'dt', gaps }]);
});

test('queries cross between the ESM and CommonJS builds', () => {
  const program = `
    import { createRequire } from 'node:module';
    import * as esm from 'timemacro';
    const cjs = createRequire(import.meta.url)('timemacro');
    for (const [a, b] of [[esm, cjs], [cjs, esm]]) {
      const items = a.sql.join([b.sql\`\${'x'}\`, b.identifier('k')], b.sql\`, \`);
      const { text, values } = a.bindSql(b.sql\`select 1, \${items}\`, { dialect: 'postgres' });
      console.log(a.sql === b.sql, text, ...values, a.check(b.sql\`select * from \${'t'}\`, { dialect: 'postgres' })[0].code);
    }`;
  const output = execFileSync(process.execPath, ['--input-type=module', '-e', program], { encoding: 'utf8' });
  expect(output).toBe('false select 1, $1, "k" x unsafe-sql\n'.repeat(2));
});
