// The types that the grammar rules share. Rules call each other through `Parser`, which avoids import cycles.

import type { Regex } from '../util/regex.js';
import type { Delimiter, Expression, FlavorName, Step, TimeNode } from './nodes.js';
import type { Tokenizer } from './tokenizer.js';

export interface Parser {
  readonly tokens: Tokenizer;
  readonly flavor: Flavor;
  /** The form of the macro that is being parsed. */
  readonly form: Form;
  /** Parses a nested macro that opens at the current offset, and returns its body. Only a tag may contain `#{…}`. */
  innerMacro(isInTag?: boolean): Expression | undefined;
  /** Returns true if `text` would have a whole macro in it, if it were a template. */
  holdsMacro(text: string): boolean;
  /** Returns `body` inside the delimiters of the macro that is being parsed, for use in a hint. */
  wrap(body: string): string;
}

/** Parses a time written without a function, such as `yyyy-mm-1`. Consumes nothing if no such time comes next. */
export type BareTimeRule = (parser: Parser) => Expression | undefined;

/** One way to write a macro, such as `${…}`. */
export interface Form {
  /** The value in the `delimiters` option that enables this form. */
  readonly delimiter: Delimiter;
  readonly opener: string;
  readonly closer: string;
  /** Sticky patterns. The opener starts a macro only if one of them matches directly after it. */
  readonly onlyBefore?: readonly Regex[];
  /**
   * A sticky pattern. If it matches after the opener, as `dateformat(` does after `${`, the macro is certainly a
   * timemacro macro, so `onUnknown: 'keep'` does not hide its faults. If there is no pattern, as for `$<`, every macro
   * of this form is a timemacro macro.
   */
  readonly notForeignBefore?: RegExp;
  /** See `MacroNode.bindsText`. */
  readonly bindsText?: true;
  readonly body: (parser: Parser) => Expression;
}

/** One scheduler's language. */
export interface Flavor {
  readonly forms: readonly Form[];
  /** Built-in times that have a name, such as `cyctime`. */
  readonly namedTimes: NamedTimes;
  /** The names of the built-in objects in an expression, such as the `Job` of `Job.planTime`. */
  readonly objects: readonly string[];
  /** What may follow `$[`, for an editor's completions. */
  readonly inBrackets?: { readonly start: 'format' | 'pattern'; readonly functions: readonly string[] };
}

/** A time macro without its starting time: the steps to apply, and how to print the result. */
export type StepsAndOutput = Pick<TimeNode, 'steps' | 'output'>;

/** Returns a time that takes `steps` and is then printed with a Java pattern. */
export function printedAs(pattern: string, steps: readonly Step[] = []): StepsAndOutput {
  return { steps, output: { kind: 'format', pattern } };
}

export type NamedTimes = Readonly<Record<string, StepsAndOutput>>;

/** The default flavor, and the flavors that the `flavor` option can select. */
export interface Flavors {
  readonly standard: Flavor;
  readonly named: Readonly<Record<FlavorName, Flavor>>;
}

export const flavorNamed = (flavors: Flavors, name: FlavorName | null) =>
  name ? flavors.named[name] : flavors.standard;
