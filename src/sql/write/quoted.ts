// Writes a value inside a string or a quoted name.

import { clip } from '../../core/errors/index.js';
import { encodedMacro, MACRO_MARK, refuseNull } from '../../core/template/evaluated-macro.js';
import { Encoded, ForSql, isForSql, isValidDate, nullFault, scalarText, wrongKind } from '../../core/values/index.js';
import type { Escaping } from '../dialects/quotings.js';
import { fillsQuotes } from '../scan/script.js';
import { dateLiteral, dateText, isCompared } from './dates.js';
import { BAD_CHARACTER, BOUND, type MacroWriter } from './writer.js';

function escapeOf(writer: MacroWriter): string {
  const { pattern } = writer.place.role;
  if (!pattern) writer.refuse('notInPattern');
  const { escape: clause } = pattern;
  if (!clause) return writer.dialect.like.escape ?? writer.refuse('noEscape');
  const written = writer.outline.slice(clause.start + 1, clause.end - 1);
  const character = clause.quoting?.unfinishedEscape ? written.replace(/^\\(?=\W)/, '') : written;
  return clause.quoting && character.length === 1 && character !== MACRO_MARK ? character : writer.refuse('noEscape');
}

/** Returns the text of `like(x)`, with the wildcards and the escape character escaped. */
function escapeForLike(writer: MacroWriter, text: string): string {
  const { wildcards, cannotEscapeItself } = writer.dialect.like;
  const mark = escapeOf(writer);
  if (cannotEscapeItself && mark === '\\' && text.includes(mark)) writer.refuse('backslashInPattern');
  return text.replace(new RegExp(`[${(wildcards + mark).replace(/\W/g, '\\$&')}]`, 'g'), (special) => mark + special);
}

/**
 * For a null value in `'${x}'`, returns the advice to write `${literal(x)}`, which gives NULL. Returns undefined where
 * NULL would be invalid or would match no row, as in `select … where a = '${x}'`.
 */
function suggestLiteral({ place, macro }: MacroWriter): string | undefined {
  const { expects, statement } = place.role;
  const isStored = expects === 'comparand' ? /^(update|merge)$/.test(statement.verb) : expects !== 'afterValue';
  if (!isStored || !fillsQuotes(place) || place.token.quoting?.isName !== false) return undefined;
  return `To store NULL, write ${clip(encodedMacro(macro.linked.written, 'literal'))} without the quotes.`;
}

/** Returns the unescaped text of a single value. Refuses a list or null. */
export function textOf(writer: MacroWriter, value: unknown): string {
  if (typeof value === 'string') return value;
  if (value === null) refuseNull(writer.macro, suggestLiteral(writer));
  if (value instanceof ForSql && value.encoder === 'like') return escapeForLike(writer, textOf(writer, value.value));
  if (value instanceof ForSql && value.encoder === 'literal') writer.refuse('quotedLiteral');
  if (Array.isArray(value) || isForSql(value))
    throw wrongKind('one plain value', value, 'Put the macro outside quotes, as in: in (${ids}).');
  if (value instanceof Encoded) return value.text;
  return isValidDate(value) ? dateText(writer, value) : scalarText(value, writer.macro.scope);
}

/** Matches a character that a `copy` command names as its delimiter, quote or escape. */
const ROW_MARK = /(?<=\b(?:delimiter|quote|escape)\s*(?:as\s*)?e?')[^\\](?=')/gi;

/**
 * Writes a value in the data rows after `copy … from stdin`. Text and CSV formats escape differently, so a value is
 * refused if it would need an escape in either format.
 */
export function writeInRows(writer: MacroWriter, value: unknown): string {
  if (value === null) throw nullFault("${name ?? raw('\\N')}");
  const text = writer.checkText(textOf(writer, value), BAD_CHARACTER);
  const marks = [...'\t\r\n\\\'",', ...(writer.place.token.copyCommand?.match(ROW_MARK) ?? [])];
  return marks.some((mark) => text.includes(mark)) ? writer.refuse('inRows') : text;
}

export function writeInQuotes(writer: MacroWriter, value: unknown, quoting: Escaping): string {
  const { dialect, place, macro, outline } = writer;
  const isWhole = fillsQuotes(place);
  const isString = isWhole && !quoting.isName;
  const withQuotes = (text: string) => {
    macro.takesQuotes = true;
    return text;
  };
  if (isString && dialect.dateLiteral && isValidDate(value) && isCompared(place, outline))
    return withQuotes(dateLiteral(writer, value));
  const text = textOf(writer, value);
  const escaped = writer.escape(text, quoting);
  if (text === '' && isWhole && quoting.isName) writer.refuse('emptyValue');
  if (isString && (typeof value === 'string' || value instanceof ForSql) && writer.tryBind(text))
    return withQuotes(BOUND);
  if (!writer.needsWidePrefix(text, quoting)) return escaped;
  if (!isString || /\w/.test(writer.beside(-2))) writer.refuse('narrowString');
  return withQuotes(writer.writeString(text, false));
}
