// A value must stay in its own part of a URL.

import type { Fault } from '../core/errors/index.js';
import type { EvaluatedMacro } from '../core/template/evaluated-macro.js';
import { endOfMatch, matchesAt, unicode } from '../core/util/regex.js';
import { type GuardInput, isEncodedBy, needsEncoder, unsafeText } from './guard.js';
import { guardPath, watchOpener, watchSegments } from './path.js';

export const URL_START = /[a-z][\w+.-]{0,30}:\/\/|jdbc:|(?:file|sqlite):(?=[\0/.\w])/i;
/** Those of object stores and distributed file systems, whose keys may hold anything. */
export const STORAGE_URL =
  /(?:s3[an]?|hdfs|viewfs|s?webhdfs|gcs|gs|oss|obs|abfss?|wasbs?|adl|az(?:ure)?|cosn?|bos|tos|ks3|r2|oci|swift|dbfs|alluxio|jfs|o3?fs|ofs|ceph|minio|lakefs):\/\/|file:/iy;

/** `strict` takes nothing on trust. `other` is that of a database or a broker, whose lists and settings people pass whole. */
type Scheme = 'strict' | 'storage' | 'path' | 'other';

function schemeOf(url: string): Scheme | undefined {
  if (/^(https?:\/\/|jdbc:)/i.test(url)) return 'strict';
  if (/^(file|sqlite):/i.test(url)) return 'path';
  if (matchesAt(STORAGE_URL, url, 0)) return 'storage';
  return /^[a-z][\w+.-]{0,30}:\/\//i.test(url) ? 'other' : undefined;
}

/** For a macro that opens a URL: each scheme that is no path's, and how to tell it in the value. */
export const URL_OPENERS = (['strict', 'other'] as const).map(
  (scheme) => [scheme, (text: string) => schemeOf(text) === scheme] as const,
);

const NOT_IN = {
  user: /[:/?#@\\%;[\]\s\p{Cc}]/u,
  password: /[/?#@\\%;[\]\s\p{Cc}]/u,
  host: unicode`[^\p{L}\p{M}\p{Nd}._~:[\]-]`,
  port: /\D/,
  path: /[?#@\\%;\s\p{Cc}]/u,
  settings: /[?#@\\%;{}\s\p{Cc}]/u,
  query: unicode`[^\p{L}\p{M}\p{Nd}._~:/,-]`,
};

type Part = keyof typeof NOT_IN;

function refusal(part: Part, macro: EvaluatedMacro, isWholeItem: boolean): Fault {
  const reason = `The value has a character that a URL's ${part} would lose or act on.`;
  if (part === 'host' || part === 'port' || part === 'settings')
    return unsafeText(reason, 'Give each part a macro of its own.');
  if (isWholeItem)
    return needsEncoder(reason, macro, 'url', 'If the value is a whole query, give each item its own macro.');
  if (/%[\da-f]{2}/i.test(macro.text))
    return needsEncoder(reason, macro, 'url', 'If the value is encoded already, decode it first.');
  const isSeveral = (part === 'path' && /[/?]/.test(macro.text)) || (part === 'user' && macro.text.includes(':'));
  return needsEncoder(
    reason,
    macro,
    'url',
    isSeveral ? 'If the value is several parts, give each its own macro.' : undefined,
  );
}

/** Where each part of a URL ends. One that it lacks ends where the part before does. */
function partsOf(outline: string, start: number, scheme: Scheme): (readonly [Part, number])[] {
  const from = (pattern: RegExp, offset: number) => endOfMatch(pattern, outline, offset) ?? offset;
  const authority = from(/[^/?#]*\/\//y, start);
  const hostEnd = authority > start ? from(/[^/?#;]*/y, authority) : start;
  const userEnd = Math.max(authority, outline.lastIndexOf('@', hostEnd - 1) + 1);
  // In a store's key, `?` is mostly a wildcard and `#` a character.
  const pathEnd = from(scheme === 'storage' ? /.*?(?=\?\w+=|$)/sy : /[^?#;]*/y, hostEnd);
  return [
    ['host', authority],
    ['user', Math.min(from(/[^:@]*/y, authority), userEnd)],
    ['password', Math.min(userEnd, hostEnd)],
    ['host', hostEnd],
    ['path', pathEnd],
    ['settings', from(/;[^?#]*/y, pathEnd)],
    ['query', outline.length],
  ];
}

/** The value without what its place takes on trust, or undefined where that is all of it. */
function untrusted(text: string, part: Part, before: string, after: string, scheme: Scheme): string | undefined {
  if (scheme === 'strict') return text;
  if (part === 'password') return text.replace(/%[\da-f]{2}/gi, '');
  if (part === 'host' && before.endsWith('://') && after === '') return undefined;
  if (part === 'host' && /(\/\/|[@,])$/.test(before) && /^[/?#;,]?$/.test(after)) return text.replaceAll(',', '');
  // `hdfs://namenode${dir}`
  if (
    part === 'host' &&
    !/(\/\/|@)$/.test(before) &&
    /^\/?$/.test(after) &&
    text.startsWith('/') &&
    scheme === 'storage'
  )
    return undefined;
  if (part === 'path') return scheme === 'storage' ? undefined : text;
  return /[?&;]$/.test(before) && /^[&;#]?$/.test(after) ? undefined : text;
}

/** @param opened The scheme of the URL that a macro opens, where that is known. */
export function guardUrl(input: GuardInput, opened?: Scheme): void {
  const { outline, offsets } = input;
  const start = endOfMatch(/\s*/y, outline, 0) as number;
  const scheme = opened ?? schemeOf(outline.slice(start, start + 40)) ?? 'strict';
  if (scheme === 'path') {
    guardPath(input, endOfMatch(/\s*\w+:\/*(\0(?![^/]))?/y, outline, 0));
    return;
  }
  const parts = partsOf(outline, start, scheme);
  for (const [index, offset] of offsets.entries()) {
    if (offset === start) continue;
    const [before, after] = [outline.slice(Math.max(0, offset - 3), offset), outline.charAt(offset + 1).trim()];
    const [found] = parts.find(([, end]) => offset < end) as [Part, number];
    const isPort = found === 'host' && matchesAt(/(?<=:\d{0,5})(?![^[]{0,50}\])/y, outline, offset);
    const part = isPort ? 'port' : found;
    input.watch(index, (macro) => {
      const text =
        isEncodedBy(macro, 'url') && part !== 'port' ? undefined : untrusted(macro.text, part, before, after, scheme);
      if (text && NOT_IN[part].test(text)) throw refusal(part, macro, /[?&]$/.test(before) && /^[&#]?$/.test(after));
    });
  }
  const [, pathEnd] = parts.find(([part]) => part === 'path') as [Part, number];
  if (scheme === 'storage') guardPath(input, start, pathEnd);
  else if (scheme === 'strict' || !/^\s*[^/]*\/\/\0\s*$/.test(outline)) guardSegments(input, pathEnd);
}

function guardSegments(input: GuardInput, end: number): void {
  watchOpener(input);
  watchSegments(input, { start: 0, end }, (names, { isOpener, isLast }) => {
    // A URL may end in a slash, and so may the base that opens it.
    const inner = names.slice(isOpener ? 1 : 0, isLast && names.length > 1 ? -1 : undefined);
    if (!inner.includes('') && !names.some((name) => name === '.' || name === '..')) return;
    const reason = 'The value makes a segment that is empty, "." or "..", so the URL would name another resource.';
    throw unsafeText(reason, 'Give it a name.');
  });
}
