// Guards text of no known kind. Words that look like paths or URLs are checked as such, and a value must not end a
// string that is clearly part of code.

import { optionHint, type Span } from '../core/errors/index.js';
import { type EvaluatedMacro, MACRO_MARK } from '../core/template/evaluated-macro.js';
import { endOfMatch, matchesAt } from '../core/util/regex.js';
import { followsEscape, type Guard, type GuardInput, unsafeText } from './guard.js';
import { checkSegments, checkStaysInFolder, guardPath, PATH_START } from './path.js';
import { guardUrl, schemeOf, URL_SCHEMES, URL_START } from './url.js';

const QUOTES = ["'", '"', '`'];
/** Matches at a quote that follows code, such as `=`, `(`, `like` or `between … and`. */
const AFTER_CODE =
  /(?<=(?:[=<>([]|\|\||\b(?:[ir]?like|regexp|between|when|then|else|between\s[^\n]{1,200}\sand))\s{0,20}[nerNER]?)/iy;
const AFTER_COMMA = /(?<=,\s{0,20})/y;

/** Returns the contents of the strings in code that use `quote`. After a comma, a string counts only in brackets. */
function findStrings(outline: string, quote: string): Span[] {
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
  const reason = 'The value contains the enclosing quote, or ends in a backslash, and so would end its string.';
  const hint = `For SQL, ${optionHint('sqlGuard')}. If this is prose, ${optionHint('noGuard')}.`;
  for (const quote of QUOTES.filter((each) => outline.includes(each))) {
    for (const index of findStrings(outline, quote).flatMap((span) => input.macrosIn(span))) {
      // In `\${x}'`, an empty value would let the backslash escape the quote.
      const isAfterBackslash = followsEscape(outline, offsets[index] as number);
      input.checkValue(index, ({ text }) => {
        if (text.includes(quote) || text.endsWith('\\') || (isAfterBackslash && text === ''))
          throw unsafeText(reason, hint);
      });
    }
  }
}

/** Matches a word that starts like a URL, like a path, or with a macro and a slash. */
const WORD = new RegExp(
  [
    String.raw`(?<![\w+.-])(?<url>(?:${URL_START.source})[^\s"'\x60<>|]*)`,
    String.raw`(?<![^\s"'\x60=(,;:|&>[{])(?:${PATH_START.source}|\0+\/)[^\s"'\x60<>|]*`,
  ].join('|'),
  'gi',
);

/** Guards a path. If it starts with a macro whose value is a URL, as `${base}/a` may, it is guarded as a URL too. */
const guardPathOrUrl: Guard = (input) => {
  const { outline } = input;
  const whole = { start: 0, end: outline.length };
  for (const scheme of outline.startsWith(MACRO_MARK) && input.offsets.length > 1 ? URL_SCHEMES : []) {
    const when = ([first]: readonly EvaluatedMacro[]) =>
      typeof first?.value === 'string' && schemeOf(first.value) === scheme;
    input.guardEmbedded(whole, { customGuard: (inner) => guardUrl(inner, scheme), when });
  }
  guardPath(input);
};

export const guardWords: Guard = (input) => {
  for (const { 0: word, index: start, groups } of input.outline.matchAll(WORD)) {
    if (!word.includes(MACRO_MARK)) continue;
    // Trailing punctuation is not part of the word.
    const end = start + word.search(/(?<![.,;:)\]}&])[.,;:)\]}&]*$/);
    if (groups?.url) input.guardEmbedded({ start, end }, { customGuard: guardUrl });
    else if (word.startsWith(MACRO_MARK) && word.includes('?'))
      input.guardEmbedded({ start, end }, { customGuard: guardPathOrUrl });
    else {
      // The word may be a list of paths.
      for (const { 0: path, index } of word.slice(0, end - start).matchAll(/[^,;)]+/g)) {
        const span = { start: start + index, end: start + index + path.length };
        if (/[\\/]/.test(path)) input.guardEmbedded(span, { customGuard: guardPathOrUrl });
      }
    }
  }
};

/** Matches a word with a slash and no scheme, such as `data/▮/a.csv` or `/search?q=▮`. Group 1 is its query. */
const WORD_WITH_SLASH = /(?<![^\s"'=])[\w.${}\0-]*(?::[\d\0]+)?\/[^\s"'?:]*(\?[\w.-]+=[^\s"'<>|]*)?/g;

/** A word with one slash may be prose, as `km/▮` is. With two slashes it is a relative path, which must keep its folder. */
function guardWordsWithSlash(input: GuardInput): void {
  for (const { 0: word, 1: query = '', index: start } of input.outline.matchAll(WORD_WITH_SLASH)) {
    const end = start + word.length;
    if (/^[^\0/]*\/.*\//.test(word)) checkSegments(input, { start, end: end - query.length }, checkStaysInFolder);
    if (query) input.guardEmbedded({ start: end - query.length, end }, { customGuard: guardUrl });
  }
}

export const guardAnyText: Guard = (input) => {
  guardQuotes(input);
  guardWords(input);
  if (input.outline.includes('/')) guardWordsWithSlash(input);
};

/** Guards a whole text that starts like a path. It may contain spaces, or be a command with arguments. */
export const guardPathText: Guard = (input) => {
  guardPathOrUrl(input);
  if (/[\s='"]/.test(input.outline)) guardAnyText(input);
};
