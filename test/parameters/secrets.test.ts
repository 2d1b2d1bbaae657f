// A render is the only way to see a secret.
import fc from 'fast-check';
import { check, compile, compileSql, MacroError, type Options } from 'timemacro';
import { analyze } from 'timemacro/editor';
import { expect, test } from 'vitest';
import { DATAARTS_FUNCTIONS as BUILTINS } from '../../src/vendors/dataarts/builtins.js';
import { folderOf } from '../support/cli.js';
import { RUN } from '../support/run.js';

const shown = (source: string, options: Options) => compile(source, options).explain()[0]?.value;

test.each([
  ...[
    'password',
    'DB_PASSWD',
    'PGPASSWORD',
    'db.pwd',
    'clientSecret',
    'auth-token',
    'credentials',
    'apiKey',
    'AWS_ACCESS_KEY',
    ...['DB_PASS', 'DB_PASS_PROD', 'API_KEY_PROD', 'secretkey', 'dbpwd', 'passphrase'],
  ].map((name) => [name, '•••']),
  ...['tokenizer', 'secretary', 'sort_key', 'access_key_id', 'max_tokens'].map((name) => [name, 'x']),
  ...['pass_rate', 'passenger', 'bypass', 'tokens', 'partition_key', 'primary_key'].map((name) => [name, 'x']),
])('%s shows as %s', (name, value) => {
  expect([
    shown(`\${${name}}`, { params: { [name]: 'x' } }),
    shown(`#{Env.get("${name}")}`, { env: { [name]: 'x' } }),
  ]).toEqual([value, value]);
});

test('a definition decides whether its parameter is secret', () => {
  const options = { params: { token: 'x', login: 'x' }, define: { token: { secret: false }, login: { secret: true } } };
  expect([shown('${token}', options), shown('${login}', options)]).toEqual(['x', '•••']);
});

test('an object is as secret as its members', () => {
  const params = { db: { host: 'h', password: 'x' } };
  const sources = ['${db.host}', '#{db.host}', '${db.password}', '#{db["password"]}', '$<json(db)>'];
  expect(sources.map((source) => shown(source, { params }))).toEqual(['h', 'h', '•••', '•••', '•••']);
});

test.each([
  ['postgres://etl:hunter2@db/shop', true],
  ['redis://:hunter2@cache', true],
  ['jdbc:mysql://db/shop?user=etl&password=hunter2', true],
  ['Server=db; Pwd = hunter2', true],
  ['host=db password=hunter2', true],
  ['postgres://etl@db:5432/shop', false],
  ['https://shop:8080/users/a@b.org', false],
])('whether %s is secret, whatever its name: %s', (value, isSecret) => {
  const analysis = analyze('${source}', { define: { source: { type: 'text', value } } });
  const expected = isSecret ? '•••' : value;
  expect(shown('${source}', { params: { source: value } })).toBe(expected);
  expect([analysis.macros[0]?.value, analysis.inputs[0]?.definition?.value]).toEqual([expected, expected]);
});

test('an object is secret if a definition marks one of its members', () => {
  const options = { ...RUN, params: { db: { host: 'h', k: 'x' } }, define: { 'db.k': { secret: true } } };
  const sources = [
    '${db.host}',
    '${db.k}',
    '#{db["k"]}',
    '$<json(db)>',
    '$<for n in dates(yyyy, 0, 0, YEAR)>$<json(db)>$<endfor>',
  ];
  expect(sources.map((source) => shown(source, options))).toEqual(['h', '•••', '•••', '•••', '•••']);
});

/** Each `@` is an expression. */
const calls = [...BUILTINS].flatMap(([name, { args = [] }]) =>
  args.map(
    (_, at) =>
      `${name}(${args.map(({ label }, index) => (index === at ? '@' : /date/.test(label) ? 'Job.planTime' : /pattern/.test(label) ? '"yyyy"' : '1')).join(', ')})`,
  ),
);
const WRAPPERS = [
  ...calls,
  ...['url', 'json', 'xml', 'shell', 'raw', 'literal', 'like', 'identifier', 'host'].map((name) => `${name}(@)`),
  ...['@ + "x"', '@ * 2', '(gone ?? @)', '(true ? @ : 1)', '(@ gt "m" ? "late" : "early")', 'table[@]', '(@)[0]'],
];
const SOURCES = [
  ...[
    'login',
    'db.password',
    'Env.get("API_TOKEN")',
    'Job.getParam("login")',
    '"a${login}"',
    'dsn',
    'chosen',
    'filter',
    'inner',
  ],
  ...[
    '$<dateformat(yyyyMMdd, from(login))>',
    '$<timestamp(login, DAY)>',
    '$<datetime(zone(${login}))>',
    '$<dates(yyyyMMdd, login, 9999, DAY)>',
  ],
];
const expressions = fc
  .tuple(fc.constantFrom(...SOURCES), fc.array(fc.constantFrom(...WRAPPERS), { maxLength: 2 }))
  .map(([source, wrappers]) => wrappers.reduce((inner, wrapper) => wrapper.replace('@', () => inner), source));
const places = fc.constantFrom(
  '#{@}',
  "select '#{@}'",
  'select 1 where #{@}',
  'https://h/?q=#{@}',
  '$<if not empty (@)>a$<endif>',
);

function optionsWith(secret: string) {
  return {
    timeZone: 'UTC',
    params: { login: secret, db: { password: secret }, table: {} },
    env: { API_TOKEN: secret },
    define: {
      login: { secret: true },
      dsn: { type: 'expression', value: 'user:${login}' },
      chosen: { type: 'expression', value: '$<if login gt "m">late$<else>early$<endif>.' },
      filter: { type: 'sql', value: "k = '${login}'" },
      inner: { type: 'expression', value: '${dsn}' },
    },
  } as const;
}

/** Everything that the library reports about a template, except the rendered text. */
function told(source: string, secret: string, isSql: boolean) {
  const options = {
    ...RUN,
    ...optionsWith(secret),
    functions: { host: String },
    dialect: isSql ? 'postgres' : undefined,
  } as const;
  const { macros, diagnostics, inputs } = analyze(source, options);
  const texts = [JSON.stringify([diagnostics, inputs]), ...check(source, options).map(({ message }) => message)];
  try {
    macros.push(
      ...(isSql ? compileSql(source, { ...options, dialect: 'postgres' }) : compile(source, options)).explain(),
    );
  } catch (error) {
    if (!(error instanceof MacroError)) throw error;
    texts.push(error.message);
  }
  return { values: macros.map(({ value }) => value), text: texts.join() + JSON.stringify(macros) };
}

test('what passes through any built-in, encoder, definition or fragment stays secret', () => {
  const secrets = fc.constantFrom('hunter2', "hunter'2 &", '{"hunter": 1}', '2031-07-19', '9173', 'Pacific/Fiji');
  let masked = 0;
  fc.assert(
    fc.property(places, expressions, secrets, fc.boolean(), (place, expression, secret, isSql) => {
      const { values, text } = told(
        place.replace('@', () => expression),
        secret,
        isSql,
      );
      expect(text).not.toMatch(/hunter|2031|9173|Fiji/i);
      expect(values.filter((value) => value !== '•••')).toEqual([]);
      masked += values.length;
    }),
    { numRuns: 1_500 },
  );
  expect(masked).toBeGreaterThan(300);
});

test("the command's explain shows none either", () => {
  const { timemacro } = folderOf({
    'timemacro.config.json': optionsWith('hunter2'),
    'a.json': { url: 'pg://$<url(dsn)>@h', db: '${db}', where: '${filter}', t: '#{Env.get("API_TOKEN")}' },
  });
  const { stdout } = timemacro('explain a.json --json --dialect postgres');
  expect(JSON.parse(stdout).map(({ value }: { value: string }) => value)).toEqual(Array(4).fill('•••'));
  expect(timemacro(['explain', '-e', 'x', '--define', 'password=a${hunter2 b}']).stderr).toMatch(
    /^(?!.*hunter).*password/s,
  );
});
