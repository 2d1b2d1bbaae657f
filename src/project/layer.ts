// One source of options: the config, one of its overrides, or the flags.

import { badOption } from '../errors/index.js';
import { rulesOf } from '../prepare/definition.js';
import { mergeDefinitions } from '../prepare/definitions.js';
import { isStepSchedule } from '../run/schedule-forms.js';
import type { CronSchedule, Options, Schedule } from '../run/types.js';

export interface Layer extends Options {
  /** Keys to add to the cron expressions of the schedule that the layers come to. */
  readonly cronRules?: Omit<CronSchedule, 'cron'> | undefined;
  /** Definitions as a scheduler's own form takes them: `name=template`. */
  readonly assignments?: readonly (readonly [name: string, template: string])[] | undefined;
}

/** The options that merge name by name. Any other is replaced whole. */
const TABLES = ['params', 'window', 'guards', 'functions', 'env', 'calendars'];
/** The options whose value is a word, in any letter case. */
const WORDS = ['dialect', 'flavor', 'guard', 'order', 'onUnknown'];

export function tidied(layer: object): Layer {
  const tidy = ([name, value]: [string, unknown]) =>
    value === undefined
      ? []
      : [[name, WORDS.includes(name) && typeof value === 'string' ? value.trim().toLowerCase() : value]];
  return Object.fromEntries(Object.entries(layer).flatMap(tidy));
}

/** DataWorks takes several in one line, as in `a=$bizdate b=$[hh24]`. */
function assigned(assignments: Layer['assignments'] = [], flavor: Options['flavor']): Layer['define'] {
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
export function optionsOf(layers: readonly Layer[]): Options {
  const flavor = layers.findLast((layer) => layer.flavor)?.flavor;
  const all: Record<string, unknown> = {};
  for (const { assignments, cronRules, define = assignments && assigned(assignments, flavor), ...rest } of layers) {
    if (define) {
      const isReplaced = (name: string) => Object.hasOwn(define, name) && rulesOf(define[name]).value !== undefined;
      all.define = mergeDefinitions(all.define as Options['define'], define);
      if (all.params) all.params = Object.fromEntries(Object.entries(all.params).filter(([name]) => !isReplaced(name)));
    }
    for (const [name, value] of Object.entries(rest))
      all[name] = TABLES.includes(name) ? { ...(all[name] as object), ...(value as object) } : value;
    if (cronRules) all.schedule = { ...asCron(all.schedule as Schedule | undefined), ...cronRules };
  }
  return all;
}
