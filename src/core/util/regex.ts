// An engine spends about 0.2 ms on each \p{L} in a regular expression, and twice that in a literal, even if it is never
// used. These regular expressions are compiled on first use, which saves a new process a tenth of its time.

/** The members of RegExp that are needed to test for a match. */
export type Regex = Pick<RegExp, 'test' | 'lastIndex'>;

class LazyRegex implements Regex {
  lastIndex = 0;
  private built: RegExp | undefined = undefined;

  constructor(
    private readonly source: string,
    private readonly flags: string,
  ) {}

  test(text: string): boolean {
    this.built ??= new RegExp(this.source, this.flags);
    this.built.lastIndex = this.lastIndex;
    const matches = this.built.test(text);
    this.lastIndex = this.built.lastIndex;
    return matches;
  }
}

const withFlags =
  (flags: string) =>
  (...template: Parameters<typeof String.raw>): Regex =>
    new LazyRegex(String.raw(...template), flags);

export const unicode = withFlags('u');
export const stickyUnicode = withFlags('uy');

/** Returns the end offset of the sticky `pattern`'s match at `offset`, or undefined if it does not match there. */
export function endOfMatch(pattern: Regex, source: string, offset: number): number | undefined {
  pattern.lastIndex = offset;
  return pattern.test(source) ? pattern.lastIndex : undefined;
}

export function matchesAt(pattern: Regex, source: string, offset: number): boolean {
  return endOfMatch(pattern, source, offset) !== undefined;
}

export const escapeRegExp = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
