// A fragment must not change the SQL around it, nor be changed by it.

import type { Span } from '../errors/index.js';
import { matchesAt } from '../syntax/sticky.js';
import type { Expansion } from '../template/expand.js';
import { HOLE, placed, type Region } from '../template/hole.js';
import type { Extent } from '../template/outline.js';
import type { Audit } from '../template/target.js';
import { firstWhere } from '../time/workdays.js';
import { AND, OR, type Term, termsOf } from './operators.js';
import { type Refusal, refuse } from './refusals.js';
import { wordSet } from './scan/keywords.js';
import { tokensOf } from './scan/lexer.js';
import type { Script } from './scan/script.js';
import type { SqlToken } from './scan/tokens.js';

const IN_WORD = /[\w.$\0\x80-\uffff]/;
/** These end an expression, so that an operator beyond one is no concern of the fragment's neighbours. */
const ENDS_EXPRESSION = wordSet(
  ', ; select from where on set having qualify by limit union except intersect as when then else',
);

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
  const level = neighbour?.text === HOLE ? AND : neighbour?.level;
  return level !== undefined && (loosest < level || (loosest === level && level !== OR && level !== AND));
}

function operatorFault(inside: readonly Term[], [before, after]: readonly (Term | undefined)[]): Refusal | undefined {
  // A bracket before it holds it whole.
  const isLoose =
    (before?.nests !== 1 && isTakenApart(loosestIn(inside, 1), before)) || isTakenApart(loosestIn(inside, -1), after);
  return isLoose ? 'looseOperator' : undefined;
}

/** The items that overlap a stretch, and the one on each side of them. */
function split<Item extends Span>(items: readonly Item[], { start, end }: Span): [Item[], (Item | undefined)[]] {
  const from = firstWhere(0, items.length - 1, (index) => (items[index] as Item).end > start);
  const to = firstWhere(from, items.length - 1, (index) => (items[index] as Item).start >= end);
  return [items.slice(from, to), [items[from - 1], items[to]]];
}

/** One for each region that does not fit. */
export function regionAudits({ outline, dialect }: Script, extents: readonly Extent[]): Audit[] {
  if (extents.length === 0) return [];
  const tokens = tokensOf(outline, dialect, (body) => {
    const next = extents[firstWhere(0, extents.length - 1, (index) => (extents[index] as Extent).start >= body.start)];
    return next !== undefined && next.start <= body.end;
  });
  const terms = termsOf(tokens, dialect);
  return extents.flatMap((extent) => {
    const refusal = seamFault(extent, ...split(tokens, extent), outline) ?? operatorFault(...split(terms, extent));
    if (!refusal) return [];
    return ({ regions }: Expansion) => {
      const { hole } = regions[extent.index] as Region;
      throw placed(refuse(refusal, hole.macro.written), hole);
    };
  });
}
