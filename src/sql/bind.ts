// Writes a statement with its text values as bind parameters. A draft is an expanded template with its layout.

import { textAt } from '../core/template/outline.js';
import type { Draft } from '../core/template/target.js';
import { write } from '../core/template/write.js';
import { scriptOf } from './layout.js';
import { refuse } from './refusals.js';
import type { Script } from './scan/script.js';
import { BOUND } from './write/writer.js';

/** Returns the values to send as bind parameters, and the segments of SQL between them. */
export function writeSqlParts(draft: Draft): { pieces: string[]; values: string[] } {
  const { statements, dialect } = scriptOf(draft.layout) as Script;
  const { placeholders } = dialect;
  const values: string[] = [];
  // Databases accept placeholders only in a single query or DML statement.
  const takesAny = statements.length === 1 && placeholders?.statements.test(statements[0]?.verb ?? '');
  const pieces = write(draft, undefined, takesAny ? values : undefined).split(BOUND);
  const isAmbiguous = placeholders?.arePasted && values.length > 0 && pieces.some((piece) => piece.includes('?'));
  return isAmbiguous ? { pieces: [write(draft)], values: [] } : { pieces, values };
}

export function writeWithPlaceholders(draft: Draft): { text: string; values: string[] } {
  const { ownPlaceholder, dialect } = scriptOf(draft.layout) as Script;
  if (ownPlaceholder) throw textAt(draft, ownPlaceholder)[1](refuse('ownPlaceholder'));
  const { pieces, values } = writeSqlParts(draft);
  return {
    text: pieces.reduce((text, piece, position) => text + dialect.placeholders?.write(position) + piece),
    values,
  };
}
