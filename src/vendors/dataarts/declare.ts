// How a built-in of `#{…}` is declared: its arguments, each with its own conversion, and what it does with them.

import { Fault, isSlipOf, suggest } from '../../core/errors/index.js';
import { checkTime, type Result } from '../../core/evaluate/result.js';
import type { Scope } from '../../core/evaluate/scope.js';
import type { Pattern } from '../../core/time/pattern/pattern.js';
import { checkPattern } from '../../core/time/pattern/slips.js';
import { type Origin, REUSED, scalarText, toWhole, wrongKind } from '../../core/values/index.js';

export interface Argument<Type = unknown> {
  /** Its name in a signature. */
  readonly label: string;
  readonly isOptional?: boolean;
  readonly read: (value: unknown, scope: Scope) => Type;
  /** Whether `read` gets the whole `Result`, and not only its value. */
  readonly takesResult?: true;
  /** Finds a fault in a string literal before anything runs. */
  readonly checkLiteral?: (text: string) => unknown;
}

export interface Builtin {
  /** Undefined for a property, which takes no brackets. */
  readonly args: readonly Argument[] | undefined;
  /** It gives a `Result` where it knows more of its value than the value itself. */
  readonly run: (values: readonly unknown[], scope: Scope) => unknown;
  /** What its value's origin has, beside that of its arguments. */
  readonly origin?: Origin;
  /** Whether its result may be large, and so counts against the render's limit. */
  readonly makesText?: true;
  /** Whether it works through the whole of a large argument, and gives the same for the same arguments. */
  readonly isReusable?: true;
  /** Whether its first argument is the name of a parameter that it reads. */
  readonly namesParameter?: true;
}

export type Members = Readonly<Record<string, Builtin>>;

/** Declares facts of all the `members`. */
export function all(facts: Partial<Builtin>, members: Members): Members {
  return Object.fromEntries(Object.entries(members).map(([name, builtin]) => [name, { ...facts, ...builtin }]));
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

export const textOrNull = (label: string): Argument<string | null> => ({
  label,
  read: (value, scope) => (value === null ? null : scalarText(value, scope)),
});

export const DATE: Argument<Result> = {
  label: 'date',
  takesResult: true,
  read: (result, scope) => checkTime(result as Result, scope),
};

export const PATTERN: Argument<Pattern> = {
  label: 'pattern',
  checkLiteral: checkPattern,
  read: (value) => {
    if (typeof value !== 'string') throw wrongKind('a date pattern', value, 'Write it in quotes, as in "yyyy-MM-dd".');
    try {
      return checkPattern(value);
    } catch (thrown) {
      // Literals are checked already, so this is a parameter's value, which the usual hint would print.
      if (!(thrown instanceof Fault)) throw thrown;
      const hint = 'Mend the pattern where its value is set.';
      throw new Fault(thrown.code, 'The pattern is not valid, or is a known trap.', hint);
    }
  },
};

/** For a name that is an argument, and so may be a parameter's value: the code frame shows it where it is not. */
export function unknownName(what: string, name: string, known: readonly string[], option: string): Fault {
  const slips = known.filter((other) => isSlipOf(name, other));
  return new Fault('unknown-name', `There is no ${what} of that name.`, suggest(name, slips, `Add it to ${option}.`));
}
