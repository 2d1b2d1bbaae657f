// From files, folders and globs to the files that they mean.
import { statSync } from 'node:fs';
import { basename, extname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { globSync, isDynamicPattern } from 'tinyglobby';
import type { GuardName } from '../run/types.js';
import { own } from '../values/index.js';
import { CONFIG_NAME } from './config.js';
import { UsageError } from './usage.js';

const KINDS: Readonly<Record<string, GuardName | 'config'>> = {
  ...{ '.sql': 'sql', '.hql': 'sql', '.ddl': 'sql' },
  ...{ '.json': 'config', '.sh': 'shell', '.conf': 'hocon' },
  ...{ '.yaml': 'yaml', '.yml': 'yaml', '.toml': 'toml', '.properties': 'properties' },
};

/** A folder has much XML that is no job's, so such a file must be named. */
const isSearched = (path: string) => own(KINDS, extname(path).toLowerCase()) !== undefined;

export const kindOfFile = (path: string) => (/\.xml$/i.test(path) ? 'xml' : own(KINDS, extname(path).toLowerCase()));

/** Other tools' own files, which are no job's templates. */
const MANIFEST = /^(package(-lock)?\.json|pnpm-(lock|workspace)\.yaml|[jt]sconfig(\..*)?\.json)$/;
const SEARCH = { ignore: '**/node_modules/**', expandDirectories: false };

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** Undefined for a path that means itself. */
function search(path: string): string[] | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats?.isDirectory()) {
    return globSync('**', { ...SEARCH, cwd: path })
      .filter(isSearched)
      .map((file) => join(path, file));
  }
  return !stats && isDynamicPattern(path) ? globSync(path, SEARCH) : undefined;
}

/** Each file once. A search passes over `dataFiles`, which are read as options, and the folder `out`. */
export function filesOf(paths: readonly string[], dataFiles: readonly string[], out?: string): string[] {
  const data = new Set(dataFiles.map((file) => resolve(file)));
  const isData = (file: string) => file !== '-' && (data.has(resolve(file)) || basename(file) === CONFIG_NAME);
  const isTemplate = (file: string) => !isData(file) && !MANIFEST.test(basename(file)) && !(out && isInside(out, file));
  const files = paths.flatMap((path) => {
    const found = search(path)?.filter(isTemplate).sort();
    // A shell's own *.json takes in the config too.
    if (!found) return paths.length > 1 && isData(path) ? [] : path;
    if (found.length > 0) return found;
    const kinds = `A folder means its files that end in ${Object.keys(KINDS).join(' ')}`;
    throw new UsageError(`${path} has no template${out ? ' outside --out' : ''}. ${kinds}.`);
  });
  return [...new Map(files.map((file, index) => [file === '-' ? index : resolve(file), file])).values()];
}
