// What users stored with a release opens whole. Each fixture, and what it is expected to give, is that release's.
import { cpSync, readFileSync } from 'node:fs';
import { type Options, render } from 'timemacro';
import { expect, test } from 'vitest';
import { folderOf, prints } from '../support/cli.js';
import runs1 from './runs-1.json';
import runs2 from './runs-2.json';

const fixture = (name: string) => readFileSync(new URL(name, import.meta.url), 'utf8');

test.each(runs1.runs)('a run as JSON 1: $run.schedule', ({ run, text }) => {
  expect(render(runs1.template, run as Options)).toBe(text);
});

test('timemacro.config.json 1', () => {
  const job =
    "select '${path}', '${part}', ${id}, '#{Env.get(\"bucket\")}' from ${table} where ${valid} and r in (${roles}) and ts >= $<window.start> limit ${size}";
  const { timemacro } = folderOf({
    'timemacro.config.json': fixture('config-1.json'),
    'hourly/a.sql': job,
    'b.hql': job,
  });
  expect(timemacro('render . --at 2024-04-02T02:30')).toEqual(
    prints(`select '/lake/shop/2024-04-01', '20240402', 9007199254740993, 'ods' from \`ods\`.\`orders\` where paid = TRUE and r in ('a', 'b') and ts >= TIMESTAMP '2024-04-01 02:30:00' limit 500
select '/lake/shop/2024-01-01', 'latest', 9007199254740993, 'ods' from "ods"."orders" where paid = TRUE and r in ('a', 'b') and ts >= '2024-04-02 01:00:00+02:00' limit 500
`),
  );
  expect(timemacro('check .').status).toBe(0);
});

test.each(runs2.runs)('a run as JSON from 0.3.0, $range: $text', ({ run, text }) => {
  expect(render(runs2.template, run as Options)).toBe(text);
});

test('timemacro.config.json with the keys of 0.3.0', () => {
  const job =
    "select '${key}', ${full} from t where d = '${day}' and r in (${regions})$<if not empty buyer> and b = '${buyer}'$<endif> and ts >= $<window.start> and ts < $<window.end> limit ${size}";
  const { timemacro } = folderOf({
    'timemacro.config.json': fixture('config-2.json'),
    'a.sql': job,
    'hourly/b.sql': job,
  });
  expect(timemacro('render . --profile prod --at 2024-04-02T02:30')).toEqual(
    prints(`select 'none', FALSE from t where d = '20240401' and r in ('eu', 'uk') and ts >= '2024-03-28 07:00:00+00:00' and ts < '2024-04-02 00:00:00+00:00' limit 1000
select 'none', FALSE from t where d = '20240401' and r in ('eu', 'uk') and ts >= '2024-04-01 23:00:00+00:00' and ts < '2024-04-02 00:00:00+00:00' limit 1000
`),
  );
  expect(timemacro('check . --profile prod').status).toBe(0);
});

test('the example project of 0.3.0', () => {
  const { timemacro, cwd } = folderOf();
  cpSync(new URL('example-2', import.meta.url), cwd, { recursive: true });
  const env = { WAREHOUSE_PASSWORD: 'p@ss' };
  expect(timemacro('render . --profile prod --at 2024-04-01T02:30', { env })).toEqual(prints(fixture('example-2.txt')));
  expect(timemacro('check . --profile prod').status).toBe(0);
});
