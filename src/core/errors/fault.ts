import { brand } from './brand.js';

/** The kind of a `MacroError`. Codes are stable; messages are for people and may change. */
export type ErrorCode =
  | 'syntax'
  | 'unknown-name'
  | 'pattern'
  | 'value'
  | 'options'
  | 'unsafe-sql'
  | 'unsafe-text'
  | 'cycle'
  | 'limit'
  | 'empty-window'
  | 'load';

/** A range of a template: `source.slice(start, end)`. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** An edit that fixes a fault: the text `from`, at the fault's position, becomes `to`. */
export interface Rewrite {
  readonly from: string;
  readonly to: string;
  /** The offset of `from` in the template, if it is not at the fault's position. */
  readonly at?: number;
}

/** A hint on how to fix a fault, perhaps with an edit that an editor can apply. */
export type Advice = string | { readonly text: string; readonly rewrite: Rewrite };

/** One step in the chain of includes that leads to a fault. */
export interface Inclusion {
  /** The included file's path from the root, and its text. */
  readonly file: string;
  readonly source: string;
  /** The position of the `$<include>` tag, in the including text. */
  readonly tag: Span;
}

type Details = Partial<Pick<Fault, 'includeChain' | 'span' | 'focus' | 'rewrite' | 'cause'>>;

/**
 * What the library throws inside itself; each public call turns it into a `MacroError`. It has no stack and no code
 * frame, so it is cheap to throw, and code that knows nothing of templates can leave the position to its caller.
 */
export class Fault {
  readonly hint: string;
  /** The macro. */
  readonly span: Span | undefined;
  /** The part of the macro that is the cause. */
  readonly focus: Span | undefined;
  readonly rewrite: Rewrite | undefined;
  readonly cause: unknown;
  /**
   * The chain of includes that leads to the fault, innermost first. `span` and `focus` are positions in the innermost
   * included file.
   */
  readonly includeChain: readonly Inclusion[] | undefined;

  constructor(
    readonly code: ErrorCode,
    readonly reason: string,
    advice: Advice,
    details: Details = {},
  ) {
    this.hint = typeof advice === 'string' ? advice : advice.text;
    this.rewrite = typeof advice === 'string' ? details.rewrite : advice.rewrite;
    this.span = details.span;
    this.focus = details.focus;
    this.cause = details.cause;
    this.includeChain = details.includeChain;
  }

  /** The fault's offset in the outermost template: that of its macro, or of the include tag that leads to it. */
  get start(): number | undefined {
    return (this.includeChain?.at(-1)?.tag ?? this.span)?.start;
  }

  /** Returns the fault with one more include added to its chain. */
  through(inclusion: Inclusion): Fault {
    return new Fault(this.code, this.reason, this.hint, {
      ...this,
      includeChain: [...(this.includeChain ?? []), inclusion],
    });
  }

  /** Returns the fault with the position of its macro. */
  at({ start, end }: Span): Fault {
    return new Fault(this.code, this.reason, this.hint, { ...this, span: { start, end } });
  }

  /** Returns the fault with the part of the macro to underline, unless a part was chosen already. */
  near(span: Span | undefined): Fault {
    if (this.focus || !span) return this;
    return new Fault(this.code, this.reason, this.hint, { ...this, focus: { start: span.start, end: span.end } });
  }

  /** Returns the fault with a prefix that says where it arose, as in `In reader.where: …`. */
  within(place: string): Fault {
    return new Fault(this.code, `In ${place}: ${this.reason}`, this.hint, this);
  }

  /** Returns the fault without its position, so that it can be reported in another template. */
  withoutLocation(): Fault {
    const fault = new Fault(this.code, this.reason, this.hint, { cause: this.cause });
    return this.includeChain?.[0] ? fault.within(this.includeChain[0].file) : fault;
  }
}

/**
 * Thrown when a name or a call has no value. `??` and `empty` handle a missing name. Otherwise this object becomes the
 * value of the whole macro. `why` then decides whether the macro is an error, stays in the output as written, or is
 * skipped by a dry run.
 */
export class Unresolved {
  constructor(
    readonly why:
      | 'missing' // The name was not given.
      | 'foreign' // The macro may be another tool's, so it stays as written.
      | 'notGivenYet' // A dry run lacks an option that a real run may have: `check` ignores this, and an editor shows it.
      | 'unknown', // Only a real run can know the value.
    readonly fault: () => Fault,
  ) {}
}

export const UNKNOWN = new Unresolved('unknown', () => badOption('This needs a real run.', 'Render the template.'));

/** The value of a macro that is really a variable of the shell or the SQL engine, and so stays as written. */
export const FOREIGN = new Unresolved('foreign', UNKNOWN.fault);

export function isUnknown(thrown: unknown): boolean {
  return thrown instanceof Unresolved && (thrown.why === 'unknown' || thrown.why === 'notGivenYet');
}

brand(Fault, 'Fault');
brand(Unresolved, 'Unresolved');

export const badOption = (reason: string, advice: Advice) => new Fault('options', reason, advice);
export const badSyntax = (reason: string, advice: Advice) => new Fault('syntax', reason, advice);
export const badPattern = (reason: string, advice: Advice) => new Fault('pattern', reason, advice);
export const badValue = (reason: string, advice: Advice) => new Fault('value', reason, advice);

/** Wraps an exception from the application's own clock or function. */
export function hostFault(code: ErrorCode, what: string, cause: unknown): Fault {
  return new Fault(code, `${what} threw an error.`, "See this error's cause.", { cause });
}

/**
 * Converts any exception to a `Fault`. A `RangeError` is treated as a limit of the JavaScript engine, such as a stack
 * overflow. Any other unknown exception is assumed to come from a getter or proxy of the calling application.
 */
export function toFault(thrown: unknown): Fault {
  if (thrown instanceof Fault) return thrown;
  if (thrown instanceof Unresolved) return thrown.fault();
  if (!(thrown instanceof RangeError)) return hostFault('value', 'Reading an argument', thrown);
  return new Fault('limit', 'The input is too large or too deep to process.', 'Split it up.', { cause: thrown });
}

export type Failure = Fault | Unresolved;

/** Applies `change` to the fault of an exception. An `Unresolved` stays an `Unresolved`. */
export function amended(thrown: unknown, change: (fault: Fault) => Fault): Failure {
  if (thrown instanceof Unresolved) return new Unresolved(thrown.why, () => change(thrown.fault()));
  return change(toFault(thrown));
}

export const addFocus = (thrown: unknown, span: Span | undefined) => amended(thrown, (fault) => fault.near(span));

/** Runs `body`, and rethrows any exception as `convert` returns it. */
export function rethrowAs<Outcome>(convert: (thrown: unknown) => unknown, body: () => Outcome): Outcome {
  try {
    return body();
  } catch (thrown) {
    throw convert(thrown);
  }
}

/** Runs `body`, and makes any fault that it throws underline `span`. It runs for most nodes, so it makes no closure. */
export function withFocus<Outcome>(span: Span | undefined, body: () => Outcome): Outcome {
  try {
    return body();
  } catch (thrown) {
    throw addFocus(thrown, span);
  }
}

/** Returns undefined if `body` throws. It is for callers that leave reporting the fault to other code. */
export function orNothing<Result>(body: () => Result): Result | undefined {
  try {
    return body();
  } catch {
    return undefined;
  }
}
