// The last commit, installed from a git URL as docs/own-game.md says. npm then builds the whole package.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { useBrowser } from '../browser/support/browser.js';
import { bin, install, run, writeFiles } from '../browser/support/project.js';
import { root } from '../support/built.js';
import { blocksIn, finishedGame } from '../support/guide.js';
import { useScratch } from '../support/scratch.js';

const browser = useBrowser();
const scratch = useScratch();

test('from a git URL, the guide can be followed to a published page in each language', async () => {
  const installed = scratch();
  writeFiles(installed, { 'package.json': '{}', '.npmrc': 'allow-git=root\n' });
  await install(installed, `git+file://${root}`);
  expect(readdirSync(join(installed, 'node_modules/stoa-engine/dist/engine-full'))).toContain('sim.worker.wasm');
  for (const language of ['ts', 'c']) {
    const project = join(scratch(), 'comet');
    await run(installed, bin(installed, 'stoa'), 'new', project, ...(language === 'ts' ? ['--ts'] : []));
    await install(project);
    await run(project, 'sh', '-ec', blocksIn('docs/guide/1-start.md', 'sh')[1]);
    writeFiles(project, {
      [`game/game.${language}`]: finishedGame(language),
      'game.test.js': blocksIn('docs/guide/7-testing.md', 'mjs')[0],
      'public/_headers': blocksIn('docs/guide/8-publishing.md', 'text')[0],
    });
    const { stdout } = await run(project, 'sh', '-ec', blocksIn('docs/guide/7-testing.md', 'sh')[0]);
    expect(stdout).toMatch(/pass 1\n/);
    expect(readdirSync(join(project, 'dist'))).toContain('_headers');
    const page = await browser.open({ path: '/built/', mounts: { '/built/': join(project, 'dist') } });
    await page.waitForFunction(() => window.game?.inspect.count('Star') > 10);
    expect(page.errors).toEqual([]);
    await page.close();
  }
}, 1_800_000);
