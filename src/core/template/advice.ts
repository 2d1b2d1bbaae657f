// Hints that show the macro as it should be written.
import { type Advice, clip, rewriting } from '../errors/index.js';
import type { Encoder } from '../values/index.js';

/** Returns a hint that suggests replacing the macro `written` with `corrected`, which is shown at `%` in `sentence`. */
export function withMacroAs(written: string, corrected: string, sentence: string): Advice {
  return rewriting(
    sentence.replace('%', () => clip(corrected)),
    written,
    corrected,
  );
}

/**
 * Wraps a macro's body in an encoder: `${q}` becomes `${url(q)}`. The delimiters stay, as date formats depend on them.
 */
export function encodedMacro(written: string, encoder: Encoder): string {
  const [, opener, body = '', closer] = /^(\$<|[$#]\{)(.*)(.)$/s.exec(written) ?? [];
  return opener ? `${opener}${encoder}(${body.trim()})${closer}` : `$<${encoder}(${written})>`;
}
