import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import * as kysely from 'kysely';
import * as timemacro from 'timemacro';
import * as editor from 'timemacro/editor';
import * as project from 'timemacro/project';
import * as testing from 'timemacro/testing';
import ts from 'typescript';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { DATAARTS_FUNCTIONS as BUILTINS } from '../src/vendors/dataarts/builtins.js';
import { openDrivers } from './support/drivers.js';
import { MARIADB_SOCKET } from './support/engines.js';
import { blocksOf, tableExamplesOf, toScript } from './support/markdown.js';
import { errorOf, RUN } from './support/run.js';

const read = (path: string) => readFileSync(path, 'utf8');
const PAGES = [
  'README.md',
  ...readdirSync('docs', { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const HAS_PYTHON = spawnSync('python3', ['--version']).status === 0;
const AsyncFunction = (async () => {}).constructor as FunctionConstructor;

let drivers: Awaited<ReturnType<typeof openDrivers>>;
beforeAll(async () => {
  drivers = await openDrivers();
});
afterAll(() => drivers.close());

describe.each(PAGES)('%s', (path) => {
  const page = read(path);
  const blocks = blocksOf(page, '[jt]s').filter(({ needsMariadb }) => MARIADB_SOCKET || !needsMariadb);

  test.runIf(blocks.length > 0)('its code does what it says', async () => {
    const code = blocks.map((block) => block.code).join('\n');
    const names = {
      ...drivers.clients,
      importModule: (name: string) =>
        ({ timemacro, 'timemacro/editor': editor, 'timemacro/project': project, 'timemacro/testing': testing, kysely })[
          name
        ],
      expectValue: (actual: unknown, expected: unknown) => expect(actual).toEqual(expected),
      expectError: (body: () => unknown, code: string, message: string) =>
        expect(errorOf(body)).toMatchObject({ code, message: expect.stringContaining(message) }),
    };
    await drivers.clients.pgClient.query('drop schema public cascade; create schema public');
    expect.assertions(code.match(/\/\/ (=>|throws) /g)?.length ?? 0);
    await AsyncFunction(...Object.keys(names), toScript(code))(...Object.values(names));
  });

  for (const { template, column, result, options } of tableExamplesOf(page)) {
    test(`${template} in the column ${column}`, () => {
      const run = { ...RUN, ...options };
      const render = () =>
        column === 'SQL'
          ? timemacro.renderSql(template, { ...run, dialect: 'postgres' })
          : timemacro.render(template, { ...run, flavor: column === 'Macro' ? undefined : column });
      const [, code, message = ''] = /^`([\w-]+)` error: (.*)/.exec(result) ?? [];
      if (code === undefined) expect(`\`${render()}\``).toBe(result);
      else
        expect(errorOf(render)).toMatchObject({ code, message: expect.stringContaining(message.replaceAll('`', '')) });
    });
  }

  for (const { code } of blocksOf(page, 'console')) {
    const [command = '', ...output] = code.split('\n');
    test(command, () => {
      const line = `${command.slice(2).replace('npx timemacro', 'node dist/cli.js')} 2>&1`;
      expect(spawnSync(line, { shell: true, encoding: 'utf8' }).stdout).toBe(output.join('\n'));
    });
  }

  const python = blocksOf(page, 'python').map(({ code }) =>
    code.replace('"npx", "timemacro"', '"node", "dist/cli.js"'),
  );
  test.runIf(python.length > 0 && HAS_PYTHON)('its Python does what it asserts', () => {
    expect(spawnSync('python3', ['-c', python.join('\n')], { encoding: 'utf8' })).toMatchObject({
      status: 0,
      stderr: '',
    });
  });

  for (const [, file = '', shown] of page.matchAll(/<!-- file: (\S+) -->\n```\w+\n(.*?)```/gs))
    test(`it shows ${file} as it is`, () => expect(shown).toBe(read(file)));

  test('its links lead somewhere', () => {
    const anchorsOf = (text: string) =>
      [...text.matchAll(/^#+ (.*)/gm)].map(([, title = '']) =>
        title
          .toLowerCase()
          .replace(/[^\w -]/g, '')
          .replaceAll(' ', '-'),
      );
    const broken = [...page.matchAll(/\]\(([\w./-]*)(?:#([\w-]+))?\)/g)].filter(([, file, anchor]) => {
      const target = file ? read(join(dirname(path), file)) : page;
      return anchor !== undefined && !anchorsOf(target).includes(anchor);
    });
    expect(broken.map(([link]) => link)).toEqual([]);
  });
});

test("the manual's examples compile under strict TypeScript", () => {
  const clients =
    'declare const pgClient: import("pg").Pool, kysely: import("kysely").Kysely<object>, knex: import("knex").Knex, knexOnMysql: import("knex").Knex, mysqlConnection: import("mysql2/promise").Connection;';
  const files = new Map(
    PAGES.map((path) => [
      resolve(`${path}.ts`),
      [...blocksOf(read(path), '[jt]s').map(({ code }) => code), clients, 'export {};'].join('\n'),
    ]),
  );
  const { options } = ts.parseJsonConfigFileContent(JSON.parse(read('tsconfig.json')), ts.sys, resolve());
  const host = { ...ts.createCompilerHost(options) };
  host.getSourceFile = (path, target) => ts.createSourceFile(path, files.get(path) ?? read(path), target);
  const program = ts.createProgram([...files.keys()], { ...options, noUnusedLocals: false }, host);
  const faults = [...files.keys()].flatMap((path) => program.getSemanticDiagnostics(program.getSourceFile(path)));
  expect(faults.length, ts.formatDiagnostics(faults, host)).toBe(0);
});

test('the README leads to every page', () => {
  expect(PAGES.slice(1).filter((path) => !read('README.md').includes(`(${path})`))).toEqual([]);
});

test('the manual names every export and every built-in', () => {
  const isIn = (path: string) => (name: string) => read(path).includes(`\`${name}`);
  expect(Object.keys(timemacro).filter((name) => !isIn('docs/api.md')(name))).toEqual([]);
  expect(
    [...BUILTINS.keys()].filter((name) => !isIn('docs/vendors/dataarts.md')(name.split('.')[1] as string)),
  ).toEqual([]);
});
