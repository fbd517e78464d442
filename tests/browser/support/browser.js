import { afterAll, afterEach, beforeAll } from '@jest/globals';
import { serve } from './server.js';

const PATIENCE_MS = 60_000;

async function closeTab({ context, server }) {
  await context.close();
  await server?.close();
}

/** Leaves a tab on a new blank document, with nothing stored and no listener or route of the last test's. */
async function clearTab({ context, server, page, viewport }) {
  page.removeAllListeners();
  await page.unrouteAll();
  await page.goto(server.url);
  await page.setViewportSize(viewport);
  await page.evaluate(() => sessionStorage.clear());
  const session = await context.newCDPSession(page);
  await session.send('Storage.clearDataForOrigin', { origin: server.url, storageTypes: 'all' });
  await session.detach();
}

/**
 * Gives a test file its worker's Chromium. Each page has a context of its own, and is closed after its test.
 *
 * With `reuse`, a page is cleared instead, and serves the file's next test that asks for the same options, which halves
 * the cost of starting a game. The pointer, held keys, a mocked clock and DevTools' overrides carry over, so a test
 * that leaves one that would disturb the next must close its page.
 */
export function useBrowser({ reuse = false } = {}) {
  let browser;
  const [busy, idle] = [[], []];
  beforeAll(async () => {
    browser = await globalThis.sharedBrowser();
  });
  afterEach(async () => {
    for (const tab of busy.splice(0).reverse()) {
      if (reuse && tab.key && !tab.page.isClosed()) await clearTab(tab).then(() => idle.push(tab));
      else await closeTab(tab);
    }
  });
  afterAll(() => Promise.all(idle.map(closeTab)));

  async function newTab({ url, isolated, headers, mounts, intercept, ...options }) {
    const server = url ? undefined : await serve({ isolated, headers, mounts, intercept });
    const viewport = options.viewport ?? { width: 480, height: 320 };
    const context = await browser.newContext({ ...options, viewport });
    context.setDefaultTimeout(PATIENCE_MS);
    return { server, context, viewport, page: await context.newPage() };
  }

  return {
    /**
     * Opens `path` on a server of its own (see serve() for `isolated`, `headers`, `mounts` and `intercept`), or else
     * `url`. Other options go to Playwright's newContext(). `page.errors` collects uncaught errors and
     * console.error() calls.
     */
    async open({ path = '/', ...options } = {}) {
      const key = !options.url && !options.intercept && JSON.stringify(options);
      const at = idle.findIndex((tab) => tab.key === key);
      const tab = at < 0 ? { ...(await newTab(options)), key } : idle.splice(at, 1)[0];
      busy.push(tab);
      const { page, server } = tab;
      page.errors = [];
      page.on('pageerror', (error) => page.errors.push(error.message));
      page.on('console', (message) => message.type() === 'error' && page.errors.push(message.text()));
      if (at < 0 || path !== '/') await page.goto(options.url ?? server.url + path);
      return page;
    },
  };
}
