// The globs of a config's overrides.

import { posix } from 'node:path';
import picomatch from 'picomatch';
import { nearest, quote } from '../core/errors/index.js';

const tidy = (glob: string) => glob.trim().replaceAll('\\', '/').replace(/\/$/, '');

/**
 * Returns a test for paths. As in .gitignore, a glob without a slash applies in every folder, and a glob for a folder
 * matches everything in the folder. Plain parentheses are literal. Square brackets match literally or as a class.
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

/** Returns a hint for a glob that matches none of `paths`. It suggests the existing folder with the closest name. */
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
