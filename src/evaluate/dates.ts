// Lists of dates, such as the last seven partitions.

import { badValue, checkLimit } from '../errors/index.js';
import { workdaysOf } from '../run/calendar.js';
import { measureOf } from '../run/fiscal.js';
import { type Move, originOf, Result } from '../run/result.js';
import type { Evaluate, Scope } from '../run/scope.js';
import { BOUND_NAMES, boundsToLoad } from '../run/window.js';
import type { DatesNode } from '../syntax/nodes.js';
import { toWall } from '../time/instant.js';
import { endOf } from '../time/steps.js';
import { dayNumber } from '../time/wall.js';
import { zoneNamed } from '../time/zone.js';
import { asTime, SAMPLE, toEpochMs, WINDOW } from '../values/index.js';
import { spend } from './calls.js';
import { type Link, linkAmount, linkZone } from './time.js';
import { asFormat, Route, SAMPLE_TIME, shiftBy } from './travel.js';

/** Gives an item for each time. `steps` are those that come before the item's own. */
type Items = (scope: Scope, steps: readonly Move[]) => Result[];

function linkShifts({ pattern, unit }: DatesNode, first: Evaluate, last: Evaluate): Items {
  return (scope, steps) => {
    const ends = [first(scope), last(scope)];
    const inputs = originOf(ends);
    const [from = 0, to = 0] = inputs & SAMPLE ? [-1, 0] : ends.map(({ value }) => value as number);
    if (from > to) {
      const hint = 'Put the earlier one first, as in dates(yyyy-MM-dd, -7, -1, DAY).';
      throw badValue('The shifts of dates(…) must ascend.', hint);
    }
    checkLimit('dates', to - from + 1);
    return Array.from({ length: scope.isTimeless ? Math.min(2, to - from + 1) : to - from + 1 }, (_, index) =>
      new Route([...steps, shiftBy(from + index, unit)], asFormat(pattern)).fromClock(scope, inputs),
    );
  };
}

/** The start of each period that overlaps the window. */
function linkWindow({ pattern, unit, span }: DatesNode, link: Link): Items {
  const bounds = BOUND_NAMES.map((name) => link({ kind: 'parameter', name, span }));
  const period = unit === 'workday' ? 'day' : unit;
  return (scope, steps) => {
    // A shift of no days says that only working ones are meant.
    const route = new Route(
      [...steps, ...(unit === 'workday' ? [shiftBy(0, unit)] : []), { kind: 'startOf', period }],
      asFormat(pattern),
    );
    if (scope.isTimeless) return [SAMPLE_TIME, SAMPLE_TIME].map((from) => route.from(scope, from));
    if (!BOUND_NAMES.some((name) => scope.isLocal(name))) boundsToLoad(scope);
    const ends = bounds.map((bound) => bound(scope));
    const [startMs = 0, endMs = 0] = ends.map(({ value }) => toEpochMs(value, scope.zone()));
    const [zone, measure] = [
      steps[0]?.kind === 'zone' ? zoneNamed(steps[0].name) : scope.zone(),
      measureOf(period, scope),
    ];
    const workdays = unit === 'workday' ? workdaysOf(scope.option('calendar')) : undefined;
    const instants: number[] = [];
    for (let atMs = startMs; atMs < endMs; atMs = Math.max(endOf(zone, atMs, measure), atMs) + 1) {
      checkLimit('dates', instants.push(atMs));
    }
    return instants
      .filter((atMs) => workdays?.has(dayNumber(toWall(zone, atMs))) ?? true)
      .map((atMs) => route.from(scope, new Result(new Date(atMs), originOf(ends) & ~WINDOW)));
  };
}

export function linkDates(node: DatesNode, link: Link): Evaluate {
  const { range, pattern, zone } = node;
  const itemsOf =
    range === 'window'
      ? linkWindow(node, link)
      : linkShifts(node, linkAmount(range.first, link), linkAmount(range.last, link));
  const zoneOf = node.zoneValue && linkZone(node.zoneValue, link);
  return (scope) => {
    const given = zoneOf?.(scope);
    const all = itemsOf(scope, zone === null ? [] : [{ kind: 'zone', name: (given?.value ?? zone) as string }]);
    scope.usage.spend(all.length * pattern.length);
    spend(all, scope);
    const items = scope.isTimeless ? all : [...new Map(all.map((item) => [item.value, item])).values()];
    return new Result(
      items.map(({ value }) => value),
      asTime(originOf(given ? [given, ...items] : items)),
      undefined,
      items,
    );
  };
}
