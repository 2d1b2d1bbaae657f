// Other tools' macros that are faults in SQL alone, since other text may have its own use for them.

import { strayFault } from '../syntax/strays.js';
import { textAt } from '../template/outline.js';
import type { Audit } from '../template/target.js';
import type { Script } from './scan/script.js';

/** One for the first that stands outside comments. */
export function strayAudits({ outline, comments }: Script): Audit[] {
  const found = outline.includes('$') ? [...outline.matchAll(SQL_STRAY)] : [];
  let passed = 0;
  for (const { 0: text, index: start } of found) {
    while ((comments[passed]?.end ?? Infinity) <= start) passed++;
    if ((comments[passed]?.start ?? Infinity) <= start) continue;
    const audit: Audit = (expansion) => {
      const [{ file }, place] = textAt(expansion, { start, end: start + text.length });
      if (file.syntax.refusesStrays && file.syntax.flavor === null) throw place(strayFault(DATAWORKS_DATE));
    };
    return [audit];
  }
  return [];
}

const SQL_STRAY = /\$(bizdate|bizmonth|cyctime|gmtdate)(?![\w$])/g;
const DATAWORKS_DATE = {
  reason: 'This is a date of DataWorks, and no flavor is set.',
  fix: "Set the flavor to 'dataworks'",
};
