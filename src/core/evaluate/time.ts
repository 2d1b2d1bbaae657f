// Links date macros and `dates(…)` lists to a `DatePipeline`. The start, amounts and zone may come from parameters.

import { badPattern, badValue, checkLimit, isUnknown, orNothing, withFocus } from '../errors/index.js';
import { divideExactly, fractionalSecondsFault } from '../syntax/macro/offsets.js';
import type { Amount, DatesNode, Expression, Step, TimeNode } from '../syntax/nodes.js';
import { amountsOf, mapAmounts } from '../syntax/walk.js';
import { UNKNOWN_ZONE, ZONE_EXAMPLES, zoneNamed } from '../time/zone.js';
import { asTime, CONSTANT, SAMPLE, toWhole } from '../values/index.js';
import { type Builtins, checkMayReplace, type DateItems, findReplacement, type Link } from './builtins.js';
import { countResultSize } from './calls.js';
import { asFormat, DatePipeline, readStart, SAMPLE_TIME, shiftBy } from './date-pipeline.js';
import { knownValue, originOf, type ResolvedStep, Result } from './result.js';
import type { Evaluate, Scope } from './scope.js';

const SAMPLE_COUNT = new Result(1, SAMPLE);
const SAMPLE_ZONE = new Result(UNKNOWN_ZONE.name, SAMPLE);

/** Uses `sample` for an input that a dry run does not know, so that the date still prints in the right format. */
function orSample(evaluate: Evaluate, sample: Result): Evaluate {
  return (scope) => {
    try {
      return evaluate(scope);
    } catch (thrown) {
      if (scope.hasNoClock && isUnknown(thrown)) return sample;
      throw thrown;
    }
  };
}

/** Links the amount of a step, such as `-1` or `-$<n>/24`. The closure returns a whole number. */
function linkAmount(amount: Amount, link: Link): Evaluate {
  if (typeof amount === 'number') return () => new Result(amount, CONSTANT);
  const linkFactor = (factor: number | Expression): Evaluate => {
    if (typeof factor === 'number') return linkAmount(factor, link);
    const evaluate = link(factor);
    return (scope) => {
      const result = evaluate(scope);
      const whole = withFocus(factor.span, () => toWhole(knownValue(result)));
      return new Result(whole, result.origin);
    };
  };
  const sides = [amount.numerator, amount.denominator].map((factors) => factors.map(linkFactor));
  return orSample((scope) => {
    const results = sides.map((factors) => factors.map((factor) => factor(scope)));
    const [above = [], below = []] = results.map((side) => side.map(({ value }) => value as number));
    const count = divideExactly(above, below);
    if (count === undefined) throw fractionalSecondsFault('value');
    return new Result(count, originOf(results.flat()));
  }, SAMPLE_COUNT);
}

const isFixedStep = (step: Step): step is ResolvedStep =>
  step.kind === 'zone' ? !step.value : amountsOf(step).every((amount) => typeof amount === 'number');

/** Links a time zone that a parameter supplies. The error does not quote the value, which may be a secret. */
function linkZone(node: Expression, link: Link): Evaluate {
  const evaluate = link(node);
  return orSample((scope) => {
    const result = evaluate(scope);
    const name = knownValue(result);
    if (orNothing(() => zoneNamed(name as string))) return result;
    throw badValue('The value is not a time zone.', ZONE_EXAMPLES).near(node.span);
  }, SAMPLE_ZONE);
}

/** Links steps that depend on parameters. The closure returns a new pipeline, and the origin of those parameters. */
function linkPipeline({ steps, output }: TimeNode, link: Link) {
  const linked = steps.map((step) => ({
    step: mapAmounts(step, (amount) => linkAmount(amount, link)),
    zone: step.kind === 'zone' && step.value ? linkZone(step.value, link) : undefined,
  }));
  return (scope: Scope) => {
    let inputs = CONSTANT;
    const read = (evaluate: Evaluate) => {
      const { value, origin } = evaluate(scope);
      inputs |= origin;
      return value;
    };
    const resolve = ({ step, zone }: (typeof linked)[number]): ResolvedStep =>
      zone ? { kind: 'zone', name: read(zone) as string } : mapAmounts(step, (amount) => read(amount) as number);
    const resolved = linked.map((each) => withFocus(each.step.span, () => resolve(each)));
    return { pipeline: new DatePipeline(resolved, output), inputs };
  };
}

function linkCalculation(node: TimeNode, link: Link): Evaluate {
  const { from, steps, output } = node;
  const fixed = steps.every(isFixedStep) ? new DatePipeline(steps, output) : undefined;
  if (fixed && from === null) return (scope) => fixed.fromClock(scope);
  const pipelineOf = fixed ? () => ({ pipeline: fixed, inputs: CONSTANT }) : linkPipeline(node, link);
  const start = from && orSample(link(from), SAMPLE_TIME);
  const name = from?.kind === 'parameter' ? from.name : undefined;
  return (scope) => {
    const given = start?.(scope);
    const result = given && withFocus(from?.span, () => readStart(given, scope, true));
    const { pipeline, inputs } = pipelineOf(scope);
    return result ? pipeline.from(scope, result, name, inputs) : pipeline.fromClock(scope, inputs);
  };
}

/**
 * Returns true if `name` refers to a parameter. Inside the parameter's own default it does not: in the definition
 * `bizdate=$bizdate`, `$bizdate` is the built-in date.
 */
const isParameter = (name: string, scope: Scope) => scope.has(name) && !scope.usage.isDefining(name);

/** Returns true if a parameter has the same name as the date macro, such as `dd`, and so replaces the macro. */
export function isOverridden(node: TimeNode, scope: Scope): node is TimeNode & { readonly name: string } {
  return node.name !== undefined && isParameter(node.name, scope);
}

function refuseShiftedName({ shiftedName, steps, output }: TimeNode): never {
  const last = steps.at(-1);
  const isFixedShift = last?.kind === 'shift' && typeof last.amount === 'number';
  const shift = isFixedShift ? `${last.amount}, ${last.unit.toUpperCase()}` : '-1, DAY';
  const pattern = output.kind === 'format' ? output.pattern : 'yyyyMMdd';
  const hint = `Write $<dateformat(${pattern}, from(${shiftedName}), ${shift})> to shift the parameter, or rename it.`;
  throw badPattern(`There is a parameter "${shiftedName}", but this would start from the clock.`, hint);
}

export function linkTime(node: TimeNode, link: Link): Evaluate {
  const time = linkCalculation(node, link);
  const { name, shiftedName } = node;
  if (shiftedName !== undefined)
    return (scope) => (isParameter(shiftedName, scope) ? refuseShiftedName(node) : time(scope));
  if (name === undefined) return time;
  return (scope) => {
    if (!isParameter(name, scope)) return time(scope);
    if (!node.isInBraces) checkMayReplace(name, "a date of the run's clock", scope);
    return findReplacement(name, scope) ?? time(scope);
  };
}

/** Links the items of a list such as `dates(yyyy-MM-dd, -7, -1, DAY)`. A dry run without a clock makes at most two. */
function linkShiftedDates({ pattern, unit }: DatesNode, first: Evaluate, last: Evaluate): DateItems {
  return (scope, steps) => {
    const ends = [first(scope), last(scope)];
    const inputs = originOf(ends);
    const [from = 0, to = 0] = inputs & SAMPLE ? [-1, 0] : ends.map(({ value }) => value as number);
    if (from > to) {
      const hint = 'Put the earlier one first, as in dates(yyyy-MM-dd, -7, -1, DAY).';
      throw badValue('The shifts of dates(…) must ascend.', hint);
    }
    checkLimit('dates', to - from + 1);
    return Array.from({ length: scope.hasNoClock ? Math.min(2, to - from + 1) : to - from + 1 }, (_, index) =>
      new DatePipeline([...steps, shiftBy(from + index, unit)], asFormat(pattern)).fromClock(scope, inputs),
    );
  };
}

/** Links a list of dates, such as the last seven partitions. Items that print the same text appear once. */
export function linkDates(node: DatesNode, link: Link, builtins: Builtins): Evaluate {
  const { range, pattern, zone } = node;
  const itemsOf =
    range === 'window'
      ? builtins.linkWindowDates(node, link)
      : linkShiftedDates(node, linkAmount(range.first, link), linkAmount(range.last, link));
  const zoneOf = node.zoneValue && linkZone(node.zoneValue, link);
  return (scope) => {
    const given = zoneOf?.(scope);
    const all = itemsOf(scope, zone === null ? [] : [{ kind: 'zone', name: (given?.value ?? zone) as string }]);
    scope.usage.countCharacters(all.length * pattern.length);
    countResultSize(all, scope);
    const items = scope.hasNoClock ? all : [...new Map(all.map((item) => [item.value, item])).values()];
    const values = items.map(({ value }) => value);
    return new Result(values, asTime(originOf(given ? [given, ...items] : items)), undefined, items);
  };
}
