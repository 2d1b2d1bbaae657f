// A fragment must not change the SQL around it.

import { matchesAt } from '../syntax/sticky.js';
import type { Expansion } from '../template/expand.js';
import { HOLE, placed, type Region } from '../template/hole.js';
import type { Extent } from '../template/outline.js';
import type { Audit } from '../template/target.js';
import { type Refusal, refuse } from './refusals.js';
import { wordSet } from './scan/keywords.js';
import { tokensOf } from './scan/lexer.js';
import type { Script } from './scan/script.js';
import type { SqlToken } from './scan/tokens.js';

/** Another macro may be SQL that ends or starts with one of these. */
const BINDS_TIGHTER = wordSet(`and not ${HOLE}`);
const IN_WORD = /[\w.$\0\x80-\uffff]/;

/** `inside` are the tokens that overlap the region, and `before` and `after` those beside them that are no comments. */
function misfitOf(
  { start, end }: Extent,
  inside: readonly SqlToken[],
  [before, after]: readonly (SqlToken | undefined)[],
  outline: string,
): Refusal | undefined {
  const [first, last] = [inside[0], inside.at(-1)];
  if (IN_WORD.test(outline.charAt(start - 1) + outline.charAt(end))) return 'misplacedFragment';
  const isInMark = (offset: number) => matchesAt(/(?<=-)-|(?<=\/)[*/]|(?<=\*)\//y, outline, offset);
  if (isInMark(start) || isInMark(end)) return 'misplacedFragment';
  if (!first || !last) return undefined;
  if (first.start < start || first.within === 'hint') return 'misplacedFragment';
  const endsInLineComment = last.kind === 'comment' && last.text !== '/*' && last.end === end;
  const staysInComment = last.within !== before?.within && last.within === (after ?? last).within;
  if (last.end > end || !last.isClosed || endsInLineComment || staysInComment) return 'openFragment';
  let [depth, hasBareOr] = [0, false];
  for (const { text } of inside) {
    depth += Number(text === '(' || text === '[') - Number(text === ')' || text === ']');
    if (depth < 0 || text === ';') return 'openFragment';
    hasBareOr ||= depth === 0 && (text === 'or' || text === 'xor');
  }
  if (depth > 0) return 'openFragment';
  return hasBareOr && [before, after].some((token) => BINDS_TIGHTER.has(token?.text ?? '')) ? 'bareOr' : undefined;
}

/** One for each region that does not fit. */
export function regionAudits({ outline, dialect }: Script, extents: readonly Extent[]): Audit[] {
  if (extents.length === 0) return [];
  const tokens = tokensOf(outline, dialect, (body) =>
    extents.some(({ start }) => start >= body.start && start <= body.end),
  );
  const codeFrom = (index: number, step: number) => {
    let at = index;
    while (tokens[at]?.kind === 'comment') at += step;
    return tokens[at];
  };
  let from = 0;
  return extents.flatMap((extent) => {
    while ((tokens[from]?.end ?? Infinity) <= extent.start) from++;
    let to = from;
    while ((tokens[to]?.start ?? Infinity) < extent.end) to++;
    const refusal = misfitOf(extent, tokens.slice(from, to), [codeFrom(from - 1, -1), codeFrom(to, 1)], outline);
    if (!refusal) return [];
    return ({ regions }: Expansion) => {
      const { hole } = regions[extent.index] as Region;
      throw placed(refuse(refusal, hole.macro.written), hole);
    };
  });
}
