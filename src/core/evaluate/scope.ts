// A scope is what an expression reads during one render: the options, the clock, the time zone and the parameters.
// A dry run (`check`, `simulate`, the editor) evaluates the same expressions with fewer inputs. `Mode` says which.

import { amended, badOption, type Fault, optionHint, quote, UNKNOWN, Unresolved } from '../errors/index.js';
import { mergeByName, NO_OPTIONS } from '../options/check.js';
import { isFixed, isPlanned, readClock, readTime } from '../options/clock.js';
import type { Options, Params } from '../options/types.js';
import { nanosOf } from '../time/exact-time.js';
import { isEpochMs, isWallTime, placeInZone } from '../time/time-text.js';
import { UNKNOWN_ZONE, type Zone, zoneNamed } from '../time/zone.js';
import {
  AS_PARAMETER,
  convertTimeObject,
  DATA,
  holdsSecret,
  isSecretName,
  memberAt,
  own,
  REUSED,
  SAMPLE,
  SECRET,
} from '../values/index.js';
import { knownValue, Result } from './result.js';
import { Usage } from './usage.js';

/** A linked expression: a closure that returns the expression's value in a scope. */
export type Evaluate = (scope: Scope) => Result;

/** A compiled template that is given as the value of a parameter. */
export interface ParameterTemplate {
  [AS_PARAMETER](scope: Scope): Result;
  /** Returns a scope with the option `define` compiled. `windowOf` uses this, because it does not import the parser. */
  createScope?(options: Options): Scope;
}

export function isTemplate(value: unknown): value is ParameterTemplate {
  return typeof value === 'object' && value !== null && AS_PARAMETER in value;
}

/** The rules that the option `define` gives for one parameter. */
export interface Definition {
  /** Undefined if the parameter's name decides whether it is a secret. */
  readonly isSecret: boolean | undefined;
  /** Returns the given value, checked and converted, or the default if no value was given. */
  resolve(given: Result | undefined, scope: Scope): Result;
  /** Returns true if the default is a template that reads the parameter `name`. */
  reads(name: string): boolean;
}

export type Definitions = ReadonlyMap<string, Definition>;

/** The time window of a run. */
export interface WindowBounds {
  readonly start: Date;
  readonly end: Date;
  readonly isEmpty: boolean;
}

/** A dotted name with more characters than this is looked up only as a key, and never as a path. */
const LONGEST_PATH = 1_000;

/**
 * Which inputs a scope has. Every mode but `real` is a dry run, and each has fewer inputs than the mode before it. A
 * dry run throws `UNKNOWN` for a value that it cannot know, or uses a value marked `SAMPLE` in its place.
 */
export type Mode =
  | 'real' // A render.
  | 'trial' // One run. The caller's functions are not called, and inputs that were not given are unknown.
  | 'anyRun' // No particular run. There is no clock, so times are samples.
  | 'blind'; // A branch that the parameters rule out. Their values may not suit it, so they are unknown too.

/** The options of one render, which override the defaults that the template was compiled with. */
export class Scope {
  /** The run's window, cached after its first use. */
  window: WindowBounds | undefined = undefined;
  /** True in the modes `anyRun` and `blind`, which have no clock and use a sample date for every time. */
  readonly hasNoClock: boolean;
  /** The template that is being rendered. Hints use it to avoid suggesting a name that it already reads. */
  template: { reads(name: string): boolean } | undefined = undefined;
  /** True if the results are only displayed, as by `explain`, so that secrets must be marked for masking. */
  hidesSecrets: boolean;
  protected nowMs: number | undefined = undefined;
  private clockNanos = 0;
  private cachedZone: Zone | undefined = undefined;
  private cachedUsage: Usage | undefined = undefined;
  /** The result or the error of each parameter that is a template, once it has been evaluated. */
  private outcomes: Map<ParameterTemplate, Result | Fault | Unresolved> | undefined = undefined;
  private readInLoops: Map<string, Result | undefined> | undefined = undefined;

  /** @param outer The enclosing scope. It is given for a parameter that is a template, and for a `LocalScope`. */
  constructor(
    private readonly options: Options,
    private readonly defaults: Options = NO_OPTIONS,
    readonly mode: Mode = 'real',
    private readonly definitions?: Definitions,
    private readonly outer?: Scope,
  ) {
    this.hasNoClock = mode === 'anyRun' || mode === 'blind';
    this.hidesSecrets = outer?.hidesSecrets ?? mode !== 'real';
  }

  /** This scope without the variables of any loop or include. */
  get base(): Scope {
    return this;
  }

  /** Returns true if the name is a variable of a loop or an include, such as `row`, or a member such as `row.id`. */
  isLocal(_name: string): boolean {
    return false;
  }

  /** Returns the scope for a parameter that is a template with its own defaults. */
  withDefaults(defaults: Options, definitions?: Definitions): Scope {
    return defaults === NO_OPTIONS ? this : new Scope(NO_OPTIONS, defaults, this.mode, definitions, this);
  }

  /**
   * Returns a copy of this scope in `mode`. Returns this scope itself if it is already in `mode` or in `blind` mode.
   */
  restrictTo(mode: 'anyRun' | 'blind'): Scope {
    if (this.mode === mode || this.mode === 'blind') return this;
    const scope = new Scope(this.options, this.defaults, mode, this.definitions);
    scope.cachedUsage = this.usage;
    scope.template = this.template;
    return scope;
  }

  get usage(): Usage {
    this.cachedUsage ??= this.outer?.usage ?? new Usage();
    return this.cachedUsage;
  }

  option<Name extends keyof Options>(name: Name): Options[Name] {
    return this.outer?.option(name) ?? this.options[name] ?? this.defaults[name];
  }

  /** Returns the option `window`, whose keys merge one by one: the call's over the template's defaults. */
  windowOption(): Options['window'] {
    const layers = [this.defaults.window, this.options.window, this.outer?.windowOption()];
    return layers.reduce((base, over) => (base && over ? mergeByName(base, over) : (over ?? base)));
  }

  /** Returns an option that a scheduler supplies for each run, such as `job`. A dry run may throw `UNKNOWN`. */
  input<Name extends keyof Options>(name: Name): Options[Name] {
    const value = this.option(name);
    if (this.mode === 'blind' || (value === undefined && this.mode !== 'real')) throw UNKNOWN;
    return value;
  }

  /**
   * Returns the error for an input that was not given, such as the time zone. A dry run gets an `awaited` value in
   * place of the fault, because a real run may have the input.
   */
  missingInputFailure(fault: Fault): Fault | Unresolved {
    return this.mode === 'real' ? fault : new Unresolved('notGivenYet', () => fault);
  }

  /**
   * Returns why a parameter was not found. In a dry run that has neither `params` nor `define`, the parameter is
   * unknown rather than missing, because a real run may have it. Throws `UNKNOWN` if such a dry run also has no clock,
   * and always in `blind` mode.
   */
  whyMissing(mayBeForeign: boolean): Unresolved['why'] {
    const isUnknown = this.mode !== 'real' && !this.option('params') && !this.option('define');
    if (this.mode === 'blind' || (isUnknown && this.hasNoClock)) throw UNKNOWN;
    return mayBeForeign ? 'foreign' : isUnknown ? 'unknown' : 'missing';
  }

  zone(): Zone {
    if (this.cachedZone) return this.cachedZone;
    const name = this.options.timeZone ?? this.option('timeZone');
    if (name === undefined && !this.hasNoClock) {
      const hint = optionHint('addZone');
      throw this.missingInputFailure(badOption('This needs a time zone, and there is none.', hint));
    }
    this.cachedZone = name === undefined ? UNKNOWN_ZONE : zoneNamed(name);
    return this.cachedZone;
  }

  /** Returns the time zone in which a Date value is printed. */
  dataZone(): Zone {
    const name = this.option('dataZone');
    return name === undefined ? this.zone() : zoneNamed(name);
  }

  /** Returns the run's planned time in epoch milliseconds. The clock is read at most once in a render. */
  now(zone = this.zone()): number {
    if (this.outer) return this.outer.now(zone);
    if (this.nowMs !== undefined) return this.nowMs;
    const clock = this.options.clock ?? this.defaults.clock;
    if (this.mode !== 'real' && (this.hasNoClock || !isFixed(clock))) throw UNKNOWN;
    const reading = readClock(clock);
    // Most clocks give a number, which needs no Date.
    if (typeof reading === 'number' && isEpochMs(reading)) this.nowMs = this.runTimeFor(Math.floor(reading), false);
    else {
      const parsed = readTime(reading, "The clock's time");
      const time = placeInZone(parsed, zone);
      this.nowMs = this.runTimeFor(time.getTime(), isWallTime(parsed) && !parsed.hasTime);
      this.clockNanos = nanosOf(time);
    }
    return this.nowMs;
  }

  /**
   * Returns the run's time for a clock reading. By default this is the reading itself. A scope with a schedule
   * overrides this method, so that a date without a time means the first scheduled run on that day.
   */
  protected runTimeFor(clockMs: number, _isBareDate: boolean): number {
    return clockMs;
  }

  /** Throws if the job must not run at this time. A scope with a schedule overrides this. */
  checkIsRun(): void {}

  /** Returns the planned time's nanoseconds after its millisecond. Call `now` first. */
  nowNanos(): number {
    return this.outer ? this.outer.nowNanos() : this.clockNanos;
  }

  /** Returns true if the caller gave a planned time, and false if the run only uses the current time. */
  hasPlannedTime(): boolean {
    return this.outer?.hasPlannedTime() ?? isPlanned(this.options.clock ?? this.defaults.clock);
  }

  /** Returns true if a parameter of exactly this name is given or defined. */
  has(name: string): boolean {
    return this.outer?.has(name) || this.given(name) !== undefined || this.definitions?.has(name) === true;
  }

  /** Returns a parameter, or undefined if there is none. `a.b` is the key "a.b" or, failing that, member `b` of `a`. */
  parameter(name: string): Result | undefined {
    const result = this.find(name);
    const isSecret = result && this.hidesSecrets && (holdsSecret(result.value) || this.hasSecretMember(name));
    return isSecret ? result.with(result.value, SECRET) : result;
  }

  /** Returns true if a definition such as `db.k` marks a member of the parameter `name` as secret. */
  private hasSecretMember(name: string): boolean {
    for (const [key, { isSecret }] of this.definitions ?? []) if (isSecret && key.startsWith(`${name}.`)) return true;
    return this.outer?.hasSecretMember(name) === true;
  }

  /** Like `parameter`, but looks a name up only once, so that a loop does not check a long list again for each item. */
  parameterInLoop(name: string): Result | undefined {
    this.readInLoops ??= new Map();
    if (!this.readInLoops.has(name)) this.readInLoops.set(name, this.parameter(name));
    return this.readInLoops.get(name);
  }

  /** Returns true if the option `define` lists the name. */
  isDefined(name: string): boolean {
    const definition = own(this.options.define, name) ?? own(this.defaults.define, name);
    return definition !== undefined || this.outer?.isDefined(name) === true;
  }

  /** Returns a given name that differs from `name` only in letter case, and that nothing defines or reads. */
  findMiscasedName(name: string): string | undefined {
    for (const { params } of [this.options, this.defaults]) {
      for (const key in params) {
        if (key.length !== name.length || key.toLowerCase() !== name.toLowerCase() || this.isDefined(key)) continue;
        const readers = [this.template, ...(this.definitions?.values() ?? [])];
        if (this.given(key) !== undefined && !readers.some((reader) => reader?.reads(key))) return key;
      }
    }
    return undefined;
  }

  parameterNames(): string[] {
    const { options, defaults, outer, usage } = this;
    const given = outer?.parameterNames() ?? usage.keysToSuggest(options.params);
    const others = [defaults.params, options.define, defaults.define].flatMap((table) => usage.keysToSuggest(table));
    return [...new Set([...given, ...others])];
  }

  /** Adds the origin `SECRET` to `result` if this scope hides secrets and `name` is the name of a secret. */
  markIfSecret(name: string, result: Result): Result {
    const isSecret = this.hidesSecrets && (this.definitions?.get(name)?.isSecret ?? isSecretName(name));
    return isSecret ? result.with(result.value, SECRET) : result;
  }

  /** Wraps a parameter's value in a `Result`. If the value is a template, evaluates the template. */
  resultOf(value: unknown, name: string): Result {
    if (!isTemplate(value)) return new Result(convertTimeObject(value), DATA);
    // A template is evaluated once in a render, whether it returns a value or fails.
    this.outcomes ??= new Map();
    const outcome =
      this.outcomes.get(value) ?? this.usage.withCycleCheck(value, name, () => this.evaluateTemplate(value, name));
    this.outcomes.set(value, outcome);
    if (outcome instanceof Result) return outcome;
    throw outcome;
  }

  /** Returns the same as `parameter`, but does not mark an object as secret for having a secret member. */
  find(name: string): Result | undefined {
    const found = this.outer?.find(name) ?? this.findByKey(name) ?? this.findByPath(name);
    const result = this.definitions?.get(name)?.resolve(found, this) ?? found;
    const isMarked = this.outer?.has(name) && !this.definitions?.has(name);
    return result && this.hidesSecrets && !isMarked ? this.markIfSecret(name, result) : result;
  }

  private findByKey(name: string): Result | undefined {
    const value = this.given(name);
    if (value !== undefined && this.mode === 'blind') throw UNKNOWN;
    return value === undefined ? undefined : this.resultOf(value, name);
  }

  protected findByPath(name: string): Result | undefined {
    const dot = name.length > LONGEST_PATH ? -1 : name.lastIndexOf('.');
    const holder = dot > 0 ? this.find(name.slice(0, dot)) : undefined;
    if (!holder) return undefined;
    const [data, key] = [knownValue(holder), name.slice(dot + 1)];
    const member = key === 'length' && Array.isArray(data) ? data.length : memberAt(data, key);
    if (member === undefined) return undefined;
    const result = holder.parts?.[Number(key)] ?? this.resultOf(member, name);
    return result.with(result.value, holder.origin & (SECRET | REUSED));
  }

  private given(name: string): unknown {
    const value = own(this.options.params as Params, name);
    return value === undefined ? own(this.defaults.params as Params, name) : value;
  }

  private evaluateTemplate(template: ParameterTemplate, name: string): Result | Fault | Unresolved {
    try {
      const { value, origin, time, parts } = template[AS_PARAMETER](this);
      return new Result(value, origin || DATA, time, parts);
    } catch (thrown) {
      return amended(thrown, (fault) => {
        const isOfWholeRender = fault.code === 'cycle' || fault.code === 'limit';
        const unlocated = fault.withoutLocation();
        return isOfWholeRender ? unlocated : unlocated.within(`the parameter ${quote(name)}`);
      });
    }
  }
}

/**
 * A scope that adds one variable of a loop or an include. The variable hides a parameter of the same name. Parameters
 * that are templates cannot read it.
 */
export class LocalScope extends Scope {
  constructor(
    private readonly parent: Scope,
    private readonly name: string,
    private readonly result: Result,
  ) {
    super(NO_OPTIONS, NO_OPTIONS, parent.mode, undefined, parent);
    this.template = parent.template;
  }

  override get base(): Scope {
    return this.parent.base;
  }

  override restrictTo(mode: 'anyRun' | 'blind'): Scope {
    const parent = this.parent.restrictTo(mode);
    return parent === this.parent ? this : new LocalScope(parent, this.name, this.result);
  }

  override isLocal(name: string): boolean {
    return this.owns(name) || this.parent.isLocal(name);
  }

  override has(name: string): boolean {
    return name === this.name || this.parent.has(name);
  }

  override parameter(name: string): Result | undefined {
    return this.isLocal(name) ? super.parameter(name) : this.base.parameterInLoop(name);
  }

  override parameterNames(): string[] {
    return [this.name, ...this.parent.parameterNames()];
  }

  override markIfSecret(name: string, result: Result): Result {
    return this.parent.markIfSecret(name, result);
  }

  override resultOf(value: unknown, name: string): Result {
    return this.parent.resultOf(value, name);
  }

  override find(name: string): Result | undefined {
    if (!this.owns(name)) return this.parent.find(name);
    if (this.result.value === UNKNOWN || (this.mode === 'blind' && !(this.result.origin & SAMPLE))) throw UNKNOWN;
    const result = name === this.name ? this.result : this.findByPath(name);
    return result && this.hidesSecrets ? this.markIfSecret(name, result) : result;
  }

  private owns(name: string): boolean {
    return name.startsWith(this.name) && (name.length === this.name.length || name[this.name.length] === '.');
  }
}
