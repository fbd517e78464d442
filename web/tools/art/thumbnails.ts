// `npm run make -- thumbnails` photographs the built site: each demo for its card, then the front page for the README.
import { join } from 'node:path';
import { chromium, type Browser, type Page, type ViewportSize } from 'playwright-core';
import { preview } from 'vite';
import { replaceFile } from '../cli/files';
import { demos, root, siteFolder } from '../cli/layout.js';
import { buildSite, galleryConfig } from '../cli/site';
import type { Machine } from '../toolchain/machine.js';
import { provideBrowser } from '../toolchain/test-tools.js';
import { pose, THUMBNAIL } from './poses';

/** Drawn in software, so that a machine with no GPU can take them. */
const SOFTWARE_WEBGL = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-gpu-compositing'];
const ONLY_THE_GAME = 'stoa-game { position: fixed; z-index: 1 } stoa-game::part(ring) { visibility: hidden }';
const PATIENCE_MS = 120_000;

async function open(browser: Browser, url: string, viewport: ViewportSize): Promise<Page> {
  const page = await browser.newPage({ viewport });
  page.setDefaultTimeout(PATIENCE_MS);
  await page.goto(url);
  return page;
}

/** Playwright's own screenshots cannot be WebP. */
async function save(page: Page, path: string): Promise<void> {
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  const session = await page.context().newCDPSession(page);
  const { data } = await session.send('Page.captureScreenshot', { format: 'webp', quality: 78 });
  await replaceFile(join(root, path), Buffer.from(data, 'base64'));
  await page.close();
}

async function photographDemo(browser: Browser, site: string, name: string): Promise<void> {
  const page = await open(browser, `${site}?demo=${name}&seed=1&paused`, THUMBNAIL);
  await page.addStyleTag({ content: ONLY_THE_GAME });
  await page.waitForFunction(() => window.game);
  await pose(name, page);
  // An overlay's banners and flashes run on the clock, and would differ from one take to the next.
  await page.locator('stoa-game, stoa-overlay').evaluateAll((hosts) => {
    for (const animation of hosts.flatMap((host) => host.shadowRoot?.getAnimations() ?? [])) {
      if (animation.effect?.getComputedTiming().endTime === Infinity) animation.cancel();
      else animation.finish();
    }
  });
  await save(page, `demos/gallery/thumbnails/${name}.webp`);
}

async function photographFront(browser: Browser, site: string): Promise<void> {
  const page = await open(browser, site, { width: 1280, height: 820 });
  await page.waitForLoadState('networkidle');
  await save(page, 'docs/images/gallery.webp');
}

/** Takes the demos that are among `names`, or all of them if none is. */
export async function makeThumbnails(machine: Machine, names: string[]): Promise<void> {
  const named = demos().filter((name) => names.includes(name));
  const browser = await chromium.launch({ executablePath: await provideBrowser(machine), args: SOFTWARE_WEBGL });
  const server = await preview({ ...galleryConfig, build: { outDir: siteFolder }, preview: { port: 0 } });
  const site = server.resolvedUrls?.local[0] ?? '';
  try {
    for (const name of named.length > 0 ? named : demos()) await photographDemo(browser, site, name);
    await buildSite();
    await photographFront(browser, site);
  } finally {
    await Promise.all([browser.close(), server.close()]);
  }
}
