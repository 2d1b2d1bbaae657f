// Evaluates `.key` and `[index]`. Only own properties are read, so a template cannot reach a prototype or a global.

import { badValue, Fault, isTypoOf, quote, suggest } from '../errors/index.js';
import type { Expression } from '../syntax/nodes.js';
import { hasMembers, kindOf, own, toWhole, wrongKind } from '../values/index.js';
import type { Scope } from './scope.js';

const INDEX = /^-?\d+$/;

/** Returns the member, or undefined if `target` has no such key. Throws for an index that is outside a list. */
export function memberOf(target: unknown, key: unknown): unknown {
  const isName = typeof key === 'string' && !INDEX.test(key);
  if (hasMembers(target)) return own(target, typeof key === 'string' ? key : String(toWhole(key)));
  if (isName) return Array.isArray(target) && key === 'length' ? target.length : undefined;
  if (!Array.isArray(target))
    throw wrongKind('a list', target, 'Parse JSON text first, as in JSONUtil.parse(text)[0].');
  const index = toWhole(key);
  if (index >= 0 && index < target.length) return target[index] ?? null;
  if (target.length === 0) throw badValue('The list is empty.', 'Test for that first, with "empty".');
  throw badValue('The index is outside the list.', `Use an index from 0 to ${target.length - 1}.`);
}

/** Returns the error for a missing member. A computed key, as in `a[k]`, is not printed, since it may be a secret. */
export function missingMember(target: unknown, node: Expression, scope: Scope): Fault {
  const key = node.kind === 'literal' ? String(node.value) : undefined;
  if (target === null) return wrongKind('an object', target, 'Give it a fallback with ??, or test it with "empty".');
  const otherwise = Array.isArray(target)
    ? 'Read an item by its position, as in row[0].'
    : "Only the data's own keys can be read. For one that may be missing, add a fallback with ??.";
  const keys = hasMembers(target) ? scope.usage.keysToSuggest(target) : [];
  const typos = keys.filter((other) => isTypoOf(key ?? '', other));
  const hint = suggest(key ?? '', typos, otherwise);
  const reason = `There is no member ${key === undefined ? 'of that name' : quote(key)} in ${kindOf(target)}.`;
  return new Fault('unknown-name', reason, hint).near(node.span);
}
