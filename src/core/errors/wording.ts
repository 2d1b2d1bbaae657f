import editDistance from 'leven';
import { type Advice, badOption } from './fault.js';

const LONGEST_QUOTE = 80;

/** Text from a template, cut short so that a huge template still has a short message. */
export function clip(text: string): string {
  return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
}

export function quote(text: string): string {
  return `"${clip(text)}"`;
}

/** `a, b and c`, or `a, b or c`. */
export function listOf(words: readonly string[], conjunction: 'and' | 'or'): string {
  return words.length < 2 ? words.join('') : `${words.slice(0, -1).join(', ')} ${conjunction} ${words.at(-1)}`;
}

/** Returns the candidate that `word` most likely misspells, if any is close. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  if (word.length > LONGEST_QUOTE) return undefined;
  let best: string | undefined;
  let bound = Math.min(Math.floor(word.length / 3) + 1, word.length - 1, 3) + 1;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - word.length) >= bound) continue;
    const edits = editDistance(word.toLowerCase(), candidate.toLowerCase());
    if (edits < bound) [best, bound] = [candidate, edits];
  }
  return best;
}

/** Makes a hint that an editor can apply, by replacing `from` with `to`. */
export function rewriting(text: string, from: string, to: string): Advice {
  return { text, rewrite: { from, to } };
}

/** A hint for an unknown word: "Did you mean …?" where a candidate is near, and `otherwise` where none is. */
export function suggest(word: string, candidates: Iterable<string>, otherwise: string): Advice {
  const meant = nearest(word, candidates);
  return meant === undefined ? otherwise : rewriting(`Did you mean ${quote(meant)}?`, word, meant);
}

/** Like `suggest`, for a short closed list, which it spells out where no candidate is near. */
export function suggestOneOf(word: string, candidates: readonly string[]): Advice {
  return suggest(word, candidates, `Use ${listOf(candidates, 'or')}.`);
}

export function oneOf<Name extends string>(value: string, names: readonly Name[], what: string): Name {
  if (names.includes(value as Name)) return value as Name;
  throw badOption(`${quote(value)} is not ${what}.`, suggestOneOf(value, names));
}

/**
 * Returns true if one name is probably a typo of the other: apart from letter case, `_` and `-`, they differ by one
 * letter or by a swap. Pairs such as `min_id` and `max_id`, or `day1` and `day2`, are not typos.
 */
export function isTypoOf(name: string, other: string): boolean {
  if (name === other || name.length > LONGEST_QUOTE || Math.abs(name.length - other.length) > 3) return false;
  const [a, b] = [name, other].map((each) => each.toLowerCase().replace(/[_-]/g, '')) as [string, string];
  if (a === b) return true;
  if (a.replace(/\d/g, '') === b.replace(/\d/g, '') || Math.max(a.length, b.length) < 3) return false;
  const at = [...a].findIndex((letter, index) => letter !== b[index]);
  const isSwap = b === a.slice(0, at) + a.charAt(at + 1) + a.charAt(at) + a.slice(at + 2);
  // Another first letter makes another word, as in `x_axis` and `y_axis`.
  return (
    isSwap || (editDistance(a, b, { maxDistance: 2 }) === 1 && (a.length !== b.length || (at > 0 && a.length > 3)))
  );
}

export const counted = (count: number, noun: string) =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
