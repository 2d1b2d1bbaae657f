// Writes a statement with its text values as bind parameters. A draft is an expanded template with its layout.

import { textAt } from '../core/template/outline.js';
import type { Draft } from '../core/template/target.js';
import { joinOutput, writeMacros } from '../core/template/write.js';
import { scriptOf } from './layout.js';
import { refuse } from './refusals.js';
import { QUANTIFIERS, wordSet } from './scan/keywords.js';
import type { Place, Script } from './scan/script.js';
import { BOUND } from './write/writer.js';

/**
 * The tokens that a placeholder may follow. After other tokens, a string may have to be a literal, as in `date '…'` or
 * `as '…'`.
 */
const BEFORE_A_VALUE = wordSet(
  'select where having on and or not case when then else like ilike rlike regexp glob between = < > + - * / % | ~ ! ^',
);
const HOLDS_ITEMS = wordSet('select list row array');
/**
 * A string is not bound before these tokens, as in `'▮' is null` or `'▮'::date`. The database might not infer the
 * placeholder's type or might need the value twice, or the driver might convert the value.
 */
const NEEDS_A_LITERAL = wordSet('is isnull notnull in between not collate at : [');

function takesPlaceholder({ role, token, next, bodies }: Place, { outline, dialect }: Script): boolean {
  const { binds, statement, previous, expects, clause, isItem } = role;
  if (binds === 'never' || (binds === 'unlessRepeated' && statement.repeats) || bodies.length > 0 || token.within)
    return false;
  // A placeholder would merge with an adjacent word. Most engines treat all non-ASCII characters as letters.
  if (/[\w$.\x80-\uffff]/.test(outline.charAt(token.start - 1) + outline.charAt(token.end))) return false;
  if (next?.quoting?.isName === false || NEEDS_A_LITERAL.has(role.next)) return false;
  if (clause === 'select' && dialect.placeholders?.notInSelectList) return false;
  if (dialect.placeholders?.notAfter?.test(outline.slice(Math.max(0, token.start - 40), token.start).trimEnd()))
    return false;
  return (
    expects === 'list' ||
    (dialect.arrays === 'text' && previous === '(' && QUANTIFIERS.has(role.earlier)) ||
    BEFORE_A_VALUE.has(previous) ||
    (expects === 'item' && (HOLDS_ITEMS.has(clause) || (clause === 'brackets' && !isItem)))
  );
}

/** Writes each macro, with `BOUND` in place of each bind parameter, and returns those parameters. */
function bindMacros(draft: Draft): string[] {
  const script = scriptOf(draft.layout) as Script;
  const { statements, places } = script;
  const { placeholders } = script.dialect;
  const values: string[] = [];
  // Databases accept placeholders only in a single query or DML statement.
  const takesAny = statements.length === 1 && placeholders?.statements.test(statements[0]?.verb ?? '');
  for (const place of places) place.takesPlaceholder ??= takesPlaceholder(place, script);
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
