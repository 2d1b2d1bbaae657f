import { execSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';

declare module 'vitest' {
  interface ProvidedContext {
    /** A folder for temporary files, which is removed after the last test. */
    scratch: string;
  }
}

export function setup(project: TestProject): () => void {
  // The command and the examples are tested as they ship.
  // Type declarations are slow to build, and only the package tests read them.
  execSync(project.vite.config.mode === 'package' ? 'npm run build' : 'npm run build -- --no-dts', { stdio: 'pipe' });
  const scratch = mkdtempSync(join(tmpdir(), 'timemacro-'));
  project.provide('scratch', scratch);
  return () => rmSync(scratch, { recursive: true });
}
