// `.key` and `[index]`. Only the own keys of data exist, so no template reaches a prototype or a global.
import { Fault } from '../errors/fault.js';
import { quote, suggest } from '../errors/wording.js';
import { isTemplate, type Scope } from '../run/scope.js';
import type { Expression } from '../syntax/nodes.js';
import { kindOf, toWhole, wrongKind } from '../values/kinds.js';
import { type AnyRecord, isTable, own } from '../values/records.js';
import { isForSql } from '../values/text.js';
import { Encoded, Raw } from '../values/trusted.js';

const INDEX = /^-?\d+$/;

/** An instance of a class is data too, but the library's own objects are not. */
export function hasMembers(value: unknown): value is AnyRecord {
  return (
    isTable(value) && !isTemplate(value) && !isForSql(value) && !(value instanceof Raw || value instanceof Encoded)
  );
}

/** The member, or undefined where a record lacks the key or the target is of a kind that has none. */
export function memberOf(target: unknown, key: unknown): unknown {
  const isName = typeof key === 'string' && !INDEX.test(key);
  if (hasMembers(target)) return own(target, typeof key === 'string' ? key : String(toWhole(key)));
  if (isName) return Array.isArray(target) && key === 'length' ? target.length : undefined;
  if (!Array.isArray(target))
    throw wrongKind('a list', target, 'Parse JSON text first, as in JSONUtil.parse(text)[0].');
  const index = toWhole(key);
  if (index >= 0 && index < target.length) return target[index] ?? null;
  const hint =
    target.length === 0 ? 'Test for that first, with "empty".' : `Use an index from 0 to ${target.length - 1}.`;
  throw new Fault('value', target.length === 0 ? 'The list is empty.' : 'The index is outside the list.', hint);
}

/** A computed key is a value, and is never printed. */
export function missingMember(target: unknown, node: Expression, scope: Scope): Fault {
  const key = node.kind === 'literal' ? String(node.value) : undefined;
  if (target === null) return wrongKind('an object', target, 'Give it a fallback with ??, or test it with "empty".');
  const otherwise = "Only the data's own keys can be read. For one that may be missing, add a fallback with ??.";
  const hint =
    key !== undefined && hasMembers(target) ? suggest(key, scope.usage.candidates(target), otherwise) : otherwise;
  return new Fault(
    'unknown-name',
    `There is no member ${key === undefined ? 'of that name' : quote(key)} in ${kindOf(target)}.`,
    hint,
  ).near(node.span);
}
