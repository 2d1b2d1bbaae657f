// From a template's source to its program, with a cache for the calls that take the source each time.

import type { GuardName, Options } from '../options/types.js';
import { Cache, detached } from '../util/cache.js';
import { includedText } from './includes.js';
import type { Program } from './program.js';

/** The most characters of source that the cache holds; a template that is longer is read on each call. */
const CAPACITY = 512_000;
/** What a template, and each of its nodes, costs beyond its source, in the same measure. */
const WEIGHT = 20;

/** How to tell what kind a text is. */
export interface KindHint {
  readonly guard?: GuardName | undefined;
  /** The kind where the text does not show one, such as a config's key selects. */
  readonly fallback?: GuardName | undefined;
}

/** How a template is to be read. */
export interface TemplateReadOptions extends KindHint {
  /** The template's own path from the root of the includes, where it is a file. */
  readonly path?: string | undefined;
  readonly writes:
    | 'text'
    | 'sql'
    | 'sqlIfShown' // With a dialect, text of the kind `sql` is written as SQL.
    | 'sqlByDefault'; // So is text of no kind, unless it is one word.
}

export const AS_SQL: TemplateReadOptions = { writes: 'sql' };
export const asText = (guard?: GuardName): TemplateReadOptions => ({ writes: 'text', guard });

export type Compile = (source: string, options: Options, readOptions: TemplateReadOptions) => Program;

/** One source, as it was read under one set of options. */
interface Entry extends Pick<Options, 'flavor' | 'onUnknown' | 'dialect'> {
  readonly readOptions: TemplateReadOptions;
  readonly openers: string | undefined;
  readonly program: Program;
}

const cache = new Cache<string, readonly Entry[]>(CAPACITY);

/** A hash of each source that was seen lately. */
const sighted = new Cache<number, true>(10_000);

/** Most scripts are seen once, and those are not worth keeping. */
function isFirstSight(source: string): boolean {
  if (source.length > CAPACITY) return true;
  let hash = 0;
  for (let index = 0; index < source.length; index++) hash = (Math.imul(hash, 31) + source.charCodeAt(index)) | 0;
  return !sighted.get(hash) && sighted.set(hash, true);
}

/** Whether each file that it includes is still as it was. */
function isFresh({ included }: Program, { includes }: Options): boolean {
  return !included || [...included].every(([path, { text }]) => includedText(includes, path) === text);
}

/** Like `compileProgram`, for the calls that keep the templates that they have seen twice lately. */
export function programFromCache(
  source: string,
  options: Options,
  readOptions: TemplateReadOptions,
  compile: Compile,
): Program {
  const { writes, guard, fallback, path } = readOptions;
  const { flavor, onUnknown, dialect } = options;
  const openers = options.delimiters && JSON.stringify(options.delimiters);
  let entries = cache.get(source);
  for (const entry of entries ?? []) {
    const read = entry.readOptions;
    const isSameText = read.writes === writes && read.guard === guard && read.fallback === fallback;
    const isSameSyntax = entry.flavor === flavor && entry.onUnknown === onUnknown && entry.openers === openers;
    if (!isSameText || !isSameSyntax || entry.dialect !== dialect || read.path !== path) continue;
    if (isFresh(entry.program, options)) return entry.program;
    entries = entries?.filter((other) => other !== entry);
  }
  if (!entries && isFirstSight(source)) return compile(source, options, readOptions);
  const key = detached(source);
  const program = compile(key, options, readOptions);
  const entry = { readOptions, flavor, onUnknown, dialect, openers, program };
  const weight = program.weight + WEIGHT * (5 + program.nodes.length);
  cache.set(key, [...(entries ?? []), entry], weight * (1 + (entries?.length ?? 0)));
  return program;
}
