// Writes a statement with its text values as bind parameters. A draft is an expanded template with its layout.

import { textAt } from '../core/template/outline.js';
import type { Draft } from '../core/template/target.js';
import { joinOutput, writeMacros } from '../core/template/write.js';
import { scriptOf } from './layout.js';
import { refuse } from './refusals.js';
import type { Script } from './scan/script.js';
import { BOUND } from './write/writer.js';

/** Writes each macro, with `BOUND` in place of each bind parameter, and returns those parameters. */
function bindMacros(draft: Draft): string[] {
  const { statements, dialect } = scriptOf(draft.layout) as Script;
  const { placeholders } = dialect;
  const values: string[] = [];
  // Databases accept placeholders only in a single query or DML statement.
  const takesAny = statements.length === 1 && placeholders?.statements.test(statements[0]?.verb ?? '');
  writeMacros(draft, undefined, takesAny ? values : undefined);
  const isAmbiguous =
    placeholders?.arePasted && values.length > 0 && joinOutput(draft.texts, draft.macros).includes('?');
  if (!isAmbiguous) return values;
  writeMacros(draft);
  return [];
}

/** Returns the values to send as bind parameters, and the segments of SQL between them. */
export function writeSqlParts(draft: Draft): { pieces: string[]; values: string[] } {
  const values = bindMacros(draft);
  return { pieces: joinOutput(draft.texts, draft.macros).split(BOUND), values };
}

export function writeWithPlaceholders(draft: Draft): { text: string; values: string[] } {
  const { ownPlaceholder, dialect } = scriptOf(draft.layout) as Script;
  if (ownPlaceholder) throw textAt(draft, ownPlaceholder)[1](refuse('ownPlaceholder'));
  const values = bindMacros(draft);
  let count = 0;
  const nextPlaceholder = () => dialect.placeholders?.write(++count) as string;
  for (const macro of draft.macros) {
    if (macro.text === BOUND) macro.text = nextPlaceholder();
    else if (macro.text.includes(BOUND)) macro.text = macro.text.replaceAll(BOUND, nextPlaceholder);
  }
  return { text: joinOutput(draft.texts, draft.macros), values };
}
