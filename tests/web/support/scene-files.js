import { readFileSync } from 'node:fs';
import { start } from 'stoa-engine';
import { loadGame } from '../../support/built.js';

/** For the game `kinds`. It is as writeSceneFile() would write it. */
export const VERSION_1 = readFileSync(new URL('../fixtures/version-1.scene.json', import.meta.url), 'utf8');

export async function descriptionOf(name) {
  const game = await start(await loadGame(name), { paused: true, mode: 'inline' });
  const { description } = game.inspect;
  await game.destroy();
  return description;
}

/** A file whose one scene, S, has these roots. */
export const fileOf = (entities, rest) => ({ version: 1, ...rest, scenes: { S: { entities } } });
