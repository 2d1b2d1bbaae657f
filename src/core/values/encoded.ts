// Encoders are the functions, such as `url(…)` and `json(…)`, with which a template says how to escape a value.

import { badValue, brand } from '../errors/index.js';
import type { ZoneSource } from './dates.js';
import { KIND } from './kinds.js';
import { scalarText, toJson, toText } from './text.js';
import { Encoded, Raw } from './trusted.js';

/** Matches the characters that XML cannot contain, even as entities. */
export const NOT_IN_XML = /[^\t\n\r -\ufffd\u{10000}-\u{10ffff}]|\p{Surrogate}/u;
const XML_ENTITIES: Readonly<Record<string, string>> = { '<': 'lt', '>': 'gt', '&': 'amp', '"': 'quot', "'": 'apos' };

const TEXT_ENCODERS = {
  xml: (value, zones) => {
    const text = toText(value, zones);
    if (NOT_IN_XML.test(text)) throw badValue('The text has a character that XML cannot hold.', 'Clean the value.');
    return text.replace(
      /[<>&"'\t\n\r]/g,
      (character) => `&${XML_ENTITIES[character] ?? `#${character.charCodeAt(0)}`};`,
    );
  },
  url: (value, zones) => {
    const text = toText(value, zones);
    if (/\p{Surrogate}/u.test(text)) throw badValue('The text has half of a surrogate pair.', 'Clean the value.');
    // encodeURIComponent leaves quotes and parentheses, which could end a string in the text around the URL.
    return encodeURIComponent(text).replace(
      /[!'()*]/g,
      (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`,
    );
  },
  // Also escapes the characters that JSON allows but that YAML or TOML would reject or read as line breaks.
  json: (value, zones) =>
    toJson(value, (date) => scalarText(date, zones)).replace(
      /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g,
      (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
    ),
  shell: (value, zones) => `'${toText(value, zones).replaceAll("'", String.raw`'\''`)}'`,
} satisfies Record<string, (value: unknown, zones: ZoneSource) => string>;

type TextEncoder = keyof typeof TEXT_ENCODERS;
type SqlEncoder = 'identifier' | 'literal' | 'like';
export type Encoder = TextEncoder | SqlEncoder | 'raw';

export const ENCODERS: readonly Encoder[] = ['url', 'json', 'xml', 'shell', 'raw', 'identifier', 'literal', 'like'];

/** The result of a SQL encoder. Its text is decided later, by the dialect and by its position in the statement. */
export class ForSql {
  readonly [KIND]: string;

  constructor(
    readonly encoder: SqlEncoder,
    readonly value: unknown,
  ) {
    this[KIND] = `the result of ${encoder}(…)`;
  }
}

brand(ForSql, 'ForSql');

export function encoderNamed(name: string): Encoder | undefined {
  return ENCODERS.find((encoder) => encoder === name.toLowerCase());
}

export function encode(encoder: Encoder, value: unknown, zones: ZoneSource): ForSql | Encoded | Raw {
  if (encoder === 'raw') return new Raw(toText(value, zones));
  if (encoder === 'identifier' || encoder === 'literal' || encoder === 'like') return new ForSql(encoder, value);
  return new Encoded(encoder, value, TEXT_ENCODERS[encoder](value, zones));
}
