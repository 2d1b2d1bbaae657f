// Renders the templates in a config object, which are its string values and its keys.

import { findSplitDatesAcross } from '../analysis/job.js';
import { badValue, checkLength, checkLimit, clip, type Fault, toFault, toMacroError } from '../core/errors/index.js';
import { NO_OPTIONS } from '../core/options/check.js';
import type { Options, Value } from '../core/options/types.js';
import { asText, type TemplateReadOptions } from '../core/template/program-cache.js';
import type { Draft } from '../core/template/target.js';
import { typedDraft, valueOfDraft } from '../core/template/typed.js';
import { isPlainRecord, own, TIME } from '../core/values/index.js';
import { kindOfKey } from '../guards/detect.js';
import { cachedProgram, createCallScope } from '../language.js';
import { withTemplate } from './call.js';
import type { FieldValue } from './custom-fields.js';

export type Path = readonly (string | number)[];

/** The position of a key or a string value in a config. */
export interface ConfigLocation {
  readonly path: Path;
  /** True if the string is the last key of the path, and false if it is the value at the path. */
  readonly isKey: boolean;
}

/** Formats a path for a message, as in `reader.columns[0]`. */
function pathText(path: Path): string {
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
function mapStrings(value: unknown, visitor: Visitor, path: Path = []): unknown {
  if (typeof value === 'string') return visitor.replace(value, { path, isKey: false });
  if (!Array.isArray(value) && !isPlainRecord(value)) return value;
  checkLimit('nesting', path.length + 1);
  if (Array.isArray(value)) return value.map((item, index) => mapStrings(item, visitor, [...path, index]));
  const entries = new Map<unknown, unknown>();
  for (const [source, item] of Object.entries(value)) {
    const location = { path: [...path, source], isKey: true };
    const key = visitor.replace(source, location);
    if (entries.has(key)) {
      const fault = badValue('Two keys render to the same text.', 'Make them differ, or remove one.');
      visitor.clash(fault.at({ start: 0, end: source.length }), source, location);
    }
    entries.set(key, mapStrings(item, visitor, location.path));
  }
  return Object.fromEntries(entries);
}

type WithMacro = `${string}${'$' | '#{' | '!{'}${string}`;

/** A config after rendering: a string that is one macro may have become a value of another type. */
export type Rendered<Config> = Config extends string
  ? Config extends WithMacro
    ? FieldValue<Config>
    : string extends Config
      ? Value
      : Config
  : Config extends Date
    ? Config
    : Config extends readonly unknown[]
      ? { -readonly [Index in keyof Config]: Rendered<Config[Index]> }
      : Config extends object
        ? { -readonly [Key in keyof Config as Key extends WithMacro ? string : Key]: Rendered<Config[Key]> }
        : Config;

/** Returns how to read one string of a config. `guards` or `guard` decides, or else the string's text and key do. */
export function readOptionsAt({ path, isKey }: ConfigLocation, { guard, guards }: Options): TemplateReadOptions {
  if (isKey) return asText();
  const keys = path.filter((key) => typeof key === 'string');
  const key = keys.at(-1) ?? '';
  const named =
    guards && [pathText(path), path.join('.'), keys.join('.'), key].map((name) => own(guards, name)).find(Boolean);
  return { writes: 'sqlIfShown', guard: named ?? guard, fallback: kindOfKey(key, typeof path.at(-1) === 'number') };
}

/** Says how to report and print the strings of a config. */
export interface ConfigSettings {
  readonly errorOf: (fault: Fault, source: string, location: ConfigLocation) => Error;
  /** True if the caller will print each Date as local time. */
  readonly datesAsText?: boolean;
  /** The path of the config's file. */
  readonly path?: string | undefined;
}

export function renderStrings(config: unknown, options: Options, settings: ConfigSettings): unknown {
  const { errorOf, datesAsText, path } = settings;
  const scope = createCallScope(options);
  let length = 0;
  const count = (text: string) => {
    length += text.length;
    checkLength(length);
    return text;
  };
  const clash = (fault: Fault, source: string, location: ConfigLocation) => {
    throw errorOf(fault.within(pathText(location.path)), source, location);
  };
  /** The strings that print a time. Together they may form a split date, as `year` and `month` keys can. */
  const timed: { source: string; location: ConfigLocation; object: string | undefined; draft: Draft }[] = [];
  const replace = (source: string, location: ConfigLocation) => {
    try {
      const program = cachedProgram(source, options, { ...readOptionsAt(location, options), path });
      const draft = location.isKey ? program.draft(scope) : typedDraft(program, scope);
      if (draft.macros.some(({ result }) => result.origin & TIME))
        timed.push({ source, location, object: objectAt(location), draft });
      // A list that comes from a parameter is copied too, so that the result shares nothing with `params`.
      return mapStrings(valueOfDraft(draft, datesAsText), { replace: count, clash });
    } catch (thrown) {
      return clash(toFault(thrown), source, location);
    }
  };
  const rendered = mapStrings(config, { replace, clash });
  const drafts = timed.map(({ draft }) => draft);
  for (const [index, fault] of findSplitDatesAcross(timed, drafts, false)) {
    const { source, location } = timed[index] as (typeof timed)[number];
    clash(fault, source, location);
  }
  return rendered;
}

/**
 * Renders every string and key in a JSON-like value against one reading of the clock, and returns a copy. A string that
 * is a single macro keeps that macro's type. Other strings are guarded, and with `dialect`, SQL strings are escaped.
 *
 * @example renderConfig({ path: '/in/$<yyyymmdd-1>', columns: '$<cols>' }, { timeZone: 'UTC', params: { cols: ['id'] } })
 */
export function renderConfig<const Config>(config: Config, options: Options = NO_OPTIONS): Rendered<Config> {
  return withTemplate('', options, () => renderStrings(config, options, { errorOf: toMacroError })) as Rendered<Config>;
}
