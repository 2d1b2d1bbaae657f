import { evaluate, parse, render } from 'timemacro';
import { describe, expect, test } from 'vitest';
import { cases, errorOf, expectResult, fails, RUN } from '../../support/run.js';

describe('text around macros', () =>
  cases([
    ['', ''],
    ['\ufeff订单\r\n$<yyyy>\r\n', '\ufeff订单\r\n2017\r\n'],
    ['C:\\in\\${yyyy} $${yyyy} $ < # { $[0] $1 }>', 'C:\\in\\2017 $2017 $ < # { $[0] $1 }>'],
    [`$<'\${HOME}'> \${"a}b"} $<'it''s'> $<'C:\\'>`, "${HOME} a}b it's C:\\"],
    ['${a}${b}', '${b}$&x', { params: { a: '${b}$&', b: 'x' } }],
    ['${HOME} #{id} $<yyyy>', '${HOME} #{id} 2017', { delimiters: ['$<'] }],
    ['$<yyyy>', '$<yyyy>', { delimiters: [] }],
    ['$[yyyy]', fails('options', 'flavor'), { delimiters: ['$['] }],
    ['a ${yyyy', fails('syntax', 'the template ends')],
    ['$<>', fails('syntax', 'Expected a name')],
    ['$<yyyy}', fails('syntax', 'Expected ">"')],
    ["$<'open>", fails('syntax', 'not closed')],
  ]));

describe("onUnknown: 'keep'", () => {
  const foreign = [
    '${HOME}',
    '${f:0:4}',
    '${dd:0:4}',
    '${hiveconf:x}',
    '${custom(host)}',
    '${a ?? b}',
    '${#list[@]}',
    '${',
    '${"a":1}',
    '#{id}',
    '#{user.name}',
    '#{id, jdbcType=INT}',
  ];
  cases(
    [
      ...foreign.map((text) => [`${text} \${yyyy}`, `${text} 2017`] as const),
      ['${DAY:-${yyyymmdd}}', '${DAY:-20171016}'],
      ['${dateformat(YYYY-MM-dd)}', fails('pattern', 'Y is the year of the week')],
      ['${dateformat(yyyy, -1, FORTNIGHT)}', fails('syntax', '"FORTNIGHT" is not a unit')],
      ['${dateformat(yyyy, -N, DAY)}', fails('unknown-name', 'no parameter "N"')],
      ['${dateformat(yyyy', fails('syntax', 'the template ends')],
      ['${yyyymmdd-1d}', fails('unknown-name', 'no parameter "yyyymmdd-1d"')],
      ['${yyyymmdd+}', fails('syntax', 'Expected a whole number')],
      ['${mi}', fails('pattern', 'Minutes and seconds alone')],
      ['$<regoin>', fails('unknown-name', 'no parameter "regoin"')],
      ['${a ?? $<regoin>}', fails('unknown-name', 'no parameter "regoin"')],
      ['#{DateUtil.fromat(Job.planTime, "yyyy")}', fails('unknown-name', 'no function "DateUtil.fromat"')],
      ['#{Job.getNodeOutput("gone")}', fails('unknown-name', 'no node of that name')],
      ['${a}', fails('value', 'value is null'), { params: { a: null } }],
    ],
    { onUnknown: 'keep' },
  );
});

describe('the AST', () => {
  const source =
    'a $<dateformat(yyyy-MM-dd, -n, DAY, startOf(MONTH))> ${x ?? \'y\'} #{-n * 9007199254740993 + "${n}"} $<yyyy-0>';

  test('is JSON-safe, and evaluates as the source renders', () => {
    const ast = parse(source);
    const copy = JSON.parse(JSON.stringify(ast));
    const options = { ...RUN, params: { n: 1 } };
    expect(copy).toStrictEqual(ast);
    expect(evaluate(copy, options)).toBe('a 2017-10-01 y -90071992547409931 2017');
    expect(render(source, options)).toBe(evaluate(ast, options));
  });

  test('has spans that cover the source', () => {
    expect(
      parse(source)
        .parts.map(({ span }) => source.slice(span.start, span.end))
        .join(''),
    ).toBe(source);
  });

  test('has one node for every spelling of a time', () => {
    const time = {
      kind: 'time',
      from: null,
      steps: [{ kind: 'shift', amount: -1, unit: 'day' }],
      output: { kind: 'format', pattern: 'yyyyMMdd' },
    };
    const asts = [
      parse('$<dateformat(yyyyMMdd, -1, DAY)>'),
      parse('${yyyymmdd-1}'),
      parse('${yyyymmdd}', { flavor: 'dataworks' }),
      parse('$[last_day(yyyyMMdd)]', { flavor: 'dolphinscheduler' }),
    ];
    for (const { parts } of asts) expect(parts).toMatchObject([{ kind: 'macro', body: time }]);
  });

  test('is never evaluated without a clock', () => {
    expect(errorOf(() => evaluate(parse('$<yyyy>'), { timeZone: 'UTC' } as never)).message).toContain('needs a clock');
    expectResult(() => evaluate('$<yyyy>' as never, RUN), fails('options', 'takes an AST'));
  });
});
