// One source of options: the config, a profile, an override, the flags, or the options of a call.

import { badOption } from '../core/errors/index.js';
import type { CronSchedule, Options, ParamDefinition, ParamRules, Params, Schedule } from '../core/options/types.js';
import { isSecretName, isTable, own } from '../core/values/index.js';
import { mergeDefinitions } from '../parameters/definitions.js';
import { isStepSchedule } from '../schedules/options.js';

/** A config's definition may take its value from the environment. */
export type ConfigDefinition = string | (ParamRules & { readonly fromEnv?: string | undefined });

export interface Layer extends Options {
  readonly define?: Readonly<Record<string, ConfigDefinition>> | undefined;
  /** Keys to add to the cron expressions of the schedule that the layers come to. */
  readonly cronRules?: Omit<CronSchedule, 'cron'> | undefined;
  /** Definitions as a scheduler's own form takes them: `name=template`. */
  readonly assignments?: readonly (readonly [name: string, template: string])[] | undefined;
  /** The parameters that a flag gives more than once, which only a list may be. */
  readonly repeated?: readonly string[] | undefined;
}

export type Environment = Readonly<Record<string, string | undefined>>;

/** What layers come to. */
export interface Layered {
  readonly options: Options;
  /** The parameters whose values are the environment's. */
  readonly fromEnv: readonly string[];
}

/** The options that merge name by name. Any other is replaced whole. */
const TABLES = ['params', 'window', 'guards', 'functions', 'env', 'calendars'];
/** The options whose value is a word, in any letter case. */
const WORDS = ['dialect', 'flavor', 'guard', 'order', 'onUnknown'];

const defined = (record: object) => Object.entries(record).filter(([, value]) => value !== undefined);

export function tidied(layer: object): Layer {
  const tidy = (name: string, value: unknown) =>
    WORDS.includes(name) && typeof value === 'string' ? value.trim().toLowerCase() : value;
  return Object.fromEntries(defined(layer).map(([name, value]) => [name, tidy(name, value)]));
}

/** A definition as the library takes it, and the variable that it names. */
export function withoutVariable(definition: ConfigDefinition): [ParamDefinition, variable: string | undefined] {
  if (!isTable(definition) || definition.fromEnv === undefined) return [definition, undefined];
  const { fromEnv, ...rules } = definition;
  if (typeof fromEnv === 'string' && /^\s*[\w.-]+\s*$/.test(fromEnv)) return [rules, fromEnv.trim()];
  throw badOption('fromEnv is not the name of a variable.', 'Give only the name, as in "fromEnv": "DB_PASSWORD".');
}

/** DataWorks takes several in one line, as in `a=$bizdate b=$[hh24]`. */
function assigned(assignments: NonNullable<Layer['assignments']>, flavor: Options['flavor']): Layer['define'] {
  const split = ([name, value]: readonly [string, string]) =>
    `${name}=${value}`.split(/\s+(?=[\w.]+=)(?![^[{<]*[\]}>])/).map((each) => each.split(/=(.*)/s));
  const pairs = flavor === 'dataworks' ? assignments.flatMap(split) : assignments;
  return Object.fromEntries(pairs.map(([name, value]) => [name, { type: 'expression', value }]));
}

function asCron(schedule: Schedule | undefined): CronSchedule {
  if (schedule === undefined || isStepSchedule(schedule))
    throw badOption('--on-workdays and --scheduler need a cron expression.', "Add one, as in --schedule '30 2 * * *'.");
  return 'cron' in Object(schedule) ? (schedule as CronSchedule) : { cron: schedule as string };
}

/** Later layers win, and so does the latest value of a parameter, whether `params` or `define` gave it. */
export function layered(layers: readonly Layer[], env: Environment): Layered {
  const flavor = layers.findLast((layer) => layer.flavor)?.flavor;
  const all: Record<string, unknown> = {};
  const variables = new Map<string, string>();
  // An empty variable is unset.
  const valueIn = (variable: string | undefined) => (variable !== undefined && env[variable]) || undefined;
  for (const {
    assignments,
    cronRules,
    repeated = [],
    define = assignments && assigned(assignments, flavor),
    ...rest
  } of layers) {
    const replaced = new Set<string>();
    const rules = Object.entries(define ?? {}).map(([name, definition]) => {
      const [own, variable] = withoutVariable(definition);
      if (assignments) variables.delete(name);
      if (variable !== undefined) variables.set(name, variable);
      if (valueIn(variable) !== undefined || typeof own === 'string' || own?.value !== undefined) replaced.add(name);
      return [name, own];
    });
    if (define) all.define = mergeDefinitions(all.define as Options['define'], Object.fromEntries(rules));
    if (all.params && replaced.size > 0)
      all.params = Object.fromEntries(Object.entries(all.params).filter(([name]) => !replaced.has(name)));
    for (const [name, value] of Object.entries(rest))
      all[name] = TABLES.includes(name)
        ? { ...(all[name] as object), ...Object.fromEntries(defined(value as object)) }
        : value;
    if (cronRules) all.schedule = { ...asCron(all.schedule as Schedule | undefined), ...cronRules };
    const twice = repeated.find((name) => !own(all.define as Record<string, ParamRules> | undefined, name)?.list);
    if (twice !== undefined)
      throw badOption(`--param gives ${twice} more than once.`, 'Keep one, or define it with "list": true.');
  }
  const fromEnv = [...variables.keys()].filter(
    (name) => valueIn(variables.get(name)) && own(all.params as Params | undefined, name) === undefined,
  );
  if (fromEnv.length > 0)
    all.params = {
      ...(all.params as Params),
      ...Object.fromEntries(fromEnv.map((name) => [name, valueIn(variables.get(name))])),
    };
  // A variable's name may say that it is a secret, as a parameter's does.
  const secrets = [...variables]
    .filter(([, variable]) => isSecretName(variable))
    .map(([name]) => [name, { secret: true }]);
  if (secrets.length > 0) all.define = mergeDefinitions(Object.fromEntries(secrets), all.define as Options['define']);
  return { options: all, fromEnv };
}
