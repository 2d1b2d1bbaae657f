// Links expressions. Linking turns an AST into a closure once, so that a render does not walk the tree.
// Start at `linkNode`, which has one case for each kind of node.

import { badOption, badValue, type Fault, optionHint, UNKNOWN, Unresolved, withFocus } from '../errors/index.js';
import type { AccessNode, CallNode, Expression, ParameterNode, PropertyNode } from '../syntax/nodes.js';
import { childrenOf } from '../syntax/walk.js';
import { CONSTANT, concat, convertTimeObject, encoderNamed, SECRET, toText } from '../values/index.js';
import { memberOf, missingMember } from './access.js';
import { type Builtins, builtinParameter, checkMayReplace, findReplacement, type Link } from './builtins.js';
import { linkFunctionCall, unknownProperty } from './calls.js';
import { bareName, dottedNames, unknownParameter } from './names.js';
import { asOperand, parseNumber, unwrapNumeral } from './numerals.js';
import { isEmpty, isPresent, linkEagerOperation, linkLogic, negate, toBoolean, unwrapResult } from './operators.js';
import { checkNotRepeated, knownValue, originOf, Result } from './result.js';
import type { Evaluate, Scope } from './scope.js';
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

/**
 * Links the body of a macro. The caller adds the source position to errors, so the body needs no wrapper closure for
 * that purpose.
 */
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

/** Returns a closure that applies `derive` to the value of `evaluate`, and keeps its origin. */
function mapValue(evaluate: Evaluate, derive: (value: unknown) => unknown): Evaluate {
  return (scope) => {
    const result = evaluate(scope);
    return new Result(derive(knownValue(result)), result.origin);
  };
}

/** Links the arguments of a built-in, where an unknown name is an error and never another tool's macro. */
function argumentLinker({ builtins }: Context): Link {
  return (node) => linkValue(node, contextOf(builtins));
}

/** Links a node, and adds the node's source position to any error from linking or evaluating it. */
function link(node: Expression, context: Context): Evaluate {
  const evaluate = withFocus(node.span, () => linkNode(node, context));
  if (node.kind === 'literal' || node.kind === 'number') return evaluate;
  return (scope) => withFocus(node.span, () => evaluate(scope));
}

function linkTest(node: Expression, context: Context): Evaluate {
  return mapValue(link(node, context), (value) => withFocus(node.span, () => context.truthOf(value)));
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
      return linkFallback(node.choices, context);
    case 'call':
    case 'property':
      return linkCall(node, context);
    case 'access':
      return linkAccess(node, context);
    case 'unary': {
      const derive = { empty: isEmpty, '-': negate, '!': (value: unknown) => !context.truthOf(value) }[node.operator];
      return mapValue(link(node.operand, { ...context, mayBeMissing: node.operator === 'empty' }), derive);
    }
    case 'operation': {
      const level = node.rest[0]?.operator;
      if (level !== '&&' && level !== '||') return linkEagerOperation(node, (operand) => link(operand, required));
      const tests = childrenOf(node).map((operand) => linkTest(operand, required));
      return linkLogic(tests, level === '||');
    }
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

const EMPTY_DATE = 'The value is empty text, which is not a date and does not trigger the fallback.';

function isTimeMacro(node: Expression): boolean {
  return node.kind === 'operand' ? isTimeMacro(node.body) : node.kind === 'time' || node.kind === 'dates';
}

function linkFallback(choices: readonly Expression[], context: Context): Evaluate {
  const evaluates = choices.map((choice, index) =>
    link(choice, index < choices.length - 1 ? { ...context, mayBeMissing: true } : context),
  );
  const lastTime = choices.findLastIndex(isTimeMacro);
  return (scope) => {
    for (const [index, evaluate] of evaluates.entries()) {
      const { value, origin, time, parts } = evaluate(scope);
      if (index < lastTime && typeof value === 'string' && value.trim() === '')
        throw badValue(EMPTY_DATE, optionHint('omitParam')).near(choices[index]?.span);
      if (value !== null) return new Result(value, origin, time, parts, index === 0 ? undefined : choices[index]);
    }
    return new Result(null, CONSTANT, undefined, undefined, choices.at(-1));
  };
}

function linkCall(node: CallNode | PropertyNode, context: Context): Evaluate {
  const { name } = node;
  const builtin = context.builtins.functions.get(name);
  if (builtin) {
    const evaluate = builtin.link(node, argumentLinker(context));
    return (scope) => {
      const result = evaluate(scope);
      return result.value instanceof Unresolved ? nullOrThrow(context, 'missing', result.value.fault) : result;
    };
  }
  if (node.kind === 'property') throw unknownProperty(name, context.builtins);
  const argumentContext = encoderNamed(name) ? context : contextOf(context.builtins);
  const args = node.args.map((arg) => linkValue(arg, argumentContext));
  return linkFunctionCall(name, args, context.builtins, context.mayBeForeign);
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
      const value = index && withFocus(key.span, () => memberOf(holder, knownValue(index)));
      if (!index || value === undefined)
        return nullOrThrow(context, 'missing', () => missingMember(holder, key, scope));
      const member = new Result(convertTimeObject(value), result.origin | index.origin);
      result = scope.markIfSecret(String(index.value), member);
    }
    return result;
  };
}
