// Helpers that declare a built-in of `#{…}`: its arguments, how each argument is converted, and the code to run.

import { Fault, isTypoOf, type OptionPhrase, optionHint, suggest, toFault } from '../../core/errors/index.js';
import { readStart } from '../../core/evaluate/date-pipeline.js';
import type { Result } from '../../core/evaluate/result.js';
import type { Scope } from '../../core/evaluate/scope.js';
import { checkPattern } from '../../core/time/pattern/mistakes.js';
import type { Pattern } from '../../core/time/pattern/pattern.js';
import { type Origin, REUSED, scalarText, toWhole, wrongKind } from '../../core/values/index.js';

export interface Argument<Type = unknown> {
  /** The argument's name in the function's signature. */
  readonly label: string;
  readonly isOptional?: boolean;
  readonly read: (value: unknown, scope: Scope) => Type;
  /** Whether `read` gets the whole `Result`, and not only its value. */
  readonly takesResult?: true;
  /** Validates the argument before rendering, if it is a string literal. */
  readonly checkLiteral?: (text: string) => unknown;
}

export interface Builtin {
  /** Undefined for a property, which takes no parentheses. */
  readonly args: readonly Argument[] | undefined;
  /** Returns a plain value, or a `Result` if there is more to record, such as how a date was calculated. */
  readonly run: (values: readonly unknown[], scope: Scope) => unknown;
  /** Origin flags that the result has in addition to those of the arguments. */
  readonly origin?: Origin;
  /** True if the result may be large, and so counts against the render's size limit. */
  readonly makesText?: true;
  /** True if calls are worth caching: the built-in reads all of a large argument, and depends only on its arguments. */
  readonly isReusable?: true;
  /** True if the first argument is the name of a parameter that the built-in reads. */
  readonly namesParameter?: true;
}

export type Members = Readonly<Record<string, Builtin>>;

/** Returns `members` with `traits` added to each member. */
export function withTraits(traits: Partial<Builtin>, members: Members): Members {
  return Object.fromEntries(Object.entries(members).map(([name, builtin]) => [name, { ...traits, ...builtin }]));
}

export const reusable = (builtin: Builtin): Builtin => ({ ...builtin, isReusable: true, origin: REUSED });

export function method<const Types extends readonly unknown[]>(
  args: { readonly [Index in keyof Types]: Argument<Types[Index]> },
  run: (values: Types, scope: Scope) => unknown,
): Builtin {
  return { args, run: run as Builtin['run'] };
}

export function property(read: (scope: Scope) => unknown): Builtin {
  return { args: undefined, run: (_, scope) => read(scope) };
}

export function optional<Type>(argument: Argument<Type>): Argument<Type | undefined> {
  return { ...argument, isOptional: true };
}

export const anything = (label: string): Argument => ({ label, read: (value) => value });
export const whole = (label: string): Argument<number> => ({ label, read: toWhole });
export const text = (label: string): Argument<string> => ({ label, read: scalarText });

export const DATE: Argument<Result> = {
  label: 'date',
  takesResult: true,
  read: (result, scope) => readStart(result as Result, scope),
};

export const PATTERN: Argument<Pattern> = {
  label: 'pattern',
  checkLiteral: checkPattern,
  read: (value) => {
    if (typeof value !== 'string') throw wrongKind('a date pattern', value, 'Write it in quotes, as in "yyyy-MM-dd".');
    try {
      return checkPattern(value);
    } catch (thrown) {
      // Literals were checked earlier, so this pattern is a parameter's value. The original message would reveal it.
      const hint = 'Fix the pattern where its value is set.';
      throw new Fault(toFault(thrown).code, 'The pattern is not valid, or has a common mistake.', hint);
    }
  },
};

/**
 * Returns the fault for an unknown name given as an argument. The message omits the name, which may be a parameter's
 * value.
 */
export function unknownName(what: string, name: string, known: readonly string[], phrase: OptionPhrase): Fault {
  const typos = known.filter((other) => isTypoOf(name, other));
  return new Fault('unknown-name', `There is no ${what} of that name.`, suggest(name, typos, `${optionHint(phrase)}.`));
}
