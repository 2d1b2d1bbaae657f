// A folder with its config. It gives each file's options, and reads the files that templates include.

import { realpathSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { checkAllOptions } from '../analysis/check.js';
import { badOption, Fault, orNothing, quote, rethrowAs } from '../core/errors/index.js';
import type { Options } from '../core/options/types.js';
import { memoize } from '../core/util/cache.js';
import { NO_CONFIG, readConfig, type Section, sectionsOf } from './config.js';
import { readText, UsageError } from './files.js';
import { type Environment, type Layer, type MergedLayers, mergeLayers, normalizeLayer } from './layer.js';
import {
  adviceOnGlob,
  CONFIG_NAME,
  expandGlob,
  findUpwards,
  globMatcher,
  isInside,
  kindOfFile,
  pathFrom,
} from './paths.js';
import { Source } from './source.js';

interface WorkspaceSettings {
  /** The folder that given paths and reported paths are relative to. */
  readonly cwd: string;
  /** The folder in which the search for the nearest config starts. The default is `cwd`. */
  readonly searchFrom?: string | undefined;
  readonly config?: string | undefined;
  readonly profile?: string | undefined;
  readonly env: Environment;
  /** The layers from the flags, which override the config. */
  readonly layers?: readonly Layer[];
}

export class Workspace {
  readonly cwd: string;
  /** The config's folder, and the root of the includes. */
  readonly root: string;
  private readonly overrides: readonly { readonly layer: Layer; readonly holdsFor: (path: string) => boolean }[];
  /** A cache of merged options, keyed by which overrides match. */
  private readonly known = new Map<string, MergedLayers>();
  /** The text of each template and included file that has been read, by its absolute path. */
  readonly texts = new Map<string, string>();

  private constructor(
    private readonly settings: WorkspaceSettings,
    readonly configPath: string,
    private readonly sections: readonly Section[],
  ) {
    this.cwd = settings.cwd;
    this.root = dirname(configPath);
    const overrides = sections.flatMap((section) => section.overrides);
    // With --config, a glob may be relative to the config's folder or to the current folder.
    const folders = settings.config === undefined ? [this.root] : [this.root, this.cwd];
    const pathsIn = memoize(Infinity, (folder) =>
      expandGlob('**', folder, { dot: true }).map((file) => pathFrom(folder, file)),
    );
    this.overrides = overrides.map(({ layer, glob, errorOf }) => {
      const matches = globMatcher(glob);
      const hasMatch = folders.some((folder) => pathsIn(folder).some((path) => matches(path)));
      const reason = `The override ${quote(glob)} matches no file.`;
      if (!hasMatch) throw errorOf(badOption(reason, adviceOnGlob(glob, pathsIn(this.root))));
      return { layer, holdsFor: (path) => folders.some((folder) => matches(pathFrom(folder, path))) };
    });
  }

  static async open(settings: WorkspaceSettings): Promise<Workspace> {
    const { cwd, searchFrom = '.', config: named, profile } = settings;
    const found = named === undefined ? findUpwards(resolve(cwd, searchFrom), CONFIG_NAME) : resolve(cwd, named);
    const config = found ? await readConfig(found, named ?? pathFrom(cwd, found)) : NO_CONFIG;
    return new Workspace(settings, found ?? join(cwd, CONFIG_NAME), sectionsOf(config, profile));
  }

  nameOf(path: string): string {
    return pathFrom(this.cwd, resolve(this.cwd, path));
  }

  /** Returns the merged options for a file, or for text that is not from a file. `call` overrides all other layers. */
  mergeLayersFor(file?: string, call?: Options): MergedLayers {
    const path = file === undefined ? undefined : resolve(this.cwd, file);
    if (path !== undefined && this.settings.config === undefined) this.refuseOtherConfig(path);
    const holds = this.overrides.map(({ holdsFor }) => path !== undefined && holdsFor(path));
    const known = call ? undefined : this.known.get(String(holds));
    if (known) return known;
    const overrides = this.overrides.filter((_, index) => holds[index]);
    const config = [...this.sections, ...overrides].map(({ layer }) => layer);
    const given = [...(this.settings.layers ?? []), normalizeLayer(call ?? {})];
    const all = mergeLayers([{ includes: this.textOfIncluded }, ...config], given, this.settings.env);
    checkAllOptions(all.options);
    if (!call) this.known.set(String(holds), all);
    return all;
  }

  /** @param isSql Whether to read the file as SQL when neither its extension nor `guard` gives its kind. */
  sourceOf(file: string, isSql = false, call?: Options): Source {
    const path = resolve(this.cwd, file);
    const merged = this.mergeLayersFor(file, call);
    const { options } = merged;
    const own = kindOfFile(file);
    if (own === 'sql' && options.dialect === undefined)
      throw new UsageError(`${file} is SQL, so it needs a dialect, as in --dialect postgres, or in the config.`);
    const kind = own === 'sql' || own === 'config' ? own : (options.guard ?? own ?? (isSql ? 'sql' : undefined));
    const text = this.textOf(path, file);
    return new Source({ ...merged, name: file, path: pathFrom(this.root, path), text, kind }, this.nameOfIncluded);
  }

  sourceOfText(name: string, text: string): Source {
    const merged = this.mergeLayersFor();
    const kind = merged.options.guard;
    return new Source({ ...merged, name, path: undefined, text, kind }, this.nameOfIncluded);
  }

  private textOf(path: string, name: string): string {
    if (!this.texts.has(path)) this.texts.set(path, readText(path, name));
    return this.texts.get(path) as string;
  }

  private readonly nameOfIncluded = (path: string) => this.nameOf(join(this.root, path));

  private readonly textOfIncluded = memoize(Infinity, (path): string | undefined => {
    const file = join(this.root, path);
    if (!orNothing(() => statSync(file).isFile())) return undefined;
    const reason = `${quote(path)} leads out of the project's folder.`;
    if (!isInside(realpathSync(this.root), realpathSync(file)))
      throw new Fault('unknown-name', reason, 'Move or copy the file into it.');
    const asFault = (error: unknown) => badOption((error as Error).message, '');
    return rethrowAs(asFault, () => this.textOf(file, this.nameOf(file)));
  });

  /** Throws if the file belongs to another project. That config is not read, so the zone or dialect could be wrong. */
  private refuseOtherConfig(path: string): void {
    const nearest = findUpwards(dirname(path), CONFIG_NAME);
    if (nearest && realpathSync(dirname(nearest)) !== realpathSync(this.root))
      throw new UsageError(
        `${this.nameOf(path)} has a config of its own. Run the command in ${dirname(this.nameOf(nearest))}, or add --config ${this.nameOf(nearest)}.`,
      );
  }
}
