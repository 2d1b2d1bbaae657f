// The custom fields of Huawei's Cloud Data Migration (CDM): columns that are added to each row as it is written.

import {
  badOption,
  badValue,
  quote,
  rethrowAs,
  rethrowAsMacroError,
  toFault,
  toMacroError,
} from '../core/errors/index.js';
import type { Scope } from '../core/evaluate/scope.js';
import { checkSource, NO_OPTIONS } from '../core/options/check.js';
import type { Options, Value } from '../core/options/types.js';
import { asText } from '../core/template/program-cache.js';
import { typedDraft, valueOfDraft } from '../core/template/typed.js';
import { isTable, wrongKind } from '../core/values/index.js';
import { cachedProgram, definitionsOf } from '../language.js';
import { checkOptions, copyOptions } from '../options.js';
import { createScope } from '../schedules/run-scope.js';

type BodyValue<Body extends string> = Body extends `${string}${'>' | '}'}${string}`
  ? Value
  : Body extends `${'timestamp' | 'unixtime'}(${string})`
    ? number
    : Body extends `datetime(${string})`
      ? Date
      : Body extends `dateformat(${string})`
        ? string
        : Value;

/** The type of a field's value, inferred from the text of its template. */
export type FieldValue<Source extends string> = Source extends `$<${infer Body}>`
  ? BodyValue<Body>
  : Source extends `\${${infer Body}}`
    ? BodyValue<Body>
    : string extends Source
      ? Value
      : Source extends `${'$' | '#' | '!'}${string}`
        ? Value
        : string;

export type AddFields<Fields extends Readonly<Record<string, string>>> = <Row extends object>(
  row: Row,
) => Row & { -readonly [Name in keyof Fields]: FieldValue<Fields[Name]> };

/** Compiles a field's template, and returns a function that evaluates it to a typed value. */
function linkField(name: string, source: string, options: Options): (scope: Scope) => unknown {
  const locate = (thrown: unknown) => toMacroError(toFault(thrown).within(`the field ${quote(name)}`), source);
  rethrowAs(locate, () => checkSource(source));
  const program = rethrowAs(locate, () => cachedProgram(source, options, asText(options.guard)));
  return (scope) => rethrowAs(locate, () => valueOfDraft(typedDraft(program, scope)));
}

/**
 * Returns a function that copies a row and adds `fields`. The clock is read once for each row, and a field that is a
 * single macro keeps its type.
 *
 * @example rows.map(customFields({ InputTime: '$<timestamp()>' }, { timeZone: 'UTC' }))
 */
export function customFields<const Fields extends Readonly<Record<string, string>>>(
  fields: Fields,
  options: Options = NO_OPTIONS,
): AddFields<Fields> {
  return rethrowAsMacroError('', () => {
    checkOptions(options);
    if (!isTable(fields) || Object.hasOwn(fields, '__proto__')) {
      const hint = "Give them as in { InputTime: '$<timestamp()>' }.";
      throw badOption('The fields must be an object of column names.', hint);
    }
    const fixed = copyOptions(options);
    const definitions = definitionsOf(fixed);
    const columns = Object.entries(fields).map(([name, source]) => ({ name, run: linkField(name, source, fixed) }));
    const addFields = (row: object) => {
      if (!isTable(row)) throw wrongKind('a row as an object', row, 'Ask the driver for rows as objects.');
      const scope = createScope(fixed, NO_OPTIONS, 'real', definitions);
      const result: Record<string, unknown> = { ...row };
      for (const { name, run } of columns) {
        if (Object.hasOwn(row, name))
          throw badValue(`The row already has a field ${quote(name)}.`, 'Give the custom field another name.');
        result[name] = run(scope);
      }
      return result;
    };
    return ((row: object) => rethrowAs(toMacroError, () => addFields(row))) as AddFields<Fields>;
  });
}
