// psql's own lines, through psql.
import fc from 'fast-check';
import { renderSql } from 'timemacro';
import { describe, expect, test } from 'vitest';
import { psql, runPsql } from '../support/engines/psql.js';
import { outcome } from '../support/templates.js';
import { awkwardText } from './probes.js';

const hexOf = (text: string) => Buffer.from(text).toString('hex');
const QUERY = "select encode(convert_to('${v}', 'UTF8'), 'hex')";

describe.runIf(psql.isAvailable)('a value comes back exactly, or is refused', () => {
  test.each([
    `\\echo /in/*.csv\n${QUERY};\n\\echo */`,
    `\\set ON_ERROR_STOP off\n\\echo don't\n${QUERY};\n\\echo won't`,
    `\\set note 'it''s -- $$'\n${QUERY};`,
    `\\copy (${QUERY}) to stdout`,
    `select 1 as one \\gset\n${QUERY} as hex \\gset\n\\echo :hex`,
    `create temp table t (a text);\ncopy t from stdin;\nO'Neil\n\\.\n${QUERY};\n\\echo won't`,
    `create temp table t (a text);\n\\copy t from stdin csv\nO'Neil /*\n\\.\n${QUERY};`,
  ])('%j', (template) => {
    let passed = 0;
    const property = fc.property(awkwardText, (v) => {
      const script = outcome(() => renderSql(template, { dialect: 'postgres', params: { v } }));
      if (typeof script !== 'string') return;
      passed++;
      expect(runPsql(`\\pset tuples_only on\n${script}\n`).split('\n')).toContain(hexOf(v));
    });
    fc.assert(property, { numRuns: 40 });
    expect(passed).toBeGreaterThan(20);
  });
});

describe.runIf(psql.isAvailable)('a value in the rows of copy fills one cell, or is refused', () => {
  test.each([
    "copy t from stdin;\nO'Neil\t<${v}>",
    'copy t from stdin (format csv);\nO\'Neil,"<${v}>"',
    "\\copy t from stdin with delimiter '|'\nO'Neil|<${v}>",
  ])('%j', (rows) => {
    const template = `create temp table t (a text, b text);\n${rows}\n\\.\nselect encode(convert_to(b, 'UTF8'), 'hex') from t;`;
    const examples = ['eu west', 'a|b', '\n\\.\n', '-- ; $$ :a'].map((v): [string] => [v]);
    let passed = 0;
    const property = fc.property(awkwardText, (v) => {
      const script = outcome(() => renderSql(template, { dialect: 'postgres', params: { v } }));
      if (typeof script !== 'string') return;
      passed++;
      expect(runPsql(`\\pset tuples_only on\n${script}\n`)).toBe(`${hexOf(`<${v}>`)}\n`);
    });
    fc.assert(property, { numRuns: 40, examples });
    expect(passed).toBeGreaterThan(5);
  });
});
