// Chooses the target of a template: plain text, where a value is pasted or refused, or SQL, where a value is escaped.

import { syntaxOf } from '../core/options/syntax.js';
import type { GuardName, Options } from '../core/options/types.js';
import type { Language } from '../core/template/link.js';
import { firstOutlineOf } from '../core/template/outline.js';
import { readProgram } from '../core/template/program.js';
import type { KindHint, TemplateReadOptions } from '../core/template/program-cache.js';
import type { Target } from '../core/template/target.js';
import { foldLoops } from '../sql/fold.js';
import { rulesOfSql, sqlTarget } from '../sql/target.js';
import { detectKind, mayBeClause } from './detect.js';
import { macroFinderFor } from './find-macros.js';
import { textLayout, withGuardsInSql } from './layout.js';
import { ANY_ENGINE } from './sql.js';

export function textTarget(hint: KindHint): Target {
  return {
    takesFragments: false,
    indentsIncludes: (hint.guard ?? hint.fallback) === 'yaml',
    findMacros: macroFinderFor(hint),
    sqlRules: (outline) => (detectKind(outline(), hint) === 'sql' ? rulesOfSql(ANY_ENGINE) : undefined),
    layOut(outline, regions) {
      const layout = textLayout(outline, regions, hint);
      return hint.guard ? layout : Object.assign(layout, { detectedKind: () => detectKind(outline, hint) });
    },
  };
}

/** Returns the read options for calls that take any kind of text, such as `check`. */
export const readOptionsFor = ({ guard }: Options): TemplateReadOptions => ({ writes: 'sqlByDefault', guard });

/** Returns the kind of text that a template produces, without evaluating any macro. */
export function kindOfSource(
  language: Language,
  source: string,
  options: Options,
  readOptions: TemplateReadOptions,
): { readonly kind: GuardName | undefined; readonly isAssumed?: boolean } {
  const { writes, guard, path } = readOptions;
  if (guard) return { kind: guard };
  // Faults are ignored here, since a macro in a comment does not count if the text proves to be SQL.
  const reading = { language, target: textTarget({}), includes: options.includes, path, sink: () => {} };
  const outline = firstOutlineOf(readProgram(source, syntaxOf(language.flavors, options), reading).nodes);
  const kind = detectKind(outline, readOptions);
  const isAssumed = !kind && writes === 'sqlByDefault' && options.dialect !== undefined && mayBeClause(outline);
  return { kind: isAssumed ? 'sql' : kind, isAssumed };
}

/** Returns the target of a template that is known to be SQL, or else the target for plain text. */
export function statedTarget({ dialect }: Options, readOptions: TemplateReadOptions): Target {
  return readOptions.writes === 'sql' ? sqlTarget(dialect, withGuardsInSql) : textTarget(readOptions);
}

/** Returns the target of any template. If the read options leave it open, the text decides whether it is SQL. */
export function targetFor(
  language: Language,
  source: string,
  options: Options,
  readOptions: TemplateReadOptions,
): Target {
  const { writes } = readOptions;
  if (writes === 'text' || (writes !== 'sql' && options.dialect === undefined)) return textTarget(readOptions);
  const sql = sqlTarget(options.dialect, withGuardsInSql);
  const { kind, isAssumed } =
    writes === 'sql' ? { kind: writes } : kindOfSource(language, source, options, readOptions);
  if (kind !== 'sql') return textTarget(readOptions);
  if (!isAssumed) return Object.assign(sql, { layOutShortened: foldLoops });
  return { ...sql, layOut: (...outline) => Object.assign(sql.layOut(...outline), { detectedKind: () => kind }) };
}
