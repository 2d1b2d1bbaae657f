// Finds the job files among the given paths. Configs, data files and files that are only included are not jobs.

import { basename, resolve } from 'node:path';
import { orNothing } from '../core/errors/index.js';
import type { ParamRules } from '../core/options/types.js';
import { asText } from '../core/template/program-cache.js';
import { groupBy } from '../core/util/lists.js';
import { compileProgram } from '../language.js';
import { UsageError } from './files.js';
import { CONFIG_NAME, EXTENSIONS, expandGlob, isInside, isManifest, isSearched, pathFrom, search } from './paths.js';
import type { Workspace } from './workspace.js';

export interface Search {
  /** Files, folders and globs. */
  readonly paths: readonly string[];
  /** The files that are read as options, such as those of --params. They are not jobs, nor is anything in `out`. */
  readonly dataFiles?: readonly string[];
  readonly out?: string | undefined;
  /** If true, a file that is only included is replaced by the jobs that include it. Otherwise it is skipped. */
  readonly takesIncluders?: boolean;
}

export interface Jobs {
  /** The job files, without duplicates. A file that was named directly keeps the path as it was typed. */
  readonly files: string[];
  /** The files in a given folder that were skipped because of their extension. */
  readonly passedOver: string[];
}

const TAG = /\$<\s*include/i;

/** Returns the files that a job includes, as paths from the root. For a job with errors, the list may be partial. */
function includedBy(workspace: Workspace, file: string): string[] {
  const source = orNothing(() => workspace.sourceOf(file));
  if (!source) return [];
  const defaults = Object.values(source.options.define ?? {}).map((rules) => String((rules as ParamRules).value));
  const ofDefinitions = defaults.map((text) => ({ source: text, readOptions: asText() }));
  return [...(orNothing(() => source.templates) ?? []), ...ofDefinitions]
    .filter((template) => TAG.test(template.source))
    .flatMap((template) => [
      ...(orNothing(() =>
        compileProgram(template.source, source.options, template.readOptions, () => {}),
      )?.included?.keys() ?? []),
    ]);
}

/**
 * Maps each shared file to the jobs that include it. A file is shared, and is not a job, if another file includes it
 * and its name or the name of one of its folders starts with `_`.
 */
function findIncluders(workspace: Workspace, isTemplate: (path: string) => boolean): Map<string, string[]> {
  const files = expandGlob('**', workspace.root).filter((path) => isSearched(path) && isTemplate(path));
  const included = new Map(
    files.map((path) => [path, includedBy(workspace, path).map((each) => resolve(workspace.root, each))]),
  );
  const shared = new Set([...included.values()].flat().filter((path) => hasUnderscoreName(workspace, path)));
  const pairs = files
    .filter((path) => !shared.has(path))
    .flatMap((job) => (included.get(job) ?? []).filter((path) => shared.has(path)).map((path) => ({ job, path })));
  return new Map([...groupBy(pairs, ({ path }) => path)].map(([path, each]) => [path, each.map(({ job }) => job)]));
}

const hasUnderscoreName = ({ root }: Workspace, path: string) => /(^|\/)_/.test(pathFrom(root, path));

export function findJobs(workspace: Workspace, { paths, dataFiles = [], out, takesIncluders }: Search): Jobs {
  const { cwd } = workspace;
  const data = new Set([workspace.configPath, ...dataFiles.map((file) => resolve(cwd, file))]);
  const isData = (path: string) => data.has(path) || basename(path) === CONFIG_NAME;
  const isTemplate = (path: string) =>
    !isData(path) && !isManifest(path) && !(out && isInside(resolve(cwd, out), path));
  let includers: Map<string, string[]> | undefined;
  const jobsFor = (path: string, name = workspace.nameOf(path)): string[] => {
    if (hasUnderscoreName(workspace, path)) includers ??= findIncluders(workspace, isTemplate);
    const jobs = includers?.get(path);
    return jobs ? (takesIncluders ? jobs.map((job) => workspace.nameOf(job)) : []) : [name];
  };
  const passedOver: string[] = [];
  const files = paths.flatMap((given) => {
    const [found, path] = [given === '-' ? undefined : search(given, cwd), resolve(cwd, given)];
    if (!found) {
      if (given === '-' || (paths.length === 1 && !takesIncluders)) return given;
      // A shell expands *.json to the config file too, and that file is no job.
      return paths.length > 1 && isData(path) ? [] : jobsFor(path, given);
    }
    for (const file of found.passedOver.filter(isTemplate)) passedOver.push(file);
    const jobs = found.files.filter(isTemplate).flatMap((file) => jobsFor(file));
    if (jobs.length > 0) return jobs;
    throw new UsageError(
      `${given} has no template${out ? ' outside --out' : ''}. A folder means its files that end in ${EXTENSIONS.join(' ')}.`,
    );
  });
  return {
    files: [...new Map(files.map((file, index) => [file === '-' ? index : resolve(cwd, file), file])).values()],
    passedOver,
  };
}
