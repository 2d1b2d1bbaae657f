// Finds the parameters that a template names, and builds the errors for those that do not exist.

import { clip, Fault, isTypoOf, LIMITS, optionHint, orNothing, quote, rewriting } from '../errors/index.js';
import { EXPRESSION_HINT } from '../syntax/macro/body.js';
import { FormatFault } from '../syntax/macro/cyctime.js';
import { TIME_FUNCTIONS } from '../syntax/macro/time-functions.js';
import type { AccessNode, Expression, ParameterNode } from '../syntax/nodes.js';
import { BARE_TAG } from '../syntax/tags.js';
import { walk } from '../syntax/walk.js';
import { parseTimeText } from '../time/time-text.js';
import { hasMembers, memberAt } from '../values/index.js';
import { type Builtins, builtinParameter } from './builtins.js';
import type { Scope } from './scope.js';

/** Removes a Hive or Impala namespace, so that `${hivevar:dt}` also finds the parameter `dt`. */
export function bareName(name: string): string {
  return name.includes(':') ? name.replace(/^(hivevar|hiveconf|var):/i, '') : name;
}

/** Returns the name of the parameter that `node` reads. Returns undefined for a built-in or an invalid date format. */
export function parameterReadBy(node: Expression, builtins: Builtins): string | undefined {
  if (node.kind === 'parameter')
    return node.refusal || builtinParameter(node.name, builtins) ? undefined : bareName(node.name);
  const [argument] = node.kind === 'call' && builtins.functions.get(node.name)?.namesParameter ? node.args : [];
  return argument?.kind === 'literal' && typeof argument.value === 'string' ? argument.value : undefined;
}

/** Returns the names of all the parameters that an expression reads. */
export function namesIn(body: Expression, builtins: Builtins): string[] {
  const names: (string | undefined)[] = [];
  walk(body, (node) => names.push(parameterReadBy(node, builtins)));
  return names.filter((name) => name !== undefined);
}

/** Returns the names to suggest for a misspelt `name`: all parameters and, for `db.hots`, the members of `db`. */
export function namesToSuggest(name: string, scope: Scope): string[] {
  const holder = name.slice(0, Math.max(0, name.lastIndexOf('.')));
  const data = holder.split('.').reduce(memberAt, scope.option('params'));
  const members = hasMembers(data) ? scope.usage.keysToSuggest(data).map((key) => `${holder}.${key}`) : [];
  return [...scope.parameterNames(), ...members];
}

/**
 * Suggests a similar name, but never one that the template already reads. Otherwise the hint could turn `insert into
 * ${table2} … from ${table1}` into a statement that writes to its source.
 */
function suggestParameter(name: string, scope: Scope, builtins: Builtins) {
  const names = [...namesToSuggest(name, scope), 'cyctime', ...builtins.parameters.keys()];
  const [only, second] = names.filter((other) => isTypoOf(name, other) && !scope.template?.reads(other));
  if (only === undefined) return hintFor(name, scope, builtins);
  if (second === undefined) return rewriting(`Did you mean ${quote(only)}?`, name, only);
  return `Did you mean ${quote(only)} or ${quote(second)}?`;
}

function hintFor(name: string, scope: Scope, builtins: Builtins): string {
  const needs = builtinParameter(name, builtins)?.needs;
  if (needs) return `${optionHint(needs)}, ${optionHint('orAddParam')}.`;
  if (/^(env|sys|system):/i.test(name))
    return `${optionHint('noEnvironment')} ${optionHint('addParam')}, or ${optionHint('keepUnknown')}.`;
  const [, before, after] = /^(.*):(?:-(.*)|\d+)$/.exec(clip(name)) ?? [];
  if (before)
    return `${optionHint('addParam')}. For a default, write \${${before} ?? '${after ?? name.slice(before.length + 1)}'}.`;
  if (/^(for)?loop(\.|$)/.test(name))
    return "A loop takes its separator after join, and may name an index from 0, as in $<for item, i in list join ', '>.";
  if (parseTimeText(name)) return `For a date, write '${name}' in quotes.`;
  if (scope.has(name.replace(/-\d+$/, ''))) return EXPRESSION_HINT;
  // An offset counts days in DolphinScheduler, so `yyyyMM-1` is not offered in square brackets.
  if (/^yyyy/i.test(name) && scope.option('flavor') === 'dolphinscheduler')
    return `Write the date in square brackets, as in $[${/^\D+$|dd/.test(name) ? clip(name) : 'yyyyMMdd'}].`;
  if (/^yyyy/i.test(name))
    return 'It is not a date format either: write one such as $<yyyymmdd-1> or $<yyyymmdd-$<n>>, or use $<dateformat(…)>.';
  if (TIME_FUNCTIONS.includes(name)) return `Call the function with parentheses, as in ${name}(…).`;
  return `${optionHint('addParam')}, ${optionHint('addParamOrFallback')}, as in $<${clip(name)} ?? 'text'>.`;
}

export function unknownParameter(node: Pick<ParameterNode, 'name' | 'refusal'>, scope: Scope, builtins: Builtins) {
  const { name, refusal } = node;
  if (refusal) return new FormatFault(refusal);
  const tagHint = 'Remove it, or start its block. A block cannot span files.';
  if (BARE_TAG.test(name)) return new Fault('syntax', 'This tag has no $<if> or $<for> before it.', tagHint);
  const hint = suggestParameter(bareName(name), scope, builtins);
  return new Fault('unknown-name', `There is no parameter ${quote(name)}.`, hint);
}

/** Returns true if the parameter exists, even if evaluating it fails. */
export function isGiven(name: string, scope: Scope): boolean {
  if (scope.has(name) || scope.has(bareName(name))) return true;
  return name.includes('.') && (orNothing(() => scope.parameter(bareName(name)) !== undefined) ?? true);
}

/** Returns the dotted names that an access starts with, shortest first: `a.b` and `a.b.c` for `a.b.c[0]`. */
export function dottedNames({ target, keys }: AccessNode): string[] {
  const names = target.kind === 'parameter' ? [target.name] : [];
  for (const key of keys) {
    if (key.kind !== 'literal' || !key.followsDot || names.length === 0 || names.length > LIMITS.nesting.most) break;
    names.push(`${names.at(-1)}.${key.value}`);
  }
  return names.slice(1);
}
