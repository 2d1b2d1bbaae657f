// Which kind of text an outline is, by its own start or by its key in a config.

import type { GuardName } from '../core/options/types.js';
import type { KindHint } from '../core/template/program-cache.js';
import { endOfMatch, unicode } from '../core/util/regex.js';
import { startsStatement } from '../sql/statements.js';
import { SHEBANG } from './find-macros.js';
import { PATH_START } from './path.js';
import { URL_START } from './url.js';

/** Sticky: one of the things that may stand before a statement. */
const LEAD_IN =
  /[\s(]+|--[^\n]*|#(?![!{])[^\n]*|\/\*.*?\*\/|explain(\s+(analy[sz]e|verbose|extended|formatted|(query\s+)?plan(\s+for)?|format=\w+)\b|\s*\([\w\s,]*\))*\s/isy;
/** "Select a plan from the list" is a valid query too. Only what prose never has makes such text SQL. */
const READS_AS_PROSE = /^[A-Z][a-z]|^\w+( \w+){0,3} (a|an|the|your|our|my|this|these) \w+/;
const ONLY_IN_SQL =
  /^select\s+(\*|distinct\b|[\w.]+(,\s*[\w.]+)+\s+from\b)|\w\(|[=<>]\s*['"\0\d]|\b(in|values|as)\s*\(|\blike\s+'|\b(group|order) by\b|\blimit\s+[\0\d]|;\s*$|\s@\w|\$\$/i;

function isSql(outline: string): boolean {
  let start = 0;
  for (let end: number | undefined = 0; end !== undefined; end = endOfMatch(LEAD_IN, outline, start)) start = end;
  const text = outline.slice(start);
  return startsStatement(text) && (!READS_AS_PROSE.test(text) || ONLY_IN_SQL.test(text));
}

const STARTS: readonly (readonly [GuardName, RegExp])[] = [
  ['shell', SHEBANG],
  ['url', new RegExp(String.raw`^\s*(${URL_START.source})`, 'i')],
  ['json', /^\s*(\{\s*"|\[[\s[]*[{"])/],
  ['xml', /^\s*<(\?xml|!--|!doctype|[a-z_][\w:.-]*(\/?>|\s+[\w:.\0-]+\s*=|\s*\/>))/i],
  ['path', new RegExp(String.raw`^\s*(${PATH_START.source})`, 'i')],
];

/** The kind that an outline's own start shows. */
export function kindOfText(outline: string): GuardName | undefined {
  return STARTS.find(([, start]) => start.test(outline))?.[0] ?? (isSql(outline) ? 'sql' : undefined);
}

const ONE_WORD = unicode`^[\p{L}\p{N}_.:\0-]*(\/[\p{L}\p{N}_./:=\0-]*)?$`;

/** Such as `orders_$<yyyymmdd>` or `orders/dt=$<yyyymmdd>`, which is a name of some sort and no statement or clause. */
export const isOneWord = (outline: string) => ONE_WORD.test(outline.trim());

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

export function kindFor(outline: string, { guard, fallback }: KindHint): GuardName | undefined {
  // A shell has an `exec` too, and a command may start with its program's path.
  const isCommand = fallback === 'shell' && /^\s*(exec\s|[./~]\S*\s)/.test(outline);
  return guard ?? (isCommand ? fallback : (kindOfText(outline) ?? fallback));
}
