// The public calls for SQL.

import type { Result } from '../core/evaluate/result.js';
import type { Scope } from '../core/evaluate/scope.js';
import type { AnyParams, DialectName, Options, ParamsOf, Some, Template } from '../core/options/types.js';
import { includedText } from '../core/template/includes.js';
import type { Program } from '../core/template/program.js';
import { AS_SQL, type TemplateReadOptions } from '../core/template/program-cache.js';
import { cachedProgram, compileProgram, createCallScope } from '../language.js';
import { writeSqlParts, writeWithPlaceholders } from '../sql/bind.js';
import { withTemplate } from './call.js';
import { Compiled, renderProgram } from './compiled.js';
import { asQuery, readSource, type SqlQuery } from './tag.js';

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
  const strings = Object.defineProperty(pieces, 'raw', { value: pieces }) as string[] & TemplateStringsArray;
  return { strings, values };
}

const runBound = (program: Program, scope: Scope): BoundSql => writeWithPlaceholders(program.draft(scope));

/** Runs one call on the cached program of a source. */
function runOnce<Outcome>(source: string | SqlQuery, given: Options, run: (program: Program, scope: Scope) => Outcome) {
  const query = asQuery(source);
  return withTemplate(query?.source ?? (source as string), given, (options) =>
    query
      ? query.withValues(() => run(query.programFor(options), createCallScope(options)))
      : run(cachedProgram(source as string, options, AS_SQL), createCallScope(options)),
  );
}

class CompiledSql extends Compiled implements SqlTemplate {
  constructor(
    source: string,
    options: Options,
    private readonly readOptions: TemplateReadOptions,
  ) {
    super(compileProgram(source, options, readOptions), options, 'dialect');
  }

  protected override asParameter(outer: Scope): Result {
    const scope = outer.withDefaults(this.defaults, this.definitions);
    const dialect = scope.option('dialect');
    if (dialect === this.defaults.dialect) return this.program.fragment(scope);
    const includes = (path: string) =>
      this.program.included?.get(path)?.text ?? includedText(this.defaults.includes, path);
    // A query's program holds its values, which must not stay in the shared cache.
    const compile = this.readOptions === AS_SQL ? cachedProgram : compileProgram;
    return compile(this.source, { ...this.defaults, dialect, includes }, this.readOptions).fragment(scope);
  }

  bind(options?: Options): BoundSql {
    return this.call(runBound, options);
  }

  parts(options?: Options): SqlParts {
    return this.call(runParts, options);
  }
}

/**
 * Renders SQL. Each value is written for the place where its macro stands, so that it cannot change the statement.
 *
 * @example renderSql("where buyer = '$<who>'", { dialect: 'postgres', params: { who: "O'Neil" } })
 */
export function renderSql<P extends ParamsOf<P>>(source: string | SqlQuery, options: SqlOptions<P>): string {
  return runOnce(source, options, renderProgram);
}

/**
 * Like `renderSql`, but passes text as bound values where the database takes a placeholder.
 *
 * @example await client.query(bindSql("select * from t where k = '$<k>'", { dialect: 'postgres', params }))
 */
export function bindSql<P extends ParamsOf<P>>(source: string | SqlQuery, options: SqlOptions<P>): BoundSql {
  return runOnce(source, options, runBound);
}

/**
 * Parses and prepares a SQL template once. `options` are the defaults of each call, and `params` merge by name.
 *
 * @example compileSql('delete from t where id in ($<ids>)', { dialect: 'mysql' }).render({ params: { ids: [1, 2] } })
 */
export function compileSql<P extends ParamsOf<P> = AnyParams>(
  source: string | SqlQuery,
  options: SqlOptions<Some<NoInfer<P>>>,
): SqlTemplate<P> {
  const { source: text, readOptions = AS_SQL } = readSource(source);
  return withTemplate(text, options, (checked) => new CompiledSql(text, checked, readOptions));
}
