// What each keyword makes SQL expect next.

import { MACRO_MARK } from '../../core/template/evaluated-macro.js';
import { copyForCache } from '../../core/util/cache.js';

/** The clause that a token is in, within its innermost brackets. ▮ marks the token. */
export type Clause =
  | 'none' // before any keyword
  | 'select' // select ▮, ▮
  | 'from' // from a, ▮
  | 'filter' // where ▮, on ▮, set ▮
  | 'having' // having ▮
  | 'by' // group by ▮, partition by ▮
  | 'orderBy' // order by ▮
  | 'values' // values ▮
  | 'conflict' // on conflict (a) where ▮
  | 'other' // limit ▮
  | 'list' // in (▮)
  | 'row' // values (▮)
  | 'array' // array[▮]
  | 'columns' // insert into t (▮)
  | 'partition' // partition (▮ = 1)
  | 'properties' // tblproperties ('k' = ▮)
  | 'call' // lower(▮)
  | 'brackets'; // a * (▮)

/** What SQL expects after the last token. */
export type Expectation =
  | 'statement' // ; ▮
  | 'name' // from ▮
  | 'database' // use ▮
  | 'item' // order by a, ▮
  | 'list' // in ▮
  | 'comparand' // a = ▮, a like ▮
  | 'value' // a + ▮
  | 'afterName' // insert into t ▮
  | 'afterValue'; // order by a ▮

/** What a keyword's meaning may depend on. */
export interface Situation {
  readonly expects: Expectation;
  readonly clause: Clause;
  /** Whether a `select`, `delete` or `update` in these brackets is still waiting for its `from`. */
  readonly awaitsFrom: boolean;
  /** Whether a `between` in these brackets is still waiting for its `and`. */
  readonly awaitsAnd: boolean;
  /** The statement's first word, and the two tokens before this one. */
  readonly verb: string;
  readonly previous: string;
  readonly earlier: string;
}

export interface Meaning extends Partial<Pick<Situation, 'clause' | 'awaitsFrom' | 'awaitsAnd'>> {
  readonly when?: (situation: Situation) => boolean;
  readonly expects: Expectation;
}

export const wordSet = (text: string): ReadonlySet<string> => new Set(text.split(' ').map(copyForCache));

function after(words: string): (situation: Situation) => boolean {
  const set = wordSet(words);
  return ({ previous }) => set.has(previous);
}

/** Returns a test for being in a statement that starts with one of these verbs, before its first clause. */
function inHeadOf(verbs: string): (situation: Situation) => boolean {
  const set = wordSet(verbs);
  return ({ verb, clause }) => clause === 'none' && set.has(verb);
}

const isFirst = ({ expects }: Situation) => expects === 'statement';
const startsQuery = ({ expects, previous }: Situation) => expects === 'statement' || previous === '(';
const followsIf = ({ previous, earlier }: Situation) => previous === 'if' || (earlier === 'if' && previous === 'not');
const followsNewName = (at: Situation) => at.expects === 'afterName' && at.verb === 'create' && at.clause === 'none';

/**
 * Returns true if `from` starts a clause, unlike in `extract(… from …)` or `is distinct from`. In Hive it may come
 * first.
 */
function startsFrom({ awaitsFrom, previous, expects, clause }: Situation): boolean {
  if (awaitsFrom && previous !== 'distinct') return true;
  return expects === 'statement' || (clause === 'brackets' && previous === '(');
}

/** Returns true if a word such as `role` is followed by a name: in `create role`, `set tablespace` or any grant. */
function precedesName({ verb, previous, clause, expects }: Situation): boolean {
  if (verb === 'grant' || verb === 'revoke') return true;
  if (!/^(create|drop|alter|use|set)$/.test(verb)) return false;
  if (clause === 'none' && expects !== 'name') return true;
  return /^(create|drop|alter|use|set|replace|local|default)$/.test(previous);
}

/** The first row that has the word, and whose `when` holds, gives its meaning. */
const ROWS: readonly (readonly [words: string, meaning: Meaning])[] = [
  ['select', { expects: 'item', clause: 'select', awaitsFrom: true }],
  ['distinct all', { when: after('select'), expects: 'item' }],
  ['insert', { expects: 'value', clause: 'none' }],
  ['delete', { expects: 'value', awaitsFrom: true }],
  ['with', { when: startsQuery, expects: 'name', awaitsFrom: true }],
  ['update', { when: after('for on do'), expects: 'value' }],
  ['update', { expects: 'name', awaitsFrom: true }],
  ['from in', { when: inHeadOf('show'), expects: 'database' }],
  ['from', { when: ({ verb }) => verb === 'revoke', expects: 'name' }],
  ['from', { when: startsFrom, expects: 'name', clause: 'from', awaitsFrom: false }],
  ['join', { expects: 'name', clause: 'from' }],
  ['use database schema', { expects: 'database' }],
  ['exists', { when: followsIf, expects: 'database' }],
  ['into table view truncate describe as', { expects: 'name' }],
  ['desc refresh', { when: isFirst, expects: 'name' }],
  ['overwrite', { when: after('insert'), expects: 'name' }],
  ['to', { when: after('rename owner'), expects: 'name' }],
  ['on to catalog', { when: ({ verb }) => verb === 'grant' || verb === 'revoke', expects: 'name' }],
  ['like', { when: followsNewName, expects: 'name' }],
  ['user role tablespace warehouse', { when: precedesName, expects: 'name' }],
  ['authorization', { when: ({ verb }) => verb === 'create' || verb === 'set' || verb === 'alter', expects: 'name' }],
  ['using', { when: inHeadOf('create merge'), expects: 'name' }],
  [
    'catalog column function index label procedure sequence',
    { when: inHeadOf('create drop alter use load'), expects: 'name' },
  ],
  ['by', { when: after('order sort'), expects: 'item', clause: 'orderBy' }],
  ['by', { when: after('group partition distribute cluster'), expects: 'item', clause: 'by' }],
  ['conflict', { when: after('on'), expects: 'value', clause: 'conflict' }],
  ['where', { when: ({ clause }) => clause === 'conflict', expects: 'value' }],
  ['on', { when: after('distinct'), expects: 'afterValue' }],
  ['where prewhere on set', { expects: 'value', clause: 'filter' }],
  ['having qualify', { expects: 'value', clause: 'having' }],
  ['values', { expects: 'item', clause: 'values' }],
  [
    'limit offset fetch for union except intersect minus window returning rows range settings connect',
    { expects: 'value', clause: 'other' },
  ],
  ['in', { expects: 'list' }],
  ['between', { expects: 'comparand', awaitsAnd: true }],
  ['and', { when: ({ awaitsAnd }) => awaitsAnd, expects: 'comparand', awaitsAnd: false }],
  ['like ilike rlike regexp glob', { expects: 'comparand' }],
  [
    'and or xor not is div mod case when then else interval escape collate zone from distinct all any some exists',
    { expects: 'value' },
  ],
];

export const KEYWORDS = new Map<string, Meaning[]>();
for (const [words, { when, expects, clause, awaitsFrom, awaitsAnd }] of ROWS) {
  // Objects with the same properties are faster for the JavaScript engine to read.
  const meaning = { when, expects, clause, awaitsFrom, awaitsAnd };
  for (const word of wordSet(words)) KEYWORDS.set(word, [...(KEYWORDS.get(word) ?? []), meaning]);
}

export function meaningIn(meanings: readonly Meaning[], situation: Situation): Meaning | undefined {
  for (const meaning of meanings) if (!meaning.when || meaning.when(situation)) return meaning;
  return undefined;
}

/** What may follow a whole item of a list. */
export const ENDS_ITEM = wordSet(
  `, ) ] ; ${MACRO_MARK} asc desc nulls as from into where group order sort distribute cluster having qualify window with limit offset fetch for rows range groups union except intersect minus settings on insert`,
);

export const QUANTIFIERS = wordSet('any some all');

export const INTERVAL_UNIT =
  /^((year|quarter|month|week|day|hour|minute|second|millisecond|microsecond)s?|(year|day|hour|minute|second)_(month|hour|minute|second|microsecond))$/i;

/** Keywords that are never accepted as an unquoted name, since they are values or give a statement its structure. */
export const NOT_A_NAME = wordSet(
  `null true false default all distinct only user session_user system_user current_date current_time current_timestamp current_datetime current_user current_role current_catalog current_schema current_database current_path localtime localtimestamp sysdate systimestamp utc_date utc_time utc_timestamp select from where group order having limit union except intersect join lateral on using as and or not in is case when then else into values set with table top asc desc`,
);
