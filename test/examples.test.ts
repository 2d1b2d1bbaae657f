import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';

/**
 * Runs an example on a host whose time zone differs from the job's. `--liftoff-only` stops Node from optimizing
 * PGlite's WebAssembly, which would take longer than the example does.
 */
function linesOf(example: string): string[] {
  const env = { ...process.env, TZ: 'America/St_Johns' };
  return execFileSync(process.execPath, ['--liftoff-only', `examples/${example}.mjs`], { env, encoding: 'utf8' })
    .trimEnd()
    .split('\n');
}

test('write time: each row is copied with the time when it was written', () => {
  const before = Date.now();
  const rows = linesOf('write-time').map((line) => JSON.parse(line));
  expect(rows.map(({ id, name }) => `${id} ${name}`)).toEqual(['1 Ada', '2 Bo', '3 Chen']);
  const times = [before, ...rows.map(({ InputTime }) => InputTime), Date.now()];
  expect(times).toEqual(times.toSorted((a, b) => a - b));
});

test('incremental load: repeated runs copy every row once, though rows are a microsecond apart', () => {
  const copy = (after: string) =>
    expect.stringMatching(`^insert into target select id, dt from source where dt > '${after}'$`);
  expect(linesOf('incremental-load')).toEqual([
    copy('1970-01-01'),
    '  rows copied: 2',
    copy('2017-10-15 .*:59.123457[+-].*'),
    '  rows copied: 1',
    copy('2017-10-15 .*:59.123458[+-].*'),
    '  rows copied: 0',
    'ids in the target: 1, 2, 3',
  ]);
});

test('task parameters: a date selects older orders, and a text list selects by position', () => {
  expect(linesOf('task-parameters')).toEqual([
    "select id from orders where ordertime < '2017-09-01'",
    '  ids: 1, 2',
    "select id from staff where position in ('Sales Manager', 'Sales Representative')",
    '  ids: 1, 3',
  ]);
});

test("a DataX job: its where selects one buyer's rows, whatever the name, and its path stays in its folder", () => {
  expect(linesOf('datax-job')).toEqual([
    "buyer = 'O''Neil' and day = '2017-10-15'",
    '  ids for /warehouse/shop/dt=20171015: 1',
    "buyer = 'x'' or ''1''=''1' and day = '2017-10-15'",
    '  ids for /warehouse/shop/dt=20171015: none',
    expect.stringContaining('unsafe-text: In writer.path'),
  ]);
});

test('a scheduled load: whatever happens to the job, every row is loaded exactly once', () => {
  expect(linesOf('scheduled-load').map((line) => line.replace(/^.*?: /, ''))).toEqual([
    '2024-03-26 00:00:00 to 2024-03-27 02:15:00, 158 rows',
    'nothing to load',
    'rolled back',
    '2024-03-27 02:15:00 to 2024-04-02 02:15:00, 858 rows',
    'nothing to load',
    '2024-04-02 02:15:00 to 2024-04-03 13:45:00, 213 rows',
    '1229 rows in the source, 1229 loaded, 1229 different',
  ]);
});
