// Plays each paused demo, step by step, to the moment of its thumbnail.
import type { Page } from 'playwright-core';

const step = (page: Page, count: number) => page.evaluate((count) => window.game?.step(count), count);

const command = (page: Page, name: string, args: object) =>
  page.evaluate(([name, args]) => window.game?.send(name, args), [name, args] as const);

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

const poses: Record<string, (page: Page) => Promise<unknown>> = {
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
