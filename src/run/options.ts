// Checks options, since JavaScript callers have no types and a misspelt option would be a silent wrong date.

import { badOption, type Fault, listOf, oneOf, quote, suggest } from '../errors/index.js';
import { FLAVORS, flavorNamed } from '../syntax/flavors/index.js';
import type { Delimiter, FlavorName, Syntax } from '../syntax/nodes.js';
import { zoneNamed } from '../time/zone.js';
import { checkKeys, isTable } from '../values/index.js';
import { readTime } from './clock.js';
import { isSchedule } from './schedule-forms.js';
import type { Options } from './types.js';
import { readWindow } from './window-rules.js';

export const NO_OPTIONS: Options = {};

interface Rule {
  readonly holds: (value: unknown) => boolean;
  readonly example: string;
}

const isText = (value: unknown) => typeof value === 'string';

const isZone = (value: unknown) => isText(value) && zoneNamed(value) !== undefined;

function isJob(value: unknown): boolean {
  checkKeys(value, ['name', 'projectId', 'eventData', 'startTime', 'nodes'], 'The option job');
  return value.nodes === undefined || isTable(value.nodes);
}

const isWholeIn = (value: unknown, least: number, most: number) =>
  Number.isInteger(value) && (value as number) >= least && (value as number) <= most;

function isFiscal(value: unknown): boolean {
  checkKeys(value, ['startMonth', 'namedBy', 'weeks'], 'The option fiscal');
  const { startMonth, namedBy = 'end', weeks } = value;
  if (!isWholeIn(startMonth, 1, 12) || (namedBy !== 'start' && namedBy !== 'end')) return false;
  if (weeks === undefined) return true;
  checkKeys(weeks, ['pattern', 'endDay', 'end'], "The fiscal option's weeks");
  return (
    ['4-4-5', '4-5-4', '5-4-4'].includes(weeks.pattern as string) &&
    isWholeIn(weeks.endDay, 1, 7) &&
    (weeks.end === 'last' || weeks.end === 'nearest')
  );
}

function isLoop(value: unknown): boolean {
  checkKeys(value, ['dataArray', 'offset'], 'The option loop');
  return Array.isArray(value.dataArray) && isWholeIn(value.offset, 0, Infinity);
}

const RULES = new Map<string, Rule>(
  Object.entries({
    timeZone: { holds: isZone, example: "'Asia/Shanghai'" },
    clock: {
      holds: (value) => typeof value === 'function' || readTime(value, "The clock's time") !== undefined,
      example: "'2017-10-16T09:00:00+08:00'",
    },
    dataZone: { holds: isZone, example: "'UTC'" },
    schedule: { holds: isSchedule, example: "'30 2 * * 1-5'" },
    window: { holds: (value) => readWindow(value) !== undefined, example: "{ lag: '15 minutes' }" },
    order: { holds: (value) => value === 'oldest' || value === 'newest', example: "'newest'" },
    fiscal: {
      holds: isFiscal,
      example: "{ startMonth: 2, namedBy: 'start', weeks: { pattern: '4-5-4', endDay: 6, end: 'nearest' } }",
    },
    params: { holds: isTable, example: "{ region: 'eu' }" },
    define: { holds: isTable, example: "{ day: 'yyyy-mm-dd-1', full: { type: 'boolean', value: false } }" },
    includes: {
      holds: (value) => typeof value === 'function' || isTable(value),
      example: "{ 'shared/valid.sql': 'paid' }",
    },
    onUnknown: { holds: isText, example: "'keep'" },
    delimiters: { holds: (value) => Array.isArray(value) && value.every(isText), example: "['$<']" },
    functions: { holds: isTable, example: '{ shard: (id, count) => id % count }' },
    calendar: { holds: isTable, example: "{ holidays: ['2024-10-01'] }" },
    flavor: { holds: isText, example: "'dataworks'" },
    dialect: { holds: isText, example: "'postgres'" },
    guard: { holds: isText, example: "'yaml'" },
    guards: {
      holds: (value) => isTable(value) && Object.values(value).every(isText),
      example: "{ 'reader.filter': 'sql' }",
    },
    job: { holds: isJob, example: "{ name: 'daily', nodes: { maxtime: { output: rows } } }" },
    loop: { holds: isLoop, example: "{ dataArray: [['a'], ['b']], offset: 0 }" },
    env: { holds: isTable, example: "{ bucket: 'ods' }" },
    calendars: { holds: isTable, example: "{ cn: { holidays: ['2024-10-01'] } }" },
  } satisfies Record<keyof Options, Rule>),
);

export const OPTION_NAMES = [...RULES.keys()];

/** What nearly every render is given, and so is worth testing without the table. */
function isUsual(name: string, value: unknown): boolean {
  if (name === 'clock') return typeof value === 'function';
  return name === 'timeZone' ? isZone(value) : name === 'params' && isTable(value);
}

export function checkOptions(options: unknown): asserts options is Options {
  if (!isTable(options)) {
    throw badOption('The options must be an object.', "Give them as in { timeZone: 'UTC' }.");
  }
  // A class's getters are not enumerable.
  for (const name in options.constructor === Object ? options : copyOptions(options)) {
    const value = options[name];
    if (isUsual(name, value)) continue;
    const rule = RULES.get(name);
    if (!rule) {
      const otherwise = `Parameters go inside params. The options are ${listOf(OPTION_NAMES, 'and')}.`;
      throw badOption(`There is no option ${quote(name)}.`, suggest(name, OPTION_NAMES, otherwise));
    }
    if (value !== undefined && !rule.holds(value)) {
      throw badOption(`The option ${name} has the wrong form.`, `Give it as in ${name}: ${rule.example}.`);
    }
  }
}

/** The options as they stand now. Those that are inherited or are getters count too, which a spread would drop. */
export function copyOptions<Given extends object>(options: Given): Given {
  const copy = { ...options } as Record<string, unknown>;
  if (Object.getPrototypeOf(options) === Object.prototype) return copy as Given;
  for (const name of OPTION_NAMES) {
    const value: unknown = Reflect.get(options, name);
    if (value !== undefined) copy[name] = value;
  }
  return copy as Given;
}

const FLAVOR_NAMES = Object.keys(FLAVORS) as FlavorName[];

function delimitersOf(flavor: FlavorName | null, chosen: readonly string[] | undefined): Delimiter[] {
  const all = [...new Set(flavorNamed(flavor).forms.map(({ delimiter }) => delimiter))];
  const stray = chosen?.find((delimiter) => !all.includes(delimiter as Delimiter));
  if (stray !== undefined) {
    const reason = `${quote(stray)} is not a delimiter of the ${flavor ?? 'default'} flavor.`;
    throw badOption(reason, `Choose from ${listOf(all, 'and')}, or set the flavor that has it.`);
  }
  return all.filter((delimiter) => chosen?.includes(delimiter) ?? true);
}

/** The options that decide how text is parsed. */
export function syntaxOf(options: Options): Syntax {
  const flavor = options.flavor === undefined ? null : oneOf(options.flavor, FLAVOR_NAMES, 'a flavor');
  return {
    flavor,
    delimiters: delimitersOf(flavor, options.delimiters),
    onUnknown: oneOf(options.onUnknown ?? 'error', ['error', 'keep'], 'a value of onUnknown'),
    refusesStrays: options.onUnknown !== 'keep' && options.delimiters === undefined,
  };
}

/** Refuses to render with another syntax than the template was parsed with, since ignoring it gives a wrong date. */
export function checkSameSyntax(syntax: Syntax, { flavor, onUnknown, delimiters }: Options): void {
  if (flavor !== undefined && flavor !== syntax.flavor) throw fixedOption('flavor');
  if (onUnknown !== undefined && onUnknown !== syntax.onUnknown) throw fixedOption('onUnknown');
  if (delimiters !== undefined && String(delimitersOf(syntax.flavor, delimiters)) !== String(syntax.delimiters)) {
    throw fixedOption('delimiters');
  }
}

export function fixedOption(name: string): Fault {
  const reason = `The option ${name} differs from the one that the template was parsed with.`;
  return badOption(reason, 'Give it to compile, compileSql or parse as well.');
}

export function checkSource(source: unknown): asserts source is string {
  if (typeof source !== 'string') {
    throw badOption('The template must be a string.', "Read a file as text, as in readFileSync(path, 'utf8').");
  }
}
