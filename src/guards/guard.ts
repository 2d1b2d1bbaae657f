// The types and helpers that all guards share. A guard knows one kind of text, such as JSON or a URL, and refuses a
// value that would change the structure of that text.

import { type Advice, clip, Fault, type Span } from '../core/errors/index.js';
import { type EvaluatedMacro, encodedMacro, suggestMacroRewrite } from '../core/template/evaluated-macro.js';
import type { KindHint } from '../core/template/program-cache.js';
import type { Layout } from '../core/template/target.js';
import { matchesAt } from '../core/util/regex.js';
import { Encoded, type Encoder } from '../core/values/index.js';
import type { Script } from '../sql/scan/script.js';

/** Throws if the output text of `macro` is unsafe at its position. `macros` lists all macros of the guard input. */
export type ValueCheck = (macro: EvaluatedMacro, macros: readonly EvaluatedMacro[]) => void;

/** Describes a text that is embedded in another, such as SQL in a YAML string. */
export interface EmbeddedText extends KindHint {
  /** The guard to use in place of one that is chosen by the kind of text. */
  readonly customGuard?: Guard;
  /** Returns false to skip the checks of the embedded text for the values of one render. */
  readonly when?: (macros: readonly EvaluatedMacro[]) => boolean;
  /** Decodes the escapes of the outer text. */
  readonly decode?: ((text: string) => string) | undefined;
  /** Returns a value as the embedded text receives it, such as `x` for `xml(x)` in an XML element. */
  readonly received?: (macro: EvaluatedMacro) => unknown;
  /** Whether values are escaped as SQL if the embedded text is SQL and the render has a dialect. */
  readonly mayWriteSql?: boolean;
  /** Whether the outer text turns line breaks into spaces, as YAML does everywhere but after `|`. */
  readonly foldsLines?: boolean | undefined;
}

/**
 * The text that one guard checks: a whole template or an embedded text. Its macros are numbered from 0. A value is
 * trusted, and not checked, if it comes from `raw(…)` or its macro is kept as written.
 */
export interface GuardInput {
  /** The expanded text, with one `MACRO_MARK` character (`\0`) in place of each macro. */
  readonly outline: string;
  /** The offset of each macro in the outline. */
  readonly offsets: readonly number[];
  /** Returns the indexes of the macros in a range of the outline. */
  macrosIn(span: Span): number[];
  /** Adds a check of one value, which runs in each render unless the value is trusted. */
  checkValue(index: number, check: ValueCheck): void;
  /**
   * Adds a check of a range with its values filled in. The check gets the last untrusted macro of the range, and is
   * skipped if there is none.
   */
  checkText(span: Span, check: (text: string, macro: EvaluatedMacro, macros: readonly EvaluatedMacro[]) => void): void;
  /** Like `checkText`, for a check that refuses the range if it matches `pattern`. */
  banText(span: Span, pattern: Pick<RegExp, 'test'>, reason: string, hint: string): void;
  /**
   * Guards an embedded text. Call this before `checkValue`: an error from the embedded text suggests an encoder, which
   * may satisfy the outer text too.
   */
  guardEmbedded(span: Span, inner: EmbeddedText): void;
  /** Returns true if the value is escaped as SQL in this render, and not pasted. */
  isWrittenAsSql(index: number, macro: EvaluatedMacro): boolean;
  /** Records that the text is SQL, and the result of scanning it. */
  markAsSql(script: Script): void;

  setVariableTest(isForeign: VariableTest): void;
}

/** Returns true if the macro at `index` is a variable of the text itself, such as `${i}` in a shell loop. */
export type VariableTest = NonNullable<Layout['isForeign']>;

export type Guard = (input: GuardInput) => void;

export function isEncodedBy({ value }: Pick<EvaluatedMacro, 'value'>, encoder: Encoded['encoder']): boolean {
  return value instanceof Encoded && value.encoder === encoder;
}

/** Returns a function that gives the value from before `encoder` was applied, for `EmbeddedText.received`. */
export function unwrapEncoder(encoder: Encoded['encoder']): (macro: EvaluatedMacro) => unknown {
  return (macro) => (isEncodedBy(macro, encoder) ? (macro.value as Encoded).value : macro.value);
}

export const unsafeText = (reason: string, advice: Advice) => new Fault('unsafe-text', reason, advice);

/** Returns an error whose automatic fix replaces `from` with `to`. */
export const needsRewrite = (reason: string, from: string, to: string) =>
  unsafeText(reason, suggestMacroRewrite(from, to, 'Write %.'));

/**
 * Returns an error whose hint is to wrap the value in `encoder`.
 * @param otherwise Advice for a value that may mean something else. If it is given, the error has no automatic fix.
 */
export function needsEncoder(reason: string, macro: EvaluatedMacro, encoder: Encoder, otherwise?: string): Fault {
  const { written } = macro.linked;
  const encoded = encodedMacro(written, encoder);
  return otherwise
    ? unsafeText(reason, `Write ${clip(encoded)}. ${otherwise}`)
    : needsRewrite(reason, written, encoded);
}

const ESCAPES: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t' };

/** Decodes JSON-style backslash escapes, closely enough for a guard. It never returns a new `MACRO_MARK`. */
export function decodeBackslashes(text: string): string {
  return text.replace(/\\(?:u([\da-f]{4})|([^\0]))/gi, (_, code?: string, character = '') =>
    code === undefined ? (ESCAPES[character] ?? character) : String.fromCharCode(Number.parseInt(code, 16) || 1),
  );
}

/** Returns true if the macro at `offset` follows an unfinished backslash escape, such as `\` or `\u00`. */
export function followsEscape(outline: string, offset: number): boolean {
  return matchesAt(/(?<=(?<!\\)(?:\\\\){0,100}\\(?:[uUx][\da-fA-F]{0,7})?)(?<!\\u[\da-fA-F]{4,7})/y, outline, offset);
}
