// One source of options: the config, one of its overrides, or the flags.
import type { Options } from '../run/types.js';
import { defineParams, type ParamDefinition } from '../task/define-params.js';

export interface Layer extends Options {
  readonly define?: Readonly<Record<string, ParamDefinition>> | undefined;
  /** Definitions as a scheduler's own form takes them: `name=template`. */
  readonly assignments?: readonly (readonly [name: string, template: string])[] | undefined;
}

/** The options that merge name by name. Any other is replaced whole. */
const TABLES = ['params', 'guards', 'functions', 'env', 'calendars'];
/** The options whose value is a word, in any letter case. */
const WORDS = ['dialect', 'flavor', 'guard', 'order', 'onUnknown'];

export function tidied(layer: object): Layer {
  const tidy = ([name, value]: [string, unknown]) =>
    value === undefined
      ? []
      : [[name, WORDS.includes(name) && typeof value === 'string' ? value.trim().toLowerCase() : value]];
  return Object.fromEntries(Object.entries(layer).flatMap(tidy));
}

function merged(layers: readonly Layer[]): Layer {
  const all: Record<string, unknown> = {};
  for (const [name, value] of layers.flatMap(Object.entries)) {
    all[name] = TABLES.includes(name) ? { ...(all[name] as object), ...value } : value;
  }
  return all;
}

/** DataWorks takes several in one line, as in `a=$bizdate b=$[hh24]`. */
function definitionsOf(assignments: Layer['assignments'] = [], flavor: Options['flavor']): Layer['define'] {
  const split = ([name, value]: readonly [string, string]) =>
    `${name}=${value}`.split(/\s+(?=[\w.]+=)(?![^[{<]*[\]}>])/).map((each) => each.split(/=(.*)/s));
  const pairs = flavor === 'dataworks' ? assignments.flatMap(split) : assignments;
  return Object.fromEntries(pairs.map(([name, value]) => [name, { type: 'expression', value }]));
}

/** Later layers win. Definitions become parameters, in the syntax that all the layers come to. */
export function optionsOf(layers: readonly Layer[]): Options {
  const { flavor, delimiters, onUnknown, dialect } = merged(layers);
  const syntax = { flavor, delimiters, onUnknown, dialect };
  return merged(
    layers.flatMap(({ assignments, define = assignments && definitionsOf(assignments, flavor), ...rest }) =>
      define ? [rest, { params: defineParams(define, syntax) }] : rest,
    ),
  );
}
