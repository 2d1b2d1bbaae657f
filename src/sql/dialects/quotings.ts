// The kinds of string and quoted name that dialects are made of.

import { checkLength } from '../../core/errors/index.js';
import type { SqlBan } from '../refusals.js';

export interface Quoting {
  readonly isName: boolean;
  readonly close: string;
  /** Sticky: if given, the opening quote counts only where this pattern matches. */
  readonly opensAt?: RegExp;
  /** Whether a doubled closing quote is an escaped quote, as in `'it''s'`. */
  readonly doubles: boolean;
  /** Sticky, and present if backslashes escape: matches an escape that later text could extend, such as `\x4`. */
  readonly unfinishedEscape?: RegExp;
  /** Escapes text for these quotes. Without this, a value may have only letters, digits and `_`. */
  readonly escape?: (text: string) => string;
  /** Text that no escape makes safe here. */
  readonly refuses?: SqlBan;
  /** The prefix that a string needs for non-ASCII text, such as SQL Server's `N`. */
  readonly widePrefix?: string;
}

export type Escaping = Quoting & { readonly escape: (text: string) => string };

type Replacements = Readonly<Record<string, string>>;

/** Returns a function that applies the replacements in order. A value with nothing to replace costs one regex test. */
function escaper(replacements: Replacements): (text: string) => string {
  const characters = Object.keys(replacements).join('');
  const any = new RegExp(`[${characters.replace(/[\\\]]/g, '\\$&')}]`);
  return (text) => (any.test(text) ? Object.entries(replacements).reduce(replaceEvery, text) : text);
}

/** Replaces in slices, since `replaceAll` can use many times the text's size in memory. */
function replaceEvery(text: string, [character, escaped]: readonly [string, string]): string {
  const size = 65_536;
  let result = '';
  for (let start = 0; start < text.length; start += size) {
    const slice = text.slice(start, start + size);
    result += slice.split(character).join(escaped);
    checkLength(result.length);
  }
  return result;
}

/** Line breaks are escaped, because a client may change or drop lines before the engine sees them. */
const LINE_ENDS = { '\n': '\\n', '\r': '\\r' };

export const C_ESCAPE = /\\(x[\da-f]?|u[\da-f]{0,7}|[0-7]{1,2})?/iy;

/** Returns the rules of a string whose only escape is a doubled quote. */
export function doubled(close: string): Escaping {
  return { isName: false, close, doubles: true, escape: escaper({ [close]: close + close }) };
}

/** Returns the rules of a string with backslash escapes and doubled quotes. `more` adds or overrides replacements. */
export function backslashed(close: string, more: Replacements = {}, unfinishedEscape = /\\/y): Escaping {
  const replacements = { '\\': '\\\\', [close]: close + close, ...LINE_ENDS, ...more };
  return { ...doubled(close), unfinishedEscape, escape: escaper(replacements) };
}

/** Like `backslashed`, for an engine that may not read a doubled quote as one. */
export function cLike(close: string, more: Replacements = {}, unfinishedEscape = C_ESCAPE): Escaping {
  return backslashed(close, { [close]: `\\${close}`, ...more }, unfinishedEscape);
}

export function asName<Kind extends Quoting>(quoting: Kind, refuses?: SqlBan): Kind {
  return refuses ? { ...quoting, isName: true, refuses } : { ...quoting, isName: true };
}

export const rawString = (close: string): Quoting => ({ isName: false, close, doubles: false });

/** Returns the same rules without `escape`, so that a value may have only letters, digits and `_`. */
export const wordsOnly = ({ escape: _, ...rest }: Quoting): Quoting => rest;

/** Returns the rules for a dialect in which both single and double quotes make strings. */
export const bothStrings = (make: (close: string) => Escaping) => ({ "'": make("'"), '"': make('"') });
