// What holds in any text: a path or a URL is a word, and a value stays in quotes that are plainly code's.
import type { Span } from '../core/errors/index.js';
import { type EvaluatedMacro, MACRO_MARK } from '../core/template/evaluated-macro.js';
import { endOfMatch, matchesAt } from '../core/util/regex.js';
import { followsEscape, type Guard, type GuardInput, unsafeText } from './guard.js';
import { guardPath, PATH_START } from './path.js';
import { guardUrl, URL_OPENERS, URL_START } from './url.js';

const QUOTES = ["'", '"', '`'];
/** Sticky, at a quote: what only code puts before one. A comma counts in brackets, and `and` after `between`. */
const AFTER_CODE =
  /(?<=(?:[=<>([]|\|\||\b(?:[ir]?like|regexp|between|when|then|else|between\s[^\n]{1,200}\sand))\s{0,20}[nerNER]?)/iy;
const AFTER_COMMA = /(?<=,\s{0,20})/y;

/** The insides of the strings of one quote that stand in code. */
function stringsIn(outline: string, quote: string): Span[] {
  const strings: Span[] = [];
  const marks = new RegExp(`[${quote}()[\\]]`, 'g');
  const rest = new RegExp(String.raw`[^${quote}\\]*(?:(?:\\[^\0]?|${quote}${quote})[^${quote}\\]*)*`, 'y');
  let depth = 0;
  for (let found = marks.exec(outline); found; found = marks.exec(outline)) {
    const { 0: mark, index } = found;
    if (mark !== quote) depth = Math.max(0, depth + ('(['.includes(mark) ? 1 : -1));
    else if (matchesAt(AFTER_CODE, outline, index) || (depth > 0 && matchesAt(AFTER_COMMA, outline, index))) {
      const end = endOfMatch(rest, outline, index + 1) as number;
      strings.push({ start: index + 1, end });
      marks.lastIndex = end + 1;
    }
  }
  return strings;
}

function guardQuotes(input: GuardInput): void {
  const { outline, offsets } = input;
  const reason = 'The value has the quote around it, or ends in a backslash, and so would end its string.';
  const hint = "For SQL, use renderSql, or give the text's kind and a dialect. If this is prose, set guard to 'none'.";
  for (const quote of QUOTES.filter((each) => outline.includes(each))) {
    for (const index of stringsIn(outline, quote).flatMap((span) => input.macrosIn(span))) {
      // `\▮'` with nothing in it escapes the quote too.
      const isAfterBackslash = followsEscape(outline, offsets[index] as number);
      input.watch(index, ({ text }) => {
        if (text.includes(quote) || text.endsWith('\\') || (isAfterBackslash && text === ''))
          throw unsafeText(reason, hint);
      });
    }
  }
}

/** A word that starts as a URL does, as a path does, or with a macro and a slash. */
const WORD = new RegExp(
  [
    String.raw`(?<![\w+.-])(?<url>(?:${URL_START.source})[^\s"'\x60<>|]*)`,
    String.raw`(?<![^\s"'\x60=(,;:|&>[{])(?:${PATH_START.source}|\0+\/)[^\s"'\x60<>|]*`,
  ].join('|'),
  'gi',
);

/** A path that a macro opens is a URL if that macro's value is. */
const guardOpenedPath: Guard = (input) => {
  const { outline } = input;
  const whole = { start: 0, end: outline.length };
  for (const [scheme, isOfScheme] of outline.startsWith(MACRO_MARK) && input.offsets.length > 1 ? URL_OPENERS : []) {
    const when = ([opener]: readonly EvaluatedMacro[]) => typeof opener?.value === 'string' && isOfScheme(opener.value);
    input.nest(whole, { by: (inner) => guardUrl(inner, scheme), when });
  }
  guardPath(input);
};

export const guardWords: Guard = (input) => {
  for (const { 0: word, index: start, groups } of input.outline.matchAll(WORD)) {
    if (!word.includes(MACRO_MARK)) continue;
    // What ends a sentence, a statement or a bracket is no part of the word.
    const end = start + word.search(/(?<![.,;:)\]}&])[.,;:)\]}&]*$/);
    if (groups?.url) input.nest({ start, end }, { by: guardUrl });
    else if (word.startsWith(MACRO_MARK) && word.includes('?')) input.nest({ start, end }, { by: guardOpenedPath });
    else {
      // It may be a list of paths.
      for (const { 0: path, index } of word.slice(0, end - start).matchAll(/[^,;)]+/g)) {
        const span = { start: start + index, end: start + index + path.length };
        if (/[\\/]/.test(path)) input.nest(span, { by: guardOpenedPath });
      }
    }
  }
};

export const guardAnyText: Guard = (input) => {
  guardQuotes(input);
  guardWords(input);
};

/** A whole text that is a path may hold spaces, and may be a command with more words. */
export const guardPathText: Guard = (input) => {
  guardOpenedPath(input);
  if (/[\s='"]/.test(input.outline)) guardAnyText(input);
};
