import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { describe, expect, test } from 'vitest';
import { version } from '../../package.json';
import { CLI, folderOf, prints, refuses } from '../support/cli.js';

const AT = ['--at', '2017-10-16 09:00', '--zone', 'Asia/Shanghai'];
const { cwd, file, timemacro } = folderOf();

describe('render', () => {
  test('takes text, standard input and files', () => {
    expect(timemacro(['render', '-e', '$<yyyymmdd-1> ${a}', '--param', 'a=007=x', ...AT])).toEqual(
      prints('20171015 007=x\n'),
    );
    expect(timemacro(['render', '-', ...AT], { input: '$<yyyy>' })).toEqual(prints('2017'));
    expect(timemacro(['render', file('a.txt', '$<mm>'), file('b.txt', '$<dd>\n'), ...AT])).toEqual(prints('10\n16\n'));
  });

  test("never reads the host's zone", () => {
    expect(timemacro(['render', '-e', '$<hh>'])).toEqual(refuses(1, '--zone'));
    expect(timemacro(['render', '-e', 'no time'])).toEqual(prints('no time\n'));
  });

  test('takes a negative offset, and epoch milliseconds', () => {
    expect(timemacro(['render', '-e', '$<cyctime>', '--zone', '-05:00', '--at', '1700000000000'])).toEqual(
      prints('2023-11-14 17:13:20\n'),
    );
  });

  test("prints a config's Date as wall time", () => {
    expect(JSON.parse(timemacro(['render', file('t.json', '{"t": "${datetime()}"}'), ...AT]).stdout)).toEqual({
      t: '2017-10-16 09:00:00',
    });
  });

  test.each(['render', 'explain'])("%s places a config's fault in the file", (command) => {
    const config = file('deep.json', '{\n  "a": [1, {"b": "x"},\n    "\\t${gone}"]\n}');
    expect(timemacro([command, config])).toEqual(refuses(1, '(line 3, column 8)'));
  });

  test('reads standard input once', () => {
    expect(timemacro(['render', '-', '--params', '-'], { input: '{}' })).toEqual(refuses(2, 'only once'));
  });

  test.each(['{"pw":"s3cret"}', 'pw=s3cret'])('does not print --params %s', (text) => {
    expect(timemacro(['render', '-e', 'x', '--params', text])).toEqual({
      status: 2,
      stdout: '',
      stderr: expect.not.stringContaining('s3cret'),
    });
  });

  test('passes on the flavor, the calendar and --keep-unknown', () => {
    const flags = [
      '--flavor',
      'DataWorks',
      '--keep-unknown',
      '--calendar',
      file('cn.json', '{"holidays": ["2017-10-13"]}'),
    ];
    expect(timemacro(['render', '-e', '$bizdate ${HOME} $<dateformat(dd, -1, WORKDAY)>', ...flags, ...AT])).toEqual(
      prints('20171015 ${HOME} 12\n'),
    );
  });

  test('renders a .json file as a config, with its numbers intact', () => {
    const config = file(
      'job.json',
      '{"id": 1234567890123456789, "rate": 1.50, "at": "$<timestamp()>", "who": "${who}"}',
    );
    expect(timemacro(['render', config, '--param', 'who="', ...AT])).toEqual(
      prints('{\n  "id": 1234567890123456789,\n  "rate": 1.50,\n  "at": 1508115600000,\n  "who": "\\""\n}\n'),
    );
  });

  test('never renders a .sql file as plain text', () => {
    const args = ['render', file('q.SQL', "select '${who}'\n"), '--param', "who=O'Neil"];
    expect(timemacro(args)).toEqual(refuses(2, '--dialect'));
    expect(timemacro([...args, '--dialect', 'postgres'])).toEqual(prints("select 'O''Neil'\n"));
  });

  test('prints no partial text', () => {
    expect(timemacro(['render', file('good.txt', 'x'), file('bad.txt', 'a ${gone}')])).toEqual(
      refuses(1, 'bad.txt: There is no parameter "gone"'),
    );
  });

  test('prints each run of a range', () => {
    const range = ['--zone', 'UTC', '--from', '2024-01-31', '--to', '2024-03-31', '--every', '1 month'];
    expect(timemacro(['render', '-e', '$<yyyymmdd>', ...range])).toEqual(prints('20240131\n20240229\n20240331\n'));
  });

  test('streams an endless range, and ends quietly on a closed pipe', async () => {
    const child = spawn(process.execPath, [
      CLI,
      'render',
      '-e',
      '$<cyctime>',
      '--zone',
      'UTC',
      '--from',
      '2000-01-01',
      '--to',
      '9999-01-01',
      '--every',
      '1 second',
    ]);
    const stderr = child.stderr.toArray();
    const [first] = await once(child.stdout, 'data');
    child.stdout.destroy();
    expect(String(first)).toMatch(/^2000-01-01 00:00:00\n/);
    expect([await once(child, 'exit'), await stderr]).toEqual([[0, null], []]);
  });
});

describe('files as people save them', () => {
  test('a BOM, CRLF and non-ASCII text change no value', () => {
    const params = file('p.json', '\ufeff{\r\n  "地区": "华东",\r\n  "id": 1234567890123456789\r\n}\r\n');
    const template = file('t.sql', "\ufeffselect '${地区}' -- it's\r\n, ${id}\r\n");
    expect(timemacro(['render', template, '--params', params, '--dialect', 'mysql'])).toEqual(
      prints("select '华东' -- it's\r\n, 1234567890123456789\r\n"),
    );
  });

  test.each([
    ['GBK', Buffer.from([0xb6, 0xa9, 0xb5, 0xa5])],
    ['UTF-16 with a BOM', Buffer.from('\ufeff${a}', 'utf16le')],
    ['UTF-16 without one', Buffer.from('${a}', 'utf16le')],
  ])('%s is named as not UTF-8', (_, bytes) => {
    expect(timemacro(['render', file('other.txt', bytes)])).toEqual(refuses(2, 'other.txt is not UTF-8'));
  });

  test('a broken parameter file is located, and not quoted', () => {
    const result = timemacro(['render', '-e', 'x', '--params', file('broken.json', '{\n  "password": "hunter2",\n}')]);
    expect(result).toEqual(refuses(2, 'broken.json:2:24: JSON has no trailing commas'));
    expect(result.stderr).not.toContain('hunter2');
  });
});

describe('explain', () => {
  const args = ['explain', '-e', '月=$<yyyy-mm-1> ${地区}', '--param', '地区=a\nb', ...AT];

  test('prints a table under the clock and zone', () => {
    expect(timemacro(args).stdout.split('\n')).toEqual([
      'At 2017-10-16 09:00:00+08:00 in Asia/Shanghai',
      '',
      'Where        Macro         Value    Meaning',
      '<text>:1:3   $<yyyy-mm-1>  2017-09  1 month before 2017-10-16 09:00:00 in Asia/Shanghai, as year and month',
      '<text>:1:16  ${地区}       a\\nb     the parameter 地区',
      '',
    ]);
  });

  test('prints JSON', () => {
    expect(JSON.parse(timemacro([...args, '--json']).stdout)[1]).toEqual({
      file: '<text>',
      line: 1,
      column: 16,
      text: '${地区}',
      value: 'a\nb',
      meaning: 'the parameter 地区',
    });
  });
});

describe('check', () => {
  test('prints every fault as file:line:column', () => {
    const config = file('c.json', '{\n  "a_key": "\\u00e9\\n$<yyyy-mm-01>"\n}');
    const { status, stdout } = timemacro(['check', file('f.txt', '${ok}\r\n $<mi> ${'), config, file('n.json', '{,')]);
    expect(status).toBe(1);
    expect(stdout.match(/^\S+ [\w-]+/gm)).toEqual([
      'f.txt:2:2: pattern',
      'f.txt:2:8: syntax',
      'c.json:2:21: pattern',
      'n.json:1:2: syntax',
    ]);
  });

  test('exits with an error even if the program that reads its output stops early', async () => {
    const child = spawn(process.execPath, [CLI, 'check', file('many.txt', '$<>\n'.repeat(9_000))], { cwd });
    child.stdout.destroy();
    expect(await once(child, 'exit')).toEqual([1, null]);
  });

  test("agrees with render on a config's object and null", () => {
    const args = [file('typed.json', '["${o}", "${n}"]'), '--params', file('o.json', '{"o": {"a": 2e16}, "n": null}')];
    expect(timemacro(['check', ...args])).toMatchObject({ status: 0, stdout: '' });
    expect(JSON.parse(timemacro(['render', ...args]).stdout)).toEqual([{ a: 2e16 }, null]);
    expect(JSON.parse(timemacro(['explain', ...args, '--json']).stdout)).toMatchObject([
      { value: '{"a":20000000000000000}' },
      { value: 'null' },
    ]);
  });

  test('prints nothing for a valid template, and reports unknown names only if parameters are given', () => {
    expect(timemacro(['check', '-e', '${a}'])).toMatchObject({ status: 0, stdout: '' });
    expect(JSON.parse(timemacro(['check', '-e', '${a}', '--param', 'b=1', '--json']).stdout)).toMatchObject([
      { file: '<text>', line: 1, column: 1, code: 'unknown-name' },
    ]);
  });
});

test('--help and --version', () => {
  expect(timemacro(['--help'])).toMatchObject({ status: 0, stdout: expect.stringContaining('--keep-unknown') });
  expect(timemacro(['--version'])).toEqual(prints(`${version}\n`));
});

test.each(['render', 'explain', 'check', 'simulate', 'match', 'runs'])(
  'the help of %s has its own flags, and an example that runs',
  (name) => {
    const { stdout } = timemacro([name, '--help']);
    expect(stdout.includes('--out')).toBe(name === 'render');
    const [, example = ''] = /^Example\n {2}timemacro (.*)/m.exec(stdout) ?? [];
    file('sql/a.sql', "select '$<yyyy>'");
    const args = [...example.replace(/ < .*/, '').matchAll(/'(.*?)'|\S+/g)].map(([word, quoted]) => quoted ?? word);
    expect(timemacro(args).status).toBe(0);
  },
);

test.each([
  ['', 'Give a command'],
  ['rendre -e x', 'Did you mean "render"'],
  ['render', 'Give a file'],
  ['render gone.txt', 'Cannot read gone.txt'],
  ['render -e x --nope', '--nope'],
  ['render -e x --zone CST', 'ambiguous'],
  ['render -e x --at 01/02/2024', 'not a valid time'],
  ['render -e x --param a', 'NAME=VALUE'],
  ['render -e x --dialect db2', 'not a dialect'],
  ['render -e x --bind', '--json'],
  ['render -e x --from 2024-01-01', '--every'],
  ['render -e x --from 2024-01-02 --to 2024-01-01 --every day --zone UTC', 'before'],
  ['check -e x --from 2024-01-01', 'Only render'],
  ['render -e x --from 2024-01-01 --to 2024-01-02 --zone UTC', '--schedule'],
  ['render -e x --param a=1 --define a=2', 'Both --param and --define'],
  ['render -e x --guard html', 'html'],
  ['render -e x --delimiters {{', 'not a delimiter'],
  ['check -e x --format githb', 'Did you mean "github"'],
  ['runs gone.sql --every day --zone UTC --from 2024-01-01 --to 2024-01-02', 'no file gone.sql'],
  ['runs --schedule @daily --zone UTC', '--from and --to'],
  ['runs --schedule @daily --every day --from 2024-01-01 --to 2024-01-02', 'not both'],
])('%j is wrong usage', (line, message) => {
  expect(timemacro(line.split(' ').filter(Boolean))).toEqual(refuses(2, message));
});
