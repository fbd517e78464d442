import { expect, test } from '@jest/globals';
import { useGames } from './support/games.js';

const startGame = useGames();

test('a pinch keeps following a world, and the minimap, a drag and Escape stop it', async () => {
  const game = await startGame('orrery');
  const { inspect, input } = game;
  const [eye, world] = [inspect.find('Eye'), inspect.query('Body')[0]];
  async function isFollowingAfter(controls, from = [0.5, 0.5], to = from) {
    await inspect.set(eye, 'Camera.target', world);
    input.movePointer(...from);
    for (const control of controls) input.setControl(control, 1);
    await game.step(1);
    input.movePointer(...to);
    await game.step(2);
    for (const control of controls) input.setControl(control, 0);
    await game.step(1);
    return inspect.value(eye, 'Camera.target') === world;
  }
  await game.step(1);
  expect(await isFollowingAfter(['PointerPrimary', 'Finger2'], [0.2, 0.9], [0.1, 0.8])).toBe(true);
  expect(await isFollowingAfter(['PointerPrimary'], [0.2, 0.9], [0.1, 0.8])).toBe(false);
  expect(await isFollowingAfter(['PointerPrimary'], [0.97, 0.03])).toBe(false);
  expect(await isFollowingAfter(['Escape'])).toBe(false);
});
