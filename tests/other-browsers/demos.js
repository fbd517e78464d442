/* global game */
// Plays each demo with real keys and a real pointer, and compares its state with Node's.
import assert from 'node:assert/strict';
import { hashOfThreads, hashOfThreadsIn } from '../browser/support/threads.js';
import { gameUrl, loadLibrary } from '../support/built.js';

/** Each leaves its demo in play. */
const PLAYERS = {
  async hello(visit) {
    // It has no use for the pointer but to give it the keys.
    await (await visit.find('canvas')).evaluate((canvas) => canvas.blur());
    await visit.hold('ArrowUp', 5);
    assert.equal(await visit.read('player', 'Transform.y'), 0);
    await visit.click('canvas');
    await visit.hold('ArrowUp', 30);
    assert.ok((await visit.read('player', 'Transform.y')) > 100, 'The rocket flies up.');
  },

  async swarm(visit) {
    await visit.hold(' ', 3);
    await visit.until(() => game.channels.bursts.value === 1);
    const { x, y } = await visit.canvasBox();
    await visit.page.mouse.move(x + 150, y + 100);
    await visit.step(120);
    assert.ok((await visit.read({ filter: 'Halo' }, 'Transform.x')) < -100, 'The swarm follows the pointer.');
  },

  async orrery(visit) {
    await visit.hold('ArrowRight', 5);
    assert.ok((await visit.read('Eye', 'Transform.x')) > 0, 'The keys pan.');
    const { x, y } = await visit.placeOf('Centre/Aurel/Tawny');
    await visit.page.mouse.move(x, y);
    await visit.page.mouse.click(x, y);
    await visit.step(90);
    await visit.find('output', 'Tawny');
    const zoom = await visit.read('Eye', 'Camera.zoom');
    await visit.page.mouse.wheel({ deltaY: 300 });
    await visit.step(30);
    assert.ok((await visit.read('Eye', 'Camera.zoom')) < 0.9 * zoom, 'The wheel zooms out.');
  },

  async tumble(visit) {
    const { mouse } = visit.page;
    await visit.step(60);
    const [{ x, y }, height] = [await visit.placeOf('Payload'), await visit.read('Payload', 'Transform.y')];
    await mouse.move(x, y);
    await mouse.down();
    await visit.step(2);
    await mouse.move(x, y - 80);
    await visit.step(30);
    await mouse.up();
    assert.ok((await visit.read('Payload', 'Transform.y')) > height + 30, 'The pointer lifts a crate.');
    await visit.hold('ArrowRight', 60);
    assert.ok((await visit.read('Car/Chassis', 'WorldTransform.x')) > 50, 'The car drives.');
  },

  async arena(visit) {
    await visit.photograph('title');
    await visit.click('.screen button', 'Play');
    await visit.find('.screen[data-mode=playing]');
    await visit.hold('d', 70);
    assert.ok((await visit.read({ filter: 'Pilot' }, 'Transform.x')) > 100, 'The pilot walks.');
    await visit.step(300);
  },

  async cavern(visit) {
    await visit.hold(' ', 2);
    const x = await visit.read('hero', 'Transform.x');
    await visit.hold('ArrowRight', 60);
    assert.ok((await visit.read('hero', 'Transform.x')) > x + 40, 'The hero runs.');
  },

  async flock(visit) {
    await visit.hold('ArrowUp', 30);
    assert.ok((await visit.read('hawk', 'Hawk.pitch')) > 0.3, 'The hawk climbs.');
  },
};

/** Runs in the page and in Node. */
async function hashAfter(start, url, options, steps) {
  const game = await start(url, { paused: true, ...options });
  await game.step(steps);
  const hash = await game.inspect.hash();
  await game.destroy();
  return hash;
}

const inNode = async (name, ...args) => hashAfter((await loadLibrary()).start, gameUrl(name).href, ...args);

function inBrowser({ page }, name, ...args) {
  const given = JSON.stringify([`/games/${name}/game.js`, ...args]);
  return page.evaluate(`import('/stoa.js').then(({ start }) => (${hashAfter})(start, ...${given}))`);
}

export async function checkDemo(visit, name) {
  const { page } = visit;
  await visit.open(name, '&record');
  await visit.step(2);
  const before = await visit.picture();
  await visit.focusGame();
  await PLAYERS[name](visit);
  await visit.photograph('played');
  assert.ok((await visit.picture()).differences(before, 8) > 1000, 'The picture follows the game.');

  const stopped = await visit.picture();
  await visit.focusGame();
  await page.keyboard.down('ArrowLeft');
  const tick = await page.evaluate(() => game.resume().then(() => game.tick));
  await visit.until((tick) => game.tick > tick + 60, tick);
  await page.keyboard.up('ArrowLeft');
  assert.ok((await visit.picture()).differences(stopped, 8) > 200, 'The picture moves while the game runs.');

  const run = await page.evaluate(async () => {
    await game.pause();
    return { hash: await game.inspect.hash(), tick: game.tick, file: [...(await game.recording.save())] };
  });
  assert.equal(await inNode(name, { replay: Uint8Array.from(run.file) }, run.tick), run.hash);
  const steps = name === 'flock' ? 20 : 300;
  assert.equal(await inBrowser(visit, name, { seed: 11 }, steps), await inNode(name, { seed: 11 }, steps));

  const loaded = await page.evaluate(async () => {
    await game.slots.save('check');
    await game.step(5);
    await game.slots.load('check');
    return game.tick;
  });
  assert.equal(loaded, run.tick, 'A slot brings its tick back.');
}

export async function checkThreads(visit) {
  await visit.page.goto(visit.url);
  const options = { threads: 3, tiles: 400_000 };
  const meeting = visit.mode === 'worker' ? 3 : 0;
  const hash = await hashOfThreadsIn(visit.page, '/games/threads/game.js', { ...options, meeting });
  const { start } = await loadLibrary();
  assert.equal(hash, await hashOfThreads(start, gameUrl('threads').href, { ...options, meeting: 0 }));
}
