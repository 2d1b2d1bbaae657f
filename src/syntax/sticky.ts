import type { Regex } from '../unicode.js';

/** Where a match of the sticky `pattern` that starts at `offset` ends, if there is one. */
export function endOfMatch(pattern: Regex, source: string, offset: number): number | undefined {
  pattern.lastIndex = offset;
  return pattern.test(source) ? pattern.lastIndex : undefined;
}

export function matchesAt(pattern: Regex, source: string, offset: number): boolean {
  return endOfMatch(pattern, source, offset) !== undefined;
}
