import { checkLimit } from '../errors/index.js';
import { DECIMAL } from '../values/index.js';

interface ListItem {
  readonly isNumber: boolean;
  readonly text: string;
}

const ITEM = /\s*(?:'([^']*(?:''[^']*)*)'|([-\d.]+))\s*(,|$)/y;

/** Reads one or more numbers and strings in their own quotes, as in `'a','b'` or `1,2`, so that each item can be written afresh. */
export function parseTextList(text: string): ListItem[] | undefined {
  const items: ListItem[] = [];
  ITEM.lastIndex = 0;
  for (let match = ITEM.exec(text); match; match = ITEM.exec(text)) {
    const [, quoted, number = '', comma] = match;
    if (quoted === undefined && !DECIMAL.test(number)) return undefined;
    checkLimit('pieces', items.push({ isNumber: quoted === undefined, text: quoted?.replaceAll("''", "'") ?? number }));
    if (comma === '') return items;
  }
  return undefined;
}
