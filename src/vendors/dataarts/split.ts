// Splits and replaces text as Apache Commons Lang does, with limited memory. When splitting, `max` is the largest
// number of parts, and zero or less means no limit.
import { checkLength, checkLimit } from '../../core/errors/index.js';

/** Tests a character as Java's `Character.isWhitespace` does, which excludes the no-break spaces. */
export function isWhitespace(character: string): boolean {
  return /[^\S\u00a0\u2007\u202f\ufeff]/.test(character) || (character >= '\x1c' && character <= '\x1f');
}

export function isOneOf(characters: string | null | undefined): (character: string) => boolean {
  if (characters === null || characters === undefined) return isWhitespace;
  const units = new Set<string>();
  for (let index = 0; index < characters.length; index++) units.add(characters.charAt(index));
  return (character) => units.has(character);
}

/** Splits at each run of separator characters, so that no part is empty. */
export function splitAtAny(text: string, isSeparator: (character: string) => boolean, max = 0): string[] {
  const parts: string[] = [];
  for (let start = 0; start < text.length; start++) {
    if (isSeparator(text.charAt(start))) continue;
    let end = parts.length + 1 === max ? text.length : start;
    while (end < text.length && !isSeparator(text.charAt(end))) end++;
    checkLimit('pieces', parts.push(text.slice(start, end)));
    start = end;
  }
  return parts;
}

/** Splits at a separator string. Drops empty parts, except the last part when the text ends with the separator. */
export function splitAtWhole(text: string, separator: string, max = 0): string[] {
  if (text === '') return [];
  const parts: string[] = [];
  let start = 0;
  for (let end = text.indexOf(separator); end >= 0; end = text.indexOf(separator, start)) {
    if (end > start && parts.length + 1 === max) break;
    if (end > start) checkLimit('pieces', parts.push(text.slice(start, end)));
    start = end + separator.length;
  }
  checkLimit('pieces', parts.push(text.slice(start)));
  return parts;
}

/** Replaces the first `max` matches. Here zero replaces nothing, and a negative number replaces every match. */
export function replace(text: string, search: string | null, replacement: string | null, max = -1): string {
  if (!search || replacement === null) return text;
  const parts: string[] = [];
  let start = 0;
  for (let end = text.indexOf(search); end >= 0 && parts.length !== max; end = text.indexOf(search, start)) {
    checkLimit('pieces', parts.push(text.slice(start, end)));
    start = end + search.length;
  }
  checkLength(text.length + parts.length * (replacement.length - search.length));
  return [...parts, text.slice(start)].join(replacement);
}
