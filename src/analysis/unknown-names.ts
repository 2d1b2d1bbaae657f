// The unknown names in a macro, found from its tree, so that those in a branch not taken count too.

import { type Failure, Fault, isSlipOf, quote, rewriting } from '../errors/index.js';
import { BUILTINS } from '../evaluate/builtins/index.js';
import { builtinParameter } from '../evaluate/builtins/parameters.js';
import {
  bareName,
  dottedNames,
  hostFunction,
  isGiven,
  namesLike,
  parameterReadBy,
  unknownFunction,
  unknownParameter,
} from '../evaluate/names.js';
import type { Expression } from '../syntax/nodes.js';
import { BARE_TAG } from '../syntax/tags.js';
import { childrenOf, walk } from '../syntax/walk.js';
import { type Hole, placed, wayTo } from '../template/hole.js';
import type { Macro } from '../template/linked.js';
import { encoderNamed } from '../values/index.js';

/** The expressions that `node` tests for a value: those left of `??`, and the one after `empty`. */
function testedBy(node: Expression): readonly Expression[] {
  if (node.kind === 'fallback') return node.choices.slice(0, -1);
  return node.kind === 'unary' && node.operator === 'empty' ? [node.operand] : [];
}

/** The names that a tested expression may stand for: `a` and `a.b`, for `a.b`. */
function namesOfTested(node: Expression): (string | undefined)[] {
  if (node.kind === 'operand') return namesOfTested(node.body);
  if (node.kind === 'access') return [...namesOfTested(node.target), ...dottedNames(node)];
  return [node.kind === 'parameter' ? bareName(node.name) : parameterReadBy(node)];
}

/** The names that may be missing in a macro, since it or a block around it tests them, as in `empty a ? 0 : a`. */
export function testedNames(hole: Hole): Set<string | undefined> {
  const names = new Set<string | undefined>();
  for (const { macro } of wayTo(hole)) {
    for (let each: Macro | undefined = macro; each; each = each.under) {
      walk(each.node.body, (node) => {
        for (const name of testedBy(node).flatMap(namesOfTested)) names.add(name);
      });
    }
  }
  return names;
}

export function unknownNames(hole: Hole): Fault[] {
  const { macro, scope } = hole;
  const settled = testedNames(hole);
  const [faults, keyed] = [[] as Fault[], new Set<Expression>()];
  walk(macro.node.body, (node) => {
    const isCall = node.kind === 'call' && !BUILTINS.has(node.name) && !encoderNamed(node.name);
    if (isCall && !hostFunction(node.name, scope)) faults.push(unknownFunction(node.name, scope).near(node.span));
    // In `a.b`, there need be no `a`.
    if (node.kind === 'access' && dottedNames(node).some((name) => scope.has(name))) keyed.add(node.target);
    const name = keyed.has(node) ? undefined : node.kind === 'parameter' ? node.name : parameterReadBy(node);
    if (name === undefined || settled.has(bareName(name)) || builtinParameter(name)) return;
    settled.add(bareName(name));
    if (isGiven(name, scope)) return;
    const refusal = node.kind === 'parameter' ? node.refusal : undefined;
    if (refusal || BARE_TAG.test(name) || scope.option('params') || scope.option('define'))
      faults.push(unknownParameter({ name, refusal }, scope).near(node.span));
  });
  return faults;
}

/** The whole name of each parameter that a macro reads, as often as it does. */
export function wholeNamesIn(node: Expression): string[] {
  const name = node.kind === 'access' ? dottedNames(node).at(-1) : parameterReadBy(node);
  const inside = childrenOf(node).slice(node.kind === 'access' && name !== undefined ? 1 : 0);
  return [...(name === undefined ? [] : [name]), ...inside.flatMap(wholeNamesIn)];
}

/**
 * A misspelt name under `empty` or `??` is no error in a render, and drops its filter. `others` are the macros of the
 * templates among the parameters.
 */
export function nearMisses(holes: readonly Hole[], others: readonly Macro[]): Failure[] {
  const counts = new Map<string, number>();
  for (const { node } of [...holes.map(({ macro }) => macro), ...others])
    for (const name of wholeNamesIn(node.body)) counts.set(name, (counts.get(name) ?? 0) + 1);
  const written = Object.fromEntries(counts);
  const found: Failure[] = [];
  for (const hole of holes.filter(({ macro }) => !macro.node.keepIfUnknown)) {
    const { macro, scope } = hole;
    walk(macro.node.body, (node) => {
      for (const tested of testedBy(node)) {
        const [name = ''] = wholeNamesIn(tested);
        if (counts.get(name) !== 1 || !namesOfTested(tested).includes(name) || isGiven(name, scope)) continue;
        // `startDate ?? start_date` means both.
        const beside = wholeNamesIn(node);
        const names = [...namesLike(name, scope), ...scope.usage.candidates(written)];
        const meant = names.find((other) => isSlipOf(name, other) && !beside.includes(other));
        if (meant === undefined) continue;
        const reason = `There is no parameter ${quote(name)}, so this always finds it missing.`;
        const hint = `Did you mean ${quote(meant)}? If not, define it with optional: true.`;
        found.push(placed(new Fault('unknown-name', reason, rewriting(hint, name, meant)).near(tested.span), hole));
      }
    });
  }
  return found;
}
