import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { expect, inject } from 'vitest';

export const CLI = resolve('dist/cli.js');

/** A new folder with these files, in which to run the command. An object is saved as JSON. */
export function folderOf(files: Record<string, string | object> = {}) {
  const cwd = mkdtempSync(join(inject('scratch'), 'project-'));

  function file(name: string, content: string | object): string {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    const isText = typeof content === 'string' || Buffer.isBuffer(content);
    writeFileSync(join(cwd, name), isText ? content : JSON.stringify(content, null, 2));
    return name;
  }

  /** A line is split at its spaces. */
  function timemacro(args: string[] | string, { input = '', env = {} } = {}) {
    const words = typeof args === 'string' ? args.split(' ') : args;
    const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...words], {
      cwd,
      input,
      env: { ...process.env, TZ: 'America/New_York', GITHUB_WORKSPACE: undefined, ...env },
      encoding: 'utf8',
    });
    expect(stderr).not.toMatch(/^\s+at /m);
    return { status, stdout, stderr };
  }

  /** Every file's text by its path, and null for each folder. */
  function contents(folder = '.'): Record<string, string | null> {
    const paths = readdirSync(join(cwd, folder), { recursive: true, encoding: 'utf8' });
    const read = (path: string) => (statSync(path).isFile() ? readFileSync(path, 'utf8') : null);
    return Object.fromEntries(paths.map((path) => [path, read(join(cwd, folder, path))]));
  }

  for (const [name, content] of Object.entries(files)) file(name, content);
  return { cwd, file, timemacro, contents };
}

export const prints = (stdout: string) => ({ status: 0, stdout, stderr: '' });
export const refuses = (status: number, message: string) => ({
  status,
  stdout: '',
  stderr: expect.stringContaining(message),
});
