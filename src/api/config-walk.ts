// Walks the templates in a config object, which are its string values and its keys.
import { badValue, checkLimit, clip, type Fault } from '../core/errors/index.js';
import { isPlainRecord } from '../core/values/index.js';

export type Path = readonly (string | number)[];

/** The position of a key or a string value in a config. */
export interface ConfigLocation {
  readonly path: Path;
  /** True if the string is the last key of the path, and false if it is the value at the path. */
  readonly isKey: boolean;
}

/** Formats a path for a message, as in `reader.columns[0]`. */
export function pathText(path: Path): string {
  const text = path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${clip(key)}`)).join('');
  return text.replace(/^\./, '') || 'the config';
}

/** Returns an id of the object that holds a value, directly or in a list. Returns undefined for a key. */
export function objectAt({ path, isKey }: ConfigLocation): string | undefined {
  const lastKey = path.findLastIndex((key) => typeof key === 'string');
  return isKey ? undefined : JSON.stringify(path.slice(0, Math.max(0, lastKey)));
}

interface Visitor {
  replace(source: string, location: ConfigLocation): unknown;
  /** Receives the fault when a key renders to the same text as an earlier key of its object. */
  clash(fault: Fault, source: string, location: ConfigLocation): void;
}

/** Copies the lists and plain objects in `value`, with each string replaced. */
export function mapStrings(value: unknown, visitor: Visitor, path: Path = []): unknown {
  if (typeof value === 'string') return visitor.replace(value, { path, isKey: false });
  if (!Array.isArray(value) && !isPlainRecord(value)) return value;
  checkLimit('nesting', path.length + 1);
  if (Array.isArray(value)) return value.map((item, index) => mapStrings(item, visitor, [...path, index]));
  const entries = new Map<unknown, unknown>();
  for (const [source, item] of Object.entries(value)) {
    const location = { path: [...path, source], isKey: true };
    const key = visitor.replace(source, location);
    if (entries.has(key)) {
      const fault = badValue('Two keys come out alike.', 'Make them differ, or remove one.');
      visitor.clash(fault.at({ start: 0, end: source.length }), source, location);
    }
    entries.set(key, mapStrings(item, visitor, location.path));
  }
  return Object.fromEntries(entries);
}
