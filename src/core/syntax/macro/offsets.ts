// The offsets that end a format, as in `yyyymmdd-7*2-1/24`. Every flavor writes them this way.

import { badPattern, badSyntax, checkLimit, clip, Fault, type Span } from '../../errors/index.js';
import type { Unit } from '../../time/units.js';
import { outOfRange } from '../../time/wall.js';
import type { Parser } from '../grammar.js';
import type { Amount, Expression, Quotient, ShiftStep } from '../nodes.js';

export interface Offset extends Quotient {
  /** The offset as written, including its sign. */
  readonly text: string;
  readonly span: Span;
}

const SECONDS_IN_DAY = 86_400;

export const isFraction = (offset: Quotient) => offset.denominator.length > 0;

const multiply = (a: number, b: number) => a * b;

/** Returns `numerator / denominator`, or undefined if the result is not a whole number. */
export function divideExactly(numerator: readonly number[], denominator: readonly number[]): number | undefined {
  const above = numerator.reduce(multiply, 1);
  const below = denominator.reduce(multiply, 1);
  if (!Number.isSafeInteger(above) || !Number.isSafeInteger(below)) throw outOfRange();
  // Adding zero turns -0, which JSON cannot hold, into 0.
  return above % below === 0 ? above / below + 0 : undefined;
}

export function fractionalSecondsFault(code: 'pattern' | 'value'): Fault {
  const hint = 'Write hours as N/24, minutes as N/24/60 and seconds as N/24/60/60.';
  return new Fault(code, 'The fraction of a day does not come to whole seconds.', hint);
}

/** Reduces a quotient to a number if it contains no parameters. */
function foldConstants({ numerator, denominator }: Quotient): Amount {
  const isNumber = (factor: number | Expression) => typeof factor === 'number';
  if (!numerator.every(isNumber) || !denominator.every(isNumber)) return { numerator, denominator };
  const amount = divideExactly(numerator, denominator);
  if (amount === undefined) throw fractionalSecondsFault('pattern');
  return amount;
}

/** factor := whole | macro | name */
function parseFactor(parser: Parser, takesNames: boolean): number | Expression {
  const { tokens } = parser;
  if (takesNames) tokens.want('parameter');
  const whole = tokens.take('whole', 'number');
  if (whole && !Number.isSafeInteger(Number(whole.text))) throw outOfRange();
  if (whole) return Number(whole.text);
  const name = takesNames && tokens.peek('word') ? tokens.take('name') : undefined;
  const factor = name ? ({ kind: 'parameter', name: name.text, span: name.span } as const) : parser.innerMacro();
  if (!factor) throw tokens.unexpected('a whole number', 'Write a number such as -1, or a parameter as -$<n>.');
  return factor;
}

/** quotient := factor (('*' | '/') factor)* */
function parseQuotient(parser: Parser, sign: string | undefined, takesNames: boolean): Quotient {
  const numerator = [sign === '-' ? -1 : 1, parseFactor(parser, takesNames)];
  const denominator: (number | Expression)[] = [];
  for (;;) {
    if (parser.tokens.eat('*')) numerator.push(parseFactor(parser, takesNames));
    else if (parser.tokens.eat('/')) denominator.push(parseFactor(parser, takesNames));
    else return { numerator, denominator };
  }
}

/**
 * amount := sign? quotient. An amount is a function's argument: it has no division, and may name a parameter directly.
 */
export function parseAmount(parser: Parser): Amount {
  const { tokens } = parser;
  const quotient = parseQuotient(parser, tokens.take('sign', 'operator')?.text, true);
  if (isFraction(quotient) || tokens.sees('.')) {
    throw badSyntax('The amount must be a whole number.', 'For part of a unit, shift by a smaller unit.');
  }
  return foldConstants(quotient);
}

/** offsets := (sign quotient)*, after `format` */
export function parseOffsets(parser: Parser, format: string): Offset[] {
  const { tokens } = parser;
  const offsets: Offset[] = [];
  for (let sign = tokens.take('sign', 'operator'); sign; sign = tokens.take('sign', 'operator')) {
    const { numerator, denominator } = parseQuotient(parser, sign.text, false);
    const span = tokens.spanFrom(sign.span.start);
    offsets.push({ numerator, denominator, text: tokens.source.slice(span.start, span.end), span });
  }
  if (offsets.some(({ text }) => /^[+-]\s*0\d/.test(text))) {
    const written = textOf(offsets);
    const hint = ambiguityHint(parser, format, written, format + written.replace(/\b0+(?=\d)/g, ''));
    throw badPattern('An offset with a leading zero reads as part of a date.', hint);
  }
  return offsets;
}

export const textOf = (offsets: readonly Offset[]) => offsets.map(({ text }) => text).join('');

/** Returns the hint for digits that could be literal text or an offset. It shows how to write each meaning. */
export function ambiguityHint(parser: Parser, format: string, offsets: string, shifted: string): string {
  const asText = parser.wrap(clip(format)) + clip(offsets);
  return `Write ${asText} to print the digits, or ${parser.wrap(clip(shifted))} to shift.`;
}

/** Rejects offsets such as the `-12-31` of `yyyy-12-31`. */
export function refuseTwoWholeOffsets(parser: Parser, format: string, offsets: readonly Offset[]): void {
  if (offsets.filter((offset) => !isFraction(offset)).length < 2) return;
  throw badPattern(
    'Two whole-number offsets look like a date.',
    ambiguityHint(parser, format, textOf(offsets), `${format}-N`),
  );
}

/** Converts offsets to shift steps. A whole number counts `unit`, and a division is that fraction of 24 hours. */
export function shiftsOf(offsets: readonly Offset[], unit: Unit): ShiftStep[] {
  return offsets.map((offset) => {
    const { denominator, span } = offset;
    if (!isFraction(offset)) return { kind: 'shift', amount: foldConstants(offset), unit, span };
    const numerator = [...offset.numerator, SECONDS_IN_DAY];
    return { kind: 'shift', amount: foldConstants({ numerator, denominator }), unit: 'second', span };
  });
}

/**
 * Returns the index at which the trailing offsets start, such as 8 for `yyyyMMdd-1`, or the length if there are none.
 */
export function findOffsetsStart(format: string): number {
  const text = format.replace(/\s/g, ' ');
  let start = text.length;
  let digitFollows = false;
  for (let index = text.length - 1; index >= 0; index--) {
    const character = text[index] as string;
    const isDigit = character >= '0' && character <= '9';
    if (isDigit ? digitFollows && text[index + 1] === ' ' : !'+-*/ '.includes(character)) break;
    if (character === '+' || character === '-') start = index;
    if (character !== ' ') digitFollows = isDigit;
  }
  return start;
}

/** Digits after a hyphen that stand for a month, a day or a time: `yyyy-MM-01`, `yyyy-12-31`, `dd-00`, `dd-08:00`. */
const DIGITS_OF_A_DATE = /(?<=y|-m+|-\d\d)-\d\d(?![\d*/])|(?<=m)-0\d|-00|-\d\d:/gi;

/**
 * Rejects an offset that would be printed as text: in the middle of a format, or after a format that takes no offsets.
 */
export function refuseMisplacedOffset(format: string): void {
  checkLimit('pattern', format.length);
  if (/[+-]\s*([\d(]|$)|\*\s*\d/.test(format.replace(/'[^']*'/g, "'").replace(DIGITS_OF_A_DATE, '#'))) {
    const hint =
      'An offset goes at the end of a plain format, without parentheses, as in -7*2. Literal digits go outside the macro.';
    throw badPattern('An offset here would be printed, not applied.', hint);
  }
}
