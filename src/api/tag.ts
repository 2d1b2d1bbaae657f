// The `sql` tag.

import { badOption, toMacroError } from '../core/errors/index.js';
import type { TemplateReadOptions } from '../core/template/program-cache.js';
import { copyOf } from '../core/values/index.js';
import { CallSite } from '../tag/call-site.js';
import { Query } from '../tag/query.js';

/** SQL with interpolated values, which `renderSql`, `bindSql`, `compileSql`, `check` and `simulate` take as their source. */
export interface SqlQuery {
  /** The template, with `${…}` in place of each value. */
  readonly source: string;
  /** Throws, because a query has no text until it is rendered for a dialect. */
  toString(): never;
}

const sites = new WeakMap<TemplateStringsArray, CallSite>();

function siteOf(strings: TemplateStringsArray): CallSite {
  if (!Array.isArray(strings?.raw) || !Object.isFrozen(strings)) {
    const hint =
      'Write it as sql`select …`, without parentheses. For SQL that is in a string, call bindSql(text, options).';
    throw toMacroError(badOption('sql is a tag, and cannot be called.', hint));
  }
  const site = new CallSite(strings);
  sites.set(strings, site);
  return site;
}

/** Copies an array, so that a later change does not reach the query. */
const keep = (value: unknown) => (Array.isArray(value) ? copyOf(value) : value);

/**
 * Tags SQL in backticks. Each interpolated value is written as data, for the place where it stands.
 *
 * @example bindSql(sql`select * from t where dt = '$<yyyy-mm-dd-1>' and buyer = ${who}`, job)
 */
export function sql(strings: TemplateStringsArray, ...values: unknown[]): SqlQuery {
  return new Query(sites.get(strings) ?? siteOf(strings), values.map(keep));
}

/**
 * Joins values and queries, and leaves out empty queries. The default separator is a comma.
 *
 * @example sql`select * from t where ${sql.join(conditions, sql` and `)}`
 */
sql.join = (items: readonly unknown[], separator?: SqlQuery): SqlQuery => {
  if (Array.isArray(items) && (separator === undefined || separator instanceof Query))
    return new Query(undefined, items.map(keep), separator?.toSeparator() ?? ', ');
  const hint = 'Write it as in sql.join(conditions, sql` and `).';
  throw toMacroError(badOption('sql.join takes an array, and a tagged query as its separator.', hint));
};

/**
 * Returns `source` if it is a tagged query, and otherwise undefined. The result of `sql.join` has no template text, so
 * it is first wrapped in a query.
 */
export function asQuery(source: unknown): Query | undefined {
  if (!(source instanceof Query)) return undefined;
  return source.join === undefined ? source : (sql`${source}` as Query);
}

/** Returns the text of a template and, for a tagged query, the options that read it with its values. */
export function readSource(source: string | SqlQuery): { source: string; readOptions?: TemplateReadOptions } {
  return asQuery(source) ?? { source: source as string };
}
