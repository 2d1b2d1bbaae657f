// A value must stay in its string, or be one JSON value.

import { kindOfKey } from './detect.js';
import { type Check, type Guard, needsEncoder } from './guard.js';
import { guardScalar, JSON_STRING } from './scalars.js';

const TOKEN = /"([^"\\]*(?:\\.[^"\\]*)*)"?(\s*:)?|[[\]{}\0]/gs;

export function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

function outsideStrings(isInList: boolean): Check {
  return (macro) => {
    const { text, value } = macro;
    const isItems = isInList && Array.isArray(value);
    if (isItems ? value.every((item) => typeof item !== 'string') && isJson(`[${text}]`) : isJson(text)) return;
    const reason = 'The value stands outside a string, and is not JSON by itself.';
    if (isItems) throw needsEncoder(reason, macro, 'json', 'It writes its own brackets, so leave these out.');
    throw needsEncoder(
      reason,
      macro,
      'json',
      /^\s*[[{"]/.test(text) ? 'If the value is meant to be JSON, mend it.' : undefined,
    );
  };
}

export const guardJson: Guard = (input) => {
  /** For each open bracket, the key that its values have. */
  const open: { key: string; isList: boolean }[] = [];
  for (const { 0: token, 1: content, 2: colon, index: start } of input.outline.matchAll(TOKEN)) {
    const holder = open.at(-1);
    const [key, isInList] = [holder?.key ?? '', holder?.isList ?? false];
    if (token === '[' || token === '{') open.push({ key: token === '[' ? key : '', isList: token === '[' });
    else if (token === ']' || token === '}') open.pop();
    else if (content === undefined) {
      const span = { start, end: start + 1 };
      input.nest(span, { fallback: kindOfKey(key, isInList) });
      input.watch(input.macrosIn(span)[0] as number, outsideStrings(isInList));
    } else {
      if (colon && holder) holder.key = content;
      const span = { start: start + 1, end: start + 1 + content.length };
      guardScalar(input, { ...span, quote: '"', key: colon ? undefined : key, isInList }, JSON_STRING);
    }
  }
};
