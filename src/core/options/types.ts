// The public types of options, values and templates.

import type { Span } from '../errors/index.js';
import type { Delimiter, FlavorName } from '../syntax/nodes.js';
import type { Fiscal } from '../time/fiscal.js';
import type { Identifier, RawSql, Rows } from '../values/index.js';

/** A value of Temporal, Luxon, Day.js or Moment: any object whose `toJSON()` gives an ISO 8601 date or time. */
export interface TimeObject {
  toJSON(): string | null;
}

/** A Date, epoch milliseconds, ISO 8601 text, or a time of another library. Text without an offset is in `timeZone`. */
export type Time = Date | number | bigint | string | TimeObject;

/** Returns the run's planned time. A render calls it at most once. */
export type Clock<Reading extends Time = Date | number | string> = () => Reading;

/** The value of a parameter or a macro. A template can read an object's own properties, as in `#{db.host}`. */
export type Value =
  | string
  | number
  | bigint
  | boolean
  | null
  | Date
  | TimeObject
  | Identifier
  | RawSql
  | readonly Value[]
  | { readonly [key: string]: unknown };

/** A compiled template or a tagged query. */
type HasSource = Pick<Template, 'source'>;

export type Params = Readonly<Record<string, Value | Template | HasSource | undefined>>;

/** Any object of parameters, including one whose type is an interface. */
export type AnyParams = Params | (object & { readonly [Symbol.iterator]?: never });

/**
 * A subset of the parameters `P`. The others may be given in another call, such as `compile`. The last member of the
 * union accepts `params` from a plain `Options` object, where the names have no types. An object literal with a
 * misspelt name is still a type error.
 */
export type Some<P> = AnyParams extends P ? P : Partial<P> | { readonly [Symbol.iterator]?: never };

type NoValue =
  HostFunction | symbol | PromiseLike<unknown> | ReadonlyMap<unknown, unknown> | ReadonlySet<unknown> | RegExp;

/** Requires each member of `P` to be a valid parameter value, and not a function, promise, Map or similar object. */
export type ParamsOf<P> = object & { readonly [Name in keyof P]: Exclude<P[Name], NoValue> };

export type ParamType = 'date' | 'text' | 'number' | 'integer' | 'boolean' | 'expression' | 'sql' | 'identifier';

type Scalar = string | number | bigint | boolean;

/**
 * The type, the default and the allowed values of one parameter.
 *
 * @example { type: 'text', oneOf: ['id', 'total'], value: 'id' }
 */
export interface ParamRules {
  /**
   * The type that a given value is checked against and converted to. If it is omitted, a parameter with a `value` is a
   * date, and a parameter without a `value` is text.
   */
  readonly type?: ParamType;
  /** The default value. A parameter without a default is required, unless it is `optional`. */
  readonly value?: Scalar | readonly Scalar[];
  /** If true, the parameter is a list, given as an array or as text with commas, such as `'eu,us'`. */
  readonly list?: boolean;
  /** The allowed values. Any other value is an error. */
  readonly oneOf?: readonly Scalar[];
  /** The smallest allowed value of a `number` or an `integer` parameter. */
  readonly min?: number | bigint;
  /** The largest allowed value of a `number` or an `integer` parameter. */
  readonly max?: number | bigint;
  /** If true, the parameter may be omitted, and is then null. */
  readonly optional?: boolean;
  /**
   * If true, the value is masked everywhere but in rendered output. The default is true for names such as `password`.
   */
  readonly secret?: boolean;
  /** A description for people to read. It does not affect rendering. */
  readonly description?: string;
}

/** A parameter's rules. A string is short for a date parameter with that default, such as `'yyyy-mm-dd-1'`. */
export type ParamDefinition = string | ParamRules;

type ScalarOf<Type> = Type extends 'number' | 'integer'
  ? number
  : Type extends 'text'
    ? string
    : Type extends 'boolean'
      ? boolean
      : Type extends 'date'
        ? Time
        : Type extends 'identifier'
          ? string | Identifier
          : Value | HasSource;

type ItemOf<Rules> = Rules extends { oneOf: readonly (infer Choice)[] } ? Choice : ScalarOf<TypeOf<Rules>>;

type TypeOf<Rules> = Rules extends { type: infer Type }
  ? Type
  : Rules extends string | { value: unknown }
    ? 'date'
    : 'text';

type ValueOf<Rules> =
  | (Rules extends { list: true } ? readonly ItemOf<Rules>[] : ItemOf<Rules>)
  | (TypeOf<Rules> extends 'date' ? Template : never);

type MayBeLeftOut = string | { value: unknown } | { optional: true };

/**
 * The type of a job's parameters, from definitions that are written `as const`.
 *
 * @example compileSql<InferParams<typeof define>>(source, { ...job, define })
 */
export type InferParams<Define extends Readonly<Record<string, ParamDefinition>>> = {
  -readonly [Name in keyof Define as Define[Name] extends MayBeLeftOut ? never : Name]: ValueOf<Define[Name]>;
} & {
  -readonly [Name in keyof Define as Define[Name] extends MayBeLeftOut ? Name : never]?:
    | ValueOf<Define[Name]>
    | null
    | undefined;
};

export type HostFunction = (...args: never[]) => unknown;

/** A schedule that repeats at an interval from a start time, such as `{ every: '1 month', from: '2024-01-31' }`. */
export interface StepSchedule {
  readonly every: string;
  readonly from: Time;
}

export type Scheduler = 'unix' | 'kubernetes' | 'quartz' | 'spring' | 'airflow';

/** A cron schedule with extra settings, such as `{ cron: '30 2 * * *', onWorkdays: true }`. */
export interface CronSchedule {
  /** A cron expression, or a list of them. A time that matches several expressions runs once. */
  readonly cron: string | readonly string[];
  /**
   * `true` runs only on the calendar's working days. `[3, -1]` runs on the third and last working days of each month.
   */
  readonly onWorkdays?: boolean | readonly number[] | undefined;
  /**
   * The scheduler whose rules apply when daylight saving skips or repeats an hour. The default is `'quartz'` for an
   * expression of six or seven fields with a `?`, and otherwise `'unix'`.
   * With `'spring'`, weekday 1 is Monday in six fields too.
   */
  readonly scheduler?: Scheduler | undefined;
}

/** When a job runs: a cron expression, a list of cron expressions, a `CronSchedule` or a `StepSchedule`. */
export type Schedule = string | readonly string[] | CronSchedule | StepSchedule;

/**
 * Adjusts the time window that the schedule gives a run. Each key overrides the same key in the defaults, and null
 * clears any key except `since`.
 *
 * @example { since: watermark ?? '2024-01-01', lag: '15 minutes' }
 */
export interface WindowOptions {
  /** Replaces the window's end. `'clock'` ends the window at the clock's time, as a manual run needs. */
  readonly until?: Time | 'clock' | null | undefined;
  /** Moves the window's start and end earlier by this duration, such as `'15 minutes'`. */
  readonly lag?: string | null | undefined;
  /** Replaces the window's start. It is usually the watermark that the previous run saved. */
  readonly since?: Time;
  /** Moves only the window's start earlier by this duration, such as `'6 hours'`. */
  readonly lookback?: string | null | undefined;
  /** Rounds the window's start and end down to the start of this period, such as `'DAY'`. */
  readonly align?: string | null | undefined;
}

/** A calendar of working days. Write its dates as `yyyy-MM-dd`. */
export interface Calendar {
  readonly holidays?: readonly string[];
  /** Dates that are working days although they fall on a weekend. */
  readonly workdays?: readonly string[];
  /** The days of the weekend, from 1 for Monday to 7 for Sunday. The default is `[6, 7]`. */
  readonly weekend?: readonly number[];
  /** The first and last years that the calendar covers. The default is the years of its first and last dates. */
  readonly years?: readonly number[];
}

export interface JobNode {
  readonly status?: string;
  readonly output?: string | Rows | null;
  readonly runningData?: string | object | null;
}

export interface Job {
  readonly name?: string;
  readonly projectId?: string;
  readonly eventData?: Value | object;
  /** The time at which the run actually started. The default is the clock's time. */
  readonly startTime?: Time;
  readonly nodes?: Readonly<Record<string, JobNode>>;
}

export interface Loop {
  readonly dataArray: Rows;
  /** The index of the current row of `dataArray`, starting from 0. */
  readonly offset: number;
}

type TransactionalDialect = 'postgres' | 'mysql' | 'sqlite' | 'sqlserver' | 'oracle' | 'ansi';
type WarehouseDialect = 'duckdb' | 'clickhouse' | 'bigquery' | 'snowflake' | 'redshift' | 'doris';
type LakeDialect = 'spark' | 'hive' | 'maxcompute' | 'trino' | 'athena';
export type DialectName = TransactionalDialect | WarehouseDialect | LakeDialect;

/** The kinds of output in which values are checked, so that a value cannot change the structure of the text. */
export type GuardName = 'sql' | 'url' | 'path' | 'shell' | 'xml' | ConfigFormat | 'none';
type ConfigFormat = 'json' | 'yaml' | 'hocon' | 'toml' | 'properties';

/** The options of every call. A job can build this object once and pass it to all of them. */
export interface Options<P = AnyParams> {
  /** An IANA time zone, `UTC`, or an offset such as `+08:00`. It is required if the template uses the time. */
  readonly timeZone?: string | undefined;
  /** The time zone in which Date values are printed, for columns that store no zone. The default is `timeZone`. */
  readonly dataZone?: string | undefined;
  /** The run's planned time. The default is `systemClock`. */
  readonly clock?: Clock<Time> | Time | undefined;
  /** When the job runs, such as `'0 2 * * *'`. It defines `$<window.start>` and `$<window.end>`. */
  readonly schedule?: Schedule | undefined;
  /** Adjusts the run's time window, such as to start from a saved watermark. */
  readonly window?: WindowOptions | undefined;
  /** Whether a backfill returns its oldest or its newest run first. The default is `'oldest'`. */
  readonly order?: 'oldest' | 'newest' | undefined;
  /** The fiscal calendar for units such as `FISCAL_YEAR`, as in `{ startMonth: 4 }`. */
  readonly fiscal?: Fiscal | undefined;
  /** The values of the template's parameters, such as `{ region: 'eu' }` for `${region}`. */
  readonly params?: P | undefined;
  /** Declares the parameters, with their types and defaults. A value in `params` replaces the default. */
  readonly define?: Readonly<Record<string, ParamDefinition>> | undefined;
  /** The text of each file that `$<include>` can read, by its path from the root folder, with no leading `/`. */
  readonly includes?: Readonly<Record<string, string>> | ((path: string) => string | undefined) | undefined;
  /** `'keep'` leaves an unknown macro, such as `${HOME}`, unchanged in the output. The default is `'error'`. */
  readonly onUnknown?: 'error' | 'keep' | undefined;
  /** The delimiters that start a macro, such as `['$<']`. The default is all the delimiters of the flavor. */
  readonly delimiters?: readonly Delimiter[] | undefined;
  /** Your functions that a template can call, by a name such as `shard` or `OBSUtil.isExistOBSPath`. */
  readonly functions?: Readonly<Record<string, HostFunction | Readonly<Record<string, HostFunction>>>> | undefined;
  /** The holidays and weekend that the unit `WORKDAY` uses. The default is Monday to Friday, with no holidays. */
  readonly calendar?: Calendar | undefined;
  /** The scheduler whose macro syntax the template uses. */
  readonly flavor?: FlavorName | undefined;
  /** The database for which `renderSql`, the other SQL calls and `renderConfig` write SQL. */
  readonly dialect?: DialectName | undefined;
  /**
   * The kind of output, which decides which values are safe. By default it is detected from the start of the template.
   */
  readonly guard?: GuardName | undefined;
  /** For `renderConfig`: the guard for the strings under each key or dotted path. */
  readonly guards?: Readonly<Record<string, GuardName>> | undefined;
  /** The values of the built-in object `Job`, as in `#{Job.name}`. */
  readonly job?: Job | undefined;
  /** The rows and the current position of a For Each, for the built-in object `Loop`. */
  readonly loop?: Loop | undefined;
  /** Workspace variables for `Env.get`. The process's environment is never read. */
  readonly env?: Readonly<Record<string, Value | undefined>> | undefined;
  /** Named calendars for functions such as `Job.getCalendarNextWorkday`. */
  readonly calendars?: Readonly<Record<string, Calendar>> | undefined;
}

/** The description of one macro that `explain` returns. */
export interface Explanation {
  /** The macro as written. */
  readonly text: string;
  /** The included file that contains the macro, if any. `span` is then a position in that file. */
  readonly file?: string;
  readonly span: Span;
  /** The text that replaces the macro in the output. */
  readonly value: string;
  /** The macro in words, such as "1 month before 2017-10-16 09:00:00 in Asia/Shanghai, as year and month". */
  readonly meaning: string;
}

export interface MatchOptions<P = AnyParams> extends Options<P> {
  /** The parameters whose values are extracted from the text. Every other parameter must match its given value. */
  readonly capture?: readonly string[] | undefined;
}

/** The period that a matched text represents, from `start` up to but not including `end`. */
export interface Match {
  readonly start: Date;
  readonly end: Date;
  /** The values of the parameters that are listed in `capture`. */
  readonly params: Record<string, string>;
}

/** A template that is parsed once and can be rendered many times. It can also be the value of a parameter. */
export interface Template<P = AnyParams> {
  readonly source: string;
  /** The names of the parameters that the template reads, in order of first use. */
  readonly parameters: readonly string[];
  render(options?: Options<Some<P>>): string;
  explain(options?: Options<Some<P>>): Explanation[];
  /**
   * Returns the period that `text` represents, or null if the template could not have produced it. Shifts such as `-1`
   * are ignored.
   *
   * @example compile('/lake/dt=$<yyyy-mm-dd-1>/', { timeZone: 'UTC' }).match('/lake/dt=2024-03-01/part-0')?.start
   */
  match(text: string, options?: MatchOptions<Some<P>>): Match | null;
}
