// A value must stay in its string, or be one JSON value.

import { HOLE } from '../template/hole.js';
import { kindOfKey } from './detect.js';
import {
  type Check,
  followsEscape,
  type Guard,
  isEncodedBy,
  needsEncoder,
  needsJson,
  needsTrust,
  unescaped,
  unsafeText,
} from './guard.js';

const TOKEN = /"([^"\\]*(?:\\.[^"\\]*)*)"?(\s*:)?|[[\]{}\0]/gs;
const NOT_IN_STRING = /["\\]|[^ -\uffff]/;

const outsideStrings: Check = (hole) => {
  try {
    JSON.parse(hole.text);
  } catch {
    throw needsEncoder('The value stands outside a string, and is not JSON by itself.', hole, 'json');
  }
};

function inString(isWhole: boolean, isAfterEscape: boolean): Check {
  return (hole) => {
    if (isAfterEscape)
      throw needsTrust('The macro follows an unfinished backslash escape.', hole, 'Double the backslash.');
    if (isEncodedBy(hole, 'json')) {
      const { written } = hole.macro;
      const hint = 'Write % in place of the whole string.';
      throw unsafeText('json(…) writes its own quotes.', hint, `"${written}"`, written);
    }
    const reason = 'The value has a quote, a backslash or a control character, which a JSON string must escape.';
    if (NOT_IN_STRING.test(hole.text)) throw needsJson(reason, hole, '"', isWhole);
  };
}

export const guardJson: Guard = (passage) => {
  const { outline, offsets } = passage;
  /** For each open bracket, the key that its values have. */
  const open: { key: string; isList: boolean }[] = [];
  for (const { 0: token, 1: content, 2: colon, index: start } of outline.matchAll(TOKEN)) {
    const holder = open.at(-1);
    if (token === '[' || token === '{')
      open.push({ key: token === '[' ? (holder?.key ?? '') : '', isList: token === '[' });
    else if (token === ']' || token === '}') open.pop();
    else if (colon && holder) holder.key = content ?? '';
    else if (content) {
      const fallback = kindOfKey(holder?.key ?? '', holder?.isList);
      passage.nest({ start: start + 1, end: start + 1 + content.length }, { decode: unescaped, fallback });
    }
    for (const index of passage.holesIn({ start, end: start + token.length })) {
      const isAfterEscape = followsEscape(outline, offsets[index] as number);
      passage.watch(index, content === undefined ? outsideStrings : inString(content === HOLE, isAfterEscape));
    }
  }
};
