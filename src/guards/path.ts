// A value must not leave its folder, nor drop a level.

import type { Span } from '../core/errors/index.js';
import { MACRO_MARK } from '../core/template/evaluated-macro.js';
import { isTrusted } from '../core/template/neighbours.js';
import { endOfMatch } from '../core/util/regex.js';
import { type GuardInput, unsafeText } from './guard.js';

/** How a path starts, without a scheme. */
export const PATH_START = /\/(?![*/\s>])|\/\/\w|(?:\.\.?|~|[a-z]:)[\\/]|\\\\\w/i;

/** Calls `check` with the names that each stretch between slashes comes to, from `start` up to `end`. */
export function watchSegments(
  input: GuardInput,
  { start, end }: Span,
  check: (names: string[], at: { readonly isOpener: boolean; readonly isLast: boolean }) => void,
): void {
  for (const { 0: text, index } of input.outline.slice(start, end).matchAll(/[^\\/]+/g)) {
    const span = { start: start + index, end: start + index + text.length };
    const at = { isOpener: span.start === 0 && text.startsWith(MACRO_MARK), isLast: span.end === end };
    if (at.isOpener && !text.includes(MACRO_MARK, 1)) continue;
    input.watchText(span, (written, _, [first]) => {
      // Of a macro that opens the text only the end counts, which another value goes on from.
      const own = at.isOpener && first && !isTrusted(first) ? first.text.split(/[\\/]/).length - 1 : 0;
      check(written.split(/[\\/]/).slice(own), at);
    });
  }
}

/** The macros that open a path may be anything but empty, which would start it at the root. */
export function watchOpener(input: GuardInput): void {
  const end = endOfMatch(/\0+(?=[\\/])/y, input.outline, 0) ?? 0;
  input.watchText({ start: 0, end }, (text) => {
    if (text.trim() === '')
      throw unsafeText('The value is empty, so the path would start at the root.', 'Give it a value.');
  });
}

export function guardPath(input: GuardInput, start = 0, end = input.outline.length): void {
  if (start === 0) watchOpener(input);
  watchSegments(input, { start, end }, (names, { isOpener }) => {
    if (names.includes('..'))
      throw unsafeText('The value makes a ".." segment, which leaves the folder.', 'Give a name inside the folder.');
    if (!isOpener && names.every((name) => name.trim() === '' || name === '.')) {
      const reason = 'The value names no folder or file, so the path would lose a level.';
      throw unsafeText(reason, 'Give it a name, or put this part in $<if …>.');
    }
  });
}
