import { fileURLToPath } from 'node:url';
import { defineConfig, type ViteUserConfig } from 'vitest/config';

const sourceOf = (entry: string) => fileURLToPath(new URL(`src/${entry}.ts`, import.meta.url));

const project = (test: ViteUserConfig['test']) => ({
  resolve: {
    alias: {
      'timemacro/editor': sourceOf('editor'),
      'timemacro/testing': sourceOf('testing'),
      'timemacro/project': sourceOf('project'),
      timemacro: sourceOf('index'),
    },
  },
  test: { setupFiles: 'test/support/seed.ts', testTimeout: 120_000, hookTimeout: 120_000, ...test },
});

/** This test installs fake timers before the library is first imported, so it needs a process to itself. */
const ISOLATED = 'test/core/time/fake-timers.test.ts';

/** These tests need a registry and a browser, so only `--mode package` runs them. */
const PACKAGE_TESTS = { projects: [project({ name: 'package', include: ['test/package/*.test.ts'] })] };

const SOURCE_TESTS = {
  // Vitest would leave one core idle, which is half of a small machine.
  maxWorkers: '100%',
  projects: [
    // Files share their worker's modules, since importing the library takes longer than most files' tests.
    project({ name: 'source', include: ['test/**/*.test.ts'], exclude: ['test/package/**', ISOLATED], isolate: false }),
    project({ name: 'isolated', include: [ISOLATED] }),
  ],
};

export default defineConfig(({ mode }) => ({
  test: { globalSetup: 'test/support/setup.ts', ...(mode === 'package' ? PACKAGE_TESTS : SOURCE_TESTS) },
}));
