// An interpolated value is data. Unlike a parameter's text, it is never read as a name, a number or a list, so it is
// refused wherever SQL expects one of those.

import { badValue, Fault } from '../core/errors/index.js';
import { Result } from '../core/evaluate/result.js';
import { type Evaluate, isTemplate, type Scope } from '../core/evaluate/scope.js';
import { convertTimeObject, DATA, ForSql, isValidDate, kindOf, QuotedName, Raw, SECRET } from '../core/values/index.js';
import { ENDS_ITEM, wordSet } from '../sql/scan/keywords.js';
import { namePlaceOf } from '../sql/write/names.js';
import { isListPlace } from '../sql/write/unquoted.js';
import type { MacroWriter, PlacedResult } from '../sql/write/writer.js';

const AS_NAME = 'For a name, interpolate identifier(…) with the whole name in it.';
const AS_SQL = 'For SQL, interpolate a tagged query, as in sql`and a = 1`, or sql`` for nothing.';

/** The words that a value may follow, although the scanner takes them for the end of an expression. */
const BEFORE_A_VALUE = wordSet(
  'date time timestamp timestamptz datetime json jsonb uuid binary top first next to of by both leading trailing placing similar match overlaps separator default comment location inpath directory delimiter password return with start restart groups sample using',
);
const BEFORE_A_CONDITION = /(\b(where|prewhere|having|qualify|on|and|or|case\s+when)|(?<!\bis\s+)\bnot)[\s(]*$/i;

const refuse = (reason: string, hint: string) => new Fault('unsafe-sql', reason, hint);

/** Returns true for a value that is the whole of a condition, as in `where ▮` or `and (▮)`. */
function isWholeCondition({ place: { role, offset }, outline }: MacroWriter): boolean {
  const endsHere = role.next === '' || ENDS_ITEM.has(role.next) || /^(and|or|then|join|left|inner)$/.test(role.next);
  const before = outline.slice(Math.max(0, offset - 80), offset);
  return endsHere && role.expects !== 'comparand' && BEFORE_A_CONDITION.test(before);
}

function takesArray({ place: { role } }: MacroWriter): boolean {
  const { clause, previous, next, earlier, isItem } = role;
  const isRowOrArray = clause !== 'call' || /^(row|unnest|cast)$/.test(earlier);
  const fillsBrackets = previous === '(' && (next === ')' || next === ':' || earlier === 'cast');
  return isListPlace(role) || (fillsBrackets && isRowOrArray) || clause === 'values' || (clause === 'array' && isItem);
}

function checkIsData(value: unknown): void {
  if (ArrayBuffer.isView(value) || value instanceof ArrayBuffer)
    throw badValue('Bytes cannot be written in SQL.', "Give them as hex text, as in decode(${hex}, 'hex').");
  if (Array.isArray(value)) for (const item of value) checkIsData(item);
  else if (typeof value === 'object' && value && !(value instanceof QuotedName || value instanceof Raw)) {
    const hint = "For JSON, write '$<json(${value})>'. For a list of queries, use sql.join.";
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
    if (/^(after|statement)/.test(role.expects) && !BEFORE_A_VALUE.has(role.previous))
      throw refuse('A value cannot follow a complete expression, or start a statement.', AS_SQL);
    if (Array.isArray(value) && !takesArray(writer)) {
      const hint = 'Put it in in (…), values, array[…] or any(…). To write its items here, use sql.join.';
      throw refuse('An array cannot stand here.', hint);
    }
    if (typeof value !== 'string') return value;
    if (/^(where|prewhere|having|qualify|on|and|or|not|when|\()$/.test(role.previous) && isWholeCondition(writer))
      throw refuse('Text cannot be a whole condition, since it is written as a string.', AS_SQL);
    return new ForSql('literal', value);
  }
}

/** Returns the result of an interpolated value. `name` says which one it is, for errors. */
export function resultOfInterpolated(value: unknown, name: () => string, scope: Scope): Result {
  // A scope that hides secrets is only for display, and only a render may show an interpolated value.
  const origin = scope.hidesSecrets ? DATA | SECRET : DATA;
  if (isTemplate(value)) {
    const result = scope.resultOf(value, name());
    return new Interpolated(result.value, result.origin | (origin & SECRET), result.time, result.parts);
  }
  const isPromise = typeof (value as PromiseLike<unknown> | null)?.then === 'function';
  if (value !== undefined && typeof value !== 'function' && !isPromise)
    return new Interpolated(convertTimeObject(value), origin);
  const [kind, hint] = isPromise
    ? ['a promise', 'Await it first.']
    : value
      ? ['a function', 'Call it, and interpolate its result.']
      : ['undefined', 'Give a value, null for NULL, or sql`` for nothing.'];
  throw badValue(`The value of ${name()} is ${kind}.`, hint);
}

export function evaluateInterpolation(index: number, getValues: () => readonly unknown[]): Evaluate {
  const name = () => `interpolation ${index + 1}`;
  return (scope) => resultOfInterpolated(getValues()[index], name, scope);
}
