import type { Span } from './fault.js';

export interface Position {
  readonly line: number;
  readonly column: number;
}

const CONTEXT = 40;
const LONGEST_UNDERLINE = 100;
const WIDE =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}\u3000-\u303f\uff01-\uff60]/gu;

/**
 * Returns a function that converts an offset to its line and column. If the calls have ascending offsets, the source is
 * scanned only once in total.
 */
export function locator(source: string): (offset: number) => Position {
  let [reached, line, lineStart] = [0, 1, 0];
  return (offset) => {
    if (offset < lineStart) [reached, line, lineStart] = [0, 1, 0];
    for (; reached < offset; reached++) {
      const character = source[reached];
      if (character === '\n' || (character === '\r' && source[reached + 1] !== '\n'))
        [line, lineStart] = [line + 1, reached + 1];
    }
    return { line, column: offset - lineStart + 1 };
  };
}

/** The columns that `text` takes in a terminal. */
export function displayWidth(text: string): number {
  return [...text.replace(WIDE, '..')].length;
}

/** The span's first line with the span underlined. A long line is cut down to the span's surroundings. */
export function codeFrame(source: string, span: Span, { line, column }: Position): string {
  const lead = column - 1;
  const before = (lead > CONTEXT ? '…' : '') + source.slice(span.start - Math.min(lead, CONTEXT), span.start);
  const markedLength = Math.min(span.end - span.start, LONGEST_UNDERLINE);
  const shown = markedLength + CONTEXT;
  const [rest = ''] = source.slice(span.start, span.start + shown + 1).split(/[\r\n]/, 1);
  const text = before + (rest.length > shown ? `${rest.slice(0, shown)}…` : rest);
  const underline = '^'.repeat(Math.max(1, displayWidth(rest.slice(0, markedLength))));
  const gutter = ' '.repeat(String(line).length);
  return `  ${line} | ${text.replace(/\p{Cc}/gu, ' ')}\n  ${gutter} | ${' '.repeat(displayWidth(before))}${underline}`;
}
