// Firefox, driven by Puppeteer.
import { createInterface } from 'node:readline';
import { launch } from 'puppeteer-core';

/** Its notices that are no faults. docs/browsers.md explains them. */
const HARMLESS = /with a final row|lazy initialization|initialized prior to a partial|Depth texture comparison/;

export async function open(executablePath, onFault) {
  const browser = await launch({
    browser: 'firefox',
    executablePath,
    headless: false,
    // Firefox refuses WebGL on a software driver unless it is forced.
    extraPrefsFirefox: { 'webgl.force-enabled': true, 'webgl.max-warnings-per-context': -1 },
    timeout: 120_000,
  });
  // WebGL's errors are worded as warnings, which reach Firefox's own output and not the driver.
  createInterface(browser.process().stderr).on('line', (line) => {
    if (line.includes('WebGL warning') && !HARMLESS.test(line)) onFault(line);
  });
  return {
    version: await browser.version(),
    async newPage() {
      const page = await browser.newPage();
      page.on('pageerror', (error) => onFault(error.message));
      page.on('console', (message) => ['error', 'warn'].includes(message.type()) && onFault(message.text()));
      return page;
    },
    close: () => browser.close(),
  };
}
