import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { buildSync } from 'esbuild';
import * as timemacro from 'timemacro';
import { expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../support/chromium.js';
import { ZONES } from '../support/clock-changes.js';

/** It runs in the page too, so it uses nothing from outside itself. */
function renderAll(library: typeof timemacro, zones: string[]): string[] {
  const source = [
    '$<dateformat(G yyyy-MM-dd EEEE MMMM hh:mm:ss.SSS a XXX z, -1, DAY)> $<dateformat(YYYY ww W)> $<dateformat(RRRR II)> $<dateformat(QQQ)>',
    '$<timestamp(startOf(WEEK))> $<datetime(-1, MONTH, endOf(DAY), zone(UTC))> $<dateformat(yyyyMMdd, 3, WORKDAY)>',
    '$[yyyymmddhh24-1/24] $bizdate #{StringUtil.upperCase("title") + 1234567.5} #{DateUtil.parseDate("3 May 2021", "d MMM yyyy")} ${who}',
  ].join(' ');
  const params = { who: "O'Neil" };
  // Hourly through the night when the browser's own zone changes its clocks, and then across a year.
  const plans = [
    { from: '2024-10-05', to: '2024-10-06', every: '1 hour' },
    { from: '2023-12-29 02:15', to: '2024-12-31', every: '9 days' },
  ];
  const runs = zones.flatMap((timeZone) =>
    plans.flatMap((plan) => [...library.backfill({ ...plan, timeZone, params, flavor: 'dataworks' })]),
  );
  return [
    ...runs.map((run) => library.renderSql(`'${source}'`, { ...run, dialect: 'spark' })),
    ...library.check('$<dateformat(YYYY)> ${whom}', { params }).map(({ message }) => message),
  ];
}

/** Serves a page that renders them all under a content security policy, and posts what it found. */
async function servePage(): Promise<{ url: string; report: Promise<unknown> }> {
  const { outputFiles } = buildSync({
    entryPoints: ['dist/index.js'],
    bundle: true,
    minify: true,
    globalName: 'timemacro',
    write: false,
  });
  const script = `${outputFiles[0]?.text}
    let canEval = true;
    try { new Function(''); } catch { canEval = false; }
    let results;
    try { results = (${renderAll})(timemacro, ${JSON.stringify(ZONES)}); } catch (error) { results = String(error); }
    const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
    fetch('/', { method: 'POST', body: JSON.stringify({ canEval, timeZone, results }) });`;
  const server = createServer().listen(0, '127.0.0.1');
  const report = new Promise((resolve) =>
    server.on('request', async (request, response) => {
      if (request.method === 'POST' && request.url === '/') resolve(await json(request));
      const isScript = request.url === '/main.js';
      response.setHeader('content-security-policy', "script-src 'self'");
      response.setHeader('content-type', `text/${isScript ? 'javascript' : 'html'}; charset=utf-8`);
      response.end(isScript ? script : '<script src="/main.js"></script>');
    }),
  );
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`, report };
}

const HOST_ZONE = 'Australia/Lord_Howe';

async function expectAsInNode(report: Promise<unknown>): Promise<void> {
  const results = renderAll(timemacro, ZONES);
  expect(results.length).toBeGreaterThan(1_000);
  expect(await report).toEqual({ canEval: false, timeZone: HOST_ZONE, results });
}

test('Chromium, in another zone and locale, gives what Node gives', async () => {
  const [{ url, report }, browser] = [await servePage(), await launchChromium()];
  onTestFinished(() => browser.close());
  await (await browser.newPage({ timezoneId: HOST_ZONE, locale: 'tr-TR' })).goto(url);
  await expectAsInNode(report);
});

test.runIf(process.env.FIREFOX)('Firefox, whose Intl is its own, gives what Node gives', async () => {
  const { url, report } = await servePage();
  const profile = mkdtempSync(join(tmpdir(), 'timemacro-firefox-'));
  // All but loopback goes to the page's own server, so the browser reaches nothing else.
  const { port } = new URL(url);
  const proxy = {
    type: 1,
    http: '127.0.0.1',
    http_port: Number(port),
    ssl: '127.0.0.1',
    ssl_port: Number(port),
    failover_direct: false,
  };
  const prefs = Object.entries(proxy).map(
    ([name, value]) => `user_pref("network.proxy.${name}", ${JSON.stringify(value)});\n`,
  );
  writeFileSync(join(profile, 'user.js'), prefs.join(''));
  const env = { ...process.env, TZ: HOST_ZONE, HOME: profile };
  const firefox = spawn(process.env.FIREFOX as string, ['--headless', '--no-remote', '--profile', profile, url], {
    env,
    stdio: 'ignore',
  });
  onTestFinished(async () => {
    firefox.kill();
    await once(firefox, 'exit');
    rmSync(profile, { recursive: true, maxRetries: 5 });
  });
  await expectAsInNode(report);
});
