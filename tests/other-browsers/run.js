// `npm run firefox` and `npm run webkit`: docs/browsers.md says what they check.
import assert from 'node:assert/strict';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { serve } from '../browser/support/server.js';
import { buildFolder } from '../support/built.js';
import { checkDemo, checkThreads } from './demos.js';
import { checkEditor, checkPanel } from './panel.js';
import { Visit } from './visit.js';

const [browserName, program, ...names] = process.argv.slice(2);
const OTHER_CHECKS = { panel: checkPanel, editor: checkEditor, threads: checkThreads };
const pictures = join(buildFolder, browserName);
/** Uncaught errors, and whatever is logged as an error or a warning, in the check that is running. */
let errors = [];

async function passes(browser, name, mode) {
  errors = [];
  // Nothing forces the mode: a page that is not isolated must fall back by itself.
  const server = await serve({ isolated: mode === 'worker' });
  const page = await browser.newPage();
  const visit = new Visit(page, server.url, mode, join(pictures, `${name}-${mode}`));
  try {
    await page.setViewport({ width: 800, height: 560 });
    await (OTHER_CHECKS[name] ?? checkDemo)(visit, name);
    assert.deepEqual(errors, []);
    console.log(`passed  ${name}, ${mode}`);
    return true;
  } catch (error) {
    console.log(`FAILED  ${name}, ${mode}\n${[error.stack, ...errors].join('\n')}`);
    await visit.photograph('failed');
    return false;
  } finally {
    await page.close();
    await server.close();
  }
}

await mkdir(pictures, { recursive: true });
const browser = await (await import(`./${browserName}.js`)).open(program, (fault) => errors.push(fault));
try {
  console.log(`Running ${browser.version}. Screenshots go to ${pictures}.`);
  for (const name of names) {
    for (const mode of ['worker', 'inline']) if (!(await passes(browser, name, mode))) process.exitCode = 1;
  }
} finally {
  await browser.close();
}
