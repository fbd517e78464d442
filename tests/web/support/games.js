import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, jest } from '@jest/globals';
import { start } from 'stoa-engine';
import { gameFolder, loadGame } from '../../support/built.js';

const { keepCompiled } = await globalThis.importShared(new URL('compiled.js', import.meta.url).href);

export const MODES = ['worker', 'inline'];

/** Gives a test file a function that starts a built game, paused. Games end with the test, and the console is mocked. */
export function useGames() {
  const games = [];
  let storage;
  beforeEach(() => {
    storage = join(tmpdir(), `stoa-${randomUUID()}`);
    for (const level of ['log', 'info', 'warn', 'error']) jest.spyOn(console, level).mockImplementation(() => {});
  });
  afterEach(async () => {
    await Promise.all(games.splice(0).map((game) => game.destroy()));
    rmSync(storage, { recursive: true, force: true });
    jest.restoreAllMocks();
  });
  return async (source, options) => {
    const isName = /^\w+$/.test(source);
    const game = await start(isName ? await loadGame(source) : source, { paused: true, storage, ...options });
    games.push(game);
    if (isName) keepCompiled(join(gameFolder(source), `sim.${game.mode}.wasm`));
    return game;
  };
}

/** A list that gains each of these events. */
export function record(game, event) {
  const heard = [];
  game.on(event, (value) => heard.push(value));
  return heard;
}

export async function until(condition) {
  while (!condition()) await new Promise((resolve) => setTimeout(resolve, 2));
}

/** What a function throws or rejects with. */
export async function failureOf(action) {
  try {
    await action();
  } catch (error) {
    return error;
  }
  throw new Error('It did not fail.');
}
