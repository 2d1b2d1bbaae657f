import { amended, badOption, type Failure, type Fault, quote, UNKNOWN, Unresolved } from '../errors/index.js';
import { NO_OPTIONS } from '../options/check.js';
import { isFixed, isPlanned, readTime, timeOf } from '../options/clock.js';
import type { Options, Params } from '../options/types.js';
import { instantOf } from '../time/time-text.js';
import { UNKNOWN_ZONE, type Zone, zoneNamed } from '../time/zone.js';
import { AS_PARAMETER, DATA, holdsSecret, isSecretName, memberAt, own, REUSED, SECRET } from '../values/index.js';
import { known, Result } from './result.js';
import { Usage } from './usage.js';

/** A prepared expression. */
export type Evaluate = (scope: Scope) => Result;

export interface ParameterTemplate {
  [AS_PARAMETER](scope: Scope): Result;
}

export function isTemplate(value: unknown): value is ParameterTemplate {
  return typeof value === 'object' && value !== null && AS_PARAMETER in value;
}

/** What the option `define` says of one parameter. */
export interface Definition {
  /** Undefined where its name decides. */
  readonly isSecret: boolean | undefined;
  /** The parameter's value under its rules, or else its default. */
  resolve(given: Result | undefined, scope: Scope): Result;
}

export type Definitions = ReadonlyMap<string, Definition>;

/** A window, in epoch milliseconds. */
export interface Bounds {
  readonly start: number;
  readonly end: number;
  readonly isEmpty: boolean;
}

/** Past this, a dotted name is only a key. */
const LONGEST_PATH = 1_000;

/** How much a scope knows. Each knows less than the one before. */
export type Mode =
  | 'real' // A render.
  | 'trial' // This run, without calling the host's functions. What is not given is unknown.
  | 'anyRun' // Every run at once: a time is a sample.
  | 'blind'; // For a branch that the parameters rule out, and may well be unfit for: their values are unknown too.

/** What one template can read: the options of its render, over its own defaults. */
export class Scope {
  /** The run's window, once it has been read. */
  window: Bounds | undefined = undefined;
  /** Whether it stands for every run, and so has no clock. */
  readonly isTimeless: boolean;
  /** The template that is being rendered, for a hint. */
  template: { reads(name: string): boolean } | undefined = undefined;
  /** Whether its results are shown and not used, so that secrets must be marked. */
  hidesSecrets: boolean;
  private nowMs: number | undefined = undefined;
  private ownZone: Zone | undefined = undefined;
  private ownUsage: Usage | undefined = undefined;
  /** What each template among the parameters has come to. */
  private outcomes: Map<ParameterTemplate, Result | Failure> | undefined = undefined;

  /** @param outer The scope that this one serves, where it only adds the defaults of a template among the parameters. */
  constructor(
    private readonly options: Options,
    private readonly defaults: Options = NO_OPTIONS,
    readonly mode: Mode = 'real',
    private readonly definitions?: Definitions,
    private readonly outer?: Scope,
  ) {
    this.isTimeless = mode === 'anyRun' || mode === 'blind';
    this.hidesSecrets = outer?.hidesSecrets ?? mode !== 'real';
  }

  /** This scope, without the names of any loop or include. */
  get base(): Scope {
    return this;
  }

  /** Whether the name, or what it is a member of, is a loop's or an include's. */
  isLocal(_name: string): boolean {
    return false;
  }

  withDefaults(defaults: Options, definitions?: Definitions): Scope {
    return defaults === NO_OPTIONS ? this : new Scope(NO_OPTIONS, defaults, this.mode, definitions, this);
  }

  /** This scope, knowing no more than `mode` does. */
  knowing(mode: 'anyRun' | 'blind'): Scope {
    if (this.mode === mode || this.mode === 'blind') return this;
    const scope = new Scope(this.options, this.defaults, mode, this.definitions);
    scope.ownUsage = this.usage;
    scope.template = this.template;
    return scope;
  }

  get usage(): Usage {
    this.ownUsage ??= this.outer?.usage ?? new Usage();
    return this.ownUsage;
  }

  option<Name extends keyof Options>(name: Name): Options[Name] {
    return this.outer?.option(name) ?? this.options[name] ?? this.defaults[name];
  }

  /** An option as each set of options has it, for one that merges. The last wins. */
  layersOf<Name extends keyof Options>(name: Name): Options[Name][] {
    return [this.defaults[name], this.options[name], ...(this.outer?.layersOf(name) ?? [])];
  }

  /** An option that a scheduler fills in for each run. */
  input<Name extends keyof Options>(name: Name): Options[Name] {
    const value = this.option(name);
    if (this.mode === 'blind' || (value === undefined && this.mode !== 'real')) throw UNKNOWN;
    return value;
  }

  /** What to throw for something that was not given, and that a real run may have. */
  lacking(fault: Fault): Failure {
    return this.mode === 'real' ? fault : new Unresolved('awaited', () => fault);
  }

  /** Says why a parameter was not found. A dry run that was given no parameters at all cannot call it missing. */
  whyMissing(mayBeForeign: boolean): Unresolved['why'] {
    const isUnknown = this.mode !== 'real' && !this.option('params') && !this.option('define');
    if (this.mode === 'blind' || (isUnknown && this.isTimeless)) throw UNKNOWN;
    return mayBeForeign ? 'foreign' : isUnknown ? 'unknown' : 'missing';
  }

  zone(): Zone {
    if (this.ownZone) return this.ownZone;
    const name = this.options.timeZone ?? this.option('timeZone');
    if (name === undefined && !this.isTimeless) {
      const hint = "Give one, as in timeZone: 'Asia/Shanghai' or --zone Asia/Shanghai. The host's zone is never used.";
      throw this.lacking(badOption('This needs a time zone, and there is none.', hint));
    }
    this.ownZone = name === undefined ? UNKNOWN_ZONE : zoneNamed(name);
    return this.ownZone;
  }

  /** The zone in which a Date is written. */
  dataZone(): Zone {
    const name = this.option('dataZone');
    return name === undefined ? this.zone() : zoneNamed(name);
  }

  /** The run's planned time, in epoch milliseconds. */
  now(zone = this.zone()): number {
    if (this.outer) return this.outer.now(zone);
    if (this.nowMs !== undefined) return this.nowMs;
    const clock = this.options.clock ?? this.defaults.clock;
    if (this.mode !== 'real' && (this.isTimeless || !isFixed(clock))) throw UNKNOWN;
    this.nowMs = instantOf(readTime(timeOf(clock), "The clock's time"), zone);
    return this.nowMs;
  }

  /** Whether the run's planned time was given, and is not just now. */
  hasOwnClock(): boolean {
    return this.outer?.hasOwnClock() ?? isPlanned(this.options.clock ?? this.defaults.clock);
  }

  /** Whether a parameter of exactly this name is given or defined. */
  has(name: string): boolean {
    return this.outer?.has(name) || this.given(name) !== undefined || this.definitions?.has(name) === true;
  }

  /** The one look-up: a dotted name is first that key, and then a path of own members. Undefined where it is neither. */
  parameter(name: string): Result | undefined {
    const result = this.find(name);
    return result && this.hidesSecrets && holdsSecret(result.value) ? result.with(result.value, SECRET) : result;
  }

  parameterNames(): string[] {
    const keysOf = ({ params }: Options) => this.usage.candidates(params);
    const defined = [this.options, this.defaults].flatMap(({ define }) => this.usage.candidates(define));
    return [
      ...new Set([...(this.outer?.parameterNames() ?? keysOf(this.options)), ...keysOf(this.defaults), ...defined]),
    ];
  }

  /** Marks the value of a parameter, a member or a variable of this name, if it is a secret. */
  marked(name: string, result: Result): Result {
    const isSecret = this.hidesSecrets && (this.definitions?.get(name)?.isSecret ?? isSecretName(name));
    return isSecret ? result.with(result.value, SECRET) : result;
  }

  /** A value from the host, with a template worked out. */
  resultOf(value: unknown, name: string): Result {
    if (!isTemplate(value)) return new Result(value, DATA);
    // A template is worked out once a render, whether it gives a value or fails.
    this.outcomes ??= new Map();
    const outcome = this.outcomes.get(value) ?? this.usage.inChain(value, name, () => this.outcomeOf(value, name));
    this.outcomes.set(value, outcome);
    if (outcome instanceof Result) return outcome;
    throw outcome;
  }

  /** Like `parameter`, but an object is not yet marked for the secrets among its members. */
  find(name: string): Result | undefined {
    const found = this.outer?.find(name) ?? this.byKey(name) ?? this.byPath(name);
    const result = this.definitions?.get(name)?.resolve(found, this) ?? found;
    const isMarked = this.outer?.has(name) && !this.definitions?.has(name);
    return result && this.hidesSecrets && !isMarked ? this.marked(name, result) : result;
  }

  private byKey(name: string): Result | undefined {
    const value = this.given(name);
    if (value !== undefined && this.mode === 'blind') throw UNKNOWN;
    return value === undefined ? undefined : this.resultOf(value, name);
  }

  protected byPath(name: string): Result | undefined {
    const dot = name.length > LONGEST_PATH ? -1 : name.lastIndexOf('.');
    const holder = dot > 0 ? this.find(name.slice(0, dot)) : undefined;
    if (!holder) return undefined;
    const [data, key] = [known(holder), name.slice(dot + 1)];
    const member = key === 'length' && Array.isArray(data) ? data.length : memberAt(data, key);
    if (member === undefined) return undefined;
    const result = holder.parts?.[Number(key)] ?? this.resultOf(member, name);
    return result.with(result.value, holder.origin & (SECRET | REUSED));
  }

  private given(name: string): unknown {
    const value = own(this.options.params as Params, name);
    return value === undefined ? own(this.defaults.params as Params, name) : value;
  }

  private outcomeOf(template: ParameterTemplate, name: string): Result | Failure {
    try {
      const { value, origin, time, parts } = template[AS_PARAMETER](this);
      return new Result(value, origin || DATA, time, parts);
    } catch (thrown) {
      return amended(thrown, (fault) =>
        fault.code === 'cycle' || fault.code === 'limit'
          ? fault.unplaced()
          : fault.unplaced().within(`the parameter ${quote(name)}`),
      );
    }
  }
}
