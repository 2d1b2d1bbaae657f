// One project, for code and the command alike.
import { cpSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { backfill, render } from 'timemacro';
import { loadProject } from 'timemacro/project';
import { describe, expect, test } from 'vitest';
import { folderOf, prints, refuses } from '../support/cli.js';
import { errorOf } from '../support/run.js';

const CONFIG = 'timemacro.config.json';

describe('the example', async () => {
  const { timemacro, cwd, file } = folderOf();
  cpSync('examples/project', cwd, { recursive: true });
  const env = { WAREHOUSE_PASSWORD: 'hunter2&' };
  const project = await loadProject(cwd, { profile: 'prod', env });
  const clock = '2024-04-01T02:30:00+02:00';

  test('has three jobs, and its shared query is not counted as a job', () => {
    expect(project.files).toEqual(['jobs/export.json', 'sql/daily_sales.sql', 'sql/hourly/order_count.sql']);
  });

  test.each(project.files)('code and the command give the same for %s', (name) => {
    const command = (flags = '') => timemacro(`render ${name} --profile prod --at ${clock}${flags}`, { env }).stdout;
    expect([command(), JSON.parse(command(' --json --bind'))]).toEqual([
      project.render(name, { clock }),
      { file: name, at: clock, window: expect.any(Object), ...project.bind(name, { clock }) },
    ]);
  });

  test("no secret is in its options, a run's JSON or any message", () => {
    const [run] = backfill({ ...project.options('jobs/export.json'), from: clock, to: clock });
    const told = [
      JSON.stringify(run),
      ...['explain .', 'check .', 'simulate .', 'render jobs -e ${gone}'].flatMap((line) =>
        Object.values(timemacro(`${line} --profile prod --at ${clock}`, { env })),
      ),
    ];
    expect(told.join()).not.toContain('hunter');
    expect(project.render('jobs/export.json', JSON.parse(JSON.stringify(run)))).toContain('hunter2%26@');
  });

  test('code and the command report the same errors, also in a file that is only included', async () => {
    file('_shared/paid_orders.sql', 'select * from t\nwhere dt = $<yyyy-mm-dd>');
    const faults = (await loadProject(cwd, { profile: 'dev', env: {} }))
      .check()
      .map(({ file: name, line, code }) => ({ file: name, line, code }));
    const fault = { file: '_shared/paid_orders.sql', line: 2, code: 'unsafe-sql' };
    expect(faults).toEqual([fault]);
    for (const path of ['.', '_shared/paid_orders.sql'])
      expect(JSON.parse(timemacro(`check ${path} --profile dev --json`).stdout)).toMatchObject([fault]);
  });
});

describe('layers', () => {
  const { timemacro, cwd } = folderOf({
    [CONFIG]: {
      params: { a: 'base', b: 'base', c: 'base', token: 'hunter2' },
      define: { d: { type: 'text', value: 'base', fromEnv: 'D' }, r: { list: true, optional: true } },
      overrides: { 'x.yml': { params: { b: 'override' } } },
      profiles: {
        prod: { params: { b: 'prod' }, define: { a: { type: 'text', value: 'prod' }, c: { fromEnv: 'C' } } },
      },
    },
    'x.yml': '${a}-${b}-${c}-${d}',
  });

  test.each([
    ['', {}, 'base-override-base-base'],
    ['', { C: 'env', D: '${a}' }, 'base-override-base-${a}'],
    [' --profile PROD', { C: 'env', D: '' }, 'prod-override-env-base'],
    [' --profile prod --param c=flag --define d=flag', { C: 'env', D: 'env' }, 'prod-override-flag-flag'],
  ])('render%s with %j', (flags, env, text) => {
    expect(timemacro(`render x.yml${flags}`, { env })).toEqual(prints(text));
  });

  test('options never give a default in place of what the environment has', async () => {
    const options = (await loadProject(cwd, { env: { D: 'env' } })).options('x.yml');
    expect([errorOf(() => render('${d}', options)).code, JSON.stringify(options).includes('hunter2')]).toEqual([
      'unknown-name',
      false,
    ]);
  });

  test('an unknown profile or file is an error', async () => {
    expect(timemacro('render x.yml --profile prd')).toEqual(refuses(2, 'Did you mean "prod"?'));
    await expect(loadProject(cwd, { profile: 'prd' })).rejects.toMatchObject({ name: 'MacroError', code: 'options' });
    const project = await loadProject(cwd);
    expect(errorOf(() => project.options('y.yml')).message).toContain('Cannot read y.yml');
  });

  test('a repeated --param is a list, or an error', () => {
    expect(timemacro('render -e ${r} --param r=eu --param r=uk')).toEqual(prints('eu,uk\n'));
    expect(timemacro('render -e ${a} --param a=eu --param a=uk')).toEqual(refuses(2, 'more than once'));
  });
});

describe('an override', () => {
  const rendered = (overrides: string, path: string) =>
    folderOf({ [CONFIG]: `{"params": {"a": "base"}, "overrides": {${overrides}}}`, [path]: '${a}' }).timemacro([
      'render',
      path,
    ]);
  const gives = (glob: string, a = 'own') => `${JSON.stringify(glob)}: {"params": {"a": "${a}"}}`;

  test.each([
    [gives('jobs (old)/**'), 'jobs (old)/a.yml'],
    [gives('sql\\hourly\\**'), 'sql/hourly/a.yml'],
    [gives('[old]'), '[old]/a.yml'],
    [`${gives('*.yml', 'earlier')}, ${gives('2024')}`, '2024/a.yml'],
  ])('%s holds for %s', (overrides, path) => {
    expect(rendered(overrides, path)).toEqual(prints('own'));
  });

  test.each(['sql/huorly/**', 'hourly/**'])('%s matches no file', (glob) => {
    expect(rendered(gives(glob), 'sql/hourly/a.yml')).toEqual(
      refuses(2, 'matches no file. Did you mean "sql/hourly/**"?'),
    );
  });
});

describe('an include', () => {
  const outside = folderOf({ 'secret.txt': 'hunter2' }).cwd;
  const { timemacro, cwd } = folderOf({
    [`p/${CONFIG}`]: {},
    'beside.txt': 'hunter2',
    'p/a.txt': '\ufeffa\r\n',
    'p/_alone.yml': 'alone',
    'p/bad.txt': Buffer.from([0xff]),
  });
  symlinkSync(outside, join(cwd, 'p/folder'));
  symlinkSync(join(outside, 'secret.txt'), join(cwd, 'p/link.txt'));
  symlinkSync('a.txt', join(cwd, 'p/inside.txt'));
  const including = (name: string) => timemacro(['render', '-e', `[$<include '${name}'>]`, '--config', `p/${CONFIG}`]);

  test.each([
    '../beside.txt',
    '..\\beside.txt',
    'folder/secret.txt',
    'link.txt',
    `${outside}/secret.txt`,
    'folder',
    'bad.txt',
  ])('of %s is refused', (name) => {
    expect(including(name)).toEqual({ status: 1, stdout: '', stderr: expect.not.stringContaining('hunter2') });
  });

  test('may follow a link that stays in the folder', () => {
    expect(including('inside.txt')).toEqual(prints('[a]\n'));
  });

  test('a file that starts with _ and that nobody includes is no job', async () => {
    expect((await loadProject(join(cwd, 'p'))).files).toEqual([]);
  });
});

describe('check', () => {
  test('lists the files that it skipped, and continues after a file that is not text', () => {
    const files = {
      'a.q': "select '${day}', '${job.id}'",
      'b.sql': Buffer.from([0xff]),
      'c.sql': '$<dateformat(YYYY)>',
      'd.py': '',
      'e.py': '',
      'f.txt': '',
    };
    expect(folderOf(files).timemacro('check . --dialect hive')).toEqual({
      status: 1,
      stdout: expect.stringMatching(/^b.sql:1:1: .*not UTF-8.*\nc.sql:1:1: pattern.*\n$/),
      stderr: 'Checked 2 files. Passed over 2 .py and 1 .txt. Not tried, having no value or definition: day, job.id.\n',
    });
  });

  test.each([
    ['$<window.start>', {}, 1],
    ['$<dates(yyyyMMdd,window,DAY)>', {}, 1],
    ['$<window.start>', { window: {} }, 0],
    ['$<window.start>', { schedule: '@daily' }, 0],
  ])('of %s with %j exits %i', (text, config, status) => {
    expect(folderOf({ [CONFIG]: config }).timemacro(`check -e ${text}`).status).toBe(status);
  });

  test("hints name flags, and not the library's options", () => {
    const { stdout } = folderOf({ 'a.sh': 'cd ${HOME}; echo {{ ds }}' }).timemacro('check a.sh --param a=1');
    expect([stdout.match(/--keep-unknown/g)?.length, /params|onUnknown/.test(stdout)]).toEqual([2, false]);
  });
});

test('render --json gives a line for each file and run', () => {
  const { timemacro } = folderOf({ 'a.sql': "select 1 where k = '${k}' and dt = '$<mmdd>'", 'b.yml': 'k: ${k}' });
  const { stdout } = timemacro(
    'render . --json --bind --dialect postgres --param k=v --zone +08:00 --from 2024-01-01 --to 2024-01-02 --every day',
  );
  const window = { start: '2024-01-01T00:00:00+08:00', end: '2024-01-02T00:00:00+08:00' };
  expect(
    stdout
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line))
      .slice(2),
  ).toEqual([
    {
      file: 'a.sql',
      at: '2024-01-02T00:00:00+08:00',
      window,
      text: "select 1 where k = $1 and dt = '0102'",
      values: ['v'],
    },
    { file: 'b.yml', at: '2024-01-02T00:00:00+08:00', window, text: 'k: v', values: [] },
  ]);
});

test('options leaves out a URL with a password, and an object with a secret member', async () => {
  const url = 'pg://etl:hunter2@db';
  const { cwd } = folderOf({
    [CONFIG]: {
      params: { url, db: { k: 'hunter2' }, lake: 's3://lake' },
      define: { 'db.k': { secret: true }, replica: { type: 'text', value: url } },
    },
  });
  expect((await loadProject(cwd)).options()).toEqual({
    params: { lake: 's3://lake' },
    define: { 'db.k': { secret: true }, replica: { type: 'text' } },
  });
});

test('the error for an unset fromEnv names the variable', () => {
  const { timemacro } = folderOf({ [CONFIG]: { define: { login: { fromEnv: 'SHOP_LOGIN' } } } });
  expect(timemacro('render -e ${login}')).toEqual(refuses(1, 'Set the environment variable SHOP_LOGIN'));
});

test("in a job that has define, the config's own params may replace a built-in or a date format", async () => {
  const params = { yyyymmdd: '19990101', cyctime: 'then', workname: 'pg://etl:hunter2@db', lake: 'x' };
  const { cwd } = folderOf({
    [CONFIG]: { params, overrides: { 'a.yml': { define: { day: 'yyyymmdd' }, params: { window: { start: 'w' } } } } },
    'a.yml': 'k: d$<yyyymmdd> $<cyctime> $<window.start>',
  });
  const project = await loadProject(cwd);
  expect(project.render('a.yml')).toBe('k: d19990101 then w');
  // The value of `workname` is left out as a secret, so its definition is left out too.
  expect(Object.keys(project.options('a.yml').define ?? {})).toEqual(['day', 'yyyymmdd', 'cyctime', 'window.start']);
  expect(project.options().define).toBeUndefined();
});

test("a call's undefined since is refused, and does not fall back to the config's", async () => {
  const { cwd } = folderOf({
    [CONFIG]: { timeZone: 'UTC', window: { since: '2024-01-01' } },
    'a.txt': '$<window.start>',
  });
  const project = await loadProject(cwd);
  expect(() => project.render('a.txt', { clock: '2024-03-01', window: { since: undefined } })).toThrow(/since/);
});
