// A Java date pattern as an argument. The tokenizer cannot split one, since nearly any character may be part of it.

import { checkLimit, Fault } from '../../errors/index.js';
import { unitNamed } from '../../time/units.js';
import type { Tokenizer } from '../tokenizer.js';

const WHOLLY_QUOTED = /"[^"\r\n]*"(?=\s*[,)\]])|'[^'\r\n]*(?:''[^'\r\n]*)*'(?=\s*[,)\]])/y;
/** Each stops at a line's end and at a macro inside it too. */
const BARE = {
  argument: /(?:[^',)$\r\n]+|'[^'\r\n]*'|\$(?![<{]))*/y,
  bracketBody: /(?:[^'\]$\r\n]+|'[^'\r\n]*'|\$(?![<{[]))*/y,
};

/** Takes the pattern's text. One that is a single run in quotes means its content. */
export function takePattern(tokens: Tokenizer, place: keyof typeof BARE): { text: string; isQuoted: boolean } {
  tokens.start();
  const quoted = tokens.scan(WHOLLY_QUOTED, 'pattern');
  const text = quoted ?? tokens.scan(BARE[place], 'pattern') ?? '';
  if (quoted === undefined) return { text, isQuoted: false };
  checkLimit('pattern', text.length);
  const content = text.slice(1, -1);
  return { text: text[0] === "'" ? content.replaceAll("''", "'") : content, isQuoted: true };
}

/** A missing or full-width comma, or curly quotes, would make the rest of the call literal text of the pattern. */
function refuseTypingSlips(pattern: string, example: string): string {
  checkLimit('pattern', pattern.length);
  const lastWord = /\d[\s，、]+([a-z_]+)$/i.exec(pattern)?.[1];
  if ((lastWord && unitNamed(lastWord)) || /，\s*[+-]?\d+$/.test(pattern)) {
    const hint = `Separate them with ASCII commas, as in ${example}.`;
    throw new Fault('syntax', 'A shift has run into the pattern.', hint);
  }
  if (/^[“‘].*[”’]$/.test(pattern)) {
    throw new Fault('syntax', 'The pattern is in curly quotes.', `Use straight quotes or none, as in ${example}.`);
  }
  return pattern;
}

/** pattern := quoted | bare, up to the next argument or the closing bracket */
export function parsePatternArgument(tokens: Tokenizer, example: string): string {
  const start = tokens.start();
  tokens.want('pattern');
  const { text, isQuoted } = takePattern(tokens, 'argument');
  if (text === '') throw tokens.unexpected('a date pattern', `Write one, as in ${example}.`);
  if (tokens.sees(',') || tokens.sees(')')) return isQuoted ? text : refuseTypingSlips(text.trimEnd(), example);
  const hint = tokens.sees("'") ? "Close the quote, or write '' for a quote." : `Close the bracket, as in ${example}.`;
  const fault = tokens.unexpected('"," or ")" after the pattern', hint);
  // The pattern ran on past the macro's end, so what it took is no part of the fault.
  tokens.offset = start;
  throw fault;
}
