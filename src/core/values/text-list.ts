import { checkLimit } from '../errors/index.js';
import { DECIMAL } from './numbers.js';

interface ListItem {
  /** Undefined for a number. */
  readonly quote: "'" | '"' | undefined;
  readonly text: string;
}

const ITEM = /\s*(?:'([^']*(?:''[^']*)*)'|"([^"]*(?:""[^"]*)*)"|([-\d.]+))\s*(,|$)/y;

/**
 * Parses a list such as `'a','b'` or `1,2`, so that each item can be escaped again. Returns undefined for other text.
 */
export function parseTextList(text: string, takesDoubleQuotes: boolean): ListItem[] | undefined {
  if (DECIMAL.test(text)) return [{ quote: undefined, text }];
  const items: ListItem[] = [];
  ITEM.lastIndex = 0;
  for (let match = ITEM.exec(text); match; match = ITEM.exec(text)) {
    const [, single, double, number, comma] = match;
    if (number === undefined ? double !== undefined && !takesDoubleQuotes : !DECIMAL.test(number)) return undefined;
    const quote = single === undefined ? '"' : "'";
    const inside = (single ?? double)?.replaceAll(quote + quote, quote);
    const item: ListItem = inside === undefined ? { quote: undefined, text: number ?? '' } : { quote, text: inside };
    checkLimit('pieces', items.push(item));
    if (comma === '') return items;
  }
  return undefined;
}
