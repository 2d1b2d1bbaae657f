// Which kind of text an outline is, by its own start or by its key in a config.

import type { GuardName } from '../run/types.js';
import { endOfMatch } from '../syntax/sticky.js';
import type { KindHint } from './guard.js';

/** Sticky: one of the things that may stand before a statement. */
const LEAD_IN = /[\s(]+|--[^\n]*|\/\*.*?\*\//sy;
const NAME = String.raw`[^\s;]+`;
const STATEMENT = new RegExp(
  `^(${[
    String.raw`select\b.*?\bfrom\b|select\s+(['\d]|\w+\(|\0\s*(;|$))`,
    String.raw`(insert(\s+\w+){0,2}?|replace|merge)\s+(into|overwrite)\b|delete\s+from\b|update(\s+${NAME}){1,3}\s+set\s+${NAME}?\s*=`,
    String.raw`(create|drop|alter|truncate|analyze|msck)(\s+\w+){0,3}?\s+(table|view|database|schema|index|function|procedure)\b`,
    String.raw`with\s+(recursive\s+)?${NAME}\s*(\([^()]*\)\s*)?as\s*\(|from\s+${NAME}(\s+\w+)?\s+insert\b`,
    String.raw`(use|truncate)\s+${NAME}\s*;|set\s+[\w.:@\0]+\s*=[^;\n]*;|begin\s*;|add\s+jar\b|load\s+data\b`,
    String.raw`call\s+[\w.\0]+\(|copy\s+${NAME}\s+(from|to)\s+'`,
  ].join('|')})`,
  'is',
);
/** "Select a plan from the list" is a valid query too. Only what prose never has makes such text SQL. */
const READS_AS_PROSE = /^[A-Z][a-z]|^\w+( \w+){0,3} (a|an|the|your|our|my|this|these) \w+/;
const ONLY_IN_SQL =
  /^select\s+(\*|distinct\b|[\w.]+(,\s*[\w.]+)+\s+from\b)|\w\(|[=<>]\s*['"\0\d]|\b(in|values|as)\s*\(|\blike\s+'|\b(group|order) by\b|\blimit\s+[\0\d]|;\s*$/i;

function isSql(outline: string): boolean {
  let start = 0;
  for (let end: number | undefined = 0; end !== undefined; end = endOfMatch(LEAD_IN, outline, start)) start = end;
  const text = outline.slice(start);
  return STATEMENT.test(text) && (!READS_AS_PROSE.test(text) || ONLY_IN_SQL.test(text));
}

const STARTS: readonly (readonly [GuardName, RegExp])[] = [
  ['shell', /^\ufeff?#!/],
  ['url', /^\s*(https?:\/\/|jdbc:)/i],
  ['json', /^\s*(\{\s*"|\[[\s[]*[{"])/],
  ['path', /^\s*(\/(?![*/]|\s)|\/\/\w|(\.\.?|~|[a-z]:)[\\/]|\\\\\w|[a-z][\w+.-]{0,30}:\/\/)/i],
];

/** The kind that an outline's own start shows. */
export function kindOfText(outline: string): GuardName | undefined {
  return isSql(outline) ? 'sql' : STARTS.find(([, start]) => start.test(outline))?.[0];
}

/** Such as `orders_$<yyyymmdd>`, which is a name of some sort and no statement or clause. */
export const isOneWord = (outline: string) => !/[^\p{L}\p{N}_./:\0-]/u.test(outline.trim());

const KEY_WORDS: readonly (readonly [GuardName, RegExp])[] = [
  ['sql', /^(sql|where|statement)s?$/],
  ['url', /^urls?$/],
  ['path', /^(path|dir|directory|location|file(name|path)?)s?$/],
  ['shell', /^(command|cmd|script)s?$/],
];

/** The kind that the last listed word of a key selects. A list under `command` is arguments, which no shell reads. */
export function kindOfKey(key: string, isInList = false): GuardName | undefined {
  const kindOfWord = (word: string) => KEY_WORDS.find(([, words]) => words.test(word))?.[0];
  const words = key.match(/[A-Z]{2,}s?(?![a-z])|[A-Z]?[a-z]+/g)?.map((word) => word.toLowerCase());
  const word = words?.findLast(kindOfWord) ?? '';
  return isInList && (word === 'command' || word === 'cmd') ? undefined : kindOfWord(word);
}

export function kindFor(outline: string, { guard, fallback }: KindHint): GuardName {
  return guard ?? kindOfText(outline) ?? fallback ?? 'none';
}
