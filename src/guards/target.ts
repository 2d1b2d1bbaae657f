// Chooses the target of a template: plain text, where a value is pasted or refused, or SQL, where a value is escaped.

import { syntaxOf } from '../core/options/syntax.js';
import type { GuardName, Options } from '../core/options/types.js';
import type { Language } from '../core/template/link.js';
import { firstOutlineOf } from '../core/template/outline.js';
import { readProgram } from '../core/template/program.js';
import { AS_SQL, asText, type KindHint, type TemplateReadOptions } from '../core/template/program-cache.js';
import type { Target } from '../core/template/target.js';
import { rulesOfSql, sqlTarget } from '../sql/target.js';
import { detectKind, isOneWord } from './detect.js';
import { macroFinderFor } from './find-macros.js';
import { textLayout, withGuardsInSql } from './layout.js';
import { ANY_ENGINE } from './sql.js';

export function textTarget(hint: KindHint): Target {
  return {
    takesFragments: false,
    indentsIncludes: (hint.guard ?? hint.fallback) === 'yaml',
    findMacros: macroFinderFor(hint),
    sqlRules: (outline) => (detectKind(outline(), hint) === 'sql' ? rulesOfSql(ANY_ENGINE) : undefined),
    layOut: (outline, regions) => textLayout(outline, regions, hint),
  };
}

/** Returns the read options for `check` and editors, which treat a template as SQL if the options have a dialect. */
export function readOptionsFor({ guard, dialect }: Options): TemplateReadOptions {
  return dialect !== undefined && (guard ?? 'sql') === 'sql' ? AS_SQL : asText(guard);
}

/** Returns the kind of text that a template produces, without evaluating any macro. */
export function kindOfSource(
  language: Language,
  source: string,
  options: Options,
  readOptions: TemplateReadOptions,
): GuardName | undefined {
  const { writes, guard, fallback, path } = readOptions;
  if (guard) return guard;
  // Faults are ignored here, since a macro in a comment does not count if the text proves to be SQL.
  const reading = { language, target: textTarget({}), includes: options.includes, path, sink: () => {} };
  const outline = firstOutlineOf(readProgram(source, syntaxOf(language.flavors, options), reading).nodes);
  const isSqlByDefault = writes === 'sqlByDefault' && options.dialect !== undefined && !isOneWord(outline);
  return detectKind(outline, { fallback: isSqlByDefault ? 'sql' : fallback });
}

export function targetFor(
  language: Language,
  source: string,
  options: Options,
  readOptions: TemplateReadOptions,
): Target {
  const { writes } = readOptions;
  if (writes === 'text' || (writes !== 'sql' && options.dialect === undefined)) return textTarget(readOptions);
  const sql = sqlTarget(options.dialect, withGuardsInSql);
  return writes === 'sql' || kindOfSource(language, source, options, readOptions) === 'sql'
    ? sql
    : textTarget(readOptions);
}
