// Composes encoders, fragments, includes and loops in each place of a query, alone and inside a shell script or YAML.
// A render is either refused, or returns the rows of the same query written with brackets and bound values.

import { execFileSync } from 'node:child_process';
import type { PGlite } from '@electric-sql/pglite';
import fc from 'fast-check';
import { compileSql, MacroError, type Options, render, renderSql } from 'timemacro';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { parse } from 'yaml';
import { openPglite } from '../support/engines/pglite.js';

const RUNS = Number(process.env.TIMEMACRO_SQL_RUNS ?? 100) * 4;

/** Collects what the parts of one query need. */
class Inputs {
  readonly params: Record<string, unknown> = {};
  readonly includes: Record<string, string> = {};
  readonly bound: string[] = [];

  addParam(value: unknown): string {
    const name = `p${Object.keys(this.params).length}`;
    this.params[name] = value;
    return name;
  }

  addInclude(text: string): string {
    const name = `file${Object.keys(this.includes).length}`;
    this.includes[name] = `${text}\n`;
    return `$<include '${name}'>`;
  }

  bind(value: string | number): string {
    return `$${this.bound.push(String(value))}::${typeof value === 'number' ? 'int' : 'text'}`;
  }
}

/** A part of a query: its template, and the SQL that the template means. */
type Part = (inputs: Inputs) => readonly [template: string, meaning: string];

const fixed =
  (sql: string): Part =>
  () => [sql, sql];

/** Puts a part in place of the `@` in a text. */
const within =
  (text: string, part: Part): Part =>
  (inputs) => {
    const [template, meaning] = part(inputs);
    return [text.replace('@', () => template), text.replace('@', () => `(${meaning})`)];
  };

const INSERTIONS = {
  include: (text: string, inputs: Inputs) => inputs.addInclude(text),
  comment: (text: string, inputs: Inputs) => inputs.addInclude(`${text} -- a note`),
  semicolon: (text: string, inputs: Inputs) => inputs.addInclude(`${text};`),
  fragment: (text: string, inputs: Inputs) =>
    `\${${inputs.addParam(compileSql(text, { dialect: 'postgres', includes: inputs.includes }))}}`,
};
const insertion = fc.constantFrom(...(['include', 'include', 'fragment', 'comment', 'semicolon'] as const));

/** Moves a part to an include or a fragment. The words of `edges`, such as `and @`, move with it. */
const inserted = (parts: fc.Arbitrary<Part>, edges = '@') =>
  fc.tuple(insertion, parts).map(
    ([how, part]): Part =>
      (inputs) => {
        const [template, meaning] = within(edges, part)(inputs);
        // No file ends in `and;`.
        return [INSERTIONS[how === 'semicolon' && edges.endsWith('and') ? 'include' : how](template, inputs), meaning];
      },
  );

const loop = (joins: string[], item: string) =>
  fc.tuple(fc.constantFrom(...joins), fc.array(fc.integer({ min: 1, max: 5 }), { minLength: 1, maxLength: 3 })).map(
    ([join, items]): Part =>
      (inputs) => [
        `$<for n in ${inputs.addParam(items)} join ' ${join} '>${item.replace('@', '${n}')}$<endfor>`,
        items.map((each) => item.replace('@', () => inputs.bind(each))).join(` ${join} `),
      ],
  );

const placed = (texts: string[], parts: fc.Arbitrary<Part>) =>
  fc.tuple(fc.constantFrom(...texts), parts).map(([text, part]) => within(text, part));

const BUYERS = ['ann', 'buyer or true', "O'Neil", "x' or 'a' = 'a", 'a -- b', 'a; select 1', 'a & b', 'a\\'];
/** The table has a buyer for each result of these encoders, so a wrong value returns a wrong row. */
const ENCODERS = ['v', 'xml(v)', 'url(v)', 'json(v)', 'url(xml(v))'];
const encode = (call: string, v: string) => render(`$<${call}>`, { params: { v }, guard: 'none' });

const buyerTest = fc
  .tuple(fc.constantFrom(...BUYERS), fc.constantFrom(...ENCODERS), fc.constantFrom("'$<@>'", '$<literal(@)>'))
  .map(
    ([buyer, call, macro]): Part =>
      (inputs) => [
        `buyer = ${macro.replace('@', call.replace('v', inputs.addParam(buyer)))}`,
        `buyer = ${inputs.bind(encode(call, buyer))}`,
      ],
  );
const numberValue = fc.constantFrom(-3, 2, 7).map(
  (value): Part =>
    (inputs) => [`\${${inputs.addParam(value)}}`, inputs.bind(value)],
);

const ARITHMETIC = ['900 - @', '900 + @', '900 * @', '@ * 3', '@ - 3', '@ / 2', '@ % 4', '- @', '900 - (@)'];
const DIVISIONS = ['9000 / @', '9000 % @'];
const LOGIC = ['tenant = 1 and @', '@ and tenant = 1', 'not @', 'tenant = 1 or @', 'tenant = 1 and (@)'];

// These are never zero, so a query may divide by them.
const positive = fc.oneof(
  inserted(fc.constantFrom('a + b', 'a * b', '70 / b', '7 * a / b', '(a + b)', 'a').map(fixed)),
  loop(['+', '*'], '@'),
);
const operand = fc.oneof(positive, numberValue, loop(['-', '/', '%'], '@'));
const sum = fc.oneof(placed(ARITHMETIC, operand), placed(DIVISIONS, positive));
const number = fc.oneof(sum, placed(ARITHMETIC, inserted(sum)));

const simpleTest = fc.oneof(buyerTest, fc.constantFrom('a = 1 or b = 2', 'a > 1 and b > 1', 'not a = 2').map(fixed));
const wholeTest = fc.oneof(buyerTest, inserted(simpleTest), loop(['or', 'and'], 'a <> @'), loop(['or'], 'b = @'));
const logic = fc.oneof(placed(LOGIC, wholeTest), placed(['@ > 890'], inserted(sum)));

const joined = (text: string, parts: fc.Arbitrary<Part>) =>
  parts.map(
    (part): Part =>
      (inputs) => {
        const [template, meaning] = part(inputs);
        return [text.replace('@', () => template), text.replace('@', () => meaning)];
      },
  );
const condition = fc.oneof(
  logic,
  placed(LOGIC, inserted(logic)),
  joined('tenant = 1 @', inserted(simpleTest, 'and @')),
  joined('@ tenant = 1', inserted(simpleTest, '@ and')),
);

const query = fc.oneof(
  placed(
    [
      'select id from t where @ order by id',
      'select id from t join (values (1)) u on @ order by id',
      'select id from t group by id having @ order by id',
      'select case when @ then 1 else 0 end from t order by id',
      'with c as (select id from t where @) select id from c order by id',
    ],
    condition,
  ),
  placed(
    // A constant alone after `order by` is a column's position, so the key is multiplied by a column.
    [
      'select @ from t order by id',
      'select id from t order by (@) * a, id',
      'select coalesce(@, 0) from t order by id',
    ],
    number,
  ),
);

/** Runs a script whose `psql` prints the SQL that it is given. */
const runShell = (script: string) =>
  execFileSync('sh', ['-c', `psql() { if [ $# = 0 ]; then cat; else printf %s "$2"; fi; }\n${script}`], {
    encoding: 'utf8',
  });
const inShell = (text: string, options: Options) => runShell(render(text, { ...options, guard: 'shell' }));
const inYaml = (text: string, options: Options): string => parse(render(text, { ...options, guard: 'yaml' })).sql;

/** Each host renders a query, and returns the SQL that reaches the database. */
const HOSTS: Record<string, (sql: string, options: Options) => string> = {
  'a SQL file': (sql, options) => renderSql(sql, { ...options, dialect: 'postgres' }),
  'SQL without a dialect': (sql, options) => render(sql, options),
  'a here-document': (sql, options) => inShell(`psql <<EOF\n${sql}\nEOF\n`, options),
  'psql -c': (sql, options) => inShell(`psql -c "${sql}"`, options),
  'a YAML block': (sql, options) => inYaml(`sql: |\n  ${sql}\n`, { ...options, dialect: 'postgres' }),
  'a folded YAML block': (sql, options) => inYaml(`sql: >\n  ${sql.replace(' order by', '\n $&')}\n`, options),
  'a YAML string': (sql, options) => inYaml(`sql: "${sql}"\n`, { ...options, dialect: 'postgres' }),
};

let db: PGlite;
beforeAll(async () => {
  db = await openPglite();
  await db.exec('create table t (id serial primary key, tenant int, a int, b int, buyer text)');
  const buyers = BUYERS.flatMap((buyer) => ENCODERS.map((call) => encode(call, buyer)));
  for (const [index, buyer] of [...buyers, ...buyers].entries()) {
    const row = [index < buyers.length ? 1 : 2, (index % 5) + 1, (index % 3) + 1, buyer];
    await db.query('insert into t (tenant, a, b, buyer) values ($1, $2, $3, $4)', row);
  }
}, 120_000);
afterAll(() => db.close());

const rowsOf = async (sql: string, bound: string[] = []) => (await db.query(sql, bound, { rowMode: 'array' })).rows;

test.each(Object.entries(HOSTS))(
  'in %s, a composed query is refused or means what brackets and bound values mean',
  { timeout: 600_000 },
  async (_, host) => {
    let accepted = 0;
    const property = fc.asyncProperty(query, async (part) => {
      const inputs = new Inputs();
      let template: string;
      let meaning: string;
      let sql: string;
      try {
        [template, meaning] = part(inputs);
        sql = host(template, { params: inputs.params, includes: inputs.includes });
      } catch (error) {
        if (error instanceof MacroError && /^(unsafe-sql|unsafe-text|value)$/.test(error.code)) return;
        throw error;
      }
      accepted++;
      const context = JSON.stringify({ template, includes: inputs.includes, sql, meaning });
      expect(await rowsOf(sql).catch(String), context).toEqual(await rowsOf(meaning, inputs.bound));
    });
    await fc.assert(property, { numRuns: RUNS, includeErrorInReport: true });
    // Refusing everything must not pass.
    expect(accepted).toBeGreaterThan(RUNS / 10);
  },
);
