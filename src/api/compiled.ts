import { explainedHoles, explanationOf } from '../analysis/explain.js';
import { inputsOf } from '../analysis/inputs.js';
import { Matcher } from '../analysis/match.js';
import { badOption, guarded, toMacroError } from '../errors/index.js';
import { definitionsOf } from '../prepare/definitions.js';
import { frozenCalendar } from '../run/calendar.js';
import { AS_PARAMETER } from '../run/members.js';
import { checkOptions, checkSameSyntax, copyOptions, fixedOption, NO_OPTIONS } from '../run/options.js';
import type { Result } from '../run/result.js';
import { type Definitions, type ParameterTemplate, Scope } from '../run/scope.js';
import type { Explanation, Match, MatchOptions, Options } from '../run/types.js';
import type { Program } from '../template/program.js';
import { copyOf, isSameData, wrongKind } from '../values/index.js';

const renderProgram = (program: Program, scope: Scope) => program.render(scope);

/** What no later change to the caller's objects reaches. A frozen calendar also spares each render reading it through. */
function snapshotOf(given: Options): Options {
  const { functions, job, loop, calendar, params, ...rest } = copyOptions(given);
  const copied = copyOf({ ...rest, params: params && { ...params } });
  return { ...copied, functions, job, loop, calendar: calendar && frozenCalendar(calendar) };
}

/** What compiled text and compiled SQL have in common: a program, and the options that each call starts from. */
export abstract class Compiled implements ParameterTemplate {
  /** It is set in the constructor, since bundlers keep a class with a computed key even where nothing uses it. */
  declare readonly [AS_PARAMETER]: (scope: Scope) => Result;
  readonly source: string;
  readonly defaults: Options;
  protected readonly definitions: Definitions | undefined;
  /** The last matcher, with a copy of the options that it was made for. */
  private matching: { readonly options: MatchOptions; readonly matcher: Matcher } | undefined;
  private names: readonly string[] | undefined;

  /** @param fixed The option that chose its target. */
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

  /** Its value where it is a parameter of another template. */
  protected abstract asParameter(scope: Scope): Result;

  get parameters(): readonly string[] {
    this.names ??= guarded(this.source, () => inputsOf(this.program, this.defaults).map(({ name }) => name));
    return this.names;
  }

  render(options?: Options): string {
    return this.call(renderProgram, options);
  }

  explain(options?: Options): Explanation[] {
    return this.call((program, scope) => explainedHoles(program, scope).map(explanationOf), options);
  }

  match(text: string, options: MatchOptions = NO_OPTIONS): Match | null {
    try {
      if (typeof text !== 'string') throw wrongKind('text', text, 'Give the path as a string.');
      if (!this.matching || !isSameData(this.matching.options, options)) {
        const { capture = [], ...rest } = copyOptions(options);
        if (!Array.isArray(capture) || !capture.every((name) => typeof name === 'string'))
          throw badOption('capture must be a list of names.', "Give it as in capture: ['table'].");
        const matcher = this.call((program) => Matcher.of(program, rest, this.defaults, [...new Set(capture)]), rest);
        this.matching = { options: copyOf(options), matcher };
      }
      return this.matching.matcher.match(text);
    } catch (thrown) {
      throw toMacroError(thrown, this.source);
    }
  }

  protected call<Outcome>(run: (program: Program, scope: Scope) => Outcome, options = NO_OPTIONS): Outcome {
    try {
      checkOptions(options);
      checkSameSyntax(this.program.syntax, options);
      const given = options[this.fixed];
      if (given !== undefined && given !== this.defaults[this.fixed]) throw fixedOption(this.fixed);
      const definitions = options.define ? definitionsOf(options, this.defaults) : this.definitions;
      return run(this.program, new Scope(options, this.defaults, 'real', definitions));
    } catch (thrown) {
      throw toMacroError(thrown, this.source);
    }
  }
}
