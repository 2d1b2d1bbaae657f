import { explainMacro, renderForExplain } from '../analysis/explain.js';
import { listInputs } from '../analysis/inputs.js';
import { Matcher } from '../analysis/match.js';
import { badOption, rethrowAsMacroError, toMacroError } from '../core/errors/index.js';
import type { Result } from '../core/evaluate/result.js';
import type { Definitions, ParameterTemplate, Scope } from '../core/evaluate/scope.js';
import { copyAndFreezeCalendar } from '../core/options/calendar.js';
import { NO_OPTIONS } from '../core/options/check.js';
import { changedOptionFault, checkSameSyntax } from '../core/options/syntax.js';
import type {
  AnyParams,
  Explanation,
  Match,
  MatchOptions,
  Options,
  ParamsOf,
  Some,
  Template,
} from '../core/options/types.js';
import type { Program } from '../core/template/program.js';
import { asText } from '../core/template/program-cache.js';
import { AS_PARAMETER, copyOf, isSameData, wrongKind } from '../core/values/index.js';
import { compileProgram, createCallScope, definitionsOf } from '../language.js';
import { checkOptions, copyOptions } from '../options.js';
import { createScope } from '../schedules/run-scope.js';
import { FLAVORS } from '../vendors/flavors.js';
import { withTemplate } from './call.js';

export const renderProgram = (program: Program, scope: Scope) => program.render(scope);

/**
 * Copies the options, so that later changes by the caller have no effect. `functions`, `job` and `loop` are shared, and
 * not copied. The calendar's lists are frozen, so that a render need not compare them with the cached calendar item by
 * item.
 */
function snapshotOf(given: Options): Options {
  const { functions, job, loop, calendar, params, ...rest } = copyOptions(given);
  const copied = copyOf({ ...rest, params: params && { ...params } });
  return { ...copied, functions, job, loop, calendar: calendar && copyAndFreezeCalendar(calendar) };
}

/** Compiled text, and the base of compiled SQL: a program, and the default options of each call. */
export class Compiled implements Template, ParameterTemplate {
  /** This is set in the constructor, because bundlers cannot drop an unused class that has a computed key. */
  declare readonly [AS_PARAMETER]: (scope: Scope) => Result;
  readonly source: string;
  readonly defaults: Options;
  protected readonly definitions: Definitions | undefined;
  /** The latest matcher, with a copy of the options that it was built for. */
  private matching: { readonly options: MatchOptions; readonly matcher: Matcher } | undefined;
  private names: readonly string[] | undefined;

  /** @param fixed The option that chose the program's target, and that a call therefore cannot change. */
  constructor(
    readonly program: Program,
    defaults: Options,
    private readonly fixed: 'guard' | 'dialect' = 'guard',
  ) {
    this.source = program.source;
    this.defaults = defaults === NO_OPTIONS ? defaults : snapshotOf(defaults);
    this.definitions = definitionsOf(this.defaults);
    Object.defineProperty(this, AS_PARAMETER, { value: this.asParameter });
  }

  /** Returns the value of this template when it is a parameter of another template. */
  protected asParameter(scope: Scope): Result {
    return this.program.result(scope.withDefaults(this.defaults, this.definitions));
  }

  createScope(options: Options): Scope {
    return createCallScope(options);
  }

  get parameters(): readonly string[] {
    const listNames = () => listInputs(this.program, this.defaults).map(({ name }) => name);
    this.names ??= rethrowAsMacroError(this.source, listNames);
    return this.names;
  }

  render(options?: Options): string {
    return this.call(renderProgram, options);
  }

  explain(options?: Options): Explanation[] {
    return this.call((program, scope) => renderForExplain(program, scope).map(explainMacro), options);
  }

  match(text: string, options: MatchOptions = NO_OPTIONS): Match | null {
    return rethrowAsMacroError(this.source, () => {
      if (typeof text !== 'string') throw wrongKind('text', text, 'Give the path as a string.');
      if (!this.matching || !isSameData(this.matching.options, options)) {
        const { capture = [], ...rest } = copyOptions(options);
        if (!Array.isArray(capture) || !capture.every((name) => typeof name === 'string'))
          throw badOption('capture must be a list of names.', "Give it as in capture: ['table'].");
        const matcher = this.call((program) => new Matcher(program, rest, this.defaults, [...new Set(capture)]), rest);
        this.matching = { options: copyOf(options), matcher };
      }
      return this.matching.matcher.match(text);
    });
  }

  protected call<Outcome>(run: (program: Program, scope: Scope) => Outcome, options = NO_OPTIONS): Outcome {
    try {
      checkOptions(options);
      checkSameSyntax(FLAVORS, this.program.syntax, options);
      const given = options[this.fixed];
      if (given !== undefined && given !== this.defaults[this.fixed]) throw changedOptionFault(this.fixed);
      const definitions = options.define ? definitionsOf(options, this.defaults) : this.definitions;
      return run(this.program, createScope(options, this.defaults, 'real', definitions));
    } catch (thrown) {
      throw toMacroError(thrown, this.source);
    }
  }
}

/**
 * Parses and prepares a template once. `options` are the defaults of each call, and `params` merge by name. With the
 * parameters' type, as in `compile<{ region: string }>(…)`, a misspelt parameter is a type error.
 *
 * @example compile('/$<region>/$<yyyymmdd>', { timeZone: 'UTC' }).render({ params: { region: 'eu' } })
 */
export function compile<P extends ParamsOf<P> = AnyParams>(
  source: string,
  options?: Options<Some<NoInfer<P>>>,
): Template<P> {
  const create = (given: Options) => new Compiled(compileProgram(source, given, asText(given.guard)), given);
  return withTemplate(source, options, create);
}
