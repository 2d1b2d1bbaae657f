import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, cpSync, statSync, symlinkSync, watch } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CLI, folderOf, prints, refuses } from '../support/cli.js';
import { openPglite } from '../support/engines/pglite.js';

describe('inputs', () => {
  const names = [
    ...['a.SQL', 'b/[c].hql', 'b/d.yml', 'b/e.txt', 'b/package.json', 'p.json', 'timemacro.config.json'],
    ...['.git/f.sql', 'node_modules/g/h.sql', 'b/node_modules/i.sql'],
  ];
  const { timemacro, file } = folderOf(Object.fromEntries(names.map((name) => [name, '{"a": "$<>"}'])));
  file('timemacro.config.json', { dialect: 'hive' });

  test.each([
    ['.', 'a.SQL b/[c].hql b/d.yml'],
    ['b/ ./b/d.yml', 'b/[c].hql ./b/d.yml'],
    ['**/*.{txt,hql}', 'b/[c].hql b/e.txt'],
    ['b/[c].hql .git/f.sql', 'b/[c].hql .git/f.sql'],
    ['a.SQL p.json timemacro.config.json', 'a.SQL'],
  ])('%s means %s', (paths, files) => {
    expect(timemacro(`check ${paths} --params p.json`).stdout.match(/^[^:]+/gm)).toEqual(files.split(' '));
  });

  test('a glob from another folder leaves out node_modules, and a loop of links finds each file once', () => {
    const { timemacro: inLoop, cwd } = folderOf({ 'a/x.yml': 'x', 'b/y.yml': 'y', 'node_modules/p/z.yml': 'z' });
    symlinkSync('../b', join(cwd, 'a/b'));
    symlinkSync('../a', join(cwd, 'b/a'));
    expect([inLoop('render .'), timemacro(['render', `../${basename(cwd)}/**/*.yml`])]).toEqual([
      prints('x\ny\n'),
      prints('x\ny\n'),
    ]);
  });

  test('a search that finds no files is an error', () => {
    expect(timemacro('check *.ddl')).toEqual(refuses(2, '*.ddl has no template'));
  });
});

test.each([
  ['a.sh', 'echo ${x}', 'a; b'],
  ['a.yaml', 'k: ${x}', 'a #b'],
  ['a.toml', 'k = "${x}"', '"'],
  ['a.properties', 'k=${x}', 'a\nb'],
  ['a.conf', 'k = ${x}', 'a, b'],
  ['a.XML', '${x}<a/>', 'a&b'],
  ['a.json', '{"path": "in/${x}/y"}', '..'],
])('%s is guarded by its extension, in every command', (name, text, value) => {
  const { timemacro } = folderOf({ [name]: text });
  const args = [name, '--param', `x=${value}`, '--dialect', 'postgres'];
  expect(timemacro(['check', ...args]).stdout).toContain('unsafe-text');
  expect(['render', 'explain'].map((command) => timemacro([command, ...args]).status)).toEqual([1, 1]);
  expect(timemacro(['render', ...args, '--guard', 'none']).status).toBe(0);
});

test("a properties file takes what YAML's rules would refuse", () => {
  const { timemacro } = folderOf({ 'a.properties': 'password=${pw}\nfiles=${glob}' });
  expect(timemacro('render a.properties --param pw=p#ss --param glob=*.csv')).toEqual(
    prints('password=p#ss\nfiles=*.csv'),
  );
});

test("a config's dialect is for SQL and for -e, and not for a program", () => {
  const { timemacro } = folderOf({
    'timemacro.config.json': { dialect: 'postgres', params: { who: "O'Neil" } },
    'job.py': 'print("${who}")',
    'query.txt': "select '${who}'",
  });
  expect(timemacro('render job.py query.txt')).toEqual(prints(`print("O'Neil")\nselect 'O''Neil'\n`));
  expect(timemacro(['render', '-e', "who = '${who}'"])).toEqual(prints("who = 'O''Neil'\n"));
});

test('--define takes a bare date format only for a parameter that the config defines as a date', () => {
  const { timemacro } = folderOf({ 'timemacro.config.json': { timeZone: 'UTC', define: { day: 'yyyy-mm-dd-1' } } });
  const run = (pair: string) => timemacro(['render', '-e', '${day}', '--at', '2024-03-01', '--define', pair]);
  expect(run('day=yyyy-mm-dd-2')).toEqual(prints('2024-02-28\n'));
  expect(run('month=yyyymm-1').stderr).toContain("For a date, write 'month=$<yyyymm-1>'.");
});

test("--define keeps the type and the rules of the config's definition", () => {
  const define = { day: 'yyyymmdd-1', n: { type: 'integer', max: 9 }, paid: { type: 'sql', value: 'true' } };
  const { timemacro } = folderOf({ 'timemacro.config.json': { timeZone: 'UTC', dialect: 'postgres', define } });
  const run = (...pairs: string[]) =>
    timemacro([
      'render',
      '-e',
      'select ${day}, ${n} where ${paid}',
      '--at',
      '2024-03-01',
      ...pairs.flatMap((pair) => ['--define', pair]),
    ]);
  expect(run('day=2024-01-05', 'n=$<dateformat(M)>', 'paid=total > 0')).toEqual(
    prints('select 20240105, 3 where total > 0\n'),
  );
  expect(run('day=$<yyyy-mm-dd-2>', 'n=1').stdout).toBe('select 20240228, 1 where true\n');
  expect(run('n=10').stderr).toContain('must be at most 9');
  expect(run('n=1', 'dya=$<yyyymmdd>').stderr).toContain('Did you mean "day"?');
});

test("--define takes DataWorks' own list of parameters", () => {
  const args = [
    'render',
    '-e',
    '${bizdate} ${b}',
    '--flavor',
    'dataworks',
    '--at',
    '2024-03-01 09:00',
    '--zone',
    'UTC',
  ];
  expect(folderOf().timemacro([...args, '--define', 'bizdate=$bizdate b=$[hh24]'])).toEqual(prints('20240229 09\n'));
});

test('a JSON file refuses a window bound in the hour that repeats when daylight saving time ends', () => {
  const { timemacro } = folderOf({ 'a.json': { from: '$<window.start>' } });
  const args = ['render', 'a.json', '--schedule', '0 * * * *', '--zone', 'Europe/Berlin', '--at'];
  expect(timemacro([...args, '2024-10-27T02:00+01:00'])).toEqual(refuses(1, 'daylight saving repeats'));
  expect(timemacro([...args, '2024-10-27T05:00+01:00']).stdout).toContain('2024-10-27 04:00:00');
});

test('check prints annotations for GitHub, from the root of the checkout', () => {
  const { timemacro, cwd } = folderOf({ 'a,b.yml': '\n $<dateformat(%Y)>' });
  const { status, stdout } = timemacro('check . --format github', { env: { GITHUB_WORKSPACE: dirname(cwd) } });
  expect(status).toBe(1);
  expect(stdout).toMatch(/^::error file=project-\w+\/a%2Cb.yml,line=2,col=2,title=pattern::[^%]*%25.*\n$/);
});

describe('render --out', () => {
  const FILES = { 'a.yml': 'a: ${x}', 'bin/b.sh': 'echo ${x}\r\n', 'out/a.yml': 'old', 'out/mine.txt': 'mine' };

  test('writes each file under its own path, and can be run again', () => {
    const { timemacro, contents, cwd } = folderOf(FILES);
    chmodSync(join(cwd, 'bin/b.sh'), 0o700);
    for (const x of [1, 2]) expect(timemacro(`render . --out out --param x=${x}`)).toEqual(prints(''));
    expect(contents('out')).toEqual({ 'a.yml': 'a: 2', bin: null, 'bin/b.sh': 'echo 2\r\n', 'mine.txt': 'mine' });
    expect(statSync(join(cwd, 'out/bin/b.sh')).mode & 0o777).toBe(0o700);
  });

  test.each([
    ['a faulty template', { 'z.yml': '${gone}' }, '. --out out', 1, 'z.yml'],
    ['a file where a folder must go', { 'z/z.yml': '', 'out/z': '' }, '. --out out', 2, 'left as it was'],
    ['a folder where a file must go', { 'z.yml': '', 'out/z.yml/a': '' }, '. --out out', 2, 'not a file'],
    ['its own input', {}, 'a.yml --out .', 2, 'overwrite'],
    ['another input', {}, 'a.yml out/a.yml --out out', 2, 'overwrite'],
    ['the current folder', {}, '. --out .', 2, 'outside --out'],
    ['a range', {}, '. --out out --from 2024-01-01 --to 2024-01-02 --every day', 2, 'not both'],
    ['text without a path', {}, '-e x --out new', 2, 'no path'],
    ['an input from above', { '../above.yml': '' }, '../above.yml --out new', 2, 'outside the current folder'],
  ])('changes nothing for %s', (_, more, line, status, message) => {
    const { timemacro, contents } = folderOf({ ...FILES, ...more });
    const before = contents();
    expect(timemacro(`render ${line} --param x=1`)).toEqual(refuses(status, message));
    expect(contents()).toEqual(before);
  });

  test("a file takes its source's permissions each time", () => {
    const { timemacro, cwd } = folderOf(FILES);
    chmodSync(join(cwd, 'a.yml'), 0o600);
    timemacro('render . --out out --param x=1');
    expect(statSync(join(cwd, 'out/a.yml')).mode & 0o777).toBe(0o600);
  });

  test('a secret is for the owner alone, the umask holds, and a replaced file gains no permission', () => {
    const files = { 'a.yml': 'k: ${token}', 'b.json': '{"k": "${url}"}', 'c.yml': 'k: 1', 'd.yml': 'k: 1' };
    const { timemacro, cwd, file } = folderOf(files);
    for (const name of Object.keys(files)) chmodSync(join(cwd, name), 0o666);
    chmodSync(join(cwd, file('out/d.yml', 'old')), 0o640);
    const umask = process.umask(0o022);
    timemacro('render . --out out --param token=t --param url=pg://etl:hunter2@db');
    process.umask(umask);
    const modes = Object.keys(files).map((name) => statSync(join(cwd, 'out', name)).mode & 0o777);
    expect(modes).toEqual([0o600, 0o600, 0o644, 0o640]);
  });

  test.each(['SIGTERM', 'SIGKILL'] as const)(
    '%s part-way through 1,500 files leaves none missing or partial',
    async (signal) => {
      const names = Array.from({ length: 1_500 }, (_, index) => `${index}.yml`);
      const textOf = (x: string) => `k: ${x}\n${'# filler\n'.repeat(200)}`;
      const { timemacro, contents, cwd } = folderOf(Object.fromEntries(names.map((name) => [name, textOf('${x}')])));
      timemacro('render . --out out --param x=old');
      const watcher = watch(join(cwd, 'out'));
      const child = spawn(process.execPath, [CLI, ...'render . --out out --param x=new'.split(' ')], { cwd });
      // Once the first file has been replaced.
      watcher.on('change', (_, name) => name === '0.yml' && child.kill(signal));
      // On a busy machine, the command may finish before the signal arrives.
      const [status, endedBy = signal] = (await once(child, 'exit')).map((each) => each ?? undefined);
      watcher.close();
      const written = contents('out');
      const states = new Set(names.map((name) => ['old', 'new'].find((x) => written[name] === textOf(x))));
      expect(status ?? 0).toBe(0);
      expect([endedBy, states.has(undefined), signal === 'SIGTERM' && states.has('old')]).toEqual([
        signal,
        false,
        false,
      ]);
      // The next run removes the temporary files that a killed process left. The one other file is the marker.
      if (signal === 'SIGKILL') timemacro('render . --out out --param x=new');
      expect(Object.keys(contents('out'))).toHaveLength(names.length + 1);
    },
  );

  test('does not overwrite an input through a link', () => {
    const { timemacro, cwd } = folderOf(FILES);
    symlinkSync(cwd, join(cwd, 'link'));
    expect(timemacro('render a.yml --out link --param x=1')).toEqual(refuses(2, 'overwrite'));
  });
});

describe('a schedule', () => {
  const { timemacro } = folderOf({
    'timemacro.config.json': {
      timeZone: 'Europe/Berlin',
      schedule: '30 2 * * *',
      overrides: { 'h.*': { schedule: '@hourly' } },
    },
    'd.yml': '$<dateformat(dd, from(window.start))>',
    'h.yml': '',
  });
  const RANGE = '--from 2024-03-31 --to 2024-04-01';

  test('runs prints each run with its window, across a clock change', () => {
    expect(timemacro(`runs ${RANGE}`).stdout.split('\n')).toEqual([
      'Run                        Window from                Up to',
      '2024-03-31T03:00:00+02:00  2024-03-30T02:30:00+01:00  2024-03-31T03:00:00+02:00',
      '2024-04-01T02:30:00+02:00  2024-03-31T03:00:00+02:00  2024-04-01T02:30:00+02:00',
      '',
    ]);
  });

  test("runs prints JSON Lines, by a file's own schedule", () => {
    const lines = timemacro(`runs h.yml ${RANGE} --json --order newest`).stdout.trimEnd().split('\n');
    const at = '2024-04-01T23:00:00+02:00';
    expect([lines.length, JSON.parse(lines[0] ?? '')]).toEqual([
      47,
      { at, window: { start: '2024-04-01T22:00:00+02:00', end: at } },
    ]);
  });

  test('render takes its runs, but not for files whose schedules differ', () => {
    expect(timemacro(`render d.yml ${RANGE}`)).toEqual(prints('30\n31\n'));
    expect(timemacro(`render . ${RANGE}`)).toEqual(refuses(2, 'differ in schedule'));
  });

  test('a window needs the planned time, which may be now', () => {
    expect(timemacro('render d.yml')).toEqual(refuses(1, '--at now'));
    expect(timemacro('render d.yml --at now').stdout).toMatch(/^\d\d$/);
  });
});

test("0.2.0's example project passes check, renders, and runs on PostgreSQL", async () => {
  const { timemacro, contents, cwd } = folderOf();
  cpSync('test/stored/example-1', cwd, { recursive: true });
  expect(timemacro('check .')).toMatchObject({ status: 0, stdout: '' });

  const db = await openPglite();
  await db.exec(`create schema shop; create table shop.orders (id int, buyer text, placed_at timestamp);
    insert into shop.orders values (1, 'Bo', '2024-03-29 02:29'), (2, 'Bo', '2024-03-29 02:30'),
      (3, 'O''Neil', '2024-04-01 01:15'), (4, 'O''Neil', '2024-04-01 02:30')`);
  const select = async (sql?: string | null) => (await db.query<object>(sql ?? '')).rows.flatMap(Object.values);
  const build = (flags = '') => {
    expect(timemacro(`render . --out build --at 2024-04-01T02:30${flags}`)).toEqual(prints(''));
    return contents('build');
  };

  const built = build();
  const { reader, writer } = JSON.parse(built['jobs/export.json'] ?? '');
  expect(await select(built['sql/orders.sql'])).toEqual([2, 3]);
  expect(await select(built['sql/hourly/count.sql'])).toEqual([1]);
  expect([await select(reader.querySql), writer.path]).toEqual([[3, 4], '/lake/shop/orders/dt=2024-04-01']);
  expect(await select(build(" --param buyer=O'Neil")['sql/orders.sql'])).toEqual([3]);
  await db.close();
});

test.each(['check', 'render', 'explain', 'simulate'])('%s refuses a near miss that no input reads', (command) => {
  const { timemacro } = folderOf({
    'timemacro.config.json': { timeZone: 'UTC', schedule: '0 0 1 * *', define: { day: 'yyyymmdd-1' } },
    'a.yml': 'k: d${day}',
    'b.yml': 'k: d${day}',
    'c.yml': 'k: ${days}',
  });
  const { status, stdout, stderr } = timemacro(`${command} a.yml b.yml --param days=7`);
  expect([status, (stdout + stderr).match(/Did you mean "day"/g)?.length]).toEqual([1, 1]);
  expect(timemacro(`${command} . --param days=7`).status).toBe(0);
});
