// The expressions of `#{…}`, and their strings, which have backslash escapes and may have macros inside.

import { badSyntax, Fault, quote, rewriting } from '../errors/index.js';
import { stickyUnicode } from '../util/regex.js';
import type { Form, Parser } from './grammar.js';
import { namedTime, parseArguments, parseChoice, parseFallback } from './macro/body.js';
import { parseCyctime } from './macro/cyctime.js';
import { TIME_FUNCTIONS } from './macro/time-functions.js';
import type { Expression, OperationNode, Operator, UnaryNode } from './nodes.js';
import type { Lexeme, Tokenizer } from './tokenizer.js';

/** The `.start`, `.end`, `.startDate` or `.endDate` after `window`. */
const WINDOW_MEMBER = stickyUnicode`\.(start|end)(Date)?(?![\p{L}\p{N}_])`;

export const expressionForm = (objects: readonly string[]): Form => ({
  delimiter: '#{',
  opener: '#{',
  closer: '}',
  notForeignBefore: new RegExp(String.raw`[\s(!]*(${objects.join('|')})\s*\.`, 'y'),
  body: parseConditional,
});

const spellings = <Meaning>(table: Record<string, Meaning>) => new Map(Object.entries(table));

/** The binary operators, from the lowest precedence to the highest. */
const PRECEDENCE_LEVELS: readonly Map<string, Operator>[] = [
  spellings({ '||': '||', or: '||' }),
  spellings({ '&&': '&&', and: '&&' }),
  spellings({ '==': '==', '!=': '!=', eq: '==', ne: '!=' }),
  spellings({ '<': '<', '>': '>', '<=': '<=', '>=': '>=', lt: '<', gt: '>', le: '<=', ge: '>=' }),
  spellings({ '+': '+', '-': '-' }),
  spellings({ '*': '*', '/': '/', '%': '%', div: '/', mod: '%' }),
];
const UNARY = spellings<UnaryNode['operator']>({ '-': '-', '!': '!', not: '!', empty: 'empty' });
const CONSTANTS = spellings({ true: true, false: false, null: null });

function takeOperator<Meaning>({ tokens, form }: Parser, table: Map<string, Meaning>): Meaning | undefined {
  const text = tokens.peek('operator') ?? '';
  const meaning = text.startsWith(form.closer) ? undefined : table.get(text);
  if (meaning !== undefined) tokens.advance(text.length, /\w/.test(text) ? 'keyword' : 'operator');
  return meaning;
}

/** conditional := operation ('??' operation)* ('?' conditional ':' conditional)? */
export function parseConditional(parser: Parser): Expression {
  const { tokens } = parser;
  const start = tokens.start();
  const condition = parseFallback(tokens, () => parseOperation(parser, 0));
  if (!tokens.eat('?')) return condition;
  const whenTrue = parseNested(parser);
  tokens.expect(':', 'Give both results, as in a > 1 ? "yes" : "no".');
  return { kind: 'conditional', condition, whenTrue, whenFalse: parseNested(parser), span: tokens.spanFrom(start) };
}

function parseNested(parser: Parser): Expression {
  return parser.tokens.nested(() => parseConditional(parser));
}

/** operation := operand (operator operand)*, where each operand is an operation of the next precedence level */
function parseOperation(parser: Parser, level: number): Expression {
  const { tokens } = parser;
  const operators = PRECEDENCE_LEVELS[level];
  if (!operators) return parseUnary(parser);
  const start = tokens.start();
  const first = parseOperation(parser, level + 1);
  const rest: OperationNode['rest'][number][] = [];
  for (let operator = takeOperator(parser, operators); operator; operator = takeOperator(parser, operators)) {
    rest.push({ operator, operand: parseOperation(parser, level + 1) });
  }
  return rest.length === 0 ? first : { kind: 'operation', first, rest, span: tokens.spanFrom(start) };
}

/** unary := ('-' | '!' | 'not' | 'empty') unary | access */
function parseUnary(parser: Parser): Expression {
  const { tokens } = parser;
  const start = tokens.start();
  const operator = takeOperator(parser, UNARY);
  if (!operator) return parseAccess(parser);
  return { kind: 'unary', operator, operand: tokens.nested(() => parseUnary(parser)), span: tokens.spanFrom(start) };
}

/** access := primary ('.' word | '[' conditional ']')* */
function parseAccess(parser: Parser): Expression {
  const { tokens } = parser;
  const start = tokens.start();
  const target = parsePrimary(parser);
  const keys: Expression[] = [];
  for (;;) {
    if (tokens.eat('[')) {
      keys.push(parseNested(parser));
      tokens.expect(']', 'Close the square bracket.');
    } else if (tokens.eat('.')) {
      const { text, span } = parseMember(tokens);
      if (tokens.sees('(')) {
        const hint = 'Values have no methods. Use a built-in, as in StringUtil.upperCase(text).';
        throw new Fault('unknown-name', `There is no method ${quote(text)}.`, hint);
      }
      keys.push({ kind: 'literal', value: text, followsDot: true, span });
    } else {
      return keys.length === 0 ? target : { kind: 'access', target, keys, span: tokens.spanFrom(start) };
    }
  }
}

function parseMember(tokens: Tokenizer): Lexeme {
  const member = tokens.take('word');
  if (!member) throw tokens.unexpected('a name after "."', 'Write one, as in Job.planTime.');
  return member;
}

const TIME_CALL = new RegExp(String.raw`(${[...TIME_FUNCTIONS, 'dates', 'fiscal'].join('|')})\s*\(`, 'iy');
const BARE_DATE = /(19|20)\d\d([-/.])\d\d?\2\d\d?([ T]\d\d:\d\d(:\d\d)?)?(?![\d.])/y;
const BARE_MONTH = /(19|20)\d\d[-/](0[1-9]|1[0-2])(?![\d.])/y;

function refuseBareDate({ tokens, form }: Parser): void {
  const date = tokens.lookAt(BARE_DATE) ?? (form.closer === '>' ? tokens.lookAt(BARE_MONTH) : undefined);
  if (date === undefined) return;
  const hint = rewriting(`Write '${date}', in quotes.`, date, `'${date}'`);
  const span = { start: tokens.offset, end: tokens.offset + date.length };
  throw badSyntax('Without quotes, this date would be worked out as arithmetic.', hint).near(span);
}

/** primary := '(' conditional ')' | number | string | call | named | macro; in a tag, a time function too */
function parsePrimary(parser: Parser): Expression {
  const { tokens } = parser;
  const start = tokens.start();
  tokens.want('operand');
  if (tokens.eat('(')) {
    const inner = parseNested(parser);
    const forTag = tokens.sees('>') ? ' In a tag, write gt for > and ge for >=.' : '';
    tokens.expect(')', `Close the parenthesis.${forTag}`);
    return inner;
  }
  refuseBareDate(parser);
  const number = tokens.take('number', 'number');
  if (number) return { kind: 'number', ...number };
  const isTimeCall = parser.form.closer === '>' && tokens.lookAt(TIME_CALL);
  const node = !isTimeCall && (parseExpressionString(parser) ?? parseCall(parser) ?? parseNamed(parser));
  if (node) return node;
  const body = isTimeCall ? parseChoice(parser, parseCyctime, true) : parser.innerMacro();
  if (body) return { kind: 'operand', body, span: tokens.spanFrom(start) };
  throw tokens.unexpected('a value', 'Write a number, a string, a parameter, or a built-in such as Job.planTime.');
}

const CALLEE = stickyUnicode`[\p{L}_][\p{L}\p{M}\p{N}_]*(?:\s*\.\s*[\p{L}_][\p{L}\p{M}\p{N}_]*)?\s*\(`;

/** call := word ('.' word)? '(' arguments */
function parseCall(parser: Parser): Expression | undefined {
  const { tokens } = parser;
  const start = tokens.start();
  const name = tokens.takeCall(CALLEE)?.replace(/\s/g, '');
  if (name === undefined) return undefined;
  const args = parseArguments(tokens, () => parseConditional(parser));
  return { kind: 'call', name, args, span: tokens.spanFrom(start) };
}

/** named := 'true' | 'false' | 'null' | object '.' word | 'window.start' | 'window.end' | word */
function parseNamed({ tokens, flavor }: Parser): Expression | undefined {
  const word = tokens.take('word');
  if (!word) return undefined;
  const { text, span } = word;
  const value = CONSTANTS.get(text);
  if (value !== undefined) return { kind: 'literal', value, span };
  if (flavor.objects.includes(text) && tokens.eat('.')) {
    return { kind: 'property', name: `${text}.${parseMember(tokens).text}`, span: tokens.spanFrom(span.start) };
  }
  const member = text === 'window' ? tokens.scan(WINDOW_MEMBER, 'name') : undefined;
  if (member) return { kind: 'parameter', name: text + member, span: tokens.spanFrom(span.start) };
  return namedTime(flavor.namedTimes, word) ?? { kind: 'parameter', name: text, span };
}

const PLAIN = /[^'"\\$]+/y;
const ESCAPE = /\\(?:[\\'"nrtbf]|u[\da-fA-F]{4})/y;

/**
 * DataArts Factory's manual writes `"\\""` for a string that holds one double quote. The normal escape rules would
 * reject that, so it is accepted as a special case.
 */
const VENDOR_QUOTE = String.raw`"\\""`;

/** Returns the character that an escape stands for. Every escape but `\'` is also an escape of JSON. */
function decode(escaped: string): string {
  return escaped === "\\'" ? "'" : JSON.parse(`"${escaped}"`);
}

/** string := quote (text | escape | macro)* quote. A backslash that starts no escape is a literal backslash. */
export function parseExpressionString(parser: Parser): Expression | undefined {
  const { tokens } = parser;
  const start = tokens.start();
  const quoteMark = tokens.source[start];
  if (quoteMark !== "'" && quoteMark !== '"') return undefined;
  if (tokens.eat(VENDOR_QUOTE, 'string')) return { kind: 'literal', value: '"', span: tokens.spanFrom(start) };
  tokens.advance(1, 'string');
  const parts: Expression[] = [];
  let value = '';
  let textStart = tokens.offset;
  for (;;) {
    value += tokens.scan(PLAIN, 'string') ?? '';
    const end = tokens.offset;
    const character = tokens.source[end];
    if (character === undefined) throw badSyntax('The string is not closed.', `End it with ${quoteMark}.`);
    const macro = parser.innerMacro();
    if (!macro && character !== quoteMark) {
      const escaped = tokens.scan(ESCAPE, 'string');
      if (escaped === undefined) tokens.advance(1, 'string');
      value += escaped === undefined ? character : decode(escaped);
      continue;
    }
    if (!macro) tokens.advance(1, 'string');
    if (!macro && parts.length === 0) return { kind: 'literal', value, span: tokens.spanFrom(start) };
    if (value !== '') parts.push({ kind: 'literal', value, span: { start: textStart, end } });
    if (!macro) return { kind: 'join', parts, span: tokens.spanFrom(start) };
    parts.push(macro);
    value = '';
    textStart = tokens.offset;
  }
}
