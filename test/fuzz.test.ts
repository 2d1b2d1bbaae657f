import fc from 'fast-check';
import {
  bindSql,
  check,
  compile,
  compileSql,
  evaluate,
  identifier,
  type Options,
  parse,
  raw,
  render,
  renderSql,
} from 'timemacro';
import { expect, test } from 'vitest';
import { RUN } from './support/run.js';
import { outcome } from './support/templates.js';

const INPUTS = Number(process.env.TIMEMACRO_FUZZ_INPUTS ?? 10_000);

const SEEDS = [
  "$<dateformat(yyyy-MM-dd'T'HH:mm z, from(t ?? '2020-01-01'), -n, WORKDAY, startOf(WEEK), zone(UTC))>",
  '${timestamp(dateformat(yyyyMMddHH, -1, HOUR))} $<datetime(endOf(QUARTER))>',
  "${yyyy-mm-dd hh:mi:ss-1-$<n>/24} ${cyctime} ${gone ?? f(s, 8) ?? 'x'} ${p}",
  '#{empty s ? -n * 2.5 % 7 : row.a[0] + "a${s}\\n" ?? !true || n >= 4}',
  '#{StringUtil.leftPad(StringUtil.split(Job.getNodeOutput("q"), "[\\"")[0], n, "0")} #{Loop.current[0]}',
  '#{DateUtil.format(DateUtil.addMonths(DateUtil.parseDate("7 May 24", "d MMM yy"), n), "YYYY-ww")}',
  '#{JSONUtil.path(JSONUtil.toString(row), "a[0]")} #{Job.getPreviousWorkday(n, "yyyy")} #{Env.get("e")}',
  '$[add_months(yyyymmdd,-12*1)] $[hh24miss-1/24] $bizdate ${yyyymm-1}',
  '$[timestamp(month_end(yyyyMMdd000000, -1))] $[year_week(yyyy-MM, 5)] $[yyyyMMdd-${n}] ${system.biz.date}',
  "select E'a\\\\${s}', \"${s}\", `${s}`, [${n}], r'${n}', q'[${n}]' from ${id}.t_${n} where a in (${list}) and b = '${s}' -- ${s}\n",
  "do $b$ select 1-${n}::int, '${n}' $b$; /*+ h(${n}) */ /* /* */ */ /*! ${raw} */ # x",
  "set d=${n}; use ${hivevar:s}; select $<identifier(s)>, ${d} from ${f} where a like '$<like(s)>' order by ${n} ${s}",
  "\\echo /in/*.csv $$ don't\ndfs -rm /a/${s}/*; !ls\n# it's\n.read ${s}\nselect '${s}' {{ a }}",
  '#!/bin/sh\nn=$((${n} + 1)); a[${n}]="$(case x in x) cat <<E\n`${s}`\nE\n;; esac)" ${1} https://u:${s}@h/${s}?q=${s}',
  '<a b="${s}"><!-- ${s} --><![CDATA[select ${n} from t]]></a>',
  'a$<if n gt 1>\n${gone}$<elseif list>${n}$<else> $<endif>',
];

const PIECES = [
  ...[
    '$<',
    '${',
    '#{',
    '$[',
    '>',
    '}',
    ']',
    '(',
    ')',
    '[',
    ',',
    '.',
    ':',
    '?',
    '??',
    '-',
    '+',
    '*',
    '/',
    '!',
    '==',
    ' ',
    '\n',
    '\r',
  ],
  ...[
    "'",
    '"',
    '`',
    '\\',
    '$',
    '$$',
    '#',
    '--',
    '/*',
    '*/',
    '\0',
    '\ud83d',
    '订',
    '0',
    '1',
    '01',
    '24',
    '1.5',
    '1e999',
    '99999999999999999999',
  ],
  ...[
    'yyyy',
    'mm',
    'MM',
    'dd',
    'hh',
    'HH',
    'mi',
    'ss',
    'T',
    'DAY',
    'null',
    's',
    'n',
    't',
    'p',
    'list',
    'row',
    'id',
    'bad',
    'constructor',
    '__proto__',
  ],
  ...[
    'dateformat(',
    'timestamp(',
    'from(',
    'zone(',
    'add_months(',
    'Job.',
    'Loop.',
    'DateUtil.',
    'StringUtil.',
    'in (',
    'empty ',
  ],
];

const piece = fc.constantFrom(...PIECES);
const generated = fc
  .tuple(
    fc.constantFrom('', '$<', '${', '#{', '$['),
    fc.array(piece, { maxLength: 8 }),
    fc.constantFrom('', '>', '}', '}', ']'),
  )
  .map(([opener, pieces, closer]) => opener + pieces.join('') + closer);
const edit = fc.tuple(fc.nat(200), fc.nat(4), fc.oneof(piece, fc.constant('')));
const mutated = fc
  .tuple(fc.constantFrom(...SEEDS), fc.array(edit, { maxLength: 3 }))
  .map(([seed, edits]) =>
    edits.reduce(
      (text, [at, cut, added]) => text.slice(0, at % text.length) + added + text.slice((at % text.length) + cut),
      seed,
    ),
  );

const syntax = fc.record({
  flavor: fc.constantFrom(undefined, 'dataworks', 'dolphinscheduler'),
  dialect: fc.constantFrom(
    undefined,
    undefined,
    undefined,
    'postgres',
    'mysql',
    'sqlite',
    'spark',
    'hive',
    'bigquery',
    'clickhouse',
    'sqlserver',
    'oracle',
    'ansi',
  ),
  onUnknown: fc.constantFrom('error', 'keep'),
  guard: fc.option(fc.constantFrom('yaml', 'hocon', 'toml', 'properties', 'xml', 'shell', 'url'), {
    nil: undefined,
    freq: 2,
  }),
});

const INPUTS_OF_A_RUN: Options = {
  ...RUN,
  params: {
    s: "o'b",
    n: -2,
    t: new Date(0),
    list: ['a', 1],
    row: { a: [1] },
    id: identifier('a'),
    raw: raw('1'),
    bad: Number.NaN,
    p: compile('${n}'),
    f: compileSql("(select '${s}')", { dialect: 'ansi' }),
  },
  functions: { f: () => null },
  job: { nodes: { q: { output: [['2']] } } },
  loop: { dataArray: [['a']], offset: 0 },
  env: { e: 'x' },
};

test(`${INPUTS} generated and mutated templates give text or a MacroError, the same from every call`, {
  timeout: 3_600_000,
}, () => {
  let rendered = 0;
  const property = fc.property(fc.oneof(generated, mutated), syntax, (source, { dialect, ...chosen }) => {
    const options = { ...INPUTS_OF_A_RUN, ...chosen, guard: dialect ? undefined : chosen.guard, clock: RUN.clock };
    const result = outcome(() => (dialect ? renderSql(source, { ...options, dialect }) : render(source, options)));
    if (typeof result === 'string') rendered++;
    const faults = check(source, { ...options, dialect, guard: dialect ? 'sql' : options.guard });
    expect(faults.filter(({ cause }) => cause !== undefined)).toEqual([]);
    // `check` finds an error wherever a render does, unless the error depends on the result of the host function `f`.
    if (typeof result !== 'string' && !source.includes('f(')) expect(faults).not.toEqual([]);
    // `check` may find more than a render: it reads skipped branches, and dates that a guard would refuse on another day.
    if (typeof result === 'string' && !source.includes('$<if') && !options.guard)
      expect(faults.filter(({ code }) => code !== 'unknown-name')).toEqual([]);
    if (dialect) {
      const bound = outcome(() => bindSql(source, { ...options, dialect }));
      if (typeof result !== 'string') expect(bound).toHaveProperty('code');
    } else {
      expect(outcome(() => evaluate(JSON.parse(JSON.stringify(parse(source, options))), options))).toEqual(result);
      expect(Array.isArray(outcome(() => compile(source, options).explain()))).toBe(typeof result === 'string');
    }
  });
  fc.assert(property, { numRuns: INPUTS });
  console.info(`${INPUTS} inputs: ${rendered} rendered, and the rest gave a MacroError`);
  expect(rendered).toBeGreaterThan(INPUTS / 10);
});
