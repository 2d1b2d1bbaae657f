// Prepares a time node: its start and its amounts may be parameters.

import { badValue, Fault, isUnknown, pointing } from '../errors/index.js';
import { divideExactly, notWholeSeconds } from '../syntax/macro/offsets.js';
import type { Amount, Expression, Step, TimeNode } from '../syntax/nodes.js';
import { amountsOf, mapAmounts } from '../syntax/walk.js';
import { UNKNOWN_ZONE, ZONE_EXAMPLES, zoneNamed } from '../time/zone.js';
import { CONSTANT, type Origin, SAMPLE, toWhole } from '../values/index.js';
import type { Link } from './builtins.js';
import { DatePipeline, SAMPLE_TIME } from './date-pipeline.js';
import { checkTime, known, type Move, originOf, Result } from './result.js';
import type { Evaluate, Scope } from './scope.js';

const SAMPLE_COUNT = new Result(1, SAMPLE);
const SAMPLE_ZONE = new Result(UNKNOWN_ZONE.name, SAMPLE);

/** A time keeps its shape where what it is made from is unknown. */
function orSample(evaluate: Evaluate, sample: Result): Evaluate {
  return (scope) => {
    try {
      return evaluate(scope);
    } catch (thrown) {
      if (scope.isTimeless && isUnknown(thrown)) return sample;
      throw thrown;
    }
  };
}

/** Its value is a number. */
export function linkAmount(amount: Amount, link: Link): Evaluate {
  if (typeof amount === 'number') return () => new Result(amount, CONSTANT);
  const linkFactor = (factor: number | Expression): Evaluate => {
    if (typeof factor === 'number') return linkAmount(factor, link);
    const evaluate = link(factor);
    return (scope) => {
      const result = evaluate(scope);
      return new Result(
        pointing(factor.span, () => toWhole(known(result))),
        result.origin,
      );
    };
  };
  const sides = [amount.numerator, amount.denominator].map((factors) => factors.map(linkFactor));
  return orSample((scope) => {
    const results = sides.map((factors) => factors.map((factor) => factor(scope)));
    const [above = [], below = []] = results.map((side) => side.map(({ value }) => value as number));
    const count = divideExactly(above, below);
    if (count === undefined) throw notWholeSeconds('value');
    return new Result(count, originOf(results.flat()));
  }, SAMPLE_COUNT);
}

const isFixedStep = (step: Step): step is Move =>
  step.kind === 'zone' ? !step.value : amountsOf(step).every((amount) => typeof amount === 'number');

/** A zone that a parameter names. No fault quotes it. */
export function linkZone(node: Expression, link: Link): Evaluate {
  const evaluate = link(node);
  return orSample((scope) => {
    const result = evaluate(scope);
    const name = known(result);
    try {
      zoneNamed(name as string);
      return result;
    } catch {
      throw badValue('The value is not a time zone.', ZONE_EXAMPLES).near(node.span);
    }
  }, SAMPLE_ZONE);
}

/** Gives the route, and the origin of its amounts. */
function linkRoute({ steps, output }: TimeNode, link: Link): (scope: Scope) => { route: DatePipeline; inputs: Origin } {
  const linked = steps.map((step) => ({
    step: mapAmounts(step, (amount) => linkAmount(amount, link)),
    zone: step.kind === 'zone' && step.value ? linkZone(step.value, link) : undefined,
  }));
  return (scope) => {
    let inputs = CONSTANT;
    const read = (evaluate: Evaluate) => {
      const { value, origin } = evaluate(scope);
      inputs |= origin;
      return value;
    };
    const moves = linked.map(({ step, zone }) =>
      pointing(
        step.span,
        (): Move =>
          zone ? { kind: 'zone', name: read(zone) as string } : mapAmounts(step, (amount) => read(amount) as number),
      ),
    );
    return { route: new DatePipeline(moves, output), inputs };
  };
}

function linkTravel(node: TimeNode, link: Link): Evaluate {
  const { from, steps, output } = node;
  const fixed = steps.every(isFixedStep) ? new DatePipeline(steps, output) : undefined;
  if (fixed && from === null) return (scope) => fixed.fromClock(scope);
  const routeOf = fixed ? () => ({ route: fixed, inputs: CONSTANT }) : linkRoute(node, link);
  if (from === null) {
    return (scope) => {
      const { route, inputs } = routeOf(scope);
      return route.fromClock(scope, inputs);
    };
  }
  const [start, name] = [orSample(link(from), SAMPLE_TIME), from.kind === 'parameter' ? from.name : undefined];
  return (scope) => {
    const result = start(scope);
    pointing(from.span, () => checkTime(result, scope));
    const { route, inputs } = routeOf(scope);
    return route.from(scope, result, name, inputs);
  };
}

/** Inside a definition, its own name is the built-in, as in `bizdate=$bizdate`. */
const isParameter = (name: string, scope: Scope) => scope.has(name) && !scope.usage.isDefining(name);

/** Whether a parameter of the time's own name, such as `dd`, wins over it. */
export function isOverridden(node: TimeNode, scope: Scope): node is TimeNode & { readonly name: string } {
  return node.name !== undefined && isParameter(node.name, scope);
}

function refuseShiftedName({ shiftedName, steps, output }: TimeNode): never {
  const last = steps.at(-1);
  const shift =
    last?.kind === 'shift' && typeof last.amount === 'number'
      ? `${last.amount}, ${last.unit.toUpperCase()}`
      : '-1, DAY';
  const pattern = output.kind === 'format' ? output.pattern : 'yyyyMMdd';
  const hint = `Write $<dateformat(${pattern}, from(${shiftedName}), ${shift})> to shift the parameter, or rename it.`;
  throw new Fault('pattern', `There is a parameter "${shiftedName}", but this would start from the clock.`, hint);
}

export function linkTime(node: TimeNode, link: Link): Evaluate {
  const time = linkTravel(node, link);
  const { name, shiftedName } = node;
  if (shiftedName !== undefined)
    return (scope) => (isParameter(shiftedName, scope) ? refuseShiftedName(node) : time(scope));
  return name === undefined ? time : (scope) => (isParameter(name, scope) && scope.parameter(name)) || time(scope);
}
