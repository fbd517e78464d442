// `npm run firefox`: docs/browsers.md says what it checks.
import assert from 'node:assert/strict';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { launch } from 'puppeteer-core';
import { serve } from '../browser/support/server.js';
import { buildFolder } from '../support/built.js';
import { checkDemo, checkThreads } from './demos.js';
import { checkEditor, checkPanel } from './panel.js';
import { Visit } from './visit.js';

const [executablePath, ...names] = process.argv.slice(2);
const OTHER_CHECKS = { panel: checkPanel, editor: checkEditor, threads: checkThreads };
const pictures = join(buildFolder, 'firefox');
/** Firefox's notices of work that it does: for every upload from a buffer, and once to clear a new texture. */
const HARMLESS = /Uploads from a buffer with a final row|lazy initialization|not been initialized prior to a partial/;

async function passes(browser, output, name, mode) {
  // Nothing forces the mode: a page that is not isolated must fall back by itself.
  const server = await serve({ isolated: mode === 'worker' });
  const visit = new Visit(await browser.newPage(), server.url, mode, join(pictures, `${name}-${mode}`));
  // Firefox words WebGL's errors as warnings, which reach its own output and not the driver.
  const onLine = (line) => line.includes('WebGL warning') && !HARMLESS.test(line) && visit.errors.push(line);
  output.on('line', onLine);
  try {
    await (OTHER_CHECKS[name] ?? checkDemo)(visit, name);
    assert.deepEqual(visit.errors, []);
    console.log(`passed  ${name}, ${mode}`);
    return true;
  } catch (error) {
    console.log(`FAILED  ${name}, ${mode}\n${[error.stack, ...visit.errors].join('\n')}`);
    await visit.photograph('failed');
    return false;
  } finally {
    output.off('line', onLine);
    await visit.page.close();
    await server.close();
  }
}

await mkdir(pictures, { recursive: true });
const browser = await launch({
  browser: 'firefox',
  executablePath,
  headless: false,
  defaultViewport: { width: 800, height: 560 },
  // Firefox refuses WebGL on a software driver unless it is forced.
  extraPrefsFirefox: { 'webgl.force-enabled': true, 'webgl.max-warnings-per-context': -1 },
  timeout: 120_000,
});
try {
  const output = createInterface(browser.process().stderr);
  console.log(`Running ${await browser.version()}. Screenshots go to ${pictures}.`);
  for (const name of names) {
    for (const mode of ['worker', 'inline']) if (!(await passes(browser, output, name, mode))) process.exitCode = 1;
  }
} finally {
  await browser.close();
}
