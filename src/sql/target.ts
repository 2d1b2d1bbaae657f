// The target for SQL, in which each value is written for the place where its macro stands.

import type { Extent } from '../core/template/outline.js';
import type { Layout, SqlRules, Target } from '../core/template/target.js';
import type { Dialect } from './dialects/facts.js';
import { DIALECTS } from './dialects/index.js';
import { dialectNamed } from './dialects/names.js';
import { foldLoops } from './fold.js';
import { type SqlLayout, sqlLayout } from './layout.js';
import { tokensOf } from './scan/lexer.js';
import { findSqlMacros } from './scan/macros.js';

export function rulesOfSql(dialect: Dialect): SqlRules {
  return {
    endsInLineComment(outline) {
      const last = tokensOf(outline, dialect).at(-1);
      return last?.kind === 'comment' && last.text !== '/*' && last.end === outline.length;
    },
  };
}

/** @param addGuards Adds the checks for other kinds of text inside the SQL, such as a path or JSON in a string. */
export function sqlTarget(
  name: string | undefined,
  addGuards: (layout: SqlLayout, regions: readonly Extent[]) => Layout,
): Target {
  const dialect = DIALECTS[dialectNamed(name)];
  return {
    takesFragments: true,
    findMacros: (reader) => findSqlMacros(reader, dialect),
    sqlRules: () => rulesOfSql(dialect),
    layOut: (outline, regions) => addGuards(sqlLayout(outline, regions, dialect), regions),
    layOutShortened: foldLoops,
  };
}
