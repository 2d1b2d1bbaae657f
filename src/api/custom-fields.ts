// The custom fields of Huawei's Cloud Data Migration (CDM): columns that are added to each row as it is written.

import { findSplitDatesAcross } from '../analysis/job.js';
import { badOption, badValue, quote, rethrowAs, toFault, toMacroError } from '../core/errors/index.js';
import { checkSource, NO_OPTIONS } from '../core/options/check.js';
import type { Options, Value } from '../core/options/types.js';
import { asText } from '../core/template/program-cache.js';
import { typedDraft, valueOfDraft } from '../core/template/typed.js';
import { isTable, wrongKind } from '../core/values/index.js';
import { cachedProgram, definitionsOf } from '../language.js';
import { copyOptions } from '../options.js';
import { createScope } from '../schedules/run-scope.js';
import { withTemplate } from './call.js';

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

/** Returns a field's program, and the function that adds the field's name to an error. */
function compileField(name: string, source: string, options: Options) {
  const locate = (thrown: unknown) => toMacroError(toFault(thrown).within(`the field ${quote(name)}`), source);
  rethrowAs(locate, () => checkSource(source));
  const program = rethrowAs(locate, () => cachedProgram(source, options, asText(options.guard)));
  // All fields are in one object, so `year`, `month` and `day` can be the parts of one date.
  return { name, program, locate, object: 'row' };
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
  return withTemplate('', options, () => {
    if (!isTable(fields) || Object.hasOwn(fields, '__proto__')) {
      const hint = "Give them as in { InputTime: '$<timestamp()>' }.";
      throw badOption('The fields must be an object of column names.', hint);
    }
    const fixed = copyOptions(options);
    const definitions = definitionsOf(fixed);
    const columns = Object.entries(fields).map(([name, source]) => compileField(name, source, fixed));
    const addFields = (row: object) => {
      if (!isTable(row)) throw wrongKind('a row as an object', row, 'Ask the driver for rows as objects.');
      const scope = createScope(fixed, NO_OPTIONS, 'real', definitions);
      const result: Record<string, unknown> = { ...row };
      const drafts = columns.map(({ name, program, locate }) => {
        if (Object.hasOwn(row, name))
          throw badValue(`The row already has a field ${quote(name)}.`, 'Give the custom field another name.');
        return rethrowAs(locate, () => {
          const draft = typedDraft(program, scope);
          result[name] = valueOfDraft(draft);
          return draft;
        });
      });
      for (const [index, fault] of findSplitDatesAcross(columns, drafts, false)) throw columns[index]?.locate(fault);
      return result;
    };
    return ((row: object) => rethrowAs(toMacroError, () => addFields(row))) as AddFields<Fields>;
  });
}
