// Other tools' macros that are faults only in SQL. In other text, such as a shell script, `$bizdate` may be valid.

import { optionHint } from '../core/errors/index.js';
import { type ForeignMacro, foreignMacroFault } from '../core/syntax/foreign-macros.js';
import { textAt } from '../core/template/outline.js';
import type { TextCheck } from '../core/template/target.js';
import { firstIndex } from '../core/util/lists.js';
import { tokenizeSql } from './scan/lexer.js';
import type { Script } from './scan/script.js';

interface SqlForeignMacro extends ForeignMacro {
  /** Returns true if a match inside this kind of SQL token is a fault. */
  readonly countsIn: (tokenKind: string | undefined) => boolean;
}

const SQL_FOREIGN_MACROS: readonly SqlForeignMacro[] = [
  {
    pattern: /\$(?:bizdate|bizmonth|cyctime|gmtdate)(?![\w$])/g,
    // DataWorks replaces these dates inside strings too.
    countsIn: (tokenKind) => tokenKind !== 'comment',
    reason: 'This is a date of DataWorks, and no flavor is set.',
    fix: `${optionHint('setFlavor')} 'dataworks'`,
  },
  {
    pattern: /\{\{-?\s*(?!variables\.)[a-z_(]|\{%-?\s*[a-z]/gi,
    // Inside a string, braces may be data.
    countsIn: (tokenKind) => tokenKind === 'symbol',
    inEveryFlavor: true,
    reason: 'This is Jinja, which timemacro does not fill in.',
    fix: 'Write ${name}',
  },
];

/** Returns one check for the first macro of each tool in the outline (the SQL with a mark in place of each macro). */
export function foreignMacroChecks({ outline, dialect }: Script): TextCheck[] {
  if (!outline.includes('$') && !outline.includes('{')) return [];
  let tokens: ReturnType<typeof tokenizeSql> | undefined;
  const found = SQL_FOREIGN_MACROS.flatMap((macro) => {
    for (const { 0: text, index: start } of outline.matchAll(macro.pattern)) {
      tokens ??= tokenizeSql(outline, dialect);
      const token = tokens[firstIndex(tokens, ({ end }) => end > start)];
      if (macro.countsIn(token?.kind)) return { macro, start, end: start + text.length };
    }
    return [];
  }).sort((a, b) => a.start - b.start);
  return found.map(({ macro, ...span }) => (expansion) => {
    const [{ file }, locate] = textAt(expansion, span);
    const fault = foreignMacroFault(macro, file.syntax, outline, span.start);
    return fault && locate(fault);
  });
}
