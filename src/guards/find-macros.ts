// Finds the macros in plain text. This file imports no guard, so that `parse` can be bundled without the guards.

import { oneOf } from '../core/errors/index.js';
import type { GuardName } from '../core/options/types.js';
import { scanText } from '../core/syntax/scanner.js';
import type { KindHint } from '../core/template/program-cache.js';
import type { Target } from '../core/template/target.js';

const GUARD_NAMES = 'sql url path json xml shell yaml hocon toml properties none'.split(' ') as GuardName[];

export const SHEBANG = /^\ufeff?#!/;

/**
 * Matches a `${…}` that belongs to the shell, because it is escaped or uses shell syntax, as `${name:-x}` does.
 * `${yyyy/mm}`, `${dd+1}` and `${hh:mi:ss}` are dates, and do not match.
 */
const SHELL_EXPANSION =
  /(?<=(?<!\\)\\(?:\\\\){0,100})\$\{|\$\{(?!(?:yy|mm|dd|hh)\w*(?:[/+]|:[a-z]))(?:[\d@*#?$!]|-\}|[a-z_]\w*(?:[[%#/^,@=+]|\?(?!\?)|:[-=?+\d ($]|:\w+:))/iy;

export function macroFinderFor({ guard, fallback }: KindHint): Target['findMacros'] {
  if (guard !== undefined) oneOf(guard, GUARD_NAMES, 'a guard');
  const isShell = (source: string) => (guard ?? (SHEBANG.test(source) ? 'shell' : fallback)) === 'shell';
  return (reader, template) => scanText(reader, isShell(template) ? SHELL_EXPANSION : undefined);
}
