// Merges layers of options. A layer is the config, a profile, an override, the flags, or the options of a call.

import { badOption, clip, orNothing } from '../core/errors/index.js';
import { builtinParameter } from '../core/evaluate/builtins.js';
import { definedEntries, mergeOptions } from '../core/options/check.js';
import type { CronSchedule, Options, ParamDefinition, ParamRules, Params, Schedule } from '../core/options/types.js';
import { checkKeys, isSecretName, isTable, type Mutable, memberAt, own } from '../core/values/index.js';
import { BUILTINS, COMPILER, LANGUAGE } from '../language.js';
import { parseMacroBody, TemplateDefault } from '../parameters/defaults.js';
import { DEFINITION_KEYS, typeOf } from '../parameters/definition.js';
import { isDateFormat, mergeDefinitions } from '../parameters/definitions.js';
import { isStepSchedule } from '../schedules/options.js';

/** A config's definition may take its value from the environment. */
export type ConfigDefinition = string | (ParamRules & { readonly fromEnv?: string | undefined });

/** The ranges that `timemacro simulate` does not fail on: all of them, or those with the listed subjects. */
interface Allowances {
  readonly allowGaps?: boolean | readonly string[] | undefined;
  readonly allowOverlaps?: boolean | readonly string[] | undefined;
}

export interface Layer extends Options, Allowances {
  readonly define?: Readonly<Record<string, ConfigDefinition>> | undefined;
  /** Settings from --scheduler and --on-workdays, which are added to the merged cron schedule. */
  readonly cronRules?: Omit<CronSchedule, 'cron'> | undefined;
  /** Definitions from --define, written `name=template` as in a scheduler's parameter form. */
  readonly assignments?: readonly (readonly [name: string, template: string])[] | undefined;
  /** The parameters that --param gives more than once. Each must be defined as a list. */
  readonly repeated?: readonly string[] | undefined;
}

export type Environment = Readonly<Record<string, string | undefined>>;

/** The result of merging layers. */
export interface MergedLayers extends Allowances {
  readonly options: Options;
  /** The parameters whose values came from environment variables. */
  readonly fromEnv: readonly string[];
  /** The required parameters that have no value because their environment variables are unset. */
  readonly unsetVariables: readonly (readonly [name: string, variable: string])[];
  /** The config's `params` that were given a definition only so that they may replace a built-in or a date format. */
  readonly replacing: readonly string[];
  /** The names in the config's own `params`. */
  readonly configNames: readonly string[];
  /** The names that only --define defines. */
  readonly assigned: readonly string[];
}

/** The options whose value is a word, in any letter case. */
const WORDS = ['dialect', 'flavor', 'guard', 'order', 'onUnknown'];

/** Drops undefined options, and trims and lowercases those that are words. */
export function normalizeLayer(layer: object): Layer {
  const tidy = (name: string, value: unknown) =>
    WORDS.includes(name) && typeof value === 'string' ? value.trim().toLowerCase() : value;
  return Object.fromEntries(definedEntries(layer).map(([name, value]) => [name, tidy(name, value)]));
}

/** Splits a config's definition into an ordinary definition and the variable that its `fromEnv` names. */
export function splitFromEnv(definition: ConfigDefinition): [ParamDefinition, variable: string | undefined] {
  if (isTable(definition)) checkKeys(definition, [...DEFINITION_KEYS, 'fromEnv'], 'A definition');
  if (!isTable(definition) || definition.fromEnv === undefined) return [definition, undefined];
  const { fromEnv, ...rules } = definition;
  if (typeof fromEnv === 'string' && /^\s*[\w.-]+\s*$/.test(fromEnv)) return [rules, fromEnv.trim()];
  throw badOption('fromEnv is not the name of a variable.', 'Give only the name, as in "fromEnv": "DB_PASSWORD".');
}

/**
 * Converts assignments to definitions and parameters. DataWorks allows several in one line, as in `a=$bizdate b=$[hh24]`.
 * A name that `define` has already keeps its type and rules, and the value is given to it as a parameter.
 */
function parseAssignments(assignments: NonNullable<Layer['assignments']>, { flavor, define }: Options): Layer {
  const split = ([name, value]: readonly [string, string]) =>
    `${name}=${value}`.split(/\s+(?=[\w.]+=)(?![^[{<]*[\]}>])/).map((each) => each.split(/=(.*)/s));
  const [definitions, params] = [new Map<string, ConfigDefinition>(), new Map<string, unknown>()];
  for (const [name = '', value = ''] of flavor === 'dataworks' ? assignments.flatMap(split) : assignments) {
    const earlier = own(define, name) as ParamRules | undefined;
    const type = earlier ? typeOf(earlier) : 'expression';
    const hasMacro = /\$|[#!]\{/.test(value);
    if (!earlier && !hasMacro && isDateFormat(value)) {
      const hint = `For a date, write '${name}=$<${clip(value)}>'. For the text itself, use --param.`;
      throw badOption(`--define gives ${name} a date format, which would be printed as text.`, hint);
    }
    if (type === 'date' && isDateFormat(value)) definitions.set(name, value);
    else if (type === 'sql') definitions.set(name, { value });
    else if (type === 'expression') definitions.set(name, { type: 'expression', value });
    else params.set(name, hasMacro ? new TemplateDefault(value, { flavor }, false, COMPILER) : value);
  }
  return { define: Object.fromEntries(definitions), ...(params.size > 0 && { params: Object.fromEntries(params) }) };
}

function asCron(schedule: Schedule | undefined): CronSchedule {
  if (schedule === undefined || isStepSchedule(schedule))
    throw badOption('--on-workdays and --scheduler need a cron expression.', "Add one, as in --schedule '30 2 * * *'.");
  return 'cron' in Object(schedule) ? (schedule as CronSchedule) : { cron: schedule as string };
}

/** Returns the names in `params` that `$<name>` would otherwise read as a date format, a built-in or a window's bound. */
function listReplacingNames(params: object = {}): string[] {
  const readsAsDate = (name: string) => {
    const body = orNothing(() => parseMacroBody(name, LANGUAGE));
    return body?.kind === 'time' && body.name === name;
  };
  return definedEntries(params)
    .flatMap(([name, value]) => [name, ...(isTable(value) ? Object.keys(value).map((key) => `${name}.${key}`) : [])])
    .filter((name) => builtinParameter(name, BUILTINS) || readsAsDate(name));
}

/** Merges the config's layers and then the given ones. A parameter takes its latest value, whether `params` or `define` gave it. */
export function mergeLayers(config: readonly Layer[], given: readonly Layer[], env: Environment): MergedLayers {
  const layers = [...config, ...given];
  const flavor = layers.findLast((layer) => layer.flavor)?.flavor;
  let options: Options = {};
  /** Maps a parameter's name to the environment variable that its definition names. */
  const variables = new Map<string, string>();
  const assigned: string[] = [];
  for (const { assignments, cronRules, repeated = [], ...stated } of layers) {
    const layer: Layer = assignments
      ? mergeOptions(stated, parseAssignments(assignments, { ...options, flavor }))
      : stated;
    const { define } = layer;
    if (assignments) assigned.push(...Object.keys(define ?? {}).filter((name) => !own(options.define, name)));
    const rules = Object.entries(define ?? {}).map(([name, definition]) => {
      const [rule, variable] = splitFromEnv(definition);
      if (assignments) variables.delete(name);
      if (variable !== undefined) variables.set(name, variable);
      // A new value from `define` replaces the value that an earlier layer gave in `params`.
      const hasValue = (variable && env[variable]) || typeof rule === 'string' || rule?.value !== undefined;
      if (hasValue && options.params) delete (options.params as Mutable<Params>)[name];
      return [name, rule];
    });
    const merged = define && mergeDefinitions(options.define, Object.fromEntries(rules));
    options = mergeOptions(options, { ...layer, define: merged });
    // Merging drops an undefined key, but `since: undefined` is a missing watermark that the library must refuse.
    if (layer.window && 'since' in layer.window)
      options = { ...options, window: { ...options.window, since: layer.window.since } };
    if (cronRules) options = { ...options, schedule: { ...asCron(options.schedule), ...cronRules } };
    const twice = repeated.find((name) => !(own(options.define, name) as ParamRules | undefined)?.list);
    if (twice !== undefined)
      throw badOption(`--param gives ${twice} more than once.`, 'Keep one, or define it with "list": true.');
  }
  const fromEnv: string[] = [];
  for (const [name, variable] of variables) {
    // An empty variable counts as unset.
    if (!env[variable] || own(options.params as Params | undefined, name) !== undefined) continue;
    options = mergeOptions(options, { params: { [name]: env[variable] } });
    fromEnv.push(name);
  }
  // A variable's name can mark a secret, as a parameter's name does.
  const secrets = [...variables]
    .filter(([, variable]) => isSecretName(variable))
    .map(([name]) => [name, { secret: true }]);
  if (secrets.length > 0)
    options = { ...options, define: mergeDefinitions(Object.fromEntries(secrets), options.define) };
  const givenValue = (name: string) =>
    name.split('.').reduce<unknown>(memberAt, options.params) ?? own(options.params as Params, name);
  const unsetVariables = [...variables].filter(
    ([name]) => givenValue(name) === undefined && (own(options.define, name) as ParamRules).value === undefined,
  );
  // In a job that has `define`, only a defined name may replace a built-in. The config's own `params` count as defined.
  const replacing = (options.define ? config : [])
    .flatMap(({ params }) => listReplacingNames(params))
    .filter((name) => !own(options.define, name) && givenValue(name) !== undefined);
  for (const name of replacing)
    options = { ...options, define: { ...options.define, [name]: { type: 'expression', optional: true } } };
  const configNames = config.flatMap(({ params }) => Object.keys(params ?? {}));
  const { allowGaps, allowOverlaps, ...rest }: Options & Allowances = options;
  return { options: rest, allowGaps, allowOverlaps, fromEnv, unsetVariables, replacing, configNames, assigned };
}
