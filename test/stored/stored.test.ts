// What users stored with a release opens whole. Each fixture, and what it is expected to give, is that release's.
import { readFileSync } from 'node:fs';
import { type Options, render } from 'timemacro';
import { expect, test } from 'vitest';
import { folderOf, prints } from '../support/cli.js';
import stored from './runs-1.json';

test.each(stored.runs)('a run as JSON 1: $run.schedule', ({ run, text }) => {
  expect(render(stored.template, run as Options)).toBe(text);
});

test('timemacro.config.json 1', () => {
  const job =
    "select '${path}', '${part}', ${id}, '#{Env.get(\"bucket\")}' from ${table} where ${valid} and r in (${roles}) and ts >= $<window.start> limit ${size}";
  const { timemacro } = folderOf({
    'timemacro.config.json': readFileSync(new URL('config-1.json', import.meta.url), 'utf8'),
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
