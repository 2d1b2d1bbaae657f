// Joins the core to the features: the flavors and built-ins that templates can use, and the targets that write them.

import { badOption } from './core/errors/index.js';
import type { Builtins } from './core/evaluate/builtins.js';
import type { Mode, Scope } from './core/evaluate/scope.js';
import { NO_OPTIONS } from './core/options/check.js';
import { syntaxOf } from './core/options/syntax.js';
import type { Options } from './core/options/types.js';
import type { FaultSink } from './core/syntax/reader.js';
import type { Language } from './core/template/link.js';
import { readProgram } from './core/template/program.js';
import { type Compile, programFromCache, type TemplateReadOptions } from './core/template/program-cache.js';
import type { Target } from './core/template/target.js';
import { isTable } from './core/values/index.js';
import { statedTarget, targetFor } from './guards/target.js';
import { checkOptions, copyOptions } from './options.js';
import type { Compiler } from './parameters/defaults.js';
import { prepareDefinitions } from './parameters/definitions.js';
import { listBackfillRuns, type Plan } from './schedules/backfill.js';
import { createScope } from './schedules/run-scope.js';
import { linkWindowDates, WINDOW_PARAMETERS } from './schedules/window-macros.js';
import { DATAARTS_FUNCTIONS } from './vendors/dataarts/builtins.js';
import { FLAVORS } from './vendors/flavors.js';
import { nodeStatusParameter, VENDOR_PARAMETERS } from './vendors/parameters.js';

export const BUILTINS: Builtins = {
  functions: DATAARTS_FUNCTIONS,
  parameters: new Map(Object.entries({ ...WINDOW_PARAMETERS, ...VENDOR_PARAMETERS })),
  parameterLike: nodeStatusParameter,
  linkWindowDates,
};

export const LANGUAGE: Language = { flavors: FLAVORS, builtins: BUILTINS };

function compileFor(
  target: Target,
  source: string,
  options: Options,
  readOptions: TemplateReadOptions,
  sink?: FaultSink,
) {
  const reading = { language: LANGUAGE, target, includes: options.includes, path: readOptions.path, sink };
  return readProgram(source, syntaxOf(FLAVORS, options), readOptions.extend?.(reading) ?? reading);
}

/** Compiles a template for the target that its options select. With a `sink`, parsing continues after each fault. */
export function compileProgram(source: string, options: Options, readOptions: TemplateReadOptions, sink?: FaultSink) {
  return compileFor(targetFor(LANGUAGE, source, options, readOptions), source, options, readOptions, sink);
}

export const cachedProgram: Compile = (source, options, readOptions) =>
  programFromCache(source, options, readOptions, compileProgram);

const compileAsStated: Compile = (source, options, readOptions) =>
  compileFor(statedTarget(options, readOptions), source, options, readOptions);

/** Compiles plain text, and the defaults in `define`. It keeps the rest of `targetFor` out of a bundle for `render`. */
export const COMPILER: Compiler = {
  language: LANGUAGE,
  compileProgram: compileAsStated,
  cachedProgram: (source, options, readOptions) => programFromCache(source, options, readOptions, compileAsStated),
};

/** Checks and prepares the `define` of a call, merged over the `define` of the compiled template's defaults. */
export const definitionsOf = (options: Options, defaults = NO_OPTIONS) =>
  prepareDefinitions(COMPILER, options, defaults);

/** Returns the scope for a call such as `render`, which has no compiled defaults. */
export function createCallScope(options: Options, mode?: Mode): Scope {
  return createScope(options, NO_OPTIONS, mode, options.define && definitionsOf(options));
}

/** Checks the plan of a backfill or a simulation, and returns the options of each run. */
export function planRuns(plan: Plan): Iterable<Options> {
  if (!isTable(plan)) throw badOption('This takes an object.', 'Give it as { from, to, schedule, timeZone }.');
  const { from: _from, to: _to, every: _every, ...given } = copyOptions(plan as Plan);
  checkOptions(given);
  return listBackfillRuns(given, plan, createCallScope);
}
