// The globs of a config's overrides.

import { posix } from 'node:path';
import picomatch from 'picomatch';
import { nearest, quote } from '../core/errors/index.js';

const tidy = (glob: string) => glob.trim().replaceAll('\\', '/').replace(/\/$/, '');

/**
 * As in .gitignore: a glob without a slash holds in any folder, and one for a folder holds for all that is in it. Round
 * brackets are a name's own, and square ones may be.
 */
export function globMatcher(glob: string): (path: string) => boolean {
  const bare = tidy(glob);
  const whole = bare.includes('/') ? bare.replace(/^\.?\//, '') : `**/${bare}`;
  const forms = [whole.replace(/(?<![@+*?!])\(([^()]*)\)/g, '\\($1\\)'), whole.replace(/[()[\]]/g, '\\$&')];
  return picomatch(
    forms.flatMap((form) => [form, `${form}/**`]),
    { dot: true, nocase: true },
  );
}

/** For a glob that matches none of `paths`: the same, in the nearest folder that there is. */
export function adviceOnGlob(glob: string, paths: readonly string[]): string {
  const { base, glob: rest } = picomatch.scan(tidy(glob).replace(/^\.?\//, ''));
  const folders = new Set(
    paths.flatMap((path) => path.split('/').map((_, index, names) => names.slice(0, index + 1).join('/'))),
  );
  const meant =
    nearest(base, folders) ?? [...folders].find((folder) => nearest(posix.basename(base), [posix.basename(folder)]));
  const mended = meant && posix.join(meant, rest);
  return mended && mended !== tidy(glob)
    ? `Did you mean ${quote(mended)}?`
    : "A glob starts at the config's folder. Mend it, or remove the override.";
}
