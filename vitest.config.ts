import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const sourceOf = (entry: string) => fileURLToPath(new URL(`src/${entry}.ts`, import.meta.url));

export default defineConfig(({ mode }) => ({
  resolve: {
    alias: {
      'timemacro/editor': sourceOf('editor'),
      'timemacro/project': sourceOf('project'),
      timemacro: sourceOf('index'),
    },
  },
  test: {
    // `--mode package` runs the tests that need a registry and a browser; the default run needs neither.
    include: mode === 'package' ? ['test/package/*.test.ts'] : ['test/**/*.test.ts'],
    exclude: mode === 'package' ? [] : ['test/package/**'],
    globalSetup: 'test/support/build.ts',
    setupFiles: 'test/support/seed.ts',
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
}));
