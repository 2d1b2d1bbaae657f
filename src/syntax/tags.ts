// The tags of a block: `$<if …>`, `$<elseif …>`, `$<else>` and `$<endif>`.

import { Fault, type Span } from '../errors/index.js';
import { parseConditional } from './expression/expression.js';
import type { Parser } from './grammar.js';
import type { Expression } from './nodes.js';
import { matchesAt } from './sticky.js';

export interface Tag {
  readonly kind: 'if' | 'elseif' | 'else' | 'endif';
  readonly condition: Expression | null;
  readonly span: Span;
}

/** Sticky, just after `$<`. Without a condition, `if` is an ordinary name, and with arguments a function of the host's. */
const TAGS: Readonly<Record<Tag['kind'], RegExp>> = {
  if: /\s*if(?=\s+(?!\?\?)[^\s>]|\((?![^()]{0,200},))/iy,
  elseif: /\s*(else\s*if|elif)(?=\s+(?!\?\?)[^\s>]|\()/iy,
  else: /\s*else(?=\s*>)/iy,
  endif: /\s*end\s*if(?=\s*>)/iy,
};
const ANY_TAG = /\s*(if|el|end)/iy;
/** Sticky, just after the `>`: the rest of a comparison that the `>` was meant to be part of. */
const RIGHT_SIDE =
  /\s?-?\d[\d.]*(\s+(and|or)\s[^<>\n]{1,80})?\s*>|\s?([\p{L}\p{N}_.]+|\$\{[^{}\n]{1,200}\}|\$<[^<>\n]{1,200}>|'[^'\n]{0,80}')>/uy;

export const hasCondition = (kind: Tag['kind'] | undefined) => kind === 'if' || kind === 'elseif';

/** The kind of tag whose word stands at `offset`, if one does. Outside a block, `else` and `endif` are names. */
export function tagAt(source: string, offset: number, isInBlock: boolean): Tag['kind'] | undefined {
  if (!matchesAt(ANY_TAG, source, offset)) return undefined;
  const kind = (Object.keys(TAGS) as Tag['kind'][]).find((name) => matchesAt(TAGS[name], source, offset));
  return isInBlock || hasCondition(kind) ? kind : undefined;
}

/** In `a ?? false and b`, b would count only where a is missing. */
function checkFallbacks(condition: Expression, source: string): void {
  const isBareLogic = (choice: Expression) =>
    choice.kind === 'operation' &&
    ['&&', '||'].includes(choice.rest[0]?.operator ?? '') &&
    !matchesAt(/\s*\)/y, source, choice.span.end);
  if (condition.kind !== 'fallback' || !condition.choices.slice(1).some(isBareLogic)) return;
  const hint = 'Add brackets, as in $<if (a ?? false) and b>.';
  throw new Fault('syntax', '?? takes all of the "and" or "or" after it as its fallback.', hint);
}

/** tag := '$<' (('if' | 'elseif') conditional | 'else' | 'endif') '>' */
export function parseTag(parser: Parser, kind: Tag['kind']): Tag {
  const { tokens } = parser;
  const start = tokens.offset;
  tokens.advance('$<'.length, 'delimiter');
  tokens.scan(TAGS[kind], 'keyword');
  const condition = hasCondition(kind) ? parseConditional(parser) : null;
  const hint = 'Write gt or ge to compare, as in $<if n gt 5>, and end the tag with no space before its >.';
  const isSpaced = tokens.spanFrom(start).end < tokens.start();
  tokens.expect('>', hint, 'delimiter');
  if (isSpaced || tokens.lookAt(/=/y) || (condition && tokens.lookAt(RIGHT_SIDE))) {
    const forText = 'If text such as total>0 follows the tag, write total > 0.';
    throw new Fault('syntax', 'This > ends the tag, but reads as a comparison.', `${hint} ${forText}`);
  }
  if (condition) checkFallbacks(condition, tokens.source);
  return { kind, condition, span: { start, end: tokens.offset } };
}
