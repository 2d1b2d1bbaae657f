// A fragment must not change the SQL around it, nor be changed by it. Includes and loops are the author's own text, and
// may be any part of a statement, but an operator beside one must not take it apart.

import type { Span } from '../core/errors/index.js';
import { MACRO_MARK, type Region, withSourceLocation } from '../core/template/evaluated-macro.js';
import type { Expansion } from '../core/template/expansion.js';
import { type Extent, textAt } from '../core/template/outline.js';
import type { TextCheck } from '../core/template/target.js';
import { firstIndex } from '../core/util/lists.js';
import { matchesAt } from '../core/util/regex.js';
import type { Dialect } from './dialects/facts.js';
import { AND, ENDS_EXPRESSION, NOT, OR, type Term, termsOf } from './operators.js';
import { type Refusal, refuse } from './refusals.js';
import { tokensOf } from './scan/lexer.js';
import type { Script } from './scan/script.js';
import type { SqlToken } from './scan/tokens.js';

const IN_WORD = /[\w.$\0\x80-\uffff]/;

/** Whether it stands alone and closes what it opens. `inside` are the tokens that overlap it. */
function seamFault(
  { start, end }: Extent,
  inside: readonly SqlToken[],
  around: readonly (SqlToken | undefined)[],
  outline: string,
): Refusal | undefined {
  const [first, last, [before, after]] = [inside[0], inside.at(-1), around];
  const isInMark = (offset: number) => matchesAt(/(?<=-)-|(?<=\/)[*/]|(?<=\*)\//y, outline, offset);
  if (IN_WORD.test(outline.charAt(start - 1) + outline.charAt(end)) || isInMark(start) || isInMark(end))
    return 'misplacedFragment';
  if (!first || !last) return undefined;
  if (first.start < start || first.within === 'hint') return 'misplacedFragment';
  const endsInLineComment = last.kind === 'comment' && last.text !== '/*' && last.end === end;
  const staysInComment = last.within !== before?.within && last.within === (after ?? last).within;
  let depth = 0;
  for (const { text } of inside) {
    depth += Number(text === '(' || text === '[') - Number(text === ')' || text === ']');
    if (depth < 0 || text === ';') return 'openFragment';
  }
  return depth > 0 || last.end > end || !last.isClosed || endsInLineComment || staysInComment
    ? 'openFragment'
    : undefined;
}

/** The level of the loosest operator outside brackets, in the expression that `terms` start with. */
function loosestIn(terms: readonly Term[], direction: 1 | -1): number {
  let [depth, loosest] = [0, Infinity];
  for (const { text, level = Infinity, nests } of direction === 1 ? terms : terms.toReversed()) {
    if (depth === 0 && ENDS_EXPRESSION.has(text)) break;
    if (depth === 0 || (text === '[' && depth + nests * direction === 0)) loosest = Math.min(loosest, level);
    depth += nests * direction;
    if (depth < 0) break;
  }
  return loosest;
}

/** Whether a neighbour would take part of the fragment as its operand. Another macro may be `and`. */
function isTakenApart(loosest: number, neighbour: Term | undefined): boolean {
  const level = neighbour?.text === MACRO_MARK ? AND : neighbour?.level;
  return level !== undefined && (loosest < level || (loosest === level && level !== OR && level !== AND));
}

function operatorFault(inside: readonly Term[], [before, after]: readonly (Term | undefined)[]): Refusal | undefined {
  // A bracket before it holds it whole.
  const isLoose =
    (before?.nests !== 1 && isTakenApart(loosestIn(inside, 1), before)) || isTakenApart(loosestIn(inside, -1), after);
  return isLoose ? 'looseOperator' : undefined;
}

/** The indexes of the first item that overlaps a stretch, and of the first after it. */
function rangeOf(items: readonly Span[], { start, end }: Span): [from: number, to: number] {
  const from = firstIndex(items, (each) => each.end > start);
  return [from, firstIndex(items, (each) => each.start >= end, from)];
}

/** The items that overlap a stretch, and the one on each side of them. */
function split<Item extends Span>(items: readonly Item[], span: Span): [Item[], (Item | undefined)[]] {
  const [from, to] = rangeOf(items, span);
  return [items.slice(from, to), [items[from - 1], items[to]]];
}

/** An operator of a region, and how many of the brackets around the region it stands outside, as in `) or (`. */
interface Loose {
  readonly level: number;
  readonly depth: number;
}

/** Whether the operator that `loose` meets first, from the term at `index` on, binds tighter. */
function meetsTighter(terms: readonly Term[], index: number, step: 1 | -1, loose: Loose): boolean {
  let { depth } = loose;
  for (let at = index; terms[at] && loose.level < Infinity; at += step) {
    const { text, level, nests } = terms[at] as Term;
    // `and`, `or` and `not` reach past the comparisons between them.
    if (depth === 0 && level !== undefined && (level <= NOT || loose.level > NOT)) return level > loose.level;
    if (depth === 0 && (ENDS_EXPRESSION.has(text) || loose.level > NOT)) return false;
    depth += nests * step;
    if (depth < 0) return false;
  }
  return false;
}

/** A join's operator counts whatever the number of items. */
function looseIn(join: string, dialect: Dialect): Loose {
  const terms = termsOf(
    tokensOf(`a ${join} a`, dialect, () => false),
    dialect,
  ).slice(1);
  const closers = terms.findIndex(({ text }) => text !== ')');
  return { level: loosestIn(terms.slice(closers), 1), depth: closers };
}

function isTakenFrom(terms: readonly Term[], extent: Extent, dialect: Dialect): boolean {
  const [from, to] = rangeOf(terms, extent);
  const sides = ([1, -1] as const).map((direction): Loose => {
    if (extent.join !== undefined) return looseIn(extent.join, dialect);
    const inside = terms.slice(from, to);
    // Text such as `or b = 2` goes on from what is before it, on purpose.
    const isJoint = (direction === 1 ? inside[0] : inside.at(-1))?.level === OR;
    return { level: isJoint ? Infinity : loosestIn(inside, direction), depth: 0 };
  });
  return meetsTighter(terms, from - 1, -1, sides[0] as Loose) || meetsTighter(terms, to, 1, sides[1] as Loose);
}

/** The string or block comment that an included text leaves open. */
function leftOpen(tokens: readonly SqlToken[], extent: Extent): SqlToken | undefined {
  const last = tokens[rangeOf(tokens, extent)[1] - 1];
  const canClose = last && last.start >= extent.start && (last.quoting || last.kind === 'body' || last.text === '/*');
  return canClose && (last.end > extent.end || !last.isClosed) ? last : undefined;
}

/** One for each region that does not fit. */
export function regionChecks({ outline, dialect }: Script, all: readonly Extent[], isInner = false): TextCheck[] {
  const extents = all.filter(({ join }) => join === undefined || looseIn(join, dialect).level < Infinity);
  if (extents.length === 0) return [];
  const tokens = tokensOf(outline, dialect, (body) => {
    const next = extents[firstIndex(extents, (each) => each.start >= body.start)];
    return next !== undefined && next.start <= body.end;
  });
  const terms = termsOf(tokens, dialect);
  return extents.flatMap((extent) => {
    const open = extent.kind === 'include' && !isInner && leftOpen(tokens, extent);
    if (open)
      return (expansion: Expansion) =>
        textAt(expansion, { start: open.start, end: open.start + 1 })[1](refuse('openInclude'));
    const refusal =
      extent.kind === 'fragment'
        ? (seamFault(extent, ...split(tokens, extent), outline) ?? operatorFault(...split(terms, extent)))
        : isTakenFrom(terms, extent, dialect) && (extent.kind === 'loop' ? 'looseJoin' : 'looseInclude');
    if (!refusal) return [];
    return ({ regions }: Expansion) => {
      const { macro } = regions[extent.index] as Region;
      return withSourceLocation(refuse(refusal, macro.linked.written), macro);
    };
  });
}
