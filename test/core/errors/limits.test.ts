import { execFileSync } from 'node:child_process';
import { check, compile, compileSql, type Options, render, renderConfig, renderSql } from 'timemacro';
import { describe, expect, test } from 'vitest';
import { LIMITS } from '../../../src/core/errors/limits.js';
import { Cache } from '../../../src/core/util/cache.js';
import { rules } from '../../sql/table.js';
import { errorOf, expectResult, fails, RUN } from '../../support/run.js';

const nest = (open: string, core: string, close: string, depth: number) =>
  open.repeat(depth) + core + close.repeat(depth);
const chainOf = (depth: number) =>
  Object.fromEntries(Array.from({ length: depth }, (_, n) => [`p${n + 1}`, compile(`\${p${n}}`)]));
const text = (source: string, options: Options = {}) => render(source, { ...RUN, ...options });

/** Each `run` renders an input of the given size, and returns a result whose length is checked. */
const ROWS: [name: string, limit: number, lengthAtLimit: number, run: (size: number) => { length: number }][] = [
  ['source', 32_000_000, 32_000_000, (size) => text('x'.repeat(size))],
  ['SQL source', 32_000_000, 32_000_000, (size) => renderSql('x'.repeat(size), { dialect: 'mysql' })],
  ['result', 128_000_000, 128_000_000, (size) => text('x${v}', { params: { v: 'x'.repeat(size - 1) } })],
  ['intermediate text', 128_000_000, 9, (size) => text(`#{StringUtil.length(StringUtil.leftPad("", ${size}))}`)],
  ['joined text', 128_000_000, 5, (size) => text('#{empty (v + "x")}', { params: { v: 'x'.repeat(size - 1) } })],
  [
    'text made by StringUtil',
    256_000_000,
    15,
    (size) => text([128e6, 127e6, size - 255e6].map((n) => `#{empty StringUtil.leftPad("", ${n})}`).join('')),
  ],
  ['brackets', 64, 1, (size) => text(`#{${nest('(', '1', ')', size)}}`)],
  ['negations', 64, 1, (size) => text(`#{${'-'.repeat(size)}1}`)],
  ['calls', 64, 1, (size) => text(`#{${nest('StringUtil.trim(', '1', ')', size)}}`)],
  ['macros in macros', 64, 1, (size) => text(nest('${a ?? ', '1', '}', size + 1))],
  ['templates in parameters', 64, 1, (size) => text(`\${p${size}}`, { params: { ...chainOf(size), p0: 1 } })],
  ['levels of a config', 64, 1, (size) => renderConfig(JSON.parse(nest('[', '1', ']', size)) as unknown[])],
  ['levels of JSON', 64, 129, (size) => text(`#{JSONUtil.toString(JSONUtil.parse("${nest('[', '1', ']', size)}"))}`)],
  [
    'dollar quotes',
    64,
    620,
    (size) =>
      renderSql(
        Array.from({ length: size }).reduce<string>((inner, _, n) => `$t${n}$${inner}$t${n}$`, ''),
        { dialect: 'postgres' },
      ),
  ],
  ['tokens', 600_000, 6, (size) => text(`#{${size % 2 ? '--' : '-'}1${'+1'.repeat(299_998)}}`)],
  ['date format', 1_000, 1_000, (size) => text(`$<dateformat(${'y'.repeat(size)})>`)],
  ['digits', 1_000, 1_000, (size) => text(`#{${'9'.repeat(size)}}`)],
  ['pieces', 1_000_000, 7, (size) => text('#{StringUtil.split(v).length}', { params: { v: 'a '.repeat(size) } })],
  ['JSON text', 8_000_000, 1, (size) => text('#{JSONUtil.parse(v)}', { params: { v: '1'.padEnd(size) } })],
];

describe.each(ROWS)('%s', (_, limit, lengthAtLimit, run) => {
  test(`passes at ${limit}`, () => expect(run(limit).length).toBe(lengthAtLimit));
  test('is refused one past it', () =>
    expect(errorOf(() => run(limit + 1))).toMatchObject({
      code: 'limit',
      reason: expect.stringMatching(/more than|longer than/),
    }));
});

test('check stops after 10,000 faults, and says so', () => {
  expect(check('$<>'.repeat(10_000)).map(({ code }) => code)).toEqual(Array(10_000).fill('syntax'));
  expect(check('$<>'.repeat(10_001)).at(-1)?.code).toBe('limit');
});

test("a flavor's long names and patterns are refused, not searched over and over", () => {
  expectResult(
    () => text(`\${${'-'.repeat(1_000_000)}a}`, { flavor: 'dataworks' }),
    fails('unknown-name', 'no parameter'),
  );
  expectResult(
    () => text(`$[${'m'.repeat(1_000_000)}]`, { flavor: 'dolphinscheduler' }),
    fails('limit', 'longer than 1,000'),
  );
});

test('a long chain of operators does not count as nesting', () => {
  expect(text(`#{${'1+'.repeat(100_000)}1} \${${'a ?? '.repeat(100_000)}1}`)).toBe('100001 1');
});

test('100,000 macros render in plain text, in SQL, and as unclosed openers that are kept', () => {
  expect(text('$<dd>'.repeat(100_000))).toBe('16'.repeat(100_000));
  expect(renderSql("'$<dd>',".repeat(100_000), { ...RUN, dialect: 'postgres' })).toBe("'16',".repeat(100_000));
  for (const opener of ['${', '#{', "${'", '#{"', '${a '])
    expect(text(`${opener.repeat(100_000)};}`, { onUnknown: 'keep' })).toBe(`${opener.repeat(100_000)};}`);
});

test.each([
  ['at its end', `${'x'.repeat(10_000_000)}\${gone}`],
  ['in its name', `\${${'x'.repeat(10_000_000)}}`],
  ['in its pattern', `$<dateformat(${'x'.repeat(10_000_000)})>`],
  ['in its offsets', `$<yyyy${'-1'.repeat(100_000)}>${'x'.repeat(10_000_000)}`],
  ['in its string', `#{"${'x'.repeat(10_000_000)}`],
])('a one-line, 10 MB template with a fault %s has a short message', (_, source) => {
  expect(errorOf(() => text(source)).message.length).toBeLessThan(800);
});

test('hostile input is refused within a 1 GB heap', () => {
  const script = `
    const { compile, render, renderSql } = require('timemacro');
    const doubling = (source) => Object.fromEntries(Array.from({ length: 40 }, (_, n) => ['p' + (n + 1), compile(source.replaceAll('@', 'p' + n))]));
    const inputs = [
      ['#{' + '('.repeat(1e5) + '1' + ')'.repeat(1e5) + '}'],
      ['#{' + '!'.repeat(1e5) + 'true}'],
      ['\${'.repeat(1e6)],
      ['\${p40}', { params: { ...doubling('\${@}\${@}'), p0: 'x' } }],
      ['\${p40}', { params: { ...doubling('#{@ * @}'), p0: 9 } }],
      ["'\${dd}',".repeat(4e6), { dialect: 'mysql' }],
      ['#{StringUtil.leftPad("x", 2000000000)}'],
      ['#{StringUtil.replace(StringUtil.leftPad("", 99999), " ", StringUtil.leftPad("", 99999))}'],
      ['#{StringUtil.split(StringUtil.leftPad("", 120000000, "a "))}'],
      ['$<dateformat(yyyy, 2000000000, WORKDAY)>'],
      ['$<dateformat(yyyy, 1, WORKDAY)>', { calendar: { weekend: [1, 2, 3, 4, 5, 6, 7] } }],
      ["'\${v}'", { dialect: 'spark', params: { v: '$'.repeat(1e8) } }],
    ];
    for (const [source, options] of inputs) {
      try { (options?.dialect ? renderSql : render)(source, { timeZone: 'UTC', ...options }); } catch (error) { console.log(error.name, error.code); }
    }`;
  const output = execFileSync(process.execPath, ['--max-old-space-size=1024', '-e', script], { encoding: 'utf8' });
  const codes = ['limit', 'limit', 'syntax', ...Array(6).fill('limit'), 'value', 'options', 'limit'];
  expect(output.trimEnd().split('\n')).toEqual(codes.map((code) => `MacroError ${code}`));
});

describe('caches are bounded', () => {
  test('a cache empties itself when it is full, and never stores an entry larger than its capacity', () => {
    const cache = new Cache<string, number>(3);
    for (const [index, key] of ['a', 'b', 'c', 'd'].entries()) cache.set(key, index);
    cache.set('e', 4, 4);
    expect(['a', 'c', 'd', 'e'].map((key) => cache.get(key))).toEqual([undefined, undefined, 3, undefined]);
  });

  test('40,000 different templates, patterns, zone spellings and calendars fit in a small heap', () => {
    const script = `
      const { render } = require('timemacro');
      for (let n = 0; n < 40000; n++) {
        const filler = String(n).padEnd(900, '-');
        render('$<dateformat(yyyy' + filler + ', 1, WORKDAY)>', {
          timeZone: 'UTC' + ' '.repeat(n % 5000),
          calendar: { holidays: ['2000-01-01'.padEnd(n % 2000), (1000 + n % 8999) + '-01-01'], years: [1000, 9999] },
        });
      }
      console.log('done');`;
    expect(execFileSync(process.execPath, ['--max-old-space-size=48', '-e', script], { encoding: 'utf8' })).toBe(
      'done\n',
    );
  });
});

test('no cache keeps alive the large string that a template or a zone name was sliced from', () => {
  const script = `
    const { render } = require('timemacro');
    for (let n = 0; n < 100; n++) {
      const text = ('$<dateformat(yyyy-MM-dd HH:mm:ss ' + n + ')> Asia/Shanghai'.padEnd(n + 20)).padEnd(4e6, '.');
      render(text.slice(0, 40), { timeZone: text.slice(text.indexOf('Asia'), text.indexOf('.')) });
    }
    console.log('done');`;
  expect(execFileSync(process.execPath, ['--max-old-space-size=64', '-e', script], { encoding: 'utf8' })).toBe(
    'done\n',
  );
});

rules({
  'a list of names has a limit': [
    ['postgres', 'select ${v} from t', `${'a,'.repeat(LIMITS.pieces.most)}a`, fails('limit', '1,000,000 pieces')],
  ],
});

test('the total length of SQL fragments may reach the limit, but not exceed it', () => {
  const sizeOf = (length: number) =>
    renderSql('${v}', { dialect: 'postgres', params: { v: compileSql('a'.repeat(length), { dialect: 'postgres' }) } })
      .length;
  expect(sizeOf(LIMITS.fragments.most)).toBe(LIMITS.fragments.most);
  expectResult(() => sizeOf(LIMITS.fragments.most + 1), fails('limit', 'fragments come to more'));
});
