// Hints that show the macro as it should be written.
import { type Advice, clip, rewriting } from '../errors/index.js';
import type { Encoder } from '../values/index.js';

/** `%` in `sentence` is where the mended macro goes. */
export function withMacroAs(written: string, mended: string, sentence: string): Advice {
  return rewriting(
    sentence.replace('%', () => clip(mended)),
    written,
    mended,
  );
}

/** The macro with an encoder around its body. It keeps its delimiters, on which a format's meaning depends. */
export function encodedMacro(written: string, encoder: Encoder): string {
  const [, opener, body = '', closer] = /^(\$<|[$#]\{)(.*)(.)$/s.exec(written) ?? [];
  return opener ? `${opener}${encoder}(${body.trim()})${closer}` : `$<${encoder}(${written})>`;
}
