// An engine takes a fifth of a millisecond over each \p{L} in a regular expression, twice over for a literal, and whether or
// not it is ever used. These patterns are built on first use, which spares a fresh process a tenth of its time.

/** As much of a RegExp as a test needs. */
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

/** Where a match of the sticky `pattern` that starts at `offset` ends, if there is one. */
export function endOfMatch(pattern: Regex, source: string, offset: number): number | undefined {
  pattern.lastIndex = offset;
  return pattern.test(source) ? pattern.lastIndex : undefined;
}

export function matchesAt(pattern: Regex, source: string, offset: number): boolean {
  return endOfMatch(pattern, source, offset) !== undefined;
}
