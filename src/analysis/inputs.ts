// Lists the parameters that a template reads, and the kind of value that each use expects.

import { dottedNames, parameterReadBy } from '../core/evaluate/names.js';
import { Scope } from '../core/evaluate/scope.js';
import { mergeOptions, NO_OPTIONS } from '../core/options/check.js';
import type { Options, ParamRules, Params } from '../core/options/types.js';
import type { Expression } from '../core/syntax/nodes.js';
import { BARE_TAG } from '../core/syntax/tags.js';
import { childrenOf } from '../core/syntax/walk.js';
import { type EvaluatedMacro, includeChainOf } from '../core/template/evaluated-macro.js';
import type { LinkedMacro } from '../core/template/linked.js';
import { isProgramTemplate, type Program } from '../core/template/program.js';
import { copyOf, encoderNamed, isSecretDefinition, MASK, memberAt, own, toWhole } from '../core/values/index.js';
import { BUILTINS, definitionsOf } from '../language.js';
import { scriptOf } from '../sql/layout.js';
import type { Place } from '../sql/scan/script.js';
import { namePlaceOf } from '../sql/write/names.js';
import { isDirection, isListPlace } from '../sql/write/unquoted.js';
import { DATAARTS_FUNCTIONS } from '../vendors/dataarts/builtins.js';
import { DATE } from '../vendors/dataarts/declare.js';
import { DryRunner, listTemplateMacros } from './dry-run.js';
import { findTestedNames } from './unknown-names.js';

export type InputKind = 'text' | 'number' | 'name' | 'list' | 'time';

export interface Input {
  readonly name: string;
  /**
   * False if the parameter's definition has a default or is optional. Without a definition, false if every use has a
   * fallback or is tested with `empty`.
   */
  readonly required: boolean;
  /** The kinds of value that the uses of the parameter expect, in order of first use. */
  readonly takes: readonly InputKind[];
  /** The parameter's entry in the option `define`. The values of a secret are masked. */
  readonly definition?: ParamRules;
}

/** Returns the kind of value that a position in SQL expects. */
function kindExpectedAt({ kind, token, role }: Place): InputKind {
  if (token.quoting) return token.quoting.isName ? 'name' : 'text';
  if (role.statement.command) return 'text';
  if (kind !== 'alone' || namePlaceOf(role) || isDirection(role)) return 'name';
  return isListPlace(role) ? 'list' : 'number';
}

/**
 * Returns the kind of value that `node` expects of its child at `index`, or undefined if any kind is accepted. `outer`
 * is the kind that is expected of `node` itself.
 */
function kindExpectedBy(node: Expression, child: Expression, index: number, outer: InputKind | undefined) {
  switch (node.kind) {
    case 'time':
      if (node.steps.some((step) => step.kind === 'zone' && step.value === child)) return 'text';
      return child === node.from ? 'time' : 'number';
    case 'dates':
      return child === node.zoneValue ? 'text' : 'number';
    case 'join':
      return 'text';
    case 'access':
      return index === 0 ? 'list' : undefined;
    case 'unary':
      return node.operator === '-' ? 'number' : undefined;
    case 'conditional':
      return index === 0 ? undefined : outer;
    case 'operation': {
      const isNumeric = childrenOf(node).some(({ kind }) => kind === 'number');
      return isNumeric || node.rest.some(({ operator }) => '-*/%'.includes(operator)) ? 'number' : undefined;
    }
    case 'call': {
      if (encoderNamed(node.name) === 'identifier') return 'name';
      const { read } = DATAARTS_FUNCTIONS.get(node.name)?.args?.[index] ?? {};
      return read === DATE.read ? 'time' : read === toWhole ? 'number' : outer === 'list' ? outer : 'text';
    }
    default:
      return outer;
  }
}

/** Returns each macro and tag expression in source order, with the kind of value that its position expects. */
function listMacros(program: Program): [EvaluatedMacro, InputKind | undefined][] {
  const found = new Map<string, [EvaluatedMacro, InputKind | undefined]>();
  for (const dryRun of new DryRunner(program).everyBranch(new Scope(NO_OPTIONS, NO_OPTIONS, 'blind'))) {
    const { macros, layout } = dryRun.draft;
    const script = scriptOf(layout);
    const kindOf = (index: number) => (script ? kindExpectedAt(script.places[index] as Place) : 'text');
    const kinds = new Map(macros.map((macro, index) => [macro, kindOf(index)] as const));
    for (const macro of listTemplateMacros(dryRun)) {
      const starts = includeChainOf(macro).map(({ linked }) =>
        String(linked !== macro.linked ? linked.node.span.end - 1 : linked.node.body.span.start).padStart(9),
      );
      found.set(starts.reverse().join(), [macro, macro.linked.role === 'list' ? 'list' : kinds.get(macro)]);
    }
  }
  return [...found].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, each]) => each);
}

/** Returns the uses inside a parameter's value, given or default, if that value is a compiled template. */
function findInnerUses(name: string, options: Options, seen: Set<Program>): Use[] {
  const params = options.params as Params | undefined;
  const value =
    own(params, name) ?? name.split('.').reduce(memberAt, params) ?? definitionsOf(options)?.get(name)?.value;
  if (!isProgramTemplate(value)) return [];
  return findParameterUses(value.program, mergeOptions(value.defaults ?? NO_OPTIONS, options), seen);
}

/** One use of a parameter. */
interface Use {
  readonly name: string;
  readonly linked: LinkedMacro;
  readonly isRequired: boolean;
  readonly kind: InputKind | undefined;
  readonly rules: ParamRules | undefined;
  /** True if the use is inside a template that is the value of another parameter. */
  readonly isInner: boolean;
}

/**
 * Returns every use of a parameter in source order, in all branches. It includes the uses inside templates that are
 * passed as parameters.
 */
export function findParameterUses(program: Program, options: Options, seen = new Set<Program>()): Use[] {
  const [uses, isInner] = [[] as Use[], seen.size > 0];
  if (seen.has(program)) return uses;
  seen.add(program);
  const definitions = definitionsOf(options);
  const isKey = (name: string) => definitions?.has(name) || own(options.params as Params, name) !== undefined;
  for (const [macro, expected] of listMacros(program)) {
    const [{ linked, scope }, tested] = [macro, findTestedNames(macro)];
    const visit = (node: Expression, kind: InputKind | undefined) => {
      const key = node.kind === 'access' ? dottedNames(node).findLast(isKey) : undefined;
      const overriding = node.kind === 'time' && definitions?.has(node.name ?? '') ? node.name : undefined;
      const name = key ?? overriding ?? parameterReadBy(node, BUILTINS);
      if (name !== undefined && !scope.isLocal(name) && !BARE_TAG.test(name)) {
        uses.push({ name, linked, kind, isInner, isRequired: !tested.has(name), rules: definitions?.get(name)?.rules });
        uses.push(...findInnerUses(name, options, seen));
      }
      for (const [index, child] of childrenOf(node).entries())
        if (index > 0 || key === undefined) visit(child, kindExpectedBy(node, child, index, kind));
    };
    visit(linked.node.body, expected);
  }
  return uses;
}

/** Returns a copy of a definition, with the values of a secret masked. */
function maskDefinition(name: string, rules: ParamRules): ParamRules {
  if (!isSecretDefinition(name, rules)) return copyOf(rules);
  return { ...rules, ...(rules.value !== undefined && { value: MASK }), ...(rules.oneOf && { oneOf: [MASK] }) };
}

export function listInputs(program: Program, options: Options): Input[] {
  const inputs = new Map<string, Input>();
  for (const { name, isRequired, kind, rules } of findParameterUses(program, options)) {
    const { required = false, takes = [] } = inputs.get(name) ?? {};
    inputs.set(name, {
      name,
      required: rules ? rules.value === undefined && !rules.optional : required || isRequired,
      takes: kind && !takes.includes(kind) ? [...takes, kind] : takes,
      ...(rules && { definition: maskDefinition(name, rules) }),
    });
  }
  return [...inputs.values()].map((input) => (input.takes.length > 0 ? input : { ...input, takes: ['text'] }));
}
