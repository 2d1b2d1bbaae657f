/** A map that is cleared when the total weight of its entries exceeds `capacity`, which limits its memory. */
export class Cache<Key, Value> {
  private readonly entries = new Map<Key, Value>();
  private weight = 0;

  constructor(private readonly capacity: number) {}

  get(key: Key): Value | undefined {
    return this.entries.get(key);
  }

  /** Stores and returns `value`. A value whose weight exceeds the capacity is returned without being stored. */
  set(key: Key, value: Value, weight = 1): Value {
    if (weight > this.capacity) return value;
    this.weight += weight;
    if (this.weight > this.capacity) {
      this.entries.clear();
      this.weight = weight;
    }
    this.entries.set(key, value);
    return value;
  }
}

/**
 * Returns a copy of a string for use in a cache. An engine stores a substring as a pointer into its parent, which would
 * keep the whole parent in memory. A property name is always a separate string, and is the quickest to look up.
 */
export function copyForCache(text: string): string {
  return Object.keys({ __proto__: null, [text]: 0 })[0] as string;
}

interface Remembered<Value> {
  readonly key: string;
  readonly value: Value;
}

/** Memoizes `prepare`. The cache holds texts with up to `capacity` characters in total. */
export function memoize<Value>(capacity: number, prepare: (text: string) => Value): (text: string) => Value {
  const cache = new Cache<string, Remembered<Value>>(capacity);
  function add(key: string): Remembered<Value> {
    return cache.set(key, { key, value: prepare(key) }, key.length + 1);
  }
  let last: Remembered<Value> | undefined;
  return (text) => {
    if (last === undefined || last.key !== text) last = cache.get(text) ?? add(copyForCache(text));
    return last.value;
  };
}
