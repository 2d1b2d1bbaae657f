// Which macros count in plain text. It is apart from the guards, so that `parse` can be bundled without them.

import { oneOf } from '../core/errors/index.js';
import type { GuardName } from '../core/options/types.js';
import { scanText } from '../core/syntax/scanner.js';
import type { KindHint } from '../core/template/program-cache.js';
import type { Target } from '../core/template/target.js';

export const GUARD_NAMES: readonly GuardName[] = [
  'sql',
  'url',
  'path',
  'json',
  'xml',
  'shell',
  'yaml',
  'hocon',
  'toml',
  'properties',
  'none',
];

export const SHEBANG = /^\ufeff?#!/;

/**
 * Sticky: a `${…}` that is the shell's, since it is escaped or has syntax that only a shell has. `${yyyy/mm}`,
 * `${dd+1}` and `${hh:mi:ss}` are dates.
 */
const SHELLS_OWN =
  /(?<=(?<!\\)\\(?:\\\\){0,100})\$\{|\$\{(?!(?:yy|mm|dd|hh)\w*(?:[/+]|:[a-z]))(?:[\d@*#?$!]|-\}|[a-z_]\w*(?:[[%#/^,@=+]|\?(?!\?)|:[-=?+\d ($]|:\w+:))/iy;

export function macroFinderFor({ guard, fallback }: KindHint): Target['findMacros'] {
  if (guard !== undefined) oneOf(guard, GUARD_NAMES, 'a guard');
  const isShell = (source: string) => (guard ?? (SHEBANG.test(source) ? 'shell' : fallback)) === 'shell';
  return (reader, template) => scanText(reader, isShell(template) ? SHELLS_OWN : undefined);
}
