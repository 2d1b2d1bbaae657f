// The public calls for plain text.

import { badOption, guarded } from '../errors/index.js';
import { asText, textTarget } from '../guards/target.js';
import { scopeOf } from '../prepare/definitions.js';
import { cachedProgram, compileProgram } from '../prepare/programs.js';
import { checkOptions, checkSameSyntax, copyOptions, syntaxOf } from '../run/options.js';
import type { Result } from '../run/result.js';
import type { Scope } from '../run/scope.js';
import type { AnyParams, Clock, Options, ParamsOf, Some, Template, Time } from '../run/types.js';
import type { TemplateNode } from '../syntax/nodes.js';
import { parseText } from '../syntax/scanner.js';
import { Program } from '../template/program.js';
import { withTemplate } from './call.js';
import { Compiled } from './compiled.js';

class TextTemplate extends Compiled implements Template {
  protected asParameter(scope: Scope): Result {
    return this.program.result(scope.withDefaults(this.defaults, this.definitions));
  }
}

const renderOnce = (source: string, options: Options) =>
  cachedProgram(source, options, asText(options.guard)).render(scopeOf(options));

/**
 * Renders a template as plain text. A value that would break out of a URL, a path, JSON, a script or SQL is refused;
 * to have SQL written, use `renderSql`.
 *
 * @example render('/orders/$<dateformat(yyyy-MM-dd, -1, DAY)>', { timeZone: 'Asia/Shanghai' })
 */
export function render<P extends ParamsOf<P>>(source: string, options?: Options<P>): string {
  return withTemplate(source, options, renderOnce);
}

/**
 * Parses and prepares a template once. `options` are the defaults of each call, and `params` merge by name. With the
 * parameters' type, as in `compile<{ region: string }>(…)`, a misspelt one does not compile.
 *
 * @example compile('/$<region>/$<yyyymmdd>', { timeZone: 'UTC' }).render({ params: { region: 'eu' } })
 */
export function compile<P extends ParamsOf<P> = AnyParams>(
  source: string,
  options?: Options<Some<NoInfer<P>>>,
): Template<P> {
  return withTemplate(
    source,
    options,
    (_, checked) => new TextTemplate(compileProgram(source, checked, asText(checked.guard)), checked),
  );
}

/**
 * The template's AST: readonly, JSON-safe nodes in a union on `kind`, each with its span.
 *
 * @example parse('dt=$<yyyymmdd-1>').parts.map((part) => part.kind) // ['text', 'macro']
 */
export function parse(source: string, options?: Options): TemplateNode {
  return withTemplate(source, options, (_, checked) =>
    parseText(source, syntaxOf(checked), (reader) => textTarget(checked).findMacros(reader, source)),
  );
}

/**
 * Renders an AST. It is pure: it needs `clock`, and never reads the host's clock or zone.
 *
 * @example evaluate(parse('$<yyyy>'), { clock: fixedClock('2017-10-16'), timeZone: 'UTC' }) // 2017
 */
export function evaluate(ast: TemplateNode, options: Options & { readonly clock: Clock | Time }): string {
  return guarded(ast?.source, () => {
    if (ast?.kind !== 'template' || typeof ast.source !== 'string') {
      throw badOption('evaluate takes an AST.', 'Pass what parse returns, or use render for text.');
    }
    checkOptions(options);
    checkSameSyntax(ast.syntax, options);
    if (options.clock === undefined) {
      throw badOption('evaluate needs a clock.', 'Add clock: fixedClock(…), or clock: systemClock.');
    }
    const scope = scopeOf({ ...copyOptions(options), flavor: ast.syntax.flavor ?? undefined });
    return new Program(ast, { target: textTarget(options), includes: options.includes }).render(scope);
  });
}
