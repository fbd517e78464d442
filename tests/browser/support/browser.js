import { afterEach, beforeAll } from '@jest/globals';
import { serve } from './server.js';

const PATIENCE_MS = 60_000;

/** Gives a test file its worker's Chromium. Each page has a context of its own. Pages and their servers are closed after each test. */
export function useBrowser() {
  let browser;
  const opened = [];
  beforeAll(async () => {
    browser = await globalThis.sharedBrowser();
  });
  afterEach(async () => {
    for (const resource of opened.splice(0).reverse()) await resource.close();
  });

  return {
    /**
     * Opens `path` on a server of its own (see serve() for `isolated`, `headers`, `mounts` and `intercept`), or else
     * `url`. Other options go to Playwright's newContext(). `page.errors` collects uncaught errors and
     * console.error() calls.
     */
    async open({ path = '/', url, isolated, headers, mounts, intercept, ...options } = {}) {
      const server = url ? undefined : await serve({ isolated, headers, mounts, intercept });
      if (server) opened.push(server);
      const context = await browser.newContext({
        ...options,
        viewport: options.viewport ?? { width: 480, height: 320 },
      });
      opened.push(context);
      context.setDefaultTimeout(PATIENCE_MS);
      const page = await context.newPage();
      page.errors = [];
      page.on('pageerror', (error) => page.errors.push(error.message));
      page.on('console', (message) => message.type() === 'error' && page.errors.push(message.text()));
      await page.goto(url ?? server.url + path);
      return page;
    },
  };
}
