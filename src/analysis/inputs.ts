// The parameters that a template reads, and what each of their places takes.

import { DATE } from '../evaluate/builtins/define.js';
import { BUILTINS } from '../evaluate/builtins/index.js';
import { dottedNames, parameterReadBy } from '../evaluate/names.js';
import { definitionsOf } from '../prepare/definitions.js';
import { memberAt } from '../run/members.js';
import { NO_OPTIONS } from '../run/options.js';
import { Scope } from '../run/scope.js';
import { isSecretName, MASK } from '../run/secrets.js';
import type { Options, ParamRules, Params } from '../run/types.js';
import type { SqlLayout } from '../sql/bind.js';
import type { Place } from '../sql/scan/script.js';
import { isDirection, isListPlace } from '../sql/write/alone.js';
import { namePlaceOf } from '../sql/write/names.js';
import type { Expression } from '../syntax/nodes.js';
import { BARE_TAG } from '../syntax/tags.js';
import { childrenOf } from '../syntax/walk.js';
import { type Hole, wayTo } from '../template/hole.js';
import type { Macro } from '../template/linked.js';
import { isProgramTemplate, type Program, type ProgramTemplate } from '../template/program.js';
import { copyOf, encoderNamed, own, toWhole } from '../values/index.js';
import { ownHolesOf, type Trial, Trials } from './trial.js';
import { testedNames } from './unknown-names.js';

export type InputKind = 'text' | 'number' | 'name' | 'list' | 'time';

export interface Input {
  readonly name: string;
  /** False where it has a default or is optional, or else where each use has a fallback or is tested with `empty`. */
  readonly required: boolean;
  /** What its places take, in order of first use. */
  readonly takes: readonly InputKind[];
  /** What the option `define` says of it. The values of a secret are masked. */
  readonly definition?: ParamRules;
}

function takenAt({ kind, token, role }: Place): InputKind {
  if (token.quoting) return token.quoting.isName ? 'name' : 'text';
  if (role.statement.command) return 'text';
  if (kind !== 'alone' || namePlaceOf(role) || isDirection(role)) return 'name';
  return isListPlace(role) ? 'list' : 'number';
}

/** What `node`, whose own place takes `outer`, takes as its child at `index`. Undefined where anything will do. */
function takenBy(node: Expression, child: Expression, index: number, outer: InputKind | undefined) {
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
      const { read } = BUILTINS.get(node.name)?.args?.[index] ?? {};
      return read === DATE.read ? 'time' : read === toWhole ? 'number' : outer === 'list' ? outer : 'text';
    }
    default:
      return outer;
  }
}

/** Each macro and expression of a tag, in the order that they are written, with what its place takes. */
function holesOf(trials: Iterable<Trial>): [Hole, InputKind | undefined][] {
  const found = new Map<string, [Hole, InputKind | undefined]>();
  for (const trial of trials) {
    const { holes, layout } = trial.draft;
    const { script } = layout as Partial<SqlLayout>;
    const taken = new Map(holes.map((hole, index) => [hole, script ? takenAt(script.places[index] as Place) : 'text']));
    for (const hole of ownHolesOf(trial)) {
      const starts = wayTo(hole).map(({ macro }) =>
        String(macro !== hole.macro ? macro.node.span.end - 1 : macro.node.body.span.start).padStart(9),
      );
      found.set(starts.reverse().join(), [
        hole,
        hole.macro.role === 'list' ? 'list' : (taken.get(hole) as InputKind | undefined),
      ]);
    }
  }
  return [...found].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, each]) => each);
}

/** The template that a parameter is, as it is given or by default. */
function templateNamed(name: string, options: Options): ProgramTemplate | undefined {
  const params = options.params as Params | undefined;
  const value =
    own(params, name) ?? name.split('.').reduce(memberAt, params) ?? definitionsOf(options)?.get(name)?.value;
  return isProgramTemplate(value) ? value : undefined;
}

/** One use of a parameter. */
interface Use {
  readonly name: string;
  readonly macro: Macro;
  readonly isRequired: boolean;
  readonly kind: InputKind | undefined;
  readonly rules: ParamRules | undefined;
  /** Whether it is in a template among the parameters. */
  readonly isInner: boolean;
}

/** In the order that they are written, with those of the templates among the parameters. It depends on no value. */
export function usesOf(program: Program, options: Options, seen = new Set<Program>()): Use[] {
  const [uses, isInner] = [[] as Use[], seen.size > 0];
  if (seen.has(program)) return uses;
  seen.add(program);
  const definitions = definitionsOf(options);
  const isKey = (name: string) => definitions?.has(name) || own(options.params as Params, name) !== undefined;
  for (const [hole, taken] of holesOf(new Trials(program).everyBranch(new Scope(NO_OPTIONS, NO_OPTIONS, 'blind')))) {
    const [{ macro, scope }, tested] = [hole, testedNames(hole)];
    const visit = (node: Expression, kind: InputKind | undefined) => {
      const key = node.kind === 'access' ? dottedNames(node).findLast(isKey) : undefined;
      const overriding = node.kind === 'time' && definitions?.has(node.name ?? '') ? node.name : undefined;
      const name = key ?? overriding ?? parameterReadBy(node);
      if (name !== undefined && !scope.isLocal(name) && !BARE_TAG.test(name)) {
        uses.push({ name, macro, kind, isInner, isRequired: !tested.has(name), rules: definitions?.get(name)?.rules });
        const template = templateNamed(name, options);
        if (template) uses.push(...usesOf(template.program, under(options, template.defaults), seen));
      }
      for (const [index, child] of childrenOf(node).entries())
        if (index > 0 || key === undefined) visit(child, takenBy(node, child, index, kind));
    };
    visit(macro.node.body, taken);
  }
  return uses;
}

/** The parameters of a render, over a template's own. */
function under(options: Options, { params, define }: Options = NO_OPTIONS): Options {
  if (!params && !define) return options;
  return { ...options, params: { ...params, ...options.params }, define: { ...define, ...options.define } };
}

function shown(name: string, rules: ParamRules): ParamRules {
  if (!(rules.secret ?? isSecretName(name))) return copyOf(rules);
  return { ...rules, ...(rules.value !== undefined && { value: MASK }), ...(rules.oneOf && { oneOf: [MASK] }) };
}

export function inputsOf(program: Program, options: Options): Input[] {
  const inputs = new Map<string, Input>();
  for (const { name, isRequired, kind, rules } of usesOf(program, options)) {
    const { required = false, takes = [] } = inputs.get(name) ?? {};
    inputs.set(name, {
      name,
      required: rules ? rules.value === undefined && !rules.optional : required || isRequired,
      takes: kind && !takes.includes(kind) ? [...takes, kind] : takes,
      ...(rules && { definition: shown(name, rules) }),
    });
  }
  return [...inputs.values()].map((input) => (input.takes.length > 0 ? input : { ...input, takes: ['text'] }));
}
