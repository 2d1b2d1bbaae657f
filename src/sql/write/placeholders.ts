// Finds the places where a placeholder is sure to work, and to give the same rows as an inline string.

import type { Dialect } from '../dialects/facts.js';
import { wordSet } from '../scan/keywords.js';
import type { Place } from '../scan/script.js';

/**
 * The tokens that a placeholder may follow. Elsewhere a string may be a typed literal, an alias or part of a clause.
 */
const BEFORE_A_VALUE = wordSet(
  'select where having on and or not case when then else like ilike rlike regexp glob between = < > + - * / % | ~ ! ^',
);
const HOLDS_ITEMS = wordSet('select list row array');
/** Before these tokens, a placeholder would have an unknown type, be used twice, or be converted by the driver. */
const NEEDS_A_LITERAL = wordSet('is isnull notnull in between not collate at : [');

export function takesPlaceholder({ role, token, next, bodies }: Place, outline: string, dialect: Dialect): boolean {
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
    BEFORE_A_VALUE.has(previous) ||
    (expects === 'item' && (HOLDS_ITEMS.has(clause) || (clause === 'brackets' && !isItem)))
  );
}
