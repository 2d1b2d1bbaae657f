// A guard knows one kind of text, and refuses a value that would break out of its place there. It rewrites nothing.

import { clip, Fault, type Span } from '../errors/index.js';
import type { GuardName } from '../run/types.js';
import type { Script } from '../sql/scan/script.js';
import type { Variables } from '../sql/write/variables.js';
import { matchesAt } from '../syntax/sticky.js';
import { encodedMacro, withMacroAs } from '../template/advice.js';
import type { Hole } from '../template/hole.js';
import { Encoded, type Encoder } from '../values/index.js';

/** Throws where the hole's text may not be pasted. `holes` are those of its passage. */
export type Check = (hole: Hole, holes: readonly Hole[]) => void;

/** How to tell what kind a text is. */
export interface KindHint {
  readonly guard?: GuardName | undefined;
  /** The kind where the text does not show one, such as a config's key selects. */
  readonly fallback?: GuardName | undefined;
}

/** A text inside another. */
export interface Inner extends KindHint {
  /** Undoes the outer text's escapes. */
  readonly decode?: (text: string) => string;
  /** The outer text's own encoder, which its reader undoes too. */
  readonly encoder?: Encoded['encoder'];
}

/** What a guard works on: a whole outline, or a text inside one. Its holes are numbered from 0. */
export interface Passage {
  readonly outline: string;
  /** Where each hole is. */
  readonly offsets: readonly number[];
  /** The holes in a stretch, by index. */
  holesIn(span: Span): number[];
  watch(index: number, check: Check): void;
  /** Guards a text inside. Its checks come before any that are added later, since its encoder may satisfy those. */
  nest(span: Span, inner: Inner): void;
  /** Says that it is SQL, and how that was read. */
  readAs(script: Script, variables: Variables | undefined): void;
}

export type Guard = (passage: Passage) => void;

export function isEncodedBy({ value }: Hole, encoder: Encoded['encoder']): boolean {
  return value instanceof Encoded && value.encoder === encoder;
}

/** `mended` is the macro as it should be written, and takes the place of `%` in the hint. */
export function unsafeText(reason: string, hint: string, written: string, mended: string): Fault {
  return new Fault('unsafe-text', reason, withMacroAs(written, mended, hint));
}

export function needsEncoder(reason: string, { macro: { written } }: Hole, encoder: Encoder): Fault {
  return unsafeText(reason, 'Write %.', written, encodedMacro(written, encoder));
}

/** For a value that no encoder writes. An editor must not offer `raw` as a fix to apply unread. */
export function needsTrust(reason: string, { macro: { written } }: Hole, otherwise: string): Fault {
  const raw = clip(encodedMacro(written, 'raw'));
  return new Fault('unsafe-text', reason, `${otherwise} If the value is trusted, write ${raw}.`);
}

/** For a value in a string that `json(…)` can write: in place of the quotes, or around all that they hold. */
export function needsJson(reason: string, { macro: { written } }: Hole, quote: string, isWhole: boolean): Fault {
  const hint = 'Write % in place of the whole string.';
  if (isWhole) return unsafeText(reason, hint, quote + written + quote, encodedMacro(written, 'json'));
  return new Fault('unsafe-text', reason, `Write #{json("…${clip(written)}…")} in place of the whole string.`);
}

/** Undoes the backslash escapes of JSON, YAML or a shell, as far as a guard cares. */
export function unescaped(text: string): string {
  const known: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t' };
  return text.replace(/\\(?:u([\da-f]{4})|([^\0]))/gi, (_, code?: string, character = '') =>
    code === undefined ? (known[character] ?? character) : String.fromCharCode(Number.parseInt(code, 16) || 1),
  );
}

/** Whether the hole at `offset` follows a backslash escape that its value would finish. */
export function followsEscape(outline: string, offset: number): boolean {
  return matchesAt(/(?<=(?<!\\)(?:\\\\){0,100}\\(?:[uUx][\da-fA-F]{0,3})?)/y, outline, offset);
}
