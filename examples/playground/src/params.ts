// From what is typed in a parameter's field to its value.
import type { Input } from 'timemacro/editor';

/** An item is in its own quotes, or runs up to a comma. */
const ITEM = /\s*(?:'((?:[^']|'')*)'|"([^"]*)"|([^,]*?))\s*(?:,|$)/g;

/** `007` and an id of twenty digits are text, since a number would print otherwise. */
const isNumber = (text: string) => /^-?\d/.test(text) && String(Number(text)) === text;

function listIn(typed: string): unknown[] {
  const items = [...typed.replace(/^\s*[[(](.*)[\])]\s*$/, '$1').matchAll(ITEM)].filter(([, , , bare]) => bare !== '');
  const texts = items.map(([, single, double, bare]) => single?.replaceAll("''", "'") ?? double ?? bare);
  return items.every(([, , , bare = '']) => isNumber(bare)) ? texts.map(Number) : texts;
}

function valueIn(typed: string, { takes }: Input): unknown {
  if (takes.includes('list')) return listIn(typed);
  // Where it is also pasted, 1.50 must keep its zero.
  const digits =
    takes.length > 1
      ? typed.trim()
      : typed
          .trim()
          .replace(/^\+|(?<=\.\d+)0+$/g, '')
          .replace(/\.0$/, '');
  return takes.includes('number') && isNumber(digits) ? Number(digits) : typed;
}

/** Each field has its key, so that it is completed although it be empty. */
export function paramsOf(inputs: readonly Input[], values: ReadonlyMap<string, string>): Record<string, unknown> {
  return Object.fromEntries(
    inputs.map((input) => {
      const typed = values.get(input.name);
      return [input.name, typed ? valueIn(typed, input) : input.required ? undefined : null];
    }),
  );
}
