// Binary search and grouping, which Node 20 does not have built in.

/**
 * Returns the first integer from `low` to `high` that passes `test`, or `high + 1`. All later integers must pass too.
 */
export function firstWhere(low: number, high: number, test: (candidate: number) => boolean): number {
  let [from, to] = [low, high + 1];
  while (from < to) {
    const middle = Math.floor((from + to) / 2);
    if (test(middle)) to = middle;
    else from = middle + 1;
  }
  return from;
}

/** Returns the index of the first item of a sorted list that passes `test`, or the list's length if none does. */
export function firstIndex<Item>(items: ArrayLike<Item>, test: (item: Item) => boolean, from = 0): number {
  return firstWhere(from, items.length - 1, (index) => test(items[index] as Item));
}

export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item)) ?? [];
    groups.set(keyOf(item), group);
    group.push(item);
  }
  return groups;
}
