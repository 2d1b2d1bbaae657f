// Expands and matches globs, searches folders, and tells a file's kind from its name.

import { existsSync, lstatSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, extname, isAbsolute, join, posix, relative, resolve, sep } from 'node:path';
import picomatch from 'picomatch';
import { type GlobOptions, globSync, isDynamicPattern } from 'tinyglobby';
import { nearest, orNothing, quote } from '../core/errors/index.js';
import type { GuardName } from '../core/options/types.js';
import { own } from '../core/values/index.js';

export const CONFIG_NAME = 'timemacro.config.json';
/** The file that marks a folder as the output of `render --out`. */
export const OUTPUT_MARKER = '.timemacro-out';

const KINDS: Readonly<Record<string, GuardName | 'config'>> = {
  ...{ '.sql': 'sql', '.hql': 'sql', '.ddl': 'sql', '.q': 'sql' },
  ...{ '.json': 'config', '.sh': 'shell', '.conf': 'hocon' },
  ...{ '.yaml': 'yaml', '.yml': 'yaml', '.toml': 'toml', '.properties': 'properties' },
};

export const EXTENSIONS = Object.keys(KINDS);

/**
 * Returns true if a search of a folder takes this file. Most XML files are not jobs, so they must be named directly.
 */
export const isSearched = (path: string) => EXTENSIONS.includes(extname(path).toLowerCase());

export const kindOfFile = (path: string) => (/\.xml$/i.test(path) ? 'xml' : own(KINDS, extname(path).toLowerCase()));

/** Returns true for a file of another tool, such as package.json, which is never a template. */
export const isManifest = (path: string) =>
  /^(package(-lock)?\.json|pnpm-(lock|workspace)\.yaml|[jt]sconfig(\..*)?\.json)$/.test(basename(path));

export function isInside(folder: string, path: string): boolean {
  const fromFolder = relative(folder, path);
  return fromFolder.split(sep)[0] !== '..' && !isAbsolute(fromFolder);
}

/** Returns the relative path, with `/` as the separator on every system. */
export const pathFrom = (folder: string, path: string) => relative(folder, path).split(sep).join('/');

/** Returns the path of the nearest file called `name`, in `folder` or in a folder above it. */
export function findUpwards(folder: string, name: string): string | undefined {
  if (orNothing(() => lstatSync(join(folder, name), { throwIfNoEntry: false }))) return join(folder, name);
  return dirname(folder) === folder ? undefined : findUpwards(dirname(folder), name);
}

/**
 * Returns the sorted absolute paths that match a glob. A folder that is also reached through symbolic links is listed
 * once, under its real name if possible.
 */
export function expandGlob(pattern: string, cwd: string, options?: Pick<GlobOptions, 'dot' | 'fs'>): string[] {
  const ignore = ['**/node_modules/**', '**/.git/**'];
  const found = globSync(pattern, { ...options, cwd, ignore, expandDirectories: false })
    // `ignore` applies only below `cwd`, and a pattern such as `../**` leaves it.
    .filter((path) => pattern.includes('node_modules') || !path.split('/').includes('node_modules'))
    .map((path) => resolve(cwd, path));
  const [home, names] = [realpathSync(cwd), new Map<string, string>()];
  for (const folder of [...new Set(found.map(dirname))].sort((a, b) => a.length - b.length)) {
    const real = realpathSync(folder);
    if (!names.has(real) || relative(home, real) === relative(cwd, folder)) names.set(real, folder);
  }
  const folders = new Set(names.values());
  return found.filter((path) => folders.has(dirname(path))).sort();
}

/**
 * Returns the files in a folder, or those that match a glob, with the folders and links that could not be read.
 * Returns undefined for any other path.
 */
export function search(path: string, cwd: string) {
  const stats = statSync(resolve(cwd, path), { throwIfNoEntry: false });
  if (stats ? !stats.isDirectory() : !isDynamicPattern(path)) return undefined;
  const base = resolve(cwd, stats ? path : picomatch.scan(path).base);
  const unreadable: string[] = [];
  // tinyglobby ignores every error of the file system, so record each one on its way there.
  const recordFailures = <Read extends (path: string, options: never) => unknown>(read: Read) =>
    ((entry, options) => {
      try {
        return read(entry, options);
      } catch (error) {
        const isHidden = /(^|\/)(\.[^./]|node_modules(\/|$))/.test(pathFrom(base, entry));
        if (!isHidden && existsSync(base)) unreadable.push(resolve(entry));
        throw error;
      }
    }) as Read;
  const fs = { readdirSync: recordFailures(readdirSync), realpathSync: recordFailures(realpathSync) };
  const all = stats ? expandGlob('**', base, { fs }) : expandGlob(path, cwd, { fs });
  const isTaken = (file: string) => !stats || isSearched(file);
  return { files: all.filter(isTaken), passedOver: all.filter((file) => !isTaken(file)), unreadable };
}

const tidy = (glob: string) => glob.trim().replaceAll('\\', '/').replace(/\/$/, '');

/**
 * Returns a test for paths. As in .gitignore, a glob without a slash applies in every folder, and a glob for a folder
 * matches everything in the folder. Plain parentheses are literal. Square brackets match literally or as a class.
 */
export function globMatcher(glob: string): (path: string) => boolean {
  const bare = tidy(glob);
  const whole = bare.includes('/') ? bare.replace(/^\.?\//, '') : `**/${bare}`;
  const forms = [whole.replace(/(?<![@+*?!])\(([^()]*)\)/g, '\\($1\\)'), whole.replace(/[()[\]]/g, '\\$&')];
  const patterns = forms.flatMap((form) => [form, `${form}/**`]);
  return picomatch(patterns, { dot: true, nocase: true });
}

/** Returns a hint for a glob that matches none of `paths`. It suggests the existing folder with the closest name. */
export function adviceOnGlob(glob: string, paths: readonly string[]): string {
  const { base, glob: rest } = picomatch.scan(tidy(glob).replace(/^\.?\//, ''));
  const folders = new Set(
    paths.flatMap((path) => path.split('/').map((_, index, names) => names.slice(0, index + 1).join('/'))),
  );
  const meant =
    nearest(base, folders) ?? [...folders].find((folder) => nearest(posix.basename(base), [posix.basename(folder)]));
  const mended = meant && posix.join(meant, rest);
  if (mended && mended !== tidy(glob)) return `Did you mean ${quote(mended)}?`;
  return "A glob starts at the config's folder. Fix it, or remove the override.";
}
