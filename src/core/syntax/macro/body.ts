// The body of `$<…>` and `${…}`.

import { badSyntax, Fault, nearest, quote, suggest } from '../../errors/index.js';
import { stickyUnicode } from '../../util/regex.js';
import { DECIMAL, unquote } from '../../values/index.js';
import type { BareTimeRule, Form, NamedTimes, Parser } from '../grammar.js';
import type { Expression, LiteralNode } from '../nodes.js';
import type { Lexeme, Tokenizer } from '../tokenizer.js';
import { parseCyctime } from './cyctime.js';
import { parseDates, parseFiscal, parseTimeFunction, TIME_FUNCTIONS } from './time-functions.js';

const STRING = /'[^']*(?:''[^']*)*'|"[^"]*(?:""[^"]*)*"/y;
/** Matches text made of date fields and separators. With a colon, as in `hh:mi`, it is a time and not a name. */
const TIME_FIELDS = /^(yy|mm|dd|hh(24|12)?|mi|ss|[-:.T])+$/i;
const CALL = stickyUnicode`[\p{L}_][\p{L}\p{M}\p{N}_.]*\s*\(`;

/**
 * The hint for an expression outside `#{…}`, such as `${a + b}`. It recommends `#{…}` only for numbers, because
 * subtracting 1 from 20240301 does not give a date.
 */
export const EXPRESSION_HINT =
  'To calculate with numbers or to compare, use #{…}. To shift a date, use from(…) in dateformat(…).';

/**
 * Returns the `${…}` form of a flavor. `bareTime` parses the flavor's formats and the built-in times in `timeNames`.
 */
export function bracesForm(bareTime: BareTimeRule, timeNames: readonly string[]): Form {
  const names = timeNames.map((name) => name.replaceAll('.', '\\.')).join('|');
  const notForeignBefore = String.raw`\s*((${TIME_FUNCTIONS.join('|')})\s*\(|yyyy(?!\w*\s*\})|(${names})\s*[+-])`;
  const body = (parser: Parser) => parseBody(parser, bareTime);
  return { delimiter: '${', opener: '${', closer: '}', notForeignBefore: new RegExp(notForeignBefore, 'iy'), body };
}

/** The `$<…>` form, which means the same in every flavor. */
export const ANGLE_FORM: Form = {
  delimiter: '$<',
  opener: '$<',
  closer: '>',
  body: (parser) => parseBody(parser, parseCyctime),
};

/** body := choice ('??' choice)* */
export function parseBody(parser: Parser, bareTime: BareTimeRule, isInner = false): Expression {
  return parseFallback(parser.tokens, (isFirst) => parseChoice(parser, bareTime, isInner || !isFirst));
}

/** fallback := choice ('??' choice)* */
export function parseFallback(tokens: Tokenizer, choice: (isFirst: boolean) => Expression): Expression {
  const start = tokens.start();
  const first = choice(true);
  const choices = [first];
  while (tokens.eat('??')) choices.push(choice(false));
  return choices.length === 1 ? first : { kind: 'fallback', choices, span: tokens.spanFrom(start) };
}

/** choice := string | call | time | number | name | macro; the body itself is never a number or a macro */
export function parseChoice(parser: Parser, bareTime: BareTimeRule, isInner: boolean): Expression {
  const { tokens } = parser;
  tokens.want('value');
  const node = parseString(tokens) ?? parseCall(parser, bareTime) ?? bareTime(parser);
  if (isInner && node?.kind === 'literal' && parser.holdsMacro(String(node.value))) {
    const hint =
      'Remove the quotes. To join a macro with text, write #{name ?? "ods_${region}"}, with any backslash doubled.';
    throw badSyntax('A macro in this string would be printed as written.', hint).near(node.span);
  }
  if (node) return node;
  const name = tokens.take('name');
  if (name?.text.includes(':') && TIME_FIELDS.test(name.text)) {
    const hint = 'Write it as in $<dateformat(HH:mm)>.';
    throw badSyntax('This is a time of day, which ${…} does not give in this flavor.', hint);
  }
  if (name && isInner && DECIMAL.test(name.text)) return numberOf(name);
  if (name) return { kind: 'parameter', name: name.text, span: name.span };
  const inner = isInner ? parser.innerMacro() : undefined;
  if (inner) return inner;
  const hint = tokens.sees('(') || tokens.sees('!') ? EXPRESSION_HINT : `Write one, as in ${parser.wrap('name')}.`;
  throw tokens.unexpected('a name, a date format or a function', hint);
}

/** Returns a number node, or a text literal if the number would not print as it was typed, such as 08 or 1.50. */
function numberOf({ text, span }: Lexeme): Expression {
  const printsAsTyped = /^-?[1-9]\d*$/.test(text) || String(Number(text)) === text;
  return printsAsTyped ? { kind: 'number', text, span } : { kind: 'literal', value: text, span };
}

/** string := quote text quote, where a doubled quote is a quote and a backslash is a backslash */
export function parseString(tokens: Tokenizer): LiteralNode | undefined {
  const start = tokens.start();
  const quoteMark = tokens.source[start];
  if (quoteMark !== "'" && quoteMark !== '"') return undefined;
  const written = tokens.scan(STRING, 'string');
  if (written === undefined) throw badSyntax('The string is not closed.', `End it with ${quoteMark}.`);
  return { kind: 'literal', value: unquote(written), span: tokens.spanFrom(start) };
}

/** call := name '(' (body (',' body)*)? ')', or one of the time functions */
function parseCall(parser: Parser, bareTime: BareTimeRule): Expression | undefined {
  const { tokens } = parser;
  const start = tokens.start();
  const name = tokens.takeCall(CALL);
  if (name === undefined) return undefined;
  const argument = () => parseBody(parser, bareTime, true);
  const lower = name.toLowerCase();
  if (TIME_FUNCTIONS.includes(lower)) return parseTimeFunction(parser, lower, start, argument);
  if (lower === 'dates') return parseDates(parser, start);
  if (lower === 'fiscal') return parseFiscal(parser, start, argument);
  try {
    return { kind: 'call', name, args: parseArguments(tokens, argument), span: tokens.spanFrom(start) };
  } catch (thrown) {
    // A misspelt time function fails on its pattern argument, but the real fault is the function's name.
    const meant = thrown instanceof Fault && thrown.code !== 'limit' && nearest(name, TIME_FUNCTIONS);
    if (!meant) throw thrown;
    const fault = new Fault('unknown-name', `There is no function ${quote(name)}.`, suggest(name, [meant], ''));
    throw fault.near({ start, end: start + name.length });
  }
}

/** arguments := (argument (',' argument)*)? ')' */
export function parseArguments(tokens: Tokenizer, argument: () => Expression): Expression[] {
  const args: Expression[] = [];
  if (tokens.eat(')')) return args;
  do args.push(tokens.nested(argument));
  while (tokens.eat(','));
  tokens.expect(')', 'Separate the arguments with commas, and close the parenthesis.');
  return args;
}

/**
 * Returns the node for the built-in time with this name, if there is one. A parameter of the same name overrides it.
 */
export function namedTime(times: NamedTimes, { text, span }: Lexeme): Expression | undefined {
  const time = Object.hasOwn(times, text) ? times[text] : undefined;
  return time && { kind: 'time', from: null, ...time, name: text, span };
}
