// Plays the built game in Node, with no browser. `npm test` builds it first.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { start } from 'stoa-engine';
import myGame from './build/embed/games/game/game.js';

test('flying to the right collects the first gem, which wakes a mine', async (context) => {
  const game = await start(myGame, { paused: true, checkRestore: 4 });
  context.after(() => game.destroy());

  game.input.press('steer', { x: 1 });
  await game.step(45);

  assert.equal(game.channels.score.value, 1);
  assert.equal(game.inspect.count('Mine'), 1);
});
