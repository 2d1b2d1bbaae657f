import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import { expect, test } from 'vitest';

/** Each folder or file imports only from those before it. */
const LAYERS = [
  'core',
  'sql',
  'guards',
  'schedules',
  'parameters',
  'vendors',
  'options.ts',
  'language.ts',
  'tag',
  'analysis',
  'api',
  'index.ts',
  'editor',
  'editor.ts',
  'testing',
  'testing.ts',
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

test('the core imports nothing from outside itself, and SQL nothing from the guards', () => {
  const foldersImportedBy = (folder: string) =>
    imports
      .filter(({ file, target }) => file.startsWith(`${folder}/`) && /^\.(?!.*node_modules)/.test(target))
      .map(({ file, target }) => join(dirname(file), target).split('/')[0]);
  expect(new Set(foldersImportedBy('core'))).toEqual(new Set(['core']));
  expect(new Set(foldersImportedBy('sql'))).toEqual(new Set(['core', 'sql']));
});

test('imports run one way', () => {
  expect(files.filter((file) => layerOf(file) < 0)).toEqual([]);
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

/** Bundles one export as an application would, by the package's name and its `exports`. */
function bundleOf(name: string): { gzippedBytes: number; modules: string[] } {
  const stdin = { contents: `export { ${name} } from 'timemacro';`, resolveDir: process.cwd() };
  const { outputFiles, metafile } = buildSync({
    stdin,
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
    metafile: true,
    tsconfigRaw: {},
  });
  return {
    gzippedBytes: gzipSync(outputFiles[0]?.text ?? '').length,
    modules: Object.values(metafile.outputs).flatMap(({ inputs }) =>
      Object.keys(inputs).filter((path) => inputs[path]?.bytesInOutput),
    ),
  };
}

test.each([
  ['fixedClock', 4],
  ['windowOf', 24],
  ['parse', 32],
  ['render', 117],
])('a bundle for %s is under %d kB gzipped', (name, kilobytes) => {
  expect(bundleOf(name).gzippedBytes).toBeLessThan(kilobytes * 1_000);
});

test('a bundle for render holds nothing of check or simulate', () => {
  const analysisIn = (name: string) => bundleOf(name).modules.filter((path) => path.includes('/analysis/'));
  expect(analysisIn('simulate')).not.toEqual([]);
  expect(analysisIn('render')).toEqual([]);
});
