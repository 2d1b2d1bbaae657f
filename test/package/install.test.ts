import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { openDrivers } from '../support/drivers.js';
import { blocksOf, toScript } from '../support/markdown.js';

const scratch = mkdtempSync(join(tmpdir(), 'timemacro-'));
afterAll(() => rmSync(scratch, { recursive: true }));

const run = (cwd: string, command: string, ...args: string[]) =>
  execFileSync(command, args, { cwd, encoding: 'utf8', stdio: 'pipe' });

function tarball(): string {
  return join(scratch, run('.', 'npm', 'pack', '--silent', '--pack-destination', scratch).trim());
}

/** A repository of the working tree as it stands, with no build in it. */
function gitUrl(): string {
  const repository = mkdtempSync(join(scratch, 'repository-'));
  for (const path of run('.', 'git', 'ls-files', '--cached', '--others', '--exclude-standard').trim().split('\n')) {
    cpSync(path, join(repository, path));
  }
  run(repository, 'git', 'init');
  run(repository, 'git', 'add', '.');
  run(repository, 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.invalid', 'commit', '-m', 'Snapshot');
  return `git+${pathToFileURL(repository)}#${run(repository, 'git', 'rev-parse', 'HEAD').trim()}`;
}

const BOTH_BUILDS = `
  import { createRequire } from 'node:module';
  import * as esm from 'timemacro';
  const cjs = createRequire(import.meta.url)('timemacro');
  for (const [a, b] of [[esm, cjs], [cjs, esm]]) {
    const params = { day: b.compile('$<yyyymmdd-1>'), table: b.identifier('t'), order: b.raw('1 desc'), bad: b.compile('\${gone}') };
    const options = { clock: b.fixedClock('2017-10-16'), timeZone: 'Asia/Shanghai', dialect: 'postgres', params };
    console.log(a.render === b.render, a.renderSql('select \${day} from \${table} order by \${order}', options));
    try { a.render('\${bad}', options); } catch (error) { console.log(error instanceof b.MacroError, error.code); }
  }
  for (const editor of [await import('timemacro/editor'), createRequire(import.meta.url)('timemacro/editor')]) {
    const params = { day: cjs.compile('$<yyyymmdd-1>') };
    console.log(editor.analyze('\${day}', { clock: '2017-10-16', timeZone: 'UTC', params }).macros[0].value);
  }
  for (const { loadProject } of [await import('timemacro/project'), createRequire(import.meta.url)('timemacro/project')]) {
    const project = await loadProject('.', { config: 'config.mjs' });
    console.log(project.render('day.yml', { clock: esm.fixedClock('2017-10-16'), params: { day: cjs.compile('$<yyyymmdd-1>') } }));
  }`;

const PNPM = ['npx', '--yes', 'pnpm@10'];

/** The README's routes. */
describe.each<[string, () => string[]]>([
  ['a tarball, by npm without scripts', () => ['npm', 'install', '--ignore-scripts', tarball()]],
  ['a tarball, by pnpm', () => [...PNPM, 'add', tarball()]],
  ['a git URL, by npm', () => ['npm', 'install', gitUrl()]],
  ['a git URL, by pnpm', () => [gitUrl()].flatMap((url) => [...PNPM, 'add', `--allow-build=timemacro@${url}`, url])],
])('installed in an empty folder from %s', (_, install) => {
  test('it renders through import, require and the command', { timeout: 600_000 }, () => {
    const app = mkdtempSync(join(scratch, 'app-'));
    writeFileSync(join(app, 'package.json'), '{}');
    writeFileSync(join(app, 'main.mjs'), BOTH_BUILDS);
    writeFileSync(join(app, 'config.mjs'), "export default { timeZone: 'UTC' };");
    writeFileSync(join(app, 'day.yml'), '${day}');
    run(app, ...(install() as [string]));
    expect(existsSync(join(app, 'node_modules/timemacro/config.schema.json'))).toBe(true);
    expect(run(app, process.execPath, 'main.mjs')).toBe(
      'false select 20171015 from "t" order by 1 desc\ntrue unknown-name\n'.repeat(2) + '20171015\n'.repeat(4),
    );
    const range = ['--zone', 'UTC', '--from', '2024-01-31', '--to', '2024-03-31', '--every', '1 month'];
    expect(run(app, join(app, 'node_modules/.bin/timemacro'), 'render', '-e', '$<yyyymmdd>', ...range)).toBe(
      '20240131\n20240229\n20240331\n',
    );
  });
});

test("the example project's own tests pass, from the tarball", { timeout: 600_000 }, () => {
  const app = mkdtempSync(join(scratch, 'warehouse-'));
  cpSync('examples/project', app, { recursive: true });
  run(app, 'npm', 'install', tarball());
  // In CI, vitest writes no snapshot that is missing.
  expect(run(app, 'env', 'CI=true', 'NO_COLOR=1', 'npm', 'test')).toContain('9 passed');
});

test('the guide to incremental loads does what it says, from the tarball', { timeout: 600_000 }, async () => {
  const app = mkdtempSync(join(scratch, 'guide-'));
  writeFileSync(join(app, 'package.json'), '{}');
  run(app, 'npm', 'install', tarball());
  const { clients, close } = await openDrivers();
  onTestFinished(close);
  const page = readFileSync(join(app, 'node_modules/timemacro/docs/how-to/incremental-load.md'), 'utf8');
  const code = blocksOf(page, 'ts')
    .map((block) => block.code)
    .join('\n');
  const names = {
    pgClient: clients.pgClient,
    importModule: createRequire(join(app, 'main.js')),
    expectValue: (actual: unknown, expected: unknown) => expect(actual).toEqual(expected),
  };
  expect.assertions(code.split('// => ').length - 1);
  const AsyncFunction = (async () => {}).constructor as FunctionConstructor;
  await AsyncFunction(...Object.keys(names), toScript(code))(...Object.values(names));
});

test('the lesson prints what it shows, followed word for word in an empty folder', { timeout: 600_000 }, () => {
  const app = mkdtempSync(join(scratch, 'lesson-'));
  const page = readFileSync('docs/start.md', 'utf8');
  const textOf = (language: string) =>
    blocksOf(page, language)
      .map((block) => block.code)
      .join('');
  run(app, 'sh', '-ec', textOf('sh').replace('path/to', dirname(tarball())));
  writeFileSync(join(app, 'lesson.mjs'), textOf('javascript'));
  expect(stripVTControlCharacters(run(app, process.execPath, 'lesson.mjs'))).toBe(textOf('text'));
});

test('publint and Are the Types Wrong are clean', () => {
  const packed = tarball();
  expect(run('.', 'npx', 'publint', 'run', '--strict', packed)).toContain('All good');
  expect(run('.', 'npx', 'attw', packed)).toContain('No problems found');
});
