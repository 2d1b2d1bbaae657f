// Guards URLs: a value must stay inside one part of the URL, such as the host or a query item.

import type { Fault } from '../core/errors/index.js';
import type { EvaluatedMacro } from '../core/template/evaluated-macro.js';
import { endOfMatch, matchesAt, unicode } from '../core/util/regex.js';
import { type GuardInput, isEncodedBy, needsEncoder, unsafeText } from './guard.js';
import { checkLeadingMacros, checkSegments, guardPath } from './path.js';

export const URL_START = /[a-z][\w+.-]{0,30}:\/\/|jdbc:|(?:file|sqlite):(?=[\0/.\w])/i;
/** Matches the schemes of object stores and distributed file systems, whose keys may contain any character. */
export const STORAGE_URL =
  /(?:s3[an]?|hdfs|viewfs|s?webhdfs|gcs|gs|oss|obs|abfss?|wasbs?|adl|az(?:ure)?|cosn?|bos|tos|ks3|r2|oci|swift|dbfs|alluxio|jfs|o3?fs|ofs|ceph|minio|lakefs):\/\/|file:/iy;

/**
 * The classes of URL scheme. `strict` is `http` and `https`, where every rule applies. `jdbc` also takes a list of
 * hosts, and `@` in a setting. `other` is a database or a broker, where one value may be a whole host list or setting,
 * as in `kafka://${hosts}/t`.
 */
type Scheme = 'strict' | 'jdbc' | 'storage' | 'path' | 'other';

export function schemeOf(url: string): Scheme | undefined {
  if (/^https?:\/\//i.test(url)) return 'strict';
  if (/^jdbc:/i.test(url)) return 'jdbc';
  if (/^(file|sqlite):/i.test(url)) return 'path';
  if (matchesAt(STORAGE_URL, url, 0)) return 'storage';
  return /^[a-z][\w+.-]{0,30}:\/\//i.test(url) ? 'other' : undefined;
}

/** The classes of scheme for which a text such as `${base}/a` needs the URL guard as well as the path guard. */
export const URL_SCHEMES = ['strict', 'jdbc', 'other'] as const;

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

function specialCharacterFault(part: Part, macro: EvaluatedMacro, isWholeItem: boolean): Fault {
  const reason = `The value has a character that a URL's ${part} would lose or act on.`;
  if (part === 'host' || part === 'port' || part === 'settings')
    return unsafeText(reason, 'Give each part a macro of its own.');
  if (isWholeItem)
    return needsEncoder(reason, macro, 'url', 'If the value is a whole query, give each item its own macro.');
  if (/%[\da-f]{2}/i.test(macro.text))
    return needsEncoder(reason, macro, 'url', 'If the value is encoded already, decode it first.');
  const isSeveral = (part === 'path' && /[/?]/.test(macro.text)) || (part === 'user' && macro.text.includes(':'));
  const otherwise = isSeveral ? 'If the value is several parts, give each its own macro.' : undefined;
  return needsEncoder(reason, macro, 'url', otherwise);
}

/** Returns the end offset of each part of a URL. A missing part ends where the previous part ends. */
function findPartEnds(outline: string, start: number, scheme: Scheme): (readonly [Part, number])[] {
  const from = (pattern: RegExp, offset: number) => endOfMatch(pattern, outline, offset) ?? offset;
  const authority = from(/[^/?#]*\/\//y, start);
  const hostEnd = authority > start ? from(/[^/?#;]*/y, authority) : start;
  const userEnd = Math.max(authority, outline.lastIndexOf('@', hostEnd - 1) + 1);
  // In an object key, `?` is usually a wildcard and `#` is an ordinary character.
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

/** Returns the part of a value to check, or undefined if the scheme accepts any value at this position. */
function textToCheck(text: string, part: Part, before: string, after: string, scheme: Scheme): string | undefined {
  if (scheme === 'strict') return text;
  if (scheme !== 'jdbc' && part === 'host' && before.endsWith('://') && after === '') return undefined;
  if (part === 'host' && /(\/\/|[@,])$/.test(before) && /^[/?#;,]?$/.test(after)) return text.replaceAll(',', '');
  if (scheme === 'jdbc') return part === 'settings' ? text.replaceAll('@', '') : text;
  if (part === 'password') return text.replace(/%[\da-f]{2}/gi, '');
  // In `hdfs://namenode${dir}`, a value that starts with a slash is the path.
  const followsHost = part === 'host' && !/(\/\/|@)$/.test(before) && /^\/?$/.test(after);
  if (followsHost && scheme === 'storage' && text.startsWith('/')) return undefined;
  if (part === 'path') return scheme === 'storage' ? undefined : text;
  return /[?&;]$/.test(before) && /^[&;#]?$/.test(after) ? undefined : text;
}

/** @param knownScheme The class of the scheme, if the value of a leading macro supplies it. */
export function guardUrl(input: GuardInput, knownScheme?: Scheme): void {
  const { outline, offsets } = input;
  const start = endOfMatch(/\s*/y, outline, 0) as number;
  const scheme = knownScheme ?? schemeOf(outline.slice(start, start + 40)) ?? 'strict';
  if (scheme === 'path') {
    guardPath(input, endOfMatch(/\s*\w+:\/*(\0(?![^/]))?/y, outline, 0));
    return;
  }
  const parts = findPartEnds(outline, start, scheme);
  for (const [index, offset] of offsets.entries()) {
    if (offset === start) continue;
    const [before, after] = [outline.slice(Math.max(0, offset - 3), offset), outline.charAt(offset + 1).trim()];
    const [found] = parts.find(([, end]) => offset < end) as [Part, number];
    const isPort = found === 'host' && matchesAt(/(?<=:\d{0,5})(?![^[]{0,50}\])/y, outline, offset);
    const part = isPort ? 'port' : found;
    input.checkValue(index, (macro) => {
      const text =
        isEncodedBy(macro, 'url') && part !== 'port' ? undefined : textToCheck(macro.text, part, before, after, scheme);
      if (text && NOT_IN[part].test(text))
        throw specialCharacterFault(part, macro, /[?&]$/.test(before) && /^[&#]?$/.test(after));
    });
  }
  const [, pathEnd] = parts.find(([part]) => part === 'path') as [Part, number];
  if (scheme === 'storage') guardPath(input, start, pathEnd);
  else if (scheme !== 'other' || !/^\s*[^/]*\/\/\0\s*$/.test(outline)) guardSegments(input, pathEnd);
}

function guardSegments(input: GuardInput, end: number): void {
  checkLeadingMacros(input);
  checkSegments(input, { start: 0, end }, (names, { startsWithMacro, isLast }) => {
    // A URL may end in a slash, and so may the value of `${base}` at its start.
    const inner = names.slice(startsWithMacro ? 1 : 0, isLast && names.length > 1 ? -1 : undefined);
    if (!inner.includes('') && !names.some((name) => name === '.' || name === '..')) return;
    const reason = 'The value makes a segment that is empty, "." or "..", so the URL would name another resource.';
    throw unsafeText(reason, 'Give a value that names a segment.');
  });
}
