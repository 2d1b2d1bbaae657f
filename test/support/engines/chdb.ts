import { createReadStream, existsSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { launchChromium } from '../chromium.js';
import { type Connection, type Engine, expectNoValues, NO_ROWS } from './engine.js';

/** The `dist` folder of chdb-wasm. */
const FOLDER = process.env.TIMEMACRO_CHDB;

const PAGE = `<script type="module">
  import { AsyncChdb, selectBundle } from '/index.js';
  const { moduleUrl, wasmUrl } = selectBundle({ baseUrl: '' });
  const db = await AsyncChdb.create({ moduleUrl, wasmUrl });
  globalThis.query = async (text) => (await db.query(text, 'JSONCompact')).text();
</script>`;

async function open(): Promise<Connection> {
  const server = createServer(({ url = '/' }, response) => {
    const path = join(FOLDER as string, url);
    response.setHeader(
      'content-type',
      url === '/' ? 'text/html' : url.endsWith('.wasm') ? 'application/wasm' : 'text/javascript',
    );
    if (url === '/' || !existsSync(path)) response.end(PAGE);
    else createReadStream(path).pipe(response);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const browser = await launchChromium();
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  await page.waitForFunction('globalThis.query', undefined, { timeout: 110_000 });
  return {
    async query(text, values) {
      expectNoValues(values);
      const body: string = await page.evaluate(`query(${JSON.stringify(text)})`);
      if (body === '') return NO_ROWS;
      // A second statement gives a second document, which is no JSON.
      const { meta, data }: { meta: { name: string }[]; data: unknown[][] } = JSON.parse(body);
      return { columns: meta.map(({ name }) => name), rows: data };
    },
    close: () => browser.close().finally(() => server.close()),
  };
}

/** A current ClickHouse, as its makers build it for browsers. */
export const chdb: Engine = {
  name: 'chDB',
  dialect: 'clickhouse',
  isAvailable: FOLDER !== undefined,
  binds: false,
  open,
};
