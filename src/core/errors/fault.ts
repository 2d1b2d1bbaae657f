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
  | 'empty-window';

/** A stretch of a template: `source.slice(start, end)`. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** A change to the template that mends a fault: the text `from`, where the fault points, becomes `to`. */
export interface Rewrite {
  readonly from: string;
  readonly to: string;
  /** Where `from` starts, if that is somewhere else. */
  readonly at?: number;
}

/** How to mend a fault, in words and perhaps as an edit. */
export type Advice = string | { readonly text: string; readonly rewrite: Rewrite };

/** One include on the way to a fault. */
export interface Inclusion {
  /** The included file's path from the root, and its text. */
  readonly file: string;
  readonly source: string;
  /** The tag, in the text that includes it. */
  readonly tag: Span;
}

interface Details {
  /** Innermost first. The spans are in the first one's text. */
  readonly way?: readonly Inclusion[] | undefined;
  /** The macro. */
  readonly span?: Span | undefined;
  /** The part of the macro that is the cause. */
  readonly focus?: Span | undefined;
  readonly rewrite?: Rewrite | undefined;
  readonly cause?: unknown;
}

/**
 * What the library throws inside itself; each public call turns it into a `MacroError`. It has no stack and no code
 * frame, so it is cheap to throw, and code that knows nothing of templates can leave the position to its caller.
 */
export class Fault implements Details {
  readonly hint: string;
  readonly span: Span | undefined;
  readonly focus: Span | undefined;
  readonly rewrite: Rewrite | undefined;
  readonly cause: unknown;
  readonly way: readonly Inclusion[] | undefined;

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
    this.way = details.way;
  }

  /** Where it stands in the template itself: at its macro, or at the include that leads to that. */
  get start(): number | undefined {
    return (this.way?.at(-1)?.tag ?? this.span)?.start;
  }

  /** As the text that includes its own sees it. */
  through(inclusion: Inclusion): Fault {
    return new Fault(this.code, this.reason, this.hint, { ...this, way: [...(this.way ?? []), inclusion] });
  }

  /** Places it at a macro. */
  at({ start, end }: Span): Fault {
    return new Fault(this.code, this.reason, this.hint, { ...this, span: { start, end } });
  }

  /** Points at a part of the macro, unless it points at one further in. */
  near(span: Span | undefined): Fault {
    if (this.focus || !span) return this;
    return new Fault(this.code, this.reason, this.hint, { ...this, focus: { start: span.start, end: span.end } });
  }

  /** Says where the fault arose, as in `In reader.where: …`. */
  within(place: string): Fault {
    return new Fault(this.code, `In ${place}: ${this.reason}`, this.hint, this);
  }

  /** Without its position, for a template other than the one that it arose in. */
  unplaced(): Fault {
    const fault = new Fault(this.code, this.reason, this.hint, { cause: this.cause });
    return this.way?.[0] ? fault.within(this.way[0].file) : fault;
  }
}

/**
 * The one way to say that something has no value here. `??` and `empty` absorb one that is missing. Otherwise it is
 * thrown up to its macro and becomes that macro's value, which is then kept as written, passed over, or a fault.
 */
export class Unresolved {
  constructor(
    readonly why:
      | 'missing' // It was not given.
      | 'foreign' // It may be another tool's.
      | 'awaited' // A trial was not given it, and a real run may be: `check` passes over it, and an editor shows it.
      | 'unknown', // Only a real run can tell.
    readonly fault: () => Fault,
  ) {}
}

export const UNKNOWN = new Unresolved('unknown', () => badOption('This needs a real run.', 'Render the template.'));

/** The value of a macro that is really a variable of the shell or the SQL engine, and so stays as written. */
export const FOREIGN = new Unresolved('foreign', UNKNOWN.fault);

export function isUnknown(thrown: unknown): boolean {
  return thrown instanceof Unresolved && (thrown.why === 'unknown' || thrown.why === 'awaited');
}

brand(Fault, 'Fault');
brand(Unresolved, 'Unresolved');

export const badOption = (reason: string, advice: Advice) => new Fault('options', reason, advice);
export const badValue = (reason: string, advice: Advice) => new Fault('value', reason, advice);

/** What the host's own clock or function threw. */
export function hostFault(code: ErrorCode, what: string, cause: unknown): Fault {
  return new Fault(code, `${what} threw an error.`, "See this error's cause.", { cause });
}

/** Anything else that is thrown comes from the host's own objects (a getter, a proxy) or the engine's limits. */
export function toFault(thrown: unknown): Fault {
  if (thrown instanceof Fault) return thrown;
  if (thrown instanceof Unresolved) return thrown.fault();
  if (!(thrown instanceof RangeError)) return hostFault('value', 'Reading an argument', thrown);
  return new Fault('limit', 'The input is too large or too deep to process.', 'Split it up.', { cause: thrown });
}

export type Failure = Fault | Unresolved;

/** What was thrown, with its fault changed. What is unresolved stays so. */
export function amended(thrown: unknown, change: (fault: Fault) => Fault): Failure {
  return thrown instanceof Unresolved
    ? new Unresolved(thrown.why, () => change(thrown.fault()))
    : change(toFault(thrown));
}

export const pointed = (thrown: unknown, span: Span | undefined) => amended(thrown, (fault) => fault.near(span));

/** Runs `body`, and points any fault in it at `span`. */
export function pointing<Result>(span: Span | undefined, body: () => Result): Result {
  try {
    return body();
  } catch (thrown) {
    throw pointed(thrown, span);
  }
}

/** Undefined where `body` throws, for a caller whose job it is not to tell of that. */
export function orNothing<Result>(body: () => Result): Result | undefined {
  try {
    return body();
  } catch {
    return undefined;
  }
}
