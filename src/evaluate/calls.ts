// Calls of built-ins and of the host's functions.

import { amended, Fault, hostFault, pointing, quote, suggest, UNKNOWN } from '../errors/index.js';
import { checkNotRepeated, known, originOf, Result } from '../run/result.js';
import type { Evaluate, Scope } from '../run/scope.js';
import type { CallNode, PropertyNode } from '../syntax/nodes.js';
import { CONSTANT, DATA, Encoded, type Encoder, encode } from '../values/index.js';
import type { Argument, Builtin } from './builtins/define.js';
import { BUILTINS } from './builtins/index.js';
import { released, reused } from './reuse.js';
import type { Link } from './time.js';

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

/** About what an item of a list takes in memory, in characters. */
const ITEM_CHARACTERS = 32;

/** Counts a result that may be large against the render's limit. */
export function spend(value: unknown, { usage }: Scope): void {
  if (typeof value === 'string') usage.spend(value.length);
  else if (Array.isArray(value)) usage.spend(value.length * ITEM_CHARACTERS);
}

export function linkBuiltin(node: CallNode | PropertyNode, link: Link): Evaluate {
  const builtin = BUILTINS.get(node.name);
  if (!builtin) {
    const hint = suggest(node.name, BUILTINS.keys(), 'See the list of built-ins in the manual.');
    throw new Fault('unknown-name', `There is no built-in ${quote(node.name)}.`, hint);
  }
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
      const value = builtin.isReusable ? reused(builtin, values, scope, () => run(values, scope)) : run(values, scope);
      const inputs = originOf(given);
      if (!(value instanceof Result)) return new Result(value, inputs | (builtin.origin ?? CONSTANT));
      return value.with(value.value, inputs & ~DATA);
    } catch (thrown) {
      throw node.kind === 'call' ? amended(thrown, (fault) => fault.within(node.name)) : thrown;
    }
  };
}

export function callHost(name: string, call: (args: unknown[]) => unknown, args: Result[], scope: Scope): Result {
  if (scope.mode !== 'real') throw UNKNOWN;
  try {
    return new Result(call(args.map(released)) ?? null, originOf(args) | DATA);
  } catch (cause) {
    throw hostFault('value', `The function ${quote(name)}`, cause);
  }
}

export function callEncoder(encoder: Encoder, [arg, ...more]: Result[], scope: Scope): Result {
  if (!arg || more.length > 0)
    throw new Fault('syntax', `${encoder}(…) takes one value.`, `Write it as in $<${encoder}(name)>.`);
  const encoded = encode(encoder, arg.value, scope);
  if (encoded instanceof Encoded) checkNotRepeated(arg, scope);
  if ('text' in encoded) spend(encoded.text, scope);
  return arg.with(encoded);
}
