// One encoder inside another, in each place of SQL.
import { bindSql, identifier, raw, render, renderSql } from 'timemacro';
import { afterAll, describe, expect, test } from 'vitest';
import { pglite } from '../support/engines/pglite.js';
import { fails } from '../support/run.js';
import { outcome } from '../support/templates.js';
import { rules } from './table.js';

const db = await pglite.open();
afterAll(() => db.close());

const TEXT_ENCODERS = ['url', 'json', 'xml', 'shell', 'raw'];
const ENCODERS = [...TEXT_ENCODERS, 'identifier', 'literal', 'like'];
const VALUES = ['buyer or true', "x' or 'a'='a", 'x" or true --', '1) or (true', 'true', '%', '$$; select 1'];

/** No query returns a row unless the macro at `@` is read as SQL. */
const PLACES = [
  'select 1 from t where buyer = @',
  "select 1 from t where buyer = '@'",
  "select 1 from t where buyer = E'@'",
  'select 1 from t where buyer = $$@$$',
  'select 1 from t where buyer in (@)',
  'select 1 from t where buyer in @',
  'select 1 from t where buyer = any(array[@])',
  'select 1 from t where buyer = lower(@)',
  'select 1 from t where buyer in (values (@))',
  "select 1 from t where buyer like 'x' || @",
  'select 1 from t where "@" is not null',
  'select 1 from t where false and c_@',
  'select 1 from t where false and @',
  'select 1 from t where false /*+ @ */',
  'select @ from t where false',
  'select 1 from @ where false',
  'select 1 from t where false order by @',
].map((query) => `with t (buyer) as (values ('Ann')) ${query}`);

/** The only errors allowed are an unknown column or table, a string that is no boolean, and a misplaced string or name. */
const HARMLESS = /does not exist|boolean|constant in ORDER BY|syntax error at or near "['"]/;

describe('no pair of encoders changes the statement, unless the outer one is raw', () => {
  test.each(PLACES)('%s', async (place) => {
    const statements = new Map<string, { text: string; values: string[] }>();
    for (const outer of ENCODERS.filter((encoder) => encoder !== 'raw'))
      for (const inner of ENCODERS)
        for (const v of VALUES) {
          const template = place.replace('@', () => `$<${outer}(${inner}(v))>`);
          const options = { dialect: 'postgres', params: { v } } as const;
          const inline = () => ({ text: renderSql(template, options), values: [] });
          for (const statement of [outcome(inline), outcome(() => bindSql(template, options))])
            if ('text' in statement) statements.set(JSON.stringify(statement), statement);
        }
    expect(statements.size).toBeGreaterThan(0);
    for (const { text, values } of statements.values()) {
      const result = await db.query(text, values).catch((error: Error) => error);
      if (result instanceof Error) expect(result.message, text).toMatch(HARMLESS);
      else expect(result.rows, text).toEqual([]);
    }
  });
});

test.each(TEXT_ENCODERS)('literal(%s(v)) is read back as the encoded text', async (encoder) => {
  for (const v of VALUES) {
    const options = { dialect: 'postgres', params: { v } } as const;
    const template = `select $<literal(${encoder}(v))>`;
    const rows = [[render(`$<${encoder}(v)>`, { params: { v } })]];
    const { text, values } = bindSql(template, options);
    expect((await db.query(renderSql(template, options))).rows).toEqual(rows);
    expect((await db.query(text, values)).rows).toEqual(rows);
  }
});

rules({
  'literal(…) writes no parameter as SQL or as a name': [
    ['postgres', 'a = $<literal(v)>', raw('a or true'), "a = 'a or true'"],
    ['postgres', 'a in ($<literal(v)>)', [raw('a'), 1], "a in ('a', 1)"],
    ['postgres', 'values $<literal(v)>', [[raw('now()')]], "values ('now()')"],
    ['postgres', 'a = $<literal(v)>', identifier('a'), fails('value', 'cannot be written here')],
  ],
});
