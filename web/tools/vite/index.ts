// The entry of stoa-engine/vite.
import type { Plugin } from 'vite';
import { isolation } from './isolation';
import { checkOptions } from './options';
import { ownGame } from './own-game';
import { shareThree } from './three';

/** The options of the Vite plugin. */
export interface StoaOptions {
  /** The folder of a game's sources, from Vite's root. The page imports the built game from 'stoa:game'. */
  game?: string;
}

/** Sends the headers that let a game run in a worker. Given `game`, it also builds it, and swaps in each change. */
export default function stoa(options: StoaOptions = {}): Plugin[] {
  checkOptions(options);
  const { game } = options;
  // Before version 8, Vite's pre-bundling moves a demo's game.js away from the files that it names.
  const demos: Plugin = { name: 'stoa:demos', config: () => ({ optimizeDeps: { exclude: ['stoa-engine'] } }) };
  return [isolation(), demos, shareThree(), ...(game === undefined ? [] : [ownGame(game)])];
}
