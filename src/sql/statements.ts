// The words that start a statement. They are used to detect that a text is SQL, and to find Hive's client commands.

interface StatementWords {
  readonly words: string;
  /** A pattern that follows these words in SQL, and seldom in other text. */
  readonly follows: string;
  /** For a Hive client command: the pattern between these words and the text that is not parsed as SQL. */
  readonly raw?: string;
}

const NAME = String.raw`[^\s;]+`;
const OBJECTS =
  'table|view|database|schema|index|function|procedure|sequence|trigger|type|extension|user|role|stage|warehouse|tablespace|session';
const pattern = String.raw;

const STATEMENTS: readonly StatementWords[] = [
  { words: 'select', follows: pattern`\b.*?\bfrom\b|\s+(?:['\d@]|\w+\(|\0\s*(?:;|$))` },
  { words: 'insert|replace|merge|upsert', follows: pattern`(?:\s+\w+){0,2}?\s+(?:into|overwrite)\b` },
  { words: 'delete', follows: pattern`(?:\s+\w+)?\s+from\b` },
  {
    words: 'update',
    follows: pattern`(?:(?:\s+${NAME}){1,4}|\s[^;]{0,300}?\bjoin\b[^;]{0,2000}?)\s+set\s+${NAME}?\s*=`,
  },
  { words: 'create|drop|alter', follows: pattern`(?:\s+\w+){0,3}?\s+(?:${OBJECTS})\b` },
  {
    words: 'truncate|analyze|msck|refresh|optimize|lock|rename|cache|comment',
    follows: pattern`(?:\s+\w+)?\s+(?:table|view)\b`,
  },
  { words: 'use|truncate|describe|desc|vacuum|analyze|pragma', follows: pattern`\s+${NAME}\s*;` },
  { words: 'show', follows: pattern`\s+(?:create|tables|partitions|databases|columns)\b` },
  {
    words: 'with',
    follows: pattern`\s+(?:recursive\s+)?${NAME}\s*(?:\([^()]*\)\s*)?as\s*(?:(?:not\s+)?materialized\s*)?\(`,
  },
  { words: 'from', follows: pattern`\s+${NAME}(?:\s+\w+)?\s+insert\b` },
  { words: 'set', follows: pattern`\s+[\w@\0][^;\n]*;|\s+nocount\b`, raw: pattern`\s+([\w.:\-\0]+)\s*=\s*` },
  { words: 'begin|start', follows: pattern`\s*;|\s+(?:tran|transaction|work|try|atomic)\b` },
  { words: 'begin', follows: pattern`\s.*?;\s*end\b` },
  { words: 'declare', follows: pattern`\s+(?:@|\w[^;]{0,500};|\w+\s+cursor\b)` },
  { words: 'do', follows: pattern`\s+(?:language\s+\w+\s+)?\$\w*\$` },
  { words: 'exec|execute', follows: pattern`\s*\(|\s+(?:immediate\b|[\w.[\]@\0]+(?:\s*[;(=]|\s+n?['@\d\0]))` },
  { words: 'call', follows: pattern`\s+[\w.\0]+\s*\(` },
  {
    words: 'copy|unload',
    follows: pattern`\s*\(|\s+into\s|\s+${NAME}(?:\s*\([^()]*\))?\s+(?:from|to)\s+(?:'|std(?:in|out)\b)`,
  },
  { words: 'grant|revoke', follows: pattern`\s+(?:all|select|insert|update|delete|usage|execute|create|role)\b` },
  { words: 'if', follows: pattern`\s+(?:not\s+)?(?:exists\s*\(\s*select\b|object_id\s*\()` },
  { words: 'load', follows: pattern`\s+data\b` },
  { words: 'add|delete|list', follows: pattern`\s+jars?\b`, raw: pattern`\s+(?:jar|file|archive)s?\s+` },
  { words: 'source|dfs', follows: pattern`\s+-[a-z]+\s[^;\n]*;`, raw: pattern`\s+` },
  { words: String.raw`\\copy|\\set|\\connect`, follows: pattern`\s` },
];

const STATEMENT = new RegExp(
  `^(?:${STATEMENTS.map(({ words, follows }) => `(?:${words})(?:${follows})`).join('|')})`,
  'is',
);

export const startsStatement = (text: string) => STATEMENT.test(text);

/** Sticky: a command that Hive does not parse as SQL. Group 1 is the key of a `set`. */
export const HIVE_COMMAND = new RegExp(
  [...STATEMENTS.flatMap(({ words, raw }) => (raw ? `(?:${words})${raw}` : [])), '!'].join('|'),
  'iy',
);
