// Reads and checks timemacro.config.json, or the file that --config names.

import { pathToFileURL } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import { checkAllOptions } from '../analysis/check.js';
import type { Path } from '../api/render-config.js';
import { badOption, Fault, orNothing, quote, rethrowAs, suggestOneOf, toFault } from '../core/errors/index.js';
import { type AnyRecord, isTable, own } from '../core/values/index.js';
import { definitionsOf } from '../language.js';
import { OPTION_NAMES } from '../options.js';
import { readText, UsageError } from './files.js';
import { dataError, findJsonStrings, type JsonString, parseObject } from './json.js';
import { type ConfigDefinition, type Layer, normalizeLayer, splitFromEnv } from './layer.js';

interface Override {
  readonly layer: Layer;
  readonly glob: string;
  /** Returns an error that is located at this override's glob in the config file. */
  readonly errorOf: (fault: Fault) => UsageError;
}

/** The options and overrides at the top level of the config, or in one profile. */
export interface Section {
  readonly layer: Layer;
  readonly overrides: readonly Override[];
}

export interface Config extends Section {
  readonly profiles: ReadonlyMap<string, Section>;
}

export const NO_CONFIG: Config = { layer: {}, overrides: [], profiles: new Map() };

const ALLOW_KEYS = ['allowGaps', 'allowOverlaps'];
const USE_A_MODULE = 'Export the config from a module, and name that with --config.';
const KEYS = [...OPTION_NAMES.filter((name) => name !== 'clock' && name !== 'includes'), ...ALLOW_KEYS];
/** The keys whose meaning depends on other keys. */
const READ_BY_OTHERS = ['schedule', 'delimiters'];

function requireTable(value: unknown, what: string, example: string): AnyRecord {
  if (isTable(value)) return value;
  throw badOption(`${what} must be an object.`, `Write it as in ${example}.`);
}

function checkAllowance(key: string, value: unknown): void {
  if (typeof value === 'boolean' || (Array.isArray(value) && value.every((each) => typeof each === 'string'))) return;
  throw badOption(`${key} must be true, false or a list of subjects.`, `Write it as in "${key}": ["dt"].`);
}

/** Checks each key of a config separately, so that an error can give the line of the key. */
class ConfigReader {
  /** @param text The JSON text, or undefined if the config is a module. */
  constructor(
    private readonly file: string,
    private readonly text?: string,
  ) {}

  read({ $schema: _, profiles = {}, ...rest }: AnyRecord): Config {
    const base = this.readSection(rest, [], [], ['overrides', 'profiles']);
    const byName = this.at(['profiles'], () => requireTable(profiles, 'profiles', '{"prod": {"params": {}}}'));
    const sections = new Map<string, Section>();
    for (const [name, data] of Object.entries(byName)) {
      const path = ['profiles', name];
      const read = () =>
        this.readSection(requireTable(data, 'A profile', '{"params": {}}'), path, [base.layer], ['overrides']);
      sections.set(name, this.at(path, read));
    }
    return { ...base, profiles: sections };
  }

  private readSection(data: AnyRecord, path: Path, below: readonly Layer[], ownKeys: readonly string[]): Section {
    const { overrides = {}, ...rest } = data;
    const layer = this.readLayer(rest, path, below, ownKeys);
    const at = [...path, 'overrides'];
    const byGlob = this.at(at, () => requireTable(overrides, 'overrides', '{"hive/**": {"dialect": "hive"}}'));
    const earlier = [...below, layer];
    const overrideOf = (glob: string): Override => {
      const own = this.at([...at, glob], () =>
        this.readLayer(requireTable(byGlob[glob], 'An override', '{"dialect": "hive"}'), [...at, glob], earlier, []),
      );
      earlier.push(own);
      return { layer: own, glob, errorOf: (fault) => this.errorAt([...at, glob], fault) };
    };
    return { layer, overrides: this.at(at, () => this.keysInOrder(byGlob, at)).map(overrideOf) };
  }

  /** Returns the keys in the file's order. The last override wins, but JavaScript moves a key such as "2024" first. */
  private keysInOrder(table: AnyRecord, path: Path): string[] {
    const keys = Object.keys(table);
    const number = keys.length > 1 ? keys.find((key) => /^\d+$/.test(key)) : undefined;
    if (number === undefined) return keys;
    if (this.text === undefined)
      throw badOption(`JavaScript moves the key ${quote(number)} to the front.`, `Write "${number}/" in its place.`);
    const isOwnKey = (each: JsonString) => each.isKey && each.path.length === path.length + 1;
    return this.stringsAt(path).flatMap((each) => (isOwnKey(each) ? each.source : []));
  }

  private readLayer(data: AnyRecord, path: Path, below: readonly Layer[], ownKeys: readonly string[]): Layer {
    const layer = normalizeLayer(data);
    for (const [key, value] of Object.entries(layer)) {
      this.at([...path, key], () => {
        if (key === 'clock')
          throw badOption('A config has no clock, since every run has its own.', 'Give it with --at.');
        if (!KEYS.includes(key))
          throw badOption(`There is no key ${quote(key)}.`, suggestOneOf(key, [...KEYS, ...ownKeys]));
        if (key === 'functions' && this.text) throw badOption('JSON cannot hold functions.', USE_A_MODULE);
        if (key === 'define') this.checkDefinitions(value, below, [...path, key]);
        else if (ALLOW_KEYS.includes(key)) checkAllowance(key, value);
        else if (!READ_BY_OTHERS.includes(key)) checkAllOptions({ [key]: value });
      });
    }
    const { flavor, calendar, fiscal }: Layer = Object.assign({}, ...below, layer);
    for (const key of READ_BY_OTHERS)
      this.at([...path, key], () => checkAllOptions({ flavor, calendar, fiscal, [key]: data[key] }));
    return layer;
  }

  /**
   * Checks each definition. A definition may give only a value and inherit its type, so it is valid if it can be merged
   * with the definition of the same name in at least one earlier layer.
   */
  private checkDefinitions(define: unknown, below: readonly Layer[], path: Path): void {
    for (const [name, definition] of Object.entries(requireTable(define, 'define', '{"day": "yyyy-mm-dd-1"}'))) {
      const only = (each: unknown) => (each === undefined ? {} : { [name]: splitFromEnv(each as ConfigDefinition)[0] });
      const over = (layer?: Layer) =>
        definitionsOf({ define: only(definition), delimiters: [] }, { define: only(own(layer?.define, name)) });
      const fits = (layer: Layer) => own(layer.define, name) && orNothing(() => over(layer));
      this.at([...path, name], () => below.slice(1).some(fits) || over(below[0]));
    }
  }

  private stringsAt(path: Path): JsonString[] {
    return findJsonStrings(this.text ?? '').filter((each) => isDeepStrictEqual(each.path.slice(0, path.length), path));
  }

  /** Returns an error located at the key `path`, or at the string or key under it that the fault names. */
  private errorAt(path: Path, { code, reason, hint }: Fault): UsageError {
    const inside = this.stringsAt(path);
    const culprit =
      inside.find(({ source }) => reason.includes(quote(source))) ??
      inside.find(({ source, isKey }) => isKey && reason.includes(`'s ${source} `)) ??
      inside[0];
    const span = culprit?.inFile({ start: 0, end: 0 });
    return dataError(this.file, this.text ?? '', new Fault(code, reason, hint, { span }));
  }

  at<Result>(path: Path, body: () => Result): Result {
    return rethrowAs((thrown) => (thrown instanceof UsageError ? thrown : this.errorAt(path, toFault(thrown))), body);
  }
}

export function parseCalendar(name: string, text: string): AnyRecord {
  const calendar = parseObject(name, text);
  new ConfigReader(name, text).at([], () => checkAllOptions({ calendar }));
  return calendar;
}

/** Reads a config, and runs code only if the file is a module. `name` is the file's name in messages. */
export async function readConfig(path: string, name: string): Promise<Config> {
  if (!/\.[cm]?[jt]s$/i.test(path)) {
    const text = readText(path, name);
    return new ConfigReader(name, text).read(parseObject(name, text));
  }
  const { default: data } = await import(pathToFileURL(path).href).catch((error: Error) => {
    throw new UsageError(`Cannot load ${name}: ${error.message}`);
  });
  if (!isTable(data))
    throw new UsageError(`${name} must export its options, as in export default { timeZone: 'UTC' }.`);
  return new ConfigReader(name).read(data);
}

/** Returns the top-level section, followed by the named profile. The name may be in any letter case. */
export function sectionsOf(config: Config, profile: string | undefined): Section[] {
  if (profile === undefined) return [config];
  const names = [...config.profiles.keys()];
  const name = names.find((each) => each.toLowerCase() === profile.trim().toLowerCase()) ?? profile;
  const section = config.profiles.get(profile) ?? config.profiles.get(name);
  if (section) return [config, section];
  const hint = names.length > 0 ? suggestOneOf(profile, names) : 'The config has no "profiles".';
  throw badOption(`There is no profile ${quote(profile)}.`, hint);
}
