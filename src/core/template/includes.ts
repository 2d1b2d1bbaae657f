// Resolves the name in an `$<include>` tag to a path, and reads the file's text.

import { badOption, Fault, hostFault, nearest, optionHint, quote } from '../errors/index.js';
import type { Options } from '../options/types.js';
import { own } from '../values/index.js';

/** The text of each file, by its path from the root. */
export type Includes = Options['includes'];

/** Resolves `name` relative to the file `from`: `../b.sql` in `a/x/y.sql` is `a/b.sql`. */
export function includePath(name: string, from = ''): string {
  const path = /^\s*[\\/]/.test(name) ? [] : from.split('/').slice(0, -1);
  for (const segment of name.trim().split(/[\\/]/)) {
    if (segment === '..' && (path.pop() ?? '..') === '..') {
      const hint = 'A name is relative to the template that includes it or, with a leading /, to the root.';
      throw new Fault('unknown-name', `${quote(name)} is outside the root of the includes.`, hint);
    }
    if (!/^\.{0,2}$/.test(segment)) path.push(segment);
  }
  return path.join('/');
}

export function includedText(includes: Includes, path: string): string | undefined {
  let text: unknown;
  try {
    text = typeof includes === 'function' ? includes(path) : own(includes, path);
  } catch (cause) {
    throw cause instanceof Fault ? cause : hostFault('options', 'The function includes', cause);
  }
  if (typeof text === 'string' || text === undefined || text === null) return text ?? undefined;
  throw badOption(`The include ${quote(path)} is not text.`, "Read it as in readFileSync(path, 'utf8').");
}

export function missingInclude(includes: Includes, path: string): Fault {
  const meant = nearest(path, typeof includes === 'object' ? Object.keys(includes) : []);
  const hint = includes
    ? `A name is relative to the template that includes it.${meant ? ` Did you mean ${quote(`/${meant}`)}?` : ''}`
    : `${optionHint('addIncludes')}, where the template is compiled.`;
  return new Fault('unknown-name', `There is no file ${quote(path)} to include.`, hint);
}
