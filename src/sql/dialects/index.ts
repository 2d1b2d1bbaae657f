// Describes each SQL dialect. The definitions that several dialects share come first, and the table `DIALECTS` follows.

import { badOption, listOf, quote } from '../../core/errors/index.js';
import type { DialectName } from '../../core/options/types.js';
import { formatInstant } from '../../core/time/pattern/format.js';
import { isRepeated, zoneNamed } from '../../core/time/zone.js';
import type { SqlBan } from '../refusals.js';
import { HIVE_COMMAND } from '../statements.js';
import type { Dialect, Timestamp } from './facts.js';
import { asName, backslashed, bothStrings, C_ESCAPE, cLike, doubled, rawString, wordsOnly } from './quotings.js';

const STRING = doubled("'");
const QUOTED_NAME = asName(doubled('"'));
const BACKTICK_NAME = asName(doubled('`'));
/** A name in square brackets, such as `[order]`. The `[` of standard SQL's `array[…]` does not open a name. */
export const BRACKETED_NAME = { ...asName(rawString(']')), opensAt: /(?<!\barray\s{0,20})/iy };
const RAW_STRINGS = { "r'": rawString("'"), 'r"': rawString('"') };

const unicode = (close: string) => ({
  ...wordsOnly(doubled(close)),
  isName: close === '"',
  unfinishedEscape: /\\(\+[\da-f]{0,5}|[\da-f]{1,3})?/iy,
});
const UNICODE_ESCAPES = { "u&'": unicode("'"), 'u&"': unicode('"') };

export const LINE_COMMENT_TO_LF = /--[^\n]*/y;
const NESTS = /\/\*/y;
const LONE_CR = /^(--|\/\/)[^\r]*\r(?!$)/;
const INNER_COMMENT = /^\/\*.*?\/\*/s;
const EITHER_DISPUTE = new RegExp(`${LONE_CR.source}|${INNER_COMMENT.source}`, 's');

const WITH_OFFSET = { dateText: ({ wall, offset }: Timestamp) => wall + offset, datesHaveOffset: true } as const;
const WITH_SPACED_OFFSET = { ...WITH_OFFSET, dateText: ({ wall, offset }: Timestamp) => `${wall} ${offset}` };
const typed = (keyword: string) => (_: Timestamp, text: string) => `${keyword} '${text}'`;

const LIKE_BACKSLASH = { wildcards: '%_', escape: '\\' };

/** `most` is SQLite's limit, which is the lowest of the engines that were tried. */
const QUESTION_MARKS = {
  write: () => '?',
  most: 32_766,
  own: /\?/y,
  statements: /^(select|insert|update|delete|with)$/,
};
const NUMBERED = { ...QUESTION_MARKS, write: (position: number) => `$${position}`, own: /\$\d/y };
const OWN_MARK_OR_NAME = /\?|(?<![\w:`")\]]):\w/y;
/** The limit on bind parameters for an engine that documents none. */
const DEFAULT_BIND_LIMIT = 1_000;

/** Standard SQL, which each dialect overrides in part. */
export const STANDARD_SQL = {
  quotings: { "'": STRING, '"': QUOTED_NAME },
  prefixed: {},
  lineComment: /--[^\r\n]*/y,
  nameQuote: '"',
  booleans: ['FALSE', 'TRUE'],
  dateText: ({ wall }) => wall,
  like: { wildcards: '%_' },
} satisfies Dialect;

const POSTGRES = {
  ...STANDARD_SQL,
  ...WITH_OFFSET,
  prefixed: { ...UNICODE_ESCAPES, "e'": backslashed("'", {}, C_ESCAPE) },
  continuation: /[ \t\f\v]*(?:--[^\r\n]*)?[\r\n](?:[ \t\f\v\r\n]|--[^\r\n]*[\r\n])*(?=')/y,
  dollarTag: /\$(?:[A-Za-z_\x80-\uffff][\w\x80-\uffff]*)?\$/y,
  nestedComment: NESTS,
  lineCommand: /\\[a-z!]/iy,
  plainLineCommand: /\\copy\b/iy,
  rawCommand: /\\(?:ir?|include|o|out|cd|echo|!)\s+/y,
  like: LIKE_BACKSLASH,
  placeholders: NUMBERED,
} satisfies Dialect;

const BEYOND_UTF8MB3: SqlBan = { pattern: /[\ud800-\udfff]/, refusal: 'beyondCharset' };
const MYSQL_PLACEHOLDERS = { ...QUESTION_MARKS, arePasted: true, notAfter: /->>?$/ } as const;

/** Hive and Spark clients substitute `${…}` and split statements even inside backticks. */
const HIVE_NAME = asName(BACKTICK_NAME, { pattern: /[${;'"\\\r\n]|--|\/\*/, refusal: 'substitutedInName' });

const HIVE_FAMILY = {
  ...STANDARD_SQL,
  // `${env:X}` is replaced before parsing, even inside a string.
  quotings: { ...bothStrings((close) => cLike(close, { '{': '\\{', $: '\\u0024' })), '`': HIVE_NAME },
  hintsAreSql: true,
  lineCommand: /!/y,
  rawCommand: HIVE_COMMAND,
  nameQuote: '`',
  dateLiteral: typed('TIMESTAMP'),
  like: { ...LIKE_BACKSLASH, cannotEscapeItself: true },
} satisfies Dialect;

/** Beeline and odpscmd drop a line that starts with `#`. */
const HASH_LINES = /(?:--|(?<=^[ \t]*)#)[^\r\n]*/my;
const DOT_COMMANDS = { lineCommand: /\.[a-z]/y, rawCommand: /\.(?:import|read|output|once|open)\s+/y };

const TRINO = {
  ...STANDARD_SQL,
  ...WITH_OFFSET,
  prefixed: UNICODE_ESCAPES,
  dateLiteral: typed('TIMESTAMP'),
} satisfies Dialect;

const NO_BACKSLASH: SqlBan = { pattern: /\\/, refusal: 'backslash' };
/**
 * Matches SQL*Plus commands, such as `define` and `exec`. They need no semicolon, and a hyphen at the end of a line
 * continues them. The lookahead excludes SQL and PL/SQL that start the same way, such as `set transaction`.
 */
const SQLPLUS_COMMAND =
  /(?:exec(?:ute)?|(?:un)?def(?:ine)?|set|whenever|conn(?:ect)?|col(?:umn)?|var(?:iable)?|acc(?:ept)?|print|show|[tb]title)(?=[ \t])(?!\s*(?::=|(?:immediate|transaction|role|constraints?|varchar2?|constant)\b))(?:.*-[ \t]*\r?\n)*/iy;

/** In BigQuery, a backslash escapes a quote in every string, including triple-quoted and prefixed strings. */
const bigquery = (close: string) => ({ ...cLike(close.charAt(0)), close, doubles: false });

/**
 * Writes a ClickHouse literal, which takes a zone name but no offset. Uses UTC for an unnamed zone or a repeated hour.
 */
function clickhouseDate({ time, zone: own }: Timestamp): string {
  const epochMs = time.getTime();
  const zone = own.id === undefined || isRepeated(own, epochMs) ? zoneNamed('UTC') : own;
  const [wall, id] = [formatInstant(zone, time), zone.id ?? 'UTC'];
  const digits = wall.split('.')[1]?.length;
  // `DateTime` holds only whole seconds from 1970 to 2105.
  const isPlain = !digits && epochMs >= 0 && epochMs < Date.UTC(2106, 0, 1);
  return isPlain ? `toDateTime('${wall}', '${id}')` : `toDateTime64('${wall}', ${digits ?? 3}, '${id}')`;
}

export const DIALECTS: Readonly<Record<DialectName, Dialect>> = {
  postgres: { ...POSTGRES, copyCommand: /\\?copy\b/iy, arrays: 'text' },
  mysql: {
    ...STANDARD_SQL,
    quotings: { ...bothStrings(backslashed), '`': asName(BACKTICK_NAME, BEYOND_UTF8MB3) },
    prefixed: { "n'": { ...backslashed("'"), refuses: BEYOND_UTF8MB3 } },
    lineComment: /(?:#|--(?![\0!-~\u0080-\uffff]))[^\n]*/y,
    runnableComment: /\/\*M?!\d*/y,
    pipesAreOr: true,
    nameQuote: '`',
    like: LIKE_BACKSLASH,
    placeholders: MYSQL_PLACEHOLDERS,
  },
  sqlite: {
    ...STANDARD_SQL,
    quotings: { ...STANDARD_SQL.quotings, '`': BACKTICK_NAME, '[': BRACKETED_NAME },
    lineComment: LINE_COMMENT_TO_LF,
    ...DOT_COMMANDS,
    // Backticks are used because SQLite reads a double-quoted name as a string if there is no such column.
    nameQuote: '`',
    placeholders: { ...QUESTION_MARKS, own: /\?|[:@$#][\w$\x80-\uffff]/y },
  },
  spark: {
    ...HIVE_FAMILY,
    ...WITH_OFFSET,
    prefixed: RAW_STRINGS,
    lineComment: /--[^\r\n]*(?:(?<=\\)\n[^\r\n]*)*/y,
    nestedComment: /\/\*(?!\+)/y,
    // The spark-sql client reads `/*+` as the start of a nested comment, and the engine does not.
    disputedComment: /^\/\*.*\/\*\+/s,
    variables: 'anyPrefix',
    like: LIKE_BACKSLASH,
    castsInOwnZone: true,
    placeholders: { ...QUESTION_MARKS, own: /\?|(?<![\w:`)\]]):[a-z_]/iy },
  },
  hive: { ...HIVE_FAMILY, lineComment: HASH_LINES, nestedComment: NESTS, variables: 'byPrefix' },
  maxcompute: {
    ...HIVE_FAMILY,
    // MaxCompute has no \u escape, and its octal escape for $ cannot come before a digit.
    quotings: { ...bothStrings((close) => cLike(close, { '{': '\\{' }, /\\[0-7]{0,3}/y)), '`': HIVE_NAME },
    prefixed: { "r'": rawString(")'"), 'r"': rawString(')"') },
    lineComment: HASH_LINES,
    disputedComment: INNER_COMMENT,
    substitutes: { pattern: /\$\{/, refusal: 'substituted' },
    dateLiteral: ({ wall }, text) => `${wall.includes('.') ? 'TIMESTAMP' : 'DATETIME'} '${text}'`,
  },
  duckdb: {
    ...POSTGRES,
    ...DOT_COMMANDS,
    lineCommand: /\\[a-zA-Z!]|\.[a-z]/y,
    quotings: { ...STANDARD_SQL.quotings, '`': wordsOnly(BACKTICK_NAME) },
    // DuckDB's first pass replaces Unicode spaces outside quotes with plain spaces, and can misjudge where quotes are.
    doubtful: /[\w\x80-\uffff]{0,200}[\u200b\u2060]/y,
    doubtfulMark: /[\u200b\u2060]/,
    misreads: {
      after: /^\/\*.*(['"$]|--)|\\'|^`.*['"]/s,
      pattern: /[\u00a0\u2000-\u200b\u202f\u205f\u2060\u3000\ufeff]/,
      refusal: 'unicodeSpace',
    },
    dateLiteral: typed('TIMESTAMPTZ'),
    arrays: 'refused',
    like: STANDARD_SQL.like,
    castsInOwnZone: true,
    placeholders: { ...NUMBERED, own: /\?|\$\w/y },
  },
  trino: { ...TRINO, placeholders: { ...QUESTION_MARKS, most: DEFAULT_BIND_LIMIT } },
  // Athena pastes parameters into the SQL without quoting them, so no value is sent as a parameter.
  athena: {
    ...TRINO,
    quotings: { ...STANDARD_SQL.quotings, '`': HIVE_NAME },
    ddl: {
      start:
        /(?:(?:alter|drop|create(?:\s+external)?|msck\s+repair)\s+(?:table|database|schema)\b(?![^;]*?\bas[\s(]+(?:select|with)\b)|describe\b|show\s+(?:partitions|columns|create\s+table)\b)/iy,
      nameQuote: '`',
      ban: { pattern: /['"\\]/, refusal: 'quoteInDdl' },
    },
  },
  clickhouse: {
    ...STANDARD_SQL,
    quotings: { "'": cLike("'"), '"': asName(cLike('"')), '`': asName(cLike('`')) },
    dollarTag: /\$\w*\$/y,
    lineComment: /(?:--|\/\/|#[ !])[^\n]*/y,
    disputedComment: INNER_COMMENT,
    // Only new versions of ClickHouse read curly quotes as quotes. In an INSERT, the text after `format CSV` or a
    // similar clause is data, and not SQL.
    doubtful:
      /[\w\x80-\uffff]{0,200}[‘“]|format\s+(csv|tsv|tskv|tabsep|json|custom|template|regexp|line|raw)\w*\s+(?!settings\b)[^\s;]/iy,
    doubtfulMark: /[‘“]|format/i,
    booleans: ['0', '1'],
    dateLiteral: clickhouseDate,
    years: [1900, 2299],
    literalsHaveZone: true,
    like: LIKE_BACKSLASH,
  },
  bigquery: {
    ...STANDARD_SQL,
    ...WITH_OFFSET,
    quotings: { ...bothStrings(bigquery), "'''": bigquery("'''"), '"""': bigquery('"""'), '`': asName(bigquery('`')) },
    lineComment: /(?:--|#)[^\r\n]*/y,
    nameQuote: '`',
    wallTimeType: 'datetime',
    dateLiteral: typed('TIMESTAMP'),
    like: LIKE_BACKSLASH,
    castsInOwnZone: true,
    placeholders: { ...QUESTION_MARKS, own: /\?|(?<!@)@\w/y, most: 10_000 },
  },
  snowflake: {
    ...STANDARD_SQL,
    ...WITH_SPACED_OFFSET,
    // Snowflake's clients fill in &name and <% name %>, and drop {# … #}, even inside a string.
    quotings: { "'": backslashed("'", { '&': '\\x26', '<%': '\\x3c%', '{#': '\\x7b#' }, C_ESCAPE), '"': QUOTED_NAME },
    dollarTag: /\$\$/y,
    lineComment: /(?:--|(?<![:/])\/\/)[^\n]*/y,
    disputedComment: EITHER_DISPUTE,
    substitutes: { pattern: /&|<%|\{#/, refusal: 'substituted' },
    lineCommand: /!/y,
    rawCommand: /(?:put|get|list|ls|rm|remove)\s+(?='?(?:file:|@))/iy,
    stagePath: /(?<=[\s(=]@[^\s,;()']{0,500})/y,
    dateLiteral: (_, text) => `'${text}'::TIMESTAMP_TZ`,
    placeholders: { ...QUESTION_MARKS, own: OWN_MARK_OR_NAME, most: DEFAULT_BIND_LIMIT },
  },
  redshift: {
    ...POSTGRES,
    // Redshift documents no escape for a line break.
    quotings: { "'": backslashed("'", { '\n': '\n', '\r': '\r' }, C_ESCAPE), '"': QUOTED_NAME },
    prefixed: {},
    lineComment: LINE_COMMENT_TO_LF,
    disputedComment: EITHER_DISPUTE,
    dateLiteral: typed('TIMESTAMPTZ'),
    castsInOwnZone: true,
    placeholders: { ...NUMBERED, most: DEFAULT_BIND_LIMIT },
  },
  sqlserver: {
    ...STANDARD_SQL,
    quotings: { "'": { ...STRING, widePrefix: 'N' }, '"': QUOTED_NAME, '[': asName(doubled(']')) },
    prefixed: { "n'": STRING },
    lineComment: LINE_COMMENT_TO_LF,
    nestedComment: NESTS,
    disputedComment: LONE_CR,
    // sqlcmd's variables, a backslash that joins two lines, and a line that ends a batch.
    substitutes: { pattern: /\$\(|\\[\r\n]|[\r\n][ \t]*go\b/i, refusal: 'substituted' },
    lineCommand: /:[a-z]|!!|go\b/iy,
    nameQuote: '[',
    booleans: ['0', '1'],
    // With a space for the T, a language setting can swap the day and the month.
    dateText: ({ wall }) => wall.replace(' ', 'T'),
    like: { wildcards: '%_[' },
    placeholders: { ...QUESTION_MARKS, write: (position) => `@p${position}`, most: 2_098, own: /@p\d/iy },
  },
  oracle: {
    ...STANDARD_SQL,
    ...WITH_SPACED_OFFSET,
    quotings: { "'": STRING, '"': asName(QUOTED_NAME, { pattern: /"/, refusal: 'quoteInName' }) },
    hasAlternativeQuotes: true,
    lineComment: LINE_COMMENT_TO_LF,
    disputedComment: LONE_CR,
    // SQL*Plus's variables, the lines that end a statement, and the lines that it runs as commands.
    substitutes: { pattern: /&|\n[ \t/.]*\r?\n|;[ \t]*\r?\n|\n[ \t]*[#@]/, refusal: 'substituted' },
    lineCommand: /(?:pro(?:mpt)?|rem(?:ark)?|spool|ho(?:st)?)\s(?!\s*(?::=|varchar|constant))|[@!]|\/[ \t]*\r?\n/iy,
    plainLineCommand: SQLPLUS_COMMAND,
    shellTakesLine: true,
    rawCommand: /spool\s+|@@?/iy,
    booleans: undefined,
    dateLiteral: typed('TIMESTAMP'),
    // No placeholders: a bind parameter is not blank-padded like a literal, and so fails to match a CHAR column.
  },
  doris: {
    ...STANDARD_SQL,
    quotings: { ...bothStrings(backslashed), '`': BACKTICK_NAME },
    prefixed: RAW_STRINGS,
    // Doris and StarRocks disagree on a final backslash and on nested comments. Only their MySQL client reads # and
    // /*!.
    disputedComment: /^--.*\\$|^\/\*.*?\/\*/s,
    doubtful: /#|\/\*!/y,
    doubtfulMark: /[#!]/,
    pipesAreOr: true,
    nameQuote: '`',
    like: { ...LIKE_BACKSLASH, cannotEscapeItself: true },
    placeholders: { ...MYSQL_PLACEHOLDERS, most: DEFAULT_BIND_LIMIT, statements: /^(select|with)$/ },
  },
  ansi: {
    ...STANDARD_SQL,
    quotings: {
      "'": { ...STRING, refuses: NO_BACKSLASH },
      '"': asName(QUOTED_NAME, NO_BACKSLASH),
      '[': BRACKETED_NAME,
    },
    prefixed: UNICODE_ESCAPES,
    hasAlternativeQuotes: true,
    dollarTag: /\$\$/y,
    lineComment: LINE_COMMENT_TO_LF,
    disputedComment: EITHER_DISPUTE,
    doubtful: /\/\//y,
    doubtfulMark: /\/\//,
    doubtsBodies: true,
    placeholders: { ...QUESTION_MARKS, own: OWN_MARK_OR_NAME, notInSelectList: true },
  },
};

export const DIALECT_NAMES = Object.keys(DIALECTS) as DialectName[];

/** Other names for each dialect, used in hints. Edit distance would mislead: `mssql` is one letter from `mysql`. */
const OTHER_NAMES: Partial<Record<DialectName, string>> = {
  postgres: 'postgresql pg pgsql psql pglite',
  mysql: 'mariadb tidb',
  sqlite: 'sqlite3',
  spark: 'sparksql pyspark databricks',
  hive: 'hiveql hql',
  maxcompute: 'odps',
  trino: 'presto prestodb prestosql',
  bigquery: 'bq googlesql',
  sqlserver: 'mssql tsql transactsql azuresql synapse',
  oracle: 'plsql oracledb',
  doris: 'starrocks selectdb',
};

export function resolveDialectName(written: string | undefined): DialectName {
  if (DIALECT_NAMES.includes(written as DialectName)) return written as DialectName;
  const all = `Use ${listOf(DIALECT_NAMES, 'or')}.`;
  if (written === undefined) throw badOption('SQL needs a dialect.', all);
  const word = written.toLowerCase().replace(/[\s_-]/g, '');
  const row = DIALECT_NAMES.find((name) => name === word || OTHER_NAMES[name]?.split(' ').includes(word));
  const hint = row ? `Did you mean "${row}"?` : `${all} The last is for any other engine.`;
  throw badOption(`${quote(written)} is not a dialect.`, hint);
}
