// The two targets: plain text, where a value is pasted or refused, and SQL, where it is written for its place.

import { oneOf } from '../errors/index.js';
import { syntaxOf } from '../run/options.js';
import type { GuardName, Options } from '../run/types.js';
import type { Dialect } from '../sql/dialects/facts.js';
import { DIALECTS } from '../sql/dialects/index.js';
import { dialectNamed } from '../sql/dialects/names.js';
import { tokensOf } from '../sql/scan/lexer.js';
import { findSqlMacros } from '../sql/scan/macros.js';
import { scanText } from '../syntax/scanner.js';
import { readProgram } from '../template/program.js';
import type { SqlRules, Target } from '../template/target.js';
import { isOneWord, kindFor, SHEBANG } from './detect.js';
import type { KindHint } from './guard.js';
import { GUARD_NAMES } from './kinds.js';
import { sqlLayout, textLayout } from './layout.js';
import { SHELLS_OWN } from './shell.js';
import { ANY_ENGINE } from './sql.js';

function rulesOfSql(dialect: Dialect): SqlRules {
  return {
    endsInLineComment(outline) {
      const last = tokensOf(outline, dialect, () => false).at(-1);
      return last?.kind === 'comment' && last.text !== '/*' && last.end === outline.length;
    },
  };
}

export function textTarget(hint: KindHint): Target {
  if (hint.guard !== undefined) oneOf(hint.guard, GUARD_NAMES, 'a guard');
  const isShell = (source: string) => (hint.guard ?? (SHEBANG.test(source) ? 'shell' : hint.fallback)) === 'shell';
  return {
    takesFragments: false,
    findMacros: (reader, template) => scanText(reader, isShell(template) ? SHELLS_OWN : undefined),
    sqlRules: (outline) => (kindFor(outline(), hint) === 'sql' ? rulesOfSql(ANY_ENGINE) : undefined),
    layOut: (outline, regions) => textLayout(outline, regions, hint),
  };
}

export function sqlTarget(name: string | undefined): Target {
  const dialect = DIALECTS[dialectNamed(name)];
  return {
    takesFragments: true,
    findMacros: (reader) => findSqlMacros(reader, dialect),
    sqlRules: () => rulesOfSql(dialect),
    layOut: (outline, regions) => sqlLayout(outline, regions, dialect),
  };
}

/** How a template is to be read. */
export interface Treatment extends KindHint {
  /** The template's own path from the root of the includes, where it is a file. */
  readonly path?: string | undefined;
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

/** SQL has fewer macros than text, so its faults do not count yet. */
function firstOutline(source: string, options: Options, { path }: Treatment): string {
  const reading = { target: textTarget({}), includes: options.includes, path, sink: () => {} };
  return readProgram(source, syntaxOf(options), reading).firstOutline();
}

/** The kind of text that a template is, before anything is known of its values. */
export function kindOfSource(source: string, options: Options, treatment: Treatment): GuardName | undefined {
  const { writes, guard, fallback } = treatment;
  const outline = guard ? '' : firstOutline(source, options, treatment);
  const isSqlByDefault = writes === 'sqlByDefault' && options.dialect !== undefined && !isOneWord(outline);
  return kindFor(outline, { guard, fallback: isSqlByDefault ? 'sql' : fallback });
}

export function targetFor(source: string, options: Options, treatment: Treatment): Target {
  const { writes } = treatment;
  if (writes === 'sql') return sqlTarget(options.dialect);
  if (writes === 'text' || options.dialect === undefined) return textTarget(treatment);
  const sql = sqlTarget(options.dialect);
  return kindOfSource(source, options, treatment) === 'sql' ? sql : textTarget(treatment);
}
