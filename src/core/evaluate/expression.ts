// Links expressions. Linking turns an AST into a closure once, so that a render does not walk the tree.
// Start at `linkNode`, which has one case for each kind of node.

import {
  badOption,
  badValue,
  clip,
  Fault,
  hostFault,
  isUnknown,
  optionHint,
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
import {
  CONSTANT,
  concat,
  convertTimeObject,
  DATA,
  DECIMAL,
  type Encoder,
  encoderNamed,
  SECRET,
  toText,
} from '../values/index.js';
import { memberOf, missingMember } from './access.js';
import { type Builtins, builtinParameter, type Link } from './builtins.js';
import { callEncoder } from './calls.js';
import { bareName, dottedNames, hostFunction, unknownFunction, unknownParameter } from './names.js';
import {
  asOperand,
  checkDigitsAgree,
  EAGER_OPERATORS,
  isEmpty,
  isNumeric,
  isPresent,
  negate,
  parseNumber,
  toBoolean,
  unwrapNumeral,
} from './operators.js';
import { checkNotRepeated, knownValue, originOf, Result, valueForCaller } from './result.js';
import { checkMayReplace, type Evaluate, findReplacement, type Scope } from './scope.js';
import { linkDates, linkTime } from './time.js';

/** The rules that apply at one position in an expression. */
interface Context {
  readonly builtins: Builtins;
  /** True if an unknown name may be another tool's macro, such as `${HOME}`. */
  readonly mayBeForeign: boolean;
  /** True if an unknown name evaluates to null, as it does on the left of `??` and after `empty`. */
  readonly mayBeMissing: boolean;
  /**
   * Converts a value to a boolean. `#{…}` accepts only true and false, and `$<if>` treats a non-empty value as true.
   */
  readonly truthOf: (value: unknown) => boolean;
}

const contextOf = (builtins: Builtins, mayBeForeign = false, truthOf = toBoolean): Context => ({
  builtins,
  mayBeForeign,
  mayBeMissing: false,
  truthOf,
});

const NULL = new Result(null, CONSTANT);

/** The kinds of node that can return a `Numeral`, which only the operators understand. */
const MAY_GIVE_NUMERAL = new Set(['number', 'operand', 'fallback', 'unary', 'operation', 'conditional']);

/** Links the body of a macro. The caller adds the source position to errors, which saves most macros a closure. */
export function linkBody(node: Expression, builtins: Builtins, mayBeForeign = false): Evaluate {
  return unwrapNumerals(node, linkNode(node, contextOf(builtins, mayBeForeign)));
}

export function linkCondition(node: Expression, builtins: Builtins): Evaluate {
  return linkTest(node, contextOf(builtins, false, isPresent));
}

/** Links an expression whose value is not an operand, and so must not be a `Numeral`. */
function linkValue(node: Expression, { builtins, mayBeForeign }: Context): Evaluate {
  return unwrapNumerals(node, link(node, contextOf(builtins, mayBeForeign)));
}

function unwrapNumerals(node: Expression, evaluate: Evaluate): Evaluate {
  return MAY_GIVE_NUMERAL.has(node.kind) ? (scope) => unwrapResult(evaluate(scope)) : evaluate;
}

const unwrapResult = (result: Result) => result.with(unwrapNumeral(result.value));

/** Returns a closure that applies `derive` to the value of `evaluate`, and keeps its origin. */
function mapValue(evaluate: Evaluate, derive: (value: unknown) => unknown): Evaluate {
  return (scope) => {
    const result = evaluate(scope);
    return new Result(derive(knownValue(result)), result.origin);
  };
}

/** Links the arguments of a built-in, where an unknown name is an error and never another tool's macro. */
const argumentLinker =
  ({ builtins }: Context): Link =>
  (node) =>
    linkValue(node, contextOf(builtins));

/** Links a node, and adds the node's source position to any error from linking or evaluating it. */
function link(node: Expression, context: Context): Evaluate {
  const evaluate = pointing(node.span, () => linkNode(node, context));
  if (node.kind === 'literal' || node.kind === 'number') return evaluate;
  return (scope) => pointing(node.span, () => evaluate(scope));
}

function linkTest(node: Expression, context: Context): Evaluate {
  return mapValue(link(node, context), (value) => pointing(node.span, () => context.truthOf(value)));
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
      if (node.kind === 'interpolation' && context.builtins.linkInterpolation)
        return context.builtins.linkInterpolation(node);
      throw badOption('The AST has a node of an unknown kind.', 'Pass what parse returns.');
  }
}

function constant(value: unknown): Evaluate {
  const result = new Result(value, CONSTANT);
  return () => result;
}

/** Returns null for a name or member that was not found, if the context allows that. Otherwise throws. */
function nullOrThrow({ mayBeMissing }: Context, why: Unresolved['why'], fault: () => Fault): Result {
  if (mayBeMissing) return NULL;
  throw new Unresolved(why, fault);
}

function linkParameter(node: ParameterNode, context: Context): Evaluate {
  const { name } = node;
  const bare = bareName(name);
  const builtin = builtinParameter(name, context.builtins);
  const otherwise = bare === name ? builtin?.evaluate : (scope: Scope) => scope.parameter(bare);
  return (scope) => {
    const given = builtin ? findReplacement(name, scope) : scope.parameter(name);
    if (builtin && given && !node.isInBraces) checkMayReplace(name, builtin.meaning, scope);
    if (given && bare !== name && scope.isDefined(bare)) checkMayReplace(name, 'a name for a defined parameter', scope);
    const result = given ? (builtin?.readGiven?.(given, scope) ?? given) : otherwise?.(scope);
    if (result) return result;
    const why = scope.whyMissing(context.mayBeForeign && !node.refusal);
    return nullOrThrow(context, why, () => unknownParameter(node, scope, context.builtins));
  };
}

const EMPTY_DATE = badValue(
  'The value is empty text, which is no date and does not take the fallback.',
  optionHint('omitParam'),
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
      return result.value instanceof Unresolved ? nullOrThrow(context, 'missing', result.value.fault) : result;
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
    return call ? callHostFunction(name, call, results, scope) : callEncoder(encoder as Encoder, results, scope);
  };
}

/** Calls a function from the option `functions`. A dry run never runs the calling application's code. */
function callHostFunction(name: string, call: (args: unknown[]) => unknown, args: Result[], scope: Scope): Result {
  if (scope.mode !== 'real') throw UNKNOWN;
  try {
    return new Result(convertTimeObject(call(args.map(valueForCaller))) ?? null, originOf(args) | DATA);
  } catch (cause) {
    throw hostFault('value', `The function ${quote(name)}`, cause);
  }
}

function linkAccess(node: AccessNode, context: Context): Evaluate {
  const target = link(node.target, context);
  const keys = node.keys.map((key) => ({ key, evaluate: linkValue(key, context) }));
  const names = dottedNames(node);
  const name = names.at(-1);
  const builtin = name === undefined ? undefined : builtinParameter(name, context.builtins);
  const afterName = keys.slice(names.length);
  return (scope) => {
    const given = name === undefined ? undefined : scope.parameter(name);
    if (builtin && given) checkMayReplace(name as string, builtin.meaning, scope);
    const named = given ?? builtin?.evaluate(scope);
    let result = named ?? target(scope);
    for (const { key, evaluate } of named ? afterName : keys) {
      const holder = unwrapNumeral(knownValue(result));
      const index = holder === null ? undefined : evaluate(scope);
      const value = index && pointing(key.span, () => memberOf(holder, knownValue(index)));
      if (!index || value === undefined)
        return nullOrThrow(context, 'missing', () => missingMember(holder, key, scope));
      result = scope.markIfSecret(
        String(index.value),
        new Result(convertTimeObject(value), result.origin | index.origin),
      );
    }
    return result;
  };
}

function linkUnary({ operator, operand }: UnaryNode, context: Context): Evaluate {
  const derive = { empty: isEmpty, '-': negate, '!': (value: unknown) => !context.truthOf(value) }[operator];
  return mapValue(link(operand, { ...context, mayBeMissing: operator === 'empty' }), derive);
}

/**
 * Links `and` or `or`. `decisive` is the operand value that decides the result: false for `and`, and true for `or`. In
 * a dry run, `unknown and false` is still false.
 */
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

/** Throws for `page + 1` if `page` is the text "5", as from a command line. Joining would give "51", and adding 6. */
function checkAddend(node: Expression, side: Result, other: Result): void {
  const text = knownValue(side);
  if (typeof text !== 'string' || !isNumeric(other.value) || !DECIMAL.test(text.trim()) || !isBareName(node)) return;
  const name = node.kind === 'parameter' ? clip(node.name) : 'name';
  const hint = `To add, write \${${name}} in its place, or define it with type: 'number'. To join, write "\${${name}}".`;
  throw badValue('This is text that holds a number, so + could mean to add or to join.', hint).near(node.span);
}

function linkOperation(node: OperationNode, context: Context): Evaluate {
  const level = node.rest[0]?.operator;
  if (level === '&&' || level === '||') {
    const tests = childrenOf(node).map((operand) => linkTest(operand, context));
    return linkLogic(tests, level === '||');
  }
  const first = link(node.first, context);
  const rest = node.rest.map(({ operator, operand }) => ({
    apply: EAGER_OPERATORS[operator as keyof typeof EAGER_OPERATORS],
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
      const value = apply(knownValue(left), knownValue(right), scope);
      if (typeof value === 'boolean') checkDigitsAgree(left, right, (a, b) => apply(a, b, scope) === value, scope);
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
