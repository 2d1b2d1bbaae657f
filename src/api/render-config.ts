import { findSplitDatesAcross } from '../analysis/job.js';
import {
  checkLength,
  type Fault,
  type MacroError,
  rethrowAsMacroError,
  toFault,
  toMacroError,
} from '../core/errors/index.js';
import { NO_OPTIONS, type Options, type Value } from '../core/options/types.js';
import { asText, type TemplateReadOptions } from '../core/template/program-cache.js';
import type { Draft } from '../core/template/target.js';
import { own, TIME } from '../core/values/index.js';
import { kindOfKey } from '../guards/detect.js';
import { cachedProgram, createCallScope } from '../language.js';
import { checkOptions } from '../options.js';
import { type ConfigLocation, mapStrings, objectAt, pathText } from './config-walk.js';
import type { FieldValue } from './custom-fields.js';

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

/** Makes the error for a fault in one of a config's strings. */
export type ErrorMaker = (fault: Fault, source: string, location: ConfigLocation) => MacroError;

/** Extra settings for a config that is read from a file. */
interface InFile {
  /** True if the caller will print each Date as local time. */
  readonly datesAsText?: boolean;
  readonly path?: string | undefined;
}

export function renderStrings(
  config: unknown,
  options: Options,
  place: ErrorMaker,
  { datesAsText, path }: InFile = {},
): unknown {
  const scope = createCallScope(options);
  let length = 0;
  const count = (text: string) => {
    length += text.length;
    checkLength(length);
    return text;
  };
  const clash = (fault: Fault, source: string, location: ConfigLocation) => {
    throw place(fault.within(pathText(location.path)), source, location);
  };
  /** The strings that print a time. Together they may form a split date, as `year` and `month` keys can. */
  const timed: { source: string; location: ConfigLocation; object: string | undefined; draft: Draft }[] = [];
  const replace = (source: string, location: ConfigLocation) => {
    try {
      const program = cachedProgram(source, options, { ...readOptionsAt(location, options), path });
      const draft = location.isKey ? program.draft(scope) : program.typedDraft(scope);
      if (draft.macros.some(({ result }) => result.origin & TIME))
        timed.push({ source, location, object: objectAt(location), draft });
      // A list that comes from a parameter is copied too, so that the result shares nothing with `params`.
      return mapStrings(program.value(scope, datesAsText, draft), { replace: count, clash });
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
  return rethrowAsMacroError('', () => {
    checkOptions(options);
    return renderStrings(config, options, (fault, source) => toMacroError(fault, source)) as Rendered<Config>;
  });
}
