// Caches programs for calls such as `render`, which receive the template's source each time.

import type { GuardName, Options } from '../options/types.js';
import { Cache, copyForCache } from '../util/cache.js';
import { includedText } from './includes.js';
import type { Program, ReadContext } from './program.js';

/** The capacity of the cache, in characters of source. A longer template is parsed on every call. */
const CAPACITY = 512_000;
/** The overhead that is counted for each node, in characters. The template itself counts as five nodes. */
const WEIGHT = 20;

/** Says which guard applies to a template. */
export interface KindHint {
  readonly guard?: GuardName | undefined;
  /** The guard to use if none is detected from the text, such as the guard that a config key implies. */
  readonly fallback?: GuardName | undefined;
}

/** How a template is to be read. */
export interface TemplateReadOptions extends KindHint {
  /** Adds the `sql` tag's interpolations to the language. */
  readonly extend?: (context: ReadContext) => ReadContext;
  /** The template's path from the root of the includes, if the template is a file. */
  readonly path?: string | undefined;
  readonly writes:
    | 'text'
    | 'sql'
    | 'sqlIfShown' // Written as SQL if there is a dialect and the text's guard is `sql`.
    | 'sqlByDefault'; // Like `sqlIfShown`, but also SQL for text of no known kind, such as `dt = '${day}'`.
}

export const AS_SQL: TemplateReadOptions = { writes: 'sql' };
export const asText = (guard?: GuardName): TemplateReadOptions => ({ writes: 'text', guard });

export type Compile = (source: string, options: Options, readOptions: TemplateReadOptions) => Program;

/** A cached program, with the options that it was compiled with. */
interface Entry extends Pick<Options, 'flavor' | 'onUnknown' | 'dialect'> {
  readonly readOptions: TemplateReadOptions;
  readonly delimitersKey: string | undefined;
  readonly program: Program;
}

const cache = new Cache<string, readonly Entry[]>(CAPACITY);

/** The hashes of recently seen sources. */
const seenHashes = new Cache<number, true>(10_000);

/** Records a source, and returns true if it is new or too long to cache. Most scripts are rendered only once. */
function isFirstSight(source: string): boolean {
  if (source.length > CAPACITY) return true;
  let hash = 0;
  for (let index = 0; index < source.length; index++) hash = (Math.imul(hash, 31) + source.charCodeAt(index)) | 0;
  return !seenHashes.get(hash) && seenHashes.set(hash, true);
}

/** Returns true if no included file has changed since the program was compiled. */
function isFresh({ included }: Program, { includes }: Options): boolean {
  return !included || [...included].every(([path, { text }]) => includedText(includes, path) === text);
}

/** Returns the cached program, or compiles the source. A tagged query is cached at once, and other source when it is seen again. */
export function programFromCache(
  source: string,
  options: Options,
  readOptions: TemplateReadOptions,
  compile: Compile,
): Program {
  const { writes, guard, fallback, path, extend } = readOptions;
  const { flavor, onUnknown, dialect } = options;
  const delimitersKey = options.delimiters && JSON.stringify(options.delimiters);
  let entries = cache.get(source);
  for (const entry of entries ?? []) {
    const read = entry.readOptions;
    const isSameText = read.writes === writes && read.guard === guard && read.fallback === fallback;
    const isSameSyntax =
      entry.flavor === flavor && entry.onUnknown === onUnknown && entry.delimitersKey === delimitersKey;
    if (!isSameText || !isSameSyntax || entry.dialect !== dialect || read.path !== path || read.extend !== extend)
      continue;
    if (isFresh(entry.program, options)) return entry.program;
    entries = entries?.filter((other) => other !== entry);
  }
  if (!entries && !extend && isFirstSight(source)) return compile(source, options, readOptions);
  const key = copyForCache(source);
  const program = compile(key, options, readOptions);
  const entry = { readOptions, flavor, onUnknown, dialect, delimitersKey, program };
  const weight = program.weight + WEIGHT * (5 + program.nodes.length);
  cache.set(key, [...(entries ?? []), entry], weight * (1 + (entries?.length ?? 0)));
  return program;
}
