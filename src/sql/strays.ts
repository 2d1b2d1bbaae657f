// Other tools' macros that are faults in SQL alone, since other text may have its own use for them.

import type { Span } from '../errors/index.js';
import { firstIndex } from '../lists.js';
import { strayFault } from '../syntax/strays.js';
import { textAt } from '../template/outline.js';
import type { Audit } from '../template/target.js';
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
export function strayAudits({ outline, dialect }: Script): Audit[] {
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
    if (file.syntax.refusesStrays && (stray === JINJA || file.syntax.flavor === null)) throw place(strayFault(stray));
  });
}
