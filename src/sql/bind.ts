// A statement with its text values apart.

import type { Draft } from '../template/draft.js';
import { unfolded } from '../template/fold.js';
import { textAt } from '../template/outline.js';
import type { Layout } from '../template/target.js';
import { write } from '../template/write.js';
import { refuse } from './refusals.js';
import type { Script } from './scan/script.js';
import { BOUND } from './write/writer.js';

export interface SqlLayout extends Layout {
  readonly script: Script;
}

const scriptOf = ({ layout }: Draft) => (unfolded(layout) as SqlLayout).script;

/** The text between the bound values, and those values. */
export function toParts(draft: Draft): { pieces: string[]; values: string[] } {
  const { statements, dialect } = scriptOf(draft);
  const { placeholders } = dialect;
  const values: string[] = [];
  // Databases take placeholders only in one query or change of data.
  const takesAny = statements.length === 1 && placeholders?.statements.test(statements[0]?.verb ?? '');
  const pieces = write(draft, undefined, takesAny ? values : undefined).split(BOUND);
  const isAmbiguous = placeholders?.arePasted && values.length > 0 && pieces.some((piece) => piece.includes('?'));
  return isAmbiguous ? { pieces: [write(draft)], values: [] } : { pieces, values };
}

export function toBound(draft: Draft): { text: string; values: string[] } {
  const { ownPlaceholder, dialect } = scriptOf(draft);
  if (ownPlaceholder) throw textAt(draft, ownPlaceholder)[1](refuse('ownPlaceholder'));
  const { pieces, values } = toParts(draft);
  return {
    text: pieces.reduce((text, piece, position) => text + dialect.placeholders?.write(position) + piece),
    values,
  };
}
