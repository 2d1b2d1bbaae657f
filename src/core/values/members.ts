// Reads the members of a value, and recognises the secrets among them. Only own properties are read, so a template
// cannot reach a prototype or a global.

import { Decimal } from './numbers.js';
import { type AnyRecord, isTable, own } from './records.js';
import { isForSql } from './text.js';
import { Encoded, Raw } from './trusted.js';

/** The key of the method that evaluates a `Template` as a parameter. The ESM and CommonJS builds share this symbol. */
export const AS_PARAMETER = Symbol.for('timemacro.Template');

/** Returns true if a template may read the value's members. Class instances qualify, except the library's own. */
export function hasMembers(value: unknown): value is AnyRecord {
  return (
    isTable(value) &&
    !(AS_PARAMETER in value) &&
    !isForSql(value) &&
    !(value instanceof Raw || value instanceof Encoded || value instanceof Decimal)
  );
}

/** Returns the member or list item at `key`, or undefined if there is none. */
export function memberAt(data: unknown, key: string): unknown {
  if (Array.isArray(data)) return /^\d+$/.test(key) ? data[Number(key)] : undefined;
  return hasMembers(data) ? own(data, key) : undefined;
}

/** The text that is shown in place of a secret, or of a value derived from a secret. */
export const MASK = '•••';

/**
 * Matches the words of a name that suggests a secret, such as `db password` or `api key`. `pass` matches alone or after
 * another word, so `db_pass` is a secret and `pass_rate` is not. `access_key_id` is not a secret.
 */
const SECRET_WORDS =
  /(pass(words?|wd|phrase)|pwd)\b|^(ssh|db|pg)?pass$| pass\b|\b(secrets?|token|credentials?)\b|\b(api|access|account|private|secret) ?key\b(?! id\b)/;

/** Matches `//user:password@host`, Oracle's `thin:user/password@host` and Go's `user:password@tcp(host)`. */
const LOGIN = /:\/\/[^\s/:]*:(?!\d+\/)\S{1,200}@|:(thin|oci):[^\s/@]+\/|^\w+:\S{1,200}@(tcp|unix)\(/i;
/** Matches a key in the query of a URL or in a connection string. */
const KEY = /(?<=[;?&] ?)\w+(?= *=)|(?<!\w)\w+(?==)/g;

export function isSecretName(name: string): boolean {
  const words = name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? [];
  return SECRET_WORDS.test(words.join(' ').toLowerCase());
}

/** Returns true for a URL with a password, and for an object with a secret at any depth, as in `{ db: { pwd } }`. */
export function holdsSecret(value: unknown, seen?: Set<unknown>): boolean {
  if (typeof value === 'string') return LOGIN.test(value) || (value.match(KEY)?.some(isSecretName) ?? false);
  if ((!Array.isArray(value) && !hasMembers(value)) || seen?.has(value)) return false;
  const passed = (seen ?? new Set()).add(value);
  return Object.entries(value).some(([key, member]) => isSecretName(key) || holdsSecret(member, passed));
}

/** Returns true if a parameter's default and allowed values must not be shown. */
export function isSecretDefinition(
  name: string,
  rules: { secret?: boolean; value?: unknown; oneOf?: unknown },
): boolean {
  return (rules.secret ?? isSecretName(name)) || holdsSecret([rules.value, rules.oneOf]);
}
