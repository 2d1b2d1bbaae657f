// The tags of blocks, loops and includes.

import { badSyntax, checkLimit, quote, type Span } from '../errors/index.js';
import { matchesAt, stickyUnicode } from '../util/regex.js';
import { parseConditional, parseExpressionString } from './expression.js';
import type { Parser } from './grammar.js';
import { parseBody, parseString } from './macro/body.js';
import { parseCyctime } from './macro/cyctime.js';
import type { Expression, IncludeNode, LoopNode } from './nodes.js';
import type { Tokenizer } from './tokenizer.js';

interface BranchTag {
  readonly kind: 'if' | 'elseif' | 'else' | 'endif' | 'endfor';
  readonly condition: Expression | null;
}

type LoopTag = { readonly kind: 'for' } & Pick<LoopNode, 'item' | 'index' | 'list' | 'join'>;
type IncludeTag = Pick<IncludeNode, 'kind' | 'name' | 'names'>;

export type Tag = (BranchTag | LoopTag | IncludeTag) & { readonly span: Span };

/**
 * Sticky patterns for the keyword after `$<`. Without a condition, `if` is an ordinary name. With several arguments, as
 * in `$<if(a, b, c)>`, it is a function of the calling application.
 */
const TAGS: Readonly<Record<Tag['kind'], RegExp>> = {
  if: /\s*if(?=\s+(?!\?\?)[^\s>]|\((?![^()]{0,200},))/iy,
  elseif: /\s*(else\s*if|elif)(?=\s+(?!\?\?)[^\s>]|\()/iy,
  else: /\s*else(?=\s*>)/iy,
  endif: /\s*end\s*if(?=\s*>)/iy,
  for: /\s*for(?=\s+((?!\?\?)[^\s>]|$))/iy,
  endfor: /\s*end\s*for(?=\s*>)/iy,
  include: /\s*include(?=\s+((?!\?\?)[^\s>]|$)|['"])/iy,
};
const ANY_TAG = /\s*(if|el|end|for|inc)/iy;
/** The tags that consist of one word. Outside a block, these words are parameter names. */
export const BARE_TAG = /^(else|endif|endfor)$/i;
const LOOP_EXAMPLE = "Write it as in $<for region in regions join ', '>.";
const INCLUDE_EXAMPLE = "Write it as in $<include 'valid.sql' with days = 7>. The file name must be a constant.";
/** Matches after a tag's `>` when the author meant that `>` as a comparison: the ` 5>` in `$<if n > 5>`. */
const RIGHT_SIDE = stickyUnicode`\s?-?\d[\d.]*(\s+(and|or)\s[^<>\n]{1,80})?\s*>|\s?([\p{L}\p{N}_.]+|\$\{[^{}\n]{1,200}\}|\$<[^<>\n]{1,200}>|'[^'\n]{0,80}')>`;

const hasCondition = (kind: Tag['kind']) => kind === 'if' || kind === 'elseif';

/** Returns 1 for a tag that opens a block or loop, -1 for a tag that closes one, and otherwise 0. */
export const depthChange = (kind: Tag['kind']) =>
  Number(kind === 'if' || kind === 'for') - Number(kind.startsWith('end'));

/** Returns the kind of tag whose keyword is at `offset`, if there is one. */
export function tagAt(source: string, offset: number, isInBlock: boolean): Tag['kind'] | undefined {
  if (!matchesAt(ANY_TAG, source, offset)) return undefined;
  const kind = (Object.keys(TAGS) as Tag['kind'][]).find((name) => matchesAt(TAGS[name], source, offset));
  return isInBlock || !BARE_TAG.test(kind ?? '') ? kind : undefined;
}

/** Rejects a condition such as `a ?? false and b`, in which `b` would be tested only if `a` is missing. */
function checkFallbacks(condition: Expression, source: string): void {
  const isBareLogic = (choice: Expression) =>
    choice.kind === 'operation' &&
    ['&&', '||'].includes(choice.rest[0]?.operator ?? '') &&
    !matchesAt(/\s*\)/y, source, choice.span.end);
  if (condition.kind !== 'fallback' || !condition.choices.slice(1).some(isBareLogic)) return;
  const hint = 'Add parentheses, as in $<if (a ?? false) and b>.';
  throw badSyntax('?? takes all of the "and" or "or" after it as its fallback.', hint);
}

function eatWord(tokens: Tokenizer, word: string): boolean {
  return tokens.peek('word')?.toLowerCase() === word && tokens.take('word', 'keyword') !== undefined;
}

/** Parses the name of a variable that the tag defines. The name must not be in `taken`. */
function parseName(tokens: Tokenizer, shape: 'word' | 'name', taken: readonly string[], hint: string): string {
  const name = tokens.take(shape);
  if (!name) throw tokens.unexpected('a name', hint);
  if (!taken.includes(name.text) && !/^(true|false|null)$/i.test(name.text)) return name.text;
  throw badSyntax(`The name ${quote(name.text)} is taken.`, 'Choose another.').near(name.span);
}

function parseValue(parser: Parser): Expression {
  parser.tokens.start();
  return (parser.tokens.sees('#{') && parser.innerMacro(true)) || parseBody(parser, parseCyctime, true);
}

/** loop := word (',' word)? 'in' body ('join' string)? */
function parseLoop(parser: Parser): LoopTag {
  const { tokens } = parser;
  const item = parseName(tokens, 'word', [], LOOP_EXAMPLE);
  const index = tokens.eat(',') ? parseName(tokens, 'word', [item], LOOP_EXAMPLE) : null;
  tokens.want({ keyword: 'in ' });
  if (!eatWord(tokens, 'in')) throw tokens.unexpected('"in"', LOOP_EXAMPLE);
  const list = parseValue(parser);
  tokens.want({ keyword: 'join ' });
  if (!eatWord(tokens, 'join')) return { kind: 'for', item, index, list, join: null };
  const join = parseExpressionString(parser);
  if (join?.kind === 'literal' && !String(join.value).includes('\0'))
    return { kind: 'for', item, index, list, join: String(join.value) };
  throw badSyntax('join takes plain text in quotes.', LOOP_EXAMPLE).near(join?.span);
}

/** include := string ('with' name '=' body (',' name '=' body)*)? */
function parseInclude(parser: Parser): IncludeTag {
  const { tokens } = parser;
  tokens.want('include');
  const name = parseString(tokens);
  if (!name || /\$[<{]|#\{/.test(String(name.value)))
    throw badSyntax('include takes a plain name in quotes.', INCLUDE_EXAMPLE).near(name?.span);
  const names: IncludeNode['names'][number][] = [];
  tokens.want({ keyword: 'with ' });
  for (let hasMore = eatWord(tokens, 'with'); hasMore; hasMore = tokens.eat(',')) {
    checkLimit('names', names.length + 1);
    const taken = names.map((each) => each.name);
    const variable = parseName(tokens, 'name', taken, INCLUDE_EXAMPLE);
    tokens.expect('=', INCLUDE_EXAMPLE);
    names.push({ name: variable, value: parseValue(parser) });
  }
  return { kind: 'include', name: String(name.value), names };
}

/** Returns a placeholder for a tag that did not parse. */
export function faultyTag(kind: Tag['kind'], span: Span): Tag {
  const faulty = { kind: 'faulty', span } as const;
  if (kind === 'for') return { kind, item: '', index: null, list: faulty, join: null, span };
  if (kind === 'include') return { kind, name: null, names: [], span };
  return { kind, condition: hasCondition(kind) ? faulty : null, span };
}

/** tag := '$<' (('if' | 'elseif') conditional | 'for' loop | 'include' include | 'else' | 'endif' | 'endfor') '>' */
export function parseTag(parser: Parser, kind: Tag['kind']): Tag {
  const { tokens } = parser;
  const start = tokens.offset;
  tokens.advance('$<'.length, 'delimiter');
  tokens.scan(TAGS[kind], 'keyword');
  if (kind === 'for' || kind === 'include') {
    const tag = kind === 'for' ? parseLoop(parser) : parseInclude(parser);
    tokens.expect('>', kind === 'for' ? LOOP_EXAMPLE : INCLUDE_EXAMPLE, 'delimiter');
    return { ...tag, span: { start, end: tokens.offset } };
  }
  const condition = hasCondition(kind) ? parseConditional(parser) : null;
  const hint = 'Write gt or ge to compare, as in $<if n gt 5>, and end the tag with no space before its >.';
  const isSpaced = tokens.spanFrom(start).end < tokens.start();
  tokens.expect('>', hint, 'delimiter');
  if (condition && (isSpaced || tokens.lookAt(/=/y) || tokens.lookAt(RIGHT_SIDE))) {
    const forText = 'If text such as total>0 follows the tag, write total > 0.';
    throw badSyntax('This > ends the tag, but reads as a comparison.', `${hint} ${forText}`);
  }
  if (condition) checkFallbacks(condition, tokens.source);
  return { kind, condition, span: { start, end: tokens.offset } };
}
