// The public calls for plain text.

import { badOption, rethrowAsMacroError } from '../core/errors/index.js';
import { checkSameSyntax } from '../core/options/syntax.js';
import type { Clock, Options, ParamsOf, Time } from '../core/options/types.js';
import type { TemplateNode } from '../core/syntax/nodes.js';
import { Program } from '../core/template/program.js';
import { asText } from '../core/template/program-cache.js';
import { textTarget } from '../guards/target.js';
import { COMPILER, createCallScope, LANGUAGE } from '../language.js';
import { checkOptions, copyOptions } from '../options.js';
import { FLAVORS } from '../vendors/flavors.js';
import { withTemplate } from './call.js';

/**
 * Renders a template as plain text. A value that would break out of a URL, a path, JSON, a script or SQL is refused;
 * to have SQL written, use `renderSql`.
 *
 * @example render('/orders/$<dateformat(yyyy-MM-dd, -1, DAY)>', { timeZone: 'Asia/Shanghai' })
 */
export function render<P extends ParamsOf<P>>(source: string, options?: Options<P>): string {
  return withTemplate(source, options, (checked) =>
    COMPILER.cachedProgram(source, checked, asText(checked.guard)).render(createCallScope(checked)),
  );
}

/**
 * Renders an AST. It is pure: it needs `clock`, and never reads the system's clock or time zone.
 *
 * @example evaluate(parse('$<yyyy>'), { clock: fixedClock('2017-10-16'), timeZone: 'UTC' }) // 2017
 */
export function evaluate(ast: TemplateNode, options: Options & { readonly clock: Clock<Time> | Time }): string {
  return rethrowAsMacroError(ast?.source, () => {
    if (ast?.kind !== 'template' || typeof ast.source !== 'string')
      throw badOption('evaluate takes an AST.', 'Pass what parse returns, or use render for text.');
    checkOptions(options);
    checkSameSyntax(FLAVORS, ast.syntax, options);
    if (options.clock === undefined)
      throw badOption('evaluate needs a clock.', 'Add clock: fixedClock(…), or clock: systemClock.');
    const scope = createCallScope({ ...copyOptions(options), flavor: ast.syntax.flavor ?? undefined });
    const program = new Program(ast, { language: LANGUAGE, target: textTarget(options), includes: options.includes });
    return program.render(scope);
  });
}
