// The checks that the JSON, YAML, HOCON, TOML and properties guards share: a value must stay inside its scalar.

import { clip, type Fault, optionHint, type Span } from '../core/errors/index.js';
import { originOf } from '../core/evaluate/result.js';
import { type EvaluatedMacro, encodedMacro, suggestMacroRewrite } from '../core/template/evaluated-macro.js';
import { DEFINED_TEXT, type Encoded, type Origin, TIME, toText } from '../core/values/index.js';
import { kindOfKey } from './detect.js';
import { decodeBackslashes, followsEscape, type GuardInput, isEncodedBy, needsEncoder, unsafeText } from './guard.js';

/** A key, a value or a comment. The span excludes the quotes. */
export interface Scalar extends Span {
  readonly foldsLines?: boolean;
  readonly quote: string;
  /** The key whose value this scalar is. Undefined for a key or a comment. */
  readonly key: string | undefined;
  readonly isInList: boolean;
}

/** The rules for one style of scalar, such as a double-quoted string. */
export interface ScalarStyle {
  /** Matches text that a value must not contain. */
  readonly bans: RegExp;
  /** Matches more text that a value must not contain, unless the value has been escaped as SQL. */
  readonly bansUnlessSql?: RegExp;
  /** Matches a whole scalar, with its values filled in, that would break the syntax of the file. */
  readonly breaks?: RegExp;
  /** Returns true if a parser would read the whole scalar as another value, as YAML 1.1 reads `no` as false. */
  readonly misreads?: (text: string, origin: Origin) => boolean;
  /** The reason to give if `misreads` is true, where the usual one does not apply. */
  readonly misreadReason?: string;
  readonly decode?: (text: string) => string;
  /** Returns true if `json(value)` may be the whole scalar. Undefined if this style never accepts `json(…)`. */
  readonly takesJson?: (value: unknown) => boolean;
  /** The hint to give if `json(…)` cannot fix the error. */
  readonly hint?: string;
}

export const CONTROL = /[\p{Cc}\u2028\u2029\ufeff]/u;
export const orControl = (source: string) => new RegExp(`${source}|${CONTROL.source}`, 'u');
export const JSON_STRING: ScalarStyle = { bans: /["\\]|[^ -\uffff]/, decode: decodeBackslashes };
export const COMMENT: ScalarStyle = { bans: CONTROL, hint: 'Take the macro out of the comment.' };

/**
 * Returns true if a parser would change the unquoted text. For example, the month `2024.10` would become the number
 * 2024.1, and `3.10` from a parameter that is defined as text would become 3.1.
 */
export function losesSpelling(text: string, origin: Origin): boolean {
  if (origin & TIME && /^\d+\.\d+$/.test(text)) return true;
  if (!(origin & DEFINED_TEXT)) return false;
  const isNumber = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i.test(text);
  if (isNumber) return String(Number(text)) !== text;
  return /^(True|TRUE|False|FALSE|[-+]?\.(inf|Inf|INF|nan|NaN|NAN))$/.test(text);
}

const BREAKS_OUT = 'The value has text that would end its string or field early, or be read as syntax.';
const replaceString = (from: string, to: string) =>
  suggestMacroRewrite(from, to, 'Write % in place of the whole string.');

function breaksOutFault(macro: EvaluatedMacro, { quote, start, end }: Scalar, { hint }: ScalarStyle): Fault {
  if (hint) return unsafeText(BREAKS_OUT, hint);
  const { written } = macro.linked;
  const [isWhole, isList] = [end - start === 1, Array.isArray(macro.value)];
  if (isWhole && quote === '' && (isList || /^([[{"'*&]|$)/.test(macro.text)))
    return needsEncoder(BREAKS_OUT, macro, 'json', 'For a list or an object, pass the value itself, not its text.');
  if (!isWhole || isList)
    return unsafeText(BREAKS_OUT, `Write #{json("…${clip(written)}…")} in place of the whole string.`);
  return unsafeText(BREAKS_OUT, replaceString(quote + written + quote, encodedMacro(written, 'json')));
}

const MISREAD = 'Outside quotes, the value would be misread as a number, a boolean, a time in UTC or null.';

function misreadFault({ linked: { written }, text, value }: EvaluatedMacro, isWhole: boolean, reason = MISREAD): Fault {
  if (Array.isArray(value))
    return unsafeText(reason, `Write ${clip(encodedMacro(written, 'json'))} in place of the list and its brackets.`);
  if (!isWhole || /^(|~|null)$/i.test(text))
    return unsafeText(reason, 'If it is text, put the whole value in double quotes.');
  return unsafeText(reason, suggestMacroRewrite(written, `"${written}"`, 'Write %.'));
}

export function guardScalar(input: GuardInput, scalar: Scalar, style: ScalarStyle): void {
  const indexes = input.macrosIn(scalar);
  const { outline, offsets } = input;
  const { bans, bansUnlessSql, breaks, misreads, decode, takesJson } = style;
  const { start, end, quote, key, isInList, foldsLines } = scalar;
  const isWhole = end - start === 1;
  if (key !== undefined)
    input.guardEmbedded(scalar, { decode, fallback: kindOfKey(key, isInList), mayWriteSql: true, foldsLines });
  if (indexes.length === 0) return;

  const isJson = (macro: EvaluatedMacro) => isWhole && isEncodedBy(macro, 'json') && takesJson !== undefined;
  const before = isWhole && isInList && !quote ? outline.slice(Math.max(0, start - 200), start) : '';
  /** Returns the texts to check. A list in brackets is checked item by item, since we print its commas. */
  const textsOf = ({ value, scope }: EvaluatedMacro, text: string) =>
    Array.isArray(value) && /[[,]\s*$/.test(before) ? value.map((item) => toText(item, scope)) : [text];

  for (const index of indexes) {
    const offset = offsets[index] as number;
    const isAfterEscape = decode === decodeBackslashes && followsEscape(outline, offset);
    input.checkValue(index, (macro) => {
      if (isAfterEscape) throw unsafeText('The macro follows an unfinished backslash escape.', 'Double the backslash.');
      if (isJson(macro) && takesJson?.((macro.value as Encoded).value)) return;
      if (isEncodedBy(macro, 'json')) throw misplacedJsonFault(macro.linked.written, scalar, style);
      const isSql = input.isWrittenAsSql(index, macro);
      const isBanned = (text: string) => bans.test(text) || (!isSql && bansUnlessSql?.test(text));
      // If the SQL writer replaces the quotes around the macro, it can only replace one character, and `\"` is two.
      if (textsOf(macro, macro.text).some(isBanned) || (macro.takesQuotes && outline[offset + 1] === '\\'))
        throw isSql ? unsafeText(BREAKS_OUT, `${optionHint('parseFirst')}.`) : breaksOutFault(macro, scalar, style);
    });
  }
  if (!breaks && !misreads) return;
  input.checkText(scalar, (whole, macro, macros) => {
    if (isJson(macro)) return;
    for (const text of textsOf(macro, whole)) {
      if (breaks?.test(text)) throw breaksOutFault(macro, scalar, style);
      if (misreads?.(text, originOf(macros.map(({ result }) => result))))
        throw misreadFault(macro, isWhole, style.misreadReason);
    }
  });
}

function misplacedJsonFault(written: string, { quote, start, end }: Scalar, { hint, takesJson }: ScalarStyle): Fault {
  if (end - start === 1 && takesJson)
    return unsafeText('This file format has no null and no JSON-style objects.', 'Give each member a key of its own.');
  const reason = 'json(…) writes its own quotes.';
  if (end - start > 1 || !quote) return unsafeText(reason, hint ?? 'Use json(…) as the whole value.');
  return unsafeText(reason, replaceString(quote + written + quote, written));
}
