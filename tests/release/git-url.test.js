// The last commit, installed from a git URL as docs/own-game.md says. npm then builds the whole package.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { useBrowser } from '../browser/support/browser.js';
import { bin, install, run, writeFiles } from '../browser/support/project.js';
import { root } from '../support/built.js';
import { useScratch } from '../support/scratch.js';

const browser = useBrowser();
const scratch = useScratch();

test('from a git URL, a new game in each language is made, built and run', async () => {
  const installed = scratch();
  writeFiles(installed, { 'package.json': '{}' });
  await install(installed, `git+file://${root}`);
  expect(readdirSync(join(installed, 'node_modules/stoa-engine/dist/engine-full'))).toContain('sim.worker.wasm');
  for (const flags of [['--ts'], []]) {
    const project = join(scratch(), 'my game');
    await run(installed, bin(installed, 'stoa'), 'new', project, ...flags);
    await install(project);
    await run(project, 'npm', 'run', 'build');
    const page = await browser.open({ path: '/built/', mounts: { '/built/': join(project, 'dist') } });
    await page.waitForFunction(() => window.game?.tick > 0);
    expect(page.errors).toEqual([]);
  }
}, 1_800_000);
