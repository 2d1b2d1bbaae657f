// Checks regions: the parts of the SQL that come from a fragment, an include or a loop. A fragment must not change the
// SQL around it, nor be changed by that SQL. An include or a loop may be any part of a statement, but operator
// precedence must not split it, as when `a or b` follows `x and`.

import type { Span } from '../core/errors/index.js';
import { isOutsideFragment, MACRO_MARK, type Region, withSourceLocation } from '../core/template/evaluated-macro.js';
import { type Extent, textAt } from '../core/template/outline.js';
import type { TextCheck } from '../core/template/target.js';
import { firstIndex } from '../core/util/lists.js';
import { matchesAt } from '../core/util/regex.js';
import type { Dialect } from './dialects/facts.js';
import { AND, ENDS_EXPRESSION, NOT, OR, type Term, toTerms } from './operators.js';
import { type Refusal, refuse } from './refusals.js';
import { wordSet } from './scan/keywords.js';
import { tokenizeSql } from './scan/lexer.js';
import type { Script } from './scan/script.js';
import type { SqlToken } from './scan/tokens.js';

/** Matches between two characters that would form one word or a comment mark. */
const IN_TOKEN = /(?<=[\w.$\0\x80-\uffff])[\w.$\0\x80-\uffff]|(?<=-)-|(?<=\/)[*/]|(?<=\*)\//y;
const SET_OPERATOR = /(?<![\w.])(union|except|minus|intersect)(?![\w.])/i;
const DIVIDES = wordSet('/ % div mod');
/** The tokens that cannot start a statement. */
const CONTINUES_STATEMENT = wordSet(
  ') , + - * % = < > <= >= <> != || :: and or is in like between then as on join left right inner cross full where prewhere group order having qualify limit offset union except intersect minus',
);

/** The items that overlap a span, and the item on each side of them. */
type Split<Item> = { inside: Item[]; before: Item | undefined; after: Item | undefined };

const isLineComment = ({ kind, text }: SqlToken) => kind === 'comment' && text !== '/*';

/**
 * Returns a refusal unless the fragment is separate from its neighbours and closes every quote, bracket and comment
 * that it opens.
 */
function checkFragmentEdges({ start, end }: Span, tokens: Split<SqlToken>, outline: string): Refusal | undefined {
  const { inside, before, after } = tokens;
  const [first, last] = [inside[0], inside.at(-1)];
  if (matchesAt(IN_TOKEN, outline, start) || matchesAt(IN_TOKEN, outline, end)) return 'misplacedFragment';
  if (!first || !last) return undefined;
  if (first.start < start || first.within === 'hint') return 'misplacedFragment';
  const endsInLineComment = isLineComment(last) && last.end === end;
  const staysInComment = last.within !== before?.within && last.within === (after ?? last).within;
  let depth = 0;
  for (const { text } of inside) {
    depth += Number(text === '(' || text === '[') - Number(text === ')' || text === ']');
    if (depth < 0 || text === ';') return 'openFragment';
  }
  const isOpen = depth > 0 || last.end > end || !last.isClosed || endsInLineComment || staysInComment;
  return isOpen ? 'openFragment' : undefined;
}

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

const divides = (terms: readonly Term[]) => outerTermsOf(terms, 1).some(({ text }) => DIVIDES.has(text));

/** Returns true for text such as `and a or b`, whose `or` would undo the condition that the text is added to. */
function hasOrBesideAnd(inside: readonly Term[]): boolean {
  return DIRECTIONS.some((way) => edgeOf(inside, way)?.level === AND && lowestPrecedenceIn(inside, way) < AND);
}

/**
 * Returns true if operator precedence would change the meaning of the fragment, as when `a or b` is inserted after `x
 * and`. An adjacent macro is treated as `and`, because it could expand to that operator.
 */
function isSplitByNeighbour(loosest: number, neighbour: Term | undefined): boolean {
  const level = neighbour?.text === MACRO_MARK ? AND : neighbour?.level;
  return level !== undefined && (loosest < level || (loosest === level && level !== OR && level !== AND));
}

function checkFragmentOperators({ inside, before, after }: Split<Term>): Refusal | undefined {
  // An opening bracket before the fragment takes all of it as an operand.
  const isLoose =
    (before?.nests !== 1 && isSplitByNeighbour(lowestPrecedenceIn(inside, 1), before)) ||
    isSplitByNeighbour(lowestPrecedenceIn(inside, -1), after);
  return isLoose ? 'looseOperator' : undefined;
}

/** Returns the index of the first item that overlaps the span, and of the first item after the span. */
function rangeOf(items: readonly Span[], { start, end }: Span): [from: number, to: number] {
  const from = firstIndex(items, (each) => each.end > start);
  return [from, firstIndex(items, (each) => each.start >= end, from)];
}

function split<Item extends Span>(items: readonly Item[], span: Span): Split<Item> {
  const [from, to] = rangeOf(items, span);
  return { inside: items.slice(from, to), before: items[from - 1], after: items[to] };
}

/**
 * Returns a function like `split` that skips the items of the nested fragments that it was called for earlier. A nested
 * fragment has its own checks, and reading it again for each enclosing fragment would take quadratic time. Only an
 * `and` at the start or the end of a nested fragment is kept, for `hasOrBesideAnd`.
 */
function createFragmentSplitter<Item extends Span & { readonly text: string }>(items: readonly Item[]) {
  const ends = new Map<number, number>();
  return (span: Span): Split<Item> => {
    const [from, to] = rangeOf(items, span);
    const inside: Item[] = [];
    for (let at = from; at < to; at = ends.get(at) ?? at + 1) {
      const end = ends.get(at);
      if (end === undefined) inside.push(items[at] as Item);
      else inside.push(...[items[at], items[end - 1]].filter((item): item is Item => item?.text === 'and'));
    }
    if (to > from) ends.set(from, to);
    return { inside, before: items[from - 1], after: items[to] };
  };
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

function isRegionSplit(terms: readonly Term[], extent: Extent, dialect: Dialect): boolean {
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

/**
 * Returns true if the region combines several queries, and an adjacent set operator would apply to only one of them.
 * For example, if `b union c` is inserted after `a except`, only `b` is subtracted.
 */
function isSplitBySetOperator(terms: readonly Term[], extent: Extent): boolean {
  const [from, to] = rangeOf(terms, extent);
  const operatorAt = (at: number) => `${terms[at]?.text}${terms[at + 1]?.text === 'all' ? ' all' : ''}`;
  const before = operatorAt(from - (/^(all|distinct)$/.test(terms[from - 1]?.text ?? '') ? 2 : 1));
  const isBeforeIntersect = terms[to]?.text === 'intersect';
  if (!SET_OPERATOR.test(before) && !isBeforeIntersect) return false;
  let depth = 0;
  return terms.slice(from, to).some(({ text, nests }, index) => {
    depth += nests;
    // A query must follow, unlike in BigQuery's `* except (a)`, or after a column named `minus`.
    if (depth !== 0 || text === 'intersect' || !SET_OPERATOR.test(text)) return false;
    const next = terms.slice(from + index + 1, from + index + 5).find((term) => !/^(\(|all|distinct)$/.test(term.text));
    if (!/^(select|with|values)$/.test(next?.text ?? '')) return false;
    return isBeforeIntersect || text !== 'union' || operatorAt(from + index) !== before;
  });
}

/** Returns the string or block comment that an included text leaves open, if any. */
function findUnclosedToken(tokens: readonly SqlToken[], extent: Extent): SqlToken | undefined {
  const last = tokens[rangeOf(tokens, extent)[1] - 1];
  const canClose = last && last.start >= extent.start && (last.quoting || last.kind === 'body' || last.text === '/*');
  return canClose && (last.end > extent.end || !last.isClosed) ? last : undefined;
}

/** Returns true if an included text ends in a semicolon, inside brackets or before more of the statement. */
function cutsStatement(terms: readonly Term[], extent: Extent, outline: string): boolean {
  const [from, to] = rangeOf(terms, extent);
  if (from === to || terms[to - 1]?.text !== ';') return false;
  // The quotes of a body, such as `$$`, are read as brackets, but a body holds whole statements.
  const isBoundary = ({ text, start, nests }: Term) => text === ';' || (nests !== 0 && outline[start] === '$');
  let [first, depth] = [to - 1, 0];
  while (first > 0 && !isBoundary(terms[first - 1] as Term)) {
    const { text } = terms[--first] as Term;
    depth += Number(text === '(') - Number(text === ')');
  }
  const next = terms[to];
  if (depth > 0 || !next || isBoundary(next)) return depth > 0;
  // In Hive, a statement may start with `from`. In Oracle, `/` alone on a line runs the statement.
  if (next.text === 'from') return first < from;
  return CONTINUES_STATEMENT.has(next.text) || matchesAt(/\/[ \t]*\S/y, outline, next.start);
}

/**
 * Returns true if a line comment in an included text would comment out SQL that follows the include. With `foldsLines`,
 * line breaks become spaces, so any line comment in the included text can do that.
 */
function hidesCode(tokens: readonly SqlToken[], extent: Extent, outline: string, foldsLines: boolean): boolean {
  const { start, end } = extent;
  const mayHide = (token: SqlToken) => isLineComment(token) && token.start >= start && (foldsLines || token.end > end);
  const comment = split(tokens, extent).inside.find(mayHide);
  if (!comment) return false;
  return /\S/.test(foldsLines ? outline.slice(Math.min(comment.end, end)) : outline.slice(end, comment.end));
}

/** Describes the text that holds embedded SQL. `foldsLines` says that its line breaks become spaces. */
export type Embedding = { readonly foldsLines?: boolean | undefined };

/** Returns a failing check for each region that does not fit the SQL around it. */
export function createRegionChecks(script: Script, all: readonly Extent[], outer?: Embedding): TextCheck[] {
  const { outline, dialect } = script;
  const extents = all.filter(
    ({ join }) => join === undefined || SET_OPERATOR.test(join) || operatorOfJoin(join, dialect).level < Infinity,
  );
  if (extents.length === 0) return [];
  const tokens = tokenizeSql(outline, dialect, (body) => {
    const next = extents[firstIndex(extents, (each) => each.start >= body.start)];
    return next !== undefined && next.start <= body.end;
  });
  const terms = toTerms(tokens, dialect);
  const [splitTokens, splitTerms] = [createFragmentSplitter(tokens), createFragmentSplitter(terms)];

  function findRefusal(extent: Extent): Refusal | undefined {
    const { join, kind } = extent;
    if (isSplitBySetOperator(terms, extent)) return 'looseUnion';
    if (join !== undefined && !isRegionSplit(terms, extent, dialect)) return undefined;
    if (join !== undefined) return kind === 'loop' ? 'looseJoin' : 'looseOperator';
    const own = kind === 'fragment' ? splitTerms(extent) : split(terms, extent);
    if (hasOrBesideAnd(own.inside)) return 'orBesideAnd';
    if (kind === 'fragment')
      return checkFragmentEdges(extent, splitTokens(extent), outline) ?? checkFragmentOperators(own);
    if (hidesCode(tokens, extent, outline, outer?.foldsLines ?? false)) return 'commentInInclude';
    if (cutsStatement(terms, extent, outline)) return 'semicolonInInclude';
    const formsComment = extent.end > extent.start && matchesAt(/(?<=[^-]-)-(?!-)/y, outline, extent.start);
    const isSplit = formsComment || isRegionSplit(terms, extent, dialect);
    return isSplit ? 'looseInclude' : undefined;
  }

  // Inner regions come first.
  const checks = extents.toReversed().flatMap((extent): TextCheck | [] => {
    const open = extent.kind === 'include' && !outer && findUnclosedToken(tokens, extent);
    if (open) return (text) => textAt(text, { start: open.start, end: open.start + 1 })[1](refuse('openInclude'));
    const found = findRefusal(extent);
    if (!found) return [];
    const { inside, before } = split(terms, extent);
    const isDivision = found.startsWith('loose') && before?.text === '*' && divides(inside);
    return ({ regions }) => {
      const { macro } = regions[extent.index] as Region;
      const isNested = found === 'looseOperator' && !isOutsideFragment(macro);
      const refusal = isDivision ? 'looseDivision' : isNested ? 'looseNested' : found;
      return withSourceLocation(refuse(refusal, macro.linked.written), macro);
    };
  });
  return checks.reverse();
}
