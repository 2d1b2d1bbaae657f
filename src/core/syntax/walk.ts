// Traversal of expressions and of the steps of a time macro.

import type { Amount, Expression, Step } from './nodes.js';

/** Returns a copy of the step with each amount replaced. */
export function mapAmounts<From, To>(step: Step<From>, replace: (amount: From) => To): Step<To> {
  if (step.kind === 'zone') return step;
  if (step.kind === 'shift' || step.kind === 'workday') return { ...step, amount: replace(step.amount) };
  if (step.kind === 'dayOf') return { ...step, periodsOn: replace(step.periodsOn), daysOn: replace(step.daysOn) };
  const { size, ...edge } = step;
  return size === undefined ? edge : { ...edge, size: replace(size) };
}

/** Returns true if `endOf` makes the time the last millisecond of a period, and no later `startOf` undoes that. */
export function givesLastMillisecond(steps: readonly Pick<Step, 'kind'>[]): boolean {
  return steps.findLast(({ kind }) => kind === 'startOf' || kind === 'endOf')?.kind === 'endOf';
}

export function amountsOf(step: Step): Amount[] {
  if (step.kind === 'shift' || step.kind === 'workday') return [step.amount];
  if (step.kind === 'dayOf') return [step.periodsOn, step.daysOn];
  return step.kind === 'zone' ? [] : [step.size ?? 1];
}

function expressionsOf(amount: Amount): Expression[] {
  if (typeof amount === 'number') return [];
  return [...amount.numerator, ...amount.denominator].filter((factor) => typeof factor !== 'number');
}

function inputsOfStep(step: Step): Expression[] {
  return step.kind === 'zone' && step.value ? [step.value] : amountsOf(step).flatMap(expressionsOf);
}

/** Returns the expressions directly inside `node`, in source order. */
export function childrenOf(node: Expression): readonly Expression[] {
  switch (node.kind) {
    case 'join':
      return node.parts;
    case 'operand':
      return [node.body];
    case 'time':
      return [...(node.from ? [node.from] : []), ...node.steps.flatMap(inputsOfStep)];
    case 'dates':
      return [
        ...(node.range === 'window' ? [] : [node.range.first, node.range.last].flatMap(expressionsOf)),
        ...(node.zoneValue ? [node.zoneValue] : []),
      ];
    case 'fallback':
      return node.choices;
    case 'call':
      return node.args;
    case 'access':
      return [node.target, ...node.keys];
    case 'unary':
      return [node.operand];
    case 'operation':
      return [node.first, ...node.rest.map(({ operand }) => operand)];
    case 'conditional':
      return [node.condition, node.whenTrue, node.whenFalse];
    default:
      return [];
  }
}

/** Visits `node` and all its descendants. */
export function walk(node: Expression, visit: (node: Expression) => void): void {
  visit(node);
  for (const child of childrenOf(node)) walk(child, visit);
}
