// The target for SQL, in which each value is written for the place where its macro stands.

import { checkLimit, type Span } from '../core/errors/index.js';
import type { MacroOrTag, MacroReader } from '../core/syntax/reader.js';
import type { Extent } from '../core/template/outline.js';
import type { Layout, SqlRules, Target } from '../core/template/target.js';
import type { Dialect } from './dialects/facts.js';
import { DIALECTS, resolveDialectName } from './dialects/index.js';
import { layOutSql, type SqlLayout } from './layout.js';
import { refuse } from './refusals.js';
import { SqlLexer, tokenizeSql } from './scan/lexer.js';
import { insideOf, isLineComment } from './scan/tokens.js';

/** Returns the macros and tags of an SQL template, except those in comments. */
function findSqlMacros(reader: MacroReader, dialect: Dialect): MacroOrTag[] {
  const { source } = reader;
  const nul = source.indexOf('\0');
  if (nul >= 0) reader.report(refuse('nulInTemplate').at({ start: nul, end: nul + 1 }));
  const found: MacroOrTag[] = [];

  function search(range: Span, depth: number): void {
    checkLimit('nesting', depth);
    const lexer = new SqlLexer(source, dialect, range, reader, found);
    for (let token = lexer.next(); token; token = lexer.next()) {
      if (token.kind === 'body') search(insideOf(token), depth + 1);
      lexer.skipInert();
    }
  }

  search({ start: 0, end: source.length }, 0);
  return found;
}

export function rulesOfSql(dialect: Dialect): SqlRules {
  return {
    endsInLineComment(outline) {
      const last = tokenizeSql(outline, dialect).at(-1);
      return last !== undefined && isLineComment(last) && last.end === outline.length;
    },
  };
}

/** @param addGuards Adds the checks for other kinds of text inside the SQL, such as a path or JSON in a string. */
export function sqlTarget(
  name: string | undefined,
  addGuards: (layout: SqlLayout, regions: readonly Extent[]) => Layout,
): Target {
  const dialect = DIALECTS[resolveDialectName(name)];
  return {
    takesFragments: true,
    findMacros: (reader) => findSqlMacros(reader, dialect),
    sqlRules: () => rulesOfSql(dialect),
    layOut: (outline, regions) => addGuards(layOutSql(outline, regions, dialect), regions),
  };
}
