// Guards JSON: a value must stay inside its string, or be one complete JSON value.

import { orNothing } from '../core/errors/index.js';
import { kindOfKey } from './detect.js';
import { type Guard, needsEncoder, type ValueCheck } from './guard.js';
import { guardScalar, JSON_STRING } from './scalars.js';

const TOKEN = /"([^"\\]*(?:\\.[^"\\]*)*)"?(\s*:)?|[[\]{}\0]/gs;

const isJson = (text: string) => orNothing(() => JSON.parse(text)) !== undefined;

function checkOutsideString(isInList: boolean): ValueCheck {
  return (macro) => {
    const { text, value } = macro;
    const isItems = isInList && Array.isArray(value);
    if (isItems ? value.every((item) => typeof item !== 'string') && isJson(`[${text}]`) : isJson(text)) return;
    const reason = 'The value is outside a string, and is not JSON by itself.';
    if (isItems) throw needsEncoder(reason, macro, 'json', 'json(…) writes the brackets, so remove yours.');
    const otherwise = /^\s*[[{"]/.test(text) ? 'If the value is meant to be JSON, fix it.' : undefined;
    throw needsEncoder(reason, macro, 'json', otherwise);
  };
}

export const guardJson: Guard = (input) => {
  /** One entry for each open bracket, with the key of the value that is being read. */
  const open: { key: string; isList: boolean }[] = [];
  for (const { 0: token, 1: content, 2: colon, index: start } of input.outline.matchAll(TOKEN)) {
    const parent = open.at(-1);
    const [key, isInList] = [parent?.key ?? '', parent?.isList ?? false];
    if (token === '[' || token === '{') open.push({ key: token === '[' ? key : '', isList: token === '[' });
    else if (token === ']' || token === '}') open.pop();
    else if (content === undefined) {
      const span = { start, end: start + 1 };
      input.guardEmbedded(span, { fallback: kindOfKey(key, isInList) });
      input.checkValue(input.macrosIn(span)[0] as number, checkOutsideString(isInList));
    } else {
      if (colon && parent) parent.key = content;
      const span = { start: start + 1, end: start + 1 + content.length };
      guardScalar(input, { ...span, quote: '"', key: colon ? undefined : key, isInList }, JSON_STRING);
    }
  }
};
