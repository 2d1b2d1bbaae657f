// A value inside a string or a quoted name.

import { refuseNull } from '../../core/template/evaluated-macro.js';
import { Encoded, ForSql, isForSql, isValidDate, scalarText, wrongKind } from '../../core/values/index.js';
import type { Escaping } from '../dialects/quotings.js';
import { fillsQuotes } from '../scan/script.js';
import { dateLiteral, dateText, isCompared } from './dates.js';
import { likeText } from './like.js';
import { BOUND, type MacroWriter } from './writer.js';

/** The text of one plain value. */
export function textOf(writer: MacroWriter, value: unknown): string {
  if (typeof value === 'string') return value;
  if (value === null) refuseNull(writer.macro);
  if (value instanceof ForSql && value.encoder === 'like') return likeText(writer, textOf(writer, value.value));
  if (value instanceof ForSql && value.encoder === 'literal') writer.refuse('quotedLiteral');
  if (Array.isArray(value) || isForSql(value)) {
    throw wrongKind('one plain value', value, 'Let the macro stand alone, without quotes, as in: in (${ids}).');
  }
  if (value instanceof Encoded) return value.text;
  return isValidDate(value) ? dateText(writer, value) : scalarText(value, writer.macro.scope);
}

export function inQuotes(writer: MacroWriter, value: unknown, quoting: Escaping): string {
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
  const escaped = writer.escaped(text, quoting);
  if (text === '' && isWhole && quoting.isName) writer.refuse('emptyValue');
  if (isString && (typeof value === 'string' || value instanceof ForSql) && writer.binds(text))
    return withQuotes(BOUND);
  if (!writer.isTooWide(text, quoting)) return escaped;
  return isString && !/\w/.test(writer.beside(-2))
    ? withQuotes(writer.string(text, false))
    : writer.refuse('narrowString');
}
