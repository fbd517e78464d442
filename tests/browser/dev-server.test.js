import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { unzipSync } from 'fflate';
import { gameFolder, root } from '../support/built.js';
import { useBrowser } from './support/browser.js';
import { writeFiles } from './support/project.js';
import { BUILD_PATIENCE_MS, useCopy } from './support/repository.js';

const startCopy = useCopy('gallery');
const browser = useBrowser();

const edit = (path, from, to) => writeFileSync(path, readFileSync(path, 'utf8').replace(from, to));

test(
  'the dev server shows compiler errors over the running game, and swaps in each change to its code and its assets',
  async () => {
    const { folder, url } = await startCopy(
      { 'demos/hello': 'demos/hello', 'demos/gallery': 'demos/gallery', 'index.html': 'index.html' },
      '--debug',
    );
    const page = await browser.open({ url: `${url}?demo=hello` });
    page.setDefaultTimeout(BUILD_PATIENCE_MS);
    await page.waitForFunction(() => window.game?.tick > 0);
    const before = await page.evaluate(async () => {
      const { game } = window;
      await game.pause();
      const ship = game.inspect.find('player');
      await game.inspect.set(ship, 'Transform.x', 123);
      await game.inspect.open();
      window.first = game;
      return { mode: game.mode, tick: game.tick, ship };
    });
    expect(before.mode).toBe('worker');

    // The snippet runs in another page of this server, and the zip has the same library and the game.
    const blog = await browser.open({ url: `${url}demos/gallery/icon.svg` });
    blog.setDefaultTimeout(BUILD_PATIENCE_MS);
    const body = await page.locator('#snippet').textContent();
    await blog.route('**/blog', (route) => route.fulfill({ contentType: 'text/html', body }));
    await blog.goto(`${url}blog`);
    await blog.waitForFunction(() => document.querySelector('stoa-game').game?.tick > 0);
    await blog.close();
    const bytesAt = async (path) => new Uint8Array(await (await fetch(url + path)).arrayBuffer());
    const zip = unzipSync(await bytesAt(await page.locator('#zip').getAttribute('href')));
    expect(Object.keys(zip)).toEqual(expect.arrayContaining(['index.html', 'games/hello/sim.inline.wasm']));
    expect(Buffer.compare(zip['stoa.js'], await bytesAt('stoa.js'))).toBe(0);

    await page.getByRole('tab', { name: 'Entities' }).click();
    await page.getByText('player').first().click();

    const source = join(folder, 'demos/hello/hello.c');
    const overlay = page.locator('vite-error-overlay .message-body');
    const additions = `STOA_IMAGE(dot, "dot.png");
      STOA_SCENE_FILE(level, "level.scene.json");
      STOA_COMMAND(added, .result = STOA_KIND(u32)) { stoa_reply(world, u32, missing_name); }
      STOA_GAME(.commands = STOA_LIST(added), .assets = STOA_LIST(dot, level), `;
    edit(source, 'STOA_GAME(', additions);
    expect(await overlay.textContent()).toMatch(/hello\.c:\d+:\d+: error: .*'missing_name'/);
    expect(await page.evaluate(() => window.game.step().then(() => window.game.tick))).toBe(before.tick + 1);

    const level = (name) => JSON.stringify({ version: 1, scenes: { Main: { entities: [{ name }] } } });
    const image = readFileSync(join(root, 'tests/bench/games/dots/assets/dot.png'));
    writeFiles(join(folder, 'demos/hello/assets'), { 'dot.png': image, 'level.scene.json': level('rock') });
    edit(source, 'missing_name', '7');
    await page.waitForFunction(() => window.game.commands.added && window.game.inspect.isOpen);
    expect(await overlay.count()).toBe(0);
    const after = await page.evaluate(async (ship) => {
      const { game, first } = window;
      await game.scenes.load((await game.scenes.files())[0].file);
      const x = game.inspect.value(ship, 'Transform.x');
      return [game === first, game.tick, game.paused, x, await game.commands.added()];
    }, before.ship);
    expect(after).toEqual([true, before.tick + 1, true, 123, 7]);
    await page.locator('.selection').getByText('Velocity').first().waitFor();

    const fetched = page.waitForResponse(/dot\.png/);
    writeFileSync(join(folder, 'demos/hello/assets/dot.png'), Buffer.concat([image, Buffer.alloc(1)]));
    await fetched;
    writeFileSync(join(folder, 'demos/hello/assets/level.scene.json'), level('tree'));
    await page.waitForFunction(() => window.game.inspect.find('tree') && !window.game.inspect.find('rock'));
    expect(await page.evaluate(() => window.game.tick)).toBe(before.tick + 1);

    const warned = page.waitForEvent('console', (message) => message.text().includes('has restarted'));
    edit(source, 'STOA_GAME(', 'STOA_GAME(.id = "another", ');
    expect((await warned).text()).toContain('The save is of the game "hello"');
    expect(await page.evaluate(() => [window.game === window.first, window.game.tick])).toEqual([true, 0]);
  },
  BUILD_PATIENCE_MS,
);

test("a world is kept when a build takes the last one's files away, as a change of a TypeScript game's engine does", async () => {
  let isGone = false;
  const page = await browser.open({
    mounts: { '/client.js': join(root, 'web/tools/vite/client.js'), '/next/': gameFolder('hello') },
    intercept: (path, response) => isGone && path.startsWith('/games/') && response.writeHead(404).end(),
  });
  await page.evaluate(async () => {
    const [{ start }, { follow }] = [await import('/stoa.js'), await import('/client.js')];
    const manifestIn = async (folder) => ({ ...(await import(`${folder}/game.js`)).default });
    const channel = { on: (_, listener) => (window.tell = listener), send() {} };
    window.game = await start(
      follow(await manifestIn('/games/hello'), () => manifestIn('/next'), channel),
      { paused: true },
    );
    await window.game.step(7);
  });
  isGone = true;
  const tick = await page.evaluate(async () => {
    const { game, tell } = window;
    // A swap calls this once the new build runs.
    await new Promise((resolve) => {
      game.setTimeScale = resolve;
      tell({ name: 'hello', code: true, assets: [] });
    });
    return game.tick;
  });
  expect(tick).toBe(7);
});
