// The kinds of string and quoted name that dialects are made of.

import { checkLength } from '../../core/errors/index.js';
import type { Ban } from '../../core/template/neighbours.js';
import type { Refusal } from '../refusals.js';

export interface Quoting {
  readonly isName: boolean;
  /** The opener is as long as `close`, and is the same unless this is given. */
  readonly open?: string;
  readonly close: string;
  /** Sticky, at its opener: where that opens it, if not everywhere. */
  readonly opensAt?: RegExp;
  /** Whether a doubled `close` stands for one. */
  readonly doubles: boolean;
  /** Sticky. Where a backslash escapes the next character: the escapes that text after them could still change. */
  readonly unfinishedEscape?: RegExp;
  /** Writes any text inside it. One without this takes only letters, digits and `_`. */
  readonly escape?: (text: string) => string;
  /** Text that no escape makes safe here. */
  readonly refuses?: Ban<Refusal>;
  /** A prefix that it needs to hold text beyond ASCII. */
  readonly widePrefix?: string;
}

export type Escaping = Quoting & { readonly escape: (text: string) => string };

export const canEscape = (quoting: Quoting): quoting is Escaping => quoting.escape !== undefined;

type Replacements = Readonly<Record<string, string>>;

/** Applies the replacements in order. Most values have nothing to replace, and cost one test. */
function escaper(replacements: Replacements): (text: string) => string {
  const any = new RegExp(
    `[${Object.keys(replacements)
      .join('')
      .replace(/[\\\]]/g, '\\$&')}]`,
  );
  return (text) => (any.test(text) ? Object.entries(replacements).reduce(replaceEvery, text) : text);
}

/** In slices, since an engine's `replaceAll` can take many times the text's size in memory. */
function replaceEvery(text: string, [character, escaped]: readonly [string, string]): string {
  const size = 65_536;
  let result = '';
  for (let start = 0; start < text.length; start += size) {
    result += text
      .slice(start, start + size)
      .split(character)
      .join(escaped);
    checkLength(result.length);
  }
  return result;
}

/** A client reads the text before the engine does, and may change or drop its lines. */
const LINE_ENDS = { '\n': '\\n', '\r': '\\r' };

export const C_ESCAPE = /\\(x[\da-f]?|u[\da-f]{0,7}|[0-7]{1,2})?/iy;

/** Only its quote is special, and is doubled. */
export function doubled(close: string): Escaping {
  return { isName: false, close, doubles: true, escape: escaper({ [close]: close + close }) };
}

/** It has backslash escapes. `more` may write the quote, which is otherwise doubled, or a line end in another way. */
export function backslashed(close: string, more: Replacements = {}, unfinishedEscape = /\\/y): Escaping {
  return {
    ...doubled(close),
    unfinishedEscape,
    escape: escaper({ '\\': '\\\\', [close]: close + close, ...LINE_ENDS, ...more }),
  };
}

/** Like `backslashed`, for an engine that may not read a doubled quote as one. */
export function cLike(close: string, more: Replacements = {}, unfinishedEscape = C_ESCAPE): Escaping {
  return backslashed(close, { [close]: `\\${close}`, ...more }, unfinishedEscape);
}

export function asName<Kind extends Quoting>(quoting: Kind, refuses?: Ban<Refusal>): Kind {
  return refuses ? { ...quoting, isName: true, refuses } : { ...quoting, isName: true };
}

export const rawString = (close: string): Quoting => ({ isName: false, close, doubles: false });

/** Read as the quoting is, but it takes only letters, digits and `_`. */
export function wordsOnly({ escape: _, ...rest }: Quoting): Quoting {
  return rest;
}

/** Single and double quotes, as strings of one kind. */
export function bothStrings(make: (close: string) => Escaping): { "'": Escaping; '"': Escaping } {
  return { "'": make("'"), '"': make('"') };
}
