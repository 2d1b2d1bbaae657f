// Values that a reader would take for something else, and the hints that fix them.
import { execFileSync } from 'node:child_process';
import { SaxesParser } from 'saxes';
import { parse as parseToml } from 'smol-toml';
import { check, type Options, render, simulate } from 'timemacro';
import { analyze, textKindOf } from 'timemacro/editor';
import { describe, expect, test } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { cases, errorOf, RUN, unsafeSql, unsafeText } from '../support/run.js';

const hintOf = (source: string, options: Options) => errorOf(() => render(source, { ...RUN, ...options })).hint;
const runShell = (script: string) => execFileSync('sh', ['-c', script], { encoding: 'utf8' });

/** Applies the editor's fix for the first fault, and renders the result. */
function renderFixed(source: string, given: Options): string {
  const options = { ...RUN, ...given };
  const fix = analyze(source, options).diagnostics[0]?.fix;
  if (!fix) throw new Error('The fault has no fix.');
  return render(source.slice(0, fix.span.start) + fix.text + source.slice(fix.span.end), options);
}

describe('a statement is not prose', () =>
  cases(
    [
      ...[
        'Delete from users where ${c}',
        'delete from a where ${c}',
        'Update users set active = false\nwhere ${c}',
        'Insert into old select ${c}',
        'Drop table ${c}',
        'Delete from ods.${c}\n',
      ].map((source) => [source, unsafeSql('', "read as the kind 'sql'")] as const),
      ['Load data for $<yyyy> failed: ${c}', 'Load data for 2017 failed: 1=1; drop table x'],
    ],
    { params: { c: '1=1; drop table x' } },
  ));

describe('the kind of a text, with a dialect', () => {
  const options = { dialect: 'postgres', timeZone: 'UTC', params: { base: 'lake' } } as const;
  test.each([
    ['/data/$<yyyy-mm-dd>/x', 'path'],
    ['www.example.com/a?d=$<yyyy-mm-dd>', undefined],
    ['localhost:8080/a?d=$<yyyy-mm-dd>&n=1', undefined],
    ['${base}/a?d=$<yyyy-mm-dd>', undefined],
    ['curl https://api.test/$<yyyy-mm-dd>', undefined],
    ['curl -H \'Accept: */*\' --url="https://api.test/" -o $<yyyy-mm-dd>', undefined],
    ['dt = $<yyyy-mm-dd>', 'sql'],
    ["page like 'https://a.test/%' and dt = $<yyyy-mm-dd>", 'sql'],
    ["page = 'https://a.test/' and dt = $<yyyy-mm-dd>", 'sql'],
  ])('%s is %s in every call', (source, kind) => {
    const { faults } = simulate(source, { ...options, every: '1 day', from: '2024-01-01', to: '2024-01-01' });
    const counts = [check(source, options), analyze(source, options).diagnostics, faults].map(({ length }) => length);
    expect([textKindOf(source, options), counts]).toEqual([kind, Array(3).fill(kind === 'sql' ? 1 : 0)]);
  });

  test('a refusal names the kind, unless the option guard stated it', () => {
    expect(check('Report of $<yyyy-mm-dd>', options)[0]?.hint).toMatch(/kind 'sql'.*option guard/);
    expect(check('Report of $<yyyy-mm-dd>', { ...options, guard: 'sql' })[0]?.hint).not.toContain('kind');
    expect(check('Report of $<yyyy-mm-dd>', { ...options, guard: 'none' })).toEqual([]);
  });
});

describe('YAML and TOML', () => {
  const define = { v: { type: 'text' } } as const;
  test.each(['3.10', '+4930123', '12e3456', '1.0', 'True'])('the text %s needs quotes', (v) => {
    expect(parseYaml(renderFixed('a: ${v}', { guard: 'yaml', define, params: { v } }))).toEqual({ a: v });
    expect(parseToml(renderFixed('a = ${v}', { guard: 'toml', define, params: { v } })).a).toBe(v);
  });

  test('a time without an offset needs quotes in YAML', () => {
    const text = renderFixed('a: $<yyyy-mm-dd hh:mi:ss>', { guard: 'yaml' });
    expect(parseYaml(text, { version: '1.1' })).toEqual({ a: '2017-10-16 09:00:00' });
  });

  test('a word needs quotes in TOML', () => {
    expect(parseToml(renderFixed('a = ${v}', { guard: 'toml', params: { v: 'eu' } })).a).toBe('eu');
  });

  test('the hint for a list keeps its items apart', () => {
    const options = { guard: 'toml', params: { v: ['eu', 'us'] } } as const;
    const [, macro] = /^Write (\S+) in place of the list/.exec(hintOf('a = [${v}]', options)) ?? [];
    expect(parseToml(render(`a = ${macro}`, options)).a).toEqual(['eu', 'us']);
  });

  cases(
    [
      ['a: ${v}', 'a: 8080', { define, params: { v: '8080' } }],
      ['a: ${v}', 'a: 3.10.1', { define, params: { v: '3.10.1' } }],
      ['a: ${v}', 'a: 0.90', { params: { v: '0.90' } }],
      [
        '$<for v in vs>- ${v}\n$<endfor>',
        unsafeText('misread as'),
        { define: { vs: { type: 'text', list: true } }, params: { vs: '3.9,3.10' } },
      ],
      ['a: $<yyyy-mm-dd hh:mi>', 'a: 2017-10-16 09:00'],
      ['a = ${v}', unsafeText('TOML needs quotes'), { guard: 'toml', params: { v: 'eu' } }],
    ],
    { guard: 'yaml' },
  );
});

describe('XML', () => {
  cases(
    ['<q><![CDATA[${v}]]></q>', '<q><!-- ${v} --></q>', '<q>${v}</q>'].map((source) => [
      source,
      unsafeText('cannot hold'),
    ]),
    { params: { v: 'a\u0001b' } },
  );
  test.each(['&#0;', '&#x1F;', '&#xD800;', '&#x110000;'])('%s is no character, and xml(…) makes it text', (v) => {
    const [parser, texts] = [new SaxesParser(), [] as string[]];
    parser.on('text', (text) => texts.push(text));
    parser.write(renderFixed('<q>${v}</q>', { params: { v } })).close();
    expect(texts).toEqual([v]);
  });
});

describe('shell', () => {
  const query = "D=$1; hive -e \"select * from t where a = '${D}' and b in ('${D}', ${D})\"";
  cases(
    [
      ...[
        "sudo sh -c 'rm -r stage/${d}/'",
        'bash -lc "cd /w && rm -r stage/${d}"',
        "su etl -c 'rm -r stage/${d}/'",
        "ssh db1 \\\n 'rm -r stage/${d}/'",
        'ssh db1 <<EOF\nrm -r stage/${d}/\nEOF\n',
      ].map((source) => [source, unsafeText('lose a level')] as const),
      ["sh -c 'rm -r stage/${n}/'", "sh -c 'rm -r stage/2/'"],
      ["echo 'rows in/${d} out'", "echo 'rows in/ out'"],
      ['echo ${n}>f', unsafeText('file descriptor', 'a space before the >')],
      ['echo $<yyyymmdd>>>f', unsafeText('file descriptor')],
      ['echo ${n} >f; echo n${n}>f', 'echo 2 >f; echo n2>f'],
      [query, query],
      ['day=${day}; ls ${day}', 'day=20171015; ls 20171015', { define: { day: 'yyyymmdd-1' } }],
      ['day=$1; ls ${day}', 'day=$1; ls 20240301', { define: { day: 'yyyymmdd-1' }, params: { day: '20240301' } }],
    ],
    { guard: 'shell', params: { d: '', n: 2 } },
  );

  test('a value that is quoted twice reaches a second shell as one word', () => {
    const v = `it's "a"; echo $HOME`;
    const script = render('sh -c "printf %s "${shell(shell(v))}', { guard: 'shell', params: { v } });
    expect(execFileSync('sh', ['-c', script], { encoding: 'utf8' })).toBe(v);
  });

  test.each(['sh -c ${shell(v)}', 'ssh -i ${shell(v)} db1 ls', 'ssh db1 ${shell(v)}', 'ssh db1 ls > ${shell(v)}'])(
    '%s needs only one pair of quotes',
    (source) => {
      expect(render(source, { guard: 'shell', params: { v: 'a b' } })).toContain("'a b'");
    },
  );

  test.each(['', '_old'])('a default does not replace a variable before %j, and both fixes work', (rest) => {
    const options = { ...RUN, guard: 'shell', define: { day: 'yyyymmdd-1' } } as const;
    const script = (macro = '') => `day=own; echo ${macro}${rest}`;
    const [, ...fixes] = /^Write (\S+) for the parameter, or (\S+) /.exec(hintOf(script('${day}'), options)) ?? [];
    expect(fixes.map((fix) => runShell(render(script(fix), options)))).toEqual([`20171015${rest}\n`, `own${rest}\n`]);
  });
});

describe('JDBC', () =>
  cases(
    [
      ['jdbc:hive2://${hosts}/ods;principal=${p}', 'jdbc:hive2://a:2181,b:2181/ods;principal=hive/_HOST@EX.COM'],
      ['jdbc:hive2://h/ods;principal=${more}', unsafeText('settings')],
      ['jdbc:hive2://${more}', unsafeText('host')],
      ['https://a.test;principal=${p}', unsafeText('settings')],
      ['https://${hosts}/', unsafeText('host')],
    ],
    { params: { hosts: 'a:2181,b:2181', p: 'hive/_HOST@EX.COM', more: 'a;ssl=false' } },
  ));
