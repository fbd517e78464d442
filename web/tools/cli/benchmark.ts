// The files that the gallery's benchmark page fetches: the pages of tests/bench, their games, and the other engines.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { WasmTree } from './cmake';
import { copyFolder, replaceFile } from './files';
import { distFolder, PEER_FILES, root } from './layout.js';
import { licences } from './bundle';
import { buildGames } from './repository';

const GAMES = ['horde', 'horde_ts', 'dots', 'meadow', 'quilt', 'dice'];
const FRAME = `<!doctype html>
<title>A contender</title>
<meta name="color-scheme" content="dark">
<link rel="icon" href="data:,">
<canvas></canvas>
<script>window.contender = async (file, name) => (await import(\`./pages/\${file}\`))[name]();</script>
`;

/** The library must have been built. */
export async function writeBenchmark(tree: WasmTree, folder: string): Promise<void> {
  await buildGames(tree, GAMES, join(folder, 'games'));
  await copyFolder(join(root, 'tests/bench/pages'), join(folder, 'pages'));
  await replaceFile(join(folder, 'frame.html'), FRAME);
  await replaceFile(join(folder, 'stoa.js'), await readFile(join(distFolder, 'stoa.js')));
  for (const [name, path] of Object.entries(PEER_FILES)) {
    await replaceFile(join(folder, 'peers', name), (await readFile(path, 'utf8')) + (await licences([path])));
  }
}
