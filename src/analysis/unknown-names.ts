// The unknown names in a macro, found from its tree, so that those in a branch not taken count too.

import type { Fault } from '../errors/index.js';
import { BUILTINS } from '../evaluate/builtins/index.js';
import { builtinParameter } from '../evaluate/builtins/parameters.js';
import {
  bareName,
  hostFunction,
  isGiven,
  parameterReadBy,
  unknownFunction,
  unknownParameter,
} from '../evaluate/names.js';
import type { Scope } from '../run/scope.js';
import type { Expression } from '../syntax/nodes.js';
import { walk } from '../syntax/walk.js';
import type { Macro } from '../template/link.js';
import { encoderNamed } from '../values/index.js';

/** The expressions that `node` tests for a value: those left of `??`, and the one after `empty`. */
function testedBy(node: Expression): readonly Expression[] {
  if (node.kind === 'fallback') return node.choices.slice(0, -1);
  return node.kind === 'unary' && node.operator === 'empty' ? [node.operand] : [];
}

function nameAtRoot(node: Expression): string | undefined {
  if (node.kind === 'operand') return nameAtRoot(node.body);
  if (node.kind === 'access') return nameAtRoot(node.target);
  return node.kind === 'parameter' ? bareName(node.name) : parameterReadBy(node);
}

/** The names that may be missing in a macro, since it or a block around it tests them, as in `empty a ? 0 : a`. */
export function testedNames(macro: Macro): Set<string | undefined> {
  const names = new Set<string | undefined>();
  for (let each: Macro | undefined = macro; each; each = each.under) {
    walk(each.node.body, (node) => {
      for (const tested of testedBy(node)) names.add(nameAtRoot(tested));
    });
  }
  return names;
}

export function unknownNames(macro: Macro, scope: Scope): Fault[] {
  const settled = testedNames(macro);
  const faults: Fault[] = [];
  walk(macro.node.body, (node) => {
    const isCall = node.kind === 'call' && !BUILTINS.has(node.name) && !encoderNamed(node.name);
    if (isCall && !hostFunction(node.name, scope)) faults.push(unknownFunction(node.name, scope).near(node.span));
    const name = node.kind === 'parameter' ? node.name : parameterReadBy(node);
    if (name === undefined || settled.has(bareName(name)) || builtinParameter(name)) return;
    settled.add(bareName(name));
    if (isGiven(name, scope)) return;
    const refusal = node.kind === 'parameter' ? node.refusal : undefined;
    if (refusal || scope.option('params')) faults.push(unknownParameter({ name, refusal }, scope).near(node.span));
  });
  return faults;
}
