// Plays each paused demo, step by step, to the moment of its thumbnail.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { root } from '../cli/layout.js';

export const THUMBNAIL = { width: 1024, height: 576 };

const step = (page: Page, count: number) => page.evaluate((count) => window.game?.step(count), count);

const command = (page: Page, name: string, args: object) =>
  page.evaluate(([name, args]) => window.game?.commands[name]?.(args), [name, args] as const);

async function hold(page: Page, keys: string[], steps: number): Promise<void> {
  for (const key of keys) await page.keyboard.down(key);
  await step(page, steps);
  for (const key of keys) await page.keyboard.up(key);
}

/** Clicks on one of the orrery's worlds, while its camera is still at the origin. */
async function clickOn(page: Page, path: string): Promise<void> {
  const [x, y] = await page.evaluate((path) => {
    const read = (name: string, component: string) =>
      window.game?.inspect.entity(window.game.inspect.find(name) ?? 0)?.components[component];
    const { zoom } = read('Eye', 'Camera') as { zoom: number };
    const { x, y } = read(path, 'WorldTransform') as { x: number; y: number };
    return [innerWidth / 2 + x * zoom, innerHeight / 2 - y * zoom] as const;
  }, path);
  await page.mouse.click(x, y);
}

/** Lets the tests' scripted player fight until a run is so old, and no hit is flashing the boss white. */
async function fight(page: Page, seconds: number): Promise<void> {
  const player = await readFile(join(root, 'tests/web/support/arena-player.js'), 'base64');
  // Drawing the frames on the way would take minutes in software.
  await page.setViewportSize({ width: 64, height: 36 });
  await page.evaluate(`(async () => {
    const { playTurn } = await import('data:text/javascript;base64,${player}');
    const { tally, mode } = game.channels;
    const isBossLit = () => game.inspect.column('Flash.amount', { all: ['Boss'] }).values.some((flash) => flash > 0);
    while (tally.value.seconds < ${String(seconds)} || mode.value !== 'playing' || isBossLit()) {
      if (mode.value === 'over') throw new Error('The scripted player died before its picture was taken.');
      await playTurn(game);
    }
  })()`);
  await page.setViewportSize(THUMBNAIL);
}

const poses: Record<string, (page: Page) => Promise<unknown>> = {
  arena: (page) => fight(page, 232),
  async cavern(page) {
    await hold(page, ['Space'], 1);
    await page.evaluate(() => {
      const { inspect } = window.game ?? {};
      return inspect?.set(inspect.find('hero') ?? 0, 'Transform.x', 545);
    });
    await step(page, 90);
    await hold(page, ['ArrowRight'], 22);
    await hold(page, ['ArrowRight', 'Space'], 14);
  },
  async flock(page) {
    // Drawing the frames on the way would take minutes in software.
    await page.setViewportSize({ width: 64, height: 36 });
    await step(page, 75);
    await page.setViewportSize(THUMBNAIL);
  },
  async tumble(page) {
    await step(page, 60);
    await hold(page, ['ArrowRight'], 66);
  },
  async swarm(page) {
    await command(page, 'setPopulation', { count: 30_000 });
    await step(page, 420);
  },
  async orrery(page) {
    await step(page, 2);
    await clickOn(page, 'Centre/Aurel/Tawny');
    await step(page, 200);
  },
  async hello(page) {
    await page.addStyleTag({ content: 'stoa-game { inset: -70%; width: 240%; height: 240% }' });
    await hold(page, ['ArrowLeft', 'ArrowDown'], 22);
    await hold(page, ['ArrowRight', 'ArrowUp'], 36);
  },
};

/** A demo with no pose of its own is left alone for two seconds. */
export async function pose(name: string, page: Page): Promise<void> {
  await (poses[name]?.(page) ?? step(page, 120));
}
