import { bindSql, type DialectName, type Options, renderSql } from 'timemacro';
import { describe, expect, test } from 'vitest';
import { type Case, cases, expectResult, type Failure, RUN } from '../support/run.js';

/** Declares a test for each row: a template, the parameter `v`, and what `renderSql` gives. */
export function sql(
  dialect: DialectName,
  rows: readonly (readonly [string, unknown, Case[1]])[],
  options: Options = {},
): void {
  describe(dialect, () =>
    cases(
      rows.map(([template, v, expected]) => [template, expected, { params: { v } }]),
      { ...options, dialect },
      renderSql,
    ),
  );
}

/** The result is the template with `${v}` replaced by the value as it is. */
export const PASTED = Symbol('pasted');

/** An array as `expected` is what `bindSql` gives: the text, and then each bound value. */
type Row = readonly [
  dialect: DialectName,
  template: string,
  v: unknown,
  expected: string | typeof PASTED | string[] | Failure,
];

/** Declares a group of tests for each rule, whose rows may be in different dialects. */
export function rules(table: Record<string, readonly Row[]>, more: Options = {}): void {
  describe.each(Object.entries(table))('%s', (_, rows) => {
    test.each(rows)('%s: %j', (dialect, source, v, expected) => {
      const options = { ...RUN, schedule: '0 * * * *', dialect, params: { v }, ...more };
      if (expected === PASTED) expect(renderSql(source, options)).toBe(source.replaceAll('${v}', String(v)));
      else if (Array.isArray(expected)) expect(Object.values(bindSql(source, options)).flat()).toEqual(expected);
      else expectResult(() => renderSql(source, options), expected);
    });
  });
}
