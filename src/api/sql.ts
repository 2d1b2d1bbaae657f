// The public calls for SQL.

import type { Result } from '../core/evaluate/result.js';
import type { Scope } from '../core/evaluate/scope.js';
import type { AnyParams, DialectName, Options, ParamsOf, Some, Template } from '../core/options/types.js';
import { includedText } from '../core/template/includes.js';
import type { Program } from '../core/template/program.js';
import { AS_SQL } from '../core/template/program-cache.js';
import { cachedProgram, compileProgram, createCallScope } from '../language.js';
import { writeSqlParts, writeWithPlaceholders } from '../sql/bind.js';
import { withTemplate } from './call.js';
import { Compiled } from './compiled.js';

export interface SqlOptions<P = AnyParams> extends Options<P> {
  readonly dialect: DialectName;
}

/** A statement with placeholders, ready for the dialect's usual Node driver. */
export interface BoundSql {
  text: string;
  values: string[];
}

/** A statement in the form that a JavaScript tagged template function receives. */
export interface SqlParts {
  strings: TemplateStringsArray;
  values: string[];
}

/** A SQL template that is parsed and prepared once. As the value of a parameter, it is a fragment. */
export interface SqlTemplate<P = AnyParams> extends Template<P> {
  bind(options?: Options<Some<P>>): BoundSql;
  /** Returns the text and the values separately, for a SQL builder such as Kysely or Knex. */
  parts(options?: Options<Some<P>>): SqlParts;
}

function runParts(program: Program, scope: Scope): SqlParts {
  const { pieces, values } = writeSqlParts(program.draft(scope));
  return {
    strings: Object.defineProperty(pieces, 'raw', { value: pieces }) as string[] & TemplateStringsArray,
    values,
  };
}

const runBound = (program: Program, scope: Scope): BoundSql => writeWithPlaceholders(program.draft(scope));
const programOf = (source: string, options: Options) => cachedProgram(source, options, AS_SQL);
const renderOnce = (source: string, options: Options) => programOf(source, options).render(createCallScope(options));
const bindOnce = (source: string, options: Options) => runBound(programOf(source, options), createCallScope(options));

class CompiledSql extends Compiled implements SqlTemplate {
  protected asParameter(outer: Scope): Result {
    const scope = outer.withDefaults(this.defaults, this.definitions);
    const dialect = scope.option('dialect');
    if (dialect === this.defaults.dialect) return this.program.fragment(scope);
    const includes = (path: string) =>
      this.program.included?.get(path)?.text ?? includedText(this.defaults.includes, path);
    return programOf(this.source, { ...this.defaults, dialect, includes }).fragment(scope);
  }

  bind(options?: Options): BoundSql {
    return this.call(runBound, options);
  }

  parts(options?: Options): SqlParts {
    return this.call(runParts, options);
  }
}

const compileOnce = (source: string, options: Options) =>
  new CompiledSql(compileProgram(source, options, AS_SQL), options, 'dialect');

/**
 * Renders SQL. Each value is written for the place where its macro stands, so that it cannot change the statement.
 *
 * @example renderSql("where buyer = '$<who>'", { dialect: 'postgres', params: { who: "O'Neil" } })
 */
export function renderSql<P extends ParamsOf<P>>(source: string, options: SqlOptions<P>): string {
  return withTemplate(source, options, renderOnce);
}

/**
 * Like `renderSql`, but passes text as bound values where the database takes a placeholder.
 *
 * @example await client.query(bindSql("select * from t where k = '$<k>'", { dialect: 'postgres', params }))
 */
export function bindSql<P extends ParamsOf<P>>(source: string, options: SqlOptions<P>): BoundSql {
  return withTemplate(source, options, bindOnce);
}

/**
 * Parses and prepares a SQL template once. `options` are the defaults of each call, and `params` merge by name.
 *
 * @example compileSql('delete from t where id in ($<ids>)', { dialect: 'mysql' }).render({ params: { ids: [1, 2] } })
 */
export function compileSql<P extends ParamsOf<P> = AnyParams>(
  source: string,
  options: SqlOptions<Some<NoInfer<P>>>,
): SqlTemplate<P> {
  return withTemplate(source, options, compileOnce);
}
