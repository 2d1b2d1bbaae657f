// Which files of a real folder are jobs, which config they get, and what is left out of a run.
import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { loadProject } from 'timemacro/project';
import { describe, expect, onTestFinished, test } from 'vitest';
import { CLI, folderOf, prints, refuses } from '../support/cli.js';

const CONFIG = 'timemacro.config.json';
const MARKER = '.timemacro-out';

function runIn(cwd: string, line: string, { cli = CLI, ...user }: { cli?: string; uid?: number; gid?: number } = {}) {
  const settings = { cwd, encoding: 'utf8', ...user } as const;
  const { status, stdout, stderr } = spawnSync(process.execPath, [cli, ...line.split(' ')], settings);
  return { status, stdout, stderr };
}

describe('the folder of --out', () => {
  test.each([
    ['is new', {}],
    ['has only a .gitkeep', { 'build/.gitkeep': '' }],
  ])('is passed over later if it %s', async (_, more) => {
    const { timemacro, cwd } = folderOf({ 'jobs/a.yml': 'k: ${x}', ...more });
    expect(timemacro('render . --out build --param x=old')).toEqual(prints(''));
    for (const paths of ['.', '**/*.yml', 'build jobs'])
      expect(timemacro(`render ${paths} --param x=new`)).toEqual(prints('k: new'));
    expect((await loadProject(cwd)).files).toEqual(['jobs/a.yml']);
    expect(timemacro('render build')).toEqual(refuses(2, MARKER));
  });

  test('is not marked if it has files of its own', () => {
    const { timemacro, contents } = folderOf({ 'a.yml': 'a', 'jobs/b.yml': 'b' });
    timemacro('render a.yml --out jobs');
    expect(contents('jobs')).toEqual({ 'a.yml': 'a', 'b.yml': 'b' });
  });

  test('may not replace an included file', () => {
    const { timemacro, contents } = folderOf({ 'a.yml': "$<include 'parts/a.yml'>", 'parts/a.yml': 'k: ${x}' });
    expect(timemacro('render a.yml --out parts --param x=1')).toEqual(refuses(2, 'overwrite the input parts/a.yml'));
    expect(contents('parts')).toEqual({ 'a.yml': 'k: ${x}' });
  });
});

describe('a _ file that nothing includes', () => {
  const { timemacro } = folderOf({ 'a.yml': "$<include '_used.yml'>", '_used.yml': 'a', '_shared/x.yml': 'x' });

  test.each([
    ['.', 'a'],
    ['a.yml _shared/x.yml', 'a'],
    ['a.yml _shared', 'a'],
    ['_shared/x.yml', 'x'],
  ])('is a job only as the sole operand: render %s', (paths, text) => {
    expect(timemacro(`render ${paths}`)).toEqual(prints(text));
  });

  test('is listed by check, and is checked as the sole operand', () => {
    expect(timemacro('check .')).toEqual({ ...prints(''), stderr: 'Checked 1 file. No job includes _shared/x.yml.\n' });
    expect(timemacro('check _shared/x.yml').stderr).toBe('Checked 1 file.\n');
  });

  test('does not make a render of nothing succeed', () => {
    expect(timemacro('render _used.yml _shared/x.yml')).toEqual(refuses(2, 'start with _'));
  });
});

describe('an empty window', () => {
  const FILES = {
    [CONFIG]: {
      timeZone: 'UTC',
      schedule: '@hourly',
      overrides: { daily: { window: { align: 'DAY' } } },
    },
    'daily/clear.yml': 'clear',
    'daily/load.yml': 'd$<dateformat(dd, from(window.start))>',
    'hourly.yml': 'h$<dateformat(HH, from(window.start))>',
  };
  const stderr = expect.stringContaining('Skipped daily/clear.yml and daily/load.yml.');

  test('leaves out the files that share it, and exits 3 only if nothing is left', () => {
    const { timemacro } = folderOf(FILES);
    expect(timemacro('render . --at 2024-03-02T05:00')).toEqual({ status: 0, stdout: 'h04\n', stderr });
    expect(timemacro('render daily --at 2024-03-02T05:00')).toEqual({ status: 3, stdout: '', stderr });
  });

  test.each([
    ['.', 0, 'h04'],
    ['daily', 3, 'h23'],
  ])('removes their old output: render %s', (path, status, hourly) => {
    const { timemacro, contents } = folderOf(FILES);
    timemacro('render . --out build --at 2024-03-02T00:00');
    expect(contents('build')).toMatchObject({ 'daily/clear.yml': 'clear', 'daily/load.yml': 'd01' });
    expect(timemacro(`render ${path} --out build --at 2024-03-02T05:00`)).toEqual({ status, stdout: '', stderr });
    expect(contents('build')).toEqual({ [MARKER]: '', daily: null, 'hourly.yml': hourly });
  });

  test("does not hide another file's fault", () => {
    const { timemacro } = folderOf({ ...FILES, 'z.yml': '${gone}' });
    expect(timemacro('render . --at 2024-03-02T05:00')).toEqual(refuses(1, 'gone'));
  });

  test('never removes an input', () => {
    const { timemacro, contents } = folderOf(FILES);
    expect(timemacro('render daily/load.yml --out . --at 2024-03-02T05:00')).toEqual(refuses(2, 'overwrite'));
    expect(contents('daily')['load.yml']).toBe(FILES['daily/load.yml']);
  });
});

describe('what cannot be read', () => {
  test.skipIf(process.platform === 'win32')('a subfolder is an error, unless it is hidden or not asked for', () => {
    // Root can read anything, so the command runs as `nobody`, from a copy that this user can reach.
    const home = mkdtempSync(join(tmpdir(), 'timemacro-user-'));
    const cwd = join(home, 'project');
    const files = { [CONFIG]: { overrides: { open: {} } }, 'open/a.yml': 'a', 'open/.cache/b': '', 'shut/c.yml': 'c' };
    cpSync(folderOf(files).cwd, cwd, { recursive: true });
    cpSync(dirname(CLI), join(home, 'dist'), { recursive: true });
    for (const path of ['package.json', ...['picomatch', 'tinyglobby', 'fdir'].map((name) => `node_modules/${name}`)])
      cpSync(path, join(home, path), { recursive: true, dereference: true });
    const shut = ['shut', 'open/.cache'].map((path) => join(cwd, path));
    onTestFinished(() => {
      for (const path of shut) chmodSync(path, 0o755);
      rmSync(home, { recursive: true });
    });
    for (const path of [home, cwd]) chmodSync(path, 0o755);
    for (const path of shut) chmodSync(path, 0);
    const user = { cli: join(home, 'dist/cli.js'), ...(process.getuid?.() === 0 && { uid: 65534, gid: 65534 }) };
    for (const line of ['render .', 'check .', 'render **/*.yml', 'render shut'])
      expect(runIn(cwd, line, user)).toEqual(refuses(2, 'Cannot read shut, which may hold jobs. Allow'));
    expect(runIn(cwd, 'render open', user)).toEqual(prints('a'));
  });

  test("a dangling link is an error, unless it is hidden, as an editor's lock is", async () => {
    const { timemacro, cwd } = folderOf({ 'a.yml': 'a' });
    symlinkSync('gone', join(cwd, '.#a.yml'));
    expect(timemacro('render .')).toEqual(prints('a'));
    symlinkSync('gone', join(cwd, 'b.yml'));
    expect(timemacro('render .')).toEqual(refuses(2, 'Cannot read b.yml, which may hold jobs. It is a broken link'));
    await expect(loadProject(cwd)).rejects.toThrow('b.yml');
  });

  test('a dangling link to the config is an error', () => {
    const { timemacro, cwd } = folderOf();
    symlinkSync('gone', join(cwd, CONFIG));
    expect(timemacro('render -e x')).toEqual(refuses(2, `Cannot read ${CONFIG}`));
  });
});

describe('a project with subfolders', () => {
  const { timemacro, cwd } = folderOf({
    [`etl/${CONFIG}`]: {
      dialect: 'postgres',
      profiles: { prod: { params: { who: "O'Neil", n: 1 } } },
      overrides: { 'sql/hourly/**': { params: { n: 2 } } },
    },
    'etl/_who.sql': "'${who}'",
    'etl/sql/hourly/a.sql': "select ${n}, $<include '../../_who.sql'>",
    'etl/sql/sql/hourly/b.sql': 'select ${n}',
  });

  test("a subfolder uses the nearest config, whose globs start at the config's folder", () => {
    expect(runIn(join(cwd, 'etl/sql'), 'render . --profile prod')).toEqual(prints("select 2, 'O''Neil'\nselect 1\n"));
  });

  test.each(['a.sql', 'unsaved.sql'])("--stdin-filename gives %s's config, kind, overrides and includes", (name) => {
    const flags = `- --profile prod --stdin-filename etl/sql/hourly/${name}`;
    const input = "${n} + 1, $<include '../../_who.sql'>";
    expect(timemacro(`render ${flags}`, { input })).toEqual(prints("2 + 1, 'O''Neil'"));
    expect(timemacro(`check ${flags}`, { input: '\n${woh}' }).stdout).toContain(`etl/sql/hourly/${name}:2:1: unknown`);
  });

  test('--stdin-filename needs standard input', () => {
    expect(timemacro('render -e x --stdin-filename a.sql')).toEqual(refuses(2, 'give - too'));
  });
});

test('render --json gives the window, where there is one', () => {
  const { timemacro } = folderOf({
    [CONFIG]: { timeZone: '+08:00', overrides: { 'a.yml': { schedule: '@daily' } } },
    'a.yml': 'a',
    'b.yml': 'b',
  });
  const windowsOf = (line: string) =>
    timemacro(`render ${line} --json`)
      .stdout.trimEnd()
      .split('\n')
      .map((each) => JSON.parse(each).window);
  const window = { start: '2024-03-01T00:00:00+08:00', end: '2024-03-02T00:00:00+08:00' };
  expect(windowsOf('. --at 2024-03-02T00:00')).toEqual([window, undefined]);
  expect(windowsOf('a.yml --from 2024-03-02 --to 2024-03-02')).toEqual([window]);
  expect(windowsOf('b.yml --since 2024-03-01T00:00:00.000123 --at 2024-03-02T00:00:00.000456')).toEqual([
    { start: '2024-03-01T00:00:00.000123+08:00', end: '2024-03-02T00:00:00.000456+08:00' },
  ]);
});

test.each([
  ['"holidays": ["2024-01-01",\n"2024-02-30"]', 'days.json:4:2: "2024-02-30"'],
  ['"weekend": [0, 6]', "days.json:3:2: The calendar's weekend"],
  ['"holiday": []', 'days.json:3:2: A calendar has no "holiday"'],
])('a calendar file with %s gives the file and line', (entry, message) => {
  const { timemacro } = folderOf({ 'days.json': `{\n"workdays": [],\n${entry}}` });
  expect(timemacro('render -e x --calendar days.json')).toEqual(refuses(2, message));
});

test('--params keeps the digits of 3.10', () => {
  expect(folderOf({ 'p.json': '{"v": 3.10}' }).timemacro('render -e ${v} --params p.json')).toEqual(prints('3.10\n'));
});

test('--json gives the time of the run that a bare date stands for', () => {
  const { stdout } = folderOf({}).timemacro([
    'render',
    '-e',
    'x',
    '--zone=UTC',
    '--schedule=0 2 * * *',
    '--at=2024-03-08',
    '--json',
  ]);
  expect(JSON.parse(stdout).at).toBe('2024-03-08T02:00:00Z');
});

test('a JSON job gets 0.50 as that number', () => {
  const { timemacro } = folderOf({ 'p.json': '{"v": 0.50}', 'job.json': '{"v": "${v}"}' });
  expect(timemacro('render job.json --params p.json')).toEqual(prints('{\n  "v": 0.50\n}\n'));
});

test("a config's param days, which another file may read, is not taken for the defined day", () => {
  const { timemacro } = folderOf({
    [CONFIG]: { timeZone: 'UTC', dialect: 'postgres', params: { days: 7 }, define: { day: 'yyyy-mm-dd-1' } },
    'one.sql': "select '${day}'",
  });
  expect(timemacro('render one.sql --at 2024-03-02')).toEqual(prints("select '2024-03-01'"));
});
