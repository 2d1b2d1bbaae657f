// Finds the job files among the given paths. Configs, data files, output and shared files are not jobs.

import { existsSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { orNothing } from '../core/errors/index.js';
import type { ParamRules } from '../core/options/types.js';
import { asText } from '../core/template/program-cache.js';
import { UsageError } from './files.js';
import {
  CONFIG_NAME,
  EXTENSIONS,
  expandGlob,
  findUpwards,
  isInside,
  isManifest,
  isSearched,
  OUTPUT_MARKER,
  pathFrom,
  search,
} from './paths.js';
import type { Workspace } from './workspace.js';

export interface Search {
  /** Files, folders and globs. */
  readonly paths: readonly string[];
  /** The files that are read as options, such as those of --params. They are not jobs, nor is anything in `out`. */
  readonly dataFiles?: readonly string[];
  readonly out?: string | undefined;
  /** If true, a shared file is replaced by the jobs that include it. Otherwise it is skipped. */
  readonly takesIncluders?: boolean;
  /** If true, it is no error to find nothing. */
  readonly mayBeEmpty?: boolean;
}

export interface Jobs {
  /** The job files, without duplicates. A file that was named directly keeps the path as it was typed. */
  readonly files: string[];
  /** The files in a given folder that were skipped because of their extension. */
  readonly passedOver: string[];
  /** The shared files that no job includes. They are listed only under `takesIncluders`. */
  readonly unused: string[];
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
    .flatMap((template) => [...(orNothing(() => source.compileLeniently(template))?.included?.keys() ?? [])]);
}

/** Returns true if the name of the file, or of one of its folders in the project, starts with `_`. */
const isShared = ({ root, cwd }: Workspace, path: string) =>
  /(^|\/)_/.test(pathFrom(isInside(root, path) ? root : cwd, path));

export function findJobs(workspace: Workspace, request: Search): Jobs {
  const { paths, dataFiles = [], out, takesIncluders, mayBeEmpty } = request;
  const { cwd, root } = workspace;
  const data = new Set([workspace.configPath, ...dataFiles.map((file) => resolve(cwd, file))]);
  const isData = (path: string) => data.has(path) || basename(path) === CONFIG_NAME || findUpwards(path, OUTPUT_MARKER);
  const isTemplate = (path: string) =>
    !isData(path) && !isManifest(path) && !(out && isInside(resolve(cwd, out), path));
  const [passedOver, unused]: [string[], string[]] = [[], []];
  let includes: (readonly [job: string, included: string[]])[] | undefined;

  function jobsFor(path: string, name = workspace.nameOf(path)): string[] {
    if (!isShared(workspace, path)) return [name];
    if (!takesIncluders) return [];
    includes ??= expandGlob('**', root)
      .filter((file) => isSearched(file) && isTemplate(file) && !isShared(workspace, file))
      .map((job) => [workspace.nameOf(job), includedBy(workspace, job)]);
    const fromRoot = pathFrom(root, path);
    const jobs = includes.filter(([, included]) => included.includes(fromRoot)).map(([job]) => job);
    if (jobs.length > 0) return jobs;
    if (paths.length === 1 && resolve(cwd, paths[0] as string) === path) return [name];
    unused.push(name);
    return [];
  }

  const noTemplateIn = (given: string) =>
    new UsageError(
      `${given} has no template${out ? ' outside --out' : ''}. A folder means its files that end in ${EXTENSIONS.join(' ')}. Names that start with _, and folders that hold ${OUTPUT_MARKER}, are skipped.`,
    );
  const files = paths.flatMap((given) => {
    const path = resolve(cwd, given);
    if (given === '-') return given;
    // A shell expands * to the config file and the output folder too, and those are no jobs.
    if (paths.length > 1 && isData(path)) return [];
    const found = search(given, cwd);
    if (!found) return (paths.length === 1 && !takesIncluders) || !existsSync(path) ? given : jobsFor(path, given);
    const unreadable = found.unreadable.find(isTemplate);
    if (unreadable)
      throw new UsageError(
        `Cannot read ${workspace.nameOf(unreadable) || '.'}, which may hold jobs. ${existsSync(unreadable) ? 'Allow this user to read it, or name the other folders.' : 'It is a broken link, so fix it or remove it.'}`,
      );
    for (const file of found.passedOver.filter(isTemplate)) passedOver.push(file);
    const templates = found.files.filter(isTemplate);
    if (templates.length === 0 && !mayBeEmpty) throw noTemplateIn(given);
    return templates.flatMap((file) => jobsFor(file));
  });
  if (paths.length > 0 && files.length === 0 && !takesIncluders && !mayBeEmpty) throw noTemplateIn(paths.join(' '));
  const byPath = new Map(files.map((file, index) => [file === '-' ? index : resolve(cwd, file), file]));
  return { files: [...byPath.values()], passedOver, unused };
}
