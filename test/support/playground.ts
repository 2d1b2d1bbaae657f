// The built playground in Chromium. A test fails if its page logs anything, or asks for anything from elsewhere.
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { build, type PreviewServer, preview } from 'vite';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { launchChromium } from './chromium.js';

let server: PreviewServer;
let browser: Browser;
const complaints: string[] = [];

export let page: Page;
export let home: string;

export function usePlayground(name: string): void {
  beforeAll(async () => {
    const config = {
      root: 'examples/playground',
      logLevel: 'error',
      build: { outDir: `../../node_modules/.cache/playground-${name}`, emptyOutDir: true },
    } as const;
    await build(config);
    server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
    home = server.resolvedUrls?.local[0] as string;
    browser = await launchChromium();
  });
  afterAll(() => Promise.all([browser.close(), server.close()]));
  afterEach(async () => {
    await page.close();
    expect(complaints.splice(0)).toEqual([]);
  });
}

/** The browser is in a zone that no example has. */
export async function open(state?: Record<string, string>, more: BrowserContextOptions = {}): Promise<void> {
  page = await browser.newPage({
    timezoneId: 'Australia/Lord_Howe',
    permissions: ['clipboard-read', 'clipboard-write'],
    ...more,
  });
  page.on('console', (message) => complaints.push(message.text()));
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('request', (request) => request.url().startsWith(home) || complaints.push(request.url()));
  await page.goto(state ? `${home}#${new URLSearchParams({ at: '2024-01-15 09:00', zone: 'UTC', ...state })}` : home);
}

export const textOf = (selector: string) => expect.poll(() => page.locator(selector).innerText(), { timeout: 10_000 });
/** Waits until the page shows the analysis and the simulation of its present state. */
export const settled = () => page.locator('#outlook:not([aria-busy])').waitFor({ state: 'attached' });
export const result = () => textOf('#result .cm-content');
export const press = (name: string | RegExp) => page.getByRole('button', { name }).click();
export const field = (label: string) => page.getByLabel(label, { exact: true });
export const param = (name: string) => page.locator(`[data-param="${name}"]`);
export const template = () => page.getByRole('textbox', { name: 'Template' });
export const clipboard = () => page.evaluate<string>('navigator.clipboard.readText()');

export async function copied(name: string): Promise<string> {
  await press(name);
  await textOf(`.copy:has-text("${name}") [role=status]`).toBe('Copied');
  return clipboard();
}
