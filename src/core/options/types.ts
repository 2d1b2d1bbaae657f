// The public shapes of options, values and templates.

import type { Span } from '../errors/index.js';
import type { Delimiter, FlavorName } from '../syntax/nodes.js';
import type { Fiscal } from '../time/fiscal.js';
import type { Identifier, RawSql, Rows } from '../values/index.js';

/** A Date, epoch milliseconds, or ISO 8601 text. Text without an offset is wall time in `timeZone`. */
export type Time = Date | number | string;

/** Gives the run's planned time. A render reads it at most once. */
export type Clock = () => Time;

/** What a parameter can hold and a macro can give. An object's own keys can be read in `#{…}`. */
export type Value =
  | string
  | number
  | bigint
  | boolean
  | null
  | Date
  | Identifier
  | RawSql
  | readonly Value[]
  | { readonly [key: string]: unknown };

export type Params = Readonly<Record<string, Value | Template | undefined>>;

/** Parameters of any type, an interface included. */
export type AnyParams = Params | (object & { readonly [Symbol.iterator]?: never });

/** Any of the parameters `P`, since the rest may be given in another call. */
export type Some<P> = AnyParams extends P ? P : Partial<P>;

type NoValue =
  HostFunction | symbol | PromiseLike<unknown> | ReadonlyMap<unknown, unknown> | ReadonlySet<unknown> | RegExp;

/** What `P` must extend, so that each of its members works as a parameter. */
export type ParamsOf<P> = object & { readonly [Name in keyof P]: Exclude<P[Name], NoValue> };

export type ParamType = 'date' | 'text' | 'number' | 'boolean' | 'expression' | 'sql' | 'identifier';

type Scalar = string | number | bigint | boolean;

/**
 * What a parameter is, and what it may be.
 *
 * @example { type: 'text', oneOf: ['id', 'total'], value: 'id' }
 */
export interface ParamRules {
  /** A given value is checked and converted. Without it, `value` is a date, and a parameter that has none is text. */
  readonly type?: ParamType;
  /** The default. Without one, the parameter is required. */
  readonly value?: Scalar | readonly Scalar[];
  /** It is an array, or text with commas. */
  readonly list?: boolean;
  /** The values that pass. */
  readonly oneOf?: readonly Scalar[];
  /** With no value, it is null. */
  readonly optional?: boolean;
  /** Only a render shows it. The default is what its name suggests. */
  readonly secret?: boolean;
  /** For people. */
  readonly description?: string;
}

/** Text alone is a date, such as `'yyyy-mm-dd-1'`. */
export type ParamDefinition = string | ParamRules;

export type HostFunction = (...args: never[]) => unknown;

/** One step from a start, such as `{ every: '1 month', from: '2024-01-31' }`. */
export interface StepSchedule {
  readonly every: string;
  readonly from: Time;
}

export type Scheduler = 'unix' | 'kubernetes' | 'quartz' | 'airflow';

/** Such as `{ cron: '30 2 * * *', onWorkdays: true }`. */
export interface CronSchedule {
  /** A list fires at each of its expressions' times, once. */
  readonly cron: string | readonly string[];
  /** Only on the calendar's working days, or on these of each month, such as `[3, -1]`. */
  readonly onWorkdays?: boolean | readonly number[] | undefined;
  /** Whose rule holds at a clock change. The default is `'quartz'` for six or seven fields with a `?`, and else `'unix'`. */
  readonly scheduler?: Scheduler | undefined;
}

/** A cron expression, a list of them, or one of the longer forms. */
export type Schedule = string | readonly string[] | CronSchedule | StepSchedule;

/**
 * How a run's window departs from its schedule's. The keys merge one by one, and null clears any but `since`.
 *
 * @example { since: mark ?? '2024-01-01', lag: '15 minutes' }
 */
export interface WindowOptions {
  /** The end, or `'clock'` for a manual run. */
  readonly until?: Time | 'clock' | null | undefined;
  /** Both bounds are that much earlier, as in `'15 minutes'`. */
  readonly lag?: string | null | undefined;
  /** The stored mark, which replaces the start. */
  readonly since?: Time | undefined;
  /** The start moves back by this shift, as in `'6 hours'`. */
  readonly lookback?: string | null | undefined;
  /** The bounds go to the start of this period, as in `'DAY'`. */
  readonly align?: string | null | undefined;
}

/** Which days are worked. Dates are `yyyy-MM-dd`. */
export interface Calendar {
  readonly holidays?: readonly string[];
  /** Make-up days: worked although they fall on a weekend. */
  readonly workdays?: readonly string[];
  /** ISO day numbers, where Monday is 1. The default is `[6, 7]`. */
  readonly weekend?: readonly number[];
  /** The first and the last year that it knows. The default is those of its first and its last date. */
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
  /** When the run really started. The default is the clock. */
  readonly startTime?: Time;
  readonly nodes?: Readonly<Record<string, JobNode>>;
}

export interface Loop {
  readonly dataArray: Rows;
  /** From 0. */
  readonly offset: number;
}

type TransactionalDialect = 'postgres' | 'mysql' | 'sqlite' | 'sqlserver' | 'oracle' | 'ansi';
type WarehouseDialect = 'duckdb' | 'clickhouse' | 'bigquery' | 'snowflake' | 'redshift' | 'doris';
type LakeDialect = 'spark' | 'hive' | 'maxcompute' | 'trino' | 'athena';
export type DialectName = TransactionalDialect | WarehouseDialect | LakeDialect;

/** The kinds of plain text that are guarded. */
export type GuardName = 'sql' | 'url' | 'path' | 'shell' | 'xml' | ConfigFormat | 'none';
type ConfigFormat = 'json' | 'yaml' | 'hocon' | 'toml' | 'properties';

/** One flat object, so that a job builds it once and passes it everywhere. */
export interface Options<P = AnyParams> {
  /** An IANA name, `UTC`, or an offset such as `+08:00`. A template that reads the time needs it. */
  readonly timeZone?: string | undefined;
  /** The zone in which a Date is written, for a column that has none. The default is `timeZone`. */
  readonly dataZone?: string | undefined;
  /** The run's planned time. The default is `systemClock`. */
  readonly clock?: Clock | Time | undefined;
  /** When the job runs. It gives `$<window.start>` and `$<window.end>`. */
  readonly schedule?: Schedule | undefined;
  readonly window?: WindowOptions | undefined;
  /** Which runs a backfill gives first. The default is `'oldest'`. */
  readonly order?: 'oldest' | 'newest' | undefined;
  /** The calendar of `FISCAL_YEAR` and its like. */
  readonly fiscal?: Fiscal | undefined;
  readonly params?: P | undefined;
  /** The job's parameters: their defaults, which `params` replace, and their rules. */
  readonly define?: Readonly<Record<string, ParamDefinition>> | undefined;
  /** The text of each file that `$<include>` may name, by its path from the root, with no leading `/`. */
  readonly includes?: Readonly<Record<string, string>> | ((path: string) => string | undefined) | undefined;
  /** `'keep'` leaves as written what is not ours, such as `${HOME}`. The default is `'error'`. */
  readonly onUnknown?: 'error' | 'keep' | undefined;
  /** Which openers count. The default is all of the flavor's. */
  readonly delimiters?: readonly Delimiter[] | undefined;
  /** The host's own functions, by a name such as `shard` or `OBSUtil.isExistOBSPath`. */
  readonly functions?: Readonly<Record<string, HostFunction | Readonly<Record<string, HostFunction>>>> | undefined;
  /** The calendar of `WORKDAY`. */
  readonly calendar?: Calendar | undefined;
  /** The scheduler that the template was written for. */
  readonly flavor?: FlavorName | undefined;
  /** The database that the SQL calls, and `renderConfig`, write SQL for. */
  readonly dialect?: DialectName | undefined;
  /** The kind of text that a template is. The default is what its own start shows. */
  readonly guard?: GuardName | undefined;
  /** For `renderConfig`: the kind of the strings under a key or a dotted path. */
  readonly guards?: Readonly<Record<string, GuardName>> | undefined;
  readonly job?: Job | undefined;
  readonly loop?: Loop | undefined;
  /** Workspace variables for `Env.get`. The process's environment is never read. */
  readonly env?: Readonly<Record<string, Value | undefined>> | undefined;
  /** Calendars by name, for `Job.getCalendarNextWorkday` and its like. */
  readonly calendars?: Readonly<Record<string, Calendar>> | undefined;
}

/** One macro, as `explain` tells of it. */
export interface Explanation {
  /** The macro as written. */
  readonly text: string;
  /** The included file that it is in, if any. `span` is then in that file. */
  readonly file?: string;
  readonly span: Span;
  /** The text that takes its place. */
  readonly value: string;
  /** Such as "1 month before 2017-10-16 09:00:00 in Asia/Shanghai, as year and month". */
  readonly meaning: string;
}

export interface MatchOptions<P = AnyParams> extends Options<P> {
  /** The parameters to read from the text. Any other must match its value. */
  readonly capture?: readonly string[] | undefined;
}

/** The period that a text names: from `start`, up to but not including `end`. */
export interface Match {
  readonly start: Date;
  readonly end: Date;
  /** Those that were captured. */
  readonly params: Record<string, string>;
}

/** A template that is parsed and prepared once. It can be the value of a parameter. */
export interface Template<P = AnyParams> {
  readonly source: string;
  /** The names that it reads from `params`, in order of first use. */
  readonly parameters: readonly string[];
  render(options?: Options<Some<P>>): string;
  explain(options?: Options<Some<P>>): Explanation[];
  /**
   * The period that a text of this template names, or null. Shifts play no part.
   *
   * @example compile('/lake/dt=$<yyyy-mm-dd-1>/', { timeZone: 'UTC' }).match('/lake/dt=2024-03-01/part-0')?.start
   */
  match(text: string, options?: MatchOptions<Some<P>>): Match | null;
}
