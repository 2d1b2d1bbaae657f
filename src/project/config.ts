// timemacro.config.json, or the file that --config names.
import { existsSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import picomatch from 'picomatch';
import { checkAllOptions } from '../analysis/check.js';
import { type Advice, badOption, Fault, MacroError, quote, suggestOneOf, toFault } from '../errors/index.js';
import { definitionsOf } from '../prepare/definitions.js';
import { OPTION_NAMES } from '../run/options.js';
import type { Path } from '../task/config-walk.js';
import { type AnyRecord, isTable, own } from '../values/index.js';
import { readText } from './files.js';
import { dataError, parseObject } from './json.js';
import { stringsOf } from './json-strings.js';
import { type Layer, tidied } from './layer.js';
import { UsageError } from './usage.js';

export const CONFIG_NAME = 'timemacro.config.json';

export interface Config {
  readonly base: Layer;
  readonly overrides: readonly { readonly layer: Layer; readonly holdsFor: (path: string) => boolean }[];
}

const KEYS = OPTION_NAMES.filter((name) => name !== 'clock' && name !== 'includes');

/** The keys whose meaning depends on other keys. */
const READ_BY_OTHERS = ['schedule', 'delimiters'];

function refuse(reason: string, hint: Advice): never {
  throw badOption(reason, hint);
}

function tableOf(value: unknown, what: string, example: string): AnyRecord {
  return isTable(value) ? value : refuse(`${what} must be an object.`, `Write it as in ${example}.`);
}

/** As in .gitignore: a glob without a slash holds in any folder, and one for a folder holds for all that is in it. */
function matcher(glob: string, root: string): (path: string) => boolean {
  const bare = glob.replace(/\/$/, '');
  const whole = bare.includes('/') ? bare.replace(/^\.?\//, '') : `**/${bare}`;
  const matches = picomatch([whole, `${whole}/**`], { dot: true, nocase: true });
  // With --config, people write a glob from either folder, and one that missed would do so silently.
  return (path) => matches(relative(root, path)) || matches(relative('.', path));
}

/** Checks each key on its own, so that a fault can be given the key's line. */
class ConfigReader {
  /** @param text Undefined for a module. */
  constructor(
    private readonly file: string,
    private readonly text?: string,
  ) {}

  read({ $schema: _, overrides = {}, ...rest }: AnyRecord): Config {
    const base = this.layerOf(rest, [], {});
    const byGlob = this.at(['overrides'], () => tableOf(overrides, 'overrides', '{"hive/**": {"dialect": "hive"}}'));
    return {
      base,
      overrides: Object.entries(byGlob).map(([glob, data]) => {
        const path = ['overrides', glob];
        return this.at(path, () => ({
          layer: this.layerOf(tableOf(data, 'An override', '{"dialect": "hive"}'), path, base),
          holdsFor: matcher(glob, dirname(this.file)),
        }));
      }),
    };
  }

  private layerOf(data: AnyRecord, path: Path, base: Layer): Layer {
    const layer = tidied(data);
    for (const [key, value] of Object.entries(layer)) {
      this.at([...path, key], () => {
        if (key === 'clock') refuse('A config has no clock, since every run has its own.', 'Give it with --at.');
        if (!KEYS.includes(key))
          refuse(`There is no key ${quote(key)}.`, suggestOneOf(key, path.length ? KEYS : [...KEYS, 'overrides']));
        if (key === 'functions' && this.text)
          refuse('JSON cannot hold functions.', 'Export the config from a module, and name that with --config.');
        if (key === 'define') this.checkDefinitions(value, base, [...path, key]);
        else if (!READ_BY_OTHERS.includes(key)) checkAllOptions({ [key]: value });
      });
    }
    const { flavor, calendar, fiscal } = { ...base, ...layer };
    for (const key of READ_BY_OTHERS) {
      this.at([...path, key], () => checkAllOptions({ flavor, calendar, fiscal, [key]: data[key] }));
    }
    return layer;
  }

  private checkDefinitions(define: unknown, base: Layer, path: Path): void {
    for (const [name, definition] of Object.entries(tableOf(define, 'define', '{"day": "yyyy-mm-dd-1"}'))) {
      this.at([...path, name], () => {
        const before = own(base.define, name);
        definitionsOf(
          { define: { [name]: definition as string }, delimiters: [] },
          { define: before ? { [name]: before } : {} },
        );
      });
    }
  }

  /** Runs `body`, and places a fault at the key `path`, or at the word within it that is misspelt. */
  private at<Result>(path: Path, body: () => Result): Result {
    try {
      return body();
    } catch (thrown) {
      if (thrown instanceof UsageError) throw thrown;
      const { code, reason, hint } = thrown instanceof MacroError ? thrown : toFault(thrown);
      const inside = stringsOf(this.text ?? '').filter((each) =>
        isDeepStrictEqual(each.path.slice(0, path.length), path),
      );
      const culprit = inside.find(({ source }) => reason.includes(quote(source))) ?? inside[0];
      throw dataError(
        this.file,
        this.text ?? '',
        new Fault(code, reason, hint, { span: culprit?.inFile({ start: 0, end: 0 }) }),
      );
    }
  }
}

/** A config in a folder below this one is not read, and its files would silently get another zone or dialect. */
export function refuseNearerConfig(path: string): void {
  for (let folder = dirname(relative('.', path)); !/^\.\.?$/.test(basename(folder) || '.'); folder = dirname(folder)) {
    const nearer = join(folder, CONFIG_NAME);
    if (existsSync(nearer)) {
      throw new UsageError(`${path} has a config of its own. Run the command in ${folder}, or add --config ${nearer}.`);
    }
  }
}

/** No code runs unless `named` is a module. */
export async function readConfig(named: string | undefined): Promise<Config> {
  if (named === undefined && !existsSync(CONFIG_NAME)) return { base: {}, overrides: [] };
  const file = named ?? CONFIG_NAME;
  if (!/\.[cm]?[jt]s$/i.test(file)) {
    const text = await readText(file);
    return new ConfigReader(file, text).read(parseObject(file, text));
  }
  const { default: data } = await import(pathToFileURL(resolve(file)).href).catch((error: Error) => {
    throw new UsageError(`Cannot load ${file}: ${error.message}`);
  });
  if (!isTable(data))
    throw new UsageError(`${file} must export its options, as in export default { timeZone: 'UTC' }.`);
  return new ConfigReader(file).read(data);
}
