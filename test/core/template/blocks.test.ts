// Optional clauses and fragments.
import { bindSql, check, compile, compileSql, evaluate, type Options, parse, render, renderSql } from 'timemacro';
import { describe, expect, test, vi } from 'vitest';
import { rules } from '../../sql/table.js';
import { cases, expectResult, fails, RUN } from '../../support/run.js';

describe('a condition', () => {
  test.each([[null], [false], ['false'], [' FALSE '], [''], [[]]])('%j is false', (v) =>
    expect(render('$<if v>a$<elseif not v and !(v or v)>b$<endif>', { params: { v } })).toBe('b'),
  );
  test.each([[true], [1], ['01'], ['eu'], [' '], [[null]], [{}]])('%j is true', (v) =>
    expect(render('$<if v and v>a$<endif>', { params: { v } })).toBe('a'),
  );
  cases(
    [
      ['$<if n gt 5>a$<ELSEIF n le 2>$<if s eq "x">b$<else>c$<endif>$<else>d$<End If>', 'b'],
      [
        '$<if(n)>$<if(n, s)>$<endif> $<if> $<if ?? 1>',
        'host 3 3',
        { functions: { if: () => 'host' }, params: { n: 1, s: 1, if: 3 } },
      ],
      ['$<if (gone ?? false) or n>${n}$<endif>$<if gone ?? (n and s)>!$<endif>', '2!'],
      ['$<if not n>${gone}$<endif>', ''],
      ['$<if n>$[yyyy]$<endif>', '2017', { flavor: 'dolphinscheduler' }],
      ['$<if gone>a$<endif>', fails('unknown-name', 'no parameter "gone"'), { onUnknown: 'keep' }],
      ['$<if gone ?? false and n>a$<endif>', fails('syntax', 'as its fallback', 'parentheses')],
      ...['$<if n > 5>', '$<if n>=5>', '$<if n>5>', '$<if n>s> '].map(
        (tag) => [`${tag}a$<endif>`, fails('syntax', 'reads as a comparison')] as const,
      ),
      ['$<if (n > 5)>a$<endif>', fails('syntax', 'Expected ")"')],
      ['$<if n>a', fails('syntax', 'no $<endif>')],
      ['$<elseif n>a', fails('syntax', 'no $<if>')],
      ['$<if n>a$<else>b$<else>c$<endif>', fails('syntax', 'follows $<else>')],
      ['$<if n>$<endif>$<endif>', fails('syntax', 'no $<if>')],
      ['${if n}', fails('syntax', 'but found "n"')],
      [`${'$<if n>'.repeat(65)}${'$<endif>'.repeat(65)}`, fails('limit', 'more than 64 levels')],
    ],
    { params: { n: 2, s: 'x' } },
  );
});

describe('a tag that is alone on its line is removed together with the line', () =>
  cases([
    ['a\r\n  $<if true> \r\n  b\r\n\t$<endif>\r\nc', 'a\r\n  b\r\nc'],
    ['$<if true>\na\n$<endif>', 'a\n'],
    ['a $<if true>\nb\n$<endif> c', 'a \nb\n c'],
  ]));

test('a block goes through the AST, and lists and explains its macros', () => {
  const [source, options] = ['$<if a>${b}$<else>${c}$<endif>', { ...RUN, params: { a: false, c: 3 } }];
  expect(evaluate(JSON.parse(JSON.stringify(parse(source))), options)).toBe('3');
  expect(compile(source).parameters).toEqual(['a', 'b', 'c']);
  expect(
    compile(source, options)
      .explain()
      .map(({ text }) => text),
  ).toEqual(['${c}']);
});

describe('check looks at every branch', () => {
  const found = (source: string, options: Options) =>
    check(source, { dialect: 'mysql', guard: 'sql', ...options }).map(
      ({ span, code }) => `${source.slice(span?.start, span?.end)} ${code}`,
    );

  test('for faults of the template', () => {
    const source =
      "$<if a>$<if b>$<yyyy-mm-dd>$<else>'\\${a}'$<endif>$<elseif gone>${c}$<else>$<dateformat(YYYY)>$<endif>";
    expect(found(source, { params: { a: 1, b: false } })).toEqual([
      '$<yyyy-mm-dd> unsafe-sql',
      '${a} unsafe-sql',
      '$<elseif gone> unknown-name',
      '${c} unknown-name',
      '$<dateformat(YYYY)> pattern',
    ]);
  });

  test('but does not check values in a branch that those values would skip', () => {
    expect(found('$<if r>a in (${r})$<endif> $<if s ?? false>${s}$<endif>', { params: { r: [] } })).toEqual([]);
    expect(found('$<if r>a = ${r}$<endif>', { params: { r: 'x' } })).toEqual(['${r} unsafe-sql']);
  });

  test('up to a limit', () => {
    const wide = (count: number) => check(`$<if a>${'$<elseif a>'.repeat(count - 1)}$<endif>`).map(({ code }) => code);
    expect([wide(1_000), wide(1_001)]).toEqual([[], ['limit']]);
  });
});

describe('blocks in SQL', () =>
  cases(
    [
      ['-- $<if a>\nselect 1 /* $<endif> */', '-- $<if a>\nselect 1 /* $<endif> */'],
      ['select 1 $<if a>from$<else>+$<endif> ${v}', 'select 1 from t'],
      ['select 1 $<if not a>from$<else>+$<endif> ${v}', fails('unsafe-sql', 'is outside quotes')],
      ["1 -$<if a>-$<endif> '${v}'", fails('unsafe-sql', 'comment')],
      ["$<if a>E$<endif>'${b}'", "E'\\\\'"],
      ["$<if a>'$<else>'$<endif>", fails('unsafe-sql', 'tag')],
    ],
    { dialect: 'postgres', params: { a: true, v: 't', b: '\\' } },
    renderSql,
  ));

describe('a fragment', () => {
  const fragment = (source: string, options?: Options) => compileSql(source, { ...options, dialect: 'postgres' });
  const using = (source: string) => ({
    params: { f: fragment(source), g: fragment('a or b'), k: "o'\\", t: 'orders', n: -1 },
  });

  cases(
    [
      ['where ${f}', "where k = 'o''\\\\'", using("k = '${k}'")],
      ['select 1 from ${f}', 'select 1 from orders', using('${t}')],
      ['where id = ${f}', fails('unsafe-sql', "In the fragment's ${t}"), using('${t}')],
      ['1 -${f}', '1 -(-1)', using('${n}')],
      ['a and (${f}) or ${f}', 'a and (a or b) or a or b', using('${g}')],
      ['a and ${f} ${f}', 'a and (a or b) (a or b)', using('(${g})')],
      ['a ${f} b', 'a  b', using('$<if false>x$<endif>')],
      ['${f}', '1 -- c\n', using('1 -- c\n')],
      ...['not ${f}', '${f} and a', '${f} ${n}'].map(
        (template) =>
          [template, fails('unsafe-sql', 'operator outside parentheses', '(a or b)'), using('${g}')] as const,
      ),
      ['a and ${f}', fails('unsafe-sql', 'operator outside parentheses'), using('a xor b')],
      ...['(1', '1)', ') (', "'a", '1 /* c', '1 -- c', '1 # c', '/*! 1', '1; select 2'].map(
        (source) => ['${f}\n', fails('unsafe-sql', 'open'), using(source)] as const,
      ),
      ...["'${f}'", '1 -${f}', '${f}* 2', '/*+ ${f} */'].map(
        (template) => [template, fails('unsafe-sql', 'must be separate from other text'), using('-1 /')] as const,
      ),
      ['t_${f}', fails('unsafe-sql', 'must be separate from other text'), using('eu')],
      ['1 -${f}- 1', fails('unsafe-sql', 'fragment must be separate from other text'), using('')],
      ['${f}', fails('cycle', 'refer to each other'), using('${f}')],
      ['${f}', fails('unknown-name', "In the fragment's"), using('${gone}')],
    ],
    { dialect: 'mysql' },
    renderSql,
  );
  cases([['x ${f}', fails('value', 'SQL fragment'), using('1')]]);

  test("joins its bound values to the statement's, and keeps its own defaults", () => {
    const next = vi.fn(() => 'n');
    const f = fragment("b = '${b}' and c = '${next()}'", { params: { b: 'own' } });
    expect(
      bindSql("select 1 where a = '${a}' and ${f} and ${f}", {
        dialect: 'postgres',
        params: { a: 'x', f },
        functions: { next },
      }),
    ).toEqual({
      text: 'select 1 where a = $1 and b = $2 and c = $3 and b = $4 and c = $5',
      values: ['x', 'own', 'n', 'own', 'n'],
    });
    expect(next).toHaveBeenCalledTimes(1);
  });

  test('is explained and checked at its macro', () => {
    const options = { dialect: 'postgres', ...using("k = '${k}'") } as const;
    expect(compileSql('where ${f}', options).explain()).toMatchObject([{ text: '${f}', value: "k = 'o''\\'" }]);
    expect(check('a and ${g}', options)).toMatchObject([{ code: 'unsafe-sql', column: 7 }]);
    expect(check('a = ${f}', { ...options, ...using('${t}') })).toMatchObject([{ code: 'unsafe-sql', column: 5 }]);
  });

  test('cannot double without limit', () => {
    const params = Object.fromEntries(
      Array.from({ length: 40 }, (_, n) => [`p${n + 1}`, fragment(`\${p${n}} + \${p${n}}`)]),
    );
    expectResult(
      () => renderSql('${p40}', { dialect: 'postgres', params: { ...params, p0: 1 } }),
      fails('limit', 'fragments come to more'),
    );
  });
});

rules({
  'a fragment may contain a dollar-quoted body, or be inside one': [
    ['postgres', 'select ${v}', compileSql("$$ it's :-( $$", { dialect: 'postgres' }), "select $$ it's :-( $$"],
    [
      'postgres',
      'do $$ begin perform ${v}; end $$',
      compileSql('f(1)', { dialect: 'postgres' }),
      'do $$ begin perform f(1); end $$',
    ],
  ],
});
