import { badOption, quote, toFault, toMacroError } from '../core/errors/index.js';
import type { Result } from '../core/evaluate/result.js';
import type { Scope } from '../core/evaluate/scope.js';
import { NO_OPTIONS } from '../core/options/check.js';
import type { Options, ParamDefinition, Template, Value } from '../core/options/types.js';
import { isProgramTemplate, type ProgramTemplate } from '../core/template/program.js';
import { AS_PARAMETER, type Identifier, isTable } from '../core/values/index.js';
import { COMPILER } from '../language.js';
import { DefinedParameter, normalizeDefinition } from '../parameters/definition.js';
import { withTemplate } from './call.js';
import { Compiled } from './compiled.js';

export type DefinedParam = string | number | bigint | boolean | null | Template | Identifier | readonly Value[];

/** A parameter's default that is a template. The caller can also render it directly. */
class DefinedTemplate extends Compiled {
  constructor(private readonly template: ProgramTemplate) {
    super(template.program, NO_OPTIONS);
  }

  protected override asParameter(scope: Scope): Result {
    return this.template[AS_PARAMETER](scope);
  }
}

function defaultOf(name: string, definition: unknown, options: Options): unknown {
  let source = '';
  try {
    const rules = normalizeDefinition(definition);
    if (/^(expression|sql)$/i.test(rules.type ?? '')) source = String(rules.value);
    const { value = rules.optional ? null : undefined } = new DefinedParameter(name, rules, options, COMPILER);
    if (value === undefined)
      throw badOption(
        'The definition has no value.',
        'Give it a value. For a required parameter, use the option define.',
      );
    return isProgramTemplate(value) ? new DefinedTemplate(value) : value;
  } catch (thrown) {
    throw toMacroError(toFault(thrown).within(`the parameter ${quote(name)}`), source);
  }
}

/**
 * Checks a task's parameters and returns their defaults as an ordinary `params` object, without their rules. `options`
 * supply the syntax, such as `flavor`, for parameters of type `expression` and `sql`.
 *
 * @example defineParams({ month: 'yyyy-mm-1', batch: { type: 'number', value: '500' } })
 */
export function defineParams<Name extends string>(
  definitions: Readonly<Record<Name, ParamDefinition>>,
  options: Options = NO_OPTIONS,
): Record<Name, DefinedParam> {
  return withTemplate('', options, () => {
    if (!isTable(definitions))
      throw badOption('The definitions must be an object.', "Give them as in { month: 'yyyy-mm-1' }.");
    const entries = Object.entries(definitions).map(([name, each]) => [name, defaultOf(name, each, options)]);
    return Object.fromEntries(entries);
  });
}
