import fc from 'fast-check';
import { bindSql, type DialectName, MacroError, type Options, renderSql } from 'timemacro';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { type Connection, ENGINES, type Result } from '../support/engines.js';
import { errorOf, RUN } from '../support/run.js';
import { GRAMMAR_PROBES, sqlishText, TABLES } from './grammar-probes.js';
import { awkwardText, PROBES } from './probes.js';

const VALUES_A_PLACE = Number(process.env.TIMEMACRO_SQL_RUNS ?? 100);

/** A query for a Date, and what it gives: epoch seconds, or the wall time where the dialect has no offsets. */
const DATES: Partial<Record<DialectName, readonly [string, string]>> = {
  postgres: ['select extract(epoch from $<datetime()>::timestamptz)::int', '1508115600'],
  redshift: ['select extract(epoch from $<datetime()>)::int', '1508115600'],
  duckdb: ['select epoch($<datetime()>)::int', '1508115600'],
  spark: ['select unix_seconds($<datetime()>)', '1508115600'],
  trino: ['select cast(to_unixtime($<datetime()>) as bigint)', '1508115600'],
  clickhouse: ['select toUnixTimestamp($<datetime()>)', '1508115600'],
  mysql: ["select date_format($<datetime()>, '%d %H')", '16 09'],
  sqlite: ["select strftime('%d %H', $<datetime()>)", '16 09'],
  ansi: ['select extract(hour from cast($<datetime()> as timestamp))', '9'],
};

const cellsOf = ({ rows }: Result) => rows.map((row) => row.map(String));

for (const { name, dialect, isAvailable, binds, literalsOnly, isSlow, open } of ENGINES) {
  const numRuns = isSlow ? VALUES_A_PLACE / 5 : VALUES_A_PLACE;
  describe.runIf(isAvailable)(name, { timeout: 600_000 }, () => {
    const counts = { places: 0, exact: 0, refused: 0 };
    let db: Connection;
    beforeAll(async () => {
      db = await open();
    });
    afterAll(async () => {
      console.info(`${name}: ${counts.places} places, ${counts.exact} values exact, ${counts.refused} refused`);
      await db.close();
    });

    /** The template's queries, inline and bound, or none where both are refused. */
    function queriesOf(template: string, given: Options): (() => Promise<Result>)[] {
      const options = { ...given, dialect };
      try {
        const [inline, { text, values }] = [renderSql(template, options), bindSql(template, options)];
        return [() => db.query(inline), ...(binds && values.length > 0 ? [() => db.query(text, values)] : [])];
      } catch (error) {
        if (!(error instanceof MacroError)) throw error;
        expect([
          errorOf(() => renderSql(template, options)).code,
          errorOf(() => bindSql(template, options)).code,
        ]).toEqual(['unsafe-sql', 'unsafe-sql']);
        counts.refused++;
        return [];
      }
    }

    for (const probe of PROBES) {
      const { template, dialects, text = awkwardText, value = String, cell = String, column, outcome } = probe;
      if (dialects?.includes(dialect) === false || (literalsOnly && probe.computes)) continue;
      test(JSON.stringify(template), async () => {
        const before = { ...counts, places: counts.places++ };
        const property = fc.asyncProperty(text, async (sample) => {
          const queries = queriesOf(template, { params: { v: value(sample), w: sample } });
          for (const query of queries) {
            const result = await query();
            expect(cellsOf(result)).toEqual([[cell(sample), '42']]);
            if (column && dialect !== 'ansi') expect(result.columns[0]).toBe(column(sample));
          }
          counts.exact += Math.sign(queries.length);
        });
        await fc.assert(property, { numRuns });
        // A place that may refuse must also let some values through, or it would prove nothing. `ansi` refuses a backslash.
        expect(counts.exact > before.exact).toBe(outcome !== 'refuses');
        if (!outcome && dialect !== 'ansi') expect(counts.refused).toBe(before.refused);
      });
    }

    for (const { template, dialects, rows, takesNames } of literalsOnly ? [] : GRAMMAR_PROBES) {
      if (dialects?.includes(dialect) === false) continue;
      test(`${template} keeps its shape`, async () => {
        const before = { ...counts, places: counts.places++ };
        const source = template.replace(/\bT\b/, TABLES.t).replace(/\bU\b/, TABLES.u);
        const property = fc.asyncProperty(sqlishText, async (v) => {
          const expected = rows(v);
          for (const query of queriesOf(source, { params: { v } })) {
            if (expected) expect(cellsOf(await query())).toEqual(expected);
            // What is left is a plain name that the database does not know, and never a second clause.
            else expect([takesNames, await query().catch(() => 'fails')]).toEqual([true, 'fails']);
          }
          if (expected && queriesOf(source, { params: { v } }).length > 0) counts.exact++;
        });
        await fc.assert(property, { numRuns: VALUES_A_PLACE * 2 });
        expect(counts.exact).toBeGreaterThan(before.exact);
      });
    }

    test.runIf(DATES[dialect])(
      'a Date is the same instant, or the same wall time where the dialect has no offsets',
      async () => {
        const [template = '', expected] = DATES[dialect] ?? [];
        expect(cellsOf(await db.query(renderSql(template, { ...RUN, dialect })))).toEqual([[expected]]);
      },
    );

    test.runIf(binds)('binding leaves a number in ORDER BY sorting', async () => {
      const template = "select * from (select 2 as n, '${s}' as s union all select 1, '${s}') t order by ${n}";
      const { text, values } = bindSql(template, { dialect, params: { n: '1', s: 'x' } });
      expect((await db.query(text, values)).rows.map(String)).toEqual(['1,x', '2,x']);
    });
  });
}
