// The parameters that a template reads, and what each of their places takes.

import { DATE } from '../evaluate/builtins/define.js';
import { BUILTINS } from '../evaluate/builtins/index.js';
import { parameterReadBy } from '../evaluate/names.js';
import { NO_OPTIONS } from '../run/options.js';
import { Scope } from '../run/scope.js';
import type { SqlLayout } from '../sql/bind.js';
import type { Place } from '../sql/scan/script.js';
import { isDirection, isListPlace } from '../sql/write/alone.js';
import { namePlaceOf } from '../sql/write/names.js';
import type { Expression } from '../syntax/nodes.js';
import { childrenOf } from '../syntax/walk.js';
import type { Macro } from '../template/link.js';
import type { Program } from '../template/program.js';
import { encoderNamed, toWhole } from '../values/index.js';
import { ownHolesOf, type Trial, Trials } from './trial.js';
import { testedNames } from './unknown-names.js';

export type InputKind = 'text' | 'number' | 'name' | 'list' | 'time';

export interface Input {
  readonly name: string;
  /** False where each use has a fallback, or is tested with `empty`. */
  readonly required: boolean;
  /** What its places take, in order of first use. */
  readonly takes: readonly InputKind[];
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

/** Each macro and condition in the order that they are written, with what its place takes. */
function macrosOf(trials: Iterable<Trial>): [Macro, InputKind | undefined][] {
  const found = new Map<Macro, InputKind | undefined>();
  for (const trial of trials) {
    const { holes, layout } = trial.draft;
    const { script } = layout as Partial<SqlLayout>;
    const taken = new Map(holes.map((hole, index) => [hole, script ? takenAt(script.places[index] as Place) : 'text']));
    for (const hole of ownHolesOf(trial)) found.set(hole.macro, taken.get(hole) as InputKind | undefined);
  }
  return [...found].sort(([a], [b]) => a.node.span.start - b.node.span.start);
}

/** Trials that take every branch, and depend on no option. */
export const blindTrials = (program: Program) =>
  new Trials(program).everyBranch(new Scope(NO_OPTIONS, NO_OPTIONS, 'blind'));

export function inputsOf(trials: Iterable<Trial>): Input[] {
  const inputs = new Map<string, { required: boolean; takes: Set<InputKind> }>();
  for (const [macro, taken] of macrosOf(trials)) {
    const optional = testedNames(macro);
    const visit = (node: Expression, kind: InputKind | undefined) => {
      const name = parameterReadBy(node);
      if (name !== undefined) {
        const { required = false, takes = new Set<InputKind>() } = inputs.get(name) ?? {};
        inputs.set(name, { required: required || !optional.has(name), takes: kind ? takes.add(kind) : takes });
      }
      for (const [index, child] of childrenOf(node).entries()) visit(child, takenBy(node, child, index, kind));
    };
    visit(macro.node.body, taken);
  }
  return [...inputs].map(([name, { required, takes }]) => ({
    name,
    required,
    takes: takes.size ? [...takes] : ['text'],
  }));
}
