// The page's half of a demo's soak. Each round plays the same stretch, from a checkpoint and then from a save.
import { start } from '/stoa.js';

const [SLICES, STEPS] = [10, 12];

const canvas = document.querySelector('canvas');
canvas.style.cssText = 'width: 128px; height: 80px';

let game, mark, save;

async function play() {
  const actions = game.input.actions().filter(({ name }) => !/pause|reset|mute/.test(name));
  for (let slice = 0; slice < SLICES; slice++) {
    const { name, kind } = actions[slice % actions.length];
    game.input.press(name, kind === 'stick' ? { x: 1 } : undefined);
    await game.step(STEPS - 1);
    game.input.release(name);
    await game.step();
    await new Promise(requestAnimationFrame);
  }
  return game.inspect.hash();
}

export async function begin([name, mode]) {
  game = await start(`/games/${name}/game.js`, { canvas, mode, paused: true, pauseWhenHidden: false });
  await game.commands.setBirds?.({ count: 50 });
  await play();
  [mark, save] = [await game.checkpoint(), await game.save()];
}

export async function round() {
  await game.restore(mark);
  const restored = await play();
  await game.load(save);
  return { hashes: `${restored} ${await play()}`, ...game.stats };
}
