// The 3D layer from the npm package, outside the checkout.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { useBrowser } from '../browser/support/browser.js';
import { screenshot } from '../browser/support/pixels.js';
import { bin, install, run, useDevServer, writeFiles } from '../browser/support/project.js';
import { root } from '../support/built.js';
import { blocksIn } from '../support/guide.js';
import { useScratch } from '../support/scratch.js';
import { bar, glb } from '../web/support/models.js';

const PATIENCE_MS = 900_000;

const devServer = useDevServer();
const browser = useBrowser();
const scratch = useScratch();

const versionOf = (name) => JSON.parse(readFileSync(join(root, 'node_modules', name, 'package.json'))).version;
const openSite = (project) => browser.open({ path: '/built/', mounts: { '/built/': join(project, 'dist') } });

async function appWith(...packages) {
  const app = scratch();
  await run(root, 'npm', 'pack', '--ignore-scripts', '--pack-destination', app);
  const [archive] = readdirSync(app);
  writeFiles(app, { 'package.json': '{ "type": "module" }' });
  await install(app, `./${archive}`, ...packages.map((name) => `${name}@${versionOf(name)}`));
  return app;
}

test(
  'a Vite app that has three.js shares it with a game, and downloads no other',
  async () => {
    const app = await appWith('vite', 'three');
    writeFiles(app, {
      'vite.config.js': "import stoa from 'stoa-engine/vite';\nexport default { plugins: [stoa()], base: './' };",
      'index.html': '<link rel="icon" href="data:,"><canvas></canvas><script type="module" src="/main.js"></script>',
      'main.js': `import { start } from 'stoa-engine';
        import flock from 'stoa-engine/demos/flock';
        import { Scene } from 'three';
        start(flock, { canvas: document.querySelector('canvas'), paused: true }).then(({ three }) => {
          window.result = { shared: three.scene instanceof Scene };
        });`,
    });
    const expectShared = async (page) => {
      expect(await (await page.waitForFunction(() => window.result)).jsonValue()).toEqual({ shared: true });
      expect(page.errors).toEqual([]);
      await page.close();
    };
    await expectShared(await browser.open({ url: await devServer(app, 'vite') }));
    await run(app, bin(app, 'vite'), 'build');
    await expectShared(await openSite(app));
    const copies = readdirSync(join(app, 'dist/assets')).filter((file) =>
      readFileSync(join(app, 'dist/assets', file), 'utf8').includes('Multiple instances of Three.js'),
    );
    expect(copies).toHaveLength(1);
  },
  PATIENCE_MS,
);

test(
  "the manual's game in C is built, and shows its model",
  async () => {
    const [app, project] = [await appWith(), join(scratch(), 'fox')];
    await run(app, bin(app, 'stoa'), 'new', project);
    await install(project);
    writeFiles(project, {
      'game/game.c': blocksIn('docs/3d.md', 'c')[0].replace('"Walk"', '""'),
      'game/assets/fox.glb': await glb(bar()),
    });
    await run(project, 'npm', 'run', 'build');
    const page = await openSite(project);
    await page.waitForFunction(() => window.game?.tick > 10);
    expect((await screenshot(page)).count(([red, green]) => red > 100 && green < red / 2)).toBeGreaterThan(500);
    expect(page.errors).toEqual([]);
  },
  PATIENCE_MS,
);
