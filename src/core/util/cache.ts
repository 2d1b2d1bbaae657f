/** A map that empties itself when its entries weigh more than `capacity`, so that no input makes it grow for ever. */
export class Cache<Key, Value> {
  private readonly entries = new Map<Key, Value>();
  private weight = 0;

  constructor(private readonly capacity: number) {}

  get(key: Key): Value | undefined {
    return this.entries.get(key);
  }

  /** Stores and returns `value`. One that outweighs the whole cache is only returned. */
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
 * A copy to keep. An engine holds a slice as a pointer into its parent, which would keep the whole of that alive. A
 * property's name is a string of its own, and the quickest kind to look up.
 */
export function detached(text: string): string {
  return Object.keys({ __proto__: null, [text]: 0 })[0] as string;
}

interface Remembered<Value> {
  readonly key: string;
  readonly value: Value;
}

/** Remembers what `prepare` makes of each text, for texts that come to `capacity` characters in all. */
export function remember<Value>(capacity: number, prepare: (text: string) => Value): (text: string) => Value {
  const cache = new Cache<string, Remembered<Value>>(capacity);
  function add(key: string): Remembered<Value> {
    return cache.set(key, { key, value: prepare(key) }, key.length + 1);
  }
  let last: Remembered<Value> | undefined;
  return (text) => {
    if (last === undefined || last.key !== text) last = cache.get(text) ?? add(detached(text));
    return last.value;
  };
}
