// A statement with its text values apart.

import { textAt } from '../core/template/outline.js';
import type { Draft } from '../core/template/target.js';
import { write } from '../core/template/write.js';
import { scriptOf } from './layout.js';
import { refuse } from './refusals.js';
import type { Script } from './scan/script.js';
import { BOUND } from './write/writer.js';

/** The text between the bound values, and those values. */
export function toParts(draft: Draft): { pieces: string[]; values: string[] } {
  const { statements, dialect } = scriptOf(draft.layout) as Script;
  const { placeholders } = dialect;
  const values: string[] = [];
  // Databases take placeholders only in one query or change of data.
  const takesAny = statements.length === 1 && placeholders?.statements.test(statements[0]?.verb ?? '');
  const pieces = write(draft, undefined, takesAny ? values : undefined).split(BOUND);
  const isAmbiguous = placeholders?.arePasted && values.length > 0 && pieces.some((piece) => piece.includes('?'));
  return isAmbiguous ? { pieces: [write(draft)], values: [] } : { pieces, values };
}

export function toBound(draft: Draft): { text: string; values: string[] } {
  const { ownPlaceholder, dialect } = scriptOf(draft.layout) as Script;
  if (ownPlaceholder) throw textAt(draft, ownPlaceholder)[1](refuse('ownPlaceholder'));
  const { pieces, values } = toParts(draft);
  return {
    text: pieces.reduce((text, piece, position) => text + dialect.placeholders?.write(position) + piece),
    values,
  };
}
