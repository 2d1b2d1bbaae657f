import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import { expect, test } from 'vitest';

/** Lowest first. */
const LAYERS = [
  'cache.ts',
  'lists.ts',
  'unicode.ts',
  'errors',
  'time',
  'values',
  'syntax',
  'run',
  'periods',
  'evaluate',
  'template',
  'sql',
  'guards',
  'prepare',
  'analysis',
  'api',
  'task',
  'index.ts',
  'editor',
  'editor.ts',
  'project',
  'project.ts',
  'cli',
];

const files = readdirSync('src', { recursive: true, encoding: 'utf8' }).filter((path) => path.endsWith('.ts'));
const imports = files.flatMap((file) =>
  [...readFileSync(join('src', file), 'utf8').matchAll(/ from '(.*)';$/gm)].map(([, target = '']) => ({
    file,
    target,
  })),
);
const layerOf = (path: string) => LAYERS.indexOf(path.split('/')[0]?.replace('.js', '.ts') ?? '');

test('imports run one way', () => {
  const upward = imports.filter(
    ({ file, target }) => target.startsWith('.') && layerOf(join(dirname(file), target)) > layerOf(file),
  );
  expect([imports.length > files.length, upward]).toEqual([true, []]);
});

test('no file imports itself by way of others, not even for a type', () => {
  const left = new Set(files);
  const leadsOn = (from: string) =>
    imports.some(({ file, target }) => file === from && left.has(join(dirname(file), target).replace('.js', '.ts')));
  for (let size = 0; size !== left.size; ) {
    size = left.size;
    for (const file of left) if (!leadsOn(file)) left.delete(file);
  }
  expect([...left]).toEqual([]);
});

test("only the project and the command use Node's own modules", () => {
  expect(imports.filter(({ file, target }) => target.startsWith('node:') && !/^(cli|project)\//.test(file))).toEqual(
    [],
  );
});

test('the build has the licence of each package that it inlines, and the main entry loads no other', () => {
  const read = (name: string) => readFileSync(join('dist', name), 'utf8');
  const scripts = readdirSync('dist').filter((name) => /\.c?js$/.test(name));
  const inlined = scripts.flatMap((name) => read(name).match(/(?<=^\/\/ \S*node_modules\/)[\w-]+/gm) ?? []);
  expect(read('THIRD-PARTY-NOTICES.md').match(/(?<=^# )[a-z-]+$/gm)).toEqual([...new Set(inlined)].sort());
  const chunksOf = (name: string) => [...read(name).matchAll(/ from "\.\/(.*)";$/gm)].map(([, chunk = '']) => chunk);
  const loaded = ['index.js', 'index.cjs'].flatMap((name) => [name, ...chunksOf(name)]).map(read);
  expect(
    loaded.join('\n').match(/^import .* from "[^.].*|\brequire\(.*|^\/\/ src\/(cli|editor|project).*/gm),
  ).toBeNull();
});

test('a bundle for `render` is under 110 kB gzipped, and holds nothing of `simulate`', () => {
  const stdin = { contents: "export { render } from './dist/index.js';", resolveDir: process.cwd() };
  const bundleOf = (minify: boolean) =>
    buildSync({ stdin, bundle: true, minify, format: 'esm', write: false, tsconfigRaw: {} }).outputFiles[0]?.text ?? '';
  expect(gzipSync(bundleOf(true)).length).toBeLessThan(110_000);
  const namesIn = (code: string): string[] => code.match(/(?<=^(var|class|function\*?) )\w+/gm) ?? [];
  const [, chunk = ''] = / from "\.\/(.*)";$/m.exec(readFileSync('dist/index.js', 'utf8')) ?? [];
  const ofAnalysis = [chunk, 'index.js']
    .flatMap((name) => readFileSync(join('dist', name), 'utf8').split(/^(?=\/\/ \S+\.[jt]s$)/m))
    .filter((part) => /^\/\/ src\/(analysis\/|task\/simulate)/.test(part))
    .flatMap(namesIn);
  expect(ofAnalysis).toContain('simulate');
  expect(namesIn(bundleOf(false)).filter((name) => ofAnalysis.includes(name))).toEqual([]);
});
