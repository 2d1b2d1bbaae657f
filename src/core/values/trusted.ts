// Values that are not ordinary data: `identifier(…)`, `raw(…)` and the results of encoders.
import { badValue, brand, toMacroError } from '../errors/index.js';

/** A table or column name that SQL writes in quotes. Create one with `identifier`. */
export interface Identifier {
  readonly parts: readonly string[];
}

/** Trusted SQL that is written unchanged. Create one with `raw`. */
export interface RawSql {
  readonly text: string;
}

export class QuotedName implements Identifier {
  constructor(readonly parts: readonly string[]) {}
}

export class Raw implements RawSql {
  constructor(readonly text: string) {}
}

brand(QuotedName, 'Identifier');
brand(Raw, 'RawSql');

/**
 * A parameter value that SQL writes as a quoted name. Its parts are joined with dots.
 *
 * @example renderSql('select * from ${t}', { dialect: 'postgres', params: { t: identifier('ods', 'orders') } })
 */
export function identifier(...parts: string[]): Identifier {
  if (parts.length > 0 && parts.every((part) => typeof part === 'string' && part !== '')) return new QuotedName(parts);
  const hint = "Give each part as text, as in identifier('ods', 'orders').";
  throw toMacroError(badValue('An identifier has a missing or empty part.', hint));
}

/**
 * A parameter value that is trusted SQL, written as it is. Never give it text that a user can influence.
 *
 * @example renderSql('order by ${order}', { dialect: 'postgres', params: { order: raw('dt desc') } })
 */
export function raw(text: string): RawSql {
  if (typeof text === 'string') return new Raw(text);
  throw toMacroError(badValue('raw(…) takes text.', "Write it as in raw('dt desc')."));
}

/**
 * The result of a text encoder. The guard for the same kind of text accepts it: the URL guard accepts the result of
 * `url(…)`. Other guards check the encoded text as they check any value.
 */
export class Encoded {
  constructor(
    readonly encoder: 'url' | 'json' | 'xml' | 'shell',
    readonly value: unknown,
    readonly text: string,
  ) {}
}

brand(Encoded, 'Encoded');
