// What the grammar's rules need of each other. They call back through `Parser`, so that their imports run one way.

import type { Regex } from '../util/regex.js';
import type { Delimiter, Expression, FlavorName, TimeNode } from './nodes.js';
import type { Tokenizer } from './tokenizer.js';

export interface Parser {
  readonly tokens: Tokenizer;
  readonly flavor: Flavor;
  /** What ends the macro that is being parsed. */
  readonly closer: string;
  /** The body of a macro inside this one, where one opens right here. Only a tag takes `#{…}`. */
  innerMacro(isInTag?: boolean): Expression | undefined;
  /** `body` in the delimiters of the macro that is being parsed, for a hint. */
  wrap(body: string): string;
}

/** Parses a time that is written without a function, such as `yyyy-mm-1`, or takes nothing where there is none. */
export type BareTimeRule = (parser: Parser) => Expression | undefined;

/** One way to write a macro. */
export interface Form {
  /** The delimiter that switches it on. */
  readonly delimiter: Delimiter;
  readonly opener: string;
  readonly closer: string;
  /** Sticky, and tried just after the opener: one of these must stand there for this to be a macro at all. */
  readonly onlyBefore?: readonly Regex[];
  /** Likewise: what marks it as ours, so that `onUnknown: 'keep'` does not hide its faults. Without it, all are ours. */
  readonly oursBefore?: RegExp;
  readonly bindsText?: true;
  readonly body: (parser: Parser) => Expression;
}

/** One scheduler's language. */
export interface Flavor {
  readonly forms: readonly Form[];
  /** Built-in times that go by a name, such as `cyctime`. */
  readonly namedTimes: NamedTimes;
  /** The names of the built-in objects in an expression, such as the `Job` of `Job.planTime`. */
  readonly objects: readonly string[];
  /** What `$[` may open with, for an editor to offer. */
  readonly inBrackets?: { readonly start: 'format' | 'pattern'; readonly functions: readonly string[] };
}

export type NamedTimes = Readonly<Record<string, Pick<TimeNode, 'steps' | 'output'>>>;

/** The flavor that applies by default, and those that the option `flavor` can name. */
export interface Flavors {
  readonly standard: Flavor;
  readonly named: Readonly<Record<FlavorName, Flavor>>;
}

export const flavorNamed = (flavors: Flavors, name: FlavorName | null) =>
  name ? flavors.named[name] : flavors.standard;
