import { amended, badOption, type Failure, type Fault, quote, UNKNOWN, Unresolved } from '../errors/index.js';
import { instantOf } from '../time/time-text.js';
import { UNKNOWN_ZONE, type Zone, zoneNamed } from '../time/zone.js';
import { DATA, own } from '../values/index.js';
import { isFixed, isPlanned, readTime, timeOf } from './clock.js';
import { NO_OPTIONS } from './options.js';
import { Result } from './result.js';
import type { Options, Params } from './types.js';
import { Usage } from './usage.js';

/** A prepared expression. */
export type Evaluate = (scope: Scope) => Result;

/** The brand of a `Template`: the method that gives its value as a parameter. It is the same in both builds. */
export const AS_PARAMETER = Symbol.for('timemacro.Template');

export interface ParameterTemplate {
  [AS_PARAMETER](scope: Scope): Result;
}

export function isTemplate(value: unknown): value is ParameterTemplate {
  return typeof value === 'object' && value !== null && AS_PARAMETER in value;
}

/** How much a scope knows. Each knows less than the one before. */
export type Mode =
  | 'real' // A render.
  | 'trial' // This run, without calling the host's functions. What is not given is unknown.
  | 'anyRun' // Every run at once: a time is a sample.
  | 'blind'; // For a branch that the parameters rule out, and may well be unfit for: their values are unknown too.

/** What one template can read: the options of its render, over its own defaults. */
export class Scope {
  /** The run's window, once it has been read. */
  window: { readonly start: number; readonly end: number } | undefined = undefined;
  /** Whether it stands for every run, and so has no clock. */
  readonly isTimeless: boolean;
  /** The template that is being rendered, for a hint. */
  template: { reads(name: string): boolean } | undefined = undefined;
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
    private readonly outer?: Scope,
  ) {
    this.isTimeless = mode === 'anyRun' || mode === 'blind';
  }

  withDefaults(defaults: Options): Scope {
    return defaults === NO_OPTIONS ? this : new Scope(NO_OPTIONS, defaults, this.mode, this);
  }

  /** This scope, knowing no more than `mode` does. */
  knowing(mode: 'anyRun' | 'blind'): Scope {
    if (this.mode === mode || this.mode === 'blind') return this;
    const scope = new Scope(this.options, this.defaults, mode);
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

  has(name: string): boolean {
    return this.outer?.has(name) || this.given(name) !== undefined;
  }

  /** The parameter, with a template worked out, or undefined where there is none. */
  parameter(name: string): Result | undefined {
    if (this.outer?.has(name)) return this.outer.parameter(name);
    const value = this.given(name);
    if (value === undefined) return undefined;
    if (this.mode === 'blind') throw UNKNOWN;
    return isTemplate(value) ? this.resultOf(value, name) : new Result(value, DATA);
  }

  parameterNames(): string[] {
    const keysOf = ({ params }: Options) => this.usage.candidates(params);
    return [...(this.outer?.parameterNames() ?? keysOf(this.options)), ...keysOf(this.defaults)];
  }

  private given(name: string): unknown {
    const value = own(this.options.params as Params, name);
    return value === undefined ? own(this.defaults.params as Params, name) : value;
  }

  /** A template is worked out once a render, whether it gives a value or fails. */
  private resultOf(template: ParameterTemplate, name: string): Result {
    this.outcomes ??= new Map();
    const outcome =
      this.outcomes.get(template) ?? this.usage.inChain(template, name, () => this.outcomeOf(template, name));
    this.outcomes.set(template, outcome);
    if (outcome instanceof Result) return outcome;
    throw outcome;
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
