// The operators of `#{…}`, with Java's arithmetic.

import { badValue, clip, isUnknown } from '../errors/index.js';
import type { Expression, OperationNode, Operator } from '../syntax/nodes.js';
import {
  asBoolean,
  CONSTANT,
  concat,
  DECIMAL,
  DEFINED_DATE,
  Decimal,
  isPlainRecord,
  MISSING_VALUE,
  narrow,
  parseTimeOrMonth,
  toText,
  wrongKind,
} from '../values/index.js';
import type { Link } from './builtins.js';
import { type Apply, checkDigitsAgree, checkYearIsFirst, comparison, equals } from './comparisons.js';
import { dottedNames } from './names.js';
import { asNumeric, decimal, digitsOf, isNumeric, Numeral, type Numeric, numberOf, unwrapNumeral } from './numerals.js';
import { checkNotRepeated, knownValue, Result } from './result.js';
import type { Evaluate } from './scope.js';

function toNumeric(value: unknown): Numeric {
  const numeric = asNumeric(value);
  if (numeric === undefined) throw wrongKind('a number', value, 'Arithmetic takes numbers, or text that holds one.');
  return numeric;
}

const isWhole = (value: Numeric) =>
  value instanceof Numeral ? value.isWhole : typeof value === 'bigint' || Number.isInteger(value);

/** Builds an arithmetic operator. `operate` gets two bigints if both operands are whole, and otherwise two numbers. */
function arithmetic(operate: (a: number, b: number) => number) {
  const onWholes = operate as unknown as (a: bigint, b: bigint) => bigint;
  return (left: unknown, right: unknown): Numeric => {
    const [a, b] = [toNumeric(left), toNumeric(right)];
    if (isWhole(a) && isWhole(b)) return narrow(onWholes(BigInt(digitsOf(a)), BigInt(digitsOf(b))));
    return decimal(operate(Number(numberOf(a)), Number(numberOf(b))));
  };
}

function divisor(size: number): number {
  if (Number(size) === 0) throw badValue('Division by zero.', 'Test the divisor first, as in n == 0 ? 0 : a / n.');
  return size;
}

export function toBoolean(value: unknown): boolean {
  const truth = asBoolean(value);
  if (truth === undefined)
    throw wrongKind('true or false', unwrapNumeral(value), 'Compare it, as in n > 0 or not empty name.');
  return truth;
}

/** Returns whether a value is true in `$<if>`. Throws for a value such as 0 or "no", which could mean either. */
export function isPresent(value: unknown): boolean {
  const text = isNumeric(value) ? digitsOf(value) : value;
  if (typeof text === 'string' && (/^\s*(-?0+(\.0+)?|no|off|n)\s*$/i.test(text) || MISSING_VALUE.test(text))) {
    const hint = "For a switch, define it with type: 'boolean'. For a filter, write not empty before it.";
    throw badValue('The value could mean false, or could be ordinary data.', hint);
  }
  return asBoolean(value) ?? !(value === null || value === '' || (Array.isArray(value) && value.length === 0));
}

const add = arithmetic((a, b) => a + b);
const subtract = arithmetic((a, b) => a - b);

export const negate = (value: unknown) =>
  value instanceof Decimal ? new Decimal(`-${value.text}`.replace('--', '')) : subtract(0, value);

export function isEmpty(value: unknown): boolean {
  if (Array.isArray(value)) return value.length === 0;
  return value === null || value === '' || (isPlainRecord(value) && Object.keys(value).length === 0);
}

/** The operators that always evaluate both sides. */
const EAGER_OPERATORS: Record<Exclude<Operator, '&&' | '||'>, Apply> = {
  '*': arithmetic((a, b) => a * b),
  '/': arithmetic((a, b) => a / divisor(b)),
  '%': arithmetic((a, b) => a % divisor(b)),
  '+': (left, right, scope) =>
    typeof left === 'string' || typeof right === 'string'
      ? concat(toText(unwrapNumeral(left), scope), toText(unwrapNumeral(right), scope))
      : add(left, right),
  '-': subtract,
  '<': comparison((sign) => sign < 0),
  '>': comparison((sign) => sign > 0),
  '<=': comparison((sign) => sign <= 0),
  '>=': comparison((sign) => sign >= 0),
  '==': equals,
  '!=': (left, right, scope) => !equals(left, right, scope),
};

export const unwrapResult = (result: Result) => result.with(unwrapNumeral(result.value));

/**
 * Links `and` or `or`. `decisive` is the operand value that decides the result: false for `and`, and true for `or`. In
 * a dry run, `unknown and false` is still false.
 */
export function linkLogic(tests: readonly Evaluate[], decisive: boolean): Evaluate {
  return (scope) => {
    let origin = CONSTANT;
    let unknown: unknown;
    for (const test of tests) {
      try {
        const result = test(scope);
        origin |= result.origin;
        if (result.value === decisive) return new Result(decisive, origin);
      } catch (thrown) {
        if (!unknown && !isUnknown(thrown)) throw thrown;
        unknown ??= thrown;
      }
    }
    if (unknown) throw unknown;
    return new Result(!decisive, origin);
  };
}

function isBareName(node: Expression): boolean {
  if (node.kind === 'fallback') return node.choices.some(isBareName);
  if (node.kind === 'access') return dottedNames(node).length === node.keys.length;
  return node.kind === 'parameter' || (node.kind === 'time' && node.name !== undefined);
}

/**
 * Throws for `page + 1` if `page` is the text "5", as it would be from a command line. The result could be either "51"
 * (concatenation) or 6 (addition).
 */
function checkAddend(node: Expression, side: Result, other: Result): void {
  const text = knownValue(side);
  if (typeof text !== 'string' || !isNumeric(other.value) || !DECIMAL.test(text.trim()) || !isBareName(node)) return;
  const name = node.kind === 'parameter' ? clip(node.name) : 'name';
  const hint = `To add, write \${${name}} in its place, or define it with type: 'number'. To join, write "\${${name}}".`;
  throw badValue('This is text that holds a number, so + could mean to add or to join.', hint).near(node.span);
}

/** Returns true for a defined date or a printed date that has a month, such as 20240301 or 2024-03. */
function isDateText({ value, origin, time }: Result): boolean {
  const text = value instanceof Numeral ? value.text : value;
  if (typeof text !== 'string') return false;
  return origin & DEFINED_DATE ? /^\d[-\d/.: ]{4,}\d$/.test(text) : !!time && !!parseTimeOrMonth(text);
}

/** Throws for `day - 1`, since 20240300 is not the day before 20240301. `day + '_v2'` joins text, and is allowed. */
function checkNoDateArithmetic(operator: Operator, sides: readonly Result[]): void {
  const addsNumber = operator === '+' && sides.some((side) => isNumeric(side.value) && !isDateText(side));
  if ((operator !== '-' && !addsNumber) || !sides.some(isDateText)) return;
  const hint =
    'Shift it by a unit, as in $<dateformat(yyyyMMdd, from(day), -1, DAY)> or $<dateformat(yyyyMM, from(month), -1, MONTH)>.';
  throw badValue('This value is a date, and arithmetic on its digits would not give a date.', hint);
}

export function linkEagerOperation(node: OperationNode, link: Link): Evaluate {
  const first = link(node.first);
  const rest = node.rest.map(({ operator, operand }) => ({
    apply: EAGER_OPERATORS[operator as keyof typeof EAGER_OPERATORS],
    evaluate: link(operand),
    operand,
    operator,
  }));
  return (scope) => {
    let left = first(scope);
    let parts: Result[] | undefined;
    for (const [index, { apply, evaluate, operand, operator }] of rest.entries()) {
      const right = evaluate(scope);
      checkNoDateArithmetic(operator, [left, right]);
      if (operator[0] === '<' || operator[0] === '>') [left, right].forEach(checkYearIsFirst);
      if (operator === '+' && index === 0) checkAddend(node.first, left, right);
      if (operator === '+') checkAddend(operand, right, left);
      const value = apply(knownValue(left), knownValue(right), scope);

      if (typeof value === 'boolean') checkDigitsAgree(left, right, apply, value, scope);
      if (typeof value === 'string') {
        for (const side of [left, right]) checkNotRepeated(side, scope);
        parts ??= [unwrapResult(left)];
        parts.push(unwrapResult(right));
      } else parts = undefined;
      left = new Result(value, left.origin | right.origin, undefined, parts);
    }
    return left;
  };
}
