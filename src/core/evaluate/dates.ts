// Lists of dates, such as the last seven partitions.

import { badValue, checkLimit } from '../errors/index.js';
import type { DatesNode } from '../syntax/nodes.js';
import { asTime, SAMPLE } from '../values/index.js';
import type { Builtins, DateItems, Link } from './builtins.js';
import { spend } from './calls.js';
import { asFormat, DatePipeline, shiftBy } from './date-pipeline.js';
import { originOf, Result } from './result.js';
import type { Evaluate } from './scope.js';
import { linkAmount, linkZone } from './time.js';

function linkShifts({ pattern, unit }: DatesNode, first: Evaluate, last: Evaluate): DateItems {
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
      new DatePipeline([...steps, shiftBy(from + index, unit)], asFormat(pattern)).fromClock(scope, inputs),
    );
  };
}

export function linkDates(node: DatesNode, link: Link, builtins: Builtins): Evaluate {
  const { range, pattern, zone } = node;
  const itemsOf =
    range === 'window'
      ? builtins.linkWindowDates(node, link)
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
