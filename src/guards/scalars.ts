// What the guards of JSON, YAML, HOCON, TOML and properties have in common: a value must stay in its scalar.
import type { Fault, Span } from '../core/errors/index.js';
import { withMacroAs } from '../core/template/advice.js';
import type { EvaluatedMacro } from '../core/template/evaluated-macro.js';
import { type Encoded, TIME, toText } from '../core/values/index.js';
import { kindOfKey } from './detect.js';
import {
  AFTER_ESCAPE,
  followsEscape,
  type GuardInput,
  isEncodedBy,
  needsEncoder,
  needsJson,
  unescaped,
  unsafeText,
} from './guard.js';

/** A key, a value or a comment. Its span leaves its quotes out. */
export interface Scalar extends Span {
  readonly quote: string;
  /** The key that it is the value of, or undefined where it is none's. */
  readonly key: string | undefined;
  readonly isInList: boolean;
}

/** How one style of scalar is read. */
export interface Style {
  /** What a value must not hold. */
  readonly bans: RegExp;
  /** What else it must not hold, unless it has been written as SQL. */
  readonly bansInText?: RegExp;
  /** What the whole scalar must not come to. */
  readonly breaks?: RegExp;
  /** Whether its reader would take the whole scalar for another value. */
  readonly misreads?: (text: string, isTime: boolean) => boolean;
  readonly decode?: (text: string) => string;
  /** Whether a macro that is the whole scalar may be `json(…)`, and what that must not be of. */
  readonly takesJson?: (value: unknown) => boolean;
  /** The hint, where `json(…)` is no way out. */
  readonly hint?: string;
}

export const CONTROL = /[\p{Cc}\u2028\u2029\ufeff]/u;
export const JSON_STRING: Style = { bans: /["\\]|[^ -\uffff]/, decode: unescaped };
export const COMMENT: Style = { bans: CONTROL, hint: 'Take the macro out of the comment.' };
export const isDecimalTime = (text: string, isTime: boolean) => isTime && /^\d+\.\d+$/.test(text);

const BREAKS_OUT = 'The value has text that would end its place in the file, or be read as syntax.';

function refusal(macro: EvaluatedMacro, { quote, start, end }: Scalar, { hint }: Style, isSql = false): Fault {
  if (isSql) return unsafeText(BREAKS_OUT, 'Parse the file first, and render it with renderConfig.');
  if (hint) return unsafeText(BREAKS_OUT, hint);
  const mayBeSyntax =
    quote === '' && end - start === 1 && (Array.isArray(macro.value) || /^([[{"'*&]|$)/.test(macro.text));
  if (mayBeSyntax)
    return needsEncoder(BREAKS_OUT, macro, 'json', 'For a list or an object, pass one and not its text.');
  return needsJson(BREAKS_OUT, macro, quote, end - start === 1);
}

function misread({ linked: { written }, text }: EvaluatedMacro, isWhole: boolean): Fault {
  const reason = 'Outside quotes, the value would be read as another: a number, a boolean or null.';
  if (!isWhole || /^(|~|null)$/i.test(text))
    return unsafeText(reason, 'If it is text, put the whole value in double quotes.');
  return unsafeText(reason, withMacroAs(written, `"${written}"`, 'Write %.'));
}

export function guardScalar(input: GuardInput, scalar: Scalar, style: Style): void {
  const indexes = input.macrosIn(scalar);
  if (indexes.length === 0) return;
  const { outline, offsets } = input;
  const { bans, bansInText, breaks, misreads, decode, takesJson } = style;
  const isWhole = scalar.end - scalar.start === 1;
  if (scalar.key !== undefined)
    input.nest(scalar, { decode, fallback: kindOfKey(scalar.key, scalar.isInList), mayWriteSql: true });

  const isJson = (macro: EvaluatedMacro) => isWhole && isEncodedBy(macro, 'json') && takesJson !== undefined;
  /** The commas between a list's items are our own. */
  const textsOf = ({ value, scope }: EvaluatedMacro, text: string) =>
    isWhole &&
    scalar.isInList &&
    !scalar.quote &&
    Array.isArray(value) &&
    /[[,]\s*$/.test(outline.slice(Math.max(0, scalar.start - 200), scalar.start))
      ? value.map((item) => toText(item, scope))
      : [text];

  for (const index of indexes) {
    const offset = offsets[index] as number;
    const isAfterEscape = decode === unescaped && followsEscape(outline, offset);
    input.watch(index, (macro) => {
      if (isAfterEscape) throw AFTER_ESCAPE;
      if (isJson(macro) && takesJson?.((macro.value as Encoded).value)) return;
      if (isEncodedBy(macro, 'json')) throw misplacedJson(macro, scalar, style);
      const isSql = input.isWrittenAsSql(index, macro);
      const isBanned = (text: string) => bans.test(text) || (!isSql && bansInText?.test(text));
      // An escaped quote of SQL's is two characters, and the value can take the place of only one.
      if (textsOf(macro, macro.text).some(isBanned) || (macro.takesQuotes && outline[offset + 1] === '\\'))
        throw refusal(macro, scalar, style, isSql);
    });
  }
  if (!breaks && !misreads) return;
  input.watchText(scalar, (whole, macro, macros) => {
    if (isJson(macro)) return;
    for (const text of textsOf(macro, whole)) {
      if (breaks?.test(text)) throw refusal(macro, scalar, style);
      const isTime = macros.some(({ result }) => result.origin & TIME);
      if (misreads?.(text, isTime)) throw misread(macro, isWhole && text === whole);
    }
  });
}

function misplacedJson(
  { linked: { written } }: EvaluatedMacro,
  { quote, start, end }: Scalar,
  { hint, takesJson }: Style,
): Fault {
  if (end - start === 1 && takesJson)
    return unsafeText('This file has no null, and no object as JSON writes one.', 'Give each member a key of its own.');
  const reason = 'json(…) writes its own quotes.';
  if (end - start > 1 || !quote) return unsafeText(reason, hint ?? 'Let it be the whole value.');
  return unsafeText(reason, withMacroAs(quote + written + quote, written, 'Write % in place of the whole string.'));
}
