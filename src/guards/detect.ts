// Detects the kind of a text, such as SQL or a URL, from how the text starts or from its key in a config.

import type { GuardName } from '../core/options/types.js';
import type { KindHint } from '../core/template/program-cache.js';
import { endOfMatch, unicode } from '../core/util/regex.js';
import { startsStatement } from '../sql/statements.js';
import { SHEBANG } from './find-macros.js';
import { PATH_START } from './path.js';
import { URL_START } from './url.js';

/** Matches one thing that may precede a statement: spaces, brackets, a comment or `explain`. */
const LEAD_IN =
  /[\s(]+|--[^\n]*|#(?![!{])[^\n]*|\/\*.*?\*\/|explain(\s+(analy[sz]e|verbose|extended|formatted|(query\s+)?plan(\s+for)?|format=\w+)\b|\s*\([\w\s,]*\))*\s/isy;
/** "Select a plan from the list" is a valid query too. Such text counts as SQL only if it has a sign of SQL. */
const READS_AS_PROSE = /^[A-Z][a-z]|^\w+( \w+){0,3} (a|an|the|your|our|my|this|these) \w+/;
const ONLY_IN_SQL =
  /^select\s+(\*|distinct\b|[\w.]+(,\s*[\w.]+)+\s+from\b)|\w\(|[=<>]\s*['"\0\d]|\b(in|values|as)\s*\(|\blike\s+'|\b(group|order) by\b|\blimit\s+[\0\d]|;\s*$|\s@\w|\$\$/i;
/** Matches `where` after `from` or `set`, a later `select`, or a whole statement as short as `Drop table ${t}`. */
const STATEMENT_SHAPE =
  /^(?=(.*?\b(?:from|set)\b))\1.*\bwhere\b|.\bselect\b|^\w+\s+(?:table|from|into)\s+[\w.]*\0[\w\0]*\s*$/is;

function isSql(outline: string): boolean {
  let start = 0;
  for (let end: number | undefined = 0; end !== undefined; end = endOfMatch(LEAD_IN, outline, start)) start = end;
  const text = outline.slice(start);
  return startsStatement(text) && (!READS_AS_PROSE.test(text) || ONLY_IN_SQL.test(text) || STATEMENT_SHAPE.test(text));
}

const STARTS: readonly (readonly [GuardName, RegExp])[] = [
  ['shell', SHEBANG],
  ['url', new RegExp(String.raw`^\s*(${URL_START.source})`, 'i')],
  ['json', /^\s*(\{\s*"|\[[\s[]*[{"])/],
  ['xml', /^\s*<(\?xml|!--|!doctype|[a-z_][\w:.-]*(\/?>|\s+[\w:.\0-]+\s*=|\s*\/>))/i],
  ['path', new RegExp(String.raw`^\s*(${PATH_START.source})`, 'i')],
];

/** Returns the kind of text that the start of an outline shows, such as `shell` for `#!`. */
export function kindOfText(outline: string): GuardName | undefined {
  return STARTS.find(([, start]) => start.test(outline))?.[0] ?? (isSql(outline) ? 'sql' : undefined);
}

/** Matches a single name, such as `orders_$<yyyymmdd>` or `orders/dt=$<yyyymmdd>`. */
const ONE_WORD = unicode`^[\p{L}\p{N}_.:\0-]*(\/[\p{L}\p{N}_./:=\0-]*)?$`;
/** Matches one word that starts with `www.`, a host and port, or a macro and a slash, or that has a path and a query. */
const URL_WITHOUT_SCHEME = /^(?:www\.|\0+\/|[\w.\0-]+:[\d\0]+\/|[\w.:\0-]+\/[^\s?']*\?)\S*$/i;
const SIGN_OF_CLAUSE =
  /[^\w\s./:@&|\0-]|--|\|\||\b(?:[ir]?like|regexp|location|inpath|directory|select|and|or|when|from|to|as)\b/i;

/** Returns true if only plain words, options and quoted arguments precede a URL, as in `curl -s 'https://…'`. */
function isCommandWithUrl(text: string): boolean {
  const before = text.slice(0, Math.max(0, text.search(URL_START)));
  const words = before.replace(/'[^']*'?|"[^"]*"?/g, '').replace(/\s--?[a-z]\S*/gi, ' ');
  return /^[\w./-]+\s/.test(words) && !SIGN_OF_CLAUSE.test(words);
}

/** Returns true if text of no detected kind may be a part of a statement, such as `dt = '$<yyyymmdd>'`. */
export function mayBeClause(outline: string): boolean {
  const text = outline.trim();
  return !ONE_WORD.test(text) && !URL_WITHOUT_SCHEME.test(text) && !isCommandWithUrl(text);
}

const KEY_WORDS: readonly (readonly [GuardName, RegExp])[] = [
  ['sql', /^(sql|where|statement)s?$/],
  ['url', /^urls?$/],
  ['path', /^(path|dir|directory|location|file(name|path)?)s?$/],
  ['shell', /^(command|cmd|script)s?$/],
];

/**
 * Returns the kind of text that the last known word of a key selects, such as `url` for `jdbcUrl`. A list under
 * `command` has no kind, since no shell reads its items.
 */
export function kindOfKey(key: string, isInList = false): GuardName | undefined {
  const kindOfWord = (word: string) => KEY_WORDS.find(([, words]) => words.test(word))?.[0];
  const words = key.match(/[A-Z]{2,}s?(?![a-z])|[A-Z]?[a-z]+/g)?.map((word) => word.toLowerCase());
  const word = words?.findLast(kindOfWord) ?? '';
  return isInList && (word === 'command' || word === 'cmd') ? undefined : kindOfWord(word);
}

export function detectKind(outline: string, { guard, fallback }: KindHint): GuardName | undefined {
  // Under a key such as `command`, `exec x` is not SQL and `./run.sh x` is not a path.
  const isCommand = fallback === 'shell' && /^\s*(exec\s|[./~]\S*\s)/.test(outline);
  return guard ?? (isCommand ? fallback : (kindOfText(outline) ?? fallback));
}
