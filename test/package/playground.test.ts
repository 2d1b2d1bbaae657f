import { readFileSync } from 'node:fs';
import axe from 'axe-core';
import * as timemacro from 'timemacro';
import { describe, expect, test } from 'vitest';
import {
  clipboard,
  copied,
  field,
  home,
  open,
  page,
  param,
  press,
  result,
  settled,
  template,
  textOf,
  usePlayground,
} from '../support/playground.js';

usePlayground('page');

type State = Record<string, string>;
const PHONE = { viewport: { width: 390, height: 740 } };

test('it opens on a scheduled load, and every example renders with no fault', async () => {
  await open();
  await result().toContain("placed_at >= '2024-03-29 02:30:00+01:00'");
  const expected = {
    'A job that loses weekends': "dt = '2024-01-07'",
    'A loop': "from orders_uk\nwhere dt in ('2024-03-01', '2024-03-02', '2024-03-03')",
    'Huawei CDM': '/opt/data/orders/2024-02-29/',
    'DataArts Factory': "shop = 'NORTH'",
    FineDataLink: "position in ('Owner', 'Sales Manager')",
    DataWorks: "between '20240201' and '20240229'",
    DolphinScheduler: "city = 'Hangzhou'",
  };
  for (const [name, text] of Object.entries(expected)) {
    await field('Example').selectOption(name);
    await result().toContain(text);
    await textOf('#faults').toBe('');
  }
});

describe('the kind of text', () => {
  test.each([
    ['https://api.test/u?name=${url(buyer)}', 'URL', 'https://api.test/u?name=O%27Neil'],
    ['/data/${buyer}', 'Path', "/data/O'Neil"],
    ["select '${buyer}'", 'SQL for PostgreSQL', "select 'O''Neil'"],
  ])('follows %s, whatever the database', async (source, kind, expected) => {
    await open();
    await template().fill(source);
    await result().toBe(expected);
    await textOf('#kind').toBe(`Read as ${kind}`);
    await textOf('#kinds').toBe('');
  });

  test.each([
    ['${base}/v1?q=${q}', 'URL', 'https://api.test/v1?q=O%27Neil'],
    ['www.example.com/?q=${q}', 'URL', 'www.example.com/?q=O%27Neil'],
    ['curl -d ${q} ${base}', 'Shell', "curl -d 'O'\\''Neil' https://api.test"],
    ['buyer = ${q}', 'SQL', "buyer = 'O''Neil'"],
  ])('is asked for %s, and one click chooses %s', async (source, kind, expected) => {
    await open({ source, dialect: 'postgres', 'param.base': 'https://api.test', 'param.q': "O'Neil" });
    await textOf('#kind').toBe('Read as plain text');
    await press(new RegExp(`^${kind}$`));
    await textOf('#kind').toContain(`Read as ${kind}`);
    await press(/^Write/);
    await result().toBe(expected);
  });
});

describe('faults', () => {
  test.each<[string, State, string]>([
    ['https://api.test/u?name=${v}', { 'param.v': 'A & B' }, 'https://api.test/u?name=A%20%26%20B'],
    ['{"a": "${v}"}', { 'param.v': '5"' }, '{"a": "5\\""}'],
    ['<a>${v}</a>', { 'param.v': 'A & B' }, '<a>A &amp; B</a>'],
    ['echo ${v}', { 'param.v': 'a; b', kind: 'shell' }, "echo 'a; b'"],
    ['select 1 from t where buyer = ${v}', { 'param.v': "O'Neil" }, "select 1 from t where buyer = 'O''Neil'"],
    ['select 1 from t where d = $<yyyy-mm-dd>', {}, "select 1 from t where d = '2024-01-15'"],
    ['/$<dateformat(YYYY-MM-dd)>', { at: '2024-12-31' }, '/2024-12-31'],
    ['/$<dateformat(HH:MM)>', {}, '/09:00'],
    ['/$<dateformat(dd, -1, DAI)>', {}, '/14'],
    ['/$<yyyymm>/$<dd-1>', { at: '2024-03-01' }, '/202402/29'],
    ['$<window.strat>', { schedule: '0 9 * * *', kind: 'none' }, '2024-01-14 09:00:00'],
    [
      'select 1 from t where ts between $<window.start> and $<window.end>',
      { schedule: '0 9 * * *' },
      "select 1 from t where ts >= '2024-01-14 09:00:00+00:00' and ts < '2024-01-15 09:00:00+00:00'",
    ],
  ])('the fix of %s gives the right result', async (source, state, expected) => {
    await open({ source, dialect: 'postgres', ...state });
    await press(/^Write/);
    await textOf('#faults').toBe('');
    await result().toBe(expected);
  });

  test.each<[string, State, string]>([
    ['${day} ${days} ${dy ?? 1}', { 'param.days': '1' }, 'Fill in day below.'],
    ['/a/${sys:HOME}', {}, 'Fill in sys:HOME below.'],
    ['/a/$[yyyyMMdd-1]', {}, 'Unknown names'],
    ["select '${v}'", { 'param.v': "O'Neil" }, 'choose a Database'],
    ["a = '${v}'", { 'param.v': "O'Neil" }, 'Kind of text'],
    ['select 1 from t where a = ${v}', { 'param.v': 'b + 1', dialect: 'mysql' }, 'raw(…)'],
    ['$<window.start>', {}, 'Fill in Schedule above'],
    ['$<window.start>', { schedule: '@daily', at: '' }, 'write now'],
    ['$<window.start>', { schedule: '@daily', until: 'clock' }, 'Fill in Since'],
    ['$<window.start>', { schedule: '@daily', since: '2025-01-01' }, 'clear Since'],
    ['$<yyyy>', { zone: '' }, 'Fill in Zone above'],
    ['$<fiscal(YEAR)>', {}, 'This page cannot give that'],
    ["$<include 'a.sql'>", {}, 'This page cannot give that'],
    ['#{shard(1)}', {}, 'This page cannot give that'],
    ['#{Job.name} #{Loop.current} #{Env.get("a")} ${workname}', {}, 'This page cannot give that'],
    ['a $<endif>', {}, 'This tag has no $<if>'],
  ])("the hint for %s with %j names the page's own control", async (source, state, expected) => {
    await open({ source, ...state });
    await textOf('#faults').toContain(expected);
    await textOf('#faults').not.toMatch(
      /params|option|env|forEachRow|onUnknown|renderSql|compileSql|timeZone|systemClock|windowOf|Did you mean| --[a-z]/,
    );
    expect(await page.locator('[data-param=endif]').count()).toBe(0);
  });

  test.each<[State, RegExp]>([
    [{ source: '/${hiveconf:day}/${hiveconf:day}' }, /Fill in day below/g],
    [{ source: '/$<yyyy>/$<mm>', at: '2024-02-30' }, /Planned time needs a valid time/g],
    [{ source: '/$<window.start>/$<window.end>', schedule: '@daily', since: '2025-01-01' }, /clear Since/g],
    [{ source: '/$<window.start>', schedule: '@daily', since: '2025-01-01', until: '2024-01-01' }, /clear Since/g],
    [{ source: '/$<window.start>', schedule: '@daily', since: 'soon' }, /Since needs a valid time/g],
  ])("with %j, the page's own field is named once", async (state, message) => {
    await open(state);
    await settled();
    const text = await page.locator('body').innerText();
    expect(text.match(message)).toHaveLength(1);
    expect(text).not.toMatch(/params|\bclock\b|\border\b/);
  });

  test('those that are not shown are counted', async () => {
    await open({ source: '$<dateformat(YYYY)>\n'.repeat(80) });
    await textOf('#faults li:last-child').toBe('and 30 more');
  });

  test("on a phone, each setting's fault stands by its field, and so does the confirmation of a copy", async () => {
    await open({ source: '$<yyyy>' }, PHONE);
    await press('Copy result');
    await textOf('.copy:has(#copy-result)').toMatch(/^Copied/);
    await field('Zone').fill('Asia/Shanghi');
    await field('Schedule').fill('30 25 * * *');
    for (const [name, text] of Object.entries({ zone: 'Did you mean "Asia/Shanghai"', schedule: '25' })) {
      await textOf(`#setting-${name}[aria-invalid=true] ~ .fault`).toContain(text);
      const {
        x = -1,
        y = -1,
        width = 0,
        height = 0,
      } = (await page.locator(`#setting-${name}-fault`).boundingBox()) ?? {};
      expect([x >= 0 && x + width <= 390, y >= 0 && y + height <= 740]).toEqual([true, true]);
    }
    expect(await page.locator('#result').isVisible()).toBe(false);
  });

  test.each<[string, string, string]>([
    ['schedule', '30 2 * *', 'five, six or seven fields'],
    ['schedule', '30 2 * * 1, 5', 'space'],
    ['schedule', '30 2 * * 1-5 /usr/bin/job', 'command'],
    ['schedule', '30 2 * * MON-FRY', 'FRY'],
    ['schedule', 'every 2 weeks', 'from'],
    ['flavor', 'airflow', '"airflow" is not a flavor'],
    ['target', 'postgress', '"postgress" is not a dialect'],
    ['lag', '1 day', 'set Align to DAY'],
  ])('a link whose %s is %s names the cause', async (name, value, cause) => {
    await open({ source: 'text', [name]: value });
    await textOf('[aria-invalid=true] ~ .fault').toContain(cause);
  });
});

describe('parameters', () => {
  test.each([
    ['2024-03-01, 2024-03-02', "'2024-03-01', '2024-03-02'"],
    ['007, 008', "'007', '008'"],
    ['eu, uk,', "'eu', 'uk'"],
    ["'a, b', 'O''Neil'", "'a, b', 'O''Neil'"],
    ['(none), eu, Other (misc)', "'(none)', 'eu', 'Other (misc)'"],
    ['(1,2),(3,4)', '(1, 2), (3, 4)'],
    ['1, 2.5', '1, 2.5'],
  ])('the list %s', async (typed, expected) => {
    await open({ source: 'a in (${v})', kind: 'sql', dialect: 'postgres', 'param.v': typed });
    await result().toBe(`a in (${expected})`);
  });

  test('a column pasted from a spreadsheet gives its items, which are shown as read', async () => {
    await open();
    await page.evaluate("navigator.clipboard.writeText('eu\\r\\nKorea, South\\r\\n')");
    await param('regions').clear();
    await param('regions').press('Control+v');
    await result().toContain("in ('eu', 'Korea, South')");
    expect(await field('Items of regions').locator('li').allInnerTexts()).toEqual(['eu', 'Korea, South']);
  });

  test('the field says how to give an empty list', async () => {
    await open({ source: '/$<for r in regions>${r}$<else>none$<endfor>' });
    expect(await param('regions').getAttribute('placeholder')).toContain('write []');
    await param('regions').fill('[]');
    await result().toBe('/none');
    await textOf('.items').toBe('An empty list');
  });

  test.each([
    ['100.0', '100.0'],
    ['true', 'TRUE'],
    ['null', 'NULL'],
  ])('the value %s is kept', async (typed, expected) => {
    await open({ source: 'update t set a = ${v}', dialect: 'postgres', 'param.v': typed });
    await result().toBe(`update t set a = ${expected}`);
  });

  test('a typed number is a number in arithmetic', async () => {
    await open({ source: '#{n + 1}', 'param.n': ' 5' });
    await result().toBe('6');
  });

  test.each([
    ['dbPassword', 'hunter2', 'DB_PASSWORD'],
    ['db', 'postgres://etl:hunter2@db/shop', 'DB'],
  ])('the secret %s is masked, and is in no code or link', async (name, value, variable) => {
    await open({ source: `\${${name}} \${user}`, kind: 'none', 'param.user': 'ada' });
    await param(name).fill(value);
    await field('with parameter values').check();
    const [code, link] = [await copied('Copy TypeScript'), await copied('Copy link')];
    expect(code).toContain(`"${name}": process.env.${variable},`);
    expect(link).toContain('param.user=ada');
    expect(code + link + page.url()).not.toContain('hunter2');
    expect(await param(name).getAttribute('type')).toBe('password');
    await press(`Show ${name}`);
    expect(await param(name).getAttribute('type')).toBe('text');
  });
});

describe('the editor', () => {
  /** CodeMirror takes no choice in the moment after its list opens. */
  async function accept(label: string): Promise<void> {
    await textOf('.cm-tooltip-autocomplete [aria-selected] .cm-completionLabel').toBe(label);
    await page.waitForTimeout(200);
    await page.keyboard.press('Enter');
  }

  test('by keyboard: it completes, underlines a fault, mends it, and makes a field for a parameter', async () => {
    await open({ source: '', kind: 'none' });
    await template().focus();
    await page.keyboard.type('$<datef');
    await accept('dateformat');
    await page.keyboard.type("HH:MM)> ${who ?? 'nobody'}");
    await textOf('.cm-lintRange-error').toBe('HH:MM');
    await textOf('#faults').not.toContain('Expected');
    for (const key of ['Tab', 'Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
    await result().toBe('09:00 nobody');
    await param('who').pressSequentially('Ada', { delay: 200 });
    await result().toBe('09:00 Ada');
  });

  test.each([
    ['$<dates(dd, |, DAY)>', 'w', 'window', '$<dates(dd, window, DAY)>'],
    ['$<window.|start>', 'e', 'window.end', '$<window.end>'],
    ['$<window.|id > 5', 'st', 'window.start', '$<window.startid > 5'],
    ['$<if not |', 'em', 'empty', '$<if not empty '],
    ['${region} ${|}', 'reg', 'region', '${region} ${region}'],
  ])('in %s, typing %s offers %s, with all of its help', async (marked, typed, label, expected) => {
    await open({ source: marked.replace('|', '') }, PHONE);
    // Parameters are offered once the first analysis has found them.
    await page.locator('#outlook:not([aria-busy])').waitFor({ state: 'attached' });
    await template().focus();
    for (let count = marked.indexOf('|'); count > 0; count--) await page.keyboard.press('ArrowRight');
    await page.keyboard.type(typed);
    const choice = page.locator('.cm-tooltip-autocomplete [aria-selected]');
    expect(await choice.evaluate((item) => item.scrollWidth - item.clientWidth)).toBe(0);
    await accept(label);
    await textOf('#template .cm-content').toBe(expected);
  });

  test.each([
    ['$<yyyy-mm-1>', /^2023-12\s+1 month before 2024-01-15 09:00:00 in UTC/],
    ['$<if false>$<yyyy-mm-1>$<endif>', /^No value in this run\s+1 month before 2024-01-15 09:00:00 in UTC/],
  ])('hovering in %s shows the meaning', async (source, expected) => {
    await open({ source });
    await page.locator('#template .macro').last().hover();
    await textOf('.hover').toMatch(expected);
  });

  test.each([
    ['$<for r in regions>${r}$<endfor>', '["eu","uk"]'],
    ['$<if not empty regions>a$<endif>', 'true'],
    ['$<if not empty buyer>a$<endif>', 'false'],
  ])('hovering on the tag of %s shows what it came to', async (source, expected) => {
    await open({ source, 'param.regions': 'eu, uk' });
    await page.locator('#template .macro').first().hover();
    await textOf('.hover .value').toBe(expected);
  });

  test.each([
    ['four macros', '/$<yyyy>/$<mm>/$<dd>/${a}\n'],
    ['a fault', '/$<dateformat(YYYY)>\n'],
  ])('in 1,000 lines that each have %s, typing does not wait for the analysis', async (_, line) => {
    await open({ source: line.repeat(1000), 'param.a': 'a' });
    await settled();
    // While the workers get no messages, only work on the page's own thread could change what is shown.
    await page.evaluate('Worker.prototype.postMessage = () => { window.asked = true; }');
    const before = await page.locator('#macros').innerText();
    await template().pressSequentially('/$<yyyymmdd>');
    await page.waitForFunction('() => window.asked && location.hash.includes("yyyymmdd")');
    await textOf('#template .cm-line >> nth=0').toContain('/$<yyyymmdd>');
    expect(await page.locator('#macros').innerText()).toBe(before);
  });
});

describe("the user's work", () => {
  test('Ctrl+Z after loading undoes nothing', async () => {
    await open();
    await template().press('Control+z');
    await textOf('#template').toContain('daily_orders');
  });

  test('copying during an update that fails leaves the clipboard as it is', async () => {
    await open({ source: '$<yyyy>' });
    await copied('Copy result');
    await template().fill('$<yyyy');
    await press('Copy result');
    await textOf('.copy:has(#copy-result)').toContain('Nothing to copy');
    expect(await clipboard()).toBe('2024');
  });

  test('a reload gives the same page, with no value in the address', async () => {
    await open();
    await param('buyer').fill('hunter2');
    await result().toContain('hunter2');
    await page.reload();
    await result().toMatch(/'eu', 'uk'.*'hunter2'/s);
    expect(page.url()).not.toContain('hunter2');
  });

  test('a reload straight after a key gives the same page', async () => {
    await open();
    await param('buyer').fill('Ada');
    await template().press('Control+End');
    await page.keyboard.type('-- x');
    await page.reload();
    await result().toMatch(/'eu', 'uk'.*'Ada'.*-- x$/s);
  });

  test('Back restores what the menu of examples replaced', async () => {
    await open({ source: '/mine/${v}' });
    await param('v').fill('kept');
    for (const _ of [1, 2, 3]) await field('Example').press('ArrowDown');
    await result().toContain('orders_eu');
    await page.goBack();
    await result().toBe('/mine/kept');
  });
});

describe('links and copies', () => {
  test('a link of format 1 opens whole', async () => {
    await open();
    await page.goto(home + readFileSync('test/stored/link-1.txt', 'utf8').trim());
    await result().toBe(
      "select * from orders where ts >= '2024-03-29 02:30:00' and ds = '20240331'\nand region in ('eu', 'uk') and buyer = 'O''Neil' and x = '${other}'",
    );
  });

  test('a link of format 2 opens whole', async () => {
    await open();
    await page.goto(home + readFileSync('test/stored/link-2.txt', 'utf8').trim());
    await result().toBe(
      "select * from orders where ts >= '2024-03-27 04:00:00' and ts < '2024-03-31 12:00:00' and ds = '20240331'\nand region in ('eu', 'uk') and buyer = 'O''Neil' and x = '${other}'",
    );
  });

  test('a link of format 1 keeps its kind of text', async () => {
    await open({ source: 'a: ${v}', target: 'yaml', 'param.v': '1' });
    await textOf('#kind').toBe('Read as YAML');
  });

  test("a link has the parameters' values only when asked", async () => {
    await open();
    await param('buyer').fill('hunter2');
    expect([await copied('Copy link'), page.url()].join()).not.toContain('hunter2');
    await field('with parameter values').check();
    await param('buyer').fill('hunter3');
    const link = await copied('Copy link');
    await page.goto('about:blank');
    await page.goto(link);
    await result().toContain("buyer = 'hunter3'");
  });

  test('"Copied" goes on any change', async () => {
    await open();
    await field('with parameter values').check();
    for (const change of [() => field('with parameter values').uncheck(), () => press('Next awkward date')]) {
      await copied('Copy link');
      await change();
      await textOf('header [role=status]').toBe('');
    }
  });

  test('the copied call gives the copied result', async () => {
    await open({ source: "select `a`, '\\\\${x}' -- $<dd>", dialect: 'mysql', 'param.x': "it's" });
    const code = (await copied('Copy TypeScript')).replace(/^import (.*) from 'timemacro'/, 'const $1 = timemacro');
    expect(new Function('timemacro', `${code} return text;`)(timemacro)).toBe(await copied('Copy result'));
  });

  test('text from a link stays text', async () => {
    const markup = '<img src=x onerror=console.log(1)>';
    await open({ source: `${markup} \${a} $<'${markup}'>`, 'param.a': markup, kind: 'none' });
    await result().toBe([markup, markup, markup].join(' '));
    await field('Schedule').fill(markup);
    await textOf('#setting-schedule-fault').toContain('<img');
    expect(await page.locator('img[src=x]').count()).toBe(0);
  });
});

describe.each(['light', 'dark'] as const)('in %s', (colorScheme) => {
  const lossy = {
    source: "select ${a} from t where dt = '$<yyyy-mm-dd-1>' and b between '$<yyyymmdd-2>' and '$<yyyymmdd>'",
    schedule: '0 9 * * 1-5',
    dialect: 'hive',
    'param.a': 'a',
  };

  test.each<[string, State | undefined, number]>([
    ['the opening example', undefined, 1280],
    ['gaps and overlaps', lossy, 360],
    ['a question and a secret', { source: '${token} $<for a in b>$<endfor>', 'param.b': '1, 2' }, 360],
    ['faults', { source: '$<dateformat(YYYY)>', lag: 'soon' }, 360],
  ])('with %s, it fits its width and axe-core finds nothing', async (_, state, width) => {
    await open(state, { viewport: { width, height: 740 }, colorScheme });
    await settled();
    const { violations } = await page.evaluate<axe.AxeResults>(`${axe.source}; axe.run({ preload: false })`);
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target)}`)).toEqual([]);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(width);
  });
});
