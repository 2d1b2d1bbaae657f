// Places that a guard must find in any text, other tools' syntax, and the clients that read SQL before the engine does.
import { bindSql, check, compile, compileSql, type Options, render, renderSql } from 'timemacro';
import { describe, expect, test } from 'vitest';
import { rules } from '../sql/table.js';
import { type Case, cases, fails, RUN, unsafeSql, unsafeText } from '../support/run.js';

const PASTED = Symbol('pasted');
const BREAKS_OUT = "x' or '1'='1";

type Row = readonly [template: string, v: unknown, expected: Case[1] | typeof PASTED, options?: Options];

function rule(name: string, rows: readonly Row[], shared: Options = {}): void {
  const toCase = ([template, v, expected, options]: Row): Case => [
    template,
    expected === PASTED ? template.replaceAll('${v}', () => String(v)) : expected,
    { ...options, params: { v, ...options?.params } as object },
  ];
  describe(name, () => cases(rows.map(toCase), shared, shared.dialect && !shared.guard ? renderSql : render));
}

const each = (templates: readonly string[], v: unknown, expected: Row[2]) =>
  templates.map((template): Row => [template, v, expected]);
const eachValue = (template: string, values: readonly unknown[], expected: Row[2]) =>
  values.map((v): Row => [template, v, expected]);

rule('a value cannot end the quotes around it in text that looks like code', [
  ...each(
    [
      "dt > '${v}'",
      "a in ('x', '${v}')",
      "a like '%${v}%'",
      "a between 'x' and '${v}'",
      "case when a then '${v}' end",
      "it's a = 'O''${v}'",
      "'a' || '${v}'",
      `run "x where a = '\${v}'"`,
      '{"filter": "dt > \'${v}\'"}',
    ],
    BREAKS_OUT,
    unsafeText('end its string'),
  ),
  ["a = '${v}' and b = 'c'", 'C:\\', unsafeText('end its string')],
  ['print("${v}")', 'a"b', unsafeText('end its string')],
  ['a = "${v}"', "O'Neil", PASTED],
  ...each(['Job "${v}" failed', 'Hello, "${v}" and "${v}"', "a = 'x' or so says ${v}"], `"it's"`, PASTED),
  ["dt > '${v}'", BREAKS_OUT, PASTED, { guard: 'none' }],
]);

rule('a path is guarded wherever it appears in a text', [
  ['rm -rf ${v}/*', '', unsafeText('start at the root')],
  ...each(
    ['dfs -rm -r /w/${v};', 'load /a/x,/b/${v}/y', 'Wrote ./out/${v}.', '--dir=/data/${v}/', 'get s3://b/${v}/'],
    '',
    unsafeText('lose a level'),
  ),
  ['#!/bin/sh\nssh h "rm -rf /data/${v}/"', '', unsafeText('lose a level')],
  ['#!/bin/sh\nrm -rf "${v}"/*', '', unsafeText('start at the root')],
  ['${base}/${v}/x', '..', unsafeText('leaves the folder'), { params: { base: '/data' } }],
  ['/in/${v}$<raw("")>/x', '..', unsafeText('leaves the folder')],
  ...each(['data/${v}/x.csv', 'rm -r data/in/${v}'], '../..', unsafeText('leaves the folder')),
  ...each(['cd ${v}/x', 'and/or ${v}', '1 / ${v}', 'a/${v}'], '..', PASTED),
]);

rule("a list is not one word of a shell's loop", [
  ['#!/bin/sh\nfor r in ${v}; do ls; done', ['eu'], unsafeText('would run once', "join ' '")],
  ['#!/bin/sh\nload --regions ${v}', ['eu', 'uk'], PASTED],
]);

rule('a query is guarded in a URL that has no scheme', [
  ...each(
    [
      '/v1/search?q=${v}',
      'www.example.com/?q=${v}',
      'localhost:8080/v1?q=${v}',
      '#!/bin/sh\ncurl "$API/v1?q=${v}"',
      'GET /a?b=1&q=${v} HTTP/1.1',
    ],
    'a&b=1',
    unsafeText("URL's query"),
  ),
  ['#!/bin/sh\ncurl https://api.test/v1?q=${shell(v)}', 'a&b', unsafeText("URL's query", '${shell(url(v))}')],
  ['${host}:8080/v1?q=${v}', 'a&b', unsafeText("URL's query"), { params: { host: 'api.test' } }],
  ['/v1/search?q=${v}', 'eu', PASTED],
  ['ls /in/part?${v}', 'a&b', PASTED],
]);

rule('a value that a second shell reads must be quoted for both shells', [
  ...each(
    [
      'sh -c "echo ${v}"',
      'sh -c "echo "${shell(v)}',
      'ssh -p 22 db1 rm ${shell(v)}',
      'eval "rm "${shell(v)}',
      'eval rm ${shell(v)}',
      'ssh db1 rm 2>/dev/null ${shell(v)}',
      'flock lock -c "rm "${shell(v)}',
    ].map((line) => `#!/bin/sh\n${line}`),
    'a; echo X',
    unsafeText('second shell', '${shell(shell(v))}'),
  ),
  ...each(
    [
      '#!/bin/sh\nssh db1 "rm ${v}"',
      '#!/bin/sh\nssh db1 <<EOF\nrm ${v}\nEOF\n',
      '#!/bin/sh\ncat <<EOF | ssh db1\nrm ${v}\nEOF\n',
    ],
    'a b',
    unsafeText('second shell'),
  ),
  ['#!/bin/sh\nssh db1 "cp ${v} x"', '', unsafeText('second shell')],
  ['#!/bin/sh\nssh db1 rm -r /stage/${shell(shell(v))}', '', unsafeText('lose a level')],
  ...each(
    [
      '#!/bin/sh\nssh db1 cat <<EOF\nrm ${v}\nEOF\n',
      '#!/bin/sh\necho ssh failed at "${v}"',
      '#!/bin/sh\nssh db1 ls >> "log ${v}"',
    ],
    'a b',
    PASTED,
  ),
  ['#!/bin/sh\nssh db1 "rm \'${v}\'"', 'a b', PASTED],
]);

rule(
  'in SQL, a path is a word of a command, or a string that shows it',
  [
    ...each(
      ["copy t to '/out/${v}/'", "select * from 's3://b/${v}/*'", "\\copy t to '/out/${v}/x'", '\\i /sql/${v}/x.sql'],
      '',
      unsafeText('lose a level'),
    ),
    ...each(["where page = '/${v}'", "where ref = 'https://h.test/${v}/'"], '', PASTED),
    ['select ${v}/${v}', 1, PASTED],
  ],
  { dialect: 'postgres' },
);

rule('every scheme has its user, host and query guarded', [
  ...eachValue('postgres://u:${v}@db/x', ['p@ss', 'a/b', 'a#b', 'a?b', '100%'], unsafeText("URL's password")),
  ['postgres://u:$<url(v)>@db/x', 'p@ss/w#rd', 'postgres://u:p%40ss%2Fw%23rd@db/x'],
  ['postgres://${v}@db/x', 'a:b', unsafeText("URL's user")],
  ['postgres://db/${v}', 'x?host=other', unsafeText("URL's path")],
  ['postgres://db/x?user=${v}', 'a&host=other', unsafeText("URL's query")],
  ['s3://${v}/x', 'other@lake', unsafeText("URL's host")],
  ['jdbc:mysql://h:${v}/db', '3306,other:3306', unsafeText("URL's port")],
  ['jdbc:mysql://${v}/db', 'a:1,b:2/other', unsafeText("URL's host")],
  ['https://u:${v}@h.test', 'p%40ss', unsafeText("URL's password")],
  ['https://h.test?${v}', 'a=1&b=2', unsafeText("URL's query")],
]);

rule('in schemes other than http, https and jdbc, a value may be a whole part of the URL', [
  ['redis://${v}', 'u:p@h:6379/0?tls=1', PASTED],
  ['mongodb://u@${v}/db', 'a:27017,b:27017', PASTED],
  ['postgres://db/x?a=1&${v}', 'sslmode=require', PASTED],
  ['sqlserver://h;${v}', 'encrypt=true', PASTED],
  ['postgres://u:${v}@db/x', 'p%40ss!', PASTED],
  ['s3://lake/${v}/x', 'ops/50% off #1?', PASTED],
  ['hdfs://namenode${v}', '/user/etl', PASTED],
  ...each(['file:${v}', 'file://${v}/x', 'sqlite:///${v}'], '/my data/a#1.db', PASTED),
  ...each(['s3://${v}', 'file:///in/${v}/x', 'hdfs://namenode${v}'], '/../x', unsafeText('leaves the folder')),
]);

rule('a URL is guarded wherever it appears in a text', [
  ...each(
    ['#!/bin/sh\ncurl https://h.test/?q=${v}', 'See https://h.test/?q=${v}.', '/bin/get --url=https://h.test/?q=${v}'],
    'a+b',
    unsafeText("URL's query"),
  ),
  ['${base}/v1?since=${v}', '09:00+01:00', unsafeText("URL's query"), { params: { base: 'https://h.test' } }],
  ['${base}/v1/${v}', 'a b', unsafeText("URL's path"), { params: { base: 'https://h.test' } }],
  ['${base}/v1/${v}', 'a b', '/data/v1/a b', { params: { base: '/data' } }],
]);

rule('an encoder makes a value safe for its own kind of text, and not for the text inside', [
  [
    '#!/bin/sh\npsql -c "select 1 from t where n = \'"${shell(v)}"\'"',
    BREAKS_OUT,
    unsafeSql('depends on the database'),
  ],
  ['#!/bin/sh\npsql -c "select 1 from t where n = "${shell(v)}', '1 or true', unsafeSql('is outside quotes')],
  ['#!/bin/sh\ncurl https://h.test/?q=${shell(v)}', 'a&b', unsafeText("URL's query")],
  ['#!/bin/sh\ncurl https://h.test/?q=${shell(url(v))}', 'a&b', "#!/bin/sh\ncurl https://h.test/?q='a%26b'"],
  ['{"where": #{json("n = \'${v}\'")}}', BREAKS_OUT, unsafeSql('depends on the database')],
  ['{"path": #{json("/in/" + v)}}', '..', unsafeText('leaves the folder')],
  ['{"where": #{json("n = \'${v}\'")}}', 'a\tb', `{"where": "n = 'a\\tb'"}`],
  ["<sql>select 1 from t where n = '$<xml(v)>'</sql>", BREAKS_OUT, unsafeSql('depends on the database')],
  ["<sql>select 1 from t where n = '${v}'</sql>", 'x&apos; or 1', unsafeSql('depends on the database')],
]);

rule(
  "the shell's arithmetic takes a whole number",
  [
    ...each(
      [
        'a[$<shell(v)>]=1',
        'a=([$<shell(v)>]=1)',
        'echo $[ ${v} ] ',
        '(( "${v}" > 0 ))',
        'echo ${a[${v}]} ',
        '[[ $<shell(v)> -gt 0 ]]',
        '[[ -n x && 0 -lt "${v}" ]]',
        'let n=$<shell(v)>',
        'declare -i n; n=$<shell(v)>',
        'cat <<E\n$((${v}))\nE',
      ],
      'n',
      unsafeText('as arithmetic'),
    ),
    ['x="$(case a in a) echo $<shell(v)>;; esac)"', 'n', unsafeText('its own quotes')],
    ['echo $((${v} + 1))', '08', fails('unsafe-text', 'as arithmetic', '10#')],
    ['echo $((10#${v} + 1))', '08', PASTED],
    ['echo $(( $(date -d ${v} +%s) / 60 ))', '2024-03-01', PASTED],
    ['declare -A m; m[${v}]=1; [ ${v} -gt 0 ]; [[ ${v} == a ]]', 'eu', PASTED],
    ['x="$(case a in a) echo;; esac)"; echo $<shell(v)>', 'a b', `x="$(case a in a) echo;; esac)"; echo 'a b'`],
  ],
  { guard: 'shell' },
);

rule(
  "a shell's own ${…} stays as written",
  [
    [
      'echo \\${v} ${1} ${@} ${#a[@]} ${f:0:4} ${x:-y} ${f%.*} ${x//a/b}',
      'x',
      'echo \\${v} ${1} ${@} ${#a[@]} ${f:0:4} ${x:-y} ${f%.*} ${x//a/b}',
    ],
    ['for f in a; do read -r dd; export n=1; echo ${f} ${dd} ${n}; done', null, PASTED, { timeZone: undefined }],
    ['echo ${x:-${v}}', 'a', PASTED],
    ['v=1; echo ${v}', 'given', PASTED],
    ['yyyymmdd=${yyyymmdd}; echo ${yyyymmdd}', null, 'yyyymmdd=20171016; echo 20171016'],
    ['dd=1; echo $<dd> ${yyyy/mm/dd} ${hh:mi:ss}', null, 'dd=1; echo 16 2017/10/16 09:00:00'],
    ['bizdate=$1; echo $bizdate ${bizdate}', null, PASTED, { flavor: 'dataworks' }],
    ['day=${day}; echo ${day}', null, fails('unknown-name', 'no parameter "day"')],
    ['echo ${HOME}', null, fails('unknown-name', 'no parameter "HOME"')],
  ],
  { guard: 'shell' },
);

test("a script's own variables are not parameters, also inside YAML", () => {
  expect(compile('#!/bin/sh\nf=1; echo ${f} ${g}').parameters).toEqual(['g']);
  expect(render('script: |\n  f=1\n  echo ${f}', { guard: 'yaml' })).toBe('script: |\n  f=1\n  echo ${f}');
});

rule('xml', [
  ...eachValue('<a>${v}</a>', ['a&b', '</a>', ']]>', '&#0;'], unsafeText('XML would act on')),
  ['<a b="${v}" c=\'x\'>${v}</a>', "R&amp;D > it's", PASTED],
  ['<a b="${v}"/>', 'x" c="y', unsafeText('XML would act on')],
  ['<a ${v}="1"/>', 'b="2" c', unsafeText('Inside a tag')],
  ['<a><![CDATA[]${v}]]></a>', ']>', unsafeText('end of CDATA')],
  ['<a><!-- ${v} --></a>', 'a--b', unsafeText('end of a comment')],
  ['<a><!-- ${v} --><![CDATA[${v}]]></a>', '<a> & b', PASTED],
  ['<a b="$<xml(v)>"/>', '"<\n', '<a b="&quot;&lt;&#10;"/>'],
  ['<ann@h.test> wrote ${v}', 'a & b', PASTED],
]);

test('check judges a time in YAML by its pattern', () => {
  const options = { ...RUN, guard: 'yaml' } as const;
  expect([render('k: $<mmdd>', options), check('k: $<mmdd>', options)[0]?.code]).toEqual(['k: 1016', 'unsafe-text']);
});

rule(
  "a window's bound in a repeated hour needs an offset in text too",
  [
    ...each(
      ['{"to": "$<window.end>"}', '{"to": $<json(window.end)>}', '--to $<window.end>', '#{"to " + window.end}'],
      null,
      unsafeText('saving repeats'),
    ),
    ['$<datetime(from(window.end), zone(UTC))>', null, '2024-10-27 01:00:00'],
  ],
  { clock: '2024-10-27T01:00Z', timeZone: 'Europe/Berlin', schedule: '0 * * * *' },
);

rule(
  'with a dialect, SQL inside a config is written, and must stay in its scalar',
  [
    ["q: |\n  select 1 from t where a = '${v}'", "O'Neil", "q: |\n  select 1 from t where a = 'O''Neil'"],
    ['where: a in (${v})', ['x', 'y'], "where: a in ('x', 'y')"],
    ['{"where": "a = $<literal(v)>"}', "O'Neil", `{"where": "a = 'O''Neil'"}`, { guard: 'json' }],
    [
      'query = """select 1 from t where a = \'${v}\'"""',
      "'",
      `query = """select 1 from t where a = ''''"""`,
      { guard: 'hocon' },
    ],
    ["q: |\n  select 1 from t where a = '${v}'", 'a\nb: c', unsafeText('end its string')],
    ["where: a = '${v}'", 'a #b', unsafeText('end its string')],
    ["where: 'a = ''${v}'''", "O'Neil", unsafeText('end its string')],
    ['{"where": "a = \'${v}\'"}', '"', unsafeText('end its string'), { guard: 'json' }],
    ['where: a = ${v}', 'b or c', unsafeSql('is outside quotes')],
    ['note: a = ${v}', "O'Neil", unsafeText('end its string')],
  ],
  { guard: 'yaml', dialect: 'postgres' },
);

rule(
  'numbers that spell a date are refused',
  [
    ...each(
      ['dt = ${v}-${m}-${d}', 'dt = ${v}/11/15', 'dt = ${d}/${m}/${v}', 'ym = ${v}-${m}'],
      '2024',
      unsafeSql('as arithmetic'),
    ),
    ['n = ${v}-${m}-${d}', '40', 'n = 40-11-15'],
    ['y = ${v}-10 or y = ${v} - ${m}', '2024', 'y = 2024-10 or y = 2024 - 11'],
  ].map(([template, v, expected]) => [template, v, expected, { params: { m: '11', d: '15' } }] as Row),
  { dialect: 'postgres' },
);

describe('a fragment keeps its meaning', () => {
  const spliced = (template: string, source: string, dialect: 'postgres' | 'mysql' = 'postgres') =>
    check(template, { dialect, params: { f: compileSql(source, { dialect }) } })[0]?.hint;

  test.each([
    ['select ${f} * 2', 'a - b'],
    ['select 1 - ${f}', 'a - b'],
    ['select 1 / ${f}', 'a * b'],
    ['where not ${f}', 'a and b'],
    ['where ${f} is null', 'a = b'],
    ['select ${f}::int', 'a + b'],
    ['where a between ${f} and 9', 'b or c'],
    ['where a and ${f}', 'b || c', 'mysql'],
  ] as const)('%s refuses %s', (template, source, dialect?: 'mysql') =>
    expect(spliced(template, source, dialect)).toContain('Write (${f}).'),
  );

  test.each([
    ['select ${f} + 2', 'a * b'],
    ['select ${f} * 2', 'sum(a - b)'],
    ['select ${f} * 2', 'case when a or b then 1 - c end'],
    ['select ${f} * 2', '-a'],
    ['select ${f} from t', 't.*'],
    ['select (${f}) * 2', 'a - b'],
    ['where a and ${f} and b', 'c between 1 and 2 and d is not null'],
    ['where a or ${f}', 'b or c'],
    ['where not ${f}', 'a not in (1)'],
    ['where a and ${f}', "b || c = 'x'"],
    ['where a = 1 ${f} and c', 'and b = 2'],
    ['where a and ${f}', 'b union select 1 where c or d'],
  ])('%s takes %s', (template, source) => expect(spliced(template, source)).toBeUndefined());
});

describe("a string or a comment on a client's line ends with it", () => {
  const later = "\nselect 1 from t where a = '${v}' and id = ${n}";
  describe.each<[Options['dialect'], string]>([
    ['postgres', '\\echo /in/*.csv'],
    ['postgres', "\\echo don't"],
    ['postgres', 'select 1 \\g /out/*'],
    ['hive', 'dfs -rm /a/*;'],
    ['hive', 'set path=/a/*;'],
    ['hive', "!echo don't"],
    ['hive', "# don't run twice"],
    ['maxcompute', "  # don't run twice"],
    ['snowflake', 'put file:///in/*.csv @s;'],
    ['sqlite', ".print don't"],
    ['oracle', "prompt don't"],
    ['sqlserver', ":setvar note don't"],
  ])('%s: %s', (dialect, line) =>
    cases(
      [
        [line + later, `${line}\nselect 1 from t where a = 'x' and id = 1`, { params: { v: 'x', n: 1 } }],
        [`${line + later};\n${line}`, unsafeSql('is outside quotes'), { params: { v: 'x', n: 'id' } }],
      ],
      { dialect },
      renderSql,
    ),
  );
});

rule(
  "a wildcard or an option on a client's line is no comment",
  [
    ['dfs -rm /a/*/${v};', 'x', PASTED],
    ['$<if v>\ndfs -rm /a/*/${v};\n$<endif>', 'x', 'dfs -rm /a/*/x;\n'],
    ['!tool --day=${v};', '2024-03-01', PASTED],
    ["set note='a\nb'; select '${v}'", 'x', PASTED],
    ['put file:///in/${v}/*.csv @s;', '2024-03-01', PASTED, { dialect: 'snowflake' }],
  ],
  { dialect: 'hive' },
);

rule(
  'each dialect has its own traps',
  [
    ["select '{${v}'", '#', unsafeSql('client acts on'), { dialect: 'snowflake' }],
    ["select 'a\n  ${v}'", '#host ls', unsafeSql('client acts on'), { dialect: 'oracle' }],
    [
      'alter table $<identifier(v)> drop partition (k = 1)',
      'a b',
      'alter table `a b` drop partition (k = 1)',
      { dialect: 'athena' },
    ],
    [
      'create table t as select * from $<identifier(v)>',
      'a b',
      'create table t as select * from "a b"',
      { dialect: 'athena' },
    ],
    ["alter table t add partition (k = '${v}')", 'a\\', unsafeSql("Hive's parser"), { dialect: 'athena' }],
    ["where a >= datetime '$<datetime()>'", null, "where a >= datetime '2017-10-16 09:00:00'", { dialect: 'bigquery' }],
    ['select ${v}', new Date('2300-01-01'), unsafeSql('outside the years'), { dialect: 'clickhouse' }],
    ['where dt in (${v})', '"a""b", \'c\'', 'where dt in ("a\\"b", \'c\')', { dialect: 'spark' }],
    ['where dt = ${v}', '"a"', unsafeSql('is outside quotes'), { dialect: 'postgres' }],
    ['now() - interval -1 ${v} or b - interval (1 + 1) ${v}', 'DAY', PASTED],
    ['now() - interval 1 ${v}', 'day or true', unsafeSql('is outside quotes')],
  ],
  { dialect: 'mysql' },
);

test.each(['oracle', 'athena'] as const)('%s binds nothing', (dialect) =>
  expect(bindSql("select 1 where a = '${v}'", { dialect, params: { v: 'x' } }).values).toEqual([]),
);

rule("another tool's macro is a fault where it would pass for text", [
  ...each(
    ['{{ dag_run.logical_date | ds }}', '{{ (execution_date - x) }}', 'a={{ params.x }}', '{{ var.value.x }}'],
    null,
    fails('syntax', 'Airflow'),
  ),
  ...each(['select {{ col }} from t', 'select 1 from t {% if a %}'], null, fails('syntax', 'Jinja')),
  ...each(['Hi {{ name }}', "select '{{ name }}' from t -- {% a %}", 'select {{variables.ds}} from t'], null, PASTED),
  ['select {{ col }}, #{0} from t', null, PASTED, { onUnknown: 'keep' }],
]);

rule('a parameter may name a zone', [
  ['$<dateformat(HH, zone(${v}))> $<dates(HH, 0, 1, HOUR, zone($<v>))>', 'Asia/Tokyo', '10 10,11'],
  ['$<dateformat(HH, zone(${v}))>', 'Mars/Base', fails('value', 'not a time zone')],
]);

test('a scalar of ten million characters renders, in each format', () => {
  const text = 'a b'.repeat(3_400_000);
  for (const [guard, start] of [
    ['yaml', 'k: '],
    ['hocon', 'k = '],
    ['properties', 'k='],
    ['xml', '<k>'],
  ] as const) {
    expect(render(`${start}${text}\${v}`, { guard, params: { v: 'x' } }).length).toBe(start.length + text.length + 1);
  }
});

rules({
  'the strings of SQL are guarded too': [
    ['hive', "alter table t set location '/in/${v}/x'", '..', fails('unsafe-text', 'leaves the folder')],
    ['postgres', 'select \'{"a": ${v}}\'', 'a', fails('unsafe-text', 'not JSON by itself')],
  ],
});
