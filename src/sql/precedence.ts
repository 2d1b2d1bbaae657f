// Finds where operator precedence would split a region: the SQL that a fragment, an include or a loop inserts. For
// example, `a or b` after `x and` is read as `(x and a) or b`.

import type { Span } from '../core/errors/index.js';
import { MACRO_MARK } from '../core/template/evaluated-macro.js';
import type { Extent } from '../core/template/outline.js';
import { firstIndex } from '../core/util/lists.js';
import type { Dialect } from './dialects/facts.js';
import { AND, ENDS_EXPRESSION, NOT, OR, type Term, toTerms } from './operators.js';
import type { Refusal } from './refusals.js';
import { wordSet } from './scan/keywords.js';
import { tokenizeSql } from './scan/lexer.js';

const SET_OPERATOR = /(?<![\w.])(union|except|minus|intersect)(?![\w.])/i;

const DIVIDES = wordSet('/ % div mod');

/** The items that overlap a span, and the item on each side of them. */
export type SplitItems<Item> = { inside: Item[]; before: Item | undefined; after: Item | undefined };

const DIRECTIONS = [1, -1] as const;

const edgeOf = (terms: readonly Term[], direction: 1 | -1) => terms.at(direction === 1 ? 0 : -1);

/** Returns the terms outside parentheses in the first expression of `terms`, or in the last if `direction` is -1. */
function outerTermsOf(terms: readonly Term[], direction: 1 | -1): Term[] {
  const outer: Term[] = [];
  let depth = 0;
  for (const term of direction === 1 ? terms : terms.toReversed()) {
    const { text, nests } = term;
    if (depth === 0 && ENDS_EXPRESSION.has(text)) break;
    if (depth === 0 || (text === '[' && depth + nests * direction === 0)) outer.push(term);
    depth += nests * direction;
    if (depth < 0) break;
  }
  return outer;
}

function lowestPrecedenceIn(terms: readonly Term[], direction: 1 | -1): number {
  return outerTermsOf(terms, direction).reduce((lowest, { level = Infinity }) => Math.min(lowest, level), Infinity);
}

export const divides = (terms: readonly Term[]) => outerTermsOf(terms, 1).some(({ text }) => DIVIDES.has(text));

/** Returns true for text such as `and a or b`, whose `or` would undo the condition that the text is added to. */
export function hasOrBesideAnd(inside: readonly Term[]): boolean {
  return DIRECTIONS.some(
    (direction) => edgeOf(inside, direction)?.level === AND && lowestPrecedenceIn(inside, direction) < AND,
  );
}

/**
 * Returns true if operator precedence would change the meaning of the fragment, as when `a or b` is inserted after `x
 * and`. An adjacent macro is treated as `and`, because it could expand to that operator.
 */
function isSplitByNeighbour(loosest: number, neighbour: Term | undefined): boolean {
  const level = neighbour?.text === MACRO_MARK ? AND : neighbour?.level;
  return level !== undefined && (loosest < level || (loosest === level && level !== OR && level !== AND));
}

export function checkFragmentOperators({ inside, before, after }: SplitItems<Term>): Refusal | undefined {
  // An opening bracket before the fragment takes all of it as an operand.
  const isLoose =
    (before?.nests !== 1 && isSplitByNeighbour(lowestPrecedenceIn(inside, 1), before)) ||
    isSplitByNeighbour(lowestPrecedenceIn(inside, -1), after);
  return isLoose ? 'looseOperator' : undefined;
}

/** Returns the index of the first item that overlaps the span, and of the first item after the span. */
export function rangeOf(items: readonly Span[], { start, end }: Span): [from: number, to: number] {
  const from = firstIndex(items, (each) => each.end > start);
  return [from, firstIndex(items, (each) => each.start >= end, from)];
}

/**
 * The lowest-precedence operator of a region. `level` is its precedence. `depth` is the number of brackets that a
 * loop's separator closes before the operator: 1 for the separator `) or (`, and 0 for `or`.
 */
interface RegionOperator {
  readonly level: number;
  readonly depth: number;
  /** Whether the region divides. With whole numbers, `a * b / c` differs from `a * (b / c)`. */
  readonly divides: boolean;
}

/** Returns true if `before` takes the first operand of a region of the same precedence, as in `a - b + c`. */
function takesFirstOperand(before: string, loose: RegionOperator): boolean {
  return before === '-' || DIVIDES.has(before) || (before === '*' && loose.divides);
}

/**
 * Searches outwards from a region, starting at `index`, and returns true if the nearest operator that shares an operand
 * with the region binds first. For example, `and` binds first when `a or b` is inserted after `x and`. `step` is -1 to
 * search left, and 1 to search right.
 */
function neighbourBindsFirst(terms: readonly Term[], index: number, step: 1 | -1, loose: RegionOperator): boolean {
  let { depth } = loose;
  for (let at = index; terms[at] && loose.level < Infinity; at += step) {
    const { text, level, nests } = terms[at] as Term;
    // If the region's operator is `and`, `or` or `not`, skip comparisons and arithmetic to find the next such operator.
    if (depth === 0 && level !== undefined && (level <= NOT || loose.level > NOT))
      return level > loose.level || (level === loose.level && step === -1 && takesFirstOperand(text, loose));
    if (depth === 0 && (ENDS_EXPRESSION.has(text) || loose.level > NOT)) return false;
    depth += nests * step;
    if (depth < 0) return false;
  }
  return false;
}

/** Returns the lowest-precedence operator in a loop's separator. It is checked even if the loop has only one item. */
function operatorOfJoin(join: string, dialect: Dialect): RegionOperator {
  const terms = toTerms(tokenizeSql(`a ${join} a`, dialect), dialect).slice(1);
  const closers = terms.findIndex(({ text }) => text !== ')');
  const rest = terms.slice(closers);
  return { level: lowestPrecedenceIn(rest, 1), depth: closers, divides: divides(rest) };
}

/** Returns true for a loop's separator such as `or` or `union all`, and false for one such as a comma. */
export const hasOperator = (join: string, dialect: Dialect) =>
  SET_OPERATOR.test(join) || operatorOfJoin(join, dialect).level < Infinity;

/** Returns true if a loop's separator would take a part of an item as its operand, as `and` does from `a or b`. */
export function isItemSplit(terms: readonly Term[], extent: Extent, dialect: Dialect): boolean {
  const inside = terms.slice(...rangeOf(terms, extent));
  const { join = '' } = extent;
  const [joining] = setOperatorsIn(toTerms(tokenizeSql(`${join} select`, dialect), dialect));
  if (joining) return setOperatorsIn(inside).some((own) => own !== joining);
  const { level, depth } = operatorOfJoin(join, dialect);
  return (
    depth === 0 && level < Infinity && DIRECTIONS.some((direction) => lowestPrecedenceIn(inside, direction) < level)
  );
}

/** Returns true if an operator beside an include or a loop would take only a part of it as its operand. */
export function isRegionSplit(terms: readonly Term[], extent: Extent, dialect: Dialect): boolean {
  const [from, to] = rangeOf(terms, extent);
  const inside = terms.slice(from, to);
  const join = extent.join === undefined ? undefined : operatorOfJoin(extent.join, dialect);
  const hasDivision = join?.divides || divides(inside);
  return DIRECTIONS.some((direction) => {
    // Text such as `or b = 2` deliberately continues the expression before it.
    const level = edgeOf(inside, direction)?.level === OR ? Infinity : lowestPrecedenceIn(inside, direction);
    const loose = { level, depth: 0, ...join, divides: hasDivision };
    return direction === 1 ? neighbourBindsFirst(terms, from - 1, -1, loose) : neighbourBindsFirst(terms, to, 1, loose);
  });
}

/** Returns the word at `at` with any `all` after it, as in `union all`. */
const setOperatorAt = (terms: readonly Term[], at: number) =>
  `${terms[at]?.text}${terms[at + 1]?.text === 'all' ? ' all' : ''}`;

/** Returns the set operators outside parentheses, such as `union all`. It omits `intersect`, which binds tightest. */
function setOperatorsIn(terms: readonly Term[]): string[] {
  let depth = 0;
  return terms.flatMap(({ text, nests }, index) => {
    depth += nests;
    if (depth !== 0 || text === 'intersect' || !SET_OPERATOR.test(text)) return [];
    // A query must follow, unlike in BigQuery's `* except (a)`, or after a column named `minus`.
    const next = terms.slice(index + 1, index + 5).find((term) => !/^(\(|all|distinct)$/.test(term.text));
    return /^(select|with|values)$/.test(next?.text ?? '') ? setOperatorAt(terms, index) : [];
  });
}

/** Returns true if an adjacent operator would take one query of several, as `except` does in `a except b union c`. */
export function isSplitBySetOperator(terms: readonly Term[], extent: Extent): boolean {
  const [from, to] = rangeOf(terms, extent);
  const before = setOperatorAt(terms, from - (/^(all|distinct)$/.test(terms[from - 1]?.text ?? '') ? 2 : 1));
  const isBeforeIntersect = terms[to]?.text === 'intersect';
  if (!SET_OPERATOR.test(before) && !isBeforeIntersect) return false;
  return setOperatorsIn(terms.slice(from, to)).some(
    (own) => isBeforeIntersect || !own.startsWith('union') || own !== before,
  );
}
