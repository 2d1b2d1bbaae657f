// The members of DataArts Factory's `StringUtil` object. They follow Apache Commons Lang 3's `StringUtils`, including
// its rules for null: a null text is never a fault. For example, `trim` returns null for it, and `length` returns 0.

import { checkLength } from '../../core/errors/index.js';
import { joinTexts, scalarText, wrongKind } from '../../core/values/index.js';
import { type Argument, anything, type Members, method, optional, reusable, whole } from './declare.js';
import { isOneOf, isWhitespace, replace, splitAtAny, splitAtWhole } from './split.js';

const textOrNull = (label: string): Argument<string | null> => ({
  label,
  read: (value, scope) => (value === null ? null : scalarText(value, scope)),
});

const TEXT = textOrNull('text');
const SEPARATOR = textOrNull('separator');
const SEARCH = textOrNull('search');
const MAX = optional(whole('max'));

/** Declares a method whose first argument is the text. The method returns `ifNull` if the text is null. */
function onText<const Types extends readonly unknown[]>(
  args: { readonly [Index in keyof Types]: Argument<Types[Index]> },
  run: (text: string, ...values: Types) => unknown,
  ifNull: unknown = null,
) {
  return method<unknown[]>([TEXT, ...args], ([text, ...values]) =>
    text === null ? ifNull : run(text as string, ...(values as unknown as Types)),
  );
}

function strip(text: string, isStripped: (character: string) => boolean): string {
  let [start, end] = [0, text.length];
  while (start < end && isStripped(text.charAt(start))) start++;
  while (end > start && isStripped(text.charAt(end - 1))) end--;
  return text.slice(start, end);
}

const isBlank = (text: string | null) => text === null || strip(text, isWhitespace) === '';

const before = (text: string, index: number) => (index < 0 ? text : text.slice(0, index));
const after = (text: string, index: number, length: number) => (index < 0 ? '' : text.slice(index + length));

function between(text: string, open: string | null, close: string | null = open): string | null {
  if (open === null || close === null || !text.includes(open)) return null;
  const rest = after(text, text.indexOf(open), open.length);
  return rest.includes(close) ? before(rest, rest.indexOf(close)) : null;
}

/** Declares a method that returns the part of the text on one side of the first or last separator. */
const cut = (side: typeof after, find: 'indexOf' | 'lastIndexOf') =>
  onText([SEPARATOR], (text, separator) =>
    separator === null ? side(text, -1, 0) : side(text, text[find](separator), separator.length),
  );

const pad = (side: 'padStart' | 'padEnd') =>
  onText([whole('size'), optional(textOrNull('padding'))], (text, size, padding) => {
    checkLength(size);
    return text[side](size, padding || ' ');
  });

const affixTest = (test: 'startsWith' | 'endsWith') =>
  method([TEXT, SEARCH], ([text, search]) => (text === null || search === null ? text === search : text[test](search)));

export const STRING_UTIL: Members = {
  split: reusable(
    onText([optional(textOrNull('characters')), MAX], (text, characters, max) =>
      splitAtAny(text, isOneOf(characters), max),
    ),
  ),
  splitByWholeSeparator: reusable(
    onText([SEPARATOR, MAX], (text, separator, max) =>
      separator ? splitAtWhole(text, separator, max) : splitAtAny(text, isWhitespace, max),
    ),
  ),
  join: method([anything('list'), optional(SEPARATOR)], ([list, separator], scope) => {
    if (list === null) return null;
    if (!Array.isArray(list)) throw wrongKind('a list', list, 'To join two texts, write a + b.');
    return joinTexts(list, separator ?? '', (item) => scalarText(item ?? '', scope));
  }),
  substring: onText([whole('start'), optional(whole('end'))], (text, start, end) => text.slice(start, end)),
  substringBefore: cut(before, 'indexOf'),
  substringAfter: cut(after, 'indexOf'),
  substringBeforeLast: cut(before, 'lastIndexOf'),
  substringAfterLast: cut(after, 'lastIndexOf'),
  substringBetween: onText([textOrNull('open'), optional(textOrNull('close'))], between),
  left: onText([whole('length')], (text, length) => text.slice(0, Math.max(length, 0))),
  right: onText([whole('length')], (text, length) => (length > 0 ? text.slice(-length) : '')),
  leftPad: pad('padStart'),
  rightPad: pad('padEnd'),
  // Java looks at one UTF-16 unit at a time, so it finds no digit beyond U+FFFF.
  getDigits: onText([], (text) => splitAtAny(text, (character) => !/\p{Nd}/u.test(character)).join('')),
  trim: onText([], (text) => strip(text, (character) => character <= ' ')),
  strip: onText([optional(textOrNull('characters'))], (text, characters) => strip(text, isOneOf(characters))),
  upperCase: onText([], (text) => text.toUpperCase()),
  lowerCase: onText([], (text) => text.toLowerCase()),
  replace: onText([SEARCH, textOrNull('replacement'), MAX], replace),
  remove: onText([SEARCH], (text, search) => replace(text, search, '')),
  removeStart: onText([SEARCH], (text, search) =>
    search && text.startsWith(search) ? text.slice(search.length) : text,
  ),
  removeEnd: onText([SEARCH], (text, search) =>
    search && text.endsWith(search) ? text.slice(0, -search.length) : text,
  ),
  contains: onText([SEARCH], (text, search) => search !== null && text.includes(search), false),
  startsWith: affixTest('startsWith'),
  endsWith: affixTest('endsWith'),
  equals: method([TEXT, textOrNull('other')], ([text, other]) => text === other),
  indexOf: onText(
    [SEARCH, optional(whole('start'))],
    (text, search, start) => (search === null ? -1 : text.indexOf(search, start)),
    -1,
  ),
  length: onText([], (text) => text.length, 0),
  isEmpty: method([TEXT], ([text]) => !text),
  isNotEmpty: method([TEXT], ([text]) => Boolean(text)),
  isBlank: method([TEXT], ([text]) => isBlank(text)),
  isNotBlank: method([TEXT], ([text]) => !isBlank(text)),
  defaultIfEmpty: method([TEXT, textOrNull('default')], ([text, otherwise]) => text || otherwise),
  defaultIfBlank: method([TEXT, textOrNull('default')], ([text, otherwise]) => (isBlank(text) ? otherwise : text)),
};
