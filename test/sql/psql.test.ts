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
