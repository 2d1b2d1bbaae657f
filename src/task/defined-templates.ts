// Templates among a task's parameters. One that was given no flavor takes that of each render, so that one macro never
// gives two dates.

import { cachedProgram } from '../api/programs.js';
import { TextTemplate } from '../api/text.js';
import { AS_SQL, asText, sqlTarget, textTarget } from '../guards/target.js';
import { NO_OPTIONS, syntaxOf } from '../run/options.js';
import type { Result } from '../run/result.js';
import { AS_PARAMETER, type Scope } from '../run/scope.js';
import type { Options } from '../run/types.js';
import { readProgram } from '../template/program.js';

export class DefinedTemplate extends TextTemplate {
  private readonly syntax: Options;

  constructor(
    source: string,
    { flavor, delimiters, onUnknown, dialect = 'postgres' }: Options,
    private readonly isSql: boolean,
  ) {
    const syntax = { flavor, delimiters, onUnknown };
    // Any dialect will do to find its macros and their faults.
    const target = isSql ? sqlTarget(dialect) : textTarget({});
    super(readProgram(source, { ...syntaxOf(syntax), refusesStrays: false }, target), NO_OPTIONS);
    this.syntax = syntax;
  }

  override [AS_PARAMETER](scope: Scope): Result {
    const { source, syntax } = this;
    const options = { ...syntax, flavor: syntax.flavor ?? scope.option('flavor') };
    if (!this.isSql) return cachedProgram(source, options, asText()).result(scope);
    return cachedProgram(source, { ...options, dialect: scope.option('dialect') }, AS_SQL).fragment(scope);
  }
}
