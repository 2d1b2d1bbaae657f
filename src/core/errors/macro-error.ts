import { brand } from './brand.js';
import { codeFrame, locator, type Position } from './code-frame.js';
import { type ErrorCode, type Inclusion, rethrowAs, type Span, toFault } from './fault.js';
import { type OptionMention, optionsMentionedIn } from './option-hints.js';

type FaultFields = Pick<MacroError, 'code' | 'reason' | 'hint' | 'span' | 'focus' | 'cause'> & {
  readonly includeChain?: readonly Inclusion[] | undefined;
};

const placeOf = (file: string | undefined, { line, column }: Position) =>
  `${file ? `${file}, ` : ''}line ${line}, column ${column}`;

/**
 * The one error that the library throws. Its message names the cause, underlines it and suggests the fix; it
 * never holds a parameter's value.
 *
 * @example
 * try { render('$<regoin>', options); } catch (error) { if (error instanceof MacroError) log(error.code); }
 */
export class MacroError extends Error {
  override readonly name = 'MacroError';
  readonly code: ErrorCode;
  /** The cause in one sentence, without the code frame. */
  readonly reason: string;
  /** How to fix it. */
  readonly hint: string;
  /**
   * The position of the macro that failed. Like `line` and `column`, it is undefined if the error is in the options.
   */
  readonly span: Span | undefined;
  /** The part of the macro that is the cause, such as a name or a step. The message underlines it. */
  readonly focus: Span | undefined;
  /** The included file or project file that holds the macro. The positions refer to that file. */
  readonly file: string | undefined;
  /** Where the macro starts, counted from 1. */
  readonly line: number | undefined;
  /** Counted from 1, in UTF-16 code units. */
  readonly column: number | undefined;

  /** For the library's internal use. Applications catch a `MacroError`, and do not construct one. */
  constructor(fault: FaultFields, template: string, locateIn = locator(template), ownFile?: string) {
    const { code, reason, hint, span, focus = span, cause, includeChain = [] } = fault;
    const { source, file } = includeChain[0] ?? { source: template, file: ownFile };
    const locate = includeChain[0] ? locator(source) : locateIn;
    const position = span && locate(span.start);
    const frame = position && focus && codeFrame(source, focus, locate(focus.start));
    const steps = includeChain.map(({ tag }, index) => {
      const outer = includeChain[index + 1];
      return `\n  included from ${placeOf(outer?.file ?? ownFile, (outer ? locator(outer.source) : locateIn)(tag.start))}`;
    });
    const message = position
      ? `${reason} (${placeOf(includeChain[0]?.file, position)})${steps.join('')}\n\n${frame}\n\n${hint}`
      : `${reason}${reason.includes('\n') ? '\n\n' : ' '}${hint}`.trimEnd();
    super(message, cause === undefined ? undefined : { cause });
    this.code = code;
    this.reason = reason;
    this.hint = hint;
    this.span = span;
    this.focus = span && focus;
    this.file = file;
    this.line = position?.line;
    this.column = position?.column;
  }

  /** The options that the hint asks for, so that a form or a command can name its own field or flag instead. */
  get hintOptions(): OptionMention[] {
    return optionsMentionedIn(this.hint);
  }
}

brand(MacroError, 'MacroError');

/** Converts any exception to the error that a public call throws. `source` is the template, for the code frame. */
export function toMacroError(thrown: unknown, source = ''): MacroError {
  return thrown instanceof MacroError ? thrown : new MacroError(toFault(thrown), source);
}

/** Runs the body of a public call, so that nothing but a `MacroError` leaves it. */
export function rethrowAsMacroError<Outcome>(source: string, body: () => Outcome): Outcome {
  return rethrowAs((thrown) => toMacroError(thrown, source), body);
}
