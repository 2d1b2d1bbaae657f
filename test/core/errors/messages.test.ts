import {
  bindSql,
  check,
  compile,
  customFields,
  defineParams,
  forEachRow,
  render,
  renderConfig,
  renderSql,
  type SqlOptions,
} from 'timemacro';
import { expect, test } from 'vitest';
import { errorOf } from '../../support/run.js';
import { GOLDEN_TEMPLATES, postgres, run } from './golden.js';

const GOLDEN: Record<string, () => unknown> = {
  'config-path': () => renderConfig({ reader: { where: "dt = '$<yyyymmddhh-1>'" } }, run),
};
for (const [name, [source, options]] of Object.entries(GOLDEN_TEMPLATES)) {
  GOLDEN[name] = () => (options.dialect ? renderSql(source, options as SqlOptions) : render(source, options));
}

test.each(Object.entries(GOLDEN))('%s', async (name, fail) => {
  const { code, message } = errorOf(fail);
  await expect(`[${code}] ${message}\n`).toMatchFileSnapshot(`golden/${name}.txt`);
});

test('an error has its position, its reason and its hint as fields', () => {
  expect(errorOf(() => render('a\n  ${regoin}', run))).toMatchObject({
    name: 'MacroError',
    code: 'unknown-name',
    line: 2,
    column: 3,
    span: { start: 4, end: 13 },
    reason: 'There is no parameter "regoin".',
    hint: 'Did you mean "region"?',
  });
});

test("no error prints a parameter's value", () => {
  const secret = 'YYYY-MM-dd 7421';
  const fail = (text: string) => {
    throw new Error(text);
  };
  const options = { ...postgres, params: { s: secret, row: { a: 1 }, list: [[secret]] }, functions: { fail } };
  const bodies = [
    's * 2',
    's < 1',
    '!s',
    'row[s]',
    'list',
    'fail(s)',
    'JSONUtil.parse(s)',
    'JSONUtil.path("1", s + "[")',
    'Job.getNodeOutput(s)',
    'Job.getParam(s)',
    'Env.get(s)',
    'Job.getPlanTime(s)',
    'DateUtil.getDay(s)',
    'DateUtil.parseDate(s, "yyyy")',
    'StringUtil.left("a", s)',
  ];
  const templates = [...bodies.map((body) => `#{${body}}`), '$<yyyy-$<s>>', '$<datetime(from(s))>'];
  const errors = [
    ...templates.map((template) => errorOf(() => render(template, options))),
    ...['${s}', 't_${s}', 'a in (${s})'].flatMap((sql) => [
      errorOf(() => bindSql(sql, options)),
      ...check(sql, options),
    ]),
    errorOf(() => forEachRow('${s}', options)),
    errorOf(() => customFields({ a: '#{s * 2}' }, options)({})),
    errorOf(() => defineParams({ n: { type: 'number', value: secret } })),
  ];
  expect(errors.filter(({ message }) => message.includes('7421'))).toEqual([]);
});

test.each([
  ['#{true ? aaa : bbb}', 'aaa'],
  ['#{1 + DateUtil.addDays(Job.planTime, region)}', 'region'],
  ['#{Job.getPlanTime("YYYY-MM")}', '"YYYY-MM"'],
  ['$<dateformat(yyyy, -1, DAY, 99999, YEAR)>', '99999, YEAR'],
  ['$<dateformat(yyyy, -region, DAY)>', 'region'],
  ['$<dateformat(yyyy, zone(Mars))>', 'Mars'],
  ['$<datetime(from(none ?? column))>', 'none ?? column'],
  ['${none ?? p}', 'p'],
])('the fault in %s points at %s, and its span is the macro', (source, cause) => {
  const { focus, span } = errorOf(() => render(source, { ...run, params: { ...run.params, p: compile('a ${gone}') } }));
  expect([source.slice(focus?.start, focus?.end), span]).toEqual([cause, { start: 0, end: source.length }]);
});
