import { expect, test } from '@jest/globals';
import { useBrowser } from './support/browser.js';
import { BLACK, easel, QUARTERS, quarters, WHITE, wrongPixels } from './support/easel.js';

const open = easel(useBrowser({ reuse: true }), {
  assets: { 'quarters.png': quarters(8) },
  declarations: `
    const art = image('art', 'quarters.png', { columns: 2, rows: 2 });
    const plain = { shape: 'box', size: 2, spread: 0, life_variation: 0, speed_variation: 0, size_variation: 0, colors: Array(4).fill('#fff') };
    const Drift = component('Drift', { speed: f32(120) });
    const drift = system('drift', Drift, { x: update(Transform.x), speed: read(Drift.speed) }, ({ x, speed, count, dt }) => {
      for (let i = 0; i < count; i++) x[i] += speed[i] * dt;
    });`,
  options: 'systems: [drift]',
  scenes: {
    one: `spawn(Emitter({ ...plain, burst: 1, ...args }), at(-80, 0), { name: 'one' });`,
    stream: `spawn(Emitter({ ...plain, rate: 12, speed: 0, life: 0.5 }), Drift, at(-101, 0), { name: 'stream' });`,
    stop: `world.find('stream').get(Emitter).rate = 0;`,
    cloud: `spawn(Emitter({ burst: 3000, speed: 0, area: 'ring', width: 120, height: 120, size: 2, spin: 3 }));
      spawn(Emitter({ rate: 500, gravity_y: -200, drag: 1, blend: 'add', stretch: 0.02, size: 3 }), Drift({ speed: 30 }));`,
    trail: `spawn(Trail({ seconds: 0.5, width: 20, end_width: 0, end_tint: '#fff' }), Drift, at(-60, 0));`,
  },
});

/** The middle and the area of what is lit. */
function blot(at) {
  let [x, y, sum] = [0, 0, 0];
  for (let i = 0; i < 40_000; i++) {
    const [column, row] = [(i % 200) - 100, Math.floor(i / 200) - 100];
    const weight = Math.max(...at(column, row)) / 255;
    [x, y, sum] = [x + (column + 0.5) * weight, y + (row + 0.5) * weight, sum + weight];
  }
  return { x: x / sum, y: y / sum, area: sum };
}

test('a particle flies as its forces say, follows its curves, and takes its emitter with it', async () => {
  const { page, show, step } = await open();
  for (const drag of [0, 2]) {
    await show('one', { speed: 200, angle: 0.6, gravity_y: -400, drag, once: true });
    let [x, y, vx, vy] = [-80, 0, 200 * Math.cos(0.6), 200 * Math.sin(0.6)];
    for (let i = 0, dt = 1e-5; i < 0.75 / dt; i++)
      [x, y, vx, vy] = [x + vx * dt, y + vy * dt, vx - drag * vx * dt, vy - (400 + drag * vy) * dt];
    expect(blot(await step(45))).toEqual({
      x: expect.closeTo(x, 0),
      y: expect.closeTo(y, 0),
      area: expect.closeTo(4, 0),
    });
  }
  expect(blot(await step(20)).area).toBe(0);
  expect(await page.evaluate(() => window.game.inspect.count({ all: ['Emitter'] }))).toBe(0);

  await show('one', { speed: 0, size: 10, sizes: [1, 1, 3, 1], colors: ['#fff', '#f00', '#00f', '#fff'] });
  const middle = await step(30);
  expect([middle(-90, 9), middle(-91, 9)]).toEqual([[128, 0, 128].map((part) => expect.closeTo(part, -0.5)), BLACK]);
  await show('one', { speed: 0, size: 10, texture: 'art', frames: 4, animate: true });
  for (const colour of QUARTERS) expect((await step(14))(-80, 0)).toEqual(colour);
  expect(page.errors).toEqual([]);
});

test('particles stay where they were emitted, and outlive a stop', async () => {
  const { show, step, run } = await open();
  const dots = (at) =>
    Array.from({ length: 200 }, (_, i) => i - 100).filter((x) => at(x, 0)[0] > 200 && at(x - 1, 0)[0] > 200);
  await show('stream');
  // It has gone 2 units in each of 61 steps. A new entity is at rest in its first.
  expect(dots(await step(60))).toEqual([-36, -26, -16, -6, 4, 14]);
  await run('stop');
  expect(dots(await step(14))).toEqual([-6, 4, 14]);
});

test('they pause, rewind and load with the world', async () => {
  const { page, show, step, look } = await open();
  await show('cloud');
  const then = await step(20);
  const ring = (x, y) => (x < -40 && Math.abs(Math.hypot(x, y) - 60) > 3 ? BLACK : undefined);
  expect([wrongPixels(then, ring), then(-60, 0)[0] > 100]).toEqual([[], true]);
  const same = (at) => wrongPixels(at, (x, y) => then(x - 0.5, y - 0.5), { tolerance: 0 });
  await page.evaluate(async () =>
    Object.assign(window, { mark: await window.game.checkpoint(), save: await window.game.save() }),
  );
  expect(same(await step(30))).not.toEqual([]);
  await page.evaluate(() => window.game.restore(window.mark));
  expect(same(await look())).toEqual([]);
  await step(30);
  await page.evaluate(() => window.game.load(window.save));
  expect(same(await look())).toEqual([]);
});

test('a trail tapers along the way that its entity came', async () => {
  const { show, step } = await open();
  await show('trail');
  // Its head is at 40, and its end 60 behind.
  const wedge = (x, y) => {
    const outside = Math.abs(y) - (x + 20) / 6;
    return Math.abs(outside) < 1 || Math.abs(x - 40) < 1 ? undefined : outside < 0 && x < 40 ? WHITE : BLACK;
  };
  expect(wrongPixels(await step(49), wedge)).toEqual([]);
});
