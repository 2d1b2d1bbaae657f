// The two targets: plain text, where a value is pasted or refused, and SQL, where it is written for its place.

import { NO_OPTIONS, oneOf, syntaxOf } from '../run/options.js';
import { Scope } from '../run/scope.js';
import type { GuardName, Options } from '../run/types.js';
import { DIALECTS } from '../sql/dialects/index.js';
import { dialectNamed } from '../sql/dialects/names.js';
import { findSqlMacros } from '../sql/scan/macros.js';
import { scanText } from '../syntax/scanner.js';
import type { Watcher } from '../template/expand.js';
import { outlineOf, textsOf } from '../template/outline.js';
import { readProgram } from '../template/program.js';
import type { Target } from '../template/target.js';
import { isOneWord, kindFor, SHEBANG } from './detect.js';
import type { KindHint } from './guard.js';
import { GUARD_NAMES } from './kinds.js';
import { sqlLayout, textLayout } from './layout.js';
import { SHELLS_OWN } from './shell.js';

export function textTarget(hint: KindHint): Target {
  if (hint.guard !== undefined) oneOf(hint.guard, GUARD_NAMES, 'a guard');
  const isShell = (source: string) => (hint.guard ?? (SHEBANG.test(source) ? 'shell' : hint.fallback)) === 'shell';
  return {
    takesFragments: false,
    findMacros: (reader) => scanText(reader, isShell(reader.source) ? SHELLS_OWN : undefined),
    layOut: (outline, regions) => textLayout(outline, regions, hint),
  };
}

export function sqlTarget(name: string | undefined): Target {
  const dialect = DIALECTS[dialectNamed(name)];
  return {
    takesFragments: true,
    findMacros: (reader) => findSqlMacros(reader, dialect),
    layOut: (outline, regions) => sqlLayout(outline, regions, dialect),
  };
}

/** How a template is to be read. */
export interface Treatment extends KindHint {
  readonly writes:
    | 'text'
    | 'sql'
    | 'sqlIfShown' // With a dialect, text of the kind `sql` is written as SQL.
    | 'sqlByDefault'; // So is text of no kind, unless it is one word.
}

export const AS_SQL: Treatment = { writes: 'sql' };
export const asText = (guard?: GuardName): Treatment => ({ writes: 'text', guard });

/** For `check` and editors, where a template on its own is SQL once there is a dialect. */
export function ownTreatment({ guard, dialect }: Options): Treatment {
  return dialect !== undefined && (guard ?? 'sql') === 'sql' ? AS_SQL : asText(guard);
}

/** The outline of each block's first branch. SQL has fewer macros than text, so its faults do not count yet. */
function firstOutline(source: string, options: Options): string {
  const program = readProgram(source, syntaxOf(options), textTarget({}), () => {});
  const firstBranch: Watcher = { choose: ({ branches: [first] }, scope) => first && [first, scope], fail: () => {} };
  return outlineOf(textsOf(program.expand(new Scope(NO_OPTIONS, NO_OPTIONS, 'blind'), firstBranch).nodes));
}

export function targetFor(source: string, options: Options, treatment: Treatment): Target {
  const { writes, guard, fallback } = treatment;
  if (writes === 'sql') return sqlTarget(options.dialect);
  if (writes === 'text' || options.dialect === undefined) return textTarget(treatment);
  const [sql, outline] = [sqlTarget(options.dialect), guard ? '' : firstOutline(source, options)];
  const otherwise = writes === 'sqlByDefault' && !isOneWord(outline) ? 'sql' : fallback;
  return kindFor(outline, { guard, fallback: otherwise }) === 'sql' ? sql : textTarget(treatment);
}
