// Other tools' macros that are faults in SQL alone, since other text may have its own use for them.

import type { Span } from '../core/errors/index.js';
import { strayFault } from '../core/syntax/foreign-macros.js';
import { textAt } from '../core/template/outline.js';
import type { TextCheck } from '../core/template/target.js';
import { firstIndex } from '../core/util/lists.js';
import { tokensOf } from './scan/lexer.js';
import type { Script } from './scan/script.js';

const STRAY = /\$(?:bizdate|bizmonth|cyctime|gmtdate)(?![\w$])|\{\{-?\s*(?!variables\.)[a-z_(]|\{%-?\s*[a-z]/gi;
const DATAWORKS = {
  reason: 'This is a date of DataWorks, and no flavor is set.',
  fix: "Set the flavor to 'dataworks'",
};
const JINJA = {
  reason: 'This is Jinja, which timemacro does not fill in.',
  fix: 'Write ${name}, or $<if …> for a block',
};

/** One for the first of each tool. DataWorks fills in its dates inside strings too, where Jinja's marks may be data. */
export function foreignMacroChecks({ outline, dialect }: Script): TextCheck[] {
  const found = outline.includes('$') || outline.includes('{') ? [...outline.matchAll(STRAY)] : [];
  const tokens = found.length === 0 ? [] : tokensOf(outline, dialect, () => false);
  const firsts = new Map<typeof JINJA, Span>();
  for (const { 0: text, index: start } of found) {
    const kind = tokens[firstIndex(tokens, (each) => each.end > start)]?.kind;
    const stray = text.startsWith('$') ? DATAWORKS : JINJA;
    const counts = stray === JINJA ? kind === 'symbol' : kind !== 'comment' && text === text.toLowerCase();
    if (counts && !firsts.has(stray)) firsts.set(stray, { start, end: start + text.length });
  }
  return [...firsts].map(([stray, span]) => (expansion) => {
    const [{ file }, place] = textAt(expansion, span);
    const isFault = file.syntax.refusesStrays && (stray === JINJA || file.syntax.flavor === null);
    return isFault ? place(strayFault(stray)) : undefined;
  });
}
