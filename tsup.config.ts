import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { resolve, sep } from 'node:path';
import { defineConfig, type Options } from 'tsup';

/** Node takes longer to find a dependency's many files than to run them, so what the library uses is inlined. */
const INLINED = ['leven', 'lossless-json'];
const PUBLIC = { index: 'src/index.ts', editor: 'src/editor.ts', testing: 'src/testing.ts' };

const PROJECT = { project: 'src/project.ts' };

function noticeOf(name: string): string {
  const file = readdirSync(`node_modules/${name}`).find((each) => /^licen[cs]e/i.test(each));
  return `# ${name}\n\n${readFileSync(`node_modules/${name}/${file}`, 'utf8').trim()}\n`;
}

/** Node reads a file that is all ASCII faster, and esbuild leaves regular expressions and comments as they are. */
const ASCII_ONLY = {
  name: 'ascii-only',
  renderChunk: (code: string) => ({
    code: code.replace(/[\x80-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
  }),
};

/** Leaves the imports between the library's own files as they are, and still inlines its dependencies. */
const OWN_FILES_APART: NonNullable<Options['esbuildPlugins']>[number] = {
  name: 'own-files-apart',
  setup(build) {
    const isOwn = (path: string) => path.startsWith(resolve('src') + sep);
    build.onResolve({ filter: /^\./ }, ({ path, importer, resolveDir }) =>
      isOwn(importer) && isOwn(resolve(resolveDir, path)) ? { path, external: true } : undefined,
    );
  },
};

const BUILDS: Options[] = [
  // For bundlers, which leave out each file that an application does not use. Node would be slow to load so many.
  {
    entry: ['src/**/*.ts', '!src/{cli,project}/**', '!src/project.ts'],
    outDir: 'dist/modules',
    format: 'esm',
    splitting: false,
    esbuildPlugins: [OWN_FILES_APART],
  },
  // The code that several entries use goes in files of its own.
  { entry: PUBLIC, format: 'esm', dts: true },
  { entry: PUBLIC, format: 'cjs', dts: true },
  // The entries for Node are built apart, so that the others stay as few files to load.
  { entry: { ...PROJECT, cli: 'src/cli/main.ts' }, format: 'esm', dts: { entry: PROJECT } },
  { entry: PROJECT, format: 'cjs', dts: true },
];

export default defineConfig(() => {
  // The builds run at once, so none can clean the folder for itself.
  rmSync('dist', { recursive: true, force: true });
  mkdirSync('dist');
  writeFileSync('dist/THIRD-PARTY-NOTICES.md', INLINED.map(noticeOf).join('\n'));
  return BUILDS.map((build) => ({
    ...build,
    plugins: [ASCII_ONLY],
    noExternal: INLINED.map((name) => new RegExp(`^${name}(/|$)`)),
  }));
});
