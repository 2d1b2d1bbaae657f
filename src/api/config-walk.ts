// The templates in a config: each string value, and each key.
import { badValue, checkLimit, clip, type Fault } from '../core/errors/index.js';
import { isPlainRecord } from '../core/values/index.js';

export type Path = readonly (string | number)[];

/** Where a string stands in a config. */
export interface ConfigLocation {
  readonly path: Path;
  /** Whether it is the last key of the path, rather than the value there. */
  readonly isKey: boolean;
}

/** As in `reader.columns[0]`. */
export function pathText(path: Path): string {
  const text = path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${clip(key)}`)).join('');
  return text.replace(/^\./, '') || 'the config';
}

/** The same for the values of one object, and the items of its lists. A key is in none. */
export function objectAt({ path, isKey }: ConfigLocation): string | undefined {
  return isKey
    ? undefined
    : JSON.stringify(
        path.slice(
          0,
          Math.max(
            0,
            path.findLastIndex((key) => typeof key === 'string'),
          ),
        ),
      );
}

interface Visitor {
  replace(source: string, location: ConfigLocation): unknown;
  /** Takes the fault of a key that came out like an earlier one. */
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
