// Splitting and replacing as Apache Commons Lang does, in bounded memory. A `most` of zero or less is no limit.
import { checkLength, checkLimit } from '../../core/errors/index.js';

/** Java's `Character.isWhitespace`, which leaves out the no-break spaces. */
export function isWhitespace(character: string): boolean {
  return /[^\S\u00a0\u2007\u202f\ufeff]/.test(character) || (character >= '\x1c' && character <= '\x1f');
}

export function isOneOf(characters: string | null | undefined): (character: string) => boolean {
  if (characters === null || characters === undefined) return isWhitespace;
  const units = new Set<string>();
  for (let index = 0; index < characters.length; index++) units.add(characters.charAt(index));
  return (character) => units.has(character);
}

/** Splits at runs of separators, and so gives no empty piece. */
export function splitAtAny(text: string, isSeparator: (character: string) => boolean, most = 0): string[] {
  const pieces: string[] = [];
  for (let start = 0; start < text.length; start++) {
    if (isSeparator(text.charAt(start))) continue;
    let end = pieces.length + 1 === most ? text.length : start;
    while (end < text.length && !isSeparator(text.charAt(end))) end++;
    checkLimit('pieces', pieces.push(text.slice(start, end)));
    start = end;
  }
  return pieces;
}

/** Drops empty pieces, except one after a separator that ends the text. */
export function splitAtWhole(text: string, separator: string, most = 0): string[] {
  if (text === '') return [];
  const pieces: string[] = [];
  let start = 0;
  for (let end = text.indexOf(separator); end >= 0; end = text.indexOf(separator, start)) {
    if (end > start && pieces.length + 1 === most) break;
    if (end > start) checkLimit('pieces', pieces.push(text.slice(start, end)));
    start = end + separator.length;
  }
  checkLimit('pieces', pieces.push(text.slice(start)));
  return pieces;
}

/** Replaces the first `most` matches; here zero means none, and a negative number all. */
export function replace(text: string, search: string | null, replacement: string | null, most = -1): string {
  if (!search || replacement === null) return text;
  const pieces: string[] = [];
  let start = 0;
  for (let end = text.indexOf(search); end >= 0 && pieces.length !== most; end = text.indexOf(search, start)) {
    checkLimit('pieces', pieces.push(text.slice(start, end)));
    start = end + search.length;
  }
  checkLength(text.length + pieces.length * (replacement.length - search.length));
  return [...pieces, text.slice(start)].join(replacement);
}
