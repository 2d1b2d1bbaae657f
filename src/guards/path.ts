// Guards file paths: a value must not leave its folder or remove a level from the path.

import type { Span } from '../core/errors/index.js';
import { MACRO_MARK } from '../core/template/evaluated-macro.js';
import { isTrusted } from '../core/template/outline.js';
import { endOfMatch } from '../core/util/regex.js';
import { type GuardInput, unsafeText } from './guard.js';

/** Matches the start of a path that has no scheme, such as `/`, `./`, `~/` or `C:\`. */
export const PATH_START = /\/(?![*/\s>])|\/\/\w|(?:\.\.?|~|[a-z]:)[\\/]|\\\\\w/i;

/** Adds a check for each path segment in a range. `check` gets a list of names, since a value may contain slashes. */
export function checkSegments(
  input: GuardInput,
  { start, end }: Span,
  check: (names: string[], at: { readonly startsWithMacro: boolean; readonly isLast: boolean }) => void,
): void {
  for (const { 0: text, index } of input.outline.slice(start, end).matchAll(/[^\\/]+/g)) {
    const span = { start: start + index, end: start + index + text.length };
    const at = { startsWithMacro: span.start === 0 && text.startsWith(MACRO_MARK), isLast: span.end === end };
    if (at.startsWithMacro && !text.includes(MACRO_MARK, 1)) continue;
    input.checkText(span, (written, _, [first]) => {
      // A macro that starts the path may be any folder. Only its last name is checked, as the next value extends it.
      const skipped = at.startsWithMacro && first && !isTrusted(first) ? first.text.split(/[\\/]/).length - 1 : 0;
      check(written.split(/[\\/]/).slice(skipped), at);
    });
  }
}

/** Refuses empty values at the start of a path, since `${dir}/a` would then start at the root. */
export function checkLeadingMacros(input: GuardInput): void {
  const end = endOfMatch(/\0+(?=[\\/])/y, input.outline, 0) ?? 0;
  const reason = 'The value is empty, so the path would start at the root.';
  input.banText({ start: 0, end }, /^\s*$/, reason, 'Give it a value.');
}

export function checkStaysInFolder(names: readonly string[]): void {
  if (names.includes('..'))
    throw unsafeText('The value makes a ".." segment, which leaves the folder.', 'Give a name inside the folder.');
}

export function guardPath(input: GuardInput, start = 0, end = input.outline.length): void {
  if (start === 0) checkLeadingMacros(input);
  checkSegments(input, { start, end }, (names, { startsWithMacro }) => {
    checkStaysInFolder(names);
    if (!startsWithMacro && names.every((name) => name.trim() === '' || name === '.')) {
      const reason = 'The value names no folder or file, so the path would lose a level.';
      throw unsafeText(reason, 'Give it a name, or put the whole path and its command in $<if …>.');
    }
  });
}
