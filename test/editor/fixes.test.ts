// A fix is offered only where it is the one thing that can be meant, and it leads to the right value.
import { compileSql, type Options, render, renderSql, type SqlOptions } from 'timemacro';
import { analyze } from 'timemacro/editor';
import { expect, test } from 'vitest';
import { GOLDEN_TEMPLATES } from '../core/errors/golden.js';
import { errorOf, RUN } from '../support/run.js';

const rendered = (source: string, options: Options) =>
  options.dialect ? renderSql(source, options as SqlOptions) : render(source, options);

/** The result once the first fault's fix is applied, or undefined where it has none. */
function afterFix(source: string, options: Options): string | undefined {
  errorOf(() => rendered(source, options));
  const fix = analyze(source, options).diagnostics[0]?.fix;
  return fix && rendered(source.slice(0, fix.span.start) + fix.text + source.slice(fix.span.end), options);
}

test.each(Object.entries(GOLDEN_TEMPLATES))('the golden error %s', (_, [source, options, fixed]) => {
  expect(afterFix(source, options)).toBe(fixed);
});

const sql = { dialect: 'postgres' } as const;

test.each<[string, unknown, string | undefined, Options?]>([
  ['where a = ${v}', "O'Neil", "where a = 'O''Neil'", sql],
  ['where a >= ${v}', '2024-03-01', "where a >= '2024-03-01'", sql],
  ['where a in ($<yyyy-mm-dd>)', null, "where a in ('2017-10-16')", sql],
  ['select 1 from ${v}', 'my table', 'select 1 from "my table"', sql],
  ['select ${v} * 2', compileSql('a - b', sql), 'select (a - b) * 2', sql],
  ['https://h.test/?q=${v}', 'A & B', 'https://h.test/?q=A%20%26%20B'],
  ['postgres://u:${v}@db/x', 'p@ss', 'postgres://u:p%40ss@db/x'],
  ['{"a": "${v}"}', 'C:\\in', '{"a": "C:\\\\in"}'],
  ['{"a": ${v}}', 'eu', '{"a": "eu"}'],
  ['<a>${v}</a>', 'a&b', '<a>a&amp;b</a>'],
  ['a: ${v}', 'NO', 'a: "NO"', { guard: 'yaml' }],
  ['a: $<hhmi>', null, 'a: "0900"', { guard: 'yaml' }],
  ['a: ${v}', 'Sales #1', 'a: "Sales #1"', { guard: 'yaml' }],
  ['a = ${v}', 'eu', 'a = "eu"', { guard: 'toml' }],
  ['gzip ${v}', 'a b', "gzip 'a b'", { guard: 'shell' }],
  ['echo "to ${v}"', "O'Neil", `echo "to "'O'\\''Neil'""`, { guard: 'shell' }],
  ['{"a": "$<json(v)>"}', 'eu', '{"a": "eu"}'],
  ["where b and $<include 'c'>", null, 'where b and (x or y)', { ...sql, includes: { c: 'x or y' } }],
  ['$<dateformat(GGGG.WW)>', null, '2017.42'],
  ['$<dateformat(%Y-%m-%d)>', null, '2017-10-16'],
  ['$<dateformt(yyyy-MM-dd, -1, DAY)>', null, '2017-10-15'],
  ['$<dateformat(dd, strtOf(MONTH))>', null, '01'],
  ['$<dateformat(HH, zone(Asia/Tokio))>', null, '10'],
  ['$<jsn(v)>', 'eu', '"eu"'],
  ['#{v.regoin}', { region: 'eu' }, 'eu'],
  ['#{Env.get("regoin")}', null, 'eu', { env: { region: 'eu' } }],
  ['#{v > 2024-03-01}', '2024-02-29', 'false'],
  // A column or a constant; one string or several; a name or SQL
  ['select id, ${v} from t', 'city', undefined, sql],
  ['where a = ${v}', 'b', undefined, sql],
  ['where a in (${v})', '2024-03-01,2024-03-02', undefined, sql],
  ['select 1 from ${v}', '(select 1) t', undefined, sql],
  ['order by ${v}', 'dt desc', undefined, sql],
  ['where d = ${v}01', '07', undefined, sql],
  ['where ts > $<yyyy-mm-dd> 00:00:00', null, undefined, sql],
  ['set a=${v};', 'a b', undefined, { dialect: 'hive' }],
  // Text or structure; one part or several; a word or options
  ['{"a": [${v}]}', ['x'], undefined],
  ['a: ${v}', '[1, 2]', undefined, { guard: 'yaml' }],
  ['https://h.test/?${v}', 'a=1&b=2', undefined],
  ['https://h.test/?q=${v}', 'a%20b', undefined],
  ['https://${v}/x', 'h.test/api', undefined],
  ['ls ${v}', '-l -a', undefined, { guard: 'shell' }],
  ['rm ${v}', '', undefined, { guard: 'shell' }],
])('%s with %j', (source, v, fixed, options) => {
  expect(afterFix(source, { ...RUN, ...options, params: { v } as object })).toBe(fixed);
});

test('the fix of a misspelt name that a test finds missing turns the filter on', () => {
  const [source, options] = ['$<if not empty regoin>eu$<endif>', { params: { region: 'eu' } }];
  const fix = analyze(source, options).diagnostics[0]?.fix;
  expect(render(source.slice(0, fix?.span.start) + fix?.text + source.slice(fix?.span.end), options)).toBe('eu');
});

test.each<[string, string[], RegExp]>([
  ['insert into ${dst_db}.t select * from ${src_db}.t', ['src_db'], /^Add it/],
  ['${tables} ${table}', ['table'], /^Add it/],
  ['${min_id}', ['max_id'], /^Add it/],
  ['${day2}', ['day1'], /^Add it/],
  ['${env:PW}', [], /^The environment is never read\. Add it to params, or set/],
  ['${tenat}', ['tenant'], /^Did you mean "tenant"/],
  ['${startDate}', ['start_date'], /^Did you mean "start_date"/],
])('the hint for %s beside %j', (source, names, hint) => {
  const params = Object.fromEntries(names.map((name) => [name, 'x']));
  expect(errorOf(() => render(source, { params })).hint).toMatch(hint);
});

test.each<[string, string, Options?]>([
  ['/in/${v}/x', '..'],
  ["select 1 from t where a = '${v}'", "O'Neil"],
  ['select id, ${v} from t', 'city', sql],
  ['set a=${v};', 'a b', { dialect: 'hive' }],
])('the hint for %s does not mention raw', (source, v, options) => {
  expect(errorOf(() => rendered(source, { ...options, params: { v } })).hint).not.toContain('raw');
});
