// Turns an expression into a closure, once, so that a render walks no tree.

import {
  badOption,
  badValue,
  clip,
  Fault,
  isUnknown,
  pointing,
  quote,
  suggest,
  UNKNOWN,
  Unresolved,
} from '../errors/index.js';
import type {
  AccessNode,
  CallNode,
  Expression,
  FallbackNode,
  OperationNode,
  ParameterNode,
  PropertyNode,
  UnaryNode,
} from '../syntax/nodes.js';
import { childrenOf } from '../syntax/walk.js';
import { CONSTANT, concat, DECIMAL, type Encoder, encoderNamed, SECRET, toText } from '../values/index.js';
import { memberOf, missingMember } from './access.js';
import { type Builtins, builtinParameter, type Link } from './builtins.js';
import { callEncoder, callHost } from './calls.js';
import { linkDates } from './dates.js';
import { bareName, dottedNames, hostFunction, unknownFunction, unknownParameter } from './names.js';
import { asOperand, EAGER, isEmpty, isNumeric, isPresent, negate, parseNumber, plain, toBoolean } from './operators.js';
import { checkNotRepeated, known, originOf, Result } from './result.js';
import type { Evaluate, Scope } from './scope.js';
import { linkTime } from './time.js';

/** What an unknown name does where an expression stands. */
interface Context {
  readonly builtins: Builtins;
  /** Whether it may be another tool's. */
  readonly mayBeForeign: boolean;
  /** Whether it gives null: left of `??`, and after `empty`. */
  readonly mayBeMissing: boolean;
  /** What is true: in `#{…}` only a boolean or its text, and in a block's condition anything that is there. */
  readonly truthOf: (value: unknown) => boolean;
}

const contextOf = (builtins: Builtins, mayBeForeign = false, truthOf = toBoolean): Context => ({
  builtins,
  mayBeForeign,
  mayBeMissing: false,
  truthOf,
});

const NULL = new Result(null, CONSTANT);

const MAY_GIVE_NUMERAL = new Set(['number', 'operand', 'fallback', 'unary', 'operation', 'conditional']);

/** Prepares the body of a macro. Its caller points faults at it, which spares most macros a closure. */
export function linkBody(node: Expression, builtins: Builtins, mayBeForeign = false): Evaluate {
  return asPlain(node, linkNode(node, contextOf(builtins, mayBeForeign)));
}

export function linkCondition(node: Expression, builtins: Builtins): Evaluate {
  return linkTest(node, contextOf(builtins, false, isPresent));
}

/** Prepares an expression whose value leaves the arithmetic of `#{…}`. */
function linkValue(node: Expression, { builtins, mayBeForeign }: Context): Evaluate {
  return asPlain(node, link(node, contextOf(builtins, mayBeForeign)));
}

function asPlain(node: Expression, evaluate: Evaluate): Evaluate {
  return MAY_GIVE_NUMERAL.has(node.kind) ? (scope) => asPlainResult(evaluate(scope)) : evaluate;
}

const asPlainResult = (result: Result) => result.with(plain(result.value));

/** A new value, worked out from another. */
function deriving(evaluate: Evaluate, derive: (value: unknown) => unknown): Evaluate {
  return (scope) => {
    const result = evaluate(scope);
    return new Result(derive(known(result)), result.origin);
  };
}

/** For the arguments of what is plainly ours, where an unknown name is always a fault. */
const argumentLinker =
  ({ builtins }: Context): Link =>
  (node) =>
    linkValue(node, contextOf(builtins));

function link(node: Expression, context: Context): Evaluate {
  const evaluate = pointing(node.span, () => linkNode(node, context));
  if (node.kind === 'literal' || node.kind === 'number') return evaluate;
  return (scope) => pointing(node.span, () => evaluate(scope));
}

function linkTest(node: Expression, context: Context): Evaluate {
  return deriving(link(node, context), (value) => pointing(node.span, () => context.truthOf(value)));
}

function linkNode(node: Expression, context: Context): Evaluate {
  const required = context.mayBeMissing ? { ...context, mayBeMissing: false } : context;
  switch (node.kind) {
    case 'faulty':
      return () => {
        throw UNKNOWN;
      };
    case 'literal':
      return constant(node.value);
    case 'number':
      return constant(parseNumber(node.text));
    case 'join': {
      const parts = node.parts.map((part) => linkValue(part, context));
      return (scope) => {
        const results = parts.map((part) => part(scope));
        for (const result of results) checkNotRepeated(result, scope);
        const text = results.reduce((before, { value }) => concat(before, toText(value, scope)), '');
        return new Result(text, originOf(results), undefined, results);
      };
    }
    case 'parameter':
      return linkParameter(node, context);
    case 'operand': {
      const body = link(node.body, context);
      return (scope) => {
        const result = body(scope);
        return result.with(asOperand(result.value));
      };
    }
    case 'time':
      return linkTime(node, argumentLinker(context));
    case 'dates':
      return linkDates(node, argumentLinker(context), context.builtins);
    case 'fallback':
      return linkFallback(node, context);
    case 'call':
    case 'property':
      return linkCall(node, context);
    case 'access':
      return linkAccess(node, context);
    case 'unary':
      return linkUnary(node, required);
    case 'operation':
      return linkOperation(node, required);
    case 'conditional': {
      const test = linkTest(node.condition, required);
      const [whenTrue, whenFalse] = [link(node.whenTrue, required), link(node.whenFalse, required)];
      return (scope) => {
        const { value, origin } = test(scope);
        const result = (value ? whenTrue : whenFalse)(scope);
        return origin & SECRET ? result.with(result.value, SECRET) : result;
      };
    }
    default:
      throw badOption('The AST has a node of an unknown kind.', 'Pass what parse returns.');
  }
}

function constant(value: unknown): Evaluate {
  const result = new Result(value, CONSTANT);
  return () => result;
}

/** What becomes of a look-up that found nothing. */
function absent({ mayBeMissing }: Context, why: Unresolved['why'], fault: () => Fault): Result {
  if (mayBeMissing) return NULL;
  throw new Unresolved(why, fault);
}

function linkParameter(node: ParameterNode, context: Context): Evaluate {
  const { name } = node;
  const bare = bareName(name);
  const builtin = builtinParameter(name, context.builtins);
  const otherwise = bare === name ? builtin?.evaluate : (scope: Scope) => scope.parameter(bare);
  return (scope) => {
    const given = scope.parameter(name);
    if (builtin && given) builtin.checkGiven?.(scope);
    const result = given ?? otherwise?.(scope);
    if (result) return result;
    const why = scope.whyMissing(context.mayBeForeign && !node.refusal);
    return absent(context, why, () => unknownParameter(node, scope, context.builtins));
  };
}

const EMPTY_DATE = badValue(
  'The value is empty text, which is no date and does not take the fallback.',
  "Leave the parameter out. To have empty text mean that, define it with its default, as in day: 'yyyymmdd-1'.",
);

function isTimeMacro(node: Expression): boolean {
  return node.kind === 'operand' ? isTimeMacro(node.body) : node.kind === 'time' || node.kind === 'dates';
}

function linkFallback({ choices }: FallbackNode, context: Context): Evaluate {
  const evaluates = choices.map((choice, index) =>
    link(choice, index < choices.length - 1 ? { ...context, mayBeMissing: true } : context),
  );
  const lastTime = choices.findLastIndex(isTimeMacro);
  return (scope) => {
    for (const [index, evaluate] of evaluates.entries()) {
      const { value, origin, time, parts } = evaluate(scope);
      if (index < lastTime && typeof value === 'string' && value.trim() === '')
        throw EMPTY_DATE.near(choices[index]?.span);
      if (value !== null) return new Result(value, origin, time, parts, index === 0 ? undefined : choices[index]);
    }
    return new Result(null, CONSTANT, undefined, undefined, choices.at(-1));
  };
}

function linkCall(node: CallNode | PropertyNode, context: Context): Evaluate {
  const { name } = node;
  const { functions } = context.builtins;
  const builtin = functions.get(name);
  if (builtin) {
    const evaluate = builtin.link(node, argumentLinker(context));
    return (scope) => {
      const result = evaluate(scope);
      return result.value instanceof Unresolved ? absent(context, 'missing', result.value.fault) : result;
    };
  }
  if (node.kind === 'property') {
    const hint = suggest(name, functions.keys(), 'See the list of built-ins in the manual.');
    throw new Fault('unknown-name', `There is no built-in ${quote(name)}.`, hint);
  }
  const encoder = encoderNamed(name);
  const args = node.args.map((arg) => linkValue(arg, encoder ? context : contextOf(context.builtins)));
  const isBuiltinObject = () => [...functions.keys()].some((each) => each.startsWith(`${name.split('.', 1)[0]}.`));
  const why = context.mayBeForeign && !isBuiltinObject() ? 'foreign' : 'missing';
  return (scope) => {
    const call = hostFunction(name, scope);
    if (!call && !encoder) throw new Unresolved(why, () => unknownFunction(name, scope, context.builtins));
    const results = args.map((arg) => arg(scope));
    return call ? callHost(name, call, results, scope) : callEncoder(encoder as Encoder, results, scope);
  };
}

function linkAccess(node: AccessNode, context: Context): Evaluate {
  const target = link(node.target, context);
  const keys = node.keys.map((key) => ({ key, evaluate: linkValue(key, context) }));
  const names = dottedNames(node);
  const name = names.at(-1);
  const afterName = keys.slice(names.length);
  return (scope) => {
    const named =
      name === undefined
        ? undefined
        : (scope.parameter(name) ?? builtinParameter(name, context.builtins)?.evaluate(scope));
    let result = named ?? target(scope);
    for (const { key, evaluate } of named ? afterName : keys) {
      const holder = plain(known(result));
      const index = holder === null ? undefined : evaluate(scope);
      const value = index && pointing(key.span, () => memberOf(holder, known(index)));
      if (!index || value === undefined) return absent(context, 'missing', () => missingMember(holder, key, scope));
      result = scope.marked(String(index.value), new Result(value, result.origin | index.origin));
    }
    return result;
  };
}

function linkUnary({ operator, operand }: UnaryNode, context: Context): Evaluate {
  const derive = { empty: isEmpty, '-': negate, '!': (value: unknown) => !context.truthOf(value) }[operator];
  return deriving(link(operand, { ...context, mayBeMissing: operator === 'empty' }), derive);
}

/** `decisive` is the value that ends it: false for `and`, and true for `or`. It does so past an unknown operand too. */
function linkLogic(tests: readonly Evaluate[], decisive: boolean): Evaluate {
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

/** Flags and forms give only text, so `page + 1` would be 51. */
function checkAddend(node: Expression, side: Result, other: Result): void {
  const text = known(side);
  if (typeof text !== 'string' || !isNumeric(other.value) || !DECIMAL.test(text.trim()) || !isBareName(node)) return;
  const name = node.kind === 'parameter' ? clip(node.name) : 'name';
  const hint = `To add, write \${${name}} in its place, or define it with type: 'number'. To join, write "\${${name}}".`;
  throw badValue('This is text that holds a number, so + could mean to add or to join.', hint).near(node.span);
}

function linkOperation(node: OperationNode, context: Context): Evaluate {
  const level = node.rest[0]?.operator;
  if (level === '&&' || level === '||') {
    return linkLogic(
      childrenOf(node).map((operand) => linkTest(operand, context)),
      level === '||',
    );
  }
  const first = link(node.first, context);
  const rest = node.rest.map(({ operator, operand }) => ({
    apply: EAGER[operator as keyof typeof EAGER],
    evaluate: link(operand, context),
    operand: operator === '+' ? operand : undefined,
  }));
  return (scope) => {
    let left = first(scope);
    let parts: Result[] | undefined;
    for (const [index, { apply, evaluate, operand }] of rest.entries()) {
      const right = evaluate(scope);
      if (operand && index === 0) checkAddend(node.first, left, right);
      if (operand) checkAddend(operand, right, left);
      const value = apply(known(left), known(right), scope);
      if (typeof value === 'string') {
        for (const side of [left, right]) checkNotRepeated(side, scope);
        parts ??= [asPlainResult(left)];
        parts.push(asPlainResult(right));
      } else parts = undefined;
      left = new Result(value, left.origin | right.origin, undefined, parts);
    }
    return left;
  };
}
