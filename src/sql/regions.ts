// Checks regions: the parts of the SQL that come from a fragment, an include or a loop. A fragment must not change the
// SQL around it, nor be changed by that SQL. An include or a loop may be any part of a statement, but operator
// precedence must not split it, as when `a or b` follows `x and`.

import type { Span } from '../core/errors/index.js';
import { isOutsideFragment, type Region, withSourceLocation } from '../core/template/evaluated-macro.js';
import { type Extent, textAt } from '../core/template/outline.js';
import type { TextCheck } from '../core/template/target.js';
import { firstIndex } from '../core/util/lists.js';
import { matchesAt } from '../core/util/regex.js';
import { type Term, toTerms } from './operators.js';
import {
  checkFragmentOperators,
  divides,
  hasOperator,
  hasOrBesideAnd,
  isItemSplit,
  isRegionSplit,
  isSplitBySetOperator,
  rangeOf,
  type SplitItems,
} from './precedence.js';
import { type Refusal, refuse } from './refusals.js';
import { wordSet } from './scan/keywords.js';
import { tokenizeSql } from './scan/lexer.js';
import type { Script } from './scan/script.js';
import { isLineComment, type SqlToken } from './scan/tokens.js';

/** Matches between two characters that would form one word or a comment mark. */
const IN_TOKEN = /(?<=[\w.$\0\x80-\uffff])[\w.$\0\x80-\uffff]|(?<=-)-|(?<=\/)[*/]|(?<=\*)\//y;

/** The tokens that cannot start a statement. */
const CONTINUES_STATEMENT = wordSet(
  ') , + - * % = < > <= >= <> != || :: and or is in like between then as on join left right inner cross full where prewhere group order having qualify limit offset union except intersect minus',
);

/**
 * Returns a refusal unless the fragment is separate from its neighbours and closes every quote, bracket and comment
 * that it opens.
 */
function checkFragmentEdges({ start, end }: Span, tokens: SplitItems<SqlToken>, outline: string): Refusal | undefined {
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

function split<Item extends Span>(items: readonly Item[], span: Span): SplitItems<Item> {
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
  return (span: Span): SplitItems<Item> => {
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
  const extents = all.filter(({ join }) => join === undefined || hasOperator(join, dialect));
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
    if (kind === 'loop' && isItemSplit(terms, extent, dialect)) return 'looseItem';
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
