// Finds unknown and misspelt names. It reads a macro's syntax tree, so that branches that are not taken are checked too.

import { badValue, Fault, isTypoOf, optionHint, quote, rewriting } from '../core/errors/index.js';
import { builtinParameter } from '../core/evaluate/builtins.js';
import { hostFunction, unknownFunction } from '../core/evaluate/calls.js';
import {
  bareName,
  dottedNames,
  isGiven,
  namesToSuggest,
  parameterReadBy,
  unknownParameter,
} from '../core/evaluate/names.js';
import type { Options, Params } from '../core/options/types.js';
import type { Expression } from '../core/syntax/nodes.js';
import { BARE_TAG } from '../core/syntax/tags.js';
import { childrenOf, walk } from '../core/syntax/walk.js';
import { type EvaluatedMacro, includeChainOf } from '../core/template/evaluated-macro.js';
import type { LinkedMacro } from '../core/template/linked.js';
import { encoderNamed, own } from '../core/values/index.js';
import { BUILTINS } from '../language.js';
import { DATAARTS_FUNCTIONS } from '../vendors/dataarts/builtins.js';
import { faultAt } from './job.js';

/** Returns the expressions that `node` tests for a value: those to the left of `??`, or the operand of `empty`. */
function testedBy(node: Expression): readonly Expression[] {
  if (node.kind === 'fallback') return node.choices.slice(0, -1);
  return node.kind === 'unary' && node.operator === 'empty' ? [node.operand] : [];
}

/** Returns the parameter names that a tested expression may refer to. For `a.b`, they are `a` and `a.b`. */
function namesOfTested(node: Expression): (string | undefined)[] {
  if (node.kind === 'operand') return namesOfTested(node.body);
  if (node.kind === 'access') return [...namesOfTested(node.target), ...dottedNames(node)];
  return [node.kind === 'parameter' ? bareName(node.name) : parameterReadBy(node, BUILTINS)];
}

/** Returns the names that may be missing because the macro or a block around it tests them, as in `empty a ? 0 : a`. */
export function findTestedNames(macro: EvaluatedMacro): Set<string | undefined> {
  const names = new Set<string | undefined>();
  const addTested = (node: Expression) => {
    for (const name of testedBy(node).flatMap(namesOfTested)) names.add(name);
  };
  for (const { linked } of includeChainOf(macro))
    for (let each: LinkedMacro | undefined = linked; each; each = each.lastCondition) walk(each.node.body, addTested);
  return names;
}

export function findUnknownNames(macro: EvaluatedMacro): Fault[] {
  const { linked, scope } = macro;
  const settled = findTestedNames(macro);
  const [faults, keyed] = [[] as Fault[], new Set<Expression>()];
  walk(linked.node.body, (node) => {
    const isCall = node.kind === 'call' && !DATAARTS_FUNCTIONS.has(node.name) && !encoderNamed(node.name);
    if (isCall && !hostFunction(node.name, scope))
      faults.push(unknownFunction(node.name, scope, BUILTINS).near(node.span));
    // If a parameter is named `a.b`, no parameter `a` is needed.
    if (node.kind === 'access' && dottedNames(node).some((name) => scope.has(name))) keyed.add(node.target);
    const name = keyed.has(node) ? undefined : node.kind === 'parameter' ? node.name : parameterReadBy(node, BUILTINS);
    if (name === undefined || settled.has(bareName(name)) || builtinParameter(name, BUILTINS)) return;
    settled.add(bareName(name));
    if (isGiven(name, scope)) return;
    const refusal = node.kind === 'parameter' ? node.refusal : undefined;
    if (refusal || BARE_TAG.test(name) || scope.option('params') || scope.option('define'))
      faults.push(unknownParameter({ name, refusal }, scope, BUILTINS).near(node.span));
  });
  return faults;
}

/** Returns the full dotted name of each parameter that an expression reads, once for each use. */
export function listParameterNames(node: Expression): string[] {
  const name = node.kind === 'access' ? dottedNames(node).at(-1) : parameterReadBy(node, BUILTINS);
  const inside = childrenOf(node).slice(node.kind === 'access' && name !== undefined ? 1 : 0);
  return [...(name === undefined ? [] : [name]), ...inside.flatMap(listParameterNames)];
}

/**
 * Finds names under `empty` or `??` that look misspelt. A render treats such a name as missing, and so may drop a
 * filter without an error. `others` are the macros of the templates that are passed as parameters.
 */
export function findMisspeltNames(macros: readonly EvaluatedMacro[], others: Iterable<LinkedMacro>): Fault[] {
  const counts = new Map<string, number>();
  for (const { node } of [...macros.map(({ linked }) => linked), ...others])
    for (const name of listParameterNames(node.body)) counts.set(name, (counts.get(name) ?? 0) + 1);
  const written = Object.fromEntries(counts);
  const found: Fault[] = [];
  for (const macro of macros.filter(({ linked }) => !linked.node.keepIfUnknown)) {
    const { linked, scope } = macro;
    walk(linked.node.body, (node) => {
      for (const tested of testedBy(node)) {
        const [name = ''] = listParameterNames(tested);
        if (counts.get(name) !== 1 || !namesOfTested(tested).includes(name) || isGiven(name, scope)) continue;
        // In `startDate ?? start_date`, both spellings are intended.
        const beside = listParameterNames(node);
        const names = [...namesToSuggest(name, scope), ...scope.usage.keysToSuggest(written)];
        const meant = names.find((other) => isTypoOf(name, other) && !beside.includes(other));
        if (meant === undefined) continue;
        const reason = `There is no parameter ${quote(name)}, so this macro always treats it as missing.`;
        const hint = `Did you mean ${quote(meant)}?${optionHint('defineOptional')}`;
        found.push(faultAt(new Fault('unknown-name', reason, rewriting(hint, name, meant)).near(tested.span), macro));
      }
    });
  }
  return found;
}

/**
 * Finds a given parameter such as `dya` that nothing reads, and that would leave the defined `day` at its default.
 * A name is skipped if a `value` fault in `reported` quotes it, as a render's fault for the wrong letter case does.
 */
export function findMisspeltParams(
  { params, define }: Options,
  listNamesRead: () => readonly string[],
  reported: readonly Pick<Fault, 'code' | 'reason'>[],
): Fault[] {
  const hasValue = (name: string) => own(params as Params | undefined, name) !== undefined;
  const defined = Object.keys(define ?? {});
  return Object.keys(params ?? {}).flatMap((name) => {
    const meant = defined.find((other) => !hasValue(other) && isTypoOf(name, other));
    if (meant === undefined || !hasValue(name) || defined.includes(name)) return [];
    if (listNamesRead().some((read) => read === name || read.startsWith(`${name}.`))) return [];
    if (reported.some(({ code, reason }) => code === 'value' && reason.includes(quote(name)))) return [];
    return badValue(
      `Nothing reads the parameter ${quote(name)}, and ${quote(meant)} was not given.`,
      `Did you mean ${quote(meant)}? If they are two parameters, define both.`,
    );
  });
}
