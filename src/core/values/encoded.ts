// Encoders: the functions with which a template says how a value is to be written.

import { badValue, brand } from '../errors/index.js';
import type { Zoned } from './dates.js';
import { toJson } from './json.js';
import { KIND } from './kinds.js';
import { scalarText, toText } from './text.js';
import { Encoded, Raw } from './trusted.js';

/** What no document can hold, not even as an entity. */
export const NOT_IN_XML = /[^\t\n\r -\ufffd\u{10000}-\u{10ffff}]|\p{Surrogate}/u;
const XML_ENTITIES: Readonly<Record<string, string>> = { '<': 'lt', '>': 'gt', '&': 'amp', '"': 'quot', "'": 'apos' };

const TEXT_ENCODERS = {
  xml: (value, render) => {
    const text = toText(value, render);
    if (NOT_IN_XML.test(text)) throw badValue('The text has a character that XML cannot hold.', 'Clean the value.');
    return text.replace(/[<>&"'\t\n\r]/g, (mark) => `&${XML_ENTITIES[mark] ?? `#${mark.charCodeAt(0)}`};`);
  },
  url: (value, render) => {
    const text = toText(value, render);
    if (/\p{Surrogate}/u.test(text)) throw badValue('The text has half of a surrogate pair.', 'Clean the value.');
    // A quote or a bracket would pass here, and then end a string in the text around the URL.
    return encodeURIComponent(text).replace(/[!'()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);
  },
  // YAML and TOML refuse or fold some characters that JSON allows as they are.
  json: (value, render) =>
    toJson(value, (date) => scalarText(date, render)).replace(
      /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g,
      (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`,
    ),
  shell: (value, render) => `'${toText(value, render).replaceAll("'", String.raw`'\''`)}'`,
} satisfies Record<string, (value: unknown, render: Zoned) => string>;

type TextEncoder = keyof typeof TEXT_ENCODERS;
type SqlEncoder = 'identifier' | 'literal' | 'like';
export type Encoder = TextEncoder | SqlEncoder | 'raw';

export const ENCODERS: readonly Encoder[] = ['url', 'json', 'xml', 'shell', 'raw', 'identifier', 'literal', 'like'];

/** A value for SQL, whose place and dialect decide its text. */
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

export function encode(encoder: Encoder, value: unknown, render: Zoned): ForSql | Encoded | Raw {
  if (encoder === 'raw') return new Raw(toText(value, render));
  if (encoder === 'identifier' || encoder === 'literal' || encoder === 'like') return new ForSql(encoder, value);
  return new Encoded(encoder, value, TEXT_ENCODERS[encoder](value, render));
}
