// A guard knows one kind of text, and refuses a value that would break out of its place there.

import { type Advice, clip, Fault, type Span } from '../core/errors/index.js';
import { encodedMacro, withMacroAs } from '../core/template/advice.js';
import type { EvaluatedMacro } from '../core/template/evaluated-macro.js';
import type { KindHint } from '../core/template/program-cache.js';
import type { Layout } from '../core/template/target.js';
import { matchesAt } from '../core/util/regex.js';
import { Encoded, type Encoder } from '../core/values/index.js';
import type { Script } from '../sql/scan/script.js';

/** Throws where the hole's text may not be pasted. `holes` are those of its passage. */
export type Check = (macro: EvaluatedMacro, macros: readonly EvaluatedMacro[]) => void;

/** A text inside another. */
export interface Inner extends KindHint {
  /** Its guard, where that is none of the named ones. */
  readonly by?: Guard;
  /** Whether it applies to this render's values. */
  readonly when?: (macros: readonly EvaluatedMacro[]) => boolean;
  /** Undoes the outer text's escapes. */
  readonly decode?: ((text: string) => string) | undefined;
  /** A value as the outer text's reader hands it on, which undoes that text's own encoder. */
  readonly received?: (macro: EvaluatedMacro) => unknown;
  /** Whether it is written as SQL, where it is SQL and the render has a dialect. */
  readonly mayWriteSql?: boolean;
}

/** What a guard works on: a whole outline, or a text inside one. Its holes are numbered from 0. */
export interface GuardInput {
  readonly outline: string;
  /** Where each hole is. */
  readonly offsets: readonly number[];
  /** The holes in a stretch, by index. */
  macrosIn(span: Span): number[];
  /** Checks a value, unless it is trusted. */
  watch(index: number, check: Check): void;
  /** Checks a stretch as its values leave it, unless all are trusted. `hole` is the last that is not. */
  watchText(span: Span, check: (text: string, macro: EvaluatedMacro, macros: readonly EvaluatedMacro[]) => void): void;
  /** Guards a text inside. Its checks come before any that are added later, since its encoder may satisfy those. */
  nest(span: Span, inner: Inner): void;
  /** Whether the hole's text has been written as SQL. */
  isWrittenAsSql(index: number, macro: EvaluatedMacro): boolean;
  /** Says that it is SQL, and how that was read. */
  readAs(script: Script): void;
  /** Says which macros are the text's own variables. */
  hasVariables(isForeign: Layout['isForeign']): void;
}

export type Guard = (input: GuardInput) => void;

export function isEncodedBy({ value }: EvaluatedMacro, encoder: Encoded['encoder']): boolean {
  return value instanceof Encoded && value.encoder === encoder;
}

/** For `Inner.received`. */
export function unwrapEncoder(encoder: Encoded['encoder']): (macro: EvaluatedMacro) => unknown {
  return (macro) => (isEncodedBy(macro, encoder) ? (macro.value as Encoded).value : macro.value);
}

export const unsafeText = (reason: string, advice: Advice) => new Fault('unsafe-text', reason, advice);

/**
 * For a value that an encoder writes.
 * @param otherwise What to do if the value means something else. With it, the encoder is no sure fix.
 */
export function needsEncoder(
  reason: string,
  { linked: { written } }: EvaluatedMacro,
  encoder: Encoder,
  otherwise?: string,
): Fault {
  const mended = encodedMacro(written, encoder);
  return unsafeText(
    reason,
    otherwise ? `Write ${clip(mended)}. ${otherwise}` : withMacroAs(written, mended, 'Write %.'),
  );
}

/** For a value in a string that `json(…)` can write: in place of the quotes, or around all that they hold. */
export function needsJson(
  reason: string,
  { linked: { written }, value }: EvaluatedMacro,
  quote: string,
  isWhole: boolean,
): Fault {
  const hint = 'Write % in place of the whole string.';
  if (isWhole && !Array.isArray(value))
    return unsafeText(reason, withMacroAs(quote + written + quote, encodedMacro(written, 'json'), hint));
  return unsafeText(
    reason,
    hint.replace('%', () => `#{json("…${clip(written)}…")}`),
  );
}

const ESCAPES: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t' };

/** Undoes the backslash escapes of JSON and its like, as far as a guard cares. */
export function unescaped(text: string): string {
  return text.replace(/\\(?:u([\da-f]{4})|([^\0]))/gi, (_, code?: string, character = '') =>
    code === undefined ? (ESCAPES[character] ?? character) : String.fromCharCode(Number.parseInt(code, 16) || 1),
  );
}

/** Whether the hole at `offset` follows a backslash escape that its value would finish. */
export function followsEscape(outline: string, offset: number): boolean {
  return matchesAt(/(?<=(?<!\\)(?:\\\\){0,100}\\(?:[uUx][\da-fA-F]{0,7})?)(?<!\\u[\da-fA-F]{4,7})/y, outline, offset);
}

export const AFTER_ESCAPE = unsafeText('The macro follows an unfinished backslash escape.', 'Double the backslash.');
