// Reads a Java date pattern that is a function's argument. A pattern is one token, and may hold almost any character.

import { badSyntax, checkLimit } from '../../errors/index.js';
import { unitNamed } from '../../time/units.js';
import { unquote } from '../../values/index.js';
import type { Tokenizer } from '../tokenizer.js';

const WHOLLY_QUOTED = /"[^"\r\n]*"(?=\s*[,)\]])|'[^'\r\n]*(?:''[^'\r\n]*)*'(?=\s*[,)\]])/y;
/** An unquoted pattern, as an argument or as the body of `$[…]`. Both also stop at a line break or a nested macro. */
const BARE = {
  argument: /(?:[^',)$\r\n]+|'[^'\r\n]*'|\$(?![<{]))*/y,
  bracketBody: /(?:[^'\]$\r\n]+|'[^'\r\n]*'|\$(?![<{[]))*/y,
};

/** Consumes a pattern and returns its text. If the whole pattern is in quotes, the quotes are removed. */
export function takePattern(tokens: Tokenizer, place: keyof typeof BARE): { text: string; isQuoted: boolean } {
  tokens.start();
  const quoted = tokens.scan(WHOLLY_QUOTED, 'pattern');
  if (quoted === undefined) return { text: tokens.scan(BARE[place], 'pattern') ?? '', isQuoted: false };
  checkLimit('pattern', quoted.length);
  return { text: unquote(quoted), isQuoted: true };
}

/** Rejects a missing comma, a full-width comma or curly quotes, which would be printed as part of the pattern. */
function refuseTypingMistakes(pattern: string, example: string): string {
  checkLimit('pattern', pattern.length);
  const lastWord = /\d[\s，、]+([a-z_]+)$/i.exec(pattern)?.[1];
  if ((lastWord && unitNamed(lastWord)) || /，\s*[+-]?\d+$/.test(pattern)) {
    const hint = `Separate them with ASCII commas, as in ${example}.`;
    throw badSyntax('No comma separates the pattern from the shift.', hint);
  }
  if (/^[“‘].*[”’]$/.test(pattern)) {
    throw badSyntax('The pattern is in curly quotes.', `Use straight quotes or none, as in ${example}.`);
  }
  return pattern;
}

/** pattern := quoted | bare, up to the next argument or the closing bracket */
export function parsePatternArgument(tokens: Tokenizer, example: string): string {
  const start = tokens.start();
  tokens.want('pattern');
  const { text, isQuoted } = takePattern(tokens, 'argument');
  if (text === '') throw tokens.unexpected('a date pattern', `Write one, as in ${example}.`);
  if (tokens.sees(',') || tokens.sees(')')) return isQuoted ? text : refuseTypingMistakes(text.trimEnd(), example);
  const hint = tokens.sees("'")
    ? "Close the quote, or write '' for a quote."
    : `Close the parenthesis, as in ${example}.`;
  const fault = tokens.unexpected('"," or ")" after the pattern', hint);
  // The pattern ran past the end of the macro. Rewind, so that the fault's span does not include that text.
  tokens.offset = start;
  throw fault;
}
