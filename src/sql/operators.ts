// How tightly SQL's operators bind, as far as engines agree.
import type { Span } from '../core/errors/index.js';
import type { Dialect } from './dialects/facts.js';
import { KEYWORDS, wordSet } from './scan/keywords.js';
import type { SqlToken } from './scan/tokens.js';

const LEVELS = [
  'or',
  'xor',
  'and',
  'not',
  '= == < > <= >= <> != <=> ~ !~ ~* is in like ilike rlike regexp glob similar between',
  '|| | && & << >> -> ->>',
  '+ -',
  '* / % div mod',
  '^',
  ':: [ collate at',
];
const LEVEL_OF = new Map(LEVELS.flatMap((operators, level) => operators.split(' ').map((text) => [text, level])));
export const OR = 0;
export const AND = 2;
export const NOT = 3;
const COMPARISON_LEVEL = 4;
const SIGN = 8.5;

/** A token other than a comment. The symbols of an operator such as `<=` form one term. */
export interface Term extends Span {
  readonly text: string;
  /** The precedence, if the term is an operator. A higher level binds tighter. */
  readonly level: number | undefined;
  /** 1 if the term opens brackets or a `case`, -1 if it closes them, and otherwise 0. */
  readonly nests: number;
}

/** The tokens that end an expression. No operator applies across them. */
export const ENDS_EXPRESSION = wordSet(
  ', ; select from where prewhere on set having qualify by limit union except intersect as when then else',
);

/** The symbols and keywords that end an operand. After any other, an operand is expected. */
const ENDS_OPERAND = wordSet(') ] end null true false');

/** Joins the symbols that form one operator, such as `<` and `=`. */
function joinSymbols(tokens: readonly SqlToken[]): SqlToken[] {
  const joined: SqlToken[] = [];
  for (const token of tokens) {
    const last = joined.at(-1);
    const text =
      last?.kind === 'symbol' && token.kind === 'symbol' && last.end === token.start && last.text + token.text;
    joined.push(text && LEVEL_OF.has(text) ? { ...(joined.pop() as SqlToken), text, end: token.end } : token);
  }
  return joined;
}

export function toTerms(tokens: readonly SqlToken[], { pipesAreOr }: Dialect): Term[] {
  const terms: Term[] = [];
  let [isAfterOperand, betweens] = [false, 0];
  for (const { kind, text, start, end } of joinSymbols(tokens)) {
    if (kind === 'comment' || kind === 'hint') continue;
    let level = LEVEL_OF.get(pipesAreOr && text === '||' ? 'or' : pipesAreOr && text === '&&' ? 'and' : text);
    if (text === 'and' && betweens > 0) [level, betweens] = [COMPARISON_LEVEL, betweens - 1];
    else if (text === 'not') level = isAfterOperand || terms.at(-1)?.text === 'is' ? COMPARISON_LEVEL : NOT;
    else if (!isAfterOperand && terms.at(-1)?.text !== 'not')
      level = text === '-' || text === '+' ? SIGN : level === OR || level === AND ? level : undefined;
    if (text === 'between') betweens++;
    const nests =
      Number(text === '(' || text === '[' || text === 'case') - Number(text === ')' || text === ']' || text === 'end');
    terms.push({ text, start, end, level, nests });
    isAfterOperand = ENDS_OPERAND.has(text) || (kind !== 'symbol' && level === undefined && !KEYWORDS.has(text));
  }
  return terms;
}
