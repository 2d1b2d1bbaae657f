import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { simulateJob } from '../analysis/simulation.js';
import type { BackfillRange } from '../api/backfill.js';
import { type Simulation, toSimulation } from '../api/simulate.js';
import type { BoundSql } from '../api/sql.js';
import { badOption, type MacroError, orNothing, quote, rethrowAs, toMacroError } from '../core/errors/index.js';
import type { Options } from '../core/options/types.js';
import { checkKeys } from '../core/values/index.js';
import { checkOptions, copyOptions } from '../options.js';
import type { Plan } from '../schedules/backfill.js';
import { Checker, fileError } from './checking.js';
import { UsageError } from './files.js';
import { findJobs } from './jobs.js';
import { dropSharedEntries, toShareableOptions } from './shareable.js';
import type { Source } from './source.js';
import { Workspace } from './workspace.js';

export interface ProjectSettings {
  /** One of the config's `profiles`. */
  readonly profile?: string | undefined;
  /** A config to use in place of `timemacro.config.json`, as a path from the project's folder. It may be a module. */
  readonly config?: string | undefined;
  /** The environment variables that `fromEnv` reads. The default is `process.env`. */
  readonly env?: Readonly<Record<string, string | undefined>> | undefined;
}

/** A folder of templates with its config. The options of a call override a file's options, as flags do. */
export interface Project {
  /** The job files, as sorted paths from the project's folder. */
  readonly files: readonly string[];
  /** Returns a file's options as JSON values, for `backfill` and `windowOf`, without secrets or environment values. */
  options(file?: string): Options;
  /** Returns the text that `timemacro render` prints. */
  render(file: string, options?: Options): string;
  bind(file: string, options?: Options): BoundSql;
  /** Returns every error of every job, each with its `file`. */
  check(options?: Options): MacroError[];
  simulate(file: string, options: Options & BackfillRange): Simulation;
}

const asMacroError = (thrown: unknown) =>
  toMacroError(thrown instanceof UsageError ? badOption(thrown.message, '') : thrown);

const call = <Outcome>(body: () => Outcome) => rethrowAs(asMacroError, body);

function projectOf(workspace: Workspace): Project {
  const files = findJobs(workspace, { paths: ['.'], mayBeEmpty: true }).files.sort();

  function sourceOf(file: string, given?: Options): Source {
    if (typeof file !== 'string') throw badOption('The file must be a path.', 'Give one of project.files.');
    const name = workspace.nameOf(file.replaceAll('\\', '/'));
    if (given === undefined) return workspace.sourceOf(name);
    checkOptions(given);
    const shared = toShareableOptions(workspace.mergeLayersFor(name));
    return workspace.sourceOf(name, false, dropSharedEntries(shared, copyOptions(given)));
  }

  return {
    files,
    // Read the file first, because a misspelt name would otherwise get options without its overrides.
    options: (file) =>
      call(() => toShareableOptions(workspace.mergeLayersFor(file === undefined ? file : sourceOf(file).name))),
    render: (file, options) => call(() => sourceOf(file, options).render()),
    bind: (file, options) => call(() => sourceOf(file, options).bind()),
    check(options) {
      const checker = new Checker();
      for (const file of files) {
        try {
          checker.add(sourceOf(file, options));
        } catch (thrown) {
          checker.report(fileError(file, asMacroError(thrown).message));
        }
      }
      return checker.errors;
    },
    simulate: (file, plan) =>
      call(() => {
        const { from, to, every, ...options } = copyOptions(plan as Plan);
        const source = sourceOf(file, options);
        return toSimulation(simulateJob(source.templates, { ...source.options, from, to, every }), source);
      }),
  };
}

/**
 * Reads the nearest config in or above a folder, as the command does there. Each file is read once, when it is first needed.
 *
 * @example (await loadProject('warehouse', { profile: 'prod' })).render('sql/orders.sql', { clock })
 */
export async function loadProject(folder = '.', settings: ProjectSettings = {}): Promise<Project> {
  try {
    checkKeys(settings, ['profile', 'config', 'env'], "loadProject's second argument");
    const { profile, config, env = process.env } = settings as ProjectSettings;
    if (!orNothing(() => statSync(folder).isDirectory()))
      throw badOption(`There is no folder ${quote(String(folder))}.`, 'Give the one that has the config.');
    return projectOf(await Workspace.open({ cwd: resolve(folder), profile, config, env }));
  } catch (thrown) {
    throw asMacroError(thrown);
  }
}
