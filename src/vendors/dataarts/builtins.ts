// The table of DataArts Factory's built-in objects, and the code that links a use of one.

import { amended, badSyntax, withFocus } from '../../core/errors/index.js';
import type { BuiltinFunction, Link } from '../../core/evaluate/builtins.js';
import { countResultSize } from '../../core/evaluate/calls.js';
import { knownValue, originOf, Result } from '../../core/evaluate/result.js';
import type { Evaluate, Scope } from '../../core/evaluate/scope.js';
import type { CallNode, PropertyNode } from '../../core/syntax/nodes.js';
import { CONSTANT, DATA } from '../../core/values/index.js';
import type { OBJECT_NAMES } from '../shared-syntax.js';
import { DATE_UTIL } from './date-util.js';
import { type Argument, type Builtin, type Members, withTraits } from './declare.js';
import { ENV, JOB, LOOP } from './job.js';
import { JSON_UTIL } from './json-util.js';
import { callCached } from './reuse.js';
import { STRING_UTIL } from './string-util.js';

const OBJECTS: Record<(typeof OBJECT_NAMES)[number], Members> = {
  Job: JOB,
  Loop: LOOP,
  DateUtil: DATE_UTIL,
  StringUtil: withTraits({ makesText: true }, STRING_UTIL),
  JSONUtil: withTraits({ makesText: true }, JSON_UTIL),
  Env: ENV,
};

/** Every member of the built-in objects, by its full name, such as `Job.planTime`. */
export const DATAARTS_FUNCTIONS = new Map<string, Builtin & BuiltinFunction>(
  Object.entries(OBJECTS).flatMap(([object, members]) =>
    Object.entries(members).map(([member, builtin]) => [
      `${object}.${member}`,
      { ...builtin, link: (node, link) => linkBuiltin(node, link, builtin) },
    ]),
  ),
);

export function signatureOf(name: string, args: readonly Argument[] | undefined): string {
  const labels = args?.map(({ label, isOptional }) => (isOptional ? `[${label}]` : label));
  return labels ? `${name}(${labels.join(', ')})` : name;
}

function checkUse(node: CallNode | PropertyNode, { args }: Builtin): void {
  const hint = `Write ${signatureOf(node.name, args)}.`;
  if (node.kind === 'property' ? args : !args) {
    throw badSyntax(`${node.name} ${args ? 'is a function, and needs' : 'takes no'} parentheses.`, hint);
  }
  if (node.kind === 'property' || !args) return;
  if (node.args.length > args.length || node.args.length < args.filter(({ isOptional }) => !isOptional).length) {
    throw badSyntax(`${node.name} has the wrong number of arguments.`, hint);
  }
  for (const [index, given] of node.args.entries()) {
    const text = given.kind === 'literal' ? given.value : undefined;
    if (typeof text === 'string') withFocus(given.span, () => args[index]?.checkLiteral?.(text));
  }
}

function linkBuiltin(node: CallNode | PropertyNode, link: Link, builtin: Builtin): Evaluate {
  checkUse(node, builtin);
  const args = node.kind === 'call' ? node.args : [];
  const evaluates = args.map(link);
  const run = (values: readonly unknown[], scope: Scope) => {
    const value = builtin.run(values, scope);
    if (builtin.makesText) countResultSize(value, scope);
    return value;
  };
  return (scope) => {
    const given = evaluates.map((evaluate) => evaluate(scope));
    try {
      const values = given.map((result, index) => {
        const { read, takesResult } = (builtin.args as Argument[])[index] as Argument;
        return withFocus(args[index]?.span, () => read(takesResult ? result : knownValue(result), scope));
      });
      const value = builtin.isReusable ? callCached(builtin, values, scope, run) : run(values, scope);
      const inputs = originOf(given);
      if (!(value instanceof Result)) return new Result(value, inputs | (builtin.origin ?? CONSTANT));
      return value.with(value.value, inputs & ~DATA);
    } catch (thrown) {
      throw node.kind === 'call' ? amended(thrown, (fault) => fault.within(node.name)) : thrown;
    }
  };
}
