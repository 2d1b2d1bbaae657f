// Checks and merges options. JavaScript callers have no types, and a misspelt option would give a wrong date in silence.

import { badOption, listOf, quote, suggest } from '../errors/index.js';
import { isEpochMs } from '../time/time-text.js';
import { zoneNamed } from '../time/zone.js';
import { checkKeys, isTable, KIND } from '../values/index.js';
import { readTime } from './clock.js';
import type { Options } from './types.js';

const TABLES = ['params', 'define', 'window', 'guards', 'functions', 'env', 'calendars'];

export const definedEntries = (table: object) => Object.entries(table).filter(([, value]) => value !== undefined);

export const mergeByName = <Table extends object>(base: Table, over: Table): Table => ({
  ...base,
  ...Object.fromEntries(definedEntries(over)),
});

/**
 * Returns `base` with the options of `over` on top. Tables such as `params`, `define` and `window` merge by name, and
 * any other option is replaced whole. An undefined value in `over` replaces nothing.
 */
export function mergeOptions(base: Options, over: Options): Options {
  const merged: Record<string, unknown> = { ...base };
  for (const [name, value] of definedEntries(over))
    merged[name] = TABLES.includes(name) ? mergeByName(merged[name] as object, value) : value;
  return merged;
}

export interface OptionRule {
  /** Returns true if the value is valid. It may throw a more specific error instead of returning false. */
  readonly holds: (value: unknown) => boolean;
  /** A valid value, for the hint. */
  readonly example: string;
}

/** The rules for some of the options. Each feature has such a table. */
export type OptionRules = { readonly [Name in keyof Options]?: OptionRule };

export const isText = (value: unknown) => typeof value === 'string';

const isZone = (value: unknown) => isText(value) && zoneNamed(value) !== undefined;

export const isWholeIn = (value: unknown, least: number, most: number) =>
  Number.isInteger(value) && (value as number) >= least && (value as number) <= most;

function isFiscal(value: unknown): boolean {
  checkKeys(value, ['startMonth', 'namedBy', 'weeks'], 'The option fiscal');
  const { startMonth, namedBy = 'end', weeks } = value;
  if (!isWholeIn(startMonth, 1, 12) || (namedBy !== 'start' && namedBy !== 'end')) return false;
  if (weeks === undefined) return true;
  checkKeys(weeks, ['pattern', 'endDay', 'end'], "The fiscal option's weeks");
  const isPattern = ['4-4-5', '4-5-4', '5-4-4'].includes(weeks.pattern as string);
  return isPattern && isWholeIn(weeks.endDay, 1, 7) && (weeks.end === 'last' || weeks.end === 'nearest');
}

export const CORE_OPTIONS = {
  timeZone: { holds: isZone, example: "'Asia/Shanghai'" },
  clock: {
    holds: (value) => typeof value === 'function' || readTime(value, "The clock's time") !== undefined,
    example: "'2017-10-16T09:00:00+08:00'",
  },
  dataZone: { holds: isZone, example: "'UTC'" },
  fiscal: {
    holds: isFiscal,
    example: "{ startMonth: 2, namedBy: 'start', weeks: { pattern: '4-5-4', endDay: 6, end: 'nearest' } }",
  },
  params: { holds: isTable, example: "{ region: 'eu' }" },
  includes: {
    holds: (value) => typeof value === 'function' || isTable(value),
    example: "{ 'shared/valid.sql': 'paid' }",
  },
  onUnknown: { holds: isText, example: "'keep'" },
  delimiters: { holds: (value) => Array.isArray(value) && value.every(isText), example: "['$<']" },
  functions: { holds: isTable, example: '{ shard: (id, count) => id % count }' },
  calendar: { holds: isTable, example: "{ holidays: ['2024-10-01'] }" },
} satisfies OptionRules;

/** Returns true for a valid `clock`, `timeZone` or `params`. This is a fast path for the most common options. */
function isValidCommonOption(name: string, value: unknown): boolean {
  if (name === 'clock') return typeof value === 'function' || (typeof value === 'number' && isEpochMs(value));
  return name === 'timeZone' ? isZone(value) : name === 'params' && isTable(value);
}

export function checkOption(name: string, value: unknown, rules: ReadonlyMap<string, OptionRule>): void {
  if (isValidCommonOption(name, value)) return;
  const rule = rules.get(name);
  if (!rule) {
    const otherwise = `Parameters go inside params. The options are ${listOf([...rules.keys()], 'and')}.`;
    throw badOption(`There is no option ${quote(name)}.`, suggest(name, rules.keys(), otherwise));
  }
  if (value !== undefined && !rule.holds(value))
    throw badOption(`The option ${name} has the wrong form.`, `Give it as in ${name}: ${rule.example}.`);
}

export function checkSource(source: unknown): asserts source is string {
  if (typeof source === 'string') return;
  const isTagged = source instanceof Object && ('raw' in source || KIND in source);
  const hint = isTagged
    ? 'Only sql is a tag, and only the calls for SQL take its result, as in renderSql(sql`…`, options).'
    : "Read a file as text, as in readFileSync(path, 'utf8').";
  throw badOption('The template must be a string.', hint);
}

export const NO_OPTIONS: Options = {};
