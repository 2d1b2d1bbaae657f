// From files, folders and globs to the files that they mean.

import { realpathSync, statSync } from 'node:fs';
import { basename, dirname, extname, isAbsolute, relative, resolve, sep } from 'node:path';
import { globSync, isDynamicPattern } from 'tinyglobby';
import type { GuardName } from '../core/options/types.js';
import { own } from '../core/values/index.js';

export const CONFIG_NAME = 'timemacro.config.json';

const KINDS: Readonly<Record<string, GuardName | 'config'>> = {
  ...{ '.sql': 'sql', '.hql': 'sql', '.ddl': 'sql', '.q': 'sql' },
  ...{ '.json': 'config', '.sh': 'shell', '.conf': 'hocon' },
  ...{ '.yaml': 'yaml', '.yml': 'yaml', '.toml': 'toml', '.properties': 'properties' },
};

export const EXTENSIONS = Object.keys(KINDS);

/** A folder has much XML that is no job's, so such a file must be named. */
export const isSearched = (path: string) => EXTENSIONS.includes(extname(path).toLowerCase());

export const kindOfFile = (path: string) => (/\.xml$/i.test(path) ? 'xml' : own(KINDS, extname(path).toLowerCase()));

/** Other tools' own files, which are no job's templates. */
export const isManifest = (path: string) =>
  /^(package(-lock)?\.json|pnpm-(lock|workspace)\.yaml|[jt]sconfig(\..*)?\.json)$/.test(basename(path));

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** With `/` on every system. */
export const pathFrom = (folder: string, path: string) => relative(folder, path).split(sep).join('/');

/** The absolute paths that a glob finds, in order. A folder that links lead to again is taken once, by its own name if it can. */
export function globbed(pattern: string, cwd: string, dot = false): string[] {
  const found = globSync(pattern, { cwd, dot, ignore: ['**/node_modules/**', '**/.git/**'], expandDirectories: false })
    // What is ignored above holds only below `cwd`.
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

/** What a folder or a glob holds, and undefined for a path that means itself. */
export function search(
  path: string,
  cwd: string,
): { readonly files: string[]; readonly passedOver: string[] } | undefined {
  const stats = statSync(resolve(cwd, path), { throwIfNoEntry: false });
  if (!stats?.isDirectory())
    return !stats && isDynamicPattern(path) ? { files: globbed(path, cwd), passedOver: [] } : undefined;
  const all = globbed('**', resolve(cwd, path));
  return { files: all.filter(isSearched), passedOver: all.filter((file) => !isSearched(file)) };
}
