// Checks a call of a built-in such as `DateUtil.format`, and turns it into a closure.

import { amended, Fault, pointing } from '../../core/errors/index.js';
import type { Link } from '../../core/evaluate/builtins.js';
import { spend } from '../../core/evaluate/calls.js';
import { known, originOf, Result } from '../../core/evaluate/result.js';
import type { Evaluate, Scope } from '../../core/evaluate/scope.js';
import type { CallNode, PropertyNode } from '../../core/syntax/nodes.js';
import { CONSTANT, DATA } from '../../core/values/index.js';
import type { Argument, Builtin } from './declare.js';
import { callCached } from './reuse.js';

export function signatureOf(name: string, args: readonly Argument[] | undefined): string {
  return args
    ? `${name}(${args.map(({ label, isOptional }) => (isOptional ? `[${label}]` : label)).join(', ')})`
    : name;
}

function checkUse(node: CallNode | PropertyNode, { args }: Builtin): void {
  const hint = `Write ${signatureOf(node.name, args)}.`;
  if (node.kind === 'property' ? args : !args) {
    throw new Fault('syntax', `${node.name} ${args ? 'is a function, and needs' : 'takes no'} brackets.`, hint);
  }
  if (node.kind === 'property' || !args) return;
  if (node.args.length > args.length || node.args.length < args.filter(({ isOptional }) => !isOptional).length) {
    throw new Fault('syntax', `${node.name} has the wrong number of arguments.`, hint);
  }
  for (const [index, given] of node.args.entries()) {
    const text = given.kind === 'literal' ? given.value : undefined;
    if (typeof text === 'string') pointing(given.span, () => args[index]?.checkLiteral?.(text));
  }
}

export function linkBuiltin(node: CallNode | PropertyNode, link: Link, builtin: Builtin): Evaluate {
  checkUse(node, builtin);
  const args = node.kind === 'call' ? node.args : [];
  const evaluates = args.map(link);
  const run = (values: unknown[], scope: Scope) => {
    const value = builtin.run(values, scope);
    if (builtin.makesText) spend(value, scope);
    return value;
  };
  return (scope) => {
    const given = evaluates.map((evaluate) => evaluate(scope));
    try {
      const values = given.map((result, index) => {
        const { read, takesResult } = (builtin.args as Argument[])[index] as Argument;
        return pointing(args[index]?.span, () => read(takesResult ? result : known(result), scope));
      });
      const value = builtin.isReusable
        ? callCached(builtin, values, scope, () => run(values, scope))
        : run(values, scope);
      const inputs = originOf(given);
      if (!(value instanceof Result)) return new Result(value, inputs | (builtin.origin ?? CONSTANT));
      return value.with(value.value, inputs & ~DATA);
    } catch (thrown) {
      throw node.kind === 'call' ? amended(thrown, (fault) => fault.within(node.name)) : thrown;
    }
  };
}
