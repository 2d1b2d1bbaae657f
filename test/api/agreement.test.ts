// `render`, `evaluate`, `explain`, `check` and `analyze` must agree about the same template.
import fc from 'fast-check';
import {
  check,
  compile,
  compileSql,
  evaluate,
  type FlavorName,
  type Options,
  parse,
  render,
  renderConfig,
  renderSql,
  type SqlOptions,
} from 'timemacro';
import { analyze, textKindOf } from 'timemacro/editor';
import { describe, expect, test } from 'vitest';
import { cases, errorOf, fails, RUN } from '../support/run.js';
import { COMMON_MACROS, FLAVOR_MACROS, outcome, runs, templates } from '../support/templates.js';

const codesOf = (source: string, options?: Options) => check(source, options).map(({ code }) => code);

describe('the kind of text is detected from the branches that are taken', () => {
  cases(
    [
      ['$<if prod>/prod$<else>/dev$<endif>/${dir}/x', fails('unsafe-text', 'leaves the folder')],
      ['$<if prod>https://a.test$<else>/dev$<endif>?q=${q}', fails('unsafe-text', "URL's query")],
      ['$<if not prod>https://a.test$<else>Asked for $<endif>?q=${q}', 'Asked for ?q=a&b'],
      [
        "$<if prod>-- nightly\n$<endif>select 1 from t where a = '${who}'",
        fails('unsafe-sql', 'depends on the database'),
      ],
    ],
    { params: { prod: true, dir: '../../etc', q: 'a&b', who: "O'Neil" } },
  );

  test("a config's string is treated as SQL even if it starts with an if block", () => {
    const config = { q: "$<if prod>select$<else>select distinct$<endif> a from t where b = '${who}' -- ${gone" };
    expect(renderConfig(config, { dialect: 'postgres', params: { prod: true, who: "O'Neil" } }).q).toBe(
      "select a from t where b = 'O''Neil' -- ${gone",
    );
  });
});

test("evaluate refuses another scheduler's date, as render does", () => {
  const source = "select * from t where dt='$bizdate'";
  const errors = [errorOf(() => render(source, RUN)), errorOf(() => evaluate(parse(source), RUN))];
  expect(errors).toMatchObject(Array(2).fill({ code: 'syntax', span: { start: 26, end: 34 } }));
});

describe('check reports only errors that a real run could have', () => {
  const withOffset = "$<dateformat(yyyy-MM-dd'T'HH:mm:ss+08:00)>";
  const inJanuary = '#{10 / (DateUtil.getMonth(Job.planTime) - 1)}';
  const onTheFirst = 'select 1 from t$<if DateUtil.getDay(Job.planTime) == 1> where a = ${v}$<endif>';
  const word = { dialect: 'postgres', params: { v: 'word' } } as const;

  test.each<[string, string, Options, string[]]>([
    ['a zone that is not given', withOffset, {}, []],
    ['a zone that is given', withOffset, { timeZone: 'UTC' }, ['pattern']],
    ['a clock that is not given', inJanuary, { timeZone: 'UTC' }, []],
    ['a clock that is given', inJanuary, { timeZone: 'UTC', clock: '2024-01-15' }, ['value']],
    ['a branch that some day takes', onTheFirst, word, ['unsafe-sql']],
    ['a branch that another day than this takes', onTheFirst, { ...word, ...RUN }, ['unsafe-sql']],
    ['a branch that no day takes', onTheFirst.replace('1>', '1 and empty v>'), word, []],
    ["an unknown time's shape", 'dt = $<yyyy-mm-dd>', { dialect: 'hive' }, ['unsafe-sql']],
    ['its shape from an unknown start', 'dt = $<dateformat(yyyy-MM-dd, from(d))>', { dialect: 'hive' }, ['unsafe-sql']],
  ])('%s', (_, source, options, codes) => expect(codesOf(source, options)).toEqual(codes));
});

test('the same template is escaped correctly when calls alternate between dialects', () => {
  const dialects = ['postgres', 'spark', 'postgres', 'spark', 'postgres', 'spark'] as const;
  expect(new Set(dialects.map((dialect) => renderSql("'${v}'", { dialect, params: { v: "'" } })))).toEqual(
    new Set(["''''", "'\\''"]),
  );
});

describe.each(Object.entries(FLAVOR_MACROS))('in the %s flavor', (name, own) => {
  const flavor = name === 'standard' ? undefined : (name as FlavorName);

  test.each([undefined, 'postgres', 'hive'] as const)('every call agrees, for the dialect %s', (dialect) => {
    const counts = { rendered: 0, refused: 0 };
    const property = fc.property(templates([...COMMON_MACROS, ...own]), runs, (source, run) => {
      const options = { ...run, flavor, dialect };
      const isSql = dialect && textKindOf(source, options) === 'sql';
      const text = outcome(() => (isSql ? renderSql(source, options as SqlOptions) : render(source, options)));
      const rows = outcome(() =>
        (isSql ? compileSql(source, options as SqlOptions) : compile(source, options)).explain(),
      );
      const { macros, diagnostics } = analyze(source, options);
      if (!dialect) expect(outcome(() => evaluate(parse(source, options), options))).toEqual(text);
      if (typeof text === 'string') {
        counts.rendered++;
        expect(macros.filter((row) => !row.text.startsWith('$<if'))).toEqual(rows);
        for (const { value } of rows as typeof macros) expect(text).toContain(value);
      } else {
        counts.refused++;
        expect(rows).toEqual(text);
        expect(codesOf(source, options)).toContain(text.code);
        expect(diagnostics.map(({ code }) => code)).toContain(text.code);
      }
    });
    fc.assert(property, { numRuns: 400 });
    expect(Math.min(counts.rendered, counts.refused)).toBeGreaterThan(40);
  });
});
