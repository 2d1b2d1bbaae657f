// An interpolated value is data. Unlike a parameter's text, it is never read as a name, a number or a list, so it is
// refused wherever SQL expects one of those.

import { badValue, Fault, UNKNOWN } from '../core/errors/index.js';
import { Result } from '../core/evaluate/result.js';
import { isTemplate, type Scope } from '../core/evaluate/scope.js';
import { convertTimeObject, DATA, ForSql, isValidDate, kindOf, QuotedName, Raw, SECRET } from '../core/values/index.js';
import { ENDS_ITEM, wordSet } from '../sql/scan/keywords.js';
import { isCastToArray } from '../sql/write/arrays.js';
import { namePlaceOf } from '../sql/write/names.js';
import { isListPlace } from '../sql/write/unquoted.js';
import type { MacroWriter, PlacedResult } from '../sql/write/writer.js';

const AS_NAME = 'For a name, interpolate identifier(…) with the whole name in it.';
const AS_SQL = 'For SQL, interpolate a tagged query, as in sql`and a = 1`, or sql`` for nothing.';

const QUERY_CLAUSES = wordSet('select from filter having by orderBy values');
const QUERY_VERBS = wordSet('select with insert update delete merge');
/** The words in a query that a value may follow, although the scanner takes them for the end of an expression. */
const BEFORE_A_VALUE = wordSet(
  'date time timestamp timestamptz datetime json jsonb uuid inet binary top first next to of by both leading trailing placing match overlaps separator default path directory outfile with groups sample using',
);
const AT_START_OF_SELECT_LIST = /\b(distinct\s+on\s*\([^()]*\)|top\s*\(?[\d\0]+\)?)\s*$/i;
const BEFORE_A_CONDITION = /(\b(where|prewhere|having|qualify|on|and|or|case\s+when)|(?<!\bis\s+)\bnot)[\s(]*$/i;

const refuse = (reason: string, hint: string) => new Fault('unsafe-sql', reason, hint);
const textBefore = ({ outline, place: { offset } }: MacroWriter) => outline.slice(Math.max(0, offset - 200), offset);

/** Returns true for a value that is the whole of a condition, as in `where ▮` or `and (▮)`. */
function isWholeCondition(writer: MacroWriter): boolean {
  const { expects, next } = writer.place.role;
  if (expects === 'comparand') return false;
  const endsHere = next === '' || ENDS_ITEM.has(next) || /^(and|or|then|join|left|inner)$/.test(next);
  return endsHere && BEFORE_A_CONDITION.test(textBefore(writer));
}

/**
 * Returns true where SQL expects a keyword or an operator and not a value, as in `a = 1 ▮`, or at the start of a
 * statement. The first case is checked only in queries and DML, because the scanner does not know all the keywords of
 * other statements.
 */
function followsExpression(writer: MacroWriter): boolean {
  const { expects, previous, clause, statement } = writer.place.role;
  if (expects !== 'afterValue' && expects !== 'afterName') return expects === 'statement';
  const isInQuery = QUERY_CLAUSES.has(clause) || QUERY_VERBS.has(statement.verb);
  return isInQuery && !BEFORE_A_VALUE.has(previous) && !AT_START_OF_SELECT_LIST.test(textBefore(writer));
}

function arrayAt(writer: MacroWriter, items: readonly unknown[]): unknown {
  const { role } = writer.place;
  const { clause, previous, next, earlier, isItem } = role;
  const hasRows = items.some(Array.isArray);
  if (items.length === 0 && (isListPlace(role) || clause === 'values')) {
    const hint =
      'Test its length first. Then skip the statement, or use sql`1 = 0` as a condition that matches no row.';
    throw refuse('The array is empty, and SQL has no empty list.', hint);
  }
  if (clause === 'values') return hasRows ? items : [items];
  if (clause === 'array' && isItem && !hasRows)
    return items.length === 0 && previous === '[' && next === ']' ? new Raw('') : items;
  const fillsBrackets = previous === '(' && (next === ')' || earlier === 'cast');
  const isRowOrArray = fillsBrackets && (clause !== 'call' || /^(row|value|unnest|cast)$/.test(earlier));
  if (isListPlace(role) || isRowOrArray || isCastToArray(writer)) return items;
  const hint = 'Put it in in (…), values or array[…], or in PostgreSQL cast it, as in ${ids}::int[].';
  throw refuse('An array is not allowed here.', hint);
}

function checkIsData(value: unknown): void {
  if (value === undefined) throw badValue('An item of the array is undefined.', 'Give a value, or null for NULL.');
  if (ArrayBuffer.isView(value) || value instanceof ArrayBuffer)
    throw badValue('Bytes cannot be written in SQL.', "Give them as hex text, as in decode(${hex}, 'hex').");
  if (Array.isArray(value)) for (const item of value) checkIsData(item);
  else if (typeof value === 'object' && value && !(value instanceof QuotedName || value instanceof Raw)) {
    const hint = "For a list, give an array, or sql.join for queries. For JSON, write '$<json(${value})>'.";
    if (!isValidDate(value)) throw badValue(`The value is ${kindOf(value)}, which cannot be written here.`, hint);
  }
}

/** The result of an interpolation that is a whole macro. Inside a larger macro, the value is an ordinary parameter. */
class Interpolated extends Result implements PlacedResult {
  valueAt(writer: MacroWriter): unknown {
    const { value } = this;
    const { kind, role } = writer.place;
    const items = Array.isArray(value) ? value : [value];
    if (typeof value === 'object') checkIsData(value);
    if (items.length > 0 && items.every((item) => item instanceof QuotedName)) return value;
    if (kind !== 'alone' && kind !== 'word') {
      if (value === null) throw badValue('The value is null, which has no text.', 'Remove the quotes around it.');
      return value;
    }
    const isNumber = typeof value === 'number' || typeof value === 'bigint';
    if (kind === 'word' && !isNumber) throw refuse('Only a number can be part of a word.', AS_NAME);
    const namePlace = kind === 'alone' && namePlaceOf(role);
    if (namePlace && (namePlace !== 'items' || items.some((item) => typeof item === 'string')))
      throw refuse('SQL expects a name here, and an interpolated value is data.', `${AS_NAME} ${AS_SQL}`);
    if (kind === 'word' || namePlace) return value;
    if (followsExpression(writer))
      throw refuse('A value cannot follow a complete expression, or start a statement.', AS_SQL);
    if (Array.isArray(value)) return arrayAt(writer, value);
    if (typeof value !== 'string') return value;
    if (isWholeCondition(writer))
      throw refuse('Text cannot be a whole condition, since it is written as a string.', AS_SQL);
    return new ForSql('literal', value);
  }
}

/** An item of `sql.join`. Each item is written by itself, so the places that take a whole list are checked here. */
export class Joined extends Interpolated {
  override valueAt(writer: MacroWriter): unknown {
    const { expects, previous, next } = writer.place.role;
    if (expects === 'list') throw refuse('After in, sql.join needs parentheses.', 'Write in (${sql.join(items)}).');
    const isWholeList = next === 'from' && /\b(select|distinct)\s+(\0\s*,\s*)+$/i.test(textBefore(writer));
    if (typeof this.value === 'string' && (isWholeList || previous === 'returning'))
      throw refuse('Text is written as a string, and not as the name of a column.', AS_NAME);
    return super.valueAt(writer);
  }
}

/** Returns the result of an interpolated value. `name` says which one it is, for errors. */
export function resultOfInterpolated(value: unknown, name: string, scope: Scope, Kind = Interpolated): Result {
  // In a branch that is not taken, a value may be invalid for its place, so it is treated as unknown.
  if (scope.mode === 'blind') throw UNKNOWN;
  // Outside a real render, as in a dry run, every interpolated value is masked like a secret.
  const origin = scope.hidesSecrets ? DATA | SECRET : DATA;
  if (isTemplate(value)) {
    const result = scope.resultOf(value, name);
    return new Kind(result.value, result.origin | (origin & SECRET), result.time, result.parts);
  }
  if (value === undefined)
    throw badValue(`The value of ${name} is undefined.`, 'Give a value, null for NULL, or sql`` for nothing.');
  if (typeof value === 'function')
    throw badValue(`The value of ${name} is a function.`, 'Call it, and interpolate its result.');
  if (typeof (value as PromiseLike<unknown> | null)?.then === 'function')
    throw badValue(`The value of ${name} is a promise.`, 'Await it first.');
  return new Kind(convertTimeObject(value), origin);
}
