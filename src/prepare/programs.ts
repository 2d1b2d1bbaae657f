// From a template's source to its program, with a cache for the calls that take the source each time.

import { Cache, detached } from '../cache.js';
import { type Treatment, targetFor } from '../guards/target.js';
import { syntaxOf } from '../run/options.js';
import type { Options } from '../run/types.js';
import type { FaultSink } from '../syntax/reader.js';
import { includedText } from '../template/includes.js';
import { type Program, readProgram } from '../template/program.js';

/** The most characters of source that the cache holds; a template that is longer is read on each call. */
const CAPACITY = 512_000;
/** What a template, and each of its nodes, costs beyond its source, in the same measure. */
const WEIGHT = 20;

/** One source, as it was read under one set of options. */
interface Entry extends Treatment, Pick<Options, 'flavor' | 'onUnknown' | 'dialect'> {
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

/** With a `sink`, it goes on past each fault. */
export function compileProgram(source: string, options: Options, treatment: Treatment, sink?: FaultSink): Program {
  const target = targetFor(source, options, treatment);
  return readProgram(source, syntaxOf(options), { target, includes: options.includes, path: treatment.path, sink });
}

/** Whether each file that it includes is still as it was. */
function isFresh({ included }: Program, { includes }: Options): boolean {
  return !included || [...included].every(([path, { text }]) => includedText(includes, path) === text);
}

/** Like `compileProgram`, for the calls that keep the templates that they have seen twice lately. */
export function cachedProgram(source: string, options: Options, treatment: Treatment): Program {
  const { writes, guard, fallback, path } = treatment;
  const { flavor, onUnknown, dialect } = options;
  const openers = options.delimiters && JSON.stringify(options.delimiters);
  let entries = cache.get(source);
  for (const entry of entries ?? []) {
    const isSameText = entry.writes === writes && entry.guard === guard && entry.fallback === fallback;
    const isSameSyntax = entry.flavor === flavor && entry.onUnknown === onUnknown && entry.openers === openers;
    if (!isSameText || !isSameSyntax || entry.dialect !== dialect || entry.path !== path) continue;
    if (isFresh(entry.program, options)) return entry.program;
    entries = entries?.filter((other) => other !== entry);
  }
  if (!entries && isFirstSight(source)) return compileProgram(source, options, treatment);
  const key = detached(source);
  const program = compileProgram(key, options, treatment);
  const entry = { writes, guard, fallback, path, flavor, onUnknown, dialect, openers, program };
  const weight = program.weight + WEIGHT * (5 + program.nodes.length);
  cache.set(key, [...(entries ?? []), entry], weight * (1 + (entries?.length ?? 0)));
  return program;
}
