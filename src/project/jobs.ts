// Which files are jobs.

import { basename, resolve } from 'node:path';
import { orNothing } from '../core/errors/index.js';
import type { ParamRules } from '../core/options/types.js';
import { asText } from '../core/template/program-cache.js';
import { groupBy } from '../core/util/lists.js';
import { compileProgram } from '../language.js';
import { CONFIG_NAME, EXTENSIONS, globbed, isInside, isManifest, isSearched, pathFrom, search } from './paths.js';
import { UsageError } from './usage.js';
import type { Workspace } from './workspace.js';

export interface Search {
  /** Files, folders and globs. */
  readonly paths: readonly string[];
  /** The files that are read as options, and the folder that is written to. */
  readonly dataFiles?: readonly string[];
  readonly out?: string | undefined;
  /** Whether a file that is only included stands for the jobs that include it. Otherwise it is passed over. */
  readonly takesIncluders?: boolean;
}

export interface Jobs {
  /** Each once. One that was named keeps its spelling. */
  readonly files: string[];
  /** The files of a folder whose extension is no template's. */
  readonly passedOver: string[];
}

const TAG = /\$<\s*include/i;

/** The files that a job includes, by their paths from the root. A faulty one has those that can be found. */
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

/** For each file that is no job, since another includes it and its name or a folder's starts with `_`: the jobs that do. */
function includersOf(workspace: Workspace, isTemplate: (path: string) => boolean): Map<string, string[]> {
  const files = globbed('**', workspace.root).filter((path) => isSearched(path) && isTemplate(path));
  const included = new Map(
    files.map((path) => [path, includedBy(workspace, path).map((each) => resolve(workspace.root, each))]),
  );
  const shared = new Set([...included.values()].flat().filter((path) => isMarked(workspace, path)));
  const pairs = files
    .filter((path) => !shared.has(path))
    .flatMap((job) => (included.get(job) ?? []).filter((path) => shared.has(path)).map((path) => ({ job, path })));
  return new Map([...groupBy(pairs, ({ path }) => path)].map(([path, each]) => [path, each.map(({ job }) => job)]));
}

const isMarked = ({ root }: Workspace, path: string) => /(^|\/)_/.test(pathFrom(root, path));

export function jobsOf(workspace: Workspace, { paths, dataFiles = [], out, takesIncluders }: Search): Jobs {
  const { cwd } = workspace;
  const data = new Set([workspace.configPath, ...dataFiles.map((file) => resolve(cwd, file))]);
  const isData = (path: string) => data.has(path) || basename(path) === CONFIG_NAME;
  const isTemplate = (path: string) =>
    !isData(path) && !isManifest(path) && !(out && isInside(resolve(cwd, out), path));
  let includers: Map<string, string[]> | undefined;
  const jobsFor = (path: string, name = workspace.nameOf(path)): string[] => {
    if (isMarked(workspace, path)) includers ??= includersOf(workspace, isTemplate);
    const jobs = includers?.get(path);
    return jobs ? (takesIncluders ? jobs.map((job) => workspace.nameOf(job)) : []) : [name];
  };
  const passedOver: string[] = [];
  const files = paths.flatMap((given) => {
    const [found, path] = [given === '-' ? undefined : search(given, cwd), resolve(cwd, given)];
    // A shell's own *.json takes in the config too.
    if (!found)
      return given === '-' || (paths.length === 1 && !takesIncluders)
        ? given
        : paths.length > 1 && isData(path)
          ? []
          : jobsFor(path, given);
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
