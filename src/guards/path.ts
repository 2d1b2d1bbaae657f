// A value must not leave its folder, nor drop a level.

import type { Span } from '../errors/index.js';
import { endOfMatch } from '../syntax/sticky.js';
import { HOLE } from '../template/hole.js';
import { isTrusted } from '../template/neighbours.js';
import { type Passage, unsafeText } from './guard.js';

/** How a path starts, without a scheme. */
export const PATH_START = /\/(?![*/\s>])|\/\/\w|(?:\.\.?|~|[a-z]:)[\\/]|\\\\\w/i;

/** Calls `check` with the names that each stretch between slashes comes to, from `start` up to `end`. */
export function watchSegments(
  passage: Passage,
  { start, end }: Span,
  check: (names: string[], at: { readonly isOpener: boolean; readonly isLast: boolean }) => void,
): void {
  for (const { 0: text, index } of passage.outline.slice(start, end).matchAll(/[^\\/]+/g)) {
    const span = { start: start + index, end: start + index + text.length };
    const at = { isOpener: span.start === 0 && text.startsWith(HOLE), isLast: span.end === end };
    if (at.isOpener && !text.includes(HOLE, 1)) continue;
    passage.watchText(span, (written, _, [first]) => {
      // Of a macro that opens the text only the end counts, which another value goes on from.
      const own = at.isOpener && first && !isTrusted(first) ? first.text.split(/[\\/]/).length - 1 : 0;
      check(written.split(/[\\/]/).slice(own), at);
    });
  }
}

/** The macros that open a path may be anything but empty, which would start it at the root. */
export function watchOpener(passage: Passage): void {
  const end = endOfMatch(/\0+(?=[\\/])/y, passage.outline, 0) ?? 0;
  passage.watchText({ start: 0, end }, (text) => {
    if (text.trim() === '')
      throw unsafeText('The value is empty, so the path would start at the root.', 'Give it a value.');
  });
}

export function guardPath(passage: Passage, start = 0, end = passage.outline.length): void {
  if (start === 0) watchOpener(passage);
  watchSegments(passage, { start, end }, (names, { isOpener }) => {
    if (names.includes('..'))
      throw unsafeText('The value makes a ".." segment, which leaves the folder.', 'Give a name inside the folder.');
    if (!isOpener && names.every((name) => name.trim() === '' || name === '.')) {
      const reason = 'The value names no folder or file, so the path would lose a level.';
      throw unsafeText(reason, 'Give it a name, or put this part in $<if …>.');
    }
  });
}
