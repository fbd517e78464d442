// `npm run make -- art` draws and synthesises the demos' assets. The results are committed.
import { join } from 'node:path';
import { replaceFile } from '../cli/files';
import { root } from '../cli/layout.js';
import type { Machine } from '../toolchain/machine.js';
import { arenaSounds } from './arena-sounds';
import { arenaSprites } from './arena-sprites';
import { atlas } from './atlas';
import { hawk, starling } from './birds';
import { cavernSounds } from './cavern-sounds';
import { cavernSprites } from './cavern-sprites';
import { cavernTiles } from './cavern-tiles';
import { wav, type Sound } from './synth';
import { tumbleSounds } from './tumble-sounds';
import { valley } from './valley';

const wavs = (sounds: Record<string, Sound>) =>
  Object.fromEntries(Object.entries(sounds).map(([name, sound]) => [`${name}.wav`, wav(sound)]));

export async function makeArt(machine: Machine): Promise<void> {
  const assets: Record<string, Record<string, string | Uint8Array>> = {
    arena: { ...wavs(arenaSounds), ...(await atlas(machine, 'sprites', arenaSprites)) },
    cavern: { ...wavs(cavernSounds), ...cavernSprites, ...cavernTiles },
    flock: { 'valley.glb': await valley(), 'starling.glb': await starling(), 'hawk.glb': await hawk() },
    tumble: wavs(tumbleSounds),
  };
  for (const [demo, files] of Object.entries(assets)) {
    for (const [file, content] of Object.entries(files)) {
      await replaceFile(join(root, 'demos', demo, 'assets', file), content);
    }
  }
}
