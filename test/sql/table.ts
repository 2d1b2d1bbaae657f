import { type DialectName, type Options, renderSql } from 'timemacro';
import { describe } from 'vitest';
import { type Case, cases } from '../support/run.js';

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
