// like(x): text that a LIKE pattern matches as it is.

import { MACRO_MARK } from '../../core/template/evaluated-macro.js';
import type { MacroWriter } from './writer.js';

function escapeOf(writer: MacroWriter): string {
  const { pattern } = writer.place.role;
  if (!pattern) writer.refuse('notInPattern');
  const { escape: clause } = pattern;
  if (!clause) return writer.dialect.like.escape ?? writer.refuse('noEscape');
  const written = writer.outline.slice(clause.start + 1, clause.end - 1);
  const character = clause.quoting?.unfinishedEscape ? written.replace(/^\\(?=\W)/, '') : written;
  return clause.quoting && character.length === 1 && character !== MACRO_MARK ? character : writer.refuse('noEscape');
}

export function likeText(writer: MacroWriter, text: string): string {
  const { wildcards, cannotEscapeItself } = writer.dialect.like;
  const mark = escapeOf(writer);
  if (cannotEscapeItself && mark === '\\' && text.includes(mark)) writer.refuse('backslashInPattern');
  return text.replace(new RegExp(`[${(wildcards + mark).replace(/\W/g, '\\$&')}]`, 'g'), (special) => mark + special);
}
